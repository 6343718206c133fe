"""A sample's words in the visitor's language. Lessons, links and lesson files keep the stable ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.reading import Table
from sample_data import TRANSLATIONS


@dataclass(frozen=True)
class Names:
    """Both ways take a column name, a category or a class, or a tuple or list of them, however nested.

    Anything else, such as a number or a word of the user's, comes back as it is.
    """

    translated: Mapping[str, str] = field(default_factory=dict)
    originals: Mapping[str, str] = field(default_factory=dict)  # of the words of every language

    @classmethod
    def of(cls, sample_id: str, language: str, typed: set[str]) -> "Names":
        """A word stays untranslated if the user has `typed` its translation as a label of their own."""
        words = {
            code: {word: new for word, new in samples.get(sample_id, {}).items() if new not in typed}
            for code, samples in TRANSLATIONS.items()
        }
        originals = {new: word for each in words.values() for word, new in each.items()}
        return cls(words.get(language, {}), originals)

    def shown(self, stable: Any) -> Any:
        return _swap(stable, self.translated)

    def stable(self, shown: Any) -> Any:
        """From any language, since a widget may answer after the language has changed."""
        return _swap(shown, self.originals)

    @property
    def synonyms(self) -> dict[str, str]:
        """Each word of any language, with the one that is shown for it."""
        return {word: self.shown(self.stable(word)) for pair in self.originals.items() for word in pair}

    def table(self, table: Table) -> Table:
        """The levels keep their order, and with it every tree, tie and colour."""
        if not self.translated:
            return table
        frame = table.frame.copy()
        for name in frame.select_dtypes("category"):
            frame[name] = frame[name].cat.rename_categories(self.shown)
        columns = tuple(replace(column, name=self.shown(column.name)) for column in table.columns)
        notes = tuple(replace(note, column=self.shown(note.column)) for note in table.notes)
        frame, unedited = frame.rename(columns=self.shown), table.unedited and self.table(table.unedited)
        return replace(table, frame=frame, columns=columns, notes=notes, unedited=unedited)


def _swap(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(_swap(each, words) for each in value)
    return words.get(value, value) if isinstance(value, str) else value
