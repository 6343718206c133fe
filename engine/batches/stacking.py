"""Several trees' tables as one, so that their nodes can share a level."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.batches.segments import Segments
from engine.dataset import Dataset


def end_to_end(tables: Sequence[Dataset]) -> tuple[Dataset, Ints, Segments]:
    """Their rows that have weight, where each lay in its own table, and whose each is.

    The tables have the same values.
    """
    samples, weights, hessians = [], [], []
    y: list[Any] = []
    for table in tables:
        sample = table.weights.nonzero()[0]
        samples.append(sample)
        y.append(table.y[sample])
        weights.append(table.weights[sample])
        if table.hessians is not None:
            hessians.append(table.hessians[sample])
    index = np.concatenate(samples)
    stacked = replace(
        tables[-1],
        values=tables[-1].values.take(index, axis=1),
        y=np.concatenate(y),
        weights=np.concatenate(weights),
        hessians=np.concatenate(hessians) if hessians else None,
        sources=None,
    )
    return stacked, index, Segments(np.array([len(sample) for sample in samples]))
