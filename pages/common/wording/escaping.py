"""One function for each place where a user's text could be taken for markup.

HTML and SVG need none here: they are built with `markupsafe.Markup.format`, which escapes its arguments.
Formulas hold numbers only.
"""

import html
import re

import pandas as pd

from engine.reading.guards import guarded

_MARKUP_ANYWHERE = re.compile(r"[\\`*_\[\]<>#|~$&]")
_MARKUP_AT_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))")
_PAIRED = re.compile(r"[\\`*~$]")
_DIRECTIVE = re.compile(r"(:[^\s:\[{]+)([\[{])")  # such as :red[…], whose brackets would vanish
# Where an invisible word joiner breaks a pattern up. Backslashes would be read aloud, and would not do:
# Streamlit finds links, emoji, icons and arrows after it has undone them.
_JOINTS = re.compile(
    r"""(?<=[:@<>~-])(?=\S) | (?<=www)(?=\.)
    | ^(?=[-+*=:#>|\[]) | ^(?=\d+[.)](?:\s|$)) | (?<=\s)(?=\#)  # lists, headings, quotes and tables
    | (?<=\])(?=[(\[:]) | (?<=\[)(?=\^) | (?<=&)(?=\#?\w+;)  # links, footnotes and entities
    | (?<!\w)(?=_) | (?<=_)(?!\w)  # emphasis, which cannot start inside a word""",
    re.VERBOSE,
)


def markdown(text: object) -> str:
    """For a Markdown file."""
    line = " ".join(str(text).splitlines()).lstrip()
    return _MARKUP_AT_START.sub(r"\1\\", _MARKUP_ANYWHERE.sub(r"\\\g<0>", line))


def label(text: object) -> str:
    """For Streamlit's messages and captions, and for a part of a label."""
    return _DIRECTIVE.sub(r"\1\\\2", _PAIRED.sub(r"\\\g<0>", _broken_up(text)))


def widget_name(text: object) -> str:
    """For a widget's whole label or option, which a screen reader is given as it is written."""
    signs = _PAIRED.findall(line := _broken_up(text))
    if "\\" not in signs and len(signs) == len(set(signs)) and not _DIRECTIVE.search(line):
        return line
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def _broken_up(text: object) -> str:
    return _JOINTS.sub("\u2060", " ".join(str(text).splitlines()).strip())


def plotly(text: object) -> str:
    """For Plotly's titles, ticks, legends and hover text, which read tags and `%{...}`."""
    return html.escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def spreadsheet(frame: pd.DataFrame) -> bytes:
    """A CSV file in which no name or label becomes a formula. The byte order mark is for Excel."""

    def inert(cell: object) -> object:
        return guarded(cell) if isinstance(cell, str) else cell

    def shortest(number: float) -> str:
        return str(number).removesuffix(".0")

    safe = frame.apply(lambda cells: cells if cells.dtype.kind in "biuf" else cells.astype(object).map(inert))
    return safe.rename(columns=inert).to_csv(index=False, float_format=shortest).encode("utf-8-sig")
