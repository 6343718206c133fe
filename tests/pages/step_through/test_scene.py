import json
import re

import numpy as np
import pytest

from engine.explain.replay import Stage, nearest_cut, threshold_of
from pages.boundaries.scene import boundaries_scene
from pages.common.figures.printed.svg import as_svg
from pages.common.figures.printed.tree import tree_drawing
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import boundary_setting
from pages.common.methods import narrator_of
from pages.common.player import packing
from pages.common.player.packing import pack
from pages.common.scenes import ranking
from pages.exports.solution import solution_text
from pages.step_through.candidates import candidate_table
from pages.step_through.scene import Opened, growth_scene
from tests.pages.lessons import frames, sample, typed, words


def scene_of(results, **options):
    return growth_scene(results.replay, results.problem.target, **options)


def solution(results):
    return "\n".join(solution_text(results))


def scores(results):
    return [
        frame.sentence.split()[-1][:-1]
        for frame in frames(scene_of(results))
        if frame.sentence.startswith("Try")
    ]


def test_popcorn_goes_as_the_slides_do():
    assert scores(sample("popcorn")) == [
        *["0.405", "0.214", "0.429", "0.343", "0.476", "0.476", "0.343", "0.429"],
        *["0.25", "0", "0.25", "0.333"],
    ]
    assert "Weighted Gini: 4/7 × 3/8 + 3/7 × 4/9 = 17/42 ≈ 0.405" in solution(sample("popcorn"))


def test_regression_shows_means_and_sums_of_squares():
    text = solution(sample("ten_rows"))
    assert "Mean · x > 6.5: (8.9 + 8.7 + 9 + 9.05) / 4 ≈ 8.913" in text
    assert "Total sum of squares: 1.8581 + 0.071875 ≈ 1.93" in text
    scored = next(frame for frame in frames(scene_of(sample("ten_rows"))) if "x ≤ 6.5" in frame.sentence)
    assert {"6.237", "8.913"} <= set(re.findall(r"mean ([\d.]+)", "".join(scored.panels["tree"].content)))


def test_id3_shows_the_textbook_gains():
    results = sample("tennis", "id3")
    assert scores(results)[:4] == ["0.247", "0.029", "0.152", "0.048"]
    assert "5 leaves" in frames(scene_of(results))[-1].sentence


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"x": [1, 2, 8, 9, ""], "y": "AABBA"}, "x ≤ 5, or missing (A: 3, B: 0) → A"),
        ({"x": [1, 2, "", ""], "y": "AABB"}, "x is missing (A: 0, B: 2) → B"),
        ({"x": [0.001, 0.002, 0.003], "y": "ABA"}, "x ≤ 0.0025 (A: 0, B: 1) → B"),
        ({"x": range(1700000001, 1700000005), "y": "AABB"}, "x ≤ 1700000002.5 (A: 2, B: 0) → A"),
        ({"x": [1e-8, 2e-8, 3e-8, 4e-8], "y": "AABB"}, "x ≤ 2.5e-8 (A: 2, B: 0) → A"),
        ({"x": [1 / 3, 2 / 3 + 0.1], "y": "AB"}, "x ≤ 0.55 (A: 1, B: 0) → A"),
        ({"x": [1, 2, 3], "y": [3.3] * 3}, "Root is a leaf and predicts 3.3. It is pure"),
        ({"x": range(4), "y": [1e9, 1e9, 1e9 + 1, 1e9 + 1]}, "x > 1.5 (2 rows) → 1000000001"),
        ({"a": "FFTT", "b": "FTFT", "y": "ABBA"}, "the decrease is 0"),
        ({"x": [1, 1], "y": "AB"}, "no feature tells them apart"),
        ({"x": [1, 1], "y": "AB"}, "The vote is tied between A and B"),
        ({"año": [1, 2], "身長": [3, 3], "y": ["sí", "否"]}, "año > 1.5 (sí: 0, 否: 1) → 否"),
    ],
)
def test_awkward_tables_are_worded_and_drawn(columns, expected):
    results = typed(**columns)
    assert expected in solution(results)
    for scene in (scene_of(results), boundaries_scene(boundary_setting(results))):
        assert not any(re.search(r"\b(inf|nan)\b", words(frame)) for frame in frames(scene))
        assert json.loads(pack(scene))["frames"]


