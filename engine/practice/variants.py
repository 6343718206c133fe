"""Each kind of exercise as an exam sets it: with no tie, and of one difficulty."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from engine.dataset import Dataset
from engine.explain.methods import shown_measures
from engine.growth import grow_together
from engine.impurity import CRITERIA, Entropy
from engine.measures import Measure
from engine.methods.cart import Cart
from engine.practice import ensemble_exercises, exercises
from engine.practice.answers import PLACES
from engine.practice.exercises import Exercise
from engine.practice.fairness import Variant
from engine.practice.partition_exercise import partition_match
from engine.practice.questions import ChoiceQuestion, ListQuestion, Mark, NumberQuestion, Question
from engine.practice.shapley_exercise import shapley_values_in
from engine.practice.sieve import CLEAR_LEAD
from engine.practice.tree_exercises import WholeTree, gain_ratio
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.splits import Grouping, Split, Threshold
from engine.terms import Line, total
from engine.tree import Tree

OfTable = Callable[[RandomState, Dataset, str], Variant | None]
OfTables = Callable[[RandomState, list[Dataset], str], Iterator[Variant | None]]
TreeMaker = Callable[[RandomState, Dataset, str], WholeTree | None]

_PRUNED_LEAVES = 4
_FEWEST_VALUES = 5
_WEIGHT_PARTS = 50
_SHOWN_WHOLE = 8  # characters; a picture shortens a longer threshold
_ROWS_TRIED = 4  # for one that lies on a threshold


def one_by_one(make: OfTable) -> OfTables:
    return lambda random, tables, criterion: (make(random, data, criterion) for data in tables)


def of_trees(make: Callable[[RandomState, Tree], Variant | None], cart: Cart) -> OfTables:
    """Small trees grow many times faster together. How they were grown is no part of the question."""

    def variants(random: RandomState, tables: list[Dataset], criterion: str) -> Iterator[Variant | None]:
        method = replace(cart, criterion="squared_error") if tables[0].regression else cart
        values = np.hstack([data.values for data in tables])
        y = np.array([label for data in tables for label in data.y.tolist()])
        masks = np.eye(len(tables)).repeat(len(tables[0]), axis=1)
        growers = [method.grower(replace(tables[0], values=values, y=y, weights=mask)) for mask in masks]
        for data, tree in zip(tables, grow_together(growers), strict=True):
            yield make(random, replace(tree, grower=method.grower(data)))

    return variants


def as_on_a_sheet(make: Callable[[RandomState, Dataset, str], Exercise | None]) -> OfTable:
    def variant(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
        exercise = make(random, data, criterion)
        return Variant(exercise, _rows(data), ()) if exercise else None

    return variant


def _rows(data: Dataset) -> Hashable:
    """The same in any order of rows and columns."""
    order = sorted(range(len(data.features)), key=lambda j: data.features[j].name)
    features = tuple(data.features[j] for j in order)
    return (
        features,
        data.classes,
        tuple(sorted(zip(*data.values[order].tolist(), data.y.tolist(), strict=True))),
    )


def _words(data: Dataset, split: Split) -> Hashable:
    """What a split says, wherever its column stands."""
    feature = data.features[split.feature]
    if isinstance(split, Grouping) and feature.levels:
        return feature.name, frozenset(
            frozenset(feature.levels[at] for at in group) for group in split.groups
        )
    return feature.name, replace(split, feature=0)


def _drawn(tree: Tree) -> Hashable:
    """The splits and the rows that a tree's picture shows."""
    splits = tuple(node.routing and _words(tree.data, node.routing.split) for node in tree.nodes)
    return splits, tree.nodes.contents.n.tobytes(), tree.nodes.contents.value.round(PLACES).tobytes()


def _shuffled(random: RandomState, question: Question) -> tuple[ChoiceQuestion, list[int]]:
    assert isinstance(question, ChoiceQuestion)
    order = random.permutation(len(question.marks)).tolist()
    return ChoiceQuestion(tuple(question.marks[at] for at in order)), order


def _without(question: Question, mark: Mark) -> NumberQuestion:
    """For a mistake that the question gives no chance to make."""
    assert isinstance(question, NumberQuestion)
    return replace(question, mistakes=tuple(each for each in question.mistakes if each[0] is not mark))


