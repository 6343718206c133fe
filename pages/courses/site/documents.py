"""The site's pages. Each holds every language of its course, so that a switch of language loses nothing."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from markupsafe import Markup

from pages import registry
from pages.common.figures.math_font import font_face
from pages.common.figures.questions import feedback_by_name
from pages.common.figures.templates import render
from pages.common.locale import LANGUAGES, _, language, speaking
from pages.common.player import files
from pages.courses.course import Course, Stop
from pages.courses.site.content import has_plots

INDEX = "index.html"
T = TypeVar("T")


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


# A page that is opened from disk may not load a module, so the player's script gives up its export.
_PLAYER = f"const mount = (() => {{\n{files.SCRIPT.replace('export default ', '')}\nreturn mount;\n}})();\n"
_OWN = "".join(_read(f"{name}.js") for name in ("marking", "memory", "exercises", "site"))
SCRIPT, STYLE = (
    f'(() => {{\n"use strict";\n{_PLAYER}{_OWN}}})();\n',
    font_face() + registry.STYLE + files.CSS + _read("site.css"),
)
# Named by their content, so that no browser pairs a rebuilt page with the copies in its cache.
SCRIPT_FILE, STYLE_FILE = f"splitlab-{_digest(SCRIPT)}.js", f"splitlab-{_digest(STYLE)}.css"
# memory.js knows this name, and a browser keeps the progress under it.
MEMORY_FILE, MEMORY = "splitlab-memory.html", _read("memory.html")


@dataclass(frozen=True)
class Picture:
    """A stop's screen, in one language."""

    html: Markup
    source: str  # which data and which model, in words
    credit: str


def file_name(stop: Stop) -> str:
    return f"stop-{stop.id}.html"


def in_each_language(course: Course, make: Callable[[], T]) -> dict[str, T]:
    made = {}
    for code in course.languages:
        with speaking(code):
            made[code] = make()
    return made


def index_html(course: Course) -> str:
    return _document(course, "", [SCRIPT_FILE], "contents")


def stop_html(course: Course, at: int, pictures: dict[str, Picture]) -> str:
    stop, plots = course.stops[at], any(has_plots(picture.html) for picture in pictures.values())
    scripts = [files.PLOTLY_FILE, SCRIPT_FILE] if plots else [SCRIPT_FILE]
    return _document(course, stop.id, scripts, "stop", at=at, stop=stop, pictures=pictures)


def _document(course: Course, stop_id: str, scripts: list[str], template: str, **values: Any) -> str:
    def page() -> Markup:
        return render(
            f"courses/site/{template}.html",
            course=course,
            language=language.get(),
            languages=LANGUAGES,
            words=_words(),
            feedback=json.dumps(feedback_by_name(), ensure_ascii=False),
            index=INDEX,
            file_name=file_name,
            **values,
        )

    first = course.languages[0]
    title = course.title.in_language(first)
    document = render(
        "courses/site/document.html",
        language=first,
        title=title,
        style=STYLE_FILE,
        scripts=scripts,
        course=_digest(title),
        stop=stop_id,
        pages=[*in_each_language(course, page).values()],
    )
    return str(document)


def _words() -> dict[str, str]:
    return {
        "start": _("Start the course"),
        "start_again": _("Start again"),
        "erase": _("Erase my progress"),
        "erases": _("This erases your answers and ticks for this course, in this browser."),
        "place": _("Stop {number} of {total}"),
        "contents": _("Contents"),
        "previous": _("Previous"),
        "next": _("Next"),
        "finish": _("Finish"),
        "finished": _("You have finished this course. Any of its stops can be opened again."),
        "visited": _("visited"),
        "answer": _("Show the answer"),
        "note": _("Check your notes"),
        "made": _("Made with SplitLab."),
        "needs_script": _("This page needs JavaScript."),
        "no_storage": _(
            "This browser does not let the page save, so your answers last only until you leave it."
        ),
        "not_an_exam": _(
            "This is practice, not an exam: the answers are in the page. "
            "Your progress stays in this browser, and is sent to nobody."
        ),
    }
