"""Of a row's weight under each class, all but one are 0. With many classes, those are not spelt out."""

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.batches.segments import Segments, by_branch, interleave

MANY_CLASSES = 12


class ClassWeights:
    """Stands for (class, row) statistics. The weights are whole, so sums are exact in any order."""

    def __init__(self, classes: Ints, weights: Floats, n_classes: int) -> None:
        self.classes, self.weights, self.n_classes = classes, weights, n_classes

    def __len__(self) -> int:
        return self.n_classes

    def take(self, kept: Ints, axis: int) -> "ClassWeights":
        return ClassWeights(self.classes[kept], self.weights[kept], self.n_classes)

    def running_sums(self, order: Ints, known: Bools | None, nodes: Segments) -> Floats:
        """(class, line, position), within each node. A class's sum only changes at its own rows.

        So it is written as runs of one number, which is several times quicker than adding.
        """
        classes, weights = self.classes.take(order).ravel(), self.weights.take(order)
        weights = (weights if known is None else weights * known).ravel()
        node_ends = (nodes.ends.repeat(nodes.sizes) + order.shape[1] * np.arange(len(order))[:, None]).ravel()
        by_class = by_branch(classes, self.n_classes)
        class_starts = classes[by_class] * order.size
        # A row starts a run, which lasts until its class comes again or its node ends. Zeros fill the gaps.
        starts, limits = class_starts + by_class, class_starts + node_ends[by_class]
        ends = np.minimum(np.append(starts[1:], limits[-1]), limits)
        sums = weights[by_class].cumsum()
        before = np.where(np.diff(limits, prepend=0) > 0, sums - weights[by_class], 0)
        sums -= np.maximum.accumulate(before)
        lengths = np.diff(interleave(starts, ends), prepend=0, append=self.n_classes * order.size)
        numbers = np.append(0, interleave(sums, np.zeros_like(sums)))
        return numbers.repeat(lengths).reshape(self.n_classes, *order.shape)