def split_score(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    """As courses have it: the gain of entropy, and the weighted impurity otherwise."""
    measure = Measure.GAIN if isinstance(CRITERIA[criterion], Entropy) else Measure.WEIGHTED
    exercise = exercises.split_score(random, data, criterion, [measure])
    return Variant(exercise, _rows(data), ()) if exercise and exercise.scored.sizes.min() > 1 else None


def thresholds(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    exercise = exercises.thresholds(random, data, criterion)
    if not (exercise and len(exercise.values) >= _FEWEST_VALUES and exercise.places == PLACES):
        return None
    [question] = exercise.questions
    assert isinstance(question, ListQuestion)
    if any(set(values) == set(question.answer) for _mark, values in question.mistakes):
        return None
    return Variant(exercise, tuple(exercise.values), ())


def root_choice(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    """It leads every rival, whether or not that is among the options."""
    record = exercises.root_record(data, criterion)
    candidates, measure = exercises.candidates_of(record), shown_measures(record.grower)[-1]
    scores = sorted(scored.measures[measure] for scored in candidates)
    if len(scores) < 2 or min(scores[0], (scores[1] - scores[0]) / max(1, scores[0])) < CLEAR_LEAD:
        return None
    shuffled = [candidates[at] for at in random.permutation(len(candidates))]
    exercise = exercises.best_among(random, record, shuffled)
    assert exercise
    return Variant(exercise, _rows(data), (), {0: [_words(data, each.split) for each in exercise.options]})


def prediction(random: RandomState, tree: Tree) -> Variant | None:
    """If it can, the row lies on a threshold, and the wrong branch gives another answer."""
    if tree.n_leaves < 4:
        return None
    for _try in range(_ROWS_TRIED):
        found = exercises.prediction_by(random, tree)
        met = _thresholds_met(found) if found else []
        if met:
            break
    if not (found and found.good) or any(len(f"{threshold:.12g}") > _SHOWN_WHOLE for threshold in met):
        return None
    *labels, number = found.questions
    if not met:
        found = replace(found, questions=(*labels, _without(number, Mark.ON_THE_THRESHOLD)))
    return Variant(found, _drawn(tree), bool(met), {0: tree.data.classes})


def _thresholds_met(exercise: exercises.Prediction) -> list[float]:
    """Those on its way that the row lies on."""
    routings = [exercise.tree.nodes[node].routing for node in exercise.tree.lineage(exercise.leaf)]
    cuts = [routing.split for routing in routings if routing and isinstance(routing.split, Threshold)]
    return [cut.threshold for cut in cuts if math.isclose(exercise.row[cut.feature], cut.threshold)]


def next_prune(random: RandomState, grown: Tree) -> Variant | None:
    """A tree that is pruned already has no split that could go for nothing."""
    path = PruningPath.of(grown, Risk.ERRORS)
    steps = np.flatnonzero(path.n_leaves[1:] == _PRUNED_LEAVES)
    if not len(steps):
        return None
    pruned = path.subtree(1 + int(steps[0]))
    exercise = exercises.weakest_link(Tree.of_nodes(pruned.grower, pruned.nodes, pruned.parents))
    assert exercise
    which, order = _shuffled(random, exercise.questions[0])
    links, alpha = [exercise.links[at] for at in order], exercise.questions[1]
    if links[which.answer[0]].leaves == 2:
        alpha = _without(alpha, Mark.NOT_PER_LEAF)
    shuffled = replace(exercise, questions=(which, alpha), links=links)
    return Variant(shuffled, _drawn(pruned), (), {0: [link.node for link in links]})


def matrix_reading(random: RandomState, tree: Tree) -> Variant | None:
    """No mistake changes the accuracy, so it is not asked for."""
    exercise = exercises.matrix_of(random, tree, exercises.PREDICTIVE_VALUES)
    if not (exercise and exercise.good):
        return None
    return Variant(exercise, exercise.confusion.cells.tobytes(), ())


def adaboost_round(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    """The weights are drawn: those of a second round have two values, and lead to a handful of answers."""
    parts = 1 + random.multinomial(_WEIGHT_PARTS - len(data), random.dirichlet(np.full(len(data), 2)))
    weighted = replace(data, weights=parts / _WEIGHT_PARTS)
    exercise = ensemble_exercises.adaboost_round(random, weighted, criterion, halving=[True], rounds=1)
    if not exercise:
        return None
    *others, weight = exercise.questions
    assert isinstance(weight, NumberQuestion)
    exercise = replace(exercise, questions=(*others, replace(weight, working=_row_by_row(exercise))))
    return Variant(exercise, (_rows(data), tuple(sorted(parts))), ())


def _row_by_row(exercise: ensemble_exercises.AdaBoostRound) -> tuple[Line, ...]:
    """The way to the new weight that rounds most often, which the tolerance must allow for."""
    error, alpha, _normaliser, weight = exercise.working
    up, down = alpha.term.result.exp(), (-alpha.term.result).exp()
    rows = zip(exercise.weights, exercise.round.wrong, strict=True)
    raised = [before * (up if is_wrong else down) for before, is_wrong in rows]
    return error, alpha, replace(weight, term=raised[exercise.row] / total(raised))


def forest_vote(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    exercise = ensemble_exercises.forest_vote(random, data, criterion, [5])
    if not (exercise and exercise.good):
        return None
    return Variant(exercise, tuple(sorted(exercise.probabilities)), (), dict.fromkeys((0, 2), data.classes))


def shapley_values(random: RandomState, tree: Tree) -> Variant | None:
    exercise = shapley_values_in(random, tree) if tree.n_leaves == 4 else None
    return Variant(exercise, _drawn(tree), ()) if exercise else None


def ratio(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
    exercise = gain_ratio(random, data, criterion)
    return Variant(exercise, _rows(data), int(np.count_nonzero(exercise.scored.sizes))) if exercise else None


def whole_tree(make: TreeMaker) -> OfTable:
    def variant(random: RandomState, data: Dataset, criterion: str) -> Variant | None:
        exercise = make(random, data, criterion)
        if not exercise:
            return None
        names: Sequence[Hashable] = [feature.name for feature in data.features]
        options = dict.fromkeys((0, 2, 4), names) | dict.fromkeys((3, 5), data.classes)
        values = sorted(len(set(column)) for column in data.values.tolist())
        return Variant(exercise, _rows(data), tuple(values), options)

    return variant


def partition(random: RandomState, data: Dataset, criterion: str) -> Variant:
    """Other names for the leaves make no other variant."""
    exercise = partition_match(random, data, criterion)
    return Variant(exercise, tuple(node.routing for node in exercise.tree.nodes), ())
