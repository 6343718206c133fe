"""The Step through scene: each step of the replay with its rows, its arithmetic and the tree so far."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from markupsafe import Markup

from engine.candidates import Plan
from engine.explain.replay import Replay, Stage, Step, nearest_cut
from engine.record import ScoredSplit
from pages.common.figures import markup
from pages.common.figures.style import legend
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes import ranking
from pages.common.scenes.narration import Telling
from pages.common.wording.splits import node_label, rows_text
from pages.step_through.arithmetic import arithmetic_html
from pages.step_through.curve import curve_chart
from pages.step_through.falling import falling_panel
from pages.step_through.grid import arrange
from pages.step_through.plane import PlanePicture, is_plane
from pages.step_through.residuals import residual_panel
from pages.step_through.rows import MOST_LISTED, feature_chart, n_lines, row_table, target_chart

_WHOLE = '"tree" 1fr / 1fr'
_TREE_SIZE, _WHOLE_SIZE = (345, 345), (1060, 530)
_SHORT_LIST = 10  # rows that leave room for a panel below them
_LECTURE_STRETCH, _STRETCH = 128, 8  # frames sent at a time; those of a real table take longer to make

# Given a step's number and its frame, the frame to show before it, if any.
Asker = Callable[[int, Frame], Frame | None]


@dataclass(frozen=True)
class Opened:
    """A candidate that the user picked, shown in place of its feature's best."""

    node: int
    feature: int
    candidate: int


def growth_scene(
    replay: Replay, target: str, opened: Opened | None = None, ask: Asker | None = None, live: bool = True
) -> Scene:
    """A scene that is not `live` has no Python behind it, so it offers nothing that would need it."""
    frames = _Frames(replay, target, opened, live)

    def frame(number: int) -> Frame:
        plain = frames.at(number)
        return plain.asking(ask(number, plain)) if ask else plain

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
    view = TreeView(
        replay.tree, _TREE_SIZE, is_split, is_final, step.node, tried, link=replay.start, asks=asks
    )
    picture = tree_picture(view)
    return Panel(picture.pieces, _("The tree so far"), picture.folded)


class _Frames:
    def __init__(self, replay: Replay, target: str, opened: Opened | None, live: bool) -> None:
        self.replay, self.target, self.opened, self.live = replay, target, opened, live
        self.narrator, self.tree, self.data = narrator_of(replay), replay.tree, replay.tree.data
        if self.narrator.presentation.of_residuals:
            self.target = _("residual")
        self.plane = PlanePicture(replay) if is_plane(self.data) else None
        self.long_working = self.data.regression or len(self.narrator.shown) > 1 or len(self.data.classes) > 3

    def at(self, number: int) -> Frame:
        step = told = self.replay[number]
        if self.opened and step == Step(Stage.BEST, self.opened.node, self.opened.feature):
            told = Step(Stage.CANDIDATE, step.node, step.feature, self.opened.candidate)
        telling = self.narrator.tell(told)
        if step.stage in (Stage.GROWN, Stage.PRUNED):
            panels, grid = {"tree": self._finished(step, telling)}, _WHOLE
        else:
            panels, grid = self._panels(step, told, telling, first=not number)
        return Frame(
            telling.sentence, self.narrator.place(told), grid, panels, skips=self.replay.neighbours(number)
        )

    def _panels(self, step: Step, told: Step, telling: Telling, first: bool) -> tuple[dict[str, Panel], str]:
        working = arithmetic_html(telling, step.stage)
        if first:
            working.append(markup.hint(_("To go on, press → on your keyboard or the blue button above.")))
        title = _("The comparison") if step.stage is Stage.COMPARISON else _("The arithmetic")
        panels = {"working": Panel(working, title), "tree": tree_so_far(self.replay, step, telling.scored)}
        panels |= self._rows(step, telling.scored)
        if step.feature >= 0:
            panels |= self._curve(step, told)
            board = ranking.so_far(self.replay, step, 5)
            panels["board"] = Panel(board.html(), _(self.narrator.so_far_title))
        elif step.stage is Stage.WINNER:
            if falling := falling_panel(self.tree, step.node):
                panels["falling"] = falling
            panels["board"] = Panel(
                ranking.final(self.replay, step.node, 5, brief=True).html(), _(self.narrator.of_each_title)
            )
        # A short working leaves the curve the widest place, in the middle.
        short = not self.long_working and not (telling.scored and telling.scored.split.n_branches > 2)
        short &= not (step.stage is Stage.WINNER and telling.remarks)
        listed = n_lines(self.replay.record(step.node).rows)
        below_rows = not _SHORT_LIST < listed <= MOST_LISTED and ("sketch" in panels or not short)
        return arrange(panels, (below_rows, short and step.stage is not Stage.COMPARISON))

    def _rows(self, step: Step, scored: ScoredSplit | None) -> dict[str, Panel]:
        """A list while the rows are few, with any sketch of them beside it; otherwise a picture alone."""
        rows, split = self.replay.record(step.node).rows, scored.split if scored else None
        feature = split.feature if split else step.feature if step.feature >= 0 else None
        title = f"{node_label(self.tree, step.node)} · {rows_text(self.tree.nodes[step.node].n)}"
        sketch = self.plane.panel(step, split) if self.plane else None
        if self.data.regression and len(rows) and (feature is not None or len(self.data.features) == 1):
            sketch = residual_panel(rows, self.target, feature or 0, scored, step.stage is Stage.BEST)
        listed = n_lines(rows)
        if listed <= MOST_LISTED and (self.replay.one_by_one or not sketch or listed <= _SHORT_LIST):
            handle = self._handle(step)
            table, left_out = row_table(rows, self.target, feature, split, handle)
            how = (
                _("Drag along the rows to move the threshold.")
                if self.replay.one_by_one
                else _("Click a row to put the threshold after it.")
            )
            note = f"{how if handle else ''} {left_out}".strip()
            return {"rows": Panel(table, title, note)} | ({"sketch": sketch} if sketch else {})
        if not sketch and feature is None:
            return {"rows": Panel(target_chart(rows, self.target), title)}
        title = Markup("{}{}").format(title, legend(self.data.classes))
        if sketch:
            return {"rows": replace(sketch, title=title)}
        chart, note = feature_chart(rows, self.target, feature or 0, split)
        return {"rows": Panel(chart, title, note)}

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

    def _curve(self, step: Step, told: Step) -> dict[str, Panel]:
        scored_splits = self.replay.scored_splits(step.node, step.feature)
        if not scored_splits or len(scored_splits) < 2:
            return {}
        at_once, measure = step.stage is Stage.BEST, self.narrator.shown[0]
        tried_now = told.candidate if told.candidate >= 0 else None
        marked = scored_splits.best if told.stage is Stage.BEST else tried_now
        name = self.narrator.presentation.name(measure)
        click = {"action": "open"} if self.live else None
        tried = len(scored_splits) if at_once else step.candidate + 1
        chart, thinning = curve_chart(self.data, scored_splits, measure, name, tried, marked, click)
        invitation = _("Click the chart to open any candidate.") if at_once and self.live else ""
        note = f"{invitation} {thinning}".strip()
        return {"curve": Panel(chart, note=note)}

    def _finished(self, step: Step, telling: Telling) -> Panel:
        tree = self.tree if step.stage is Stage.GROWN else self.replay.result
        picture = tree_picture(
            TreeView(tree, _WHOLE_SIZE, link=lambda node: self.replay.start(tree.origin[node]))
        )
        notes = [*telling.remarks, picture.folded, _("Click a node to see how it was decided.")]
        return Panel(picture.pieces, note=" ".join(notes))
