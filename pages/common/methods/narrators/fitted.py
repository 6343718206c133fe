"""A tree that scikit-learn fitted takes its splits, not CART's own. This is where its telling differs."""

import math
from dataclasses import replace

from engine.explain.replay import Step
from engine.fitted.precision import SingleRouting
from engine.fitted.tree import FollowingGrower
from engine.node import Chooser
from engine.record import ScoredSplit
from engine.splits import Threshold
from pages.common.locale import _
from pages.common.methods.narrators.trees import CartNarrator
from pages.common.scenes.narration import narrates
from pages.common.scenes.ranking import RankedSplit, score_text
from pages.common.scenes.remarks import tied_with
from pages.common.scenes.telling import Telling
from pages.common.wording import fitted
from pages.common.wording.splits import all_of, leaves_text, node_label, split_text, threshold_text

__all__ = ["FittedNarrator", "fitted"]  # importing it registers the words for its stops

_MOST_PRUNED = 8  # nodes that are named


@narrates(FollowingGrower)
class FittedNarrator(CartNarrator):
    grower: FollowingGrower

    def _is_theirs(self, node: int) -> bool:
        """A branch that was grown again is CART's own."""
        return self.tree.nodes[node].chosen_by is Chooser.LIBRARY

    def _score(self, scored: ScoredSplit, places: int = 3) -> str:
        return score_text(scored, self.deciding, places)

    def comparison(self, step: Step) -> Telling:
        telling = super().comparison(step)
        if not (self.grower.random_thresholds and telling.table):
            return telling
        taken = self.taken(step.node)
        line = RankedSplit(
            split_text(self.data, taken.split), [self._score(taken)], remark=_("drawn at random")
        )
        sentence = _(
            "These are the best splits, but the random splitter does not look for them: it draws one "
            "threshold for each feature that it tries, and keeps the best of those."
        )
        return Telling(sentence, table=replace(telling.table, lines=[*telling.table.lines, line]))

    def winner(self, step: Step) -> Telling:
        if not self._is_theirs(step.node):
            telling = super().winner(step)
            remark = _(
                "ccp_alpha pruned this branch. It was grown again, so scikit-learn's may have differed."
            )
            return replace(telling, remarks=[remark, *telling.remarks])
        taken = self.taken(step.node)
        formulas, words = self._scored(step.node, taken, self.deciding)
        sentence = _("scikit-learn takes “{split}”. {measure}: {score}.").format(**words)
        verdict, reasons = self._verdict(step.node, taken)
        remarks = [*reasons, *self.on_split(step.node, taken), *self._on_the_threshold(step.node)]
        return Telling(f"{sentence} {verdict}", formulas, remarks, scored=taken)

    def _verdict(self, node: int, taken: ScoredSplit) -> tuple[str, list[str]]:
        """How it stands against the best split there is, and why it was taken all the same."""
        record = self.replay.record(node)
        rivals = [taken, *filter(None, (self.replay.best(node, j) for j in self.replay.features))]
        if not (leading := record.leading(rivals))[0]:
            best = rivals[leading.index(True)]
            places = next((n for n in range(3, 12) if self._score(best, n) != self._score(taken, n)), 12)
            scores = {"best": self._score(best, places), "taken": self._score(taken, places)}
            words = {
                "split": split_text(self.data, best.split),
                "score": _("{best} against {taken}").format(**scores),
            }
            return _("A better split was hidden from it."), [self._hidden(best, taken).format(**words)]
        if self.grower.random_thresholds:
            return _("The threshold was drawn at random, and no split is better."), []
        if not (others := tied_with(self.replay, node, taken)):
            return _("No other split is as good."), []
        remark = _(
            "It ties with {others}. scikit-learn tries the features in an order that depends on "
            "random_state, and keeps the first of the best, unless rounding tips the balance."
        )
        return _("It was a tie."), [remark.format(others=others)]

    def _hidden(self, best: ScoredSplit, taken: ScoredSplit) -> str:
        drawn = self.grower.max_features
        if self.grower.random_thresholds:
            return _("“{split}” scores {score}, but the random splitter did not draw it.")
        if drawn and best.split.feature != taken.split.feature:
            return _(
                "“{split}” scores {score}, but its feature was not drawn at this node: max_features "
                "limits the search to a few, chosen at random."
            )
        return _(
            "“{split}” scores {score}. Either scikit-learn's rounding hid it, or that column of X is not "
            "the one that the tree was fitted on."
        )

    def _on_the_threshold(self, node: int) -> list[str]:
        routing = self.tree.nodes[node].routing
        assert isinstance(routing, SingleRouting) and isinstance(routing.split, Threshold)
        split = routing.split
        if not (routing.halfway and math.isfinite(split.threshold)):
            return []
        shown = threshold_text(self.data, split.feature, split.threshold)
        if float(shown) != split.threshold or not routing.sends_right(split.threshold):
            return []
        remark = _(
            "A new row with exactly {threshold} goes right, since scikit-learn rounds to single precision."
        )
        return [remark.format(threshold=shown)]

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
