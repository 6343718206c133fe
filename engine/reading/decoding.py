"""From bytes to text that may hold a table."""

import math
import re

import charset_normalizer

from engine.reading.limits import MAX_LINES, MAX_ROWS
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.table import ReadOptions

_ENCODINGS = ["utf_8", "cp1252", "utf_16"]
# The Spanish "año" is valid GB18030 too, so that is tried only given two Chinese characters in a row,
# or one that fills a cell.
_CHINESE = re.compile(rb"[\xa1-\xfe]{4}|(?<![^\n,;\t])[\xb0-\xd7][\xa1-\xfe](?![^\r\n,;\t])")
_SAMPLE = 100_000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\s,;|\"']{0,20}")
_CONTROLS = "".join(map(chr, [*range(0x09), *range(0x1C, 0x20)]))
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|meta|table|div)[\s>])", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[')


def decode(content: bytes, options: ReadOptions) -> tuple[str, str]:
    """The text, with plain line endings, and its encoding."""
    if encoding := options.encoding:
        try:
            text = content.decode(encoding)
            text.encode()  # a few codecs let half a character through
        except UnicodeError:
            raise UnreadableTable(Note(Cause.WRONG_ENCODING, texts=(encoding,))) from None
    else:
        chinese = options.edition > 1 and _CHINESE.search(content, 0, _SAMPLE)
        # A table looks like noise beside prose, so the library is asked what decodes, not what reads well.
        decoded = charset_normalizer.from_bytes(
            content,
            cp_isolation=[*_ENCODINGS, "gb18030"] if chinese else _ENCODINGS,
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            preemptive_behaviour=False,
        ).best()
        if decoded is None:
            raise UnreadableTable(Note(Cause.NOT_TEXT))
        text, encoding = str(decoded), decoded.encoding
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.strip("\ufeff\x1a")
    _refuse_other_formats(text)
    return text, encoding


def encoding_notes(text: str, encoding: str) -> list[Note]:
    """Only the user can tell whether a word came out right."""
    if encoding.replace("-", "_").lower() in ("utf_8", "utf8"):
        return []
    if first := _NOT_ASCII.search(text):
        word = _FOREIGN_WORD.search(text, max(0, first.start() - 20))
    else:  # only a choice, or UTF-16, makes such a text anything but UTF-8
        word = re.search(r"\w{1,20}", text)
    return [Note(Remark.ENCODING, texts=(encoding, word[0]))] if word else []


def _refuse_other_formats(text: str) -> None:
    if controls := [at for at in map(text.find, _CONTROLS) if at >= 0]:
        if sum(map(text[:1000].count, _CONTROLS)) > 5:
            raise UnreadableTable(Note(Cause.NOT_TEXT))
        raise UnreadableTable(Note(Cause.CONTROL_CHARACTER, line=text.count("\n", 0, min(controls)) + 1))
    if _MARKUP.match(text):
        raise UnreadableTable(Note(Cause.WEB_PAGE))
    if _JSON.match(text):
        raise UnreadableTable(Note(Cause.JSON))
    if text.count("\n") > MAX_LINES:
        raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
