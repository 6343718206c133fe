"""The apostrophe that keeps a spreadsheet from running a cell as a formula: put on, and taken off again."""

import re

# A label that already starts like a guarded one gets another apostrophe, so that it too comes back.
_RISKY = r"'* *[=+@\t\r-]"
_HARMLESS = re.compile(r"[+-]|[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")  # a sign alone, or a number
_GUARDED = re.compile(rf"'{_RISKY}")
_GUARDED_IN_TEXT = re.compile(rf"""'(?<![^,;\t\n"]'){_RISKY}""")


def guarded(cell: str) -> str:
    return f"'{cell}" if re.match(_RISKY, cell) and not _HARMLESS.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARDED.match(cell) else cell


def has_guards(text: str) -> bool:
    return _GUARDED_IN_TEXT.search(text) is not None
