"""A split's gain ratio, and a whole small tree grown by ID3 or CART."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.random import RandomState

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.methods import shown_measures
from engine.grower import Grower
from engine.growth import grow
from engine.measures import Measure
from engine.methods.cart import Cart
from engine.methods.id3 import ID3
from engine.methods.quinlan.c45 import C45
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, SPLIT_INFO
from engine.practice.exercises import Exercise, leaf_of
from engine.practice.mistakes import score_question, split_questions
from engine.practice.questions import ChoiceQuestion, Mark, Question, choice
from engine.practice.sieve import Sieve, Winner
from engine.practice.tables import MOST_LEVELS, coarse
from engine.record import Record, ScoredSplit
from engine.rows import Rows
from engine.tree import Tree

DEPTH = 2
RATIO_PARTS = (Measure.GAIN, SPLIT_INFO, GAIN_RATIO)
_SECOND_SPLITS = 2


@dataclass(frozen=True)
class GainRatio(Exercise):
    record: Record
    scored: ScoredSplit


@dataclass(frozen=True)
class WholeTree(Exercise):
    """It asks for the root and its score and, for each of two new rows, the next split and the class.

    The rows take different branches, so that the answers need the whole tree and no question names a split.
    """

    grower: Grower
    multiway: bool
    measure: Measure
    rows: list[Floats]

    @cached_property
    def tree(self) -> Tree:
        return grow(self.grower)

    @property
    def leaves(self) -> list[int]:
        return [leaf_of(self.tree, row) for row in self.rows]


def for_ratio(data: Dataset) -> Dataset:
    return coarse(data, bins=MOST_LEVELS)


def for_cart(data: Dataset) -> Dataset:
    return coarse(data, most_values=MOST_LEVELS + 1)


def gain_ratio(random: RandomState, data: Dataset, criterion: str) -> GainRatio | None:
    """Of a feature with the most levels. C4.5 knows only entropy in bits."""
    data = for_ratio(data)
    record = Record(C45().grower(data), Rows.of(data))
    levels = np.array([len(set(values)) for values in data.values.tolist()])
    if record.rows.pure or levels.max() < 2:
        return None
    feature = int(random.choice(np.flatnonzero(levels == levels.max())))
    if not (scored_splits := record.scored_splits(feature)):
        return None
    scored = scored_splits[0]
    questions = [asked for line, asked in split_questions(record, scored) if line.quantity in RATIO_PARTS]
    return GainRatio(tuple(questions), all(one.telling for one in questions), record, scored)


def id3_tree(random: RandomState, data: Dataset, criterion: str) -> WholeTree | None:
    return _whole_tree(random, ID3(max_depth=DEPTH).grower(coarse(data)), multiway=True)


def cart_tree(random: RandomState, data: Dataset, criterion: str) -> WholeTree | None:
    """No tree is grown by the error, under which most splits tie."""
    cart = Cart(criterion="gini" if criterion == "error" else criterion, max_depth=DEPTH)
    return _whole_tree(random, cart.grower(for_cart(data)), multiway=False)


def _whole_tree(random: RandomState, grower: Grower, multiway: bool) -> WholeTree | None:
    data = grower.data
    if max(feature.n_levels for feature in data.features) > MOST_LEVELS:
        return None
    sieve = Sieve(data, grower.criterion, multiway)
    if not (root := sieve.winner(range(len(data)))):
        return None
    impure = [rows for rows in root.branches if len(set(sieve.classes(rows))) > 1]
    if len(impure) != _SECOND_SPLITS:
        return None
    seconds = [winner for winner in map(sieve.winner, impure) if winner and _decides(sieve, winner)]
    if len(seconds) != _SECOND_SPLITS:
        return None
    # The first row must not always be the one that goes left.
    order = random.permutation(_SECOND_SPLITS).tolist()
    unseen = [_new_rows(data, impure[at]) for at in order]
    if not all(unseen):
        return None
    rows = [np.array(each[random.randint(len(each))]) for each in unseen]
    record, measure = Record(grower, Rows.of(data)), shown_measures(grower)[-1]
    backwards = Mark.HIGHEST_FOR_LOWEST if measure.lower_is_better else Mark.LOWEST_FOR_HIGHEST

    def which_feature(winner: Winner) -> ChoiceQuestion:
        features = range(len(data.features))
        return choice(
            (Mark.RIGHT, [j == winner.feature for j in features]),
            (backwards, [j == winner.worst for j in features]),
        )

    def which_class(winner: Winner, row: Floats) -> ChoiceQuestion:
        values = data.values[winner.feature]
        [leaf] = (branch for branch in winner.branches if row[winner.feature] in values[branch])
        return choice((Mark.RIGHT, [code == sieve.majority(leaf) for code in range(len(data.classes))]))

    candidates = record.scored_splits(root.feature)
    assert candidates and candidates.best is not None
    score = score_question(record, candidates[candidates.best], measure)
    assert score
    questions: list[Question] = [which_feature(root), score]
    for at, row in zip(order, rows, strict=True):
        questions += [which_feature(seconds[at]), which_class(seconds[at], row)]
    return WholeTree(tuple(questions), score.telling, grower, multiway, measure, rows)


def _decides(sieve: Sieve, winner: Winner) -> bool:
    """Whether each leaf has a majority, and not all the same one."""
    majorities = set(map(sieve.majority, winner.branches))
    return None not in majorities and len(majorities) > 1


def _new_rows(data: Dataset, rows: list[int]) -> list[tuple[float, ...]]:
    """Those that are not among these rows, though each of their values is."""
    columns = data.values[:, rows].tolist()
    seen = set(zip(*columns, strict=True))
    return [row for row in product(*(sorted(set(column)) for column in columns)) if row not in seen]
