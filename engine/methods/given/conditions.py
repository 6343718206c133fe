"""What one branch asks, as it is written: x <= 2.5, 1 < x ≤ 3, colour in {red, blue}, x is missing."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.methods.given.mistakes import Fault, TreeMistake

NUMBER = r"[-+−–]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+−]?\d{1,3})?"

_QUOTED = re.compile(r"""(?<!\w)(?:"(?:[^"]|"")*"|“[^”]*”|«[^»]*»|'[^']*')(?!\w)""")
_SIGNS = {
    "≤": "<=",
    "⩽": "<=",
    "=<": "<=",
    "≥": ">=",
    "⩾": ">=",
    "=>": ">=",
    "==": "=",
    "≠": "!=",
    "<>": "!=",
}
_SIGNS |= {"∈": "=", "∉": "!=", "in": "=", "en": "=", "not in": "!="}
_OPERATOR = re.compile(
    r"<=|>=|=<(?![=\d])|=>(?![=\d])|==|!=|<>|[<>=≤≥⩽⩾≠∈∉]|(?<=\s)(?:not in|in|en)(?=\s*[{\[(])"
)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
# The words of our own listings, in each language.
_OR_MISSING = re.compile(r",? (?:or missing|o faltante)$")
_IS_MISSING = re.compile(r"(.+) is missing|falta (.+)")
_IS_KNOWN = re.compile(r"(.+) (?:is known|tiene valor)")
_BETWEEN_VALUES = re.compile(r",?\s+(?:or|o|u)\s+|\s*[,;]\s*")
_OTHERWISE = ("else", "otherwise", "si no", "en otro caso")
_MOST_PIECES = 12  # into which its own commas may cut a level's name


@dataclass(frozen=True)
class Test:
    """Some values, or an interval; with neither, it is about missing values alone."""

    feature: str  # empty if it takes whatever the other branches leave
    values: str | None = None  # as written: only the table can tell one level with a comma from two
    negated: bool = False
    low: tuple[float, bool] = (-math.inf, False)  # an end, and whether it is included
    high: tuple[float, bool] = (math.inf, False)
    known: bool = True  # it takes some rows that have a value
    missing: bool = False
    comparison: str = ""  # its sign and number as written, which may be a level's name, as <=30 is

    @property
    def compares(self) -> bool:
        return self.low[0] > -math.inf or self.high[0] < math.inf


def read_number(text: str) -> float | None:
    """A comma is a decimal mark."""
    text = text.strip()
    if not re.fullmatch(NUMBER, text):
        return None
    value = float(re.sub("[−–]", "-", text).replace(",", "."))
    return value if math.isfinite(value) else None


def masked(text: str) -> str:
    """Of the same length, with nothing to be found between quotes."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), text)


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text


def has_operator(text: str) -> bool:
    """After a name, so that a label such as >50K has none."""
    found = _OPERATOR.search(masked(text))
    return bool(found and found.start())


def read_test(text: str, line: int, is_feature: Callable[[str], bool]) -> Test:
    if text.lower() in _OTHERWISE:
        return Test("")
    if found := _OR_MISSING.search(masked(text)):
        return replace(read_test(text[: found.start()], line, is_feature), missing=True)
    signs = [sign for sign in _OPERATOR.finditer(masked(text)) if sign.start()]
    named = [sign for sign in signs[:_MOST_PIECES] if is_feature(unquoted(text[: sign.start()]))]
    for words, known in ((_IS_MISSING, False), (_IS_KNOWN, True)):
        if found := words.fullmatch(text):
            name = unquoted(found[found.lastindex or 1])
            if not signs or (is_feature(name) and not named):
                return Test(name, known=known, missing=not known)
    if not signs:
        raise TreeMistake(Fault.NO_CONDITION, line, text)
    first = (named or signs)[0]  # a name may hold a sign of its own
    left, right = text[: first.start()].strip(), text[first.end() :].strip()
    sign = _SIGNS.get(first[0], first[0])
    if not right:
        raise TreeMistake(Fault.NO_CONDITION, line, text)
    if sign not in _MIRRORED:
        return Test(unquoted(left), right, negated=sign == "!=")
    if named or read_number(left) is None or read_number(right) is not None:
        return _bounded(Test(unquoted(left), comparison=text[first.start() :]), sign, right, line)
    last = signs[-1]
    if last is first:
        return _bounded(Test(unquoted(right)), _MIRRORED[sign], left, line)
    test = _bounded(Test(unquoted(text[first.end() : last.start()])), _MIRRORED[sign], left, line)
    second = _SIGNS.get(last[0], last[0])
    if second[0] != sign[0]:
        raise TreeMistake(Fault.NO_CONDITION, line, text)
    return _bounded(test, second, text[last.end() :], line)


def _bounded(test: Test, sign: str, text: str, line: int) -> Test:
    if text.strip() == "inf":  # scikit-learn's way to part the missing values from the rest
        return replace(test, known=sign[0] == "<", missing=sign[0] == ">")
    if (number := read_number(text)) is None:
        raise TreeMistake(Fault.NOT_A_NUMBER, line, text.strip())
    end = number, sign.endswith("=")
    return replace(test, high=end) if sign[0] == "<" else replace(test, low=end)


def listed_values(text: str, is_level: Callable[[str], bool]) -> Sequence[str]:
    """The values in "a, b or c" or "{a, b, c}". Pieces stay together if they spell a level."""
    is_set = not is_level(text) and text[0] + text[-1] in ("{}", "[]", "()")
    if is_set:
        text = text[1:-1].strip()

    def spelt(piece: str) -> str:
        """The quotes of Weka's bins are part of the level."""
        return piece if is_level(piece) else unquoted(piece)

    if is_level(spelt(text)) and not is_set:
        return [spelt(text)]
    gaps = list(_BETWEEN_VALUES.finditer(masked(text)))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    pieces = [spelt(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    if all(map(is_level, pieces)):
        return pieces
    values, first = [], 0
    while first < len(starts):
        longest_first = reversed(range(first, min(first + _MOST_PIECES, len(starts))))
        last = next((at for at in longest_first if is_level(text[starts[first] : ends[at]])), first)
        values.append(spelt(text[starts[first] : ends[last]]))
        first = last + 1
    return values
