"""What each tree of an ensemble learnt from is worked out again on request.

Residuals, weights and draws are a number for each row. Kept for every tree, they would outweigh the trees.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol

import numpy as np

from engine.arrays import Floats, read_only
from engine.dataset import Dataset
from engine.tree import Tree

_LEAST_STRIDE = 32  # rounds between two checkpoints
_MOST_CHECKPOINTS = 8


class History:
    """The rows' scores or weights after each number of rounds, replayed from the nearest checkpoint."""

    def __init__(self, start: Floats) -> None:
        self._steps: list[Callable[[Floats], Floats]] = []
        self._checkpoints, self._stride = [start], _LEAST_STRIDE
        self._latest = 0, start

    def add(self, step: Callable[[Floats], Floats]) -> None:
        """One more round, given as what it does to them."""
        self._steps.append(step)
        if len(self._steps) % self._stride == 0:
            self._checkpoints.append(self.after(len(self._steps)))
        if len(self._checkpoints) > _MOST_CHECKPOINTS:
            self._checkpoints, self._stride = self._checkpoints[::2], 2 * self._stride

    def after(self, rounds: int) -> Floats:
        checkpoint = min(rounds // self._stride, len(self._checkpoints) - 1)
        done, state = self._latest
        if not checkpoint * self._stride <= done <= rounds:
            done, state = checkpoint * self._stride, self._checkpoints[checkpoint]
        for step in self._steps[done:rounds]:
            state = read_only(step(state))
        self._latest = rounds, state  # in one assignment, since threads share a model
        return state


class RoundTables:
    """The table of each tree of each round. Only the latest round's are held."""

    def __init__(self, like: Dataset, work_out: Callable[[int], Sequence[Dataset]]) -> None:
        """They differ from `like` only in their targets, hessians and weights."""
        self._like, self._work_out = like, work_out
        self._latest: tuple[int, Sequence[Dataset]] = -1, ()

    def table(self, number: int, place: int = 0) -> Dataset:
        """Of a round's tree. It holds no number of its own, so the tree may keep it."""
        table, like = object.__new__(_OnRequest), self._like
        shared = {name: getattr(like, name) for name in _SHARED}
        vars(table).update(shared, tables=self, number=number, place=place)
        return table

    def worked_out(self, number: int) -> Sequence[Dataset]:
        latest, tables = self._latest
        if latest != number:
            tables = self._work_out(number)
            self._latest = number, tables
        return tables


_SHARED = "features", "values", "classes", "sources", "features_with_missing"


class _WorkedOut:
    """A field that is looked up in the round's table. A copy made by `replace` holds its own instead."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, table: "_OnRequest", owner: type) -> Any:
        return getattr(table.tables.worked_out(table.number)[table.place], self._name)


class _OnRequest(Dataset):
    tables: RoundTables
    number: int
    place: int

    y: Any = _WorkedOut()
    hessians: Any = _WorkedOut()
    weights: Any = _WorkedOut()


def detached(tree: Tree, data: Dataset) -> Tree:
    """A tree for a history's step. With its own table it would close a cycle, and be freed late."""
    return replace(tree, grower=replace(tree.grower, data=data), source=None)


class WeightedRound(Protocol):
    """A dataclass that holds a tree and the table that it was given."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def tree(self) -> Tree: ...

    @property
    def next_weights(self) -> Floats: ...


class Reweighing:
    """The table of each round, with the weights that the rounds before it left."""

    def __init__(self, data: Dataset, least: float = 0.0) -> None:
        """A row that has any weight at the start never gets less than `least`."""
        self._data, self._weighted = data, partial(_weighted, data, least)
        self._history = History(data.weights / data.weights.sum())
        self.table = RoundTables(data, partial(_round_table, self._weighted, self._history)).table

    def add(self, made: WeightedRound) -> None:
        bare = replace(made, tree=detached(made.tree, self._data), data=self._data)
        self._history.add(partial(_next_weights, self._weighted, bare))


def _weighted(data: Dataset, least: float, weights: Floats) -> Dataset:
    return replace(data, weights=np.where(data.weights > 0, np.maximum(weights, least), 0))


def _round_table(weighted: Callable[[Floats], Dataset], history: History, number: int) -> list[Dataset]:
    return [weighted(history.after(number))]


def _next_weights(weighted: Callable[[Floats], Dataset], made: WeightedRound, weights: Floats) -> Floats:
    return replace(made, data=weighted(weights)).next_weights
