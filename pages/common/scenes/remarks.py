"""The small print under a node's outcome: ties, rows with a missing value, and a leaf's vote."""

import numpy as np

from engine.explain.methods import shown_measures
from engine.explain.replay import Replay
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.splits import UNDECIDED, Split
from engine.tree import Tree
from pages.common.locale import _
from pages.common.wording.splits import all_of, rows_text, split_text


def rows_taking(rows: Rows, split: Split, branch: int) -> float:
    """Part of a row counts as a part, as it does in the node's size."""
    return float(rows.shares[split.branches(rows.values(split.feature)) == branch].sum())


def tied_with(replay: Replay, node: int, scored: ScoredSplit) -> str:
    """The splits that are as good as a winner, in words; empty if there are none."""
    own, measure = replay.scored_splits(node, scored.split.feature), shown_measures(replay.tree.grower)[-1]
    level = [own[int(number)] for number in np.flatnonzero(own.tied)[:5]] if own else []
    # Cuts of equal gain can differ in the measure that the sentence gives.
    tied = [other.split for other in level if replay.record(node).tie(other, scored, measure)]
    tied += [winner.split for winner in replay.record(node).search_result.winners[1:5]]
    others = [split_text(replay.tree.data, split) for split in tied if split != scored.split]
    return all_of(others[:3] + ["…"] * (len(others) > 3))


def on_undecided(replay: Replay, node: int) -> list[str]:
    routing = replay.tree.nodes[node].routing
    assert routing
    waiting = rows_taking(replay.record(node).rows, routing.split, UNDECIDED)
    if not waiting or routing.surrogates:
        return []
    if not any(routing.fallback):
        sentence = _("With no value here: {rows}. Such a row goes no further, and this node answers for it.")
    elif max(routing.fallback) < 1:
        sentence = _(
            "With no value here: {rows}. Each goes down every branch, in proportion to the branch's size."
        )
    else:
        sentence = _("With no value here: {rows}. Such a row follows the largest branch.")
    return [sentence.format(rows=rows_text(waiting))]


def on_vote(tree: Tree, node: int) -> list[str]:
    """Why a leaf's class is not simply its commonest."""
    if tree.data.regression:
        return []
    facts, loss = tree.nodes[node], tree.loss
    if len(tied := tree.tied_classes(facts.value)) > 1:
        if tree.predictions[node] == tied[0]:
            remark = _("The vote is tied between {classes}, and the first of them is taken.")
        else:
            remark = _("The vote is tied between {classes}, and the rounding of the weights decides.")
        return [remark.format(classes=all_of(str(tree.data.classes[code]) for code in tied[:6]))]
    if loss is not None and facts.class_counts[int(tree.predictions[node])] < facts.class_counts.max():
        return [_("That is not its commonest class, but it is the cheapest answer under the loss matrix.")]
    return []
