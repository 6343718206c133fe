"""A screen as the query of a URL."""

import json
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from pages.lesson.data_choice import Upload
from pages.lesson.memo import Memo
from pages.sharing.data import OWN_TABLE
from pages.sharing.screen import VERSION, Reading, Screen, read, write
from pages.sharing.values import Document, parse

Query = dict[str, list[str]]

LONGEST = 6000  # characters; many web servers refuse more than 8,000
_TEXTS = {"data", "target", "task", "method", "pruning", "lang", "guide"}  # never read as JSON
_REPEATED = {"features", "without", "axes", "order"}  # lists of names


def write_link(screen: Screen, memo: Memo) -> Query:
    """Of an upload, or of a lesson too long for a URL, only what says nothing about the table."""
    lesson = screen.lesson
    if not isinstance(lesson.data.source, Upload):
        query = to_query(write(screen, memo))
        if len(urlencode(query, doseq=True)) <= LONGEST:
            return {"v": [str(VERSION)]} | query if query else {}
    bare = replace(lesson.with_data(Screen().lesson.data, same_columns=False), sliced=False)
    document = write(Screen(bare, language=screen.language), memo)
    return to_query({"v": VERSION, "data": OWN_TABLE} | document)


def lacks_data(query: Query) -> bool:
    return query.get("data") == [OWN_TABLE]


def read_link(query: Query, page: str) -> Reading:
    """A link with no version is of the first. One of another version could mean anything."""
    document = {key: _from_texts(key, texts) for key, texts in query.items()}
    if document.pop("v", VERSION) != VERSION:
        return replace(read({}, page), ignored=list(query))
    if lacks_data(query):
        del document["data"]
    return read(document, page)


def to_query(document: Document) -> Query:
    def as_text(value: Any) -> str:
        compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return value if isinstance(value, str) else compact

    return {key: value if key in _REPEATED else [as_text(value)] for key, value in document.items()}


def _from_texts(key: str, texts: list[str]) -> Any:
    if key in _REPEATED:
        return texts
    try:
        return texts[-1] if key in _TEXTS or "." in key else parse(texts[-1])
    except ValueError:
        return texts[-1]  # a word, such as entropy
