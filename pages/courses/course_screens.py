"""A stop's screen, from a link or from a lesson file. Nothing in it may be ignored, as a visitor's may."""

import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from urllib.parse import parse_qs, urlsplit

from engine.reading import DataError
from engine.reading.limits import MAX_BYTES, MEGABYTE
from pages.common.formats.lesson_file import NotALesson, read_lesson_file
from pages.common.formats.links import lacks_data, read_link, repeated
from pages.common.formats.screen import VERSION, Reading, Screen
from pages.common.formats.values import explained
from pages.common.lesson.course_tables import PREFIX
from pages.common.lesson.results import Results
from pages.common.lesson.view import unusable
from pages.common.locale import _
from pages.common.wording.reading import refusal_text
from pages.common.wording.text import shorten
from pages.registry import PAGES

_HOST = re.compile(
    r"\s*(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?]|$)"
)  # as a browser shows it, with no scheme
_OWN_HOSTS = (None, "localhost", "127.0.0.1", "::1")
_LONGEST_LINK = 20_000
_MOST_LESSON_BYTES = 2 * MAX_BYTES  # of all the stops together


class Mistake(Exception):
    """Its argument is the cause, as a sentence."""


def quoted(name: object) -> str:
    """An author's word in a message, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in shorten(str(name), 60))


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        if not path.is_file():
            raise Mistake(_("There is no file “{name}”.").format(name=quoted(path.name)))
        if path.stat().st_size > most_bytes:
            raise Mistake(_("The file is over {size} MB.").format(size=most_bytes // MEGABYTE))
        return path.read_bytes()
    except OSError as error:
        raise Mistake(_("The file cannot be read: {cause}.").format(cause=error.strerror)) from error


def linked_screen(link: str) -> Screen:
    if len(link) > _LONGEST_LINK:
        raise Mistake(_("It is longer than {most} characters.").format(most=_LONGEST_LINK))
    try:
        address = urlsplit(f"//{link.strip()}" if _HOST.match(link) else link.strip())
        query = parse_qs(address.query, keep_blank_values=True, errors="strict")
    except ValueError as error:
        raise Mistake(_("This is not a link. Copy it from the address bar.")) from error
    page = _page(address.path, address.hostname)
    if "guide" in query and set(query) <= {"guide", "lang"}:
        raise Mistake(
            _("This link only names another stop. Open that stop, and copy its link from the address bar.")
        )
    if address.hostname not in _OWN_HOSTS and not (page or query):
        raise Mistake(
            _(
                "This address names no screen of SplitLab. Copy the link from the app's address bar, or "
                "write / for the opening screen. Another site's address can go in the stop's text."
            )
        )
    if query.get("v", ["1"]) not in (["1"], [str(VERSION)]):
        raise Mistake(_("This link is from another version of SplitLab. Update to open it."))
    if lacks_data(query) or query.get("table", [""])[-1].startswith(PREFIX):
        raise Mistake(
            _(
                "This link was made on a table of your own, and does not hold it. Under “Share and "
                "download”, put the table in the link, or save a lesson file and name it with the key lesson."
            )
        )
    query.pop("guide", None)  # the stop from which it was copied
    reading = read_link(query, PAGES[page])
    return _whole(replace(reading, ignored=reading.ignored + repeated(query)))


def _page(path: str, host: str | None) -> str:
    """Step through has no name, so an unknown word is either the app's sub-path or a mistake."""
    last = path.rstrip("/").rpartition("/")[2]
    if last in PAGES:
        return last
    may_be_folder = path.endswith("/") or host not in _OWN_HOSTS
    if may_be_folder and not get_close_matches(last.lower(), PAGES, cutoff=0.85):
        return ""
    sentence = _(
        "There is no page “{name}”. The pages are {pages}; a link to Step through has a / before the ?."
    )
    raise Mistake(sentence.format(name=quoted(last), pages=", ".join(filter(None, PAGES))))


def _whole(reading: Reading) -> Screen:
    screen = reading.screen
    check_sheet = PAGES[screen.page].check_sheet
    of_sheet = check_sheet(screen.sheet) if check_sheet else list(screen.sheet)
    of_view = unusable(screen.view, Results(screen.lesson, reading.memo))
    if ignored := reading.ignored + of_sheet + of_view:
        sentence = _(
            "This would be ignored, since it is unknown, out of range or at odds with the table, "
            "the method or the page: {names}."
        )
        reasons = explained({quoted(name): reason for name, reason in reading.reasons.items()})
        raise Mistake(" ".join([sentence.format(names=", ".join(map(quoted, ignored[:8]))), *reasons]))
    return screen


class LessonFolder:
    """The lesson files beside a course. No name leads out of it, even by a symbolic link."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._room = folder.resolve(), _MOST_LESSON_BYTES
        self._screens: dict[Path, Screen] = {}

    def screen(self, name: str) -> Screen:
        path = self._inside(name)
        if path not in self._screens:
            content = read_bytes(path, MAX_BYTES)
            self._room -= len(content)
            if self._room < 0:
                sentence = _("A course's lesson files may hold {size} MB in all.")
                raise Mistake(sentence.format(size=_MOST_LESSON_BYTES // MEGABYTE))
            try:
                self._screens[path] = _whole(read_lesson_file(content, PAGES))
            except NotALesson as error:
                raise Mistake(_(error.args[0])) from error
            except DataError as error:
                raise Mistake(refusal_text(error)) from error
        return self._screens[path]

    def _inside(self, name: str) -> Path:
        written = PureWindowsPath(name)  # which takes both kinds of slash, and knows of drives
        if not written.anchor and ".." not in written.parts:
            try:
                path = self._folder.joinpath(*written.parts).resolve()
            except (OSError, RuntimeError, ValueError) as error:  # a loop of links, or an impossible name
                raise Mistake(_("There is no file “{name}”.").format(name=quoted(name))) from error
            if path.is_relative_to(self._folder):
                return path
        sentence = _(
            "“{name}” leads out of the course's folder. Put the lesson file in it, and give its name."
        )
        raise Mistake(sentence.format(name=quoted(name)))
