"""Small choices of what to look at, such as the open tab or a typed α.

Links carry them, so they are kept as text that no language changes, and never trusted. To make a key is to
declare it, and only a key can read a view.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from engine.practice.answers import read_number
from pages.common.lesson.results import Results
from pages.common.wording.numbers import in_full

T = TypeVar("T")
KEYS: dict[str, "Key[Any]"] = {}  # by name; all of them, once the registry is imported
_MOST_DIGITS = 11


@dataclass(frozen=True)
class Key(ABC, Generic[T]):
    name: str  # links store it; it starts with its page's prefix, as in "evaluate.rows"
    _: KW_ONLY
    of_table: bool = False  # it names something in the table, and is forgotten when the table is left
    of_method: bool = False  # likewise, when another method is chosen

    def __post_init__(self) -> None:
        KEYS[self.name] = self

    @abstractmethod
    def read(self, text: str | None) -> T:
        """The default, if there is no text or it makes no sense."""

    @abstractmethod
    def accepts(self, text: str, results: Results) -> bool:
        """A page passes over other text in silence, so a course is checked by this."""

    def write(self, value: T) -> str | None:
        """None if a link need not carry it."""
        return str(value)


@dataclass(frozen=True)
class Choice(Key[str]):
    ids: Collection[str]  # the default first

    def read(self, text: str | None) -> str:
        return text if text is not None and text in self.ids else next(iter(self.ids))

    def accepts(self, text: str, results: Results) -> bool:
        return text in self.ids


@dataclass(frozen=True)
class Flag(Key[bool]):
    on: str = "1"

    def read(self, text: str | None) -> bool:
        return text == self.on

    def accepts(self, text: str, results: Results) -> bool:
        return text == self.on

    def write(self, value: bool) -> str | None:
        return self.on if value else None


@dataclass(frozen=True)
class Whole(Key[int]):
    default: int = 0
    least: int = 0
    most: int = 10**9

    def read(self, text: str | None) -> int:
        if text and text.isdecimal() and len(text) <= _MOST_DIGITS:
            return min(max(int(text), self.least), self.most)
        return self.default

    def accepts(self, text: str, results: Results) -> bool:
        return read_number(text) is not None


@dataclass(frozen=True)
class Amount(Key[float | None]):
    """A number of at least 0. By default there is none."""

    most: float

    def read(self, text: str | None) -> float | None:
        number = read_number(text or "")
        return min(float(number.value), self.most) if number and number.value >= 0 else None

    def accepts(self, text: str, results: Results) -> bool:
        return read_number(text) is not None

    def write(self, value: float | None) -> str | None:
        return None if value is None else in_full(value)


@dataclass(frozen=True)
class Text(Key[str]):
    default: str = ""
    check: Callable[[str, Results], bool] | None = None

    def read(self, text: str | None) -> str:
        return self.default if text is None else text

    def accepts(self, text: str, results: Results) -> bool:
        return self.check is None or self.check(text, results)


def still_applying(texts: Mapping[str, str], *, other_table: bool, other_method: bool) -> dict[str, str]:
    """Without what belonged to a table or a method that was left."""
    left = {
        key.name
        for key in KEYS.values()
        if (key.of_table and other_table) or (key.of_method and other_method)
    }
    return {name: text for name, text in texts.items() if name not in left}


def unusable(texts: Mapping[str, str], results: Results) -> list[str]:
    """The names under which a page would find nothing that it can use."""
    return [name for name, text in texts.items() if not (name in KEYS and KEYS[name].accepts(text, results))]


@dataclass(frozen=True)
class View:
    """How a page is being looked at: `view[KEY]` is a key's value."""

    _texts: Mapping[str, str] = field(default_factory=dict)  # by the name of each key
    steps: Mapping[str, int] = field(default_factory=dict)  # by the name of each player that was moved
    sheet: Mapping[str, str] = field(default_factory=dict)  # the parameters of a sheet of exercises
    live: bool = False  # in the app: widgets stand around the display, and a click reaches Python
    asks: bool = False  # a scene may put questions

    def __getitem__(self, key: Key[T]) -> T:
        return key.read(self._texts.get(key.name))

    def __contains__(self, key: Key[Any]) -> bool:
        return key.name in self._texts

    def among(self, key: Key[Any], ids: Collection[str]) -> str:
        """Where the lesson decides what is on offer. The first, unless another of them was chosen."""
        kept = self._texts.get(key.name, "")
        return kept if kept in ids else next(iter(ids))
