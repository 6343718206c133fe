"""One function for each place where a user's text could be taken for markup.

HTML and SVG need none here: they are built with `markupsafe.Markup.format`, which escapes its arguments.
Formulas hold numbers only.
"""

import html
import re

import pandas as pd

# No more than is needed, since a screen reader is given a widget's label with its backslashes.
_MARKUP_ANYWHERE = re.compile(r"[\\`*_\[\]<>#|~$&]")
_MARKUP_AT_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")


def markdown(text: object) -> str:
    """For a Markdown file."""
    line = " ".join(str(text).splitlines()).lstrip()
    return _MARKUP_AT_START.sub(r"\1\\", _MARKUP_ANYWHERE.sub(r"\\\g<0>", line))


def label(text: object) -> str:
    """For Streamlit's messages, labels and options.

    Streamlit finds links, emoji, icons and arrows after it has undone Markdown's escapes,
    so an invisible word joiner breaks those patterns up.
    """
    return markdown(re.sub(r"(?<=[:@<>~-])(?=\S)|(?<=www)(?=\.)", "\u2060", str(text)))


def plotly(text: object) -> str:
    """For Plotly's titles, ticks, legends and hover text, which read tags and `%{...}`."""
    return html.escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def spreadsheet(frame: pd.DataFrame) -> bytes:
    """A CSV file in which no name or label becomes a formula. The byte order mark is for Excel."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
        return f"'{cell}" if risky and not _NUMBER.fullmatch(str(cell)) else cell

    safe = frame.apply(lambda cells: cells if cells.dtype.kind in "biuf" else cells.astype(object).map(inert))
    return safe.rename(columns=inert).to_csv(index=False).encode("utf-8-sig")
