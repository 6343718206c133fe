"""Finding a name that someone typed among a table's own."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property

from engine.methods.given.conditions import read_number


def _loosely(text: str) -> Hashable:
    """1 is 1.0, − is -, and neither case nor accents count."""
    if (number := read_number(text)) is not None:
        return number
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    plain = re.sub("[−–]", "-", "".join(letters)).replace("≤", "<=").replace("≥", ">=")
    return " ".join(plain.casefold().split())


def _letters(text: str) -> Hashable:
    """Programs respell a column: petal width (cm), Petal.Width and petalwidth are one."""
    return re.sub(r"\s\(\w{1,4}\)$|[\s._-]", "", str(_loosely(text))) if read_number(text) is None else text


class Names:
    """A looser spelling is taken only where it fits a single name."""

    def __init__(
        self, names: Iterable[object], synonyms: Mapping[str, str], of_columns: bool = False
    ) -> None:
        self.names = [str(name) for name in names]
        self._synonyms = synonyms
        self._spellings: list[Callable[[str], Hashable]] = [str, _loosely, *[_letters] * of_columns]

    @cached_property
    def _positions(self) -> list[dict[Hashable, set[int]]]:
        exact = {name: position for position, name in enumerate(self.names)}
        others = {word: exact[name] for word, name in self._synonyms.items() if name in exact}
        tables: list[dict[Hashable, set[int]]] = [{} for _ in self._spellings]
        for word, position in (others | exact).items():
            for table, spelling in zip(tables, self._spellings, strict=True):
                table.setdefault(spelling(word), set()).add(position)
        return tables

    def find(self, word: str) -> int | None:
        for table, spelling in zip(self._positions, self._spellings, strict=True):
            found = table.get(spelling(word), set())
            if len(found) == 1:
                return min(found)
        return None

    def has(self, word: str) -> bool:
        return self.find(word) is not None

    def coded(self) -> list[str]:
        """In the order of the codes 0, 1, 2 … that an encoder gives: sorted, as the source spelt them."""
        numbers = {name: number for name in self.names if (number := read_number(name)) is not None}
        if len(numbers) == len(self.names):
            return sorted(numbers, key=numbers.__getitem__)
        originals = {name: word for word, name in self._synonyms.items()}  # a name's last synonym
        return sorted(self.names, key=lambda name: originals.get(name, name))
