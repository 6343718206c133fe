import re
from dataclasses import replace

import numpy as np
import pytest

from engine.checks import Unsuitable
from engine.demos.early_stopping import Approach, stop_or_prune
from engine.evaluation.refitting import EditedTree, HalfPruned, LaterTrial
from engine.explain.links import links_of
from engine.pruning.decisions import Outcome
from engine.pruning.scales import Scale
from pages.common.lesson.data_choice import DataChoice, Generated, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import slice_of
from pages.common.lesson.results import OWN, REDUCED_ERROR, Results
from pages.common.lesson.view import View
from pages.common.methods.ensembles import ENSEMBLES
from pages.common.player.packing import pack
from pages.common.wording.phrases import phrase
from pages.pruning import notes
from pages.pruning.decisions import decisions_scene
from pages.pruning.display import pruning_playback
from pages.pruning.scene import Showing, pruning_scene, slider_stops
from pages.pruning.sections import XOR
from tests.pages.lessons import SINGLE_TREES, frames, sample, typed, words
from tests.pages.walking import checked, page_app

SECTIONS = ["validation", "stopping", "scales", "listing"]


def moons(method="cart", noise=0.25, seed=0, size=200, **settings):
    return Results(
        Lesson(DataChoice(Generated("moons", size, noise, seed)), method, tuple(settings.items())),
        Memo(50),
    )


def having(results, **choices):
    return results.but(replace(results.lesson, **choices))


def path_frames(results, showing=Showing.ARITHMETIC, **options):
    path = results.path
    return frames(
        pruning_scene(slice_of(results, path.tree), path, slider_stops(path), showing=showing, **options)
    )


def decision_frames(results):
    return frames(decisions_scene(slice_of(results, results.tree.grown), results.decisions))


def opened(results, more="1", **view):
    return checked(page_app("pruning", results.lesson, more=more, **view))


def now(app):
    return Results(app.session_state["visit"].lesson, Memo(50))


def press(app, label):
    return checked(next(button for button in app.button if button.label == label).click())


def text(app):
    return " ".join(element.value for element in app.main.markdown)


@pytest.mark.parametrize(
    ("pruning", "alphas"), [("impurity", ["0", "3/2", "27/14"]), ("errors", ["0", "1", "2"])]
)
def test_popcorn_prunes_where_a_student_finds(pruning, alphas):
    shown = path_frames(sample("popcorn").pruned_by(pruning))
    assert [frame.place.split()[2] for frame in shown] == alphas


def test_a_step_shows_the_weakest_link_beside_its_rival():
    first, second, _ = path_frames(sample("popcorn"))
    assert "(3/2 − 0) / (2 − 1)" in words(first)
    assert "(24/7 − 0) / (3 − 1)" in words(first)
    assert "(24/7 − 3/2) / (2 − 1)" in words(second)
    assert "Occam" in words(first)


@pytest.mark.parametrize(
    ("name", "pruning", "scales"),
    [
        ("popcorn", "impurity", {"ccp_alpha"}),
        ("popcorn", "errors", {"cp"}),
        ("ten_rows", "impurity", {"cp", "ccp_alpha"}),
    ],
)
def test_a_scale_is_printed_only_if_its_program_prunes_by_the_same_risk(name, pruning, scales):
    title = path_frames(sample(name).pruned_by(pruning))[1].panels["tree"].title
    assert {"cp", "ccp_alpha"} & set(title.split()) == scales


@pytest.mark.parametrize(
    "results",
    [
        moons(),
        moons("hunt"),
        moons("rpart", 0.6, minsplit=2, cp=0),
        sample("diabetes", "rpart", minsplit=6, cp=0.002),
    ],
)
def test_the_written_g_is_the_alpha_of_the_next_step_and_no_rival_is_weaker(results):
    path, links = results.path, links_of(results.path)
    for step in range(len(path) - 1):
        weakest, *rivals = links.ranked(step, 3)
        assert weakest.node in links.weakest(step)
        assert weakest.g == pytest.approx(path.alphas[step + 1])
        assert all(rival.g >= weakest.g - 1e-9 for rival in rivals)


def test_the_one_pass_says_where_the_exact_rule_does_better():
    results = moons("rpart", 0.5, seed=2, minsplit=6)
    exact, told = results.pruned_by("errors").path, path_frames(results)
    differs = [
        alpha > 0 and exact.n_leaves[exact.step(alpha)] != leaves
        for alpha, leaves in zip(results.path.alphas, results.path.n_leaves, strict=True)
    ]
    assert any(differs)
    assert ["The exact rule keeps" in words(frame) for frame in told] == differs
    assert not any("weakest link" in frame.sentence for frame in told)


