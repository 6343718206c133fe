"""A course as the files of a site."""

import io
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from engine import Given
from engine.checks import Unsuitable
from engine.methods.given.mistakes import ForeignTree
from engine.reading import DataError
from pages.common.figures import markup
from pages.common.figures.math_font import FONT_FILE, math_font
from pages.common.formats.screen import Screen, as_shared
from pages.common.lesson.data_choice import data_title
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import CLOSED, Exercises, Subject
from pages.common.lesson.playback import Clip
from pages.common.lesson.results import Results
from pages.common.locale import N_, _, language
from pages.common.methods.given import TEXT
from pages.common.player.files import PLOTLY_FILE, plotly_bundle
from pages.common.wording.numbers import in_full, with_decimals
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import refusal_text
from pages.courses.course import Course
from pages.courses.course_file import CourseError
from pages.courses.course_screens import quoted
from pages.courses.site import documents
from pages.courses.site.content import blocks_html, player_html
from pages.courses.site.documents import Picture
from pages.courses.site.folder import with_manifest
from pages.exports.displays import screen_content, shortened, view_of
from pages.exports.titles import credit_text, lesson_title
from pages.given.display import alone_figure
from pages.registry import PAGES


@dataclass
class Site:
    files: dict[str, bytes] = field(default_factory=dict)  # by name; they share one folder
    warnings: list[str] = field(default_factory=list)  # for the instructor: what a stop has to do without


def build_site(course: Course, report: Callable[[int], object] = lambda done: None) -> Site:
    """`report` hears how many stops are done. Raises CourseError if a stop's method cannot take its table."""
    site, mistakes = Site(), []
    for at, stop in enumerate(course.stops):
        report(at)
        place = _("stop {number}").format(number=at + 1) + f" ({quoted(stop.title)})"
        try:
            page, warnings = _stop_page(course, at)
        except (Unsuitable, DataError) as refusal:
            cause = refusal_text(refusal) if isinstance(refusal, DataError) else phrase(refusal)
            mistakes.append(f"{place}: link/lesson: {cause}")
        else:
            site.files[documents.file_name(stop)] = page.encode()
            site.warnings += [f"{place}: {_(warning)}" for warning in warnings]
    if mistakes:
        raise CourseError("\n".join(mistakes))
    site.files |= {
        documents.INDEX: documents.index_html(course).encode(),
        documents.SCRIPT_FILE: documents.SCRIPT.encode(),
        documents.STYLE_FILE: documents.STYLE.encode(),
        documents.MEMORY_FILE: documents.MEMORY.encode(),
        PLOTLY_FILE: plotly_bundle(),
        FONT_FILE: math_font(),
    }
    return site


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With index.html at the top, where course platforms look for it."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in with_manifest(files).items():
            archive.writestr(name, file)
    return content.getvalue()


def _stop_page(course: Course, at: int) -> tuple[str, list[str]]:
    """With its warnings, still to be translated."""
    memo, warnings = Memo(64), list[str]()
    screen = as_shared(course.stops[at].screen, memo)
    page, view = PAGES[screen.page], view_of(screen)
    if page.sections and view[page.tab_key] != CLOSED:
        warnings.append(N_("The section under the player needs the app, and is left out."))

    def picture() -> Picture:
        results = Results(screen.lesson, memo, language.get())
        made = _("Made with SplitLab.")
        try:
            html = _html(screen, results, warnings)
        except ForeignTree:  # as in the app, a given tree that is not about the table stands alone
            tree = Given(screen.lesson.setting(TEXT.name)).alone()
            return Picture(blocks_html(alone_figure(tree)), "", made)
        subject = page.subject(view)
        if subject is Subject.EXAMPLE:
            return Picture(html, "", made)
        source = _source(results) if subject is Subject.MODEL else f"{data_title(screen.lesson.data)}."
        return Picture(html, source, credit_text(results))

    with with_decimals(screen.lesson.decimals):
        document = documents.stop_html(course, at, documents.in_each_language(course, picture))
    return document, list(dict.fromkeys(warnings))


def _html(screen: Screen, results: Results, warnings: list[str]) -> Markup:
    match content := screen_content(screen, results):
        case None:
            warnings.append(N_("This screen needs the app, so the stop shows only its text."))
            return blocks_html([markup.aside(_("This stop's screen is only in the SplitLab app."))])
        case Clip():
            if (tab := shortened(content)) is not content:
                warnings.append(
                    N_("It has too many steps for one page, so some are left out. A smaller model has fewer.")
                )
            return player_html(tab, screen.lesson.ask)
        case Exercises(html):
            return html
    return blocks_html(content)


def _source(results: Results) -> str:
    """What the app's sidebar would say. Lists and matrices are too long for it."""
    settings = [
        f"{name} = {in_full(value) if isinstance(value, float) else value}"
        for name, value in results.settings.items()
        if isinstance(value, int | float) or (isinstance(value, str) and value.isidentifier())
    ]
    return lesson_title(results) + (f" ({', '.join(settings)})." if settings else ".")
