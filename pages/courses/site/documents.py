"""The site's pages. Each holds every language of its course, so that a switch of language loses nothing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup

from pages.common.figures.questions import feedback_by_name
from pages.common.locale import LANGUAGES, _, language
from pages.common.player import files
from pages.courses.course import Course, Stop, Text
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
SCRIPT, STYLE = f'(() => {{\n"use strict";\n{_PLAYER}{_OWN}}})();\n', files.CSS + _read("site.css")
# Named by their content, so that no browser pairs a rebuilt page with the copies in its cache.
SCRIPT_FILE, STYLE_FILE = f"splitlab-{_digest(SCRIPT)}.js", f"splitlab-{_digest(STYLE)}.css"

_DOCUMENT, _PAGE, _CONTENTS, _STOP = (
    Markup(_read(f"{name}.html")) for name in ("document", "page", "contents", "stop")
)
_LINK = Markup('<a class="site-button {0}" rel="{0}" href="{1}">{2}</a>')
_FOLDED = Markup('<details class="site-folded" data-name="{}"><summary>{}</summary>{}</details>')


@dataclass(frozen=True)
class Picture:
    """A stop's screen, in one language."""

    html: Markup
    source: str  # which data and which model, in words
    credit: str


def file_name(stop: Stop) -> str:
    return f"stop-{stop.id}.html"


def in_each_language(course: Course, make: Callable[[], T]) -> dict[str, T]:
    made, before = {}, language.get()
    try:
        for code in course.languages:
            language.set(code)
            made[code] = make()
    finally:
        language.set(before)
    return made


def index_html(course: Course) -> str:
    def page() -> Markup:
        start = _LINK.format("next", file_name(course.stops[0]), _("Start the course") + " →")
        forget = Markup('<p>{}</p><button type="button" class="site-button" data-forget>{}</button>').format(
            _("This erases your answers and ticks for this course, in this browser."), _("Erase my progress")
        )
        main = _CONTENTS.format(
            title=course.title,
            text=_paragraphs(course.text),
            start=start,
            stops=_stops(course, None),
            not_an_exam=_not_an_exam(),
            forget=_FOLDED.format("forget", _("Start again"), forget),
            credit=_("Made with SplitLab."),
        )
        return _page(course, str(course.title), Markup(), main)

    return _document(course, "", page)


def stop_html(course: Course, at: int, pictures: dict[str, Picture]) -> str:
    stop = course.stops[at]

    def page() -> Markup:
        picture = pictures[language.get()]
        folded = (("answer", _("Show the answer"), stop.answer), ("note", _("Check your notes"), stop.note))
        main = _STOP.format(
            title=stop.title,
            text=_paragraphs(stop.text),
            question=Markup('<p class="site-question">{}</p>').format(stop.question) if stop.question else "",
            folded=Markup().join(
                _FOLDED.format(name, label, _paragraphs(text)) for name, label, text in folded if text
            ),
            screen=picture.html,
            source=picture.source,
            credit=picture.credit,
            not_an_exam=_not_an_exam(),
        )
        return _page(course, f"{at + 1}. {stop.title} · {course.title}", _navigation(course, at), main)

    return _document(course, stop.id, page, any(has_plots(picture.html) for picture in pictures.values()))


def _not_an_exam() -> str:
    return _(
        "This is practice, not an exam: the answers are in the page. "
        "Your progress stays in this browser, and is sent to nobody."
    )


def _document(course: Course, stop: str, page: Callable[[], Markup], plots: bool = False) -> str:
    (code, first), *others = in_each_language(course, page).items()
    scripts: Sequence[str] = [files.PLOTLY_FILE] * plots + [SCRIPT_FILE]
    title = course.title.in_language(code)
    return str(
        _DOCUMENT.format(
            language=code,
            title=title,
            style=STYLE_FILE,
            scripts=Markup().join(
                Markup('<script defer src="{}"></script>').format(name) for name in scripts
            ),
            course=_digest(title),
            stop=stop,
            first=first,
            others=Markup().join(Markup("<template>{}</template>").format(other) for _code, other in others),
        )
    )


def _page(course: Course, title: str, navigation: Markup, main: Markup) -> Markup:
    button = Markup('<button type="button" class="site-button" lang="{0}" data-language="{0}">{1}</button>')
    others = [button.format(code, LANGUAGES[code]) for code in course.languages if code != language.get()]
    return _PAGE.format(
        language=language.get(),
        title=title,
        feedback=json.dumps(feedback_by_name(), ensure_ascii=False),
        index=INDEX,
        course=course.title,
        navigation=navigation,
        languages=Markup().join(others),
        needs_script=_("This page needs JavaScript."),
        no_storage=_(
            "This browser does not let the page save, so your answers last only until you leave it."
        ),
        main=main,
    )


def _navigation(course: Course, at: int) -> Markup:
    names = [INDEX, *map(file_name, course.stops), INDEX]
    place = _("Stop {number} of {total}").format(number=at + 1, total=len(course.stops))
    return Markup(
        '<nav>{}<details class="site-menu"><summary class="site-button">{}</summary>{}</details>{}</nav>'
    ).format(
        _LINK.format("prev", names[at], _("Previous") if at else _("Contents")),
        place,
        _stops(course, at),
        _LINK.format("next", names[at + 2], _("Next") if at + 1 < len(course.stops) else _("Finish")),
    )


def _stops(course: Course, at: int | None) -> Markup:
    item = Markup(
        '<li><a href="{}" data-stop="{}"{}>{}'
        '<span class="site-tick" role="img" aria-label="{}" hidden>✓</span></a></li>'
    )
    items = (
        item.format(
            file_name(stop), stop.id, Markup(' aria-current="page"' * (n == at)), stop.title, _("visited")
        )
        for n, stop in enumerate(course.stops)
    )
    return Markup('<ol class="site-stops">{}</ol>').format(Markup().join(items))


def _paragraphs(text: Text) -> Markup:
    return Markup().join(Markup("<p>{}</p>").format(paragraph) for paragraph in text.paragraphs())
