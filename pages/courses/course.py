"""A course: a title, and stops that each open a screen. `course_file` reads one (docs/courses.md)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from pages.common.figures.markup import by_device
from pages.common.formats.screen import Screen
from pages.common.lesson.syllabus import EVERYTHING, Syllabus
from pages.common.locale import LANGUAGES, language

# How authors name the step key, and what a touch screen says in its place, before a likeness of the button.
_ON_TOUCH = {"Press →": "Tap", "press →": "tap", "Pulsa →": "Toca", "pulsa →": "toca"}
_WITH_BUTTON = Markup('{} <span class="sl-step-button">›</span>')


@dataclass(frozen=True)
class Text:
    """Plain text, never markup, by language. A blank line starts a paragraph."""

    versions: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.versions)

    def __str__(self) -> str:
        """In the language of the interface."""
        return self.in_language(language.get())

    def in_language(self, code: str) -> str:
        """Or in the only one that it has."""
        return self.versions.get(code) or next(iter(self.versions.values()), "")

    def paragraphs(self) -> list[str]:
        return str(self).split("\n\n") if self else []

    def html(self) -> Markup:
        written = str(Markup().join(Markup("<p>{}</p>").format(part) for part in self.paragraphs()))
        for press, tap in _ON_TOUCH.items():
            written = written.replace(press, by_device(press, _WITH_BUTTON.format(tap)))
        return Markup(written)


@dataclass(frozen=True)
class Stop:
    id: str  # unique in its course, and fit for a file's name
    title: Text
    screen: Screen  # with no language, which is the reader's to choose
    text: Text = Text()
    question: Text = Text()
    answer: Text = Text()
    note: Text = Text()  # where a student's notes may differ

    @property
    def texts(self) -> tuple[Text, ...]:
        return self.title, self.text, self.question, self.answer, self.note


@dataclass(frozen=True)
class Course:
    title: Text
    stops: tuple[Stop, ...]
    text: Text = Text()
    syllabus: Syllabus = EVERYTHING

    @property
    def languages(self) -> list[str]:
        """Those in which anything is written, that of the title first."""
        texts = [self.title, self.text, *(text for stop in self.stops for text in stop.texts)]
        return list(dict.fromkeys(code for text in texts for code in text.versions if code in LANGUAGES))
