"""A booster's tree learns residuals, and its leaves hold values to add. This is where its telling differs."""

from dataclasses import replace

import numpy as np

from engine.ensembles.criteria import ResidualSquares
from engine.ensembles.growers import (
    BelowGamma,
    BinnedGrower,
    SimilarityGrower,
    SymmetricGrower,
)
from engine.explain.ensemble_nodes import Newton, leaf_term, newton_sums
from engine.explain.replay import Step
from engine.methods.cart import CartGrower
from engine.node import Empty, NothingToSplit, Pure, Stop, TooFewRows
from engine.record import ScoredSplits
from engine.terms import Line
from pages.common.locale import N_, _
from pages.common.scenes.limits import CoverLimit, RowLimit
from pages.common.scenes.narration import narrates
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.scenes.telling import Telling
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.splits import leaves_text, node_label, prediction_text

_MOST_PRUNED = 6  # splits that are named
_ADDS = N_("Each row's leaf value, times the learning rate, is added to its sum so far.")
_STOPS: dict[type, str] = {
    Pure: N_("All its rows have the same residual."),
    Empty: N_("No row reaches it, so it adds nothing."),
    NothingToSplit: N_("Its rows have different residuals, but no feature tells them apart."),
}


@narrates(CartGrower, under=ResidualSquares)
class BoostedNarrator(ScoreNarrator):
    goes_on = N_("{node} holds {rows}. The search starts again with their residuals alone.")

    def why_leaf(self, stop: Stop | None) -> str:
        return _(_STOPS[type(stop)]) if type(stop) in _STOPS else super().why_leaf(stop)

    def leaf(self, step: Step) -> Telling:
        facts, rows = self.tree.nodes[step.node], self.replay.record(step.node).rows
        lines = [*newton_sums(rows), Line(Newton.LEAF, leaf_term(self.tree, step.node))] if len(rows) else []
        why = self.why_leaf(facts.stop)
        sentence = _("{node} is a leaf, with the value {value}.").format(
            node=node_label(self.tree, step.node), value=prediction_text(self.data, facts.value[0])
        )
        return Telling(f"{sentence} {why}", self._formulas(lines), [_(_ADDS)], self._rejected(step.node))

    def grown(self, step: Step) -> Telling:
        sentence = _("The tree is grown: {leaves}, depth {depth}.").format(
            leaves=leaves_text(self.tree.n_leaves), depth=self.tree.depth
        )
        is_last = self.replay[len(self.replay) - 1] == step
        return replace(super().grown(step), sentence=f"{sentence} {_(_ADDS)}" if is_last else sentence)


@narrates(SimilarityGrower)
class CoverNarrator(BoostedNarrator):
    grower: SimilarityGrower

    @property
    def limit(self) -> RowLimit:
        return CoverLimit(self.grower.min_cover) if self.grower.min_cover else RowLimit()

    def pruned(self, step: Step) -> Telling:
        grown, result = self.tree, self.replay.result
        gamma = next(stop.gamma for stop in result.nodes.stops.tolist() if isinstance(stop, BelowGamma))
        sentence = _("Pruning by γ = {gamma} cuts it back to {leaves}, depth {depth}.").format(
            gamma=in_full(gamma), leaves=leaves_text(result.n_leaves), depth=result.depth
        )
        gone = np.setdiff1d(np.flatnonzero(~grown.is_leaf), np.array(result.origin)[~result.is_leaf])
        gains = [
            f"{node_label(grown, node)} ({decimal(grown.impurity_decreases[node])})"
            for node in gone[::-1][:_MOST_PRUNED].tolist()
        ]
        how = _(
            "From the leaves up, a split that gains less than γ goes, unless one beneath it stays. "
            "Removed, with their gains: {splits}."
        )
        listed = ", ".join(gains + ["…"] * (len(gone) > len(gains)))
        return Telling(f"{sentence} {_(_ADDS)}", remarks=[how.format(splits=listed)])


class _OnBins(BoostedNarrator):
    other_thresholds = N_(
        "The thresholds of {feature} are the borders of its bins, drawn once from all the rows."
    )

    def midpoints(self, step: Step, scored_splits: ScoredSplits) -> list[Formula] | None:
        """A border is a midpoint of a node's own values only by chance."""
        return None


@narrates(BinnedGrower)
class BinnedNarrator(_OnBins, CoverNarrator):
    def why_leaf(self, stop: Stop | None) -> str:
        if not isinstance(stop, TooFewRows):
            return super().why_leaf(stop)
        why = _("It has too few rows to give two leaves the minimum samples per leaf, {minimum}.")
        return why.format(minimum=in_full(self.grower.min_leaf))


@narrates(SymmetricGrower)
class SymmetricNarrator(_OnBins):
    gains_nothing = N_("No split has a gain above 0, but a symmetric tree always asks its first question.")

    def who_wins(self, node: int) -> str:
        return _("All the nodes of a level ask one question. The highest gain over the level wins.")
