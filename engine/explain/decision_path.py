"""One case's way down a tree, and the arithmetic of the answer that it gets."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats
from engine.dataset import Feature
from engine.methods.quinlan.boosting import Ensemble
from engine.model import Model, Vote
from engine.splits import UNDECIDED, Division, Split, Surrogate
from engine.terms import Term, number, total
from engine.tree import Tree


class Doubt(Enum):
    """Why a node's question has no plain answer."""

    MISSING = auto()
    UNSEEN = auto()  # a level that no training row has
    ABSENT = auto()  # a level that no training row brought to this node


class Way(Enum):
    """What moves a case on from a node."""

    ANSWER = auto()
    GAP_BRANCH = auto()  # the split itself has a place for gaps
    SURROGATE = auto()
    LARGEST = auto()
    SHARED = auto()  # a part of it goes down each branch
    STAYS = auto()  # nothing does, so this inner node answers
    LEAF = auto()


@dataclass(frozen=True)
class Passage:
    node: int
    share: float  # how much of the case gets here
    way: Way
    onward: tuple[tuple[int, float], ...] = ()  # the children that it goes on to, each with its part
    doubt: Doubt | None = None
    surrogate: Surrogate | None = None


def descend(tree: Tree, case: Floats) -> list[Passage]:
    """The nodes that an encoded case reaches, parents first, by the same walk that predicts."""
    return [_passage(tree, node, shares.item(), case) for node, _, shares in tree.walk(case[:, None])]


def _passage(tree: Tree, node: int, share: float, case: Floats) -> Passage:
    division = tree.nodes[node].division
    if division is None:
        return Passage(node, share, Way.LEAF)
    going = division.route(case[:, None], np.arange(1)).ravel().tolist()
    onward = tuple((child, part) for child, part in zip(tree.children[node], going, strict=True) if part)
    feature = division.split.feature
    if _decides(division.split, case):
        if np.isnan(case[feature]):
            return Passage(node, share, Way.GAP_BRANCH, onward, Doubt.MISSING)
        return Passage(node, share, Way.ANSWER, onward)
    doubt = doubt_about(tree.data.features[feature], case[feature]) or Doubt.ABSENT
    if surrogate := _stand_in(division, case):
        return Passage(node, share, Way.SURROGATE, onward, doubt, surrogate)
    return Passage(node, share, (Way.STAYS, Way.LARGEST, Way.SHARED)[min(len(onward), 2)], onward, doubt)


def branch_taken(split: Split, case: Floats) -> int:
    return int(split.branches(case[[split.feature]]).item())


def _decides(split: Split, case: Floats) -> bool:
    return branch_taken(split, case) != UNDECIDED


def _stand_in(division: Division, case: Floats) -> Surrogate | None:
    return next((each for each in division.surrogates if _decides(each.split, case)), None)


def doubt_about(feature: Feature, value: float) -> Doubt | None:
    if np.isnan(value):
        return Doubt.MISSING
    return Doubt.UNSEEN if feature.levels is not None and value == len(feature.levels) else None


def asked_features(model: Model) -> list[int]:
    """Those of its splits and their surrogates. No other feature can change an answer."""
    divisions = [node.division for tree in model.trees for node in tree.nodes if node.division]
    stand_ins = {surrogate.split.feature for division in divisions for surrogate in division.surrogates}
    return sorted({division.split.feature for division in divisions} | stand_ins)


@dataclass(frozen=True, eq=False)
class Answer:
    decision: float  # the mean, or the position of the class
    estimates: Floats  # what the decision is made from
    probabilities: Floats  # what is reported

    @classmethod
    def of(cls, model: Model, case: Floats) -> "Answer":
        estimates = model.estimate(case[:, None])
        return cls(model.decide(estimates).item(), estimates[0], model.probabilities(case[:, None])[0])

    @property
    def tempered(self) -> bool:
        return not np.allclose(self.estimates, self.probabilities, rtol=0, atol=TOLERANCE)

    def tied(self, loss: Floats | None) -> bool:
        """Whether another class is just as likely or, with a loss matrix, just as cheap."""
        merits = self.estimates if loss is None else -self.estimates @ loss / (loss.max() or 1)
        return int(np.sum(merits >= merits.max() - TOLERANCE)) > 1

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


def rules_behind(model: Model, vote: Vote, case: Floats) -> list[Vote]:
    """The rules that made up the vote of one of a boosted model's rule sets."""
    assert isinstance(model, Ensemble)
    return model.rounds[vote.number].model.votes(case)
