"""One function for each place where a user's text could be taken for markup.

HTML and SVG need none here: they are built with `markupsafe.Markup.format`, which escapes its arguments.
Formulas hold numbers only.
"""

import html
import re
import unicodedata
from collections.abc import Iterable

import pandas as pd
from markupsafe import Markup, escape
from pylatexenc.latexencode import get_builtin_uni2latex_dict  # type: ignore[import-untyped]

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

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LATEX_LIGATURES = re.compile(r"([-',])(?=\1)")
# pylatexenc writes these, and Cyrillic, with commands that a standard installation lacks.
_NEED_A_PACKAGE = "ŉƕƞəɛɸʔʞΐϒℋℐℒℛℬℰℱℳ⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊨⊫⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕♩♭♮♯⨏⨖"
_LATEX_AS_TYPED = {*map(chr, range(0xA1, 0x100)), *"ȘșȚț“”‘’–—…"}
_LATEX_SIGNS = {
    "★": r"\bigstar",
    "✓": r"\checkmark",
    "✗": r"\times",
    "☐": r"\square",
    "✎": r"\dagger",
    "◇": r"\lozenge",
}
_LATEX_PUNCTUATION = {
    '"': r"\textquotedbl",
    "`": r"\textasciigrave",
    "<": r"\textless",
    ">": r"\textgreater",
    "|": r"\textbar",
    "[": "[",  # after a line break or an item, a bare bracket or star would be its argument
    "]": "]",
    "*": "*",
}
_LATEX_COMMANDS = (
    {
        chr(code): command
        for code, command in get_builtin_uni2latex_dict().items()
        if chr(code) not in _LATEX_AS_TYPED.union(_NEED_A_PACKAGE) and not 0x400 <= code < 0x530
    }
    | {sign: rf"\ensuremath{{{command}}}" for sign, command in _LATEX_SIGNS.items()}
    | _LATEX_PUNCTUATION
)
_LATEX_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u0323", "`'^~=u.\"vd", strict=True)
)
_ACCENTED = re.compile(f"([A-Za-z])([{''.join(_LATEX_ACCENTS)}]+)")
_UNCOMMON_LETTER = re.compile("[A-Za-z][\u0300-\u036f]+|[\u0180-\u0217\u021c-\u024f\u1e00-\u1eff]")
_TO_LATEX = {ord(letter): f"{{{command}}}" for letter, command in _LATEX_COMMANDS.items()}
_NOT_IN_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")
# Cloze blanks, Moodle's filters, either platform's addresses of files, and MathJax all begin with these.
_PLATFORM_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "{}[@$\\"}
_DELIMITERS = re.compile(r"&#(?:36|91|92);")  # $, [ and \
_CLOZE_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "#~"} | {ord("&"): "&amp;", ord("<"): "&lt;"}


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


def latex(text: object) -> str:
    """For pdflatex, with T1 fonts and amssymb. A character that it cannot set stays: see `beyond_latex`."""
    line = _CONTROLS.sub(" ", unicodedata.normalize("NFC", str(text)))
    return _UNCOMMON_LETTER.sub(_with_accents, _LATEX_LIGATURES.sub(r"\1{}", line.translate(_TO_LATEX)))


def _with_accents(letter: re.Match[str]) -> str:
    """Such as the ȳ of a mean, which pylatexenc does not list."""
    if not (parts := _ACCENTED.fullmatch(unicodedata.normalize("NFD", letter[0]))):
        return letter[0]
    written = parts[1]
    for accent in parts[2]:
        written = f"\\{_LATEX_ACCENTS[accent]}{{{written}}}"
    return written


def beyond_latex(source: str) -> list[str]:
    """The characters of a LaTeX source that pdflatex cannot set."""
    return sorted(letter for letter in set(source) - _LATEX_AS_TYPED if not letter.isascii())


def typst(text: object) -> str:
    """A string literal, with its quotes. In markup, put # before it."""
    line = _CONTROLS.sub(" ", str(text))
    return '"{}"'.format(line.replace("\\", "\\\\").replace('"', '\\"'))


def graphviz(lines: Iterable[str]) -> str:
    """A label of several lines, with its quotes. Graphviz reads backslashes and HTML's entities in it."""
    plain = (_CONTROLS.sub(" ", line).replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    return '"{}"'.format("\\n".join(plain).replace('"', '\\"'))


def platform_plain(text: object) -> Markup:
    """For plain text in a file for Moodle or Canvas, and for an attribute of its HTML."""
    line = _NOT_IN_XML.sub("\ufffd", _CONTROLS.sub(" ", str(text)))
    return Markup(str(escape(line)).translate(_PLATFORM_SIGNS))


def platform(text: object) -> Markup:
    """For the text of that HTML. Neither MathJax nor Canvas's menus find a delimiter that a tag cuts off."""
    return Markup(_DELIMITERS.sub(r"<span>\g<0></span>", str(platform_plain(text))))


def cloze(text: object) -> str:
    """For a choice or a comment in one of Moodle's blanks, whose entities are decoded once on import."""
    return str(platform(text)).translate(_CLOZE_SIGNS)


def spreadsheet(frame: pd.DataFrame) -> bytes:
    """A CSV file in which no name or label becomes a formula. The byte order mark is for Excel."""

    def inert(cell: object) -> object:
        return guarded(cell) if isinstance(cell, str) else cell

    def shortest(number: float) -> str:
        return str(number).removesuffix(".0")

    safe = frame.apply(lambda cells: cells if cells.dtype.kind in "biuf" else cells.astype(object).map(inert))
    return safe.rename(columns=inert).to_csv(index=False, float_format=shortest).encode("utf-8-sig")
