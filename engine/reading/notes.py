"""What the reader decided and why it refused, as values for the interface to put into words."""

from dataclasses import dataclass
from enum import Enum, auto


class Remark(Enum):
    TITLE_SKIPPED = auto()
    FOOTER_SKIPPED = auto()
    SUBHEADING_SKIPPED = auto()
    HEADER_REPEATED = auto()
    EMPTY_ROWS = auto()
    EMPTY_COLUMNS = auto()
    ROWS_UNPACKED = auto()
    NO_HEADER = auto()
    NUMERIC_HEADER = auto()
    ROW_NAMES = auto()
    UNNAMED_COLUMN = auto()
    RENAMED_COLUMN = auto()
    OTHER_SHEETS = auto()
    OTHER_TABLES = auto()
    HEADER_JOINED = auto()
    GROUP_HEADING_SKIPPED = auto()
    FILLER_SKIPPED = auto()
    INTERRUPTION_SKIPPED = auto()
    MARKUP_LOST = auto()
    C45_MARKS = auto()
    PRINTED_IN_PART = auto()
    ROLES_UNPLACED = auto()
    DECLARED_WEIGHTS = auto()
    ENCODING = auto()
    DECLARED_ASIDE = auto()
    MERGED_CELLS = auto()
    UNCOMPUTED = auto()
    HIDDEN_ROWS = auto()
    HIDDEN_COLUMNS = auto()
    PERCENT_FORMAT = auto()
    IDENTIFIER_PASSED_OVER = auto()
    CONSTANT_PASSED_OVER = auto()
    MANY_CLASSES_PASSED_OVER = auto()
    TARGET_SUGGESTED = auto()
    MARK_AS_DECIMAL = auto()
    MARK_AS_THOUSANDS = auto()
    SIGNS_DROPPED = auto()
    INFINITE_AS_MISSING = auto()
    DIGITS_LOST = auto()
    TEXT_AS_MISSING = auto()
    TEXT_AMONG_NUMBERS = auto()
    MARKER_AS_MISSING = auto()
    MARKER_AS_LABEL = auto()
    LABELS_MERGED = auto()
    TYPED_UNREADABLE = auto()
    TYPED_DOUBTFUL = auto()
    WORDS_LEFT = auto()
    BY_POSITION = auto()
    HEADER_PASSED_OVER = auto()
    MOVED_TO_TRAINING = auto()
    NO_TARGET = auto()
    CLASSES_DROPPED = auto()
    IDENTIFIERS_LEFT_OUT = auto()
    IDENTIFIERS_USED = auto()
    HUGE_FEATURES = auto()
    CANNOT_SPLIT = auto()
    HAS_MISSING = auto()
    CODES_AS_CLASSES = auto()
    EMPTY_CLASSES = auto()
    TOO_FEW_TO_HOLD_OUT = auto()
    COUNT_MISSING = auto()
    COUNT_ZERO = auto()
    TOTALS_LEFT_OUT = auto()
    NONE_MARKED = auto()
    UNSEEN_CLASSES = auto()
    UNSEEN_LEVELS = auto()


class Cause(Enum):
    CANNOT_OPEN = auto()
    EMPTY = auto()
    NOT_TEXT = auto()
    WRONG_ENCODING = auto()
    CONTROL_CHARACTER = auto()
    WEB_PAGE = auto()
    JSON = auto()
    ARFF = auto()
    DOCUMENT = auto()
    PASSWORD = auto()
    BROKEN_WORKBOOK = auto()
    NO_SUCH_SHEET = auto()
    OPEN_QUOTE = auto()
    RAGGED = auto()
    RAGGED_BY_COMMAS = auto()
    NO_ROWS = auto()
    ONE_COLUMN = auto()
    FILE_TOO_LARGE = auto()
    WORKBOOK_TOO_LARGE = auto()
    SHEET_TOO_LARGE = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_CELLS = auto()
    NO_SUCH_COLUMN = auto()
    NO_FEATURES = auto()
    NO_ROWS_LEFT = auto()
    TOO_MANY_CLASSES = auto()
    TEXT_TARGET = auto()
    TEXT_CUT = auto()
    HUGE_TARGET = auto()
    TINY_TARGET = auto()
    TEXT_COUNTS = auto()
    NOT_A_COUNT = auto()
    COUNTS_TOO_LARGE = auto()
    NOTHING_COUNTED = auto()
    TWO_ROLES = auto()
    ALL_MARKED = auto()
    VALIDATION_LACKS = auto()
    NO_KNOWN_CLASS = auto()


@dataclass(frozen=True)
class Note:
    """A decision or the reason for a refusal. `texts` quotes the user's own cells or names."""

    kind: Remark | Cause
    column: str = ""
    line: int = 0
    count: int = 0
    expected: int = 0
    texts: tuple[str, ...] = ()


class DataError(ValueError):
    """The data cannot be used, for the `reason` given."""

    def __init__(self, reason: Note) -> None:
        super().__init__(reason)
        self.reason = reason


class UnreadableTable(DataError):
    """The file cannot be read without guessing, or is past a limit."""


class ImpossibleChoice(DataError):
    """No tree can be grown with this target, these features or these edits."""
