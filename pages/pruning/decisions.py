"""Pruning node by node: a frame for each decision, with its arithmetic, and then the finished tree."""

import bisect
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from engine.evaluation.errors import best_first, mean_error
from engine.pruning.decisions import Decision, Outcome, Pruning
from engine.tree import Tree
from pages.figures import markup
from pages.figures.formulas import formulas_html
from pages.figures.regions import RegionChart
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Chart, Frame, Panel, Scene
from pages.pruning.wording import grounds
from pages.scenes.stages import PlaneSetting
from pages.wording.formulas import Formula
from pages.wording.numbers import error_text
from pages.wording.phrases import name, phrase
from pages.wording.splits import leaves_text, node_name, split_text

_GRID = (
    '"tree working regions" minmax(0, 1fr) "tree working sizes" 8.2em'
    " / minmax(0, 33fr) minmax(0, 38fr) minmax(0, 29fr)"
)
_TREE_SIZE = (350, 410)
_MOST_RECTANGLES = 2_000  # each stage sends its own
_MOST_NODES_SCORED = 4_000  # a larger tree's errors are worked out only at the start and the end
_NODES_A_STRETCH = 12_000  # each frame may have a tree of its own, so a large one travels in short stretches


class _Stage(NamedTuple):
    tree: Tree
    regions: Panel
    summary: list[str]


