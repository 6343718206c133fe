"""The numbers by which candidates are compared. A method defines any further ones beside its own code."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar

from engine.arrays import Floats

Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True, eq=False)
class Measure:
    name: str  # of its column in the table of candidates
    lower_is_better: bool = False
    follows_gain: bool = False  # within a node it ranks splits as their gain does, so they tie as gains do

    GAIN: ClassVar["Measure"]
    WEIGHTED: ClassVar["Measure"]
    SSE: ClassVar["Measure"]

    def merit(self, values: Values) -> Values:
        """Higher is better, and merits that differ only by rounding tie.

        Values that span many orders of magnitude, as p-values do, need a logarithm here.
        """
        return -values if self.lower_is_better else values


Measure.GAIN = Measure("gain", follows_gain=True)
Measure.WEIGHTED = Measure("weighted_impurity", lower_is_better=True, follows_gain=True)
Measure.SSE = Measure("sse", lower_is_better=True, follows_gain=True)