@pytest.mark.parametrize("method", ["c45", "c50"])
def test_a_methods_own_pruning_is_the_default_and_ends_in_its_tree(method):
    results = moons(method, 0.5, min_cases=1, confidence=0.05)
    shown, decisions = decision_frames(results), results.decisions.decisions
    assert results.pruning == OWN
    assert len(shown) == len(decisions) + 1
    assert shown[-1].panels["tree"].title == f"{results.tree.n_leaves} leaves"
    for frame, made in zip(shown, decisions, strict=False):
        assert phrase(made) in frame.sentence
        assert ("✂" in words(frame)) == (made.outcome is Outcome.LEAF)
        ahead = decisions[frame.skips[0][1] :]
        assert not ahead or ahead[0].outcome is not Outcome.KEPT


def test_a_raised_branch_is_drawn_bold():
    results = moons("c45", 0.5, seed=1, size=400)
    bold = [
        '"trail":[]' not in "".join(frame.panels["tree"].content) for frame in decision_frames(results)[:-1]
    ]
    assert any(bold)
    assert bold == [made.outcome is Outcome.RAISED for made in results.decisions.decisions]


@pytest.mark.parametrize("method", ["cart", "rpart", "c45"])
def test_the_chosen_tree_is_the_one_on_screen_under_every_pruning_method(method):
    keys = set()
    for pruning in moons(method).prunings:
        results = moons(method).pruned_by(pruning)
        assert results.chosen is results.model
        shown = decision_frames(results) if results.decisions else path_frames(results)
        for step, frame in enumerate(shown):
            at = having(results, subtree=step)
            told = frame.panels["tree"].title if results.decisions else frame.place.partition("· ")[2]
            assert at.chosen.n_leaves == int(told.split()[0])
            assert at.chosen_key not in keys
            keys.add(at.chosen_key)
        assert having(results, subtree=10**6).chosen_key == at.chosen_key


def test_a_choice_that_cannot_be_made_leaves_the_model():
    results = having(sample("iris"), pruning=REDUCED_ERROR, subtree=2)
    assert results.chosen is results.model


def test_cross_predictions_follow_the_chosen_tree():
    results = moons()
    errors = results.validated().errors
    for step in (1, len(errors) - 3):
        wrong = having(results, subtree=step).cross_predictions().decisions != results.train.y
        assert wrong.mean() == pytest.approx(errors[step])
    pruned = having(results, pruning=REDUCED_ERROR, subtree=10**6).cross_predictions()
    assert not np.array_equal(pruned.decisions, results.cross_predictions().decisions)


@pytest.mark.parametrize(
    ("results", "refusal"),
    [
        (having(moons("c45"), subtree=1), HalfPruned),
        (having(moons(), pruning=REDUCED_ERROR, subtree=1), HalfPruned),
        (having(moons(), imposed=(((0,), None),)), EditedTree),
        (having(moons("c50", trials=3), trial=1, pruning="errors", subtree=1), LaterTrial),
    ],
)
def test_a_tree_that_no_fold_can_repeat_is_refused_in_words(results, refusal):
    with pytest.raises(Unsuitable) as caught:
        results.cross_predictions()
    assert isinstance(caught.value, refusal)
    assert "cross-validat" in phrase(caught.value).lower()


def test_on_xor_both_stops_fail_where_pruning_succeeds():
    results = Results(Lesson(DataChoice(XOR)), Memo(50))
    contest = stop_or_prune(results.train, results.test, results.folds)
    assert contest.too_soon == [Approach.MINIMUM_DECREASE, Approach.CHI_SQUARED]
    assert contest.contestants[Approach.PRUNED].test < 0.15
    assert all(contest.contestants[each].test > 0.4 for each in contest.too_soon)
    app = press(opened(sample("popcorn"), tab="stopping"), "Try it on XOR")
    assert "stopping early does worse" in text(app)


def test_a_very_deep_tree_travels_in_bounded_stretches():
    results = typed(task="classification", x=range(1200), y=[row % 2 for row in range(1200)])
    results = having(results, data=replace(results.lesson.data, held_out=0.3), pruning=REDUCED_ERROR)
    scene = decisions_scene(slice_of(results, results.tree), results.decisions)
    assert scene.length > 400
    assert len(pack(scene)) < 1_000_000


@pytest.mark.parametrize("method", ENSEMBLES)
def test_an_ensemble_is_told_what_applies_instead(method):
    app = opened(sample("tennis", method))
    assert "These settings do the work of pruning" in text(app)
    assert any("max_depth" in button.label for button in app.main.button)


