"""A category's rows added up by level: all that is needed to score its groupings."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.batches.segments import Segments, distinct, sums_by
from engine.rows import Rows


@dataclass(frozen=True)
class Levels:
    """The levels of one feature that occur in a node; for several nodes, one node's after another's."""

    feature: int
    codes: Ints
    stats: Floats  # (statistic, level)
    sizes: Ints
    nodes: Segments

    @classmethod
    def of(cls, rows: Rows, feature: int) -> "Levels":
        values, stats, owners = rows.values(feature), rows.stats, rows.nodes.owners()
        if feature in rows.data.features_with_missing:
            known = ~np.isnan(values)
            values, stats, owners = values[known], stats[:, known], owners[known]
        width = len(rows.data.features[feature].levels or ()) + 1
        cells = owners * width + values.astype(np.intp)  # one for each level at each node
        used, places, sizes = distinct(cells, len(rows.nodes) * width)
        nodes, codes = np.divmod(used, width)
        n_levels = np.bincount(nodes, minlength=len(rows.nodes))
        return cls(feature, codes, sums_by(places, stats, len(used)), sizes, Segments(n_levels))

    def of_node(self, node: int) -> "Levels":
        own = slice(self.nodes.starts[node], self.nodes.ends[node])
        alone = Segments.one(self.nodes.sizes[node])
        return Levels(self.feature, self.codes[own], self.stats[:, own], self.sizes[own], alone)