def test_a_branch_names_only_the_levels_that_can_arrive():
    text = solution(typed(task="regression", size="SSMMLL", y=[1, 1, 2, 2, 9, 9]))
    assert "        size = M (2 rows) → 2" in text


def test_ties_and_refusals_are_explained():
    assert "It ties with annual_income ≤ 97.5" in solution(sample("loan"))
    assert "“age ≤ 9.5” is not allowed" in solution(sample("popcorn", min_samples_leaf=2))


def test_twelve_classes_can_be_told_apart():
    picture = as_svg(tree_drawing(typed(x=range(12), y="abcdefghijkl").tree))
    assert set(re.findall(r">→ (\w)<", picture)) == set("abcdefghijkl")
    assert len(set(re.findall(r'<g fill="(#\w+)"[^>]*><path d="([^"]*)"', picture))) == 12


def test_users_text_is_never_markup():
    results = typed(
        **{"<i>x</i>": ["<img src=a>", "R&D", "![x](y)"] * 2, "cost_$": ["<18", "</script>", "<18"] * 2}
    )
    for scene in (scene_of(results), boundaries_scene(boundary_setting(results))):
        assets = json.dumps(
            [asset for asset in json.loads(pack(scene))["assets"] if "regions in which" not in asset]
        )
        assert not re.search("<img|<i>|</script>|<18", re.sub(r'"(The score of|How the)[^"]*"', "", assets))
    assert "<img src=a>" in words(scene_of(results).frame(0))


def test_a_very_deep_tree_is_drawn_around_its_focus():
    results = typed(x=range(1200), y="AB" * 600)
    scene = scene_of(results)
    assert "of 2399 nodes are drawn" in words(scene.frame(results.replay.start(len(results.tree.nodes) - 1)))
    assert len(pack(boundaries_scene(boundary_setting(results)))) < 2e6
    assert len(tree_picture(TreeView(results.tree)).nodes) >= 2000


@pytest.mark.parametrize("results", [sample("popcorn"), sample("penguins", "rpart"), sample("tennis", "id3")])
def test_every_node_has_its_step_and_skips_go_both_ways(results):
    replay = results.replay
    steps = [replay[number] for number in range(len(replay))]
    for node in range(len(replay.tree.nodes)):
        assert steps[replay.start(node)][:2] == (
            Stage.LEAF if replay.tree.is_leaf[node] else Stage.NODE,
            node,
        )
    for number in range(len(replay) - 1):
        (back, feature), (_, node) = replay.neighbours(number)
        assert back < number < feature <= node
        assert steps[node].stage in (Stage.NODE, Stage.GROWN, Stage.PRUNED)


def test_any_candidate_of_a_real_table_can_be_opened():
    results = sample("iris")
    scored_splits = results.replay.scored_splits(0, 0)
    candidate = nearest_cut(scored_splits, 6.04)
    assert threshold_of(scored_splits, candidate) == 6.05
    frame = scene_of(results, opened=Opened(0, 0, candidate)).frame(results.replay.find(0, 0, candidate))
    assert "≤ 6.05”: 89 rows to the left and 61 rows to the right" in frame.sentence


def test_the_table_of_candidates_says_which_won():
    table = candidate_table(narrator_of(sample("popcorn").replay), 0, [0, 1, 2])
    assert table.loc[table["Outcome"] == "chosen", "Split"].tolist() == ["soda = Yes"]
    assert np.allclose(table["Weighted Gini"] + table["Gini decrease"], 24 / 49)
    assert table["Branch 1: [Yes]"].tolist() == [1, 3, 0, 0, 1, 2, 3, 3]


def test_c45_writes_out_the_average_gain():
    solution = "\n".join(solution_text(sample("tennis", "c45")))
    assert "gain, after any penalty: (0.2467 + 0.0292 + 0.1518 + 0.0481) / 4 ≈ 0.119" in solution


@pytest.mark.parametrize("limit", [1, 40_000])
def test_a_heavy_stretch_is_halved_and_still_holds_its_step(monkeypatch, limit):
    monkeypatch.setattr(packing, "MOST_BYTES", limit)
    scene, memo = scene_of(sample("popcorn")), Memo(200)
    for step in range(scene.length):
        sent = packing.stretch_around(scene, step, memo.get, "popcorn")
        stretch = json.loads(sent)
        assert packing.sent_bytes(sent) <= limit or len(stretch["frames"]) == 1
        assert stretch["frames"][step - stretch["first"]]["sentence"] == scene.frame(step).sentence


