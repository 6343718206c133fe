"""An rpart tree: surrogates share in a split's importance, and the nodes have R's order and numbers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from engine.arrays import Floats
from engine.batches.routings import Routings
from engine.candidates import given
from engine.methods.rpart.grower import RpartRouting
from engine.methods.rpart.surrogates import adjusted_agreement, printed_first
from engine.rows import Rows
from engine.search import gain
from engine.splits import Routing
from engine.tree import Tree


class RpartTree(Tree):
    @property
    def credits(self) -> Floats:
        """The decrease in N·Q of a feature's splits, plus `adj` times that of each split it stands in for."""
        importance, criterion = np.zeros(len(self.data.features)), self.grower.criterion
        for _, rows, routing in self._inner_nodes():
            own_gain = gain(criterion, rows, given(rows, routing.split)).item()
            decrease = own_gain * float(criterion.weight(rows.total))
            importance[routing.split.feature] += decrease
            for surrogate in routing.found if isinstance(routing, RpartRouting) else ():
                importance[surrogate.split.feature] += decrease * adjusted_agreement(surrogate)
        return importance

    @property
    def variable_importance(self) -> "pd.Series[Any]":
        return pd.Series(self.credits, index=[feature.name for feature in self.data.features])

    def listed(self) -> list[tuple[int, int]]:
        """The nodes in rpart's printed order, each with its number there: k has children 2k and 2k + 1."""
        firsts = {node: printed_first(rows, routing.split) for node, rows, routing in self._inner_nodes()}
        order, stack = [], [(0, 1)]
        while stack:
            node, printed = stack.pop()
            order.append((node, printed))
            if children := self.children[node]:
                first = firsts[node]
                stack += [(children[1 - first], 2 * printed + 1), (children[first], 2 * printed)]
        return order

    def for_held_out_rows(self) -> Self:
        """In rpart's cross-validation, a row that nothing decides takes the branch that is printed second."""
        routings = [node.routing for node in self.nodes]
        for node, rows, routing in self._inner_nodes():
            if not any(routing.fallback):
                second = 1 - printed_first(rows, routing.split)
                routings[node] = replace(routing, fallback=(float(second == 0), float(second == 1)))
        return replace(self, nodes=replace(self.nodes, routings=Routings.of(routings)))

    def _inner_nodes(self) -> Iterator[tuple[int, Rows, Routing]]:
        for node, index, _ in self.walk(self.data.values):
            if routing := self.nodes[node].routing:
                yield node, Rows.of(self.data, index[self.data.weights[index] > 0], features=()), routing
