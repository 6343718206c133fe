"""One case's way down a tree, and the arithmetic of the answer that it gets."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.dataset import Feature
from engine.model import Model, Vote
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
    SHARED = auto()  # a part of it goes down each branch
    STAYS = auto()  # nothing does, so this inner node answers
    LEAF = auto()


@dataclass(frozen=True)
class Passage:
    node: int
    share: float  # how much of the case gets here
    routing_rule: RoutingRule
    onward: tuple[tuple[int, float], ...] = ()  # the children that it goes on to, each with its part
    unknown: UnknownValue | None = None
    surrogate: Surrogate | None = None


def descend(tree: Tree, case: Floats) -> list[Passage]:
    """The nodes that an encoded case reaches, parents first, by the same walk that predicts."""
    return [_passage(tree, node, shares.item(), case) for node, _, shares in tree.walk(case[:, None])]


def _passage(tree: Tree, node: int, share: float, case: Floats) -> Passage:
    routing = tree.nodes[node].routing
    if routing is None:
        return Passage(node, share, RoutingRule.LEAF)
    going = routing.route(case[:, None], np.arange(1)).ravel().tolist()
    onward = tuple((child, part) for child, part in zip(tree.children[node], going, strict=True) if part)
    feature = routing.split.feature
    if _decides(routing.split, case):
        if np.isnan(case[feature]):
            return Passage(node, share, RoutingRule.MISSING_BRANCH, onward, UnknownValue.MISSING)
        return Passage(node, share, RoutingRule.ANSWER, onward)
    unknown = why_unknown(tree.data.features[feature], case[feature]) or UnknownValue.ABSENT
    if surrogate := _stand_in(routing, case):
        return Passage(node, share, RoutingRule.SURROGATE, onward, unknown, surrogate)
    return Passage(
        node,
        share,
        (RoutingRule.STAYS, RoutingRule.LARGEST, RoutingRule.SHARED)[min(len(onward), 2)],
        onward,
        unknown,
    )


def branch_taken(split: Split, case: Floats) -> int:
    return int(split.branches(case[[split.feature]]).item())


def _decides(split: Split, case: Floats) -> bool:
    return branch_taken(split, case) != UNDECIDED


def _stand_in(routing: Routing, case: Floats) -> Surrogate | None:
    return next((each for each in routing.surrogates if _decides(each.split, case)), None)


def why_unknown(feature: Feature, value: float) -> UnknownValue | None:
    if np.isnan(value):
        return UnknownValue.MISSING
    return UnknownValue.UNSEEN if feature.levels is not None and value == len(feature.levels) else None


def asked_features(model: Model) -> list[int]:
    """Those of its splits and their surrogates. No other feature can change an answer."""
    routings = [node.routing for tree in model.trees for node in tree.nodes if node.routing]
    stand_ins = {surrogate.split.feature for routing in routings for surrogate in routing.surrogates}
    return sorted({routing.split.feature for routing in routings} | stand_ins)


@dataclass(frozen=True, eq=False)
class Answer:
    decision: float  # the mean, or the position of the class
    estimates: Floats  # what the decision is made from
    probabilities: Floats  # what is reported
    tied: bool  # another class is just as likely or, with a loss matrix, just as cheap

    @classmethod
    def of(cls, model: Model, case: Floats) -> "Answer":
        estimates = model.estimate(case[:, None])
        tied = not model.data.regression and len(model.tied_classes(estimates[0])) > 1
        return cls(model.decide(estimates).item(), estimates[0], model.probabilities(case[:, None])[0], tied)

    @property
    def tempered(self) -> bool:
        return not np.allclose(self.estimates, self.probabilities, rtol=0, atol=TOLERANCE)

    def expected_loss(self, loss: Floats, answer: int) -> Term:
        """Σ p(k) · L(k, answer) over the true classes k."""
        others = [k for k in np.flatnonzero(self.estimates).tolist() if k != answer]
        return total(number(self.estimates[k]) * number(loss[k, answer]) for k in others)


def blend(tree: Tree, ends: list[Passage], column: int) -> Term:
    """Σ share · value over the leaves that a shared case reaches, for one class or for the mean."""
    return total(number(end.share) * number(tree.nodes[end.node].value[column]) for end in ends)


def tally(votes: list[Vote], n_classes: int) -> Floats:
    """The strength of the votes for each class."""
    labels, strengths = [vote.label for vote in votes], [vote.strength for vote in votes]
    return np.bincount(labels, strengths, n_classes).astype(float)
