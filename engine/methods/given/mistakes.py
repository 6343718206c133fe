"""What can be wrong with a tree's text."""

from collections.abc import Iterable
from enum import Enum

from engine.checks import Unsuitable

MOST_LINES, MOST_CHARACTERS, LONGEST_LINE = 2_000, 200_000, 5_000
_WHAT_IS_READ = 'write a line for each branch, as in "x < 2: A" and "x >= 2: B"'


class Fault(Enum):
    NO_TREE = "the text holds no tree"
    TOO_LARGE = f"a tree may have {MOST_LINES} lines and {MOST_CHARACTERS} characters"
    LONG_LINE = f"a line may have {LONGEST_LINE} characters"
    INDENT = "its indent matches no branch above it"
    NO_CONDITION = "not a condition"
    NOT_A_NUMBER = "not a number"
    TRUNCATED = "the listing leaves out a branch here"
    CUT_SHORT = "the listing ends before all its branches do"
    DICTIONARY = "not a dictionary such as {'soil': {'clay': 'no', 'loam': 'yes'}}"
    DRAWING = f"this is the code of a drawing, such as Graphviz's DOT; {_WHAT_IS_READ}"
    CODE = f"this is if-else code or a list of rules; {_WHAT_IS_READ}"
    MODEL_FILE = f"this is a saved model; {_WHAT_IS_READ}"
    UNDER_A_LEAF = "it has a label, and also lines under it"
    LONE_BRANCH = "a split needs two branches or more"
    OTHER_FEATURE = "the branches of a split must ask about one feature"
    MIXED_TESTS = "the branches of a split must all name values, or all compare"
    OVERLAP = "it shares values with another branch"
    GAP = "some numbers take no branch"
    UNKNOWN_FEATURE = "not among the features"
    UNKNOWN_LEVEL = "not among the feature's values"
    UNKNOWN_CLASS = "not among the classes"
    NEEDS_NUMBERS = "a category cannot be compared with a number"
    NEEDS_LEVELS = "only the values of a category can be grouped"
    NOT_A_VALUE = "the target is a number, and this label is not"


class TreeMistake(Unsuitable):
    def __init__(self, fault: Fault, line: int = 0, word: str = "", others: Iterable[object] = ()) -> None:
        """`line` counts from 1. `others` were expected in place of `word`, or are at odds with it."""
        self.fault, self.line, self.word, self.others = fault, line, word, tuple(map(str, others))
        place = f"line {line}, {word!r}: " if line else ""
        super().__init__(place + fault.value + (f" ({', '.join(self.others[:12])})" if self.others else ""))


class ForeignTree(TreeMistake):
    """The table has none of the features that the tree asks about."""
