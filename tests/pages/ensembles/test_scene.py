"""The worked examples can be followed on screen, and what the frames show adds up to the model."""

import html
import re
from dataclasses import replace

import numpy as np
import pytest

from pages.common.lesson.data_choice import DataChoice, Generated
from pages.common.lesson.examples import EXAMPLES
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.player.packing import MOST_BYTES, pack, sent_bytes, stretch_around
from pages.ensembles.choice import with_small_leaves
from pages.ensembles.poll import exercise_scene
from pages.ensembles.scene import ensemble_scene
from tests.pages.lessons import frames, sample, typed, words


def example(number, **settings):
    lesson = EXAMPLES[number].lesson
    for name, value in settings.items():
        lesson = lesson.with_setting(name, value)
    return frames(ensemble_scene(Results(lesson, Memo(50))))


def at(shown, place):
    return [frame for frame in shown if place in frame.place]


def results_in(frame):
    found = re.findall(r'class="sl-result">\D*?([−\d.e-]+)<', "".join(frame.panels["working"].content))
    return [float(text.replace("−", "-")) for text in found]


def column(frame, position):
    rows = re.findall(r"<tr class.*?</tr>", "".join(frame.panels["rows"].content))
    cells = (re.findall(r"<td.*?>(.*?)</td>", row)[position] for row in rows)
    return [html.unescape(re.sub("<[^>]*>|✗", "", cell)).strip().replace("−", "-") for cell in cells]


def test_adaboost_as_in_li_hang():
    shown = example(0)
    trees = at(shown, "the tree")
    for frame, threshold, error in zip(trees, (2.5, 8.5, 5.5), ("3/10", "3/14", "2/11"), strict=True):
        assert f"x ≤ {threshold}" in frame.sentence and f"ε = {error}" in frame.sentence
    assert [results_in(frame)[-1] for frame in trees] == [0.4236, 0.6496, 0.752]
    assert column(at(shown, "new weights")[0], -1) == ["1/14"] * 6 + ["1/6"] * 3 + ["1/14"]
    assert [re.search(r"gets (\d)", frame.sentence)[1] for frame in at(shown, "the vote")] == ["3", "3", "0"]


def test_boosted_stumps_as_in_li_hang():
    squares = [results_in(frame)[-1] for frame in at(example(1), "new predictions")]
    assert squares == [1.93, 0.801, 0.478, 0.306, 0.229, 0.172]


def test_two_classes_go_from_log_odds_to_probability():
    start, _residuals, leaves, update = example(2)[:4]
    assert "log-odds of Yes" in start.sentence and results_in(start)[0] == round(np.log(3 / 4), 4)
    assert {-1.75, 1.3125} <= set(results_in(leaves))
    assert set(column(update, -1)) == {"0.115", "0.736"}


@pytest.mark.parametrize(("penalty", "gains"), [(0.0, [120.33, 140.17]), (1.0, [62.49, 82.90])])
def test_xgboost_shows_each_gain(penalty, gains):
    splits = at(example(3, reg_lambda=penalty), "split")[:2]
    assert [results_in(frame)[-1] for frame in splits] == pytest.approx(gains, abs=0.006)


def test_xgboost_prunes_from_the_leaves_up():
    shown = example(3)
    assert "Root stays, since a split beneath it stays" in words(at(shown, "pruning")[0])
    assert column(at(shown, "new predictions")[0], -1) == ["-2.65", "2.6", "2.6", "-1.75"]
    assert "Pruned: 2 of 2" in at(example(3, gamma=150.0), "pruning")[0].sentence


def test_the_vote_and_the_mean_can_disagree():
    last = frames(exercise_scene())[-1]
    assert last.sentence == "By majority vote: red. By mean probability: green."
    assert "red 6, green 4" in words(last) and results_in(last) == [0.45, 0.55]


def random_table(method, n_classes, seed):
    chance = np.random.default_rng(seed)
    x = [value if chance.random() > 0.15 else "" for value in chance.normal(size=12).round(1)]
    y = chance.permutation(np.resize(list("ABC")[:n_classes], 12)) if n_classes else chance.normal(size=12)
    results = typed(method, x=x, kind=chance.choice(["<b>", "q", "r"], 12), y=y if n_classes else y.round(2))
    lesson = with_small_leaves(results.lesson).with_setting("n_estimators", 3)
    return results.but(lesson.with_setting("max_depth", 2))


CASES = [(m, k) for m in ENSEMBLES for k in (0, 2, 3) if (m, k) not in {("adaboost", 0), ("catboost", 3)}]


