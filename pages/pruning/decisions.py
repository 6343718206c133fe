"""Pruning node by node: a frame for each decision, with its arithmetic, and then the finished tree."""

import bisect
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache

from markupsafe import Markup

from engine.explain.curves import ErrorMeasure, growth_curves
from engine.explain.cuts import CutRun, run_starts
from engine.pruning.decisions import Decision, Outcome, Pruning
from pages.common.figures import markup
from pages.common.figures.errors import measured_text
from pages.common.figures.formulas import formulas_html
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.scenes.stages import PlaneSetting, Regions
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import name, phrase
from pages.common.wording.splits import leaves_text, node_label, split_text
from pages.pruning import rules
from pages.pruning.wording import evidence, grounds

__all__ = ["decisions_scene", "rules"]  # importing it registers the words of the books' rules

_PLAIN = '"tree working" minmax(0, 1fr) "tree sizes" 8.2em / minmax(0, 56fr) minmax(0, 44fr)'
_WITH_REGIONS = (
    '"tree working regions" minmax(0, 1fr) "tree working sizes" 8.2em'
    " / minmax(0, 39fr) minmax(0, 34fr) minmax(0, 27fr)"
)
_NODES_A_STRETCH = 12_000  # each frame may begin a run, so a large tree travels in short stretches


class _Run:
    """A run of cuts with its errors and its regions. The tree's layout holds still through it."""

    def __init__(self, setting: PlaneSetting, cuts: CutRun) -> None:
        self.cuts, self._setting = cuts, replace(setting, tree=cuts.tree)
        self.curves = growth_curves(cuts.tree, cuts.splits, setting.test)

    @cached_property
    def regions(self) -> Regions:
        return Regions(self._setting, self.cuts.splits, self.cuts.kept.tolist(), self.cuts.stages.start)

    def leaves(self, stage: int) -> int:
        return int(self.curves.sizes[self.cuts.kept[stage - self.cuts.stages.start]])

    def summary(self, stage: int) -> list[str]:
        curves, at = self.curves, self.cuts.kept[stage - self.cuts.stages.start]
        errors = (each[at] for each in (curves.training, curves.test) if each is not None)
        return [str(self.leaves(stage)), *(measured_text(error, curves.measure) for error in errors)]