@pytest.mark.parametrize("method", SINGLE_TREES)
def test_opening_any_pruning_method_or_section_changes_nothing(method):
    results = sample("tennis", method)
    results = having(results, data=replace(results.lesson.data, held_out=0.3))
    for pruning, section in zip(results.prunings * 4, SECTIONS, strict=False):
        app = opened(results.pruned_by(pruning), tab=section, scale="<b>", at="end")
        assert now(app).lesson == results.pruned_by(pruning).lesson


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("y", [[3.3, 3.3, 3.3], [1e9, 1e9 + 1, 1e9 + 5], ["<b>", "<b>", "![x](y)"]])
def test_tiny_tables_show_every_section(section, y):
    app = opened(typed("rpart", x=[1, 2, 3], y=y), tab=section)
    assert text(app)
    assert "<b>" not in text(app)


def test_the_buttons_choose_the_trees_that_cross_validation_picks():
    results = sample("diabetes", min_samples_leaf=10)
    validated, app = results.validated(), opened(results)
    assert validated.minimum < validated.one_standard_error
    assert now(press(app, "CV minimum")).choice == validated.minimum
    assert now(press(app, "Choose a tree for me")).choice == validated.one_standard_error


def test_a_large_tree_is_cross_validated_on_request(monkeypatch):
    monkeypatch.setattr("engine.costs.QUICK_SECONDS", 0)
    app = opened(sample("iris"))
    assert "CV minimum" not in [button.label for button in app.button]
    assert "CV minimum" in [button.label for button in press(app, "Cross-validate").button]


def test_too_many_folds_get_a_note():
    assert "only 7 rows" in text(opened(sample("popcorn"), tab="validation"))


@pytest.mark.parametrize(("method", "scale"), [("cart", Scale.CCP_ALPHA), ("rpart", Scale.CP)])
def test_a_typed_value_gives_the_tree_that_the_program_would(method, scale):
    app = opened(
        moons(method).pruned_by("errors" if scale is Scale.CCP_ALPHA else "impurity"), scale=scale.value
    )
    app = checked(app.text_input(key="alpha").set_value("0,15"))
    expected = moons(method, **{scale.value: 0.15}).model
    assert 1 < expected.n_leaves < moons(method).model.n_leaves
    assert [node.n for node in now(app).chosen.nodes] == [node.n for node in expected.nodes]
    assert float(app.text_input(key="alpha").value.replace(",", ".")) == pytest.approx(0.15)


def test_the_confidence_factor_is_on_the_page():
    app = opened(moons("c45", 0.5))
    app = checked(app.text_input(key="pruning_c45_confidence").set_value("0,001"))
    assert now(app).chosen.n_leaves < moons("c45", 0.5).model.n_leaves


def test_the_listing_is_of_the_chosen_tree_and_has_its_cp_table():
    app = opened(Results(Lesson(DataChoice(Sample("iris")), "rpart", subtree=10**6), Memo(50)), tab="listing")
    assert app.code[0].value.count(" *") == 2  # the key, and the root
    assert "xerror" in text(app)


@pytest.mark.parametrize(
    "results",
    [
        sample("popcorn"),
        sample("ten_rows"),
        moons(noise=0.6),
        moons("rpart", 0.5),
        sample("diabetes", "rpart"),
    ],
)
def test_every_price_on_screen_gives_its_tree_back(results):
    for pruning in results.path_methods:
        at = results.pruned_by(pruning)
        path, stops, shown = at.path, slider_stops(at.path), path_frames(at)
        for step, frame in zip(stops, shown, strict=True):
            printed = re.findall(r"(\S+)\s=\s(\S+)", frame.panels["tree"].title)
            printed += [("α", each) for each in re.findall(r"[( ]([\d.e-]+)\)? ·", frame.place)]
            assert printed or step < path.step(0)
            assert all(path.step(float(value) * Scale(scale).unit(path)) == step for scale, value in printed)
            for value in re.findall(r"reaches ([\d.e-]*\d)", frame.sentence):
                assert path.step(float(value)) == step + 1


@pytest.mark.parametrize("results", [sample("popcorn", "rpart", minsplit=2), moons("rpart", 0.5, minsplit=4)])
def test_a_cp_of_the_tables_grows_its_tree(results):
    path = results.path
    cp_table = "".join(notes.cp_table(results.method.cp_table(results.tree), path))
    rows = re.findall(r"<tr[^>]*><td[^>]*>([\d.]+)</td><td[^>]*>(\d+)<", cp_table)
    trees = [(float(cp), int(splits) + 1) for cp, splits in rows]
    trees += notes.subtree_frame(path, results.validated()).dropna()[["cp", "leaves"]].to_numpy().tolist()
    assert len(trees) >= 2 * len(rows) > 4
    for cp, leaves in trees:
        assert results.but(results.lesson.with_setting("cp", cp)).model.n_leaves == leaves


