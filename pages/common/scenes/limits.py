"""Why a method does not allow a candidate, in each place where that is said."""

from dataclasses import dataclass

from engine.record import ScoredSplit, ScoredSplits
from pages.common.locale import _
from pages.common.wording.numbers import count, decimal, in_full
from pages.common.wording.splits import rows_text


class RowLimit:
    """A branch needs so many rows."""

    def not_allowed(self, scored: ScoredSplit, split: str) -> str:
        sentence = _(
            "“{split}” is not allowed: it leaves too few rows in a branch (the minimum is {minimum})."
        )
        if scored.split.n_branches > 2:
            sentence = _(
                "“{split}” is not allowed: at least two branches must reach the minimum size, {minimum}."
            )
        return sentence.format(split=split, minimum=count(scored.minimum))

    def none_allowed(self, scored_splits: ScoredSplits, feature: str) -> str:
        sentence = _(
            "No split on {feature} is allowed: each leaves too few rows in a branch (the minimum "
            "is {minimum})."
        )
        return sentence.format(feature=feature, minimum=count(scored_splits.minimum))

    def barred(self, n: int) -> str:
        return _("Not allowed, for leaving too few rows in a branch: {n}.").format(n=n)

    def in_table(self, minimum: float) -> str:
        return _("not allowed: a branch needs {minimum} rows").format(minimum=count(minimum))

    def at_leaf(self) -> str:
        return _("Every split would leave too few rows in a branch.")


@dataclass(frozen=True)
class WeightLimit(RowLimit):
    rows: float
    weight: float

    def _with_needs(self, sentence: str) -> str:
        needs = _("Each branch needs at least {rows} and a weight of {weight}.")
        return f"{sentence} {needs.format(rows=rows_text(self.rows), weight=decimal(self.weight))}"

    def not_allowed(self, scored: ScoredSplit, split: str) -> str:
        return self._with_needs(_("“{split}” is not allowed.").format(split=split))

    def none_allowed(self, scored_splits: ScoredSplits, feature: str) -> str:
        return self._with_needs(_("No split on {feature} is allowed.").format(feature=feature))

    def barred(self, n: int) -> str:
        return self._with_needs(_("Not allowed: {n}.").format(n=n))


@dataclass(frozen=True)
class CoverLimit(RowLimit):
    cover: float

    def not_allowed(self, scored: ScoredSplit, split: str) -> str:
        if scored.sizes.min() < scored.minimum:
            return super().not_allowed(scored, split)
        sentence = _("“{split}” is not allowed: a branch's cover, {cover}, is below the minimum, {least}.")
        cover = decimal(scored.children[:, 0].min())
        return sentence.format(split=split, cover=cover, least=in_full(self.cover))

    def none_allowed(self, scored_splits: ScoredSplits, feature: str) -> str:
        if (scored_splits.sizes.min(axis=0) < scored_splits.minimum).all():
            return super().none_allowed(scored_splits, feature)
        sentence = _(
            "No split on {feature} is allowed: each leaves a branch too little cover or too few rows."
        )
        return sentence.format(feature=feature)

    def barred(self, n: int) -> str:
        return _("Not allowed, for leaving a branch too little cover or too few rows: {n}.").format(n=n)

    def in_table(self, minimum: float) -> str:
        needs = _("not allowed: a branch needs {rows} and a cover of {cover}")
        return needs.format(rows=rows_text(minimum), cover=in_full(self.cover))

    def at_leaf(self) -> str:
        return _("Every split would leave a branch too little cover or too few rows.")