@pytest.mark.parametrize(("method", "n_classes"), CASES)
def test_what_the_frames_show_adds_up_to_predict(method, n_classes):
    results = random_table(method, n_classes, seed=len(method))
    model, X, row = results.model, results.problem.X, 5
    scene = ensemble_scene(results, row=row, live=True)
    shown = frames(scene)
    assert "<b>" not in "".join(column_html for frame in shown for column_html in cells_html(frame))
    assert pack(scene, 0, scene.length) and frames(ensemble_scene(results, detailed=False))
    last, predicted = column(shown[-1], -1), model.predict(X)
    if not n_classes:
        assert list(map(float, last)) == pytest.approx(predicted, abs=6e-4)
    elif n_classes == 2 and method in ("gradient_boosting", "xgboost", "lightgbm"):
        assert list(map(float, last)) == pytest.approx(model.predict_proba(X)[:, 1], abs=6e-4)
    else:
        assert last == list(predicted)
    if method in ("gradient_boosting", "xgboost", "lightgbm") and n_classes < 3:
        steps = sum(np.array(column(frame, -1), dtype=float) for frame in at(shown, "leaf values"))
        score = results_in(shown[0])[0] + model.learning_rate * steps
        expected = (
            np.log(model.predict_proba(X)[:, 1] / model.predict_proba(X)[:, 0]) if n_classes else predicted
        )
        assert score == pytest.approx(expected, abs=5e-4)
        assert results_in(shown[-1])[0] == pytest.approx(expected[row], abs=6e-4)
    if method in ("bagging", "random_forest", "extra_trees") and n_classes:
        assert results_in(shown[-1]) == pytest.approx(model.predict_proba(X)[row], abs=6e-4)
    if method == "adaboost":
        assert model.classes[np.argmax(results_in(shown[-1]))] == predicted[row]


def cells_html(frame):
    rows = frame.panels["rows"].content
    return rows if isinstance(rows, list) else []


def test_catboost_says_that_it_predicts_from_the_whole_table():
    shown = frames(ensemble_scene(sample("tennis", "catboost", n_estimators=1, max_depth=2)))
    first = at(shown, "encoding")[0]
    assert (column(first, -2)[0], column(first, -1)[0]) == ("0", "0.5")  # no earlier row, so the prior
    assert "encoded from the whole table" in words(shown[-1])


def test_catboost_gives_an_answer_only_beside_its_own_probability():
    results = sample("tennis", "catboost", n_estimators=2, max_depth=2)
    shown = frames(ensemble_scene(results))
    assert not any("Answer" in words(frame) for frame in at(shown, "new predictions"))
    [*_, last] = at(shown, "the model's answers")
    yes = results.model.probabilities(results.train.values)[:, results.train.classes.index("Yes")]
    assert list(map(float, column(last, -2))) == pytest.approx(yes, abs=5e-4)


def test_the_librarys_other_way_is_said_where_it_bites():
    root, second = at(example(3, n_estimators=1), "split ")
    assert "by default XGBoost stops here" in words(root)
    assert "not at the midpoint" in words(root)
    assert "XGBoost" not in words(second)
    shown = frames(ensemble_scene(sample("ten_rows", "lightgbm", n_estimators=1, subsample=0.8)))
    assert "subsample_freq=1" in words(at(shown, "residuals")[0])
    assert "min_data_in_bin=1" in words(at(shown, "split 1")[0])


def test_a_tree_that_may_not_split_says_why():
    results = sample("popcorn", "lightgbm", n_estimators=1, min_child_samples=20)
    assert "single leaf" in words(at(frames(ensemble_scene(results)), "leaf values")[0])
    assert results.but(with_small_leaves(results.lesson)).model.n_leaves > 1


@pytest.mark.parametrize(
    ("method", "patience", "why"),
    [
        ("gradient_boosting", "n_iter_no_change", "Stopped at"),
        ("xgboost", "early_stopping_rounds", "went back to"),
    ],
)
def test_the_last_round_says_why_validation_rows_stopped_the_boosting(method, patience, why):
    settings = ((patience, 2), ("learning_rate", 1.0), ("max_depth", 1), ("validation_fraction", 0.3))
    results = Results(Lesson(DataChoice(Generated(size=40, noise=0.4)), method, settings), Memo(50))
    model = results.model
    for detailed in (True, False):
        every = frames(ensemble_scene(results, detailed))
        assert "set aside for validation: 12." in words(every[0])
        assert [f"{why} round {len(model.rounds)}" in words(frame) for frame in every[-2:]] == [False, True]
    errors = every[-1].panels["errors"]
    assert errors.content.traces[1]["y"] == pytest.approx(model.losses, abs=1e-4)
    wrong = model.answers(results.test.values) != results.test.y
    assert f"Its test error is {100 * wrong.mean():g}%." in errors.note


def test_a_large_table_gets_a_light_summary_with_all_its_errors():
    lesson = replace(
        Lesson(DataChoice(Generated(size=400)), "random_forest"), settings=(("n_estimators", 12),)
    )
    scene = ensemble_scene(Results(lesson, memo := Memo(50)))
    errors = scene.frame(12).panels["errors"]
    assert scene.length == 13 and not errors.note  # the test set chooses no round
    assert all(name in errors.title for name in ("Training", "Test", "Out-of-bag", "One full tree"))
    assert sent_bytes(stretch_around(scene, 12, memo.get, "forest")) <= MOST_BYTES
