"""What pandas, Polars, R and knitr print around a table. Every line keeps its number."""

import re
from typing import NamedTuple

from engine.reading.notes import Note, Remark

_PROMPT = re.compile(r"^(?:##|#>)(?: |$)", re.MULTILINE)
_SIZE = re.compile(
    r"^(?:\[?([\d,]+) rows [x×] (\d+) columns\]?|# A tibble: ([\d,]+) [x×] (\d+)|shape: \(([\d_]+), (\d+)\))"
    r"[ \t]*+$",
    re.MULTILINE,
)
_TIBBLE_MARGINS = re.compile(r"^(?:#.*|(?:[ \t*]*+<[\w+]+>)++[ \t]*+)$", re.MULTILINE)
_POLARS_TYPES = re.compile(r"^│ --- .*\n.*", re.MULTILINE)


class Size(NamedTuple):
    rows: int
    columns: int

    def notes(self, n_rows: int, headings: list[str | None]) -> list[Note]:
        """A printout leaves out what does not fit the screen."""
        n_columns = sum(heading not in ("", "...", "…") for heading in headings)
        if n_rows >= self.rows and n_columns >= self.columns:
            return []
        return [Note(Remark.PRINTED_IN_PART, count=self.rows, expected=self.columns)]


def bare_printout(text: str) -> tuple[str, Size | None]:
    """The header and the rows alone, and the size that the printout states."""
    if text.lstrip().startswith(("##", "#>")) and all(map(_PROMPT.match, filter(None, text.split("\n")))):
        text = _PROMPT.sub("", text)
    if not (found := _SIZE.search(text)):
        return text, None
    text = _POLARS_TYPES.sub("\n", text[: found.start()] + text[found.end() :])
    size = Size(*(int("0" + re.sub("[,_]", "", number)) for number in found.groups() if number))
    return _TIBBLE_MARGINS.sub("", text) if found[3] else text, size
