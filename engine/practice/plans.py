"""How an exam draws each kind's variants: on which tables, of what size, and by which measure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from numpy.random import RandomState

from engine.dataset import Dataset
from engine.methods.cart import Cart
from engine.practice import ensemble_exercises, exercises, tree_exercises, variants
from engine.practice.excerpts import Sampler, excerpt_size, narrowed, ruled_sampler, sampler
from engine.practice.fairness import Variant
from engine.practice.sheet import ExerciseKind, Recipe
from engine.practice.tables import FEATURES, Story, coarse, invented_classes
from engine.practice.variants import OfTables, TreeMaker, as_on_a_sheet, of_trees, one_by_one, whole_tree

_RETURNS = 0.7  # of the draws from a real table


@dataclass(frozen=True)
class Plan:
    make: OfTables
    rows: int
    measure: str = "gini"  # in a mix
    rows_for_error: int = 0  # if it needs more: the error of n rows has only n / 2 values
    features: int = FEATURES
    sample: Callable[[Dataset, int], Sampler] = sampler  # of the rows of the user's table
    invent: Callable[[RandomState, Story, int], Dataset] | None = None  # if not as on a sheet
    batch: int = 4  # tables that have the same columns
    patience: int = 300  # draws

    def draws(
        self, random: RandomState, recipe: Recipe, source: Story | Dataset, measure: str
    ) -> Iterator[Variant | None]:
        """Without end. None stands for a table that gave nothing that can be marked."""
        n = max(self.rows, self.rows_for_error * (measure == "error"))
        if isinstance(source, Dataset):
            yield from self._of_excerpts(random, source, excerpt_size(source, n), measure)
            return
        invent = self.invent or recipe.invent
        while True:
            tables = [invent(random, source, n) for _ in range(self.batch)]
            features = random.permutation(len(tables[0].features))[: self.features].tolist()
            yield from self._of_tables(random, [data.only(features) for data in tables], measure)

    def _of_excerpts(
        self, random: RandomState, table: Dataset, n: int, measure: str
    ) -> Iterator[Variant | None]:
        """Many choices of columns give nothing, so it returns to those that gave something."""
        fruitful: list[Sampler] = []
        while True:
            returns = bool(fruitful) and random.random() < _RETURNS
            draw = fruitful[random.randint(len(fruitful))] if returns else self._sampler(random, table, n)
            if not draw:
                yield from [None] * self.batch
                continue
            found = self._of_tables(random, [draw(random) for _ in range(self.batch)], measure)
            if not returns:
                fruitful += [draw for variant in found if variant]
            yield from found

    def _sampler(self, random: RandomState, table: Dataset, n: int) -> Sampler | None:
        part = narrowed(random, table, self.features)
        return None if len(part) < n or len(part.classes) == 1 else self.sample(part, n)

    def _of_tables(self, random: RandomState, tables: list[Dataset], measure: str) -> list[Variant | None]:
        made = self.make(random, tables, "squared_error" if tables[0].regression else measure)
        return [variant if variant and variant.can_be_marked else None for variant in made]


def _whole_trees(make: TreeMaker, rows: int, coarsened: Callable[[Dataset], Dataset]) -> Plan:
    """Most draws fail, and are found out quickly."""

    def sample(data: Dataset, n: int) -> Sampler:
        return ruled_sampler(coarsened(data), n)

    return Plan(one_by_one(whole_tree(make)), rows, sample=sample, batch=24, patience=2500)


_TWO_DEEP = Cart(max_depth=2)

PLANS = {
    # Its answer depends on the classes' shares alone, so they take every value.
    ExerciseKind.IMPURITY: Plan(
        one_by_one(as_on_a_sheet(exercises.node_impurity)),
        20,
        sample=partial(sampler, least_share=0),
        invent=partial(invented_classes, least_share=0),
    ),
    ExerciseKind.SPLIT: Plan(one_by_one(variants.split_score), 10, "entropy", rows_for_error=20),
    ExerciseKind.THRESHOLDS: Plan(one_by_one(variants.thresholds), 7),
    ExerciseKind.ROOT: Plan(one_by_one(variants.root_choice), 10, rows_for_error=25),
    ExerciseKind.REGRESSION: Plan(one_by_one(variants.root_choice), 6),
    ExerciseKind.PREDICTION: Plan(of_trees(variants.prediction, _TWO_DEEP), 60, batch=16),
    ExerciseKind.PRUNING: Plan(
        of_trees(variants.next_prune, Cart(max_depth=3)), 150, batch=16, patience=1000
    ),
    ExerciseKind.MATRIX: Plan(of_trees(variants.matrix_reading, Cart(max_depth=1)), 50, features=1, batch=8),
    ExerciseKind.ADABOOST: Plan(one_by_one(variants.adaboost_round), 8, features=1),
    ExerciseKind.BOOSTING: Plan(one_by_one(as_on_a_sheet(ensemble_exercises.boosting_round)), 5),
    ExerciseKind.XGBOOST: Plan(one_by_one(as_on_a_sheet(ensemble_exercises.similarity_gain)), 6),
    ExerciseKind.VOTE: Plan(one_by_one(variants.forest_vote), 5, features=1),
    ExerciseKind.SHAPLEY: Plan(of_trees(variants.shapley_values, _TWO_DEEP), 40, features=2, batch=16),
    ExerciseKind.GAIN_RATIO: Plan(
        one_by_one(variants.ratio), 15, sample=lambda data, n: sampler(tree_exercises.for_ratio(data), n)
    ),
    ExerciseKind.ID3: _whole_trees(tree_exercises.id3_tree, 14, coarse),
    ExerciseKind.CART: _whole_trees(tree_exercises.cart_tree, 13, tree_exercises.for_cart),
    ExerciseKind.PARTITION: Plan(one_by_one(variants.partition), 4),
}
