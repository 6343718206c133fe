"""A booster's tree learns residuals, and its leaves hold values to add. This is where its telling differs."""

from dataclasses import replace

import numpy as np

from engine.candidates import Plan
from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import BelowGamma, BinnedGrower, SymmetricGrower
from engine.explain.ensemble_nodes import Newton, leaf_term
from engine.explain.replay import Replay, Step
from engine.explain.working import has_own_cover, newton_sums, node_working
from engine.fitted.tree import FollowedTree
from engine.methods.given.method import is_given
from engine.node import Empty, NoSplitAllowed, NothingToSplit, Pure, TooFewRows
from engine.record import ScoredSplit, ScoredSplits
from engine.terms import Line
from pages.common.locale import N_, _
from pages.common.scenes.followed_narration import FollowedNarrator
from pages.common.scenes.given_narration import GivenNarrator
from pages.common.scenes.narration import Narrator
from pages.common.scenes.search import SearchTeller
from pages.common.scenes.telling import Telling
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import leaves_text, node_label, rows_text

_MOST_PRUNED = 6  # splits that are named
_ADDS = N_("Each row's leaf value, times the learning rate, is added to its sum so far.")
_STOPS: dict[type, str] = {
    Pure: N_("All its rows have the same residual."),
    Empty: N_("No row reaches it, so it adds nothing."),
    NothingToSplit: N_("Its rows have different residuals, but no feature tells them apart."),
}


def narrator_of(replay: Replay) -> Narrator:
    if isinstance(replay.tree, FollowedTree):
        return FollowedNarrator(replay)
    if is_given(replay.tree):
        return GivenNarrator(replay)
    return Narrator(replay) if replay.tree.data.hessians is None else _BoostedNarrator(replay)


class _BoostedSearch(SearchTeller):
    @property
    def _min_cover(self) -> float:
        return getattr(self.grower, "min_cover", 0.0)

    def feature(self, step: Step) -> Telling:
        found = self.replay.scored_splits(step.node, step.feature)
        if not (
            isinstance(self.grower, BinnedGrower | SymmetricGrower) and found and found.plan is Plan.CUTS
        ):
            return super().feature(step)
        sentence = _("The thresholds of {feature} are the borders of its bins, drawn once from all the rows.")
        remarks = [_("Candidates to try: {n}.").format(n=len(found)), *self._missing_remarks(found)]
        return Telling(sentence.format(feature=self.data.features[step.feature].name), [], remarks)

    def _not_allowed(self, scored: ScoredSplit) -> str:
        if not self._min_cover or scored.sizes.min() < scored.minimum:
            return super()._not_allowed(scored)
        sentence = _("“{split}” is not allowed: a branch's cover, {cover}, is below the minimum, {least}.")
        cover = decimal(scored.children[:, 0].min())
        return sentence.format(split="{split}", cover=cover, least=in_full(self._min_cover))

    def _none_allowed(self, name: str, scored_splits: ScoredSplits) -> str:
        if not self._min_cover or (scored_splits.sizes.min(axis=0) < scored_splits.minimum).all():
            return super()._none_allowed(name, scored_splits)
        sentence = _(
            "No split on {feature} is allowed: each leaves a branch too little cover or too few rows."
        )
        return sentence.format(feature=name)

    def _barred(self, n: int) -> str:
        if not self._min_cover:
            return super()._barred(n)
        return _("Not allowed, for leaving a branch too little cover or too few rows: {n}.").format(n=n)


class _BoostedNarrator(Narrator):
    search_teller = _BoostedSearch

    def _node(self, step: Step) -> Telling:
        criterion, rows = self.grower.criterion, self.replay.record(step.node).rows
        if step.node:
            sentence = _("{node} holds {rows}. The search starts again with their residuals alone.")
        elif isinstance(criterion, Similarity):
            sentence = _("We start with {rows} in the root. First we score how alike their residuals are.")
        else:
            sentence = _("We start with {rows} in the root. This is a regression tree on their residuals.")
        words = {"node": node_label(self.tree, step.node), "rows": rows_text(len(rows))}
        return Telling(
            sentence.format(**words),
            self._formulas(node_working(criterion, rows)),
            [] if step.node else self._key(),
        )

    def _key(self) -> list[str]:
        criterion = self.grower.criterion
        if not isinstance(criterion, Similarity):
            key = [_("In the formulas, y is a row's residual, ȳ their mean and n the number of rows.")]
        else:
            key = [
                _("In the formulas, r is a row's residual, n the number of rows and λ the L2 penalty."),
                _("Residuals of opposite signs cancel, so the more alike they are, the higher the score."),
            ]
        if has_own_cover(self.data):
            key.append(
                _(
                    "A row's h is p(1 − p), from its probability p so far; with more than two classes, "
                    "times a constant. The cover H adds them up."
                )
            )
        return key

    def _comparison(self, step: Step) -> Telling:
        told = super()._comparison(step)
        if isinstance(self.grower, SymmetricGrower):
            sentence = _("All the nodes of a level ask one question. The highest gain over the level wins.")
        elif isinstance(self.grower.criterion, Similarity):
            sentence = _("Now compare the splits. The highest gain wins.")
        else:
            sentence = _("Now compare the splits. The lowest sum of squares wins.")
        return replace(told, sentence=sentence)

    def _leaf(self, step: Step) -> Telling:
        facts, rows = self.tree.nodes[step.node], self.replay.record(step.node).rows
        lines = [*newton_sums(rows), Line(Newton.LEAF, leaf_term(self.tree, step.node))] if len(rows) else []
        why = _(_STOPS[type(facts.stop)]) if type(facts.stop) in _STOPS else phrase(facts.stop)
        if isinstance(facts.stop, NoSplitAllowed) and getattr(self.grower, "min_cover", 0) > 0:
            why = _("Every split would leave a branch too little cover or too few rows.")
        if isinstance(facts.stop, TooFewRows) and isinstance(self.grower, BinnedGrower):
            why = _("It has too few rows to give two leaves the minimum samples per leaf, {minimum}.")
            why = why.format(minimum=in_full(self.grower.min_leaf))
        sentence = _("{node} is a leaf, with the value {value}.").format(
            node=node_label(self.tree, step.node), value=decimal(facts.value[0])
        )
        return Telling(f"{sentence} {why}", self._formulas(lines), [_(_ADDS)], self._rejected(step.node))

    def _grown(self, step: Step) -> Telling:
        sentence = _("The tree is grown: {leaves}, depth {depth}.").format(
            leaves=leaves_text(self.tree.n_leaves), depth=self.tree.depth
        )
        is_last = self.replay[len(self.replay) - 1] == step
        return replace(super()._grown(step), sentence=f"{sentence} {_(_ADDS)}" if is_last else sentence)

    def _pruned(self, step: Step) -> Telling:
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
