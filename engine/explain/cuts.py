"""Node-by-node pruning as runs of cuts. Within a run, every stage is a subtree of the one that began it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Ints
from engine.pruning.decisions import Outcome, Pruning
from engine.tree import Tree


def run_starts(pruning: Pruning) -> list[int]:
    """The stages that begin a run: the first, and each that follows a raising or a regrouping."""
    moves = (Outcome.RAISED, Outcome.REGROUPED)
    return [0, *(number for number, made in enumerate(pruning.decisions, 1) if made.outcome in moves)]


@dataclass(frozen=True, eq=False)
class CutRun:
    """Stage k is the tree after k decisions. Nodes are numbered as in `tree`, which is the first stage."""

    tree: Tree
    stages: range
    judged: list[int]  # the node that the decision at each stage is about
    cut_at: Ints  # the first stage at which each node no longer splits

    @classmethod
    def of(cls, pruning: Pruning, stages: range) -> "CutRun":
        tree = pruning.after(stages.start) if stages.start else pruning.grown
        decisions, inner = pruning.decisions[stages.start : stages.stop], np.flatnonzero(~tree.is_leaf)
        by_origin = dict(zip(np.asarray(tree.origin)[inner].tolist(), inner.tolist(), strict=True))
        judged = [by_origin[made.node] for made in decisions]
        cut_at = np.full(len(tree.is_leaf), stages.stop)
        for stage, node, made in reversed(list(zip(stages, judged, decisions, strict=False))):
            if made.outcome is Outcome.LEAF:
                cut_at[node : tree.ends[node]] = stage + 1
        return cls(tree, stages, judged, np.where(tree.is_leaf, 0, cut_at))

    def is_split(self, stage: int) -> Bools:
        return self.cut_at > stage

    @cached_property
    def splits(self) -> list[int]:
        """The inner nodes in the order that undoes the cuts, parents first."""
        order = np.lexsort((self.tree.depths, -self.cut_at))
        return order[self.cut_at[order] > 0].tolist()

    @cached_property
    def kept(self) -> Ints:
        """How many of `splits` each stage has."""
        return len(self.cut_at) - np.searchsorted(np.sort(self.cut_at), np.array(self.stages), side="right")