def decisions_scene(setting: PlaneSetting, pruning: Pruning, caveat: str = "") -> Scene:
    """Frame k shows the tree after k decisions, with the next one marked. `caveat` is said at the end."""
    decisions, last = pruning.decisions, len(pruning.decisions)
    changes = [number for number, made in enumerate(decisions) if made.outcome is not Outcome.KEPT]
    figure = RegionChart(setting.plane, setting.target, setting.test)
    note = f"{setting.view_text()} {figure.note()}"

    @lru_cache(maxsize=8)
    def stage(changed: int) -> _Stage:
        tree = pruning.after(changes[changed - 1] + 1 if changed else 0)
        chart, coarse = leaf_regions(figure, tree, last + 1)
        regions = Panel(chart, figure.legend(), f"{note} {coarse}".strip())
        scored = changed in (0, len(changes)) or len(tree.nodes) <= _MOST_NODES_SCORED
        return _Stage(tree, regions, _summary(setting, tree, scored))

    grown, finished = stage(0), stage(len(changes))

    def frame(number: int) -> Frame:
        changed = bisect.bisect_left(changes, number)
        now = stage(changed)
        if number < last:
            view, made = _marked(pruning, number, now.tree), decisions[number]
            sentence, working = _search_result(view, made), _working(made)
            place = _("Decision {number} of {total}").format(number=number + 1, total=last)
        else:
            view, sentence = TreeView(now.tree, _TREE_SIZE), _ending(grown.tree, now.tree, last)
            working, place = _tally(decisions, caveat), _("The pruned tree")
        picture = tree_picture(view)
        panels = {
            "tree": Panel(picture.pieces, leaves_text(now.tree.n_leaves), picture.folded),
            "working": Panel(working, _("The arithmetic") if number < last else _("What was decided")),
            "regions": now.regions,
            "sizes": Panel(_sizes(setting, grown, now, finished)),
        }
        lit = None if view.focus is None else (view.focus, int(now.tree.ends[view.focus]))
        skip = [0, *changes][changed], [*changes, last][bisect.bisect_right(changes, number)]
        return Frame(sentence, place, _GRID, panels, lit, [skip])

    skips = [(_("Next change"), _("Skip the nodes that stay. With Shift, go back."))]
    stretch = min(max(_NODES_A_STRETCH // len(grown.tree.nodes), 10), 64)
    return Scene(last + 1, frame, _("Decisions taken"), skips, stretch)


def leaf_regions(figure: RegionChart, tree: Tree, frames: int = 1) -> tuple[Chart, str]:
    """One tree's regions, the same in every frame that shows them, and a note if some are left out."""
    splits = best_first(tree)
    boxes, drawn = figure.plane.regions(tree, splits, _MOST_RECTANGLES)
    leaves = sorted(boxes.keys() - set(splits[:drawn]))
    patches = (
        (box, float(tree.predictions[leaf]), leaf, 0, frames) for leaf in leaves for box in boxes[leaf]
    )
    coarse = _("Only the first {n} splits are drawn.").format(n=drawn) if drawn < len(splits) else ""
    return figure.chart(figure.shapes(patches)), coarse


def _marked(pruning: Pruning, number: int, tree: Tree) -> TreeView:
    node, outcome = pruning.position(number), pruning.decisions[number].outcome
    raised = []
    if outcome is Outcome.RAISED:
        successor = pruning.after(number + 1).origin[node]
        raised = [child for child in tree.children[node] if tree.origin[child] == successor]
    doomed = [node] if outcome is Outcome.LEAF else []
    return TreeView(tree, _TREE_SIZE, focus=node, doomed=doomed, trail=raised if len(raised) == 1 else ())


def _search_result(view: TreeView, made: Decision) -> str:
    assert view.focus is not None
    routing = view.tree.nodes[view.focus].routing
    assert routing
    node, split = node_name(view.focus), split_text(view.tree.data, routing.split)
    return _("{node} asks {split}.").format(node=node, split=split) + f" {phrase(made)}"


def _working(made: Decision) -> list[Markup]:
    formulas = [
        Formula(name(line.quantity), line.term, line.quantity in made.compared) for line in made.working()
    ]
    return [markup.aside(grounds(made)), *markup.box("sl-decision", formulas_html(formulas))]


def _ending(grown: Tree, pruned: Tree, decisions: int) -> str:
    if grown.n_leaves == 1:
        return _("This tree is a single leaf, so there is nothing to prune.")
    if not decisions:
        return _("With these settings no node is judged, so the tree stays as it was grown.")
    if pruned.n_leaves == grown.n_leaves:
        return _("Pruning is done, and the tree still has {leaves}.").format(
            leaves=leaves_text(grown.n_leaves)
        )
    return _("Pruning is done: the tree went from {before} to {after}.").format(
        before=leaves_text(grown.n_leaves), after=leaves_text(pruned.n_leaves)
    )


def _tally(decisions: list[Decision], caveat: str) -> list[Markup]:
    labels = {
        Outcome.KEPT: _("It stays"),
        Outcome.LEAF: _("It becomes a leaf"),
        Outcome.RAISED: _("A branch is raised"),
        Outcome.REGROUPED: _("Its branches are tidied"),
    }
    counts = {label: sum(made.outcome is outcome for made in decisions) for outcome, label in labels.items()}
    rows = [markup.row([label, str(times)], 1) for label, times in counts.items() if times]
    return [
        *(markup.table([_("Verdict on a node"), _("Times")], rows, 1) if rows else []),
        markup.aside(caveat),
    ]


def _summary(setting: PlaneSetting, tree: Tree, scored: bool) -> list[str]:
    tables = [rows for rows in (tree.data, setting.test) if len(rows)]
    errors = (error_text(mean_error(tree, rows), rows.regression) if scored else "–" for rows in tables)
    return [str(tree.n_leaves), *errors]


def _sizes(setting: PlaneSetting, grown: _Stage, now: _Stage, finished: _Stage) -> list[Markup]:
    head = [
        _("Tree"),
        _("Leaves"),
        _("Training error"),
        *([_("Held-out error")] if len(setting.test) else []),
    ]
    rows = [
        markup.row([_("Grown"), *grown.summary], 1),
        markup.row([_("Now"), *now.summary], 1, "strong"),
        markup.row([_("Pruned"), *finished.summary], 1),
    ]
    return markup.table(head, rows, 1)
