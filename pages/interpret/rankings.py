"""The three rankings of a lesson's model, with or without a column of noise. Each is computed once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from engine.checks import Unsuitable
from engine.costs import Estimate
from engine.dataset import Dataset
from engine.explain.rankings import ByShapley, ByShuffling, BySplits, Unseen, leaves_rows_out, with_noise
from engine.explain.shapley.values import Explainer
from engine.importance import Importance
from engine.model import Model
from engine.splits import GREEDY
from pages.common.lesson.memo import Result
from pages.common.lesson.results import Results
from pages.common.lesson.validation import pruned_on_test_rows
from pages.common.locale import _, language


def can_refit(results: Results) -> bool:
    try:
        results.chosen_method(results.test)
    except Unsuitable:
        return False
    return True


@dataclass(frozen=True)
class Rankings:
    results: Results
    kind: Importance
    noisy: bool = False
    by_folds: bool = True  # whether the folds' models may be grown, if they are needed

    @property
    def key(self) -> Hashable:
        """The noise has a name, which is in some language."""
        return self.results.chosen_key, self.results.lesson.folds, self.noisy and language.get()

    def _kept(self, name: Hashable, build: Callable[[], Result]) -> Result:
        return self.results.memo.get(("ranking", name, self.key), build)

    def _rows(self, data: Dataset, stream: int) -> Dataset:
        return with_noise(data, _("noise"), [self.results.lesson.data.seed, stream]) if self.noisy else data

    @property
    def _train(self) -> Dataset:
        return self._rows(self.results.train, 1)

    @property
    def _test(self) -> Dataset:
        return self._rows(self.results.test, 2)

    @property
    def model(self) -> Model:
        if not self.noisy:
            return self.results.chosen
        return self._kept("model", lambda: self.results.chosen_method(self._test).learn(self._train, GREEDY))

    @property
    def by_splits(self) -> BySplits:
        return self._kept(self.kind, lambda: BySplits.of(self.model, self.kind))

    @property
    def by_shapley(self) -> ByShapley:
        return self._kept("shapley", lambda: ByShapley.of(Explainer(self.model)))

    @property
    def unseen(self) -> Unseen | None:
        """The rows to shuffle: the first kind that there is."""
        results = self.results
        if leaves_rows_out(results.chosen):
            return Unseen.OUT_OF_BAG
        if len(results.test) and not pruned_on_test_rows(results):
            return Unseen.TEST
        if not results.lesson.descriptor.learns:
            return Unseen.TABLE
        return Unseen.FOLDS if can_refit(results) and len(results.train) > 1 else None

    @property
    def folds_estimate(self) -> Estimate:
        folds = len(self.results.folds)
        return self.results.estimate(folds, kept=folds)

    @property
    def can_shuffle(self) -> bool:
        return self.unseen is not None and (self.by_folds or self.unseen is not Unseen.FOLDS)

    @property
    def by_shuffling(self) -> ByShuffling | None:
        unseen, results = self.unseen, self.results
        if unseen is None or not self.can_shuffle:
            return None

        def build() -> ByShuffling:
            if unseen is Unseen.OUT_OF_BAG:
                return ByShuffling.out_of_bag(self.model)
            if unseen is Unseen.FOLDS:
                self.folds_estimate.check()
                return ByShuffling.in_folds(
                    self.model, results.chosen_method(self._test), self._train, results.folds
                )
            return ByShuffling.on_rows(
                self.model, self._test if unseen is Unseen.TEST else self._train, unseen
            )

        return self._kept("shuffling", build)
