"""Every readable file of ../shared/uploads on every page. It needs that folder, so it runs only by name."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from engine import read_table
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.methods import LEARNERS
from tests.pages.lessons import few_rounds
from tests.pages.walking import PAGES, checked, page_app, wandering

FILES = {
    listing.parent / entry["file"]: entry
    for listing in sorted((Path(__file__).parents[2] / "shared/uploads").glob("*/expected.json"))
    for entry in json.loads(listing.read_text(encoding="utf-8"))["files"]
    if entry["outcome"] == "read"
}


def lesson_for(path):
    target = read_table(path).columns[FILES[path]["names"].index(FILES[path]["target"])].name
    return Lesson(DataChoice(Upload(path.name, path.read_bytes()), target=target))


def through_every_page(lesson, chance):
    visit = None
    for page in PAGES:
        app = page_app(page, lesson)
        visit = app.session_state["visit"] = visit or app.session_state["visit"]  # so the tree is grown once
        with wandering(chance):
            assert not checked(app).error, page


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_goes_through_every_page(path):
    through_every_page(lesson_for(path), random.Random(path.name))


@pytest.mark.parametrize("method", LEARNERS)
def test_titanic_runs_under_every_method(method):
    lesson = lesson_for(next(path for path in FILES if path.name == "titanic.csv"))
    settings = (("bins", 3),) if method == "id3" else tuple(few_rounds(method).items())
    through_every_page(replace(lesson, method=method, settings=settings), random.Random(method))
