"""The Step through scene: each step of the replay with its rows, its arithmetic and the tree so far."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from engine.candidates import Plan
from engine.explain.methods import shown_measures
from engine.explain.replay import Replay, Stage, Step, nearest_cut
from engine.splits import Split
from pages.figures import markup
from pages.figures.formulas import formulas_html
from pages.figures.style import legend
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Frame, Panel, Scene
from pages.scenes import ranking
from pages.scenes.narration import Narrator, Telling
from pages.step_through.curve import curve_chart
from pages.step_through.rows import MOST_LISTED, feature_chart, row_table, target_chart
from pages.wording.growth import quantity_name
from pages.wording.splits import node_name, rows_text

_COLUMNS = "minmax(0, 27fr) minmax(0, 40fr) minmax(0, 33fr)"
_WHOLE = '"tree" 1fr / 1fr'
_TREE_SIZE, _WHOLE_SIZE = (345, 345), (1060, 530)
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


def _grid(panels: dict[str, Panel]) -> str:
    """The columns never move; a panel takes the room of one that is absent below it."""
    middle, right = ("curve" if "curve" in panels else "working"), ("board" if "board" in panels else "tree")
    return f'"rows working tree" minmax(0, 62fr) "rows {middle} {right}" minmax(0, 38fr) / {_COLUMNS}'


class _Frames:
    def __init__(self, replay: Replay, target: str, opened: Opened | None, live: bool) -> None:
        self.replay, self.target, self.opened, self.live = replay, target, opened, live
        self.narrator, self.tree, self.data = Narrator(replay), replay.tree, replay.tree.data

    def at(self, number: int) -> Frame:
        step = told = self.replay[number]
        if self.opened and step == Step(Stage.BEST, self.opened.node, self.opened.feature):
            told = Step(Stage.CANDIDATE, step.node, step.feature, self.opened.candidate)
        telling = self.narrator.tell(told)
        if step.stage in (Stage.GROWN, Stage.PRUNED):
            panels, grid = {"tree": self._finished(step, telling)}, _WHOLE
        else:
            panels = self._panels(step, told, telling, first=not number)
            grid = _grid(panels)
        return Frame(
            telling.sentence, self.narrator.place(told), grid, panels, skips=self.replay.neighbours(number)
        )

    def _panels(self, step: Step, told: Step, telling: Telling, first: bool) -> dict[str, Panel]:
        comparing = step.stage is Stage.COMPARISON
        working = formulas_html(telling.formulas) + [markup.aside(remark) for remark in telling.remarks]
        if step.stage is Stage.FEATURE:
            working = markup.box("sl-many", working)
        if first:
            working.append(markup.hint(_("To start, press → on your keyboard or the blue button above.")))
        if comparing and telling.table:
            working += telling.table.html()
        panels = {
            "working": Panel(working, _("The comparison") if comparing else _("The arithmetic")),
            "rows": self._rows(step, telling.scored.split if telling.scored else None),
            "tree": self._tree(step, telling),
        }
        if step.feature >= 0:
            panels["board"] = Panel(ranking.so_far(self.replay, step, 6).html(), _("Best so far, by feature"))
            panels |= self._curve(step, told)
        elif step.stage is Stage.WINNER:
            panels["board"] = Panel(
                ranking.final(self.replay, step.node, 6).html(), _("Best of each feature")
            )
        elif telling.table and not comparing:
            panels["board"] = Panel(telling.table.html(), _("Best of each feature"))
        return panels

    def _rows(self, step: Step, split: Split | None) -> Panel:
        rows = self.replay.record(step.node).rows
        feature = split.feature if split else step.feature if step.feature >= 0 else None
        title = f"{node_name(step.node)} · {rows_text(self.tree.nodes[step.node].n)}"
        if len(rows) <= MOST_LISTED:
            handle = self._handle(step)
            note = (
                _("Drag along the rows to move the cut.")
                if self.replay.one_by_one
                else _("Click a row to cut after it.")
            )
            return Panel(row_table(rows, self.target, feature, split, handle), title, note if handle else "")
        if feature is None:
            return Panel(target_chart(rows, self.target), title)
        chart, note = feature_chart(rows, self.target, feature, split)
        return Panel(chart, Markup("{}{}").format(title, legend(self.data.classes)), note)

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
        at_once, measure = step.stage is Stage.BEST, shown_measures(self.tree.grower)[0]
        marked = (
            scored_splits.best
            if told.stage is Stage.BEST
            else told.candidate
            if told.candidate >= 0
            else None
        )
        name = quantity_name(self.tree.grower.criterion, measure)
        click = {"action": "open"} if self.live else None
        tried = len(scored_splits) if at_once else step.candidate + 1
        chart, thinning = curve_chart(self.data, scored_splits, measure, name, tried, marked, click)
        invitation = _("Click the chart to open any candidate.") if at_once and self.live else ""
        note = f"{invitation} {thinning}".strip()
        return {"curve": Panel(chart, note=note)}

    def _tree(self, step: Step, telling: Telling) -> Panel:
        is_split, is_final = self.replay.progress(step)
        scored = telling.scored if step.feature >= 0 else None
        view = TreeView(self.tree, _TREE_SIZE, is_split, is_final, step.node, scored, link=self.replay.start)
        picture = tree_picture(view)
        return Panel(picture.pieces, _("The tree so far"), picture.folded)

    def _finished(self, step: Step, telling: Telling) -> Panel:
        tree = self.tree if step.stage is Stage.GROWN else self.replay.result
        picture = tree_picture(
            TreeView(tree, _WHOLE_SIZE, link=lambda node: self.replay.start(tree.origin[node]))
        )
        notes = [*telling.remarks, picture.folded, _("Click a node to see how it was decided.")]
        return Panel(picture.pieces, note=" ".join(notes))
