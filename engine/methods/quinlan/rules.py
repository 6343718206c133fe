"""A tree rewritten as rules that may overlap, after Quinlan's "C4.5: Programs for Machine Learning"."""

from dataclasses import dataclass

import numpy as np

from engine import jobs
from engine.arrays import Bools, Floats, Ints, first_best
from engine.dataset import Dataset
from engine.methods.quinlan.pessimistic import SLACK, estimated_errors
from engine.model import Ensemble, Vote, Voter
from engine.splits import Condition
from engine.tree import Tree


def holds(condition: Condition, values: Floats) -> Bools:
    """For each encoded row. A missing value meets only a condition that names the missing values."""
    x = values[condition.feature]
    if condition.levels is not None:
        met = np.isin(x, condition.levels)
    else:
        met = x >= condition.low if condition.includes_low else x > condition.low
        met &= x <= condition.high if condition.includes_high else x < condition.high
    return met | (np.isnan(x) & condition.missing)


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]  # one a feature
    label: int  # the position of the class
    cover: float  # the training weight that it matches,
    correct: float  # and how much of that is of its class

    @property
    def confidence(self) -> float:
        return (self.correct + 1) / (self.cover + 2)

    def matches(self, values: Floats) -> Bools:
        met = np.ones(values.shape[1], dtype=bool)
        for condition in self.conditions:
            met &= holds(condition, values)
        jobs.pulse()
        return met


@dataclass(frozen=True, eq=False, repr=False)
class RuleSet(Ensemble):
    tree: Tree
    rules: tuple[Rule, ...]  # by class, the most confident first
    default: int  # the class of a row that no rule matches

    def __repr__(self) -> str:
        return f"<RuleSet: {len(self.rules)} rules>"

    @property
    def trees(self) -> tuple[Tree, ...]:
        return (self.tree,)

    def estimate(self, values: Floats) -> Floats:
        """Each class's share of the votes. Every matching rule votes with its confidence."""
        votes = np.zeros((values.shape[1], len(self.classes)))
        for rule in self.rules:
            votes[rule.matches(values), rule.label] += rule.confidence
        votes[~votes.any(axis=1), self.default] = 1
        return votes / votes.sum(axis=1, keepdims=True)

    def merits(self, estimates: Floats) -> Floats:
        """The costs chose each rule's class, so they do not count again."""
        return estimates

    def votes(self, row: Floats) -> list[Vote]:
        return [
            Vote(Voter.RULE, number, rule.label, rule.confidence, rule.conditions)
            for number, rule in enumerate(self.rules)
            if rule.matches(row.reshape(-1, 1))[0]
        ] or [Vote(Voter.DEFAULT, 0, self.default, 1.0)]


def rule_set(tree: Tree, confidence: float) -> RuleSet:
    """A rule for each leaf, made as general as the data bear; then those that add nothing are dropped."""
    data = tree.data
    leaves = [leaf for leaf in np.flatnonzero(tree.is_leaf).tolist() if leaf and tree.nodes[leaf].n]
    rules = list(dict.fromkeys(_generalised(tree, leaf, confidence) for leaf in leaves))
    rules = _useful(data, [rule for rule in rules if rule.conditions and rule.correct])
    unmatched = data.weights.copy()
    for rule in rules:
        unmatched[rule.matches(data.values)] = 0
    default = int(first_best(data.class_totals(unmatched if unmatched.any() else data.weights)))
    rules.sort(key=lambda rule: (rule.label, -rule.confidence))
    return RuleSet(data, tree.loss, tree, tuple(rules), default)


def _generalised(tree: Tree, leaf: int, confidence: float) -> Rule:
    """Drop conditions one at a time, while the pessimistic error rate does not rise."""
    data, label = tree.data, int(tree.predictions[leaf])
    conditions = [tree.condition(node) for node in tree.lineage(leaf)[1:]]
    jobs.pulse()
    failed = ~np.array([holds(condition, data.values) for condition in conditions])
    weights = np.array([data.weights, data.weights * (data.y != label)])  # all, and the wrong
    while True:
        failures = failed.sum(axis=0)
        matched, near = weights @ (failures == 0), failures == 1
        without = matched + failed[:, near] @ weights[:, near].T
        rates = np.array([_error_rate(cover, wrong, confidence) for cover, wrong in without.tolist()])
        if len(conditions) == 1 or rates.min() > _error_rate(matched[0], matched[1], confidence) + SLACK:
            break
        dropped = int(first_best(-rates))
        del conditions[dropped]
        failed = np.delete(failed, dropped, axis=0)
    merged: dict[int, Condition] = {}
    for condition in sorted(conditions, key=lambda condition: condition.feature):
        merged[condition.feature] = merged.get(condition.feature, condition) & condition
    return Rule(tuple(merged.values()), label, float(matched[0]), float(matched[0] - matched[1]))


def _error_rate(cover: float, wrong: float, confidence: float) -> float:
    return estimated_errors(cover, wrong, confidence) / cover if cover > SLACK else 1.0


def _useful(data: Dataset, rules: list[Rule]) -> list[Rule]:
    """Least confident first, a rule goes if the others then get at least as much weight right."""
    rules = sorted(rules, key=lambda rule: rule.confidence)
    covers = [np.flatnonzero(rule.matches(data.values)) for rule in rules]
    votes = np.zeros((len(data), len(data.classes)))
    for rule, rows in zip(rules, covers, strict=True):
        votes[rows, rule.label] += rule.confidence

    def right(rows: Ints, cast: Floats) -> float:
        return float(data.weights[rows] @ ((first_best(cast) == data.y[rows]) & (cast.max(axis=1) > SLACK)))

    kept = []
    for rule, rows in zip(rules, covers, strict=True):
        without = votes[rows]
        without[:, rule.label] -= rule.confidence
        if right(rows, without) >= right(rows, votes[rows]) - SLACK:
            votes[rows] = without
        else:
            kept.append(rule)
    return kept
