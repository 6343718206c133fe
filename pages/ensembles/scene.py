"""An ensemble a round at a time: a blackboard or a summary, beside the boundary and the errors."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial, singledispatch
from itertools import accumulate
from typing import cast

from markupsafe import Markup

from engine.dataset import Dataset
from engine.ensembles.adaboost import AdaBoosted
from engine.ensembles.base import StagedEnsemble
from engine.ensembles.boosting import Booster, GradientBoosted
from engine.ensembles.forest import Bagging, Forest
from engine.explain.ensemble_scores import Ledger
from engine.fitted.boosting import FittedBoosted
from engine.fitted.voting import FittedForest, MedianBoosted
from engine.model import Model
from pages.common.figures import markup
from pages.common.figures.tree import tree_picture
from pages.common.lesson.plane import plane_axes, slice_of
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes.rounds import RoundsPicture
from pages.common.wording.numbers import how_worded
from pages.common.wording.text import shorten
from pages.ensembles.adaboost import AdaBoostLecture
from pages.ensembles.board import FIRST_ROWS, MOST_LISTED, Board, Lecture, Sheet, Step, whole
from pages.ensembles.boosting import BoostingLecture
from pages.ensembles.fitted import FittedBoostingLecture, FittedForestLecture, MedianLecture
from pages.ensembles.forest import ForestLecture

_COLUMNS = "minmax(0, 36fr) minmax(0, 32fr) minmax(0, 32fr)"
_FEW_ROWS = f'"rows working plane" minmax(0, 1fr) "tree working errors" minmax(0, 1fr) / {_COLUMNS}'
_MANY_ROWS = f'"rows working plane" minmax(0, 1fr) "rows tree errors" minmax(0, 1fr) / {_COLUMNS}'
_NO_TREE = f'"rows working plane" minmax(0, 1fr) "rows working errors" minmax(0, 1fr) / {_COLUMNS}'
_SUMMARY = '"tree plane" minmax(0, 58fr) "working errors" minmax(0, 42fr) / minmax(0, 1fr) minmax(0, 1fr)'
_MEMBER = '"rows tree" minmax(0, 45fr) "working tree" minmax(0, 55fr) / minmax(0, 42fr) minmax(0, 58fr)'
_STRETCH, _NODES_IN_A_STRETCH = 16, 800
_OPEN = Markup('<span class="sl-member">{}<button type="button"{}>{}</button></span>')


def is_small(results: Results) -> bool:
    return _listed_data(results).n_distinct <= MOST_LISTED


def ensemble_scene(results: Results, detailed: bool | None = None, row: int = 0, live: bool = False) -> Scene:
    """By default a small table is `detailed`. `row` is the one worked out; a `live` scene takes clicks."""
    detailed = is_small(results) if detailed is None else detailed
    sheet = _sheet(results, live).about(row)
    lecture, picture = _lecture(results, sheet), _picture(results)
    runs, starts = _runs(lecture, detailed)

    def frame(step: int) -> Frame:
        run = bisect_right(starts, step) - 1
        board = runs[run][step - starts[run]]()
        stage = run if board.added else max(run - 1, 0)
        panels = {"rows": board.rows, "working": Panel(board.working_html())}
        grid = _NO_TREE
        if board.tree:
            panels["tree"] = _tree_panel(results, board, live)
            grid = _FEW_ROWS if len(sheet.rows) <= FIRST_ROWS else _MANY_ROWS
        if run and not detailed:
            panels, grid = {name: panels[name] for name in ("tree", "working")}, _SUMMARY
        panels |= {"plane": picture.plane(stage, board.weights), "errors": picture.errors(stage)}
        place = (
            _("Round {number} of {total}").format(number=run, total=lecture.n_rounds) if run else _("Start")
        )
        back = starts[run] if step > starts[run] else starts[max(run - 1, 0)]
        skips = [(back, min(starts[run + 1], starts[-1] - 1))] * detailed
        place = " · ".join(filter(None, [place, board.place * detailed]))
        return Frame(board.sentence, place, grid, panels, skips=skips)

    skips = [(_("Round »"), _("Skip to the next round (Shift + →)"))] * detailed
    return Scene(starts[-1], frame, _("Step") if detailed else _("Rounds"), skips, _stretch(results))


def round_starts(results: Results, detailed: bool) -> list[int]:
    return _runs(_lecture(results, _sheet(results)), detailed)[1]


def member_scene(results: Results) -> Scene:
    """Of a library's tree that cannot be replayed: what is known of its round."""
    lecture = _lecture(results, _sheet(results))
    assert isinstance(lecture, FittedBoostingLecture | FittedForestLecture | MedianLecture)
    steps = lecture.of_member(results.tree_number)

    def frame(step: int) -> Frame:
        board = steps[step]()
        board = replace(board, tree=whole(results.tree), member=results.tree_number)
        panels = {"rows": board.rows, "working": Panel(board.working_html())}
        return Frame(
            board.sentence, board.place, _MEMBER, panels | {"tree": _tree_panel(results, board, False)}
        )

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


def _picture(results: Results) -> RoundsPicture:
    def build() -> RoundsPicture:
        model = results.model
        assert isinstance(model, StagedEnsemble)
        single = results.but(results.lesson.with_method("cart")).tree
        return RoundsPicture(slice_of(results, single), model)

    return results.memo.get(("rounds", results.lesson.fit, plane_axes(results), how_worded()), build)


def _tree_panel(results: Results, board: Board, live: bool) -> Panel:
    model = results.model
    assert board.tree and isinstance(model, StagedEnsemble)
    picture, each_round = tree_picture(board.tree), len(model.members_of(0))
    number, code = divmod(board.member, each_round)
    title = _("Tree {number}").format(number=number + 1)
    if each_round > 1:
        title = f"{title} · {shorten(str(model.classes[code]), 16)}"
    if live:
        title = _OPEN.format(
            title, markup.sends(action="open", member=board.member), _("Open this tree in Step through")
        )
    return Panel(picture.pieces, title, picture.folded)
