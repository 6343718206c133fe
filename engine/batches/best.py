"""Each feature's best split at each node of a level, kept as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from engine.arrays import TOLERANCE, Bools, Floats, Ints
from engine.measures import Measure
from engine.splits import Split

Source = Callable[[int, int], Split]  # of a (line, position) among some candidates


class BestSplits:
    """Arrays are (feature, node). Only a winner's split is ever needed, so splits are made on request."""

    def __init__(self, n_features: int, gain_tolerances: Floats) -> None:
        shape = n_features, len(gain_tolerances)
        self._gain_tolerances = gain_tolerances
        # NaN where a feature has no split that is allowed.
        self.measures: dict[Measure, Floats] = defaultdict(lambda: np.full(shape, np.nan))
        self.any_candidate = np.zeros(shape[1], dtype=bool)  # allowed or not; kept up only where none is
        self._sources: list[Source] = []
        self._places = np.zeros((3, *shape), dtype=np.intp)  # the source, and the line and position in it

    @property
    def found(self) -> Bools:
        return self.measures[Measure.GAIN] > -np.inf

    def tolerances(self, measure: Measure) -> Floats:
        """For each node: merits closer than this tie."""
        return self._gain_tolerances if measure.follows_gain else np.full(len(self.any_candidate), TOLERANCE)

    def keep(
        self,
        features: Ints,
        nodes: Ints,
        positions: Ints,
        allowed: Bools,
        measures: dict[Measure, Floats],
        source: Source,
    ) -> Bools:
        """Of some scored candidates, those at `positions`. Returns which of the nodes got any."""
        lines = np.arange(len(features))[:, None]
        cells = features[:, None] * len(self.any_candidate) + nodes  # flattened, which is quicker
        found = allowed[lines, positions]
        for measure, values in measures.items():
            self.measures[measure].ravel()[cells] = np.where(found, values[lines, positions], np.nan)
        their_sources, their_lines, their_positions = self._places.reshape(3, -1)
        their_sources[cells] = len(self._sources)
        their_lines[cells], their_positions[cells] = lines, positions
        self._sources.append(source)
        return np.logical_or.reduce(found)

    def splits(self, features: Ints | list[int], nodes: Ints | list[int]) -> list[Split]:
        places = zip(*self._places[:, features, nodes].tolist(), strict=True)
        return [self._sources[source](line, position) for source, line, position in places]

    def at(self, node: int, measure: Measure) -> dict[int, float]:
        """By feature, for those that have a best split."""
        values = self.measures[measure][:, node].tolist()
        return {feature: values[feature] for feature in self.found[:, node].nonzero()[0].tolist()}

    def only(self, features: Iterable[int]) -> Bools:
        """The best splits of some features."""
        named = np.zeros_like(self.found)
        named[list(features)] = True
        return named & self.found