def decisions_scene(
    setting: PlaneSetting, pruning: Pruning, caveat: str = "", regions: bool = False
) -> Scene:
    """Frame k shows the tree after k decisions, with the next one marked. `caveat` is said at the end."""
    decisions, last = pruning.decisions, len(pruning.decisions)
    changes = [0, *(k for k, made in enumerate(decisions) if made.outcome is not Outcome.KEPT), last]
    starts = [*run_starts(pruning), last + 1]

    @lru_cache(maxsize=8)
    def run(number: int) -> _Run:
        return _Run(setting, CutRun.of(pruning, range(starts[number], starts[number + 1])))

    grown, finished = run(0), run(len(starts) - 2)
    head = _head(setting, grown.curves.measure)
    before = markup.row([_("Grown"), *grown.summary(0)], 1)
    after = markup.row([_("Pruned"), *finished.summary(last)], 1)

    def frame(stage: int) -> Frame:
        now = run(bisect.bisect_right(starts, stage) - 1)
        tree = now.cuts.tree
        view = TreeView(tree, now.cuts.is_split(stage), still=True)
        if stage < last:
            view, made = _marked(view, pruning, now.cuts, stage), decisions[stage]
            sentence, working = _decision_text(view, made), _working(made, setting)
            place = _("Decision {number} of {total}").format(number=stage + 1, total=last)
        else:
            sentence = _ending(grown.leaves(0), now.leaves(stage), last)
            working, place = _tally(decisions, caveat), _("The pruned tree")
        working += _whole(pruning, stage)
        picture = tree_picture(view)
        current = markup.row([_("Now"), *now.summary(stage)], 1, "strong")
        panels = {
            "tree": Panel(picture.pieces, leaves_text(now.leaves(stage)), picture.folded),
            "working": Panel(working, _("The arithmetic") if stage < last else _("What was decided")),
            "sizes": Panel(markup.table(head, [before, current, after], 1)),
        }
        if regions:
            panels["regions"] = now.regions.panel(stage)
        lit = None if view.focus is None else (view.focus, int(tree.ends[view.focus]))
        back = changes[max(bisect.bisect_left(changes, stage) - 1, 0)]
        on = changes[min(bisect.bisect_right(changes, stage), len(changes) - 1)]
        return Frame(sentence, place, _WITH_REGIONS if regions else _PLAIN, panels, lit, [(back, on)])

    skips = [(_("Next change"), _("Skip the nodes that stay. With Shift, go back."))]
    stretch = min(max(_NODES_A_STRETCH // len(pruning.grown.is_leaf), 8), 64)
    return Scene(last + 1, frame, _("Decisions taken"), skips, stretch)


def _marked(view: TreeView, pruning: Pruning, cuts: CutRun, stage: int) -> TreeView:
    node, outcome = cuts.judged[stage - cuts.stages.start], pruning.decisions[stage].outcome
    raised = []
    if outcome is Outcome.RAISED:
        successor = pruning.after(stage + 1).origin[pruning.position(stage)]
        raised = [child for child in cuts.tree.children[node] if cuts.tree.origin[child] == successor]
    doomed = [node] if outcome is Outcome.LEAF else []
    return replace(view, focus=node, doomed=doomed, trail=raised if len(raised) == 1 else ())


def _decision_text(view: TreeView, made: Decision) -> str:
    assert view.focus is not None
    routing = view.tree.nodes[view.focus].routing
    assert routing
    node, split = node_label(view.tree, view.focus), split_text(view.tree.data, routing.split)
    return _("{node} asks {split}.").format(node=node, split=split) + f" {phrase(made)}"


def _working(made: Decision, setting: PlaneSetting) -> list[Markup]:
    formulas = [
        Formula(name(line.quantity), line.term, line.quantity in made.compared) for line in made.working()
    ]
    words = [grounds(made)]
    if setting.validation and setting.tree.data.regression:
        words.append(_("An error here is a sum of squares."))
    elif setting.validation and setting.tree.loss is not None:
        words.append(_("Each mistake counts by its loss."))
    table = evidence(made, setting.tree)
    return [markup.aside(" ".join(words)), *table, *markup.box("sl-decision", formulas_html(formulas))]


def _whole(pruning: Pruning, stage: int) -> list[Markup]:
    """The whole tree's cost as it stands; at the end, also what it was."""
    labels = {stage: _("The whole tree now: {quantity}")}
    if stage == len(pruning.decisions):
        labels = {0: _("Before pruning: {quantity}"), stage: _("After pruning: {quantity}")}
    lines = ((label, pruning.whole(count)) for count, label in labels.items())
    formulas = [
        Formula(label.format(quantity=name(line.quantity).lower()), line.term)
        for label, line in lines
        if line
    ]
    return markup.box("sl-decision sl-whole", formulas_html(formulas)) if formulas else []


def _ending(grown: int, pruned: int, decisions: int) -> str:
    if grown == 1:
        return _("This tree is a single leaf, so there is nothing to prune.")
    if not decisions:
        return _("With these settings no node is judged, so the tree stays as it was grown.")
    if pruned == grown:
        return _("Pruning is done, and the tree still has {leaves}.").format(leaves=leaves_text(grown))
    return _("Pruning is done: the tree went from {before} to {after}.").format(
        before=leaves_text(grown), after=leaves_text(pruned)
    )


def _tally(decisions: list[Decision], caveat: str) -> list[Markup]:
    labels = {
        Outcome.KEPT: _("It stays"),
        Outcome.LEAF: _("It becomes a leaf"),
        Outcome.RAISED: _("A branch is raised"),
        Outcome.REGROUPED: _("Its branches are tidied"),
    }
    times = Counter(made.outcome for made in decisions)
    rows = [
        markup.row([label, str(times[outcome])], 1) for outcome, label in labels.items() if times[outcome]
    ]
    return [
        *(markup.table([_("Decision on a node"), _("Times")], rows, 1) if rows else []),
        markup.aside(caveat if decisions else ""),
    ]


def _head(setting: PlaneSetting, measure: ErrorMeasure) -> list[str]:
    training, test, validation = _("Training error"), _("Test error"), _("Validation error")
    if measure is ErrorMeasure.LOSS:
        training, test, validation = _("Training loss"), _("Test loss"), _("Validation loss")
    other = [validation if setting.validation else test] if len(setting.test) else []
    return [_("Tree"), _("Leaves"), training, *other]
