"""Tables of counts: the books' exercises, and that a count of k is k equal rows."""

import random
from dataclasses import replace

import numpy as np
import pytest

from engine.checks import Unsuitable
from engine.evaluation.predictions import Evaluation, predict
from engine.practice.tables import excerpt
from engine.reading import Cause, DataError, Edits, Remark, read_table
from engine.reading.counts import likely_counts
from engine.splits import Threshold
from pages.boundaries.points import with_point, without_point
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import boundary_setting
from pages.common.lesson.results import Results
from pages.common.methods import LEARNERS
from pages.ensembles.scene import ensemble_scene
from pages.evaluate.figures import predicted_chart
from pages.exports.solution import solution_text
from pages.step_through.scene import growth_scene
from sample_data import SAMPLES, read_sample
from tests.pages.books import HAN, TAN_COUNTS
from tests.pages.lessons import few_rounds, frames, words
from tests.pages.walking import checked, page_app, random_settings


def pasted(text, method="cart", settings=(), **choices):
    return Results(Lesson(DataChoice(Upload("", text.encode()), **choices), method, settings), Memo(50))


def errors(results):
    return np.mean(results.model.predict(results.problem.X) != results.problem.y.to_numpy())


def test_hans_exercise_takes_the_offer_and_a_target():
    app = checked(page_app("data", pasted(HAN, "id3").lesson))
    app = checked(app.button(key="data_accept_counts").click())
    app = checked(app.selectbox(key="data_target").set_value("status"))
    results = Results(app.session_state["visit"].lesson, Memo(9))
    assert len(results.train) == 165 and results.replay.one_by_one
    solution = "\n".join(solution_text(results))
    assert all(number in solution for number in ("0.899", "0.049", "0.425", "0.538"))
    assert results.tree.candidates(0)["gain"].round(4).tolist() == [0.0486, 0.4247, 0.5375]
    root = words(growth_scene(results.replay, "status").frame(0))
    assert root.count("×") == 11 and "×30" in root


def test_tans_exercise_by_misclassification_error():
    app = checked(page_app("data", pasted(TAN_COUNTS).lesson))
    lesson = checked(app.button(key="data_accept_counts").click()).session_state["visit"].lesson
    lesson = lesson.with_setting("criterion", "error").with_setting("max_depth", 2)
    greedy = Results(lesson, Memo(9))
    assert greedy.train.classes == ("C1", "C2") and len(greedy.train) == 200
    assert greedy.tree.candidates(0)["weighted_impurity"].tolist() == pytest.approx([0.5, 0.4, 0.3])
    assert errors(greedy) == pytest.approx(0.3)
    x_first = greedy.but(lesson.with_imposed((((), Threshold(0, 0.5)),)))
    assert set(x_first.tree.features[~x_first.tree.is_leaf]) == {0, 1}
    assert errors(x_first) == pytest.approx(0.1)


@pytest.mark.parametrize("method", LEARNERS)
@pytest.mark.parametrize("form", ["rows", "classes", "amounts"])
def test_counts_are_the_repeated_table(method, form):
    chance = random.Random(method + form)
    cells = [f"{chance.choice('abc')},{chance.choice('pq')},{chance.randint(1, 6)}" for _ in range(12)]
    if form == "classes":
        rows = [(x, chance.randint(0, 6), chance.randint(0, 6)) for x in cells]
        counted, counts = "u,v,w,A,B\n" + "".join(f"{x},{a},{b}\n" for x, a, b in rows), ("A", "B")
        long = "".join(f"{x},A\n" * a + f"{x},B\n" * b for x, a, b in rows)
    else:
        ys = "AB" if form == "rows" else [1.5, 2.25, 7.5, 11]
        rows = [(f"{x},{chance.choice(ys)}", chance.randint(0, 9)) for x in cells]
        counted, counts = "u,v,w,y,n\n" + "".join(f"{x},{k}\n" for x, k in rows), ("n",)
        long = "".join(f"{x}\n" * k for x, k in rows)
    one, other = pasted(counted, counts=counts, held_out=0.2), pasted(f"u,v,w,y\n{long}", held_out=0.2)
    settings = tuple(few_rounds(method).items()) + (("bins", 2),) * (method == "id3")
    for chosen in (settings, random_settings(chance, method, one.train)):
        one, other = (each.but(Lesson(each.lesson.data, method, chosen, folds=3)) for each in (one, other))
        assert outcome(one) == outcome(other)


def outcome(results):
    try:
        sizes = [tree.nodes.contents.n.tolist() for tree in results.model.trees]
    except Unsuitable as error:
        return type(error)
    on_test = results.model.estimate(results.test.values)
    return sizes, on_test.tolist(), results.test.y.tolist(), results.cross_predictions().estimates.tolist()


@pytest.mark.parametrize(
    ("count", "cause"),
    [
        ("-1", Cause.NOT_A_COUNT),
        ("2.5", Cause.NOT_A_COUNT),
        ("499999", Cause.COUNTS_TOO_LARGE),
        ("1e308", Cause.COUNTS_TOO_LARGE),
        ("many", Cause.TEXT_COUNTS),
    ],
)
def test_what_is_no_count_is_refused(count, cause):
    with pytest.raises(DataError) as refusal:
        _ = pasted(f"x,y,n\na,p,3\nb,q,{count}\n", counts=("n",)).problem
    assert refusal.value.reason.kind is cause
    assert cause is not Cause.NOT_A_COUNT or (refusal.value.reason.line, *refusal.value.reason.texts) == (
        2,
        count,
    )


