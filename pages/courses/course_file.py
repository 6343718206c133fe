"""A course as a TOML file (docs/courses.md). Opening one only reads values, and only in its own folder."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from engine.reading import DataError
from engine.reading.decoding import decode
from engine.reading.limits import MEGABYTE
from pages.common.formats.screen import Screen
from pages.common.formats.values import Document
from pages.common.lesson.syllabus import EVERYTHING, Syllabus
from pages.common.locale import LANGUAGES, _
from pages.common.methods import METHODS
from pages.courses.course import Course, Stop, Text
from pages.courses.course_screens import LessonFolder, Mistake, linked_screen, quoted, read_bytes
from pages.registry import PAGES

VERSION = 1
MOST_STOPS = 100
_MOST_LISTED = 20
_LONGEST = {"title": 100, "text": 2000, "question": 300, "answer": 2000, "note": 2000}  # in characters
_ONE_PARAGRAPH = ("title", "question")
_COURSE_KEYS = ("version", "language", "title", "text", "methods", "pages", "stop")
_PATHS = {path or "step_through": path for path, page in PAGES.items() if page.listed}  # by name
_STOP_KEYS = ("id", *_LONGEST, "link", "lesson")
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_TEX_COMMAND = re.compile(r"(?<!\\)\\(?:[tr][a-z]+|n(?:eq?|eg|u|abla|otin|leq|geq))(?![A-Za-z])")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class CourseError(ValueError):
    """Its message has a line for each mistake: the file, the stop, the key and the cause."""


def read_course(path: Path) -> Course:
    """Raises CourseError."""
    reader = _Reader(path)
    with reader.at():
        course = reader.course(_parse(path))
    if mistakes := reader.mistakes:
        raise CourseError("\n".join(mistakes[:_MOST_LISTED] + ["…"] * (len(mistakes) > _MOST_LISTED)))
    return course


def _parse(path: Path) -> Document:
    try:
        source, _encoding = decode(read_bytes(path, MEGABYTE))
    except DataError as error:
        raise Mistake(_("This is not a text file. Save it as plain text, in UTF-8.")) from error
    try:
        document: Document = _with_backslashes(tomllib.loads(source), set(_TEX_COMMAND.findall(source)))
    except (ValueError, RecursionError) as error:
        raise Mistake(_syntax_cause(source, error)) from error
    return document


def _with_backslashes(value: Any, commands: Collection[str]) -> Any:
    """Between double quotes TOML reads \\times as a tab and "imes", which no author means."""
    if isinstance(value, dict):
        return {key: _with_backslashes(entry, commands) for key, entry in value.items()}
    if isinstance(value, list):
        return [_with_backslashes(entry, commands) for entry in value]

    def restored(found: re.Match[str]) -> str:
        command = found[0].encode("unicode_escape").decode()
        return command if command in commands else found[0]

    return re.sub(r"[\t\r\n][A-Za-z]+", restored, value) if isinstance(value, str) else value


def _syntax_cause(source: str, error: Exception) -> str:
    """The parser knows only the line, so the stop and the key are read from the text."""
    lines, found = source.rstrip("\n").split("\n"), re.search(r"at line (\d+)", str(error))
    before = "\n".join(lines[: int(found[1])] if found else lines)
    stops = re.split(r"(?m)^\s*\[\[\s*stop\s*\]\]", before)
    place = [_("stop {number}").format(number=len(stops) - 1)] if len(stops) > 1 else []
    place += map(quoted, re.findall(r"(?m)^[ \t]*([\w.]+)[ \t]*=", stops[-1])[-1:])
    cause = _(
        'This is not valid TOML: {detail}. Text goes between straight quotes, "like this", or between '
        "three of them if it has several lines. Write 'like this' if it holds a \" or a \\."
    )
    return ": ".join([*place, cause.format(detail=str(error)[:200])])


class _Reader:
    """It goes on after a mistake, so that an author sees them all at once."""

    def __init__(self, path: Path) -> None:
        self.mistakes: list[str] = []
        self._place, self._lessons = [str(path)], LessonFolder(path.parent)
        self._language = "en"
        self._ids: set[str] = set()
        self._syllabus = EVERYTHING

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        outer, self._place = self._place, [*self._place, *place]
        try:
            yield
        except Mistake as mistake:
            self.mistakes.append(": ".join([*self._place, str(mistake)]))
        finally:
            self._place = outer

    def course(self, document: Document) -> Course:
        if type(version := document.get("version")) is not int or version != VERSION:
            later = _("This course is for another version of SplitLab. Update to open it.")
            cause = later if type(version) is int else _("A course starts with the line version = 1.")
            raise Mistake(f"version: {cause}")
        self._know(document, _COURSE_KEYS)
        with self.at("language"):
            self._language = _language(document.get("language", self._language))
        title, text = self._text(document, "title", required=True), self._text(document, "text")
        methods, pages = self._names(document, "methods", METHODS), self._names(document, "pages", _PATHS)
        self._syllabus = Syllabus(methods, pages and tuple(_PATHS[name] for name in pages))
        stops = []
        with self.at("stop"):
            entries = document.get("stop")
            if not (isinstance(entries, list) and entries and all(isinstance(one, dict) for one in entries)):
                raise Mistake(_("A course needs stops. Each starts with the line [[stop]]."))
            if len(entries) > MOST_STOPS:
                raise Mistake(_("A course may have {most} stops.").format(most=MOST_STOPS))
            stops = entries
        read = tuple(self._stop(*numbered) for numbered in enumerate(stops, start=1))
        return Course(title, read, text, self._syllabus)

    def _names(self, document: Document, key: str, known: Collection[str]) -> tuple[str, ...] | None:
        if key not in document:
            return None
        with self.at(key):
            names, choices = document[key], ", ".join(known)
            if not (isinstance(names, list) and names and all(isinstance(name, str) for name in names)):
                raise Mistake(_('Write a list, ["like", "this"], from among {names}.').format(names=choices))
            if unknown := [name for name in names if name not in known]:
                cause = _("“{name}” is none of {names}.")
                raise Mistake(cause.format(name=quoted(unknown[0]), names=choices))
            return tuple(names)
        return None

    def _stop(self, number: int, entry: Document) -> Stop:
        title = entry.get("title")
        title = next(iter(title.values()), None) if isinstance(title, dict) else title
        place = _("stop {number}").format(number=number)
        with self.at(f"{place} ({quoted(title)})" if isinstance(title, str) and title.strip() else place):
            self._know(entry, _STOP_KEYS)
            needed = {"title": True, "question": "answer" in entry, "answer": "question" in entry}
            texts = {key: self._text(entry, key, required=needed.get(key, False)) for key in _LONGEST}
            name, screen = self._id(entry.get("id", str(number))), self._screen(entry)
        return Stop(name, screen=replace(screen, language=None, stop=None), **texts)

    def _know(self, entry: Document, keys: Collection[str]) -> None:
        for key in (key for key in entry if key not in keys):
            with self.at(quoted(key)):
                if close := get_close_matches(key.lower(), keys, n=1):
                    raise Mistake(_("There is no such key. Did you mean {key}?").format(key=close[0]))
                raise Mistake(_("There is no such key. The keys are {keys}.").format(keys=", ".join(keys)))

    def _text(self, entry: Document, key: str, *, required: bool = False) -> Text:
        written, versions = entry.get(key, {}), {}
        if required and written == {}:
            with self.at(key):
                raise Mistake(_("It is missing."))
        by_language = isinstance(written, dict)
        for code, value in (written if by_language else {self._language: written}).items():
            with self.at(f"{key}.{quoted(code)}" if by_language else key):
                versions[_language(code)] = _tidy(_string(value), key)
        return Text(versions)

    def _id(self, value: Any) -> str:
        with self.at("id"):
            if not _ID.fullmatch(_string(value)):
                raise Mistake(_("Use up to 40 small letters, digits and hyphens, with no accents."))
            if value in self._ids:
                raise Mistake(_("An earlier stop has the id “{name}”.").format(name=value))
            self._ids.add(value)
        return str(value)

    def _screen(self, entry: Document) -> Screen:
        given = [key for key in ("link", "lesson") if key in entry]
        with self.at(", ".join(given or ("link", "lesson"))):
            if len(given) != 1:
                raise Mistake(_("A stop needs either a link or a lesson file."))
            value = _string(entry[given[0]])
            screen = linked_screen(value) if "link" in entry else self._lessons.screen(value)
            self._check(screen)
            return screen
        return Screen()

    def _check(self, screen: Screen) -> None:
        page, method = PAGES[screen.page], screen.lesson.method
        if not page.listed:
            raise Mistake(_("This is the list of stops. Open the screen that the stop should show."))
        cause = _("This stop needs “{name}” in the course's list of {key}.")
        if not self._syllabus.has_page(page.path):
            name = next(name for name, path in _PATHS.items() if path == page.path)
            raise Mistake(cause.format(name=name, key="pages"))
        if page.uses_method and not self._syllabus.has_method(method):
            raise Mistake(cause.format(name=method, key="methods"))


def _language(code: Any) -> str:
    if not isinstance(code, str) or code not in LANGUAGES:
        raise Mistake(_("The languages are {codes}.").format(codes=", ".join(LANGUAGES)))
    return code


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise Mistake(_("It must be text, between quotes."))
    if not value.strip():
        raise Mistake(_("It is empty."))
    if _CONTROL.search(value):
        raise Mistake(_("It holds a control character. Write 'like this' if the text has a \\."))
    return value


def _tidy(written: str, key: str) -> str:
    """An author's lines are joined into paragraphs."""
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", written.strip())]
    text = (" " if key in _ONE_PARAGRAPH else "\n\n").join(paragraphs)
    if len(text) > _LONGEST[key]:
        raise Mistake(_("It is longer than {most} characters.").format(most=_LONGEST[key]))
    return text
