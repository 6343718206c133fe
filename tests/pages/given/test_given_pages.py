import json
from dataclasses import replace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from engine import Given
from engine.evaluation.errors import mean_error
from engine.evaluation.refitting import NotLearnt
from engine.methods.given.mistakes import Fault, TreeMistake
from pages import registry
from pages.boundaries.display import boundaries_playback
from pages.common.formats.lesson_file import read_lesson_file, write_lesson_file
from pages.common.formats.links import read_link, whole_link, write_link
from pages.common.formats.screen import Screen, as_shared
from pages.common.lesson.data_choice import DataChoice, Sample, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.methods.given import reading_notes, tree_alone_text
from pages.common.visit.carrying import carried
from pages.common.wording.phrases import phrase
from pages.exports.handout import offline_page
from pages.given.partition import partition_chart
from pages.predict.display import predict_playback
from pages.pruning.display import pruning_playback
from pages.step_through.asking import asker
from pages.step_through.display import growth_playback
from tests.pages.books import JAMES_TREE, TAN_TRAINING, TAN_TREE, TAN_VALIDATION
from tests.pages.lessons import frames, words
from tests.pages.walking import PAGES, checked, page_app

TAN = DataChoice(Upload("", TAN_TRAINING.encode()), validation=Upload("", TAN_VALIDATION.encode()))


def given(text, data=TAN, language="en", **choices):
    data = DataChoice(Sample(data)) if isinstance(data, str) else data
    return Results(Lesson(data, "given", (("text", text),), **choices), Memo(50), language)


def said(playback):
    return [" ".join(words(frame).split()) for frame in frames(playback.build())]


def test_tans_tree_and_validation_set():
    results = given(TAN_TREE, pruning="pessimistic")
    assert (mean_error(results.tree, results.train), mean_error(results.tree, results.test)) == (0.5, 0.2)
    assert float(results.decisions.whole(0).value) == 0.7
    first = said(pruning_playback(results, View()))[0]
    assert "The whole tree now: pessimistic error 5 + 4 · 0.5 10" in first
    assert "Grown 4 50% 20%" in first


def test_each_split_is_ranked_and_each_label_is_kept():
    results = given(TAN_TREE)
    text = " ".join(said(growth_playback(results, results.replay)))
    assert "asks “A = 0”. Weighted Gini: 0.45. Its rank is 2. Candidates that score better: 1 of 3." in text
    assert "The best is “B ≤ 0.5”, with 0.16." in text
    assert "predicts -. Line 6 of the given tree says so." in text
    assert "Left to its rows, it would predict +." in text
    assert "The given tree says so" in said(predict_playback(results, View({"predict.row": "8"})))[-1]
    with pytest.raises(NotLearnt):
        results.cross_predictions()


def test_the_tree_with_no_data_is_five_rectangles():
    tree = Given(JAMES_TREE).alone()
    chart, _note = partition_chart(tree, (1, 0), np.full(2, np.nan))
    labels = [label["text"] for label in chart.layout["annotations"]]
    boxes = [[box[side] for side in ("x0", "x1", "y0", "y1")] for box in chart.shapes]
    assert dict(zip(labels, boxes, strict=True)) == {
        "-1.8": [-1, 1, 0, 1],
        "0.63": [1, 2, 0, 1],
        "-1.06": [-1, 0, 1, 2],
        "0.21": [0, 2, 1, 2],
        "2.49": [-1, 2, 2, 3],
    }
    assert "IF 1 ≤ X2 < 2 AND X1 ≥ 0 THEN 0.21" in tree_alone_text(JAMES_TREE)


def test_with_no_table_a_case_is_predicted():
    app = page_app("predict", given(JAMES_TREE, "popcorn").lesson)
    app.session_state["visit"].view = {"given.case": json.dumps({"X1": 0, "X2": 1})}
    assert any("Prediction: 0.21." in each.value for each in checked(app).markdown)


