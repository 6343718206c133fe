"""A user's table with the way that it is read: as a JSON object, or compressed into one word."""

import base64
import json
import zlib
from typing import Any

from engine.reading import ReadOptions
from pages.common.formats.values import (
    Document,
    changed,
    each,
    flag,
    one_of,
    parse,
    record,
    require,
    text,
    whole,
)
from pages.common.lesson.data_choice import Upload


def write_upload(upload: Upload) -> Document:
    return _heading(upload) | {"base64": base64.b64encode(upload.content).decode()}


def read_upload(value: Any) -> Upload:
    require(isinstance(value, dict))
    heading = dict(value)
    return _with_heading(base64.b64decode(text(heading.pop("base64", None)), validate=True), heading)


def pack(upload: Upload) -> str:
    packed = json.dumps(_heading(upload), separators=(",", ":")).encode() + b"\n" + upload.content
    return base64.urlsafe_b64encode(zlib.compress(packed)).decode().rstrip("=")


def unpack(value: Any, most_bytes: int) -> Upload:
    inflater = zlib.decompressobj()
    try:
        packed = inflater.decompress(base64.urlsafe_b64decode(text(value) + "=="), most_bytes)
    except zlib.error as error:
        raise ValueError("not compressed") from error
    require(inflater.eof)
    heading, content = packed.split(b"\n", 1)
    return _with_heading(content, parse(heading))


def _heading(upload: Upload) -> Document:
    unsaid = ReadOptions(edition=1)  # the first lesson files name no edition
    return {"name": upload.name} | changed(_write_options(upload.options), _write_options(unsaid))


def _write_options(options: ReadOptions) -> Document:
    return {
        "separator": options.separator,
        "decimal": options.decimal,
        "header": options.header,
        "missing": options.gaps,
        "merge_labels": options.merge_labels,
        "kinds": dict(options.kinds),
        "sheet": options.sheet,
        "encoding": options.encoding,
        "edition": options.edition,
    }


def _with_heading(content: bytes, value: Any) -> Upload:
    file = record(value, ("name", *_write_options(ReadOptions())))

    def optional(key: str, check: Any) -> Any:
        return None if file.get(key) is None else check(file[key])

    require(isinstance(kinds := file.get("kinds", {}), dict))
    options = ReadOptions(
        optional("separator", text),
        optional("decimal", text),
        optional("header", flag),
        optional("missing", lambda markers: each(markers, text)),
        flag(file.get("merge_labels", True)),
        tuple((text(name), one_of(kind, ("numeric", "categorical"))) for name, kind in kinds.items()),
        optional("sheet", text),
        optional("encoding", text),
        whole(file.get("edition", 1)),
    )
    return Upload(text(file.get("name", "")), content, options)
