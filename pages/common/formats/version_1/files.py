"""A file's bytes with the options for reading them, as version 1 stored them."""

import base64
from hashlib import sha256
from typing import Any, Literal, NamedTuple

import msgspec

from engine.reading import Kind, ReadOptions
from pages.common.formats.tables import inflate
from pages.common.formats.values import text
from pages.common.lesson.course_tables import PREFIX, course_tables
from pages.common.lesson.data_choice import Upload


class OldFile(NamedTuple):
    upload: Upload
    edition: int  # of the reader that first read it


class _Heading(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    missing: tuple[str, ...] | None = None
    merge_labels: bool = True
    kinds: dict[str, Kind] = {}
    sheet: str | None = None
    encoding: str | None = None
    edition: Literal[1, 2] = 1

    def of(self, content: bytes) -> OldFile:
        options = ReadOptions(
            separator=self.separator,
            decimal=self.decimal,
            header=self.header,
            gaps=self.missing,
            merge_labels=self.merge_labels,
            kinds=tuple(self.kinds.items()),
            sheet=self.sheet,
            encoding=self.encoding,
        )
        return OldFile(Upload(self.name, content, options), self.edition)


def from_lesson_file(value: Any) -> OldFile:
    heading = msgspec.convert(value, dict[str, Any])
    content = base64.b64decode(text(heading.pop("base64", None)), validate=True)
    return msgspec.json.decode(msgspec.json.encode(heading), type=_Heading).of(content)


def from_link(value: Any) -> OldFile:
    if text(value).startswith(PREFIX):
        return _of_course(value)
    heading, content = inflate(value).split(b"\n", 1)
    return msgspec.json.decode(heading, type=_Heading).of(content)


def _of_course(name: str) -> OldFile:
    """A course's table was named by a digest of its `repr`."""
    fields = ("separator", "decimal", "header", "gaps", "merge_labels", "kinds", "sheet", "encoding")
    for table in course_tables():
        options = ", ".join(f"{field}={getattr(table.options, field)!r}" for field in fields)
        for edition in (1, 2):
            written = f"Upload(name={table.name!r}, options=ReadOptions({options}, edition={edition}))"
            if name == PREFIX + sha256(written.encode() + table.content).hexdigest()[:12]:
                return OldFile(table, edition)
    raise ValueError("no course on this server has that table")
