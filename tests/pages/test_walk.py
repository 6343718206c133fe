import random

import pytest

from pages.lesson.data_choice import DataChoice, Generated, Sample
from pages.lesson.lesson import Lesson
from pages.lesson.memo import Memo
from pages.lesson.results import Results
from pages.methods import METHODS
from sample_data import GENERATORS, SAMPLES
from tests.pages.lessons import SINGLE_TREES
from tests.pages.walking import PAGES, checked, page_app, random_settings, touch_a_control, wandering

SOURCES = [*map(Sample, SAMPLES), *(Generated(shape, size=40) for shape in GENERATORS)]


@pytest.mark.parametrize("seed", range(80))
def test_no_mix_of_page_sample_method_and_settings_raises(seed):
    chance = random.Random(seed)
    data = DataChoice(chance.choice(SOURCES), held_out=chance.choice([0, 0.3]))
    method = chance.choice(list(METHODS))
    lesson = Lesson(
        data,
        method,
        random_settings(chance, method, Results(Lesson(data), Memo(5)).train),
        pruning=chance.choice([None, "errors", "reduced_error"]),
        subtree=chance.choice([None, None, 0, 1, 999]) if method in SINGLE_TREES else None,
        trial=chance.choice([0, 2]),
        sliced=chance.random() < 0.5,
        ask=chance.random() < 0.3,
    )
    app = page_app(PAGES[seed % len(PAGES)], lesson)
    app.session_state["visit"].language = chance.choice(["en", "es"])
    with wandering(chance):
        for _ in range(2):
            touch_a_control(chance, checked(app))
        checked(app)
