"""A user's table as it was read: as a JSON object for a lesson file, or one compressed word for a link."""

import base64
import zlib
from typing import Any

import msgspec

from engine.reading import ReadOptions
from engine.reading.stored import StoredTable
from pages.common.formats.values import Document, require, text
from pages.common.lesson.data_choice import Upload

TABLE_KEYS = {"file": "table", "validation": "validation"}  # for each of a lesson's uploads
MOST_LINKED_BYTES = 1_000_000  # however well it compresses


def write_table(upload: Upload) -> Document:
    """Of a table that is stored as it was read."""
    return ({"name": upload.name} if upload.name else {}) | msgspec.json.decode(upload.content)


def read_table(value: Any) -> Upload:
    entries = msgspec.convert(value, dict[str, Any])
    name = text(entries.pop("name", ""))
    return Upload(name, _checked(msgspec.json.encode(entries)))


def table_word(upload: Upload) -> str:
    """Of a table that is stored as it was read."""
    return _deflate(upload.content)


def read_table_word(value: Any) -> Upload:
    return Upload("", _checked(inflate(value)))


def _checked(content: bytes) -> bytes:
    """With its format first, by which the engine knows it."""
    msgspec.json.decode(content, type=StoredTable)
    return msgspec.json.encode({"format": StoredTable.__struct_config__.tag} | msgspec.json.decode(content))


def pack(upload: Upload) -> str:
    """The very upload, for a tab's copy of its work. This is no stable format."""
    return _deflate(msgspec.json.encode((upload.name, upload.options)) + b"\n" + upload.content)


def unpack(value: Any, most_bytes: int) -> Upload:
    heading, content = inflate(value, most_bytes).split(b"\n", 1)
    name, options = msgspec.json.decode(heading, type=tuple[str, ReadOptions])
    return Upload(name, content, options)


def _deflate(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def inflate(value: Any, most_bytes: int = MOST_LINKED_BYTES) -> bytes:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text(value) + "=="), most_bytes)
    except zlib.error as error:
        raise ValueError("not compressed") from error
    require(inflater.eof)
    return content