def test_a_zero_or_missing_count_leaves_out_the_row_and_its_levels_with_a_note():
    results = pasted("x,y,n\na,p,3\nb,q,2\nc,r,0\nd,p,\n", counts=("n",))
    assert (results.train.features[0].levels, results.train.classes) == (("a", "b"), ("p", "q"))
    found = [(note.kind, note.line) for note in results.problem.notes]
    assert found == [(Remark.COUNT_MISSING, 4), (Remark.COUNT_ZERO, 3)]


def test_a_label_that_has_one_row_of_counts_is_no_identifier():
    text = "city,size,yes,no\n" + "".join(f"{city},big,{n},5\n" for n, city in enumerate("abcdefg"))
    assert list(pasted(text, counts=("yes", "no")).problem.X) == ["city", "size"]


def test_an_edit_of_one_count_moves_no_other_case_to_the_test_set():
    before = pasted(HAN, counts=("count",), target="status", held_out=0.3)
    after = before.but(Lesson(replace(before.lesson.data, edits=Edits().with_cell(0, "count", 50.0))))
    assert after.problem.y_test.index.equals(before.problem.y_test.index)
    assert len(after.train) == len(before.train) + 20


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("x,y,Freq\na,p,3\nb,q,0", ("Freq",)),
        ("n,x,y\n7,a,p\n2,b,q", ("n",)),
        ("x,y,Number of instances\na,p,3\nb,q,4", ("Number of instances",)),
        ("x,y,frecuencia\na,p,3\nb,q,4", ("frecuencia",)),
        ("A,B,+,-\nT,T,5,0\nT,F,0,20", ("+", "-")),
        ("A,Class A,Class B,Class C\nT,5,0,1\nF,0,20,3", ("Class A", "Class B", "Class C")),
        (
            "X,No. of C1 examples,No. of C2 examples\n0,5,0\n1,0,20",
            ("No. of C1 examples", "No. of C2 examples"),
        ),
        ("x\tw\ty\nd\tc\td\n\tweight\tclass\na\t3\tp\nb\t2\tq", ("w",)),
        ("x,n_children,y\na,3,p\nb,2,q", ()),
        ("x,y,count\na,p,2.5\nb,q,1", ()),
        ("n,x,y\n1,a,p\n2,b,q\n3,a,q\n4,b,p", ()),
        ("x1,x2,x3\n4,2,3\n2,5,6", ()),
        ("x,age,weight\na,30,70\nb,20,60", ()),
    ],
)
def test_the_offer_goes_by_the_names(text, offer):
    assert likely_counts(read_table(text.encode())) == offer


def test_an_excerpt_for_practice_takes_a_counted_row_once():
    train = pasted(HAN, target="status", counts=("count",)).train
    part = excerpt(np.random.RandomState(0), train, 8)
    assert len(part) == len(set(part.sources)) == 8


def test_no_sample_brings_the_offer():
    assert not any(likely_counts(read_sample(name)) for name in SAMPLES)


def test_class_counts_can_be_picked_one_at_a_time_and_given_up():
    app = checked(page_app("data", pasted(TAN_COUNTS).lesson))
    visit = app.session_state["visit"]
    app = checked(app.radio(key="data_counted").set_value("classes"))
    app = checked(app.multiselect(key="data_class_counts").set_value(["C2"]))
    assert not visit.lesson.data.counts and app.multiselect(key="data_class_counts").value == ["C2"]
    app = checked(app.multiselect(key="data_class_counts").set_value(["C2", "C1"]))
    app = checked(app.multiselect(key="data_features").set_value(["X", "Y"]))
    assert Results(visit.lesson, Memo(4)).train.classes == ("C2", "C1")
    checked(app.radio(key="data_counted").set_value("one"))
    assert not visit.lesson.data.counts and not visit.refusal


def test_a_regression_writes_a_counted_row_as_one_term():
    results = pasted("x,y,n\n1,2.5,30\n2,10,10\n", counts=("n",))
    assert "(30 × 2.5 + 10 × 10)/40" in "\n".join(solution_text(results)).replace(" / ", "/")


def test_predicted_against_actual_has_one_point_for_a_counted_row():
    results = pasted("x,y,n\n1,2.5,30\n2,10,10\n", counts=("n",))
    scored = Evaluation(results.train, results.train.y, predict(results.model, results.train.values))
    assert predicted_chart(scored, "y").traces[0]["text"] == ["×30", "×10"]


def test_the_plane_has_one_point_for_a_counted_row_and_clicks_keep_the_counts():
    results = pasted("x,y,A,B\n0,0,5,40\n1,1,3,0\n", counts=("A", "B"))
    assert [trace["text"] for trace in boundary_setting(results).figure().points] == [["×5", "×3"], ["×40"]]
    assert with_point(results, (0.5, 0.5), "B").edits.added == ((0.5, 0.5, 0.0, 1.0),)
    assert without_point(results, (0, 0)).edits.cells == ((0, "A", 0.0),)


def test_a_forest_lists_a_counted_row_once_with_all_its_draws():
    results = pasted("x,y,n\n1,a,30\n2,b,10\n", "bagging", (("n_estimators", 2),), counts=("n",))
    listed, draws = words(frames(ensemble_scene(results))[1]), results.model.draws[0]
    assert all(text in listed for text in ("×30", "×10", f"{draws[:30].sum()}×", f"{draws[30:].sum()}×"))
