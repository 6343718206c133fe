"""One case's way down a tree, and the arithmetic of the answer that it gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats, first_best
from engine.dataset import Feature
from engine.model import Ensemble, Model, Vote
from engine.splits import UNDECIDED, Routing, Split, Surrogate
from engine.terms import Term, number, total
from engine.tree import Tree


class UnknownValue(Enum):
    """Why a node's question has no plain answer."""

    MISSING = auto()
    UNSEEN = auto()  # a level that no training row has
    ABSENT = auto()  # a level that no training row brought to this node


class RoutingRule(Enum):
    """What moves a case on from a node."""

    ANSWER = auto()
    MISSING_BRANCH = auto()  # the split itself has a place for missing values
    SURROGATE = auto()
    LARGEST = auto()
    FIRST_OF_LARGEST = auto()  # several branches took equally many rows
    SHARED = auto()  # a part of it goes down each branch
    STAYS = auto()  # nothing does, so this inner node answers
    LEAF = auto()


@dataclass(frozen=True)
class PathNode:
    node: int
    share: float  # how much of the case gets here
    routing_rule: RoutingRule
    children: tuple[tuple[int, float], ...] = ()  # the children that it goes on to, each with its part
    unknown: UnknownValue | None = None
    surrogate: Surrogate | None = None


def decision_path(tree: Tree, case: Floats) -> list[PathNode]:
    """The nodes that an encoded case reaches, parents first, by the same walk that predicts."""
    return [_path_node(tree, node, shares.item(), case) for node, _, shares in tree.walk(case[:, None])]


def _path_node(tree: Tree, node: int, share: float, case: Floats) -> PathNode:
    routing = tree.nodes[node].routing
    if routing is None:
        return PathNode(node, share, RoutingRule.LEAF)
    going = routing.route(case[:, None], np.arange(1)).ravel().tolist()
    children = tuple((child, part) for child, part in zip(tree.children[node], going, strict=True) if part)
    feature = routing.split.feature
    if _decides(routing.split, case):
        if np.isnan(case[feature]):
            return PathNode(node, share, RoutingRule.MISSING_BRANCH, children, UnknownValue.MISSING)
        return PathNode(node, share, RoutingRule.ANSWER, children)
    unknown = why_unknown(tree.data.features[feature], case[feature]) or UnknownValue.ABSENT
    if surrogate := _surrogate(routing, case):
        return PathNode(node, share, RoutingRule.SURROGATE, children, unknown, surrogate)
    if len(children) != 1:
        return PathNode(node, share, RoutingRule.SHARED if children else RoutingRule.STAYS, children, unknown)
    tied = _largest_branches(tree, node, routing.split)
    is_first = len(tied) > 1 and tree.branch(children[0][0]) == tied[0]
    rule = RoutingRule.FIRST_OF_LARGEST if is_first else RoutingRule.LARGEST
    return PathNode(node, share, rule, children, unknown)


def _largest_branches(tree: Tree, node: int, split: Split) -> list[int]:
    branches = split.branches(tree.data.values[split.feature, tree.rows(node).index])
    sizes = np.bincount(branches[branches != UNDECIDED], minlength=split.n_branches)
    return np.flatnonzero(sizes == sizes.max()).tolist()


def path_ends(path: Sequence[PathNode]) -> list[PathNode]:
    """Where the case comes to rest, the largest share first."""
    return sorted((step for step in path if not step.children), key=lambda end: -end.share)


def branch_taken(split: Split, case: Floats) -> int:
    return int(split.branches(case[[split.feature]]).item())


def _decides(split: Split, case: Floats) -> bool:
    return branch_taken(split, case) != UNDECIDED


def _surrogate(routing: Routing, case: Floats) -> Surrogate | None:
    return next((each for each in routing.surrogates if _decides(each.split, case)), None)


def why_unknown(feature: Feature, value: float) -> UnknownValue | None:
    if np.isnan(value):
        return UnknownValue.MISSING
    return UnknownValue.UNSEEN if feature.levels is not None and value == len(feature.levels) else None


def asked_features(model: Model) -> list[int]:
    """Those of its splits and their surrogates. No other feature can change an answer."""
    features: set[int] = set()
    for tree in model.trees:
        features.update(tree.features[~tree.is_leaf].tolist())
        for node in np.flatnonzero(tree.has_surrogates).tolist():
            if routing := tree.nodes[node].routing:
                features.update(surrogate.split.feature for surrogate in routing.surrogates)
    return sorted(features)


@dataclass(frozen=True, eq=False)
class Prediction:
    decision: float  # the mean, or the position of the class
    estimates: Floats  # what the decision is made from
    probabilities: Floats  # what is reported
    tied: list[int]  # the classes that are as likely or, with a loss matrix, as cheap; empty if no other is

    @classmethod
    def of(cls, model: Model, case: Floats) -> "Prediction":
        estimates = model.estimate(case[:, None])
        best = [] if model.data.regression else model.tied_classes(estimates[0])
        decision, probabilities = model.decide(estimates).item(), model.probabilities(case[:, None])[0]
        return cls(decision, estimates[0], probabilities, best if len(best) > 1 else [])

    @property
    def smoothed(self) -> bool:
        return not np.allclose(self.estimates, self.probabilities, rtol=0, atol=TOLERANCE)

    def expected_loss(self, loss: Floats, answer: int) -> Term:
        """Σ p(k) · L(k, answer) over the true classes k."""
        others = [k for k in np.flatnonzero(self.estimates).tolist() if k != answer]
        return total(number(self.estimates[k]) * number(loss[k, answer]) for k in others)


def weighted_average(tree: Tree, ends: list[PathNode], column: int) -> Term:
    """Σ share · value over the leaves that a shared case reaches, for one class or for the mean."""
    return total(number(end.share) * number(tree.nodes[end.node].value[column]) for end in ends)


def vote_totals(votes: list[Vote], n_classes: int) -> Floats:
    """The strength of the votes for each class."""
    labels, strengths = [vote.label for vote in votes], [vote.strength for vote in votes]
    return np.bincount(labels, strengths, n_classes).astype(float)


def vote_shares(totals: Floats) -> Floats:
    return totals / (totals.sum() or 1)


def top_classes(shares: Floats, most: int, decision: float | None = None) -> list[int]:
    """All the classes if they are few; otherwise the predicted one and its strongest rivals."""
    if len(shares) <= most:
        return list(range(len(shares)))
    rivals = np.argsort(-shares, kind="stable")[: most - 1].tolist()
    predicted = int(first_best(shares) if decision is None else decision)
    return sorted({predicted, *(code for code in rivals if shares[code] > 0)})


def is_unweighted(tree: Tree, node: int) -> bool:
    """Whether a node's probabilities are the plain shares of its rows, which weights would change."""
    facts = tree.nodes[node]
    return bool(facts.n > 0 and np.allclose(facts.class_counts / facts.n, facts.value))


def staged_decisions(model: Ensemble, case: Floats) -> dict[int, float]:
    """The prediction so far, under the position of each tree that completes a member. Empty if unknown."""
    stages = [answers.item() for answers in model.staged_answers(case[:, None])]
    last_trees = np.cumsum([len(member.trees) for member in model.members], dtype=int) - 1
    return dict(zip(last_trees.tolist(), stages, strict=True)) if len(stages) == len(last_trees) else {}
