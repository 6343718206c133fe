"""An ensemble a round at a time: a blackboard or a summary, beside the boundary and the errors."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial, singledispatch
from itertools import accumulate
from typing import cast

from engine.dataset import Dataset
from engine.ensembles.adaboost import AdaBoosted
from engine.ensembles.boosting import Booster, GradientBoosted
from engine.ensembles.forest import Bagging, Forest
from engine.explain.ensemble_scores import Ledger
from engine.fitted.boosting import FittedBoosted
from engine.fitted.voting import FittedForest, MedianBoosted
from engine.model import Model
from pages.common.figures import markup
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes.rounds import stage_text
from pages.ensembles.adaboost import AdaBoostLecture
from pages.ensembles.board import MOST_LISTED, Lecture, Sheet, Step, whole
from pages.ensembles.boosting import BoostingLecture
from pages.ensembles.charts import Charts, staged_model
from pages.ensembles.fitted import FittedBoostingLecture, FittedForestLecture, MedianLecture
from pages.ensembles.forest import ForestLecture
from pages.ensembles.layout import Layout

_MEMBER = '"rows tree" minmax(0, 45fr) "working tree" minmax(0, 55fr) / minmax(0, 42fr) minmax(0, 58fr)'
_STRETCH, _NODES_IN_A_STRETCH = 12, 800


def is_small(results: Results) -> bool:
    return _listed_data(results).n_distinct <= MOST_LISTED


def ensemble_scene(
    results: Results,
    detailed: bool | None = None,
    row: int = 0,
    live: bool = False,
    *,
    refit: bool = False,
    large_trees: bool = False,
) -> Scene:
    """By default a small table is `detailed`. `row` is the one worked out; a `live` scene takes clicks."""
    detailed = is_small(results) if detailed is None else detailed
    layout = Layout(staged_model(results), _sheet(results, live).about(row), detailed, large_trees)
    lecture, charts = _lecture(results, layout.fitted_sheet), Charts(results, refit)
    runs, starts = _runs(lecture, detailed)

    def frame(step: int) -> Frame:
        run = bisect_right(starts, step) - 1
        board = runs[run][step - starts[run]]()
        stage = run if board.added else max(run - 1, 0)
        grid, panels, subject = layout.arrange(board, partial(charts.panels, stage))
        place = (
            _("Round {number} of {total}").format(number=run, total=lecture.n_rounds) if run else _("Start")
        )
        back = starts[run] if step > starts[run] else starts[max(run - 1, 0)]
        skips = [(back, min(starts[run + 1], starts[-1] - 1))] * detailed
        place = " · ".join(filter(None, [place, board.place * detailed]))
        sentence = board.sentence
        if run and not detailed and "tree" not in panels:
            sentence += " " + stage_text(run, lecture.n_rounds)
        return Frame(sentence, place, grid, panels, skips=skips, subject=subject)

    skips = [(_("Round »"), _("Skip to the next round (Shift + →)"))] * detailed
    stretch = _stretch(results) if large_trees else _STRETCH
    return Scene(starts[-1], frame, _("Step") if detailed else _("Rounds"), skips, stretch)


def opening_scene(first_rounds: Results, total: int) -> Scene:
    """The first step of `total` rounds, which needs only a few of them. The player asks for the rest."""
    scene = ensemble_scene(first_rounds, detailed=False)
    start = scene.frame(0)
    panels = start.panels | {
        "plane": replace(start.panels["plane"], note=""),
        "errors": Panel([markup.hint(_("The errors will appear here when all the trees are grown."))]),
    }
    return Scene(1 + total, lambda _step: replace(start, panels=panels), scene.slider, stretch=1)


def round_starts(results: Results, detailed: bool) -> list[int]:
    return _runs(_lecture(results, _sheet(results)), detailed)[1]


def member_scene(results: Results) -> Scene:
    """Of a library's tree that cannot be replayed: what is known of its round."""
    layout = Layout(staged_model(results), _sheet(results), detailed=True)
    lecture = _lecture(results, layout.sheet)
    assert isinstance(lecture, FittedBoostingLecture | FittedForestLecture | MedianLecture)
    steps = lecture.of_member(results.tree_number)

    def frame(step: int) -> Frame:
        board = steps[step]()
        board = replace(board, tree=whole(results.tree), member=results.tree_number)
        panels = {"rows": board.rows, "working": Panel(board.working_html())}
        return Frame(board.sentence, board.place, _MEMBER, panels | {"tree": layout.tree_panel(board)})

    return Scene(len(steps), frame, _("Step"))


def _stretch(results: Results) -> int:
    """Most of a frame's cost is in drawing its tree, and a forest's can be large."""
    return max(2, min(_STRETCH, _NODES_IN_A_STRETCH // len(results.model.trees[0].nodes)))


def _runs(lecture: Lecture, detailed: bool) -> tuple[list[list[Step]], list[int]]:
    """The opening's steps and then each round's, and where each run of them starts."""
    opening, rounds = lecture.opening(), range(lecture.n_rounds)
    runs = [opening if detailed else opening[:1]]
    for number in rounds:
        runs.append(lecture.steps(number) if detailed else [partial(lecture.summary, number)])
    return runs, [0, *accumulate(map(len, runs))]


def _listed_data(results: Results) -> Dataset:
    """CatBoost codes a category anew for each copy of a counted row, so it lists them one by one."""
    train, rounds = results.train, results.lesson.descriptor.rounds
    encodes = rounds and rounds.encodes and not all(each.numeric for each in train.features)
    return replace(train, sources=None) if encodes else train


def _sheet(results: Results, live: bool = False) -> Sheet:
    problem = results.problem
    return Sheet(_listed_data(results), problem.target, problem.X.index.to_numpy() + 1, live=live)


def _lecture(results: Results, sheet: Sheet) -> Lecture:
    return _lecture_on(results.model, results, sheet)


@singledispatch
def _lecture_on(model: Model, results: Results, sheet: Sheet) -> Lecture:
    raise NotImplementedError(f"{type(model).__name__} has no lecture")


@_lecture_on.register
def _forest(model: Forest, results: Results, sheet: Sheet) -> Lecture:
    rounds = results.lesson.descriptor.rounds
    assert rounds
    return ForestLecture(model, cast(Bagging, results.method), sheet, rounds.at_each_node)


@_lecture_on.register
def _booster(model: GradientBoosted, results: Results, sheet: Sheet) -> Lecture:
    return BoostingLecture(Ledger(model, cast(Booster, results.method), sheet.rows), sheet)


@_lecture_on.register
def _adaboost(model: AdaBoosted, results: Results, sheet: Sheet) -> Lecture:
    return AdaBoostLecture(model, sheet)


@_lecture_on.register
def _fitted_forest(model: FittedForest, results: Results, sheet: Sheet) -> Lecture:
    return FittedForestLecture.of(model, sheet)


@_lecture_on.register
def _fitted_booster(model: FittedBoosted, results: Results, sheet: Sheet) -> Lecture:
    return FittedBoostingLecture(Ledger(model, model.fitted_by, sheet.rows), sheet)


@_lecture_on.register
def _median(model: MedianBoosted, results: Results, sheet: Sheet) -> Lecture:
    return MedianLecture(model, sheet)
