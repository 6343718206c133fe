from dataclasses import replace

import numpy as np
import pytest

from engine.reading import Edits
from pages.common.lesson.data_choice import DataChoice, Generated, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from sample_data import GENERATORS, SAMPLES

SOURCES = [*map(Sample, SAMPLES), *map(Generated, GENERATORS)]


def both(lesson):
    memo = Memo(50)
    return Results(lesson, memo), Results(lesson, memo, "es")


def words(results):
    labels = (
        results.table.frame[name].cat.categories for name in results.table.frame.select_dtypes("category")
    )
    return [*results.table.frame.columns, *(label for each in labels for label in each)]


@pytest.mark.parametrize("source", SOURCES, ids=str)
def test_only_the_words_differ_between_languages(source):
    english, spanish = both(Lesson(DataChoice(source, held_out=0.3)))
    assert spanish.names.shown(words(english)) == words(spanish)
    assert english.names.stable(words(spanish)) == words(english)
    for first, second in [(english.train, spanish.train), (english.test, spanish.test)]:
        np.testing.assert_array_equal(first.values, second.values)
        np.testing.assert_array_equal(first.y, second.y)
    assert english.question == spanish.question


def test_choices_and_edits_hold_in_spanish():
    edits = Edits().with_cell(0, "outlook", "Rain").with_row(["D15", "Fog", "Hot", "High", "Weak", "Yes"])
    choice = DataChoice(Sample("tennis"), edits, "outlook", ("wind", "play"), dropped_classes=("Overcast",))
    _english, spanish = both(Lesson(choice, "hunt", (("order", ("play", "wind")),)))
    assert (spanish.problem.target, list(spanish.problem.X)) == ("cielo", ["viento", "jugar"])
    assert spanish.train.classes == ("Soleado", "Lluvia", "Fog")
    assert spanish.problem.y[0] == "Lluvia"
    assert spanish.method.order == ("jugar", "viento")
    assert "cielo" in spanish.question


def test_class_weights_follow_their_classes():
    english, spanish = both(
        Lesson(settings=(("class_weight", (("Yes", 9.0), ("No", 1.0))), ("max_depth", 1)))
    )
    np.testing.assert_array_equal(
        english.model.predict_proba(english.problem.X), spanish.model.predict_proba(spanish.problem.X)
    )
    assert spanish.settings["class_weight"] == (("Sí", 9.0), ("No", 1.0))


def test_a_label_of_ones_own_never_merges_with_a_translation():
    english, spanish = both(Lesson(DataChoice(edits=Edits().with_cell(0, "loves_cool_as_ice", "Sí"))))
    assert english.train.classes == spanish.train.classes == ("Yes", "No", "Sí")
    assert spanish.names.stable("Sí") == "Sí"


def test_one_memo_keeps_the_languages_apart_but_fits_an_upload_once():
    english, spanish = both(Lesson())
    assert (spanish.tree.data.classes, english.tree.data.classes) == (("Sí", "No"), ("Yes", "No"))
    assert Results(Lesson(), spanish.memo).tree is english.tree
    assert spanish.but(replace(spanish.lesson, ask=True)).tree is spanish.tree
    english, spanish = both(Lesson(DataChoice(Upload("", b"age,class\n1,Yes\n2,No\n"))))
    assert english.tree is spanish.tree
