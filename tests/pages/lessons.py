"""Studies and what their scenes say, without a server."""

import html
import re

from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import language
from pages.common.methods import LEARNERS
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.player.scene import Chart

SINGLE_TREES = [method for method in LEARNERS if method not in ENSEMBLES]


def few_rounds(method):
    """Settings that keep an ensemble quick, and let it split a small table."""
    small = {"xgboost": {"min_child_weight": 0.1}, "lightgbm": {"min_child_samples": 2}}
    return {"n_estimators": 3, **small.get(method, {})} if method in ENSEMBLES else {}


def sample(name, method="cart", **settings):
    settings = few_rounds(method) | settings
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
