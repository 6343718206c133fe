"""Weakest-link pruning: for every α, the subtree that minimises C_α(T) = R(T) + α|T|."""

import heapq
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import pandas as pd

from engine.arrays import Bools, Floats, Ints

if TYPE_CHECKING:
    from engine.tree import Tree

_SAME_ALPHA = 1e-10  # relative


class Risk(StrEnum):
    """What R(T) sums over the leaves. In regression each is the sum of squares."""

    IMPURITY = "impurity"
    ERRORS = "errors"
    LOSS = "loss"


def node_risks(tree: "Tree", risk: Risk) -> Floats:
    """R(t): each node's risk if it were a leaf."""
    if tree.data.regression and tree.grower.outline:
        return _squared_errors(tree)
    if tree.data.regression or risk is Risk.IMPURITY:
        return tree.totals
    loss = tree.loss
    if loss is None or risk is Risk.ERRORS:
        loss = 1 - np.eye(len(tree.classes))
    return (tree.nodes.contents.weighted_counts * loss.T[tree.predictions.astype(np.intp)]).sum(axis=1)


def _squared_errors(tree: "Tree") -> Floats:
    """A leaf that was given its value need not predict its rows' mean."""
    data, sums = tree.data, np.zeros(len(tree.nodes))
    for nodes, index, shares, _ in tree.descend(data.values):
        np.add.at(sums, nodes, shares * data.weights[index] * (data.y[index] - tree.predictions[nodes]) ** 2)
    return sums


class Link(NamedTuple):
    """An inner node of a subtree, with what cutting its branch would cost."""

    node: int
    risk: float  # R(t)
    branch_risk: float  # R(T_t)
    leaves: int  # |T_t|

    @property
    def g(self) -> float:
        """The risk added for each leaf saved. Only leaves with labels of their own can make it negative."""
        added = self.risk - self.branch_risk
        rounding = _SAME_ALPHA * self.branch_risk + 1e-12
        return (added if added < -rounding else max(added, 0)) / (self.leaves - 1)


