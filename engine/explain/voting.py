"""The boundary of a vote among trees or rules."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.explain.regions import Box, Plane
from engine.model import Model
from engine.tree import Tree

MOST_EDGES = 150  # on each axis


def _thresholds(tree: Tree, feature: int) -> Floats:
    routings, asking = tree.nodes.routings, tree.features == feature
    others = filter(None, routings.others[asking])
    return np.append(routings.threshold[asking], [c.high for each in others for c in each.split.conditions()])


@dataclass(frozen=True, eq=False)
class Cells:
    """The plane cut at every threshold of every tree, so that no vote changes inside a cell."""

    plane: Plane
    edges: tuple[Floats, ...]  # for each axis
    exact: bool  # false if there were too many thresholds to keep them all

    @classmethod
    def of(cls, model: Model, plane: Plane, most: int = MOST_EDGES) -> "Cells":
        every = []
        for feature, (low, high) in zip(plane.axes, plane.box, strict=True):
            thresholds = np.arange(low, high)
            if plane.data.features[feature].numeric:
                thresholds = np.concatenate([_thresholds(tree, feature) for tree in model.trees])
            every.append(np.union1d([low, high], thresholds[(low < thresholds) & (thresholds < high)]))
        kept = (edges[np.unique(np.linspace(0, len(edges) - 1, most).round().astype(int))] for edges in every)
        return cls(plane, tuple(kept), all(len(edges) <= most for edges in every))

    def centres(self) -> Floats:
        """A row in the middle of each cell, encoded."""
        middles = np.meshgrid(*((edges[:-1] + edges[1:]) / 2 for edges in self.edges), indexing="ij")
        values = np.repeat(self.plane.fixed[:, None], middles[0].size, axis=1)
        for feature, middle in zip(self.plane.axes, middles, strict=True):
            values[feature] = (
                middle.ravel() if self.plane.data.features[feature].numeric else middle.ravel().round()
            )
        return values

    def boxes(self, labels: Floats | Ints) -> Iterator[tuple[Box, float]]:
        """Neighbouring cells with one answer, joined: first upwards, then across."""
        across, up = (edges.tolist() for edges in (*self.edges, np.arange(2))[:2])
        open_since: dict[tuple[int, int, float], int] = {}  # (bottom, top, class): the column where it began
        columns: list[Any] = [*labels.reshape(len(across) - 1, -1).tolist(), []]
        for at, column in enumerate(columns):
            runs, bottom = set(), 0
            for label, run in itertools.groupby(column):
                runs.add((bottom, bottom := bottom + len(list(run)), label))
            for bottom, top, label in sorted(open_since.keys() - runs):
                box = (across[open_since.pop((bottom, top, label))], across[at]), (up[bottom], up[top])
                yield box[: len(self.edges)], label
            open_since = dict.fromkeys(runs, at) | open_since
