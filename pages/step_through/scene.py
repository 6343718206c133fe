"""The Step through scene: each step of the replay with its rows, its arithmetic and the tree so far."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from engine.candidates import Plan
from engine.explain.replay import Replay, Stage, Step, nearest_cut
from engine.record import ScoredSplit
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.figures.more import more_detail
from pages.common.figures.style import legend
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.player.scene import Chart, Frame, Panel, Scene
from pages.common.scenes import ranking
from pages.common.scenes.narration import Telling
from pages.common.wording.splits import node_label, rows_text
from pages.step_through.arithmetic import arithmetic_html
from pages.step_through.curve import curve_panel
from pages.step_through.falling import falling_panel
from pages.step_through.grid import arrange
from pages.step_through.plane import PlanePicture, is_plane
from pages.step_through.residuals import residual_panel
from pages.step_through.rows import MOST_LISTED, feature_chart, n_lines, row_table, target_chart

_WHOLE = '"tree" 1fr / 1fr'
_SHORT_LIST = 10  # rows that leave room for a panel below them
_LECTURE_STRETCH, _STRETCH = 128, 8  # frames sent at a time; those of a real table take longer to make
_SUBJECTS = {  # of the steps that are not about the rows and their arithmetic
    Stage.COMPARISON: ("working",),
    Stage.SURROGATES: ("working",),
    Stage.WINNER: ("tree",),
    Stage.LEAF: ("tree",),
    Stage.GROWN: ("tree",),
    Stage.PRUNED: ("tree",),
}

# Given a step's number and its frame, the frame to show before it, if any.
Asker = Callable[[int, Frame], Frame | None]


@dataclass(frozen=True)
class Opened:
    """A candidate that the user picked, shown in place of its feature's best."""

    node: int
    feature: int
    candidate: int


def growth_scene(
    replay: Replay,
    target: str,
    opened: Opened | None = None,
    ask: Asker | None = None,
    live: bool = True,
    detailed: bool = False,
) -> Scene:
    """A step has one score and at most four panels, unless it is `detailed`.

    A scene that is not `live` has no Python behind it, so it offers nothing that would need it.
    """
    frames = _Frames(replay, target, opened, live, detailed)

    def frame(number: int) -> Frame:
        plain = frames.at(number)
        return plain.asking(ask(number, frames.to_work_from(number, plain))) if ask else plain

    skips = [
        (_("Feature »"), _("Skip to the next feature")),
        (_("Node »"), _("Skip to the next node (Shift + →)")),
    ]
    return Scene(
        len(replay), frame, _("Step"), skips, stretch=_LECTURE_STRETCH if replay.one_by_one else _STRETCH
    )


def tree_so_far(replay: Replay, step: Step, scored: ScoredSplit | None, asks: bool = False) -> Panel:
    is_split, is_final = replay.progress(step)
    tried = scored if step.feature >= 0 else None
    view = TreeView(replay.tree, is_split, is_final, step.node, tried, link=replay.start, asks=asks)
    picture = tree_picture(view)
    return Panel(picture.pieces, _("The tree so far"), picture.folded)


def _feature_in_hand(step: Step, scored: ScoredSplit | None) -> int | None:
    if scored:
        return scored.split.feature
    return step.feature if step.feature >= 0 else None


