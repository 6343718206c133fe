"""A sheet of exercises. The same seed and options always give the same one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from numpy.random import RandomState  # its stream is frozen, so a seed outlives an upgrade of NumPy

from engine.dataset import Dataset
from engine.practice import ensemble_exercises, exercises, tree_exercises
from engine.practice.exercises import Exercise
from engine.practice.partition_exercise import partition_match
from engine.practice.questions import ChoiceQuestion
from engine.practice.shapley_exercise import shapley_values
from engine.practice.tables import (
    Story,
    excerpt,
    fits_on_paper,
    invented_amounts,
    invented_categories,
    invented_classes,
    invented_rules,
)

MAX_SHEET_NUMBER = 999_999
MOST_OF_EACH = 5
MIXED = "mixed"
SHEET_MEASURES = (MIXED, "gini", "entropy", "entropy_nats", "error")
_MIX = ("gini", "entropy", "entropy_nats")
_DRAWS = 24
_INVENTIONS = 200


class ExerciseKind(StrEnum):
    """A kind's position seeds its exercises, so new kinds go at the end."""

    IMPURITY = "impurity"
    SPLIT = "split"
    THRESHOLDS = "thresholds"
    ROOT = "root"
    REGRESSION = "regression"
    PREDICTION = "prediction"
    PRUNING = "pruning"
    MATRIX = "matrix"
    ADABOOST = "adaboost"
    BOOSTING = "boosting"
    XGBOOST = "xgboost"
    VOTE = "vote"
    SHAPLEY = "shapley"
    GAIN_RATIO = "gain_ratio"
    ID3 = "id3"
    CART = "cart"
    PARTITION = "partition"


@dataclass(frozen=True)
class Sheet:
    seed: int = 1
    kinds: tuple[ExerciseKind, ...] = tuple(ExerciseKind)
    each: int = 1  # exercises of each kind
    measure: str = MIXED
    own_table: bool = False  # the lesson's table, for the kinds that it suits

    @property
    def slots(self) -> list[tuple[ExerciseKind, int]]:
        """Each exercise's kind, and its turn within that kind."""
        return [(kind, turn) for kind in self.kinds for turn in range(self.each)]

    def position_after(self, before: "Sheet", position: int) -> int:
        """Where the exercise at a position of another sheet now is. The first, if it has gone."""
        slot = before.slots[position : position + 1]
        return self.slots.index(slot[0]) if slot and slot[0] in self.slots and self.seed == before.seed else 0


class Recipe(NamedTuple):
    make: Callable[[RandomState, Dataset, str], Exercise | None]
    sizes: tuple[int, ...]  # of its table
    regression: bool | None = False  # None if either task will do
    invent: Callable[[RandomState, Story, int], Dataset] = invented_classes
    draws: int = _DRAWS  # from the user's table, before settling for less

    def suits(self, table: Dataset) -> bool:
        return bool(self.draws) and self.regression in (None, table.regression)


RECIPES = {
    ExerciseKind.IMPURITY: Recipe(exercises.node_impurity, (5, 6, 8, 10)),
    ExerciseKind.SPLIT: Recipe(exercises.split_score, (8, 10)),
    ExerciseKind.THRESHOLDS: Recipe(exercises.thresholds, (6, 7), None),
    ExerciseKind.ROOT: Recipe(exercises.root_choice, (8, 10)),
    ExerciseKind.REGRESSION: Recipe(exercises.root_choice, (5, 6), True, invented_amounts),
    ExerciseKind.PREDICTION: Recipe(exercises.prediction, (20,), None),
    ExerciseKind.PRUNING: Recipe(exercises.next_prune, (20, 30)),
    ExerciseKind.MATRIX: Recipe(exercises.matrix_reading, (20, 25, 40, 50)),
    ExerciseKind.ADABOOST: Recipe(ensemble_exercises.adaboost_round, (6, 8, 10)),
    ExerciseKind.BOOSTING: Recipe(ensemble_exercises.boosting_round, (5, 6), True, invented_amounts),
    ExerciseKind.XGBOOST: Recipe(ensemble_exercises.similarity_gain, (5, 6), True, invented_amounts),
    ExerciseKind.VOTE: Recipe(ensemble_exercises.forest_vote, (10,)),
    ExerciseKind.SHAPLEY: Recipe(shapley_values, (10, 20), None),
    ExerciseKind.GAIN_RATIO: Recipe(tree_exercises.gain_ratio, (10, 12), invent=invented_categories),
    ExerciseKind.ID3: Recipe(tree_exercises.id3_tree, (11, 13), invent=invented_rules, draws=1000),
    ExerciseKind.CART: Recipe(
        tree_exercises.cart_tree, (9, 11), invent=partial(invented_rules, numeric=True), draws=1000
    ),
    ExerciseKind.PARTITION: Recipe(partition_match, (4,), draws=0),
}


@dataclass(frozen=True)
class Item:
    kind: ExerciseKind
    exercise: Exercise
    story: Story | None  # None if the rows are from the user's table
    drawn_by: tuple[int, int]  # the seed and the turn

    @property
    def identity(self) -> tuple[object, ...]:
        """The same in any language, and through any change of options that leaves the exercise as it is."""
        asked = (
            one.marks if isinstance(one, ChoiceQuestion) else (one.answer, one.mistakes)
            for one in self.exercise.questions
        )
        return self.kind, self.drawn_by, *asked


def make_sheet(sheet: Sheet, stories: Sequence[Story], table: Dataset) -> list[Item]:
    return [_item(sheet, kind, turn, stories, table) for kind, turn in sheet.slots]


def _item(sheet: Sheet, kind: ExerciseKind, turn: int, stories: Sequence[Story], table: Dataset) -> Item:
    """Each has a stream of its own, so leaving a kind out changes no other exercise."""
    place, recipe = list(ExerciseKind).index(kind), RECIPES[kind]
    random = RandomState([sheet.seed, place, turn])
    story = stories[random.randint(len(stories))]
    criterion = _MIX[(place + turn) % len(_MIX)] if sheet.measure == MIXED else sheet.measure

    def make(data: Dataset | None) -> Exercise | None:
        if data is None:
            return None
        return recipe.make(random, data, "squared_error" if data.regression else criterion)

    def size() -> int:
        return int(random.choice(recipe.sizes))

    if sheet.own_table and recipe.suits(table):
        # A small table is used whole once; further exercises would repeat it, so they take some of its rows.
        whole = fits_on_paper(table) and not turn
        excerpts = (excerpt(random, table, size()) for _ in range(recipe.draws))
        if found := _best(map(make, [table] * _DRAWS if whole else excerpts)):
            return Item(kind, found, None, (sheet.seed, turn))
    found = _best(make(recipe.invent(random, story, size())) for _ in range(_INVENTIONS))
    assert found
    return Item(kind, found, story, (sheet.seed, turn))


def _best(drawn: Iterable[Exercise | None]) -> Exercise | None:
    """The first good one, or else the first that is worth asking."""
    fallback = None
    for exercise in filter(None, drawn):
        if not all(one.worth_asking for one in exercise.questions if isinstance(one, ChoiceQuestion)):
            continue
        if exercise.good:
            return exercise
        fallback = fallback or exercise
    return fallback
