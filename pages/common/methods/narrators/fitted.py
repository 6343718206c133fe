"""A tree that another library fitted takes that library's splits. This is where its telling differs."""

import math
from dataclasses import replace

from engine.ensembles.criteria import ResidualSquares
from engine.explain.replay import Step
from engine.fitted.growers import Following, FollowingCart, FollowingSimilarity, FollowingSymmetric
from engine.fitted.precision import Comparison
from engine.fitted.standing import Standing, standing
from engine.fitted.tree import FollowedTree
from engine.node import Chooser
from engine.record import ScoredSplit
from engine.splits import Threshold
from pages.common.locale import _
from pages.common.methods.narrators.boosting import BoostedNarrator, CoverNarrator, SymmetricNarrator
from pages.common.methods.narrators.trees import CartNarrator
from pages.common.scenes.narration import narrates
from pages.common.scenes.ranking import RankedSplit, score_text
from pages.common.scenes.remarks import tied_with
from pages.common.scenes.scoring import ScoreNarrator
from pages.common.scenes.telling import Telling
from pages.common.wording.fitted import causes_text
from pages.common.wording.numbers import decimal, in_full, places_apart
from pages.common.wording.splits import all_of, leaves_text, node_label, split_text, threshold_text

_MOST_PRUNED = 8  # nodes that are named


class _Follows(ScoreNarrator):
    grower: Following
    tree: FollowedTree

    def _is_theirs(self, node: int) -> bool:
        """A branch that was grown again is CART's own."""
        return self.tree.nodes[node].chosen_by is Chooser.LIBRARY

    def _score(self, scored: ScoredSplit, least: int = 0) -> str:
        return score_text(scored, self.deciding, least=least)

    def taken(self, node: int) -> ScoredSplit:
        return self.replay.record(node).scored(self.tree.split(node))

    def comparison(self, step: Step) -> Telling:
        """A split that is not its feature's best gets a line of its own."""
        telling, library = super().comparison(step), self.grower.library
        if not (telling.table and self._is_theirs(step.node)):
            return telling
        taken = self.taken(step.node)
        best = self.replay.best(step.node, taken.split.feature)
        if library.random_thresholds:
            sentence = _(
                "These are the best splits, but the random splitter does not look for them: it draws one "
                "threshold for each feature that it tries, and keeps the best of those."
            )
        elif best and self.replay.record(step.node).tie(best, taken, self.deciding):
            return telling
        else:
            sentence = _(
                "These are the best splits of all. {library} tries only some, and took the last one here."
            )
        remark = _("drawn at random") if library.random_thresholds else _("taken by {library}")
        own = RankedSplit(
            split_text(self.data, taken.split),
            [self._score(taken)],
            True,
            remark.format(library=library.name),
        )
        lines = [RankedSplit(line.split, line.scores) for line in telling.table.lines]
        return Telling(
            sentence.format(library=library.name), table=replace(telling.table, lines=[*lines, own])
        )

    def winner(self, step: Step) -> Telling:
        if not self._is_theirs(step.node):
            telling = super().winner(step)
            remark = _(
                "ccp_alpha pruned this branch. It was grown again, so scikit-learn's may have differed."
            )
            return replace(telling, remarks=[remark, *telling.remarks])
        place = standing(self.replay.record(step.node))
        formulas, words = self._scored(step.node, place.taken, self.deciding)
        sentence = _("{library} takes “{split}”. {measure}: {score}.")
        verdict, remarks = self._hidden(place) if place.best else self._unbeaten(step.node)
        rank = _("Rank among the candidates: {rank} of {total}.")
        remarks = [
            rank.format(rank=place.rank, total=place.total),
            *remarks,
            *self._same_as(step.node),
            *self.on_split(step.node, place.taken),
            *self._on_the_threshold(step.node),
            *self._on_the_penalty(step.node),
        ]
        sentence = sentence.format(library=self.grower.library.name, **words)
        return Telling(f"{sentence} {verdict}", formulas, remarks, scored=place.taken)

    def _same_as(self, node: int) -> list[str]:
        """The tables list it as a midpoint, or with its branches the other way round."""
        candidate = self.replay.record(node).taken
        assert candidate
        listed = split_text(self.data, candidate)
        remark = _("It parts these rows just as “{split}” does.").format(split=listed)
        return [] if listed == split_text(self.data, self.tree.split(node)) else [remark]

    def _unbeaten(self, node: int) -> tuple[str, list[str]]:
        if self.grower.library.random_thresholds:
            return _("The threshold was drawn at random, and no split is better."), []
        record = self.replay.record(node)
        assert record.taken
        if not (others := tied_with(self.replay, node, record.scored(record.taken))):
            return _("No other split is as good."), []
        remark = _("It ties with {others}. The order of the search, or rounding, decides.")
        if isinstance(self.grower, FollowingCart):
            remark = _(
                "It ties with {others}. scikit-learn tries the features in an order that depends on "
                "random_state, and keeps the first of the best, unless rounding tips the balance."
            )
        return _("It was a tie."), [remark.format(others=others)]

    def _hidden(self, place: Standing) -> tuple[str, list[str]]:
        best, taken = place.best, place.taken
        assert best
        places = places_apart(best.measures[self.deciding], [taken.measures[self.deciding]])
        remark = _("“{split}” scores {best} against {taken}, but {causes}.").format(
            split=split_text(self.data, best.split),
            best=self._score(best, places),
            taken=self._score(taken, places),
            causes=causes_text(place.causes, self.grower.library),
        )
        return _("A better split was hidden from it."), [remark]

    def _on_the_threshold(self, node: int) -> list[str]:
        split, library = self.tree.split(node), self.grower.library
        if library.comparison is not Comparison.SINGLE or not isinstance(split, Threshold):
            return []
        if not math.isfinite(split.threshold) or split.threshold <= self.tree.nodes.routings.threshold[node]:
            return []
        shown = threshold_text(self.data, split.feature, split.threshold)
        remark = _(
            "A new row with exactly {threshold} goes right, since {library} rounds to single precision."
        )
        return [remark.format(threshold=shown, library=library.name)] * (float(shown) == split.threshold)

    def _on_the_penalty(self, node: int) -> list[str]:
        extra = self.tree.extra_lambda(node + 1)
        remark = _(
            "Under this split of categories LightGBM adds cat_l2 = {extra} to λ, in the children's scores "
            "and values. So the gain that it stored is {gain}."
        )
        return [remark.format(extra=in_full(extra), gain=decimal(self.tree.impurity_decreases[node]))] * (
            extra > 0
        )