@pytest.mark.parametrize(
    ("name", "method"), [("loan", "hunt"), ("tennis", "hunt"), ("tennis_numeric", "c45")]
)
def test_no_star_goes_to_a_feature_that_cannot_win(name, method):
    replay, starred = sample(name, method).replay, 0
    for step in (replay[number] for number in range(len(replay)) if replay[number].feature >= 0):
        barred = [replay.tree.data.features[j].name for j in replay.record(step.node).search_result.excluded]
        stars = [line.split for line in ranking.so_far(replay, step, 5).lines if line.leads]
        assert not any(split.startswith(tuple(barred)) for split in stars)
        starred += len(stars)
    assert starred


def test_a_column_is_shown_or_said_to_be_left_out():
    scene = scene_of(sample("tennis"))
    assert "wind" in "".join(scene.frame(0).panels["rows"].content)
    assert "not shown: temperature, humidity and wind" in scene.frame(2).panels["rows"].note


@pytest.mark.parametrize(
    ("results", "wanted"),
    [
        (sample("popcorn"), [r"1 - \Sigma\,p^2", r"\Sigma\,(n_i/n)\,G_i", r"\mathrm{min}_{j,s}"]),
        (sample("tennis", "c45"), [r"-\Sigma\,p\,\log_2\,p", r"\Delta / I"]),
        (sample("ten_rows"), [r"(y - \bar{y})^2", r"\mathrm{min}_{j,s}"]),
    ],
)
def test_a_formula_is_given_in_symbols_once_a_step(results, wanted):
    narrator, seen = narrator_of(results.replay), []
    for number in range(len(results.replay)):
        symbols = [f.symbols for f in narrator.tell(results.replay[number]).formulas if f.symbols]
        assert len(symbols) == len(set(symbols))
        seen += symbols
    assert all(formula in " ".join(seen) for formula in wanted)


def test_rows_keep_their_keys_as_they_are_sorted_and_fall_into_the_children():
    scene = scene_of(sample("popcorn"))
    plain, by_age = (
        re.findall(r'data-move="row-(\d)"', "".join(scene.frame(n).panels["rows"].content)) for n in (0, 2)
    )
    assert plain != by_age and sorted(plain) == sorted(by_age) == list("0123456")
    falling = next(frame.panels["falling"] for frame in frames(scene) if "falling" in frame.panels)
    assert [piece.count("--turn") for piece in falling.content[1:-1]] == [4, 3]


def test_the_residuals_that_are_drawn_add_up_to_the_sum_of_squares():
    results = sample("ten_rows")
    sketch = "".join(scene_of(results).frame(7).panels["rows"].content)
    ends = np.array(re.findall(r"M[\d.]+ ([\d.]+)V([\d.]+)", sketch), dtype=float)
    per_percent = np.ptp(results.train.y) / np.ptp(ends[:, 0])
    assert ((np.diff(ends) * per_percent) ** 2).sum() == pytest.approx(1.93, abs=0.01)
    assert re.findall(r"ȳ = ([\d.]+)", sketch) == ["6.237", "8.913"]


def test_the_threshold_stays_within_the_region_of_its_node():
    results = typed(a=[1, 2, 3, 4, 5, 6], b=[6, 1, 5, 2, 4, 3], y="ABABBA")
    sketches = ["".join(frame.panels["rows"].content) for frame in frames(scene_of(results))[:-1]]
    regions = set()
    for sketch in (sketch for sketch in sketches if "sl-threshold" in sketch):
        region, line = (re.search(f'class="{css}"[^>]*', sketch)[0] for css in ("sl-region", "sl-threshold"))
        x, y, width, height = map(float, re.findall(r"([\d.]+)%", region))
        x1, y1, x2, y2 = map(float, re.findall(r"([\d.]+)%", line))
        assert x <= x1 <= x2 <= x + width + 0.01 and y <= y2 <= y1 <= y + height + 0.01
        regions.add(region)
    assert len(regions) == (~results.tree.is_leaf).sum() > 1