@dataclass(frozen=True, eq=False)
class PruningPath:
    """Step 0 is the whole tree, and the last the root alone. Step k is best from alphas[k] to the next."""

    tree: "Tree"
    risk: Risk
    node_risks: Floats
    alphas: Floats  # on the scale of a total risk
    cut_at: Ints  # the first step at which each node no longer splits

    @classmethod
    def of(cls, tree: "Tree", risk: Risk) -> "PruningPath":
        risks = node_risks(tree, risk)
        return cls.from_collapses(tree, risk, _collapses(tree, risks.tolist()))

    @classmethod
    def from_collapses(cls, tree: "Tree", risk: Risk, collapses: list[float]) -> Self:
        """From the α at which each inner node would become a leaf if its ancestors stood."""
        capped = list(collapses)
        for node, parent in enumerate(tree.parents[1:].tolist(), start=1):
            capped[node] = min(capped[node], capped[parent])
        alphas, cut_at = [0.0], np.zeros(len(capped), dtype=np.intp)
        for node in sorted(np.flatnonzero(~tree.is_leaf).tolist(), key=capped.__getitem__):
            if len(alphas) == 1 or capped[node] > alphas[-1] * (1 + _SAME_ALPHA):
                alphas.append(capped[node])
            cut_at[node] = len(alphas) - 1
        return cls(tree, risk, node_risks(tree, risk), np.array(alphas), cut_at)

    def __len__(self) -> int:
        return len(self.alphas)

    @cached_property
    def gone_at(self) -> Ints:
        """The first step that lacks each node: it is a leaf from `cut_at` until then."""
        return np.concatenate([[len(self)], self.cut_at[self.tree.parents[1:]]])

    def _over_leaves(self, amounts: Floats) -> Floats:
        arriving = np.bincount(self.cut_at, amounts, len(self) + 1)
        leaving = np.bincount(self.gone_at, amounts, len(self) + 1)
        return (arriving - leaving).cumsum()[:-1]

    @cached_property
    def risks(self) -> Floats:
        """R(T) at each step."""
        stands = self.cut_at < self.gone_at
        return self._over_leaves(self.node_risks * stands)

    @cached_property
    def n_leaves(self) -> Ints:
        return self._over_leaves(np.ones(len(self.cut_at))).astype(np.intp)

    @property
    def total_weight(self) -> float:
        return float(self.tree.grower.criterion.weight(self.tree.nodes[0].weighted_counts))

    @property
    def ccp_alphas(self) -> Floats:
        """α per row. It is scikit-learn's `ccp_alpha` when the risk is impurity."""
        return self.alphas / self.total_weight

    @property
    def cps(self) -> Floats:
        """α over the root's risk. It is rpart's `cp` when the risk is errors, loss or squares."""
        return self.alphas / (self.node_risks[0] or 1)

    @property
    def typical_alphas(self) -> Floats:
        """An α to stand for each step: the geometric mean of the ends of its range. The root's has no end."""
        typical = np.append(np.sqrt(self.alphas[:-1]) * np.sqrt(self.alphas[1:]), np.inf)
        # After step 0 even a range that starts at 0 cuts the splits that gain nothing.
        typical[1:] = np.maximum(typical[1:], np.finfo(float).tiny)
        return typical

    def table(self) -> pd.DataFrame:
        scales = {"alpha": self.alphas, "ccp_alpha": self.ccp_alphas, "cp": self.cps}
        return pd.DataFrame({"leaves": self.n_leaves, "risk": self.risks} | scales)

    def __repr__(self) -> str:
        return repr(self.table())

    def step(self, alpha: float) -> int:
        """The smallest best subtree for α. As in scikit-learn, α = 0 prunes nothing."""
        reached = np.searchsorted(self.alphas, alpha * (1 + _SAME_ALPHA), side="right")
        return int(reached) - 1 if alpha > 0 else 0

    def subtree(self, step: int) -> "Tree":
        return self.tree.collapse(np.flatnonzero(self.cut_at <= step)) if step else self.tree

    def prune(self, alpha: float) -> "Tree":
        return self.subtree(self.step(alpha))

    def leaves(self, step: int) -> Bools:
        return (self.cut_at <= step) & (step < self.gone_at)

    def links(self, step: int, most: int | None = None) -> list[Link]:
        """A subtree's inner nodes: first those that the next step cuts, then the rest by g(t)."""
        leaves, inner = self.leaves(step), np.flatnonzero(self.cut_at > step)
        running = np.cumsum([np.append(0, self.node_risks * leaves), np.append(0, leaves)], axis=1)
        branch_risks, sizes = running[:, self.tree.ends[inner]] - running[:, inner]
        g = (self.node_risks[inner] - branch_risks) / (sizes - 1)
        cut_next = self.cut_at[inner] == step + 1
        order = np.lexsort((inner, np.where(cut_next, -np.inf, g)))[:most]
        links = []
        for t, size in zip(inner[order].tolist(), sizes[order], strict=True):
            branch = slice(t, self.tree.ends[t])
            branch_risk = self.node_risks[branch] @ leaves[branch]
            links.append(Link(t, float(self.node_risks[t]), float(branch_risk), int(size)))
        return links

    def splits(self) -> tuple[list[int], Ints]:
        """The inner nodes in the order that undoes the pruning, and how many of them each step keeps."""
        inner = np.flatnonzero(self.cut_at)
        kept = len(inner) - np.bincount(self.cut_at[inner], minlength=len(self)).cumsum()
        return inner[np.argsort(-self.cut_at[inner], kind="stable")].tolist(), kept


def _collapses(tree: "Tree", risks: list[float]) -> list[float]:
    """Each node's g(t) = (R(t) − R(T_t)) / (|T_t| − 1) at the moment that it is the weakest link.

    From the leaves up, a node keeps a heap of the cuts beneath it, strongest first. Those at least as strong
    as its own are still uncut when its turn comes, so they go with it and count in its g.
    """
    collapses = [0.0] * len(risks)
    heaps: dict[int, list[tuple[float, float, int]]] = {}  # (−g, risk added, leaves saved)
    for node in reversed(np.flatnonzero(~tree.is_leaf).tolist()):
        children = tree.children[node]
        beneath, *smaller = sorted((heaps.pop(child, []) for child in children), key=len, reverse=True)
        for cut in (cut for heap in smaller for cut in heap):
            heapq.heappush(beneath, cut)
        added, saved = risks[node] - sum(risks[child] for child in children), len(children) - 1
        while beneath and -beneath[0][0] >= added / saved:
            _, more_added, more_saved = heapq.heappop(beneath)
            added, saved = added + more_added, saved + more_saved
        collapses[node] = added / saved if added > _SAME_ALPHA * risks[node] else 0.0
        heapq.heappush(beneath, (-collapses[node], added, saved))
        heaps[node] = beneath
    return collapses
