"""Class counts as someone types them: a line for each branch, a number for each class."""

import re
from enum import Enum, auto

import numpy as np

from engine.arrays import Floats

MOST_COUNTS = 1000
_COUNT = re.compile(r"[0-9]{1,6}([.,][0-9]{1,2})?")  # a weighted count has decimals


class Fault(Enum):
    NOTHING = auto()
    TOO_MANY = auto()
    NOT_A_COUNT = auto()
    RAGGED = auto()
    NO_ROWS = auto()


class BadCounts(ValueError):
    def __init__(self, fault: Fault, line: int = 0, word: str = "") -> None:
        super().__init__(f"{fault.name} on line {line}")
        self.fault, self.line, self.word = fault, line, word


def read_counts(text: str) -> Floats:
    """(branch, class). Blank lines are passed over."""
    # "2,5 4" has a decimal comma; in "2,5" and "2,5,4" nothing else could part the counts.
    decimal_comma = bool(re.search(r"[0-9](,?[ \t]|;)[ \t;]*[0-9]", text))
    count = r"(?:[^\s,;]|(?<=[0-9]),(?=[0-9]))+" if decimal_comma else r"[^\s,;]+"
    found = [re.findall(count, line) for line in text.splitlines()]
    lines = {number: words for number, words in enumerate(found, start=1) if words}
    if not lines:
        raise BadCounts(Fault.NOTHING)
    if sum(map(len, lines.values())) > MOST_COUNTS:
        raise BadCounts(Fault.TOO_MANY)
    n_classes, counts = len(lines[min(lines)]), []
    for number, words in lines.items():
        for word in words:
            if not _COUNT.fullmatch(word):
                raise BadCounts(Fault.NOT_A_COUNT, number, word)
        if len(words) != n_classes:
            raise BadCounts(Fault.RAGGED, number)
        counts.append([float(word.replace(",", ".")) for word in words])
        if not any(counts[-1]):
            raise BadCounts(Fault.NO_ROWS, number)
    return np.array(counts)
