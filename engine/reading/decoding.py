"""From bytes to text, for every file that a user gives: tables, trees, lessons and courses."""

import re

import chardet

from engine.reading.limits import MAX_BYTES, MAX_LINES, MAX_ROWS
from engine.reading.notes import Cause, Note, Remark, UnreadableTable

# Left to choose among all that it knows, chardet garbles Spanish.
_WESTERN = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_OTHER_SCRIPTS = ("gb18030", "cp1251", "cp932", "cp949")
_TWO_HIGH_BYTES = re.compile(rb"[\x80-\xff]{2}")
_ONLY_WORDS = bytes.maketrans(bytes(range(ord("@"))), b" " * ord("@"))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\s,;|\"']{0,20}")
_CONTROLS = "".join(map(chr, [*range(0x09), *range(0x1C, 0x20)]))
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|meta|table|div)[\s>])", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[')


def decode(content: bytes, chosen: str | None = None) -> tuple[str, str]:
    """The text, with plain line endings, and its encoding. Raises UnreadableTable."""
    encoding = chosen or _detect(content)
    try:
        text = content.decode(encoding)
        text.encode()  # a few codecs let half a character through
    except UnicodeError:
        cause = Note(Cause.WRONG_ENCODING, texts=(chosen,)) if chosen else Note(Cause.NOT_TEXT)
        raise UnreadableTable(cause) from None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.strip("\ufeff\x1a"), encoding


def _detect(content: bytes) -> str:
    """chardet expects prose. Given a whole table of numbers, it reads “año” and “€” as Russian."""
    words = dict.fromkeys(content.translate(_ONLY_WORDS).split())
    in_doubt = b" ".join(word for word in words if not word.isascii())
    possible = _WESTERN + _OTHER_SCRIPTS if _TWO_HIGH_BYTES.search(in_doubt) else _WESTERN
    found = chardet.detect(in_doubt, max_bytes=MAX_BYTES, include_encodings=possible, compat_names=False)
    if found["encoding"] is None:
        raise UnreadableTable(Note(Cause.NOT_TEXT))
    return found["encoding"].removesuffix("-sig").replace("-", "_")


def encoding_notes(text: str, encoding: str) -> list[Note]:
    """Only the user can tell whether a word came out right."""
    if encoding.replace("-", "_").lower() in ("utf_8", "utf8"):
        return []
    if first := _NOT_ASCII.search(text):
        word = _FOREIGN_WORD.search(text, max(0, first.start() - 20))
    else:  # only a choice, or UTF-16, makes such a text anything but UTF-8
        word = re.search(r"\w{1,20}", text)
    return [Note(Remark.ENCODING, texts=(encoding, word[0]))] if word else []


def refuse_other_formats(text: str) -> None:
    """Text that cannot be a table is named for what it is."""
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
