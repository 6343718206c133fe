import random
from dataclasses import replace

import pytest

from engine.reading.problem import Marked
from pages.common.lesson.data_choice import DataChoice, Generated, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import RULES, Results
from pages.common.methods import METHODS
from sample_data import GENERATORS, SAMPLES
from tests.pages.books import HAN, TAN_COUNTS
from tests.pages.lessons import SINGLE_TREES
from tests.pages.walking import PAGES, checked, page_app, random_settings, touch_a_control, wandering

SOURCES = [*map(Sample, SAMPLES), *(Generated(shape, size=40) for shape in GENERATORS)]
UNSEEN = Upload(
    "", b"department,status,age,salary\nlegal,senior,61-65,1K\nsales,junior,,46K-50K\nsales,boss,,"
)
COUNTED = DataChoice(Upload("", HAN.encode()), target="status", counts=("count",))
HOMEWORK = [
    replace(COUNTED, validation=UNSEEN, orders=(("age", ("46-50",)),)),
    replace(COUNTED, validation=Marked("department", ("marketing",))),
    DataChoice(Upload("", TAN_COUNTS.encode()), counts=("C1", "C2")),
    DataChoice(Upload("", TAN_COUNTS.encode()), features=("X", "Y"), counts=("C1", "C2"), held_out=0.3),
    DataChoice(Upload("", TAN_COUNTS.encode()), task="regression", counts=("C2",), held_out=0.3),
]


@pytest.mark.parametrize("seed", range(80))
def test_no_mix_of_page_sample_method_and_settings_raises(seed):
    chance = random.Random(seed)
    wander(seed, chance, DataChoice(chance.choice(SOURCES), held_out=chance.choice([0, 0.3])))


@pytest.mark.parametrize("seed", range(33))
def test_nor_do_counts_given_test_rows_or_orders(seed):
    chance = random.Random(seed)
    wander(seed, chance, chance.choice(HOMEWORK))


def wander(seed, chance, data):
    method = chance.choice(list(METHODS))
    lesson = Lesson(
        data,
        method,
        random_settings(chance, method, Results(Lesson(data), Memo(5)).train),
        pruning=chance.choice([None, "errors", "reduced_error", *RULES]),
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
