"""Studies and what their scenes say, without a server."""

import html
import re

from pages.lesson.data_choice import DataChoice, Sample, Upload
from pages.lesson.lesson import Lesson
from pages.lesson.memo import Memo
from pages.lesson.results import Results
from pages.locale import language
from pages.player.scene import Chart


def sample(name, method="cart", **settings):
    return Results(
        Lesson(DataChoice(Sample(name)), method, tuple(settings.items())), Memo(50), language.get()
    )


def typed(method="cart", task=None, settings=(), **columns):
    """The last column is the target."""
    lines = [columns, *zip(*columns.values(), strict=True)]
    content = "\n".join(",".join(map(str, line)) for line in lines).encode()
    choice = DataChoice(Upload("typed.csv", content), features=tuple(columns)[:-1], task=task)
    return Results(Lesson(choice, method, tuple(settings)), Memo(50))


def frames(scene):
    return [scene.frame(step) for step in range(scene.length)]


def words(frame):
    """All the text of a frame, as a browser would show it."""
    panels = [panel for panel in frame.panels.values() if not isinstance(panel.content, Chart)]
    markup = " ".join("".join(panel.content) for panel in panels)
    notes = " ".join(panel.note for panel in frame.panels.values())
    return f"{frame.sentence} {html.unescape(re.sub('<[^>]*>', ' ', markup))} {notes}"