class _Frames:
    def __init__(
        self, replay: Replay, target: str, opened: Opened | None, live: bool, detailed: bool
    ) -> None:
        self.replay, self.target, self.opened = replay, target, opened
        self.live, self.detailed = live, detailed
        self.narrator = narrator_of(replay, one_score=not detailed)
        self.tree, self.data = replay.tree, replay.tree.data
        if self.narrator.presentation.of_residuals:
            self.target = _("residual")
        self.plane = PlanePicture(replay) if is_plane(self.data) else None
        self.long_working = self.data.regression or len(self.narrator.shown) > 1 or len(self.data.classes) > 3
        # A long list fills its column. Only a table that is worked by hand has one unasked.
        self.long_lists = not (self.plane or self.data.regression) and (
            _SHORT_LIST < self.data.n_distinct <= MOST_LISTED
        )
        self.subject = ["rows", "working"]
        if self.long_lists or self.long_working:  # both would not fit a phone
            self.subject = ["working" if self.long_lists else "rows"]

    def at(self, number: int) -> Frame:
        step = told = self.replay[number]
        if self.opened and step == Step(Stage.BEST, self.opened.node, self.opened.feature):
            told = Step(Stage.CANDIDATE, step.node, step.feature, self.opened.candidate)
        telling = self.narrator.tell(told)
        if step.stage in (Stage.GROWN, Stage.PRUNED):
            panels, grid = {"tree": self._finished(step, telling)}, _WHOLE
        else:
            panels, grid = self._panels(step, told, telling, first=not number)
        place, skips = self.narrator.place(told), self.replay.neighbours(number)
        subject = _SUBJECTS.get(step.stage, self.subject)
        return Frame(telling.sentence, place, grid, panels, skips=skips, subject=subject)

    def to_work_from(self, number: int, plain: Frame) -> Frame:
        """A question needs the rows' values, which a picture does not give."""
        step = self.replay[number]
        if "rows" not in plain.panels or not (listed := self._list(step, self.narrator.tell(step).scored)):
            return plain
        return replace(plain, panels=plain.panels | {"rows": listed})

    def _panels(self, step: Step, told: Step, telling: Telling, first: bool) -> tuple[dict[str, Panel], str]:
        panels, left_out = self._rows(step, telling.scored)
        working = arithmetic_html(telling, step.stage)
        if not (self.live or self.detailed):
            working += more_detail([*self._other_score(told, telling), *left_out])
        if first:
            by_keys = _("To go on, press → on your keyboard or the blue button above.")
            working.append(markup.hint(markup.by_device(by_keys, _("To go on, tap the blue button below."))))
        title = _("The comparison") if step.stage is Stage.COMPARISON else _("The arithmetic")
        panels |= {"working": Panel(working, title), "tree": tree_so_far(self.replay, step, telling.scored)}
        panels |= self._outcome(step, told)
        return arrange(panels, self._hosts(step), wide=not self.detailed)

    def _hosts(self, step: Step) -> list[str]:
        """Without detail they are the same at every step."""
        is_long = _SHORT_LIST < n_lines(self.replay.record(step.node).rows) <= MOST_LISTED
        hosts = [] if self.long_lists or (self.detailed and is_long) else ["rows"]
        hosts += [] if self.long_working else ["working"]
        return [*hosts, "tree"] if self.detailed else hosts or ["tree"]

    def _other_score(self, told: Step, telling: Telling) -> list[Markup]:
        if not telling.scored:
            return []
        given = {formula.label for formula in telling.formulas}
        in_full = narrator_of(self.replay).tell(told).formulas
        return formulas_html([formula for formula in in_full if formula.label not in given])

    def _outcome(self, step: Step, told: Step) -> dict[str, Panel]:
        """How the split in hand compares with the others, or what the winner does. The best view is first."""
        panels = {}
        if step.stage is Stage.WINNER:
            if falling := falling_panel(self.tree, step.node):
                panels["falling"] = falling
            board = ranking.final(self.replay, step.node, 5, brief=True)
            panels["board"] = Panel(board.html(), _(self.narrator.of_each_title))
        elif step.feature >= 0 and (self.detailed or step.stage is not Stage.FEATURE):
            if curve := self._curve(step, told):
                panels["curve"] = curve
            board = ranking.so_far(self.replay, step, 5)
            panels["board"] = Panel(board.html(), _(self.narrator.so_far_title))
        return panels

    def _rows(self, step: Step, scored: ScoredSplit | None) -> tuple[dict[str, Panel], Sequence[Markup]]:
        """A sketch if there is one, a list of a few rows, or else a chart; and any list left out."""
        rows = self.replay.record(step.node).rows
        split, feature = scored.split if scored else None, _feature_in_hand(step, scored)
        sketch = self.plane.panel(step, split) if self.plane else None
        if self.data.regression and len(rows) and (feature is not None or len(self.data.features) == 1):
            sketch = residual_panel(rows, self.target, feature or 0, scored, step.stage is Stage.BEST)
        listed = self._list(step, scored)
        if listed and self.detailed:
            return {"rows": listed} | ({"sketch": sketch} if sketch else {}), []
        if listed and not sketch and (self.long_lists or n_lines(rows) <= _SHORT_LIST):
            return {"rows": listed}, []
        title = Markup("{}{}").format(self._rows_title(step), legend(self.data.classes))
        if sketch:
            picture = replace(sketch, title=title)
        elif feature is None:
            picture = Panel(target_chart(rows, self.target), self._rows_title(step))
        else:
            chart, note = feature_chart(rows, self.target, feature, split)
            picture = Panel(chart, title, note)
        return {"rows": picture}, listed.content if listed and not isinstance(listed.content, Chart) else []

    def _rows_title(self, step: Step) -> str:
        return f"{node_label(self.tree, step.node)} · {rows_text(self.tree.nodes[step.node].n)}"

    def _list(self, step: Step, scored: ScoredSplit | None) -> Panel | None:
        rows, handle = self.replay.record(step.node).rows, self._handle(step)
        if n_lines(rows) > MOST_LISTED:
            return None
        split = scored.split if scored else None
        table, left_out = row_table(rows, self.target, _feature_in_hand(step, scored), split, handle)
        how = _("Drag along the rows to move the threshold.")
        if not self.replay.one_by_one:
            how = markup.by_device(
                _("Click a row to put the threshold after it."), _("Tap a row to put the threshold after it.")
            )
        return Panel(
            table, self._rows_title(step), Markup(" ").join([how if handle else "", left_out]).strip()
        )

    def _handle(self, step: Step) -> Callable[[float], Markup] | None:
        """What makes a listed row lead to the cut just after it."""
        scored_splits = self.replay.scored_splits(step.node, step.feature) if step.feature >= 0 else None
        if not scored_splits or scored_splits.plan is not Plan.CUTS or len(scored_splits) < 2:
            return None
        if step.stage is Stage.BEST and not self.live:
            return None

        def attributes(value: float) -> Markup:
            if math.isnan(value):
                return Markup()
            candidate = nearest_cut(scored_splits, value, not_below=True)
            if step.stage is Stage.BEST:
                return markup.sends(action="open", candidate=candidate)
            return Markup(' data-drag="{}"').format(self.replay.find(step.node, step.feature, candidate))

        return attributes

    def _curve(self, step: Step, told: Step) -> Panel | None:
        """Groupings lie on no scale, so their chart says less than the ranking does."""
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        if not scored_splits or len(scored_splits) < 2:
            return None
        if scored_splits.plan is not Plan.CUTS and not self.detailed:
            return None
        return curve_panel(self.narrator, step, told, scored_splits, self.live)

    def _finished(self, step: Step, telling: Telling) -> Panel:
        tree = self.tree if step.stage is Stage.GROWN else self.replay.result
        picture = tree_picture(TreeView(tree, link=lambda node: self.replay.start(tree.origin[node])))
        how = markup.by_device(
            _("Click a node to see how it was decided."), _("Tap a node to see how it was decided.")
        )
        return Panel(picture.pieces, note=Markup(" ").join([*telling.remarks, picture.folded, how]))
