"""What each node of a drawn tree says, wherever and however large it is drawn."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.explain.criteria import child_prediction
from engine.explain.methods import counts_draws, counts_weights
from engine.node import Chooser
from engine.record import ScoredSplit
from engine.splits import Condition
from engine.tree import Tree
from pages.common.figures.style import SHADES, colour, shade
from pages.common.locale import _
from pages.common.wording.criteria import presentation
from pages.common.wording.numbers import count
from pages.common.wording.splits import (
    condition_text,
    node_label,
    node_number,
    prediction_text,
    rows_text,
    shown_prediction,
)
from pages.common.wording.text import shorten

_MOST_CLASSES = 8
_MOST_LETTERS = 200


class Card(NamedTuple):
    number: int  # in the grown tree; −1 for a child of a candidate split
    parent: int  # its number; −1 for the root
    name: str
    condition: str  # on the edge above it
    answer: str  # the condition without its feature, for when the parent shows that
    feature: str  # that it is split on, if it is
    prediction: str
    tint: str  # the prediction's colour
    code: int  # the predicted class; −1 in regression
    share: float  # of the root's rows
    facts: list[str]
    classes: list[tuple[int, str, str, float]]  # code, name, rows and share; code −1 is all the rest


class Cards:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.data, self.criterion = tree, tree.data, tree.grower.criterion
        self._presentation = presentation(self.criterion, self.data)
        self._counts_weights = counts_weights(tree.grower)

    def of(self, node: int) -> Card:
        tree, facts = self.tree, self.tree.nodes[node]
        card = self._card(
            tree.condition(node) if node else None,
            facts.n,
            facts.criterion_stats if self._counts_weights else facts.class_counts,
            facts.criterion_stats,
            tree.predictions[node],
        )
        feature = self.data.features[facts.routing.split.feature].name if facts.routing else ""
        return card._replace(
            number=node_number(tree, node),
            parent=node_number(tree, tree.parents[node]) if node else -1,
            name=node_label(tree, node),
            feature=("✎ " if facts.chosen_by is Chooser.USER else "") + shorten(feature, _MOST_LETTERS),
        )

    def on_trial(self, node: int, scored: ScoredSplit, most: int) -> list[Card]:
        """The children that a candidate split would give a node."""
        cards, feature = [], shorten(self.data.features[scored.split.feature].name, _MOST_LETTERS)
        parent = node_number(self.tree, node)
        for branch, stats in enumerate(scored.children[:most]):
            counts = np.maximum(stats.round(9), 0)
            prediction = child_prediction(self.criterion, self.tree.nodes[node], stats)
            card = self._card(
                scored.split.condition(branch), float(scored.sizes[branch]), counts, stats, prediction
            )
            cards.append(card._replace(parent=parent, name=_("Candidate split"), feature=feature))
        return cards

    @cached_property
    def _target_range(self) -> tuple[float, float]:
        has_targets = len(self.data) and not self._presentation.of_residuals
        values = self.data.y if has_targets else self.tree.grown.predictions
        return float(values.min()), float(values.max())

    def _card(
        self, condition: Condition | None, n: float, counts: Floats, stats: Floats, prediction: float
    ) -> Card:
        """A given tree may have no rows at all."""
        data, prediction = self.data, shown_prediction(self.data, prediction)
        words = condition_text(data, condition) if condition else ""
        answer = words.removeprefix(f"{data.features[condition.feature].name} ") if condition else ""
        return Card(
            number=-1,
            parent=-1,
            name="",
            condition=shorten(words, _MOST_LETTERS),
            answer=shorten(answer.removeprefix("= "), _MOST_LETTERS),
            feature="",
            prediction=shorten(prediction_text(data, prediction), _MOST_LETTERS),
            tint=SHADES[shade(prediction, *self._target_range)]
            if data.regression
            else colour(int(prediction)),
            code=-1 if data.regression else int(prediction),
            share=round(float(n / (self.tree.nodes[0].n or 1)), 3),
            facts=self._presentation.facts(n, self._size(n, stats), stats, prediction) if len(data) else [],
            classes=[] if data.regression or not len(data) else self._classes(counts.tolist()),
        )

    def _size(self, n: float, stats: Floats) -> str:
        """Where a row counts as often as it was drawn, the classes add up to the draws."""
        draws = float(self.criterion.weight(stats)) if counts_draws(self.tree.grower) else n
        return (
            rows_text(n)
            if draws == n
            else _("{draws} draws of {rows}").format(draws=count(draws), rows=rows_text(n))
        )

    def _classes(self, counts: list[float]) -> list[tuple[int, str, str, float]]:
        """The largest in class order, and then all the others together."""
        present = [code for code, rows in enumerate(counts) if rows > 1e-9 or len(counts) == 2]
        present.sort(key=lambda code: -counts[code])
        named = [
            (code, shorten(str(self.data.classes[code]), 40), counts[code])
            for code in sorted(present[:_MOST_CLASSES])
        ]
        if others := present[_MOST_CLASSES:]:
            named.append((-1, "…", sum(counts[code] for code in others)))
        total = sum(counts) or 1
        return [(code, name, count(rows), round(rows / total, 3)) for code, name, rows in named]