@pytest.mark.parametrize(
    ("settings", "pruning", "title"),
    [
        ({"loss": ((0, 1), (4, 0))}, "loss", "Mean loss"),
        ({"loss": ((0, 1), (4, 0))}, "errors", "Error rate"),
        ({"class_weight": (("A", 3.0),)}, "errors", "Weighted error rate"),
    ],
)
def test_all_the_curves_are_in_the_measure_that_the_axis_names(settings, pruning, title):
    results = typed(settings=settings.items(), x=range(40), y=np.random.default_rng(0).choice(["A", "B"], 40))
    results = results.pruned_by(pruning)
    chart = path_frames(results, validated=results.validated())[0].panels["errors"].content
    assert chart.layout["yaxis"]["title"]["text"] == title
    assert chart.traces[0]["y"] == pytest.approx(results.path.risks / results.path.total_weight, abs=1e-4)


@pytest.mark.parametrize("results", [sample("popcorn"), moons(), moons("rpart")])
def test_it_opens_on_the_tree_and_the_curve_and_has_the_rest_on_request(results):
    def first(live=True, **keys):
        view = View({f"pruning.{key}": text for key, text in keys.items()}, live=live)
        return pruning_playback(results, view).build().frame(0)

    assert set(first().panels) == {"tree", "errors"}
    assert not re.search(r"ccp_alpha|\bcp\b|risk|R\(T\)|one pass", words(first()))
    assert "regions" in first(more="1").panels
    assert set(first(detail="1").panels) == {"tree", "errors", "regions", "working", "envelope"}
    assert "g(t)" in first(live=False).panels["tree"].note
    assert "regions" in first(live=False).panels


@pytest.mark.parametrize(
    ("method", "button"),
    [
        ("cart", "Choose a tree for me"),
        ("rpart", "Choose a tree for me"),
        ("c45", "Prune to the end"),
        ("c50", "Prune to the end"),
    ],
)
def test_one_button_chooses_and_one_switch_brings_the_rest(method, button):
    app = opened(moons(method, 0.5), more="")
    assert [each.label for each in app.main.button] == [button]
    assert not app.main.selectbox and not app.main.text_input
    shown = app.session_state["seat_pruning"].start
    assert press(app, button).session_state["seat_pruning"].start > shown
    assert checked(app.toggle("pruning_more").set_value(True)).main.selectbox[0].label == "Pruning method"


def test_the_switch_also_closes_what_a_link_opened():
    app = opened(moons(), more="", tab="validation", detail="1")
    assert not checked(app.toggle("pruning_more").set_value(False)).main.selectbox


@pytest.mark.parametrize("results", [moons(), moons(noise=0.6, size=400)])
def test_the_ring_and_the_level_line_are_labelled_within_the_chart(results):
    chart = path_frames(results, validated=results.validated())[0].panels["errors"].content
    (level, ring, _slider), (on_ring, on_level) = chart.shapes, chart.layout["annotations"]
    across = 10 ** on_ring["x"] if chart.layout["xaxis"].get("type") == "log" else on_ring["x"]
    assert (across, on_ring["y"]) == pytest.approx((ring["xanchor"], ring["yanchor"]))
    assert level["y0"] == on_level["y"] < on_ring["ay"] < on_level["ay"] < chart.layout["yaxis"]["range"][1]


def test_a_node_keeps_its_number_while_others_are_pruned():
    results = moons("c45", 0.5, seed=1, size=400)
    for frame, made in zip(decision_frames(results), results.decisions.decisions, strict=False):
        assert frame.sentence.startswith(f"Node {made.node} " if made.node else "Root ")


def test_a_step_from_a_link_keeps_its_stop_when_the_slider_moves_on(monkeypatch):
    monkeypatch.setattr("pages.common.scenes.stages.MOST_STOPS", 4)
    monkeypatch.setattr("pages.common.scenes.stages._SMALLEST_KEPT", 2)
    monkeypatch.setattr("engine.costs.QUICK_SECONDS", 0)
    results = moons()
    step = next(step for step in range(len(results.path)) if step not in slider_stops(results.path))
    app = opened(having(results, subtree=step))
    before = app.session_state["seat_pruning"].timeline
    app.session_state["visit"].lesson = having(results, subtree=0).lesson
    assert checked(app).session_state["seat_pruning"].timeline == before


@pytest.mark.parametrize("junk", ["-1", "1e400", "1e300", "<b>", "1/0"])
def test_a_link_may_hold_anything_as_its_alpha(junk):
    assert now(opened(sample("popcorn"), alpha=junk, both=junk, tab="scales")).choice is None
