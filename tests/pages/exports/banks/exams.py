"""Small exams of every kind, made once for both platforms' tests."""

from contextlib import contextmanager
from functools import cache

import numpy as np
import pandas as pd

from engine.practice.exam import Exam, make_exam
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.locale import language
from pages.practice.wording import stories

# Each could be taken for HTML, the end of CDATA, a cloze blank, TeX or the address of a file.
COLUMNS = ["<script>x</script> R&D", r"{1:SA:=a} \(x\) ]]>", "$$a$$ @@PLUGINFILE@@/ñ"]
LEVELS = ["a~b#c} [menu1]", "&amp; &#125;\\"]
TARGET, CLASSES = '"y"\x01<img src=x>', ["=<b>sí", "%50%~no&"]
CASES = ["en", "es", "hostile"]


def hostile_csv(columns=COLUMNS):
    random = np.random.RandomState(0)
    level, first, second = random.randint(2, size=120), *random.randint(1, 16, size=(2, 120))
    score = 4 * level + first / 2 + second / 4 + random.normal(0, 2, 120)
    cells = [np.array(LEVELS)[level], first, second, np.where(score > 8, *CLASSES)]
    return pd.DataFrame(dict(zip([*columns, "y"], cells, strict=True))).to_csv(index=False).encode()


def results_of(csv):
    return Results(Lesson(DataChoice(Upload("table.csv", csv))), Memo(8))


@contextmanager
def speaking(case):
    token = language.set("es" if case == "es" else "en")
    try:
        yield
    finally:
        language.reset(token)


@cache
def exam_of(case):
    """Its variants, and the name of its target."""
    table = results_of(hostile_csv()).train if case == "hostile" else None
    with speaking(case):
        return make_exam(Exam(f"test {case}", 2), stories(), table), TARGET
