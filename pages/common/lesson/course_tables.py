"""The tables of the course that this process serves.

They arrive as uploads, but belong to no visitor: none takes the place of a visitor's own table, and a link
can name one.
"""

from hashlib import sha256

from pages.common.lesson.data_choice import Upload

PREFIX = "course."  # no packed table has a full stop

_names: dict[Upload, str] = {}


def add_course_table(table: Upload) -> None:
    """Its name comes from its content, so that a link never opens on a table that has since changed."""
    _names[table] = PREFIX + sha256(repr(table).encode() + table.content).hexdigest()[:12]


def course_table_name(source: object) -> str | None:
    return _names.get(source) if isinstance(source, Upload) else None


def course_tables() -> list[Upload]:
    return list(_names)


def course_table(name: object) -> Upload | None:
    return next((table for table, known in list(_names.items()) if known == name), None)


def is_own_table(source: object) -> bool:
    return isinstance(source, Upload) and source not in _names