AWKWARD = [
    (
        "popcorn",
        "age < 500\n  soda = Yes: No\n  soda = No\nelse\n  soda = Yes\n    age < 1: Yes\n    else\n  else",
    ),
    ("popcorn", ": No"),
    (
        "popcorn",
        "soda = Yes\n  soda = Yes: Yes\n  soda = No: No\nsoda = No\n  age < 9\n  9 <= age <= 40\n  age > 40",
    ),
    ("tennis", "outlook = sunny: no (5.0/2.0)\noutlook = rain\n  outlook = sunny\n  outlook = overcast"),
    ("ten_rows", "x < 4: 5.5\nx >= 4\n  x > 20\n    x = 30: 1\n    x = 40\n  x <= 20"),
    (
        "penguins",
        "sex is missing\n  sex = male\n  sex = female\nsex is known\n  body_mass_g < 4000: Adelie\n  else",
    ),
]


@pytest.mark.parametrize(("name", "text"), AWKWARD)
def test_every_step_of_every_scene_of_an_awkward_tree(name, text):
    results = given(text, DataChoice(Sample(name), held_out=0.3))
    playbacks = [growth_playback(results, results.replay, None, asker(results.replay, None), True)]
    playbacks += [boundaries_playback(results, View()), predict_playback(results, View())]
    playbacks += [pruning_playback(results.pruned_by(way), View()) for way in results.prunings]
    for playback in playbacks:
        assert not any(" nan" in line for line in said(playback))
    assert "sl-player" in offline_page(results)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("text", [AWKWARD[0][1], "age < 5: Yes\nage > 5: No"], ids=["sound", "mistaken"])
def test_every_page(page, text):
    app = checked(page_app(page, given(text, "popcorn").lesson))
    assert all(area.value == text for area in app.text_area if "tree" in area.label)


def test_a_samples_words_are_understood_in_any_language():
    for text in ("soda = Yes: Yes\nsoda = No: No", "refresco = Sí: Sí\nrefresco = No: No"):
        errors = [
            mean_error((each := given(text, "popcorn", code)).tree, each.train) for code in ("en", "es")
        ]
        assert errors == [1 / 7, 1 / 7]


def test_what_the_text_leaves_open_is_said():
    assert list(reading_notes(given("outlook = sunny: no\noutlook = rain: yes", "tennis").tree)) == [
        "Root has no branch for outlook = Overcast. That counts as a missing value."
    ]
    assert "so 80,000 is 80." in tree_alone_text("pay < 80,000: a\npay >= 80,000: b")[0]
    [note] = reading_notes(given("soda = Yes: Yes (4.0/1.0)\nsoda = No: No (5.0)", "popcorn").tree)
    assert note.startswith("Line 2 counts 5 rows, and the table brings 3 there.")
    coded = "|--- feature_2 <= 2.45\n|   |--- class: 0\n|--- feature_2 >  2.45\n|   |--- class: 1"
    assert "feature_2 = petal_length, 0 = setosa" in next(reading_notes(given(coded, "iris").tree))


@pytest.mark.parametrize("fault", Fault)
def test_every_mistake_has_words(fault):
    assert phrase(TreeMistake(fault, 3, "{x}", ["a, b"])).startswith("Line 3: ")


def test_the_tree_stays_when_its_table_arrives():
    popcorn = given(TAN_TREE, "popcorn")
    assert carried(popcorn, popcorn.but(Lesson(TAN))).setting("text") == TAN_TREE


@pytest.mark.parametrize("text", [TAN_TREE, "12", "not\na tree"])
def test_it_travels_with_its_pruning(text):
    lesson = replace(given(text).lesson, pruning="chi_squared", leaf_penalty=2.0, pruning_level=0.01)
    screen, memo = Screen(lesson, "pruning", view={"given.case": "{}"}), Memo(9)
    linked = read_link(whole_link(screen, memo), registry.PAGES["pruning"])
    saved = read_lesson_file(write_lesson_file(screen, memo).encode(), registry.PAGES)
    assert linked.screen == saved.screen == as_shared(screen, memo)
    assert "text" not in write_link(screen, memo)  # it names the user's columns


def test_a_tree_with_no_table_has_its_picture_and_rules_to_download():
    app = AppTest.from_string(
        "from pages.shell import layout, share_dialog\nlayout.begin()\nshare_dialog.share_dialog('')",
        default_timeout=300,
    )
    app.session_state["visit"] = page_app("data", given(JAMES_TREE, "popcorn").lesson).session_state["visit"]
    app.session_state["sharing"] = True
    files = [str(offer.content()) for offer in checked(app).session_state["offers"].values()]
    assert not app.info and any("<svg" in file for file in files) and any("IF X2" in file for file in files)
