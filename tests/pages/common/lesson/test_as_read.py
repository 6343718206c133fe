"""A lesson whose tables are stored as they were read grows the same tree, on the same rows."""

import random
from dataclasses import replace

import pytest

from engine.reading import Edits, ReadOptions
from pages.common.lesson.as_read import for_oneself, for_others
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results

TYPED = {
    "size": [2.5, 1.234, "3,5", "big", None],
    "tint": ["RED", "mauve", None],
    "n": [0.0, 3.0],
    "y": ["A", "c"],
}


def edited_choice(seed):
    pick = random.Random(seed).choice
    sizes = ["1,5", "2", "0,001", "", *["oops"] * (seed % 3 == 0)]
    rows = [
        f"id{n};{pick(sizes)};{pick(['red', 'blue', 'NA', '?'])};{pick('123')};{pick('ab')}"
        for n in range(14)
    ]
    edits = Edits(added=tuple(("new", *(pick(cells) for cells in TYPED.values())) for _ in range(seed % 3)))
    for column in (pick(list(TYPED)) for _ in range(6)):
        edits = edits.with_cell(pick(range(14 + seed % 3)), column, pick(TYPED[column]))
    for row in (n for n, text in enumerate(rows) if "oops" in text and seed % 2):
        edits = edits.with_cell(row, "size", 7.0)
    upload = Upload("a.csv", "\n".join(["id;size;tint;n;y", *rows]).encode())
    counts = ("n",) if seed % 4 == 1 else ()
    return DataChoice(
        upload, edits.without_rows([pick(range(15))]), "y", held_out=pick([0, 0.3]), counts=counts
    )


def afresh(results):
    return Results(results.lesson, Memo(9))


@pytest.mark.parametrize("seed", range(12))
def test_the_rows_their_numbers_and_the_levels_stay(seed):
    results = Results(Lesson(edited_choice(seed)), Memo(20))
    for stored in map(afresh, (for_oneself(results), for_others(results))):
        for part in ("X", "y", "X_test", "y_test"):
            assert getattr(stored.problem, part).equals(getattr(results.problem, part)), part
        assert (stored.train.features, stored.train.classes) == (
            results.train.features,
            results.train.classes,
        )
    saved = afresh(for_oneself(results)).table
    assert (
        saved.unedited.frame.equals(results.table.unedited.frame) and saved.columns == results.table.columns
    )


def test_a_stored_column_can_take_the_other_type():
    upload = Upload("", b"x;code;y\n30;1,5;a\n2,5;x;b\n;2;a\n")
    choice = for_oneself(Results(Lesson(DataChoice(upload)), Memo(9))).lesson.data
    kinds = ReadOptions(kinds=(("x", "categorical"), ("code", "numeric")))
    frame = Results(
        Lesson(replace(choice, source=replace(choice.source, options=kinds))), Memo(9)
    ).table.frame
    assert (frame["x"].dropna().tolist(), frame["code"].dropna().tolist()) == (["30", "2.5"], [1.5, 2])


def test_sharing_fits_nothing_again():
    results = Results(Lesson(edited_choice(0)), Memo(20))
    assert results.model is for_others(results).model
