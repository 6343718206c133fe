"""A category's rows added up by level: all that is needed to score its groupings."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.segments import Segments, distinct, sums_by
from engine.rows import Rows


@dataclass(frozen=True)
class Levels:
    """The levels of a feature that occur in a node. Several lie node after node, feature by feature."""

    features: Ints
    codes: Ints
    stats: Floats  # (statistic, level)
    sizes: Ints
    nodes: Segments  # one for each node of each feature

    @classmethod
    def of(cls, rows: Rows, *features: int) -> "Levels":
        n_places = len(features) * len(rows.nodes)
        values = np.concatenate([rows.values(feature) for feature in features])
        owners = Segments(np.tile(rows.nodes.sizes, len(features))).owners()
        stats = np.tile(rows.stats, len(features)) if len(features) > 1 else rows.stats
        if not rows.data.features_with_missing.isdisjoint(features):
            known = ~np.isnan(values)
            values, stats, owners = values[known], stats[:, known], owners[known]
        width = max(rows.data.features[feature].n_levels for feature in features) + 1
        cells = owners * width + values.astype(np.intp)  # one for each level at each node
        used, places, sizes = distinct(cells, n_places * width)
        nodes, codes = np.divmod(used, width)
        n_levels = np.bincount(nodes, minlength=n_places)
        return cls(np.array(features), codes, sums_by(places, stats, len(used)), sizes, Segments(n_levels))

    @property
    def feature(self) -> int:
        """Where there is only one."""
        return self.features.item()

    def by_feature(self, each: Ints) -> Ints:
        """(feature, node), from a number for each segment."""
        return each.reshape(len(self.features), -1)

    def of_node(self, node: int) -> "Levels":
        """Of a single feature."""
        own = slice(self.nodes.starts[node], self.nodes.ends[node])
        alone = Segments.one(self.nodes.sizes[node])
        return Levels(self.features, self.codes[own], self.stats[:, own], self.sizes[own], alone)

    def side_by_side(self, nodes: Ints) -> tuple[Ints, Bools]:
        """(feature, node, rank): where each level lies, and whether the node has so many levels."""
        starts = self.by_feature(self.nodes.starts)[:, nodes, None]
        counts = self.by_feature(self.nodes.sizes)[:, nodes, None]
        ranks = np.arange(counts.max())
        occurs = ranks < counts
        return (starts + ranks) * occurs, occurs