@narrates(FollowingCart, under=ResidualSquares)
class FittedResidualsNarrator(_Follows, BoostedNarrator):
    pass


@narrates(FollowingSimilarity)
class FittedCoverNarrator(_Follows, CoverNarrator):
    grower: FollowingSimilarity


@narrates(FollowingSymmetric)
class FittedSymmetricNarrator(_Follows, SymmetricNarrator):
    pass


@narrates(FollowingCart)
class FittedNarrator(_Follows, CartNarrator):
    grower: FollowingCart

    def pruned(self, step: Step) -> Telling:
        result = self.replay.result
        cut = [node for node, leaf in zip(result.origin, result.is_leaf, strict=True) if leaf]
        names = [node_label(self.tree, node) for node in cut if not self.tree.is_leaf[node]]
        sentence = _(
            "ccp_alpha={alpha} then cuts it back to {leaves}, depth {depth}. This is your tree."
        ).format(
            alpha=f"{self.grower.ccp_alpha:.4g}", leaves=leaves_text(result.n_leaves), depth=result.depth
        )
        remark = _("It removed the branches under: {nodes}. The Pruning tab shows why.")
        listed = all_of(names[:_MOST_PRUNED] + ["…"] * (len(names) > _MOST_PRUNED))
        return Telling(sentence, remarks=[remark.format(nodes=listed)])
