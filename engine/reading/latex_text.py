"""What a piece of LaTeX says, as plain text."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from pylatexenc.latex2text import LatexNodes2Text  # type: ignore[import-untyped]

from engine.reading.limits import LONGEST_MARKED_UP

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
OPTION = r"(?:\[[^\[\]\n]*+\])?"
BEGIN = re.compile(
    rf"\\begin\{{(?:(?:tabular[x*y]|xltabular)\}}\s*+{GROUP}"
    rf"|(?:(?:super|x|Nice)?[tT]abular|longtable|array|(?:long)?(?:tblr|tabu))\}})\s*+{OPTION}\s*+(?:{GROUP})?"
)
DECORATION = re.compile(
    rf"\\(?:hline|hdashline|end(?:first|last)?(?:head|foot)|(?:top|mid|bottom)rule|addlinespace|"
    rf"centering|raggedright|raggedleft|arraybackslash|strut|bfseries|itshape|bf|it|rm|sf|tt|sc|em|"
    rf"tiny|scriptsize|footnotesize|small|normalsize|large|displaystyle)(?![a-zA-Z]){OPTION}"
    rf"|\\(?:specialrule{GROUP}{GROUP}|rule{OPTION}{GROUP}|c?cline|cdashline|cmidrule|hhline|Xhline|noalign|"
    rf"(?:row|cell|text)?color|colorbox|rotatebox|parbox|[hv]?phantom|[hv]space|caption|label|footnote|tnote)"
    rf"\*?{OPTION}(?:\(\w*\))?{GROUP}"
)
ROW_END = r"\\\\\*?(?:\[-?[\d.]++\s*+[a-z]{2}\])?|\\tabularnewline"
_LINES_IN_A_CELL = re.compile(rf"{BEGIN.pattern}|\\end\{{\w+\}}|{ROW_END}|\\newline")
_MACRO = re.compile(r"\\(?:ding\{\d+\}|([a-zA-Z]+)(\s*+(?:\[\w*\])?\{(?!\}))?|.)")
_MARKS = {
    **dict.fromkeys((r"\checkmark", r"\cmark", r"\ding{51}", r"\ding{52}"), "✓"),
    **dict.fromkeys((r"\xmark", r"\ding{55}", r"\ding{56}"), "✗"),
}
_FONT = re.compile(
    r"text|math|mbox|thead|makecell|shortstack|emph|bm$|boldsymbol|num$|underline|uline|ensuremath"
)
_POWER_OF_TEN = re.compile(r"(?<=\d)[ $]*+\\(?:times|cdot) ?10\^\{?([-+]?\d{1,3})\}?")
# What is raised after a number or a word points to a footnote. After a symbol it belongs there: m², Aᶜ.
_FOOTNOTE_MARK = re.compile(
    r"(?:(?<=\d)|(?<=\d[$}])|(?<=[^\W\d]{3}))"
    r"(?:\\textsuperscript\{(?!(?:st|nd|rd|th|o)\})[^{}]*+\}"
    r"|\$(?:\{\})?\^[^$]{1,20}+\$|\\footnotemark(?:\[\w+\])?)"
    r"|\^\{?(?:\*++|\\d?dagger|\\ast)\}?"
)
_RAISED_OR_LOWERED = {"textsuperscript": "^", "textsubscript": "_"}
_OVERLINE = re.compile(r"\\(?:overline|bar)(?:\s*+\{((?:[^{}]|\{[^{}]*+\})*+)\}|\s++(\w))")
_MACRON = "\u0304"


class Plain(NamedTuple):
    text: str
    faithful: bool = True  # nothing that it said was left out


def plain_text(cell: str) -> Plain:
    faithful = True
    if re.search(r"[\\${~]", cell):
        if len(cell) > LONGEST_MARKED_UP:
            return Plain(cell, False)
        bare = _POWER_OF_TEN.sub(r"e\1", _LINES_IN_A_CELL.sub(" ", DECORATION.sub("", cell)))
        bare, n_marks = _FOOTNOTE_MARK.subn("", bare)
        faithful = not (n_marks or any(map(_is_lost, _MACRO.finditer(bare))))
        try:
            cell = _converted(_OVERLINE.sub(_overlined, bare))
        except Exception:  # the library fails in many ways on a macro that lacks its arguments
            return Plain(cell, False)
    dashed = re.sub(r"(?<=\w)--(?=\w)", "–", " ".join(cell.split()))
    # TeX ignores a space after a sign, so it must not make two labels.
    return Plain(re.sub(r"^([<>≤≥]) ", r"\1", dashed), faithful)


def _converted(latex: str) -> str:
    return _converter().latex_to_text(_MACRO.sub(_known_macro, latex))


def _overlined(found: re.Match[str]) -> str:
    letters = (letter + _MACRON * letter.isalnum() for letter in _converted(found[1] or found[2] or ""))
    return unicodedata.normalize("NFC", "".join(letters))


def _known_macro(macro: re.Match[str]) -> str:
    """The library drops what it does not know. An author's own \\yes is its name, and a font is its text."""
    name, opens = macro[1], macro[2]
    if mark := _MARKS.get(f"\\{name}" if name else macro[0]):
        return mark
    if opens and (_FONT.match(name) or not _is_known(name)):
        return _RAISED_OR_LOWERED.get(name, "") + "{"
    return name if name and not _is_known(name) else macro[0]


def _is_lost(macro: re.Match[str]) -> bool:
    """Whether it does something to its argument, as \\cancel does, that the text does not show."""
    name, opens = macro[1], macro[2]
    if not opens:
        return macro[0].startswith(r"\ding") and macro[0] not in _MARKS
    if _FONT.match(name) or name in ("overline", "bar"):
        return False
    known = _converter().latex_context.get_macro_spec(name)
    return known is None or not known.simplify_repl or name == "includegraphics"


def _is_known(macro: str) -> bool:
    return _converter().latex_context.get_macro_spec(macro) is not None


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()
