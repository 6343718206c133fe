"""One function for each kind of exercise. It returns None if the table does not lend itself to that kind."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from engine.arrays import Floats
from engine.candidates import midpoint
from engine.dataset import Dataset
from engine.evaluation.metrics import Confusion, Statistic, Statistics
from engine.explain.methods import shown_measures
from engine.measures import Measure
from engine.methods.cart import Cart
from engine.practice.answers import PLACES
from engine.practice.mistakes import node_question, score_question, unweighted
from engine.practice.questions import (
    ListQuestion,
    Mark,
    NumberQuestion,
    Question,
    choice,
    lowest,
)
from engine.pruning.cost_complexity import Link, PruningPath, Risk
from engine.record import Record, ScoredSplit
from engine.rows import Rows
from engine.splits import Threshold
from engine.tree import Tree

_MOST_OPTIONS = 4
_MOST_LEAVES = 5
_SCORES = (Measure.WEIGHTED, Measure.GAIN)
_BY_TRUTH = (Statistic.SENSITIVITY, Statistic.SPECIFICITY)
PREDICTIVE_VALUES = (Statistic.POSITIVE_PREDICTIVE_VALUE, Statistic.NEGATIVE_PREDICTIVE_VALUE)
_OTHERS = (*PREDICTIVE_VALUES, Statistic.ACCURACY)


@dataclass(frozen=True)
class Exercise:
    questions: tuple[Question, ...]
    good: bool  # its numbers are friendly, and a wrong method does not pass by luck

    @property
    def places(self) -> int:
        """The decimals to ask for."""
        return max((one.places for one in self.questions if isinstance(one, ListQuestion)), default=PLACES)

    @property
    def is_tiny(self) -> bool:
        return any(one.is_tiny for one in self.questions if isinstance(one, NumberQuestion))


@dataclass(frozen=True)
class NodeImpurity(Exercise):
    record: Record


@dataclass(frozen=True)
class SplitScore(Exercise):
    record: Record
    scored: ScoredSplit
    measure: Measure


@dataclass(frozen=True)
class Thresholds(Exercise):
    record: Record
    feature: int
    values: list[float]  # the different ones, rising


@dataclass(frozen=True)
class RootChoice(Exercise):
    record: Record
    options: list[ScoredSplit]
    measure: Measure


@dataclass(frozen=True)
class Prediction(Exercise):
    tree: Tree
    row: Floats
    leaf: int


@dataclass(frozen=True)
class NextPrune(Exercise):
    path: PruningPath
    links: list[Link]


@dataclass(frozen=True)
class MatrixReading(Exercise):
    data: Dataset
    confusion: Confusion
    positive: int
    truth_in_rows: bool
    asked: Statistics


def root_record(data: Dataset, criterion: str) -> Record:
    return Record(Cart(criterion=criterion).grower(data), Rows.of(data))


def candidates_of(record: Record) -> list[ScoredSplit]:
    found = filter(None, map(record.scored_splits, range(len(record.rows.data.features))))
    return (
        []
        if record.rows.pure
        else [scored_splits[number] for scored_splits in found for number in range(len(scored_splits))]
    )


def node_impurity(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    record = root_record(data, criterion)
    if record.rows.pure:
        return None
    question = node_question(record)[1]
    return NodeImpurity((question,), len(set(record.rows.total)) > 1, record)


def split_score(
    random: RandomState, data: Dataset, criterion: str, measures: Sequence[Measure] = _SCORES
) -> SplitScore | None:
    record = root_record(data, criterion)
    if not (candidates := candidates_of(record)):
        return None
    scored = candidates[random.randint(len(candidates))]
    measure = measures[random.randint(len(measures))]
    question = score_question(record, scored, measure)
    assert question
    return SplitScore((question,), question.telling and scored.sizes.min() > 1, record, scored, measure)


def thresholds(random: RandomState, data: Dataset, criterion: str) -> Thresholds | None:
    record = root_record(data, criterion)
    if not len(numeric := record.rows.columns.numeric):
        return None
    feature = int(random.choice(numeric))
    if not (scored_splits := record.scored_splits(feature)):
        return None
    splits = map(scored_splits.split, range(len(scored_splits)))
    midpoints = tuple(split.threshold for split in splits if isinstance(split, Threshold))
    listed = data.values[feature].tolist()
    values = sorted(set(listed))
    unsorted = tuple(midpoint(feature, *sorted(pair)).threshold for pair in pairwise(listed))
    mistakes = (
        (Mark.VALUES_FOR_MIDPOINTS, tuple(values)),
        (Mark.VALUES_FOR_MIDPOINTS, tuple(values[:-1])),
        (Mark.UNSORTED, unsorted),
    )
    # Enough decimals to tell each midpoint from the values beside it.
    places = max(PLACES, math.ceil(-math.log10(np.diff(values).min() / 3)))
    return Thresholds(
        (ListQuestion(midpoints, mistakes, places),), len(midpoints) > 2, record, feature, values
    )


def root_choice(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    record = root_record(data, criterion)
    return best_among(random, record, candidates_of(record))


def best_among(random: RandomState, record: Record, candidates: list[ScoredSplit]) -> RootChoice | None:
    """The best split among a few of its rivals, and its score."""
    if len(candidates) < 2:
        return None
    data = record.rows.data
    measure = shown_measures(record.grower)[-1]
    best = lowest([scored.measures[measure] for scored in candidates]).index(True)
    rivals = [number for number in random.permutation(len(candidates)).tolist() if number != best]
    options = [candidates[number] for number in sorted([best, *rivals[: _MOST_OPTIONS - 1]])]
    scores = [scored.measures[measure] for scored in options]
    marks = [(Mark.RIGHT, lowest(scores)), (Mark.HIGHEST_FOR_LOWEST, lowest([-score for score in scores]))]
    if not data.regression:
        marks.append((Mark.UNWEIGHTED, lowest([unweighted(record.grower.criterion, t) for t in options])))
    score = score_question(record, candidates[best], measure)
    assert score
    in_halves = not data.regression or (2 * score.answer).is_integer()
    good = score.telling and in_halves
    return RootChoice((choice(*marks), score), good, record, options, measure)


def leaf_of(tree: Tree, row: Floats) -> int:
    return max(node for node, _index, _shares in tree.walk(row[:, None]))


def prediction(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    return prediction_by(random, Cart(criterion=criterion, max_depth=2).learn(data, {}))


def prediction_by(random: RandomState, tree: Tree) -> Prediction | None:
    """A new row, which often lies exactly on a threshold."""
    if tree.n_leaves < 2:
        return None
    data = tree.data
    row = np.array([random.choice(values) for values in data.values])
    splits = [node.routing.split for node in tree.nodes if node.routing]
    beyond = row.copy()
    for split in splits:
        if isinstance(split, Threshold) and random.randint(2):
            row[split.feature] = float(f"{split.threshold:.12g}")
            beyond[split.feature] = np.nextafter(row[split.feature], np.inf)
    leaf = leaf_of(tree, row)
    value, missed = tree.nodes[leaf].value, tree.nodes[leaf_of(tree, beyond)].value
    # A level that no branch names would go by a rule that the picture does not show.
    on_the_way = [tree.nodes[node].routing for node in tree.lineage(leaf)]
    if any(way and way.split.branches(row[[way.split.feature]])[0] < 0 for way in on_the_way):
        return None
    mistakes = ((Mark.ON_THE_THRESHOLD, float(missed[0])),)
    if data.regression:
        return Prediction((NumberQuestion(float(value[0]), mistakes),), tree.n_leaves > 2, tree, row, leaf)
    winners = lowest((-value).tolist())
    label = choice((Mark.RIGHT, winners), (Mark.ON_THE_THRESHOLD, lowest((-missed).tolist())))
    share = NumberQuestion(float(value[0]), (*mistakes, (Mark.OTHER_CLASS, float(value[1]))))
    good = tree.n_leaves > 2 and sum(winners) == 1 and value.max() < 1
    return Prediction((label, share), good, tree, row, leaf)


def next_prune(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    return weakest_link(Cart(criterion=criterion, max_depth=3, max_leaf_nodes=_MOST_LEAVES).learn(data, {}))


def weakest_link(tree: Tree) -> NextPrune | None:
    if tree.n_leaves < 3:
        return None
    path = PruningPath.of(tree, Risk.ERRORS)
    links = sorted(path.links(0))
    winners = lowest([link.g for link in links])
    weakest = links[winners.index(True)]
    added = weakest.risk - weakest.branch_risk
    mistakes = (
        (Mark.ALL_LEAVES, added / weakest.leaves),
        (Mark.NOT_PER_LEAF, added),
        (Mark.PER_ROW, weakest.g / len(tree.data)),
    )
    node = choice((Mark.RIGHT, winners), (Mark.HIGHEST_FOR_LOWEST, lowest([-link.g for link in links])))
    good = weakest.g > 0
    return NextPrune((node, NumberQuestion(weakest.g, mistakes)), good, path, links)


def _statistics(confusion: Confusion, positive: int) -> Statistics:
    return confusion.overall() | confusion.by_class(positive)


def matrix_reading(random: RandomState, data: Dataset, criterion: str) -> Exercise | None:
    return matrix_of(random, Cart(criterion=criterion, max_depth=1).learn(data, {}))


def matrix_of(random: RandomState, tree: Tree, others: Sequence[Statistic] = _OTHERS) -> MatrixReading | None:
    """Books differ on which axis is the truth, so both occur."""
    data = tree.data
    if len(data.classes) < 2:
        return None
    confusion = Confusion.of(data.y, tree.answers(data.values), len(data.classes))
    positive, swapped = int(random.randint(len(data.classes))), replace(confusion, cells=confusion.cells.T)
    statistics = [group[random.randint(len(group))] for group in (_BY_TRUTH, others)]
    lines = _statistics(confusion, positive)
    misread = {Mark.AXES_SWAPPED: _statistics(swapped, positive)}
    if len(data.classes) == 2:
        misread[Mark.OTHER_CLASS] = _statistics(confusion, 1 - positive)
    questions = []
    for statistic in statistics:
        mistakes = tuple((mark, float(wrong[statistic].value)) for mark, wrong in misread.items())
        questions.append(NumberQuestion(float(lines[statistic].value), mistakes))
    if any(np.isnan(question.answer) for question in questions):
        return None
    asked = {statistic: lines[statistic] for statistic in statistics}
    good = questions[0].telling and all(confusion.outcomes(positive))
    return MatrixReading(tuple(questions), good, data, confusion, positive, bool(random.randint(2)), asked)
