"""Sums and searches within many nodes at once, whose rows lie end to end along an array's last axis."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import AnyArray, Bools, Floats, Ints, everywhere, first_best

_ABSORBING = 2.0**1023  # adding it and taking it away again leaves exactly 0 of any running sum


class Segments:
    """One run of positions for each node."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends: Ints = np.add.accumulate(sizes)
        self.starts: Ints = self.ends - sizes

    @property
    def lasts(self) -> Ints:
        return self.ends - 1

    @classmethod
    def one(cls, size: int) -> "Segments":
        return cls(np.array([size]))

    def __len__(self) -> int:
        return len(self.sizes)

    def owners(self) -> Ints:
        """The segment of each position."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def ranks(self) -> Ints:
        """Each position's place in its segment, from 0."""
        return np.arange(self.ends[-1]) - self.spread(self.starts)

    def spread(self, each: AnyArray) -> AnyArray:
        """From one value a segment to what broadcasts to one a position."""
        return each if len(self.sizes) == 1 else each.repeat(self.sizes, axis=-1)  # type: ignore[return-value]

    def firsts(self, values: AnyArray) -> AnyArray:
        """At each position, its segment's first value."""
        return values[..., self.spread(self.starts)] if values.shape[-1] else values  # type: ignore[return-value]

    def sum(self, values: NDArray[Any]) -> NDArray[Any]:
        kind = np.intp if values.dtype == bool else values.dtype
        if everywhere(self.sizes):
            return np.add.reduceat(values, self.starts, axis=-1, dtype=kind)
        sums, filled = np.zeros((*values.shape[:-1], len(self)), kind), self.sizes > 0
        sums[..., filled] = np.add.reduceat(values, self.starts[filled], axis=-1, dtype=kind)
        return sums

    def any(self, values: Bools) -> Bools:
        """Whether each segment has a true (line, position). None may be empty."""
        return np.logical_or.reduceat(values.any(axis=0), self.starts)

    def count(self, codes: Ints, n_codes: int) -> Ints:
        """(segment, code): how many positions have each."""
        cells = self.spread(np.arange(len(self)) * n_codes) + codes
        return np.bincount(cells, minlength=len(self) * n_codes).reshape(len(self), n_codes)

    def tally(self, codes: Ints, n_codes: int, weights: Floats) -> Floats:
        """(segment, code): the weight of the positions that have each."""
        sums = np.bincount(self.owners() * n_codes + codes, weights, len(self) * n_codes)
        return sums.astype(float, copy=False).reshape(len(self), n_codes)

    def accumulate(self, values: NDArray[Any]) -> None:
        """Turn `values` into running sums that start anew in each segment.

        One sum across segments would carry a large node's rounding into a small one, and lose its ties. So a
        segment's last place swallows the sum, and the next one's first place returns it to 0, which gives the
        very numbers that a sum of each segment alone would. A segment needs two places.
        """
        if len(self) == 1:
            values.cumsum(axis=-1, out=values)
            return
        if values.dtype.kind == "i":  # these do not round, so each segment can simply undo the one before
            values[..., self.starts[1:]] -= np.add.reduceat(values, self.starts, axis=-1)[..., :-1]
            values.cumsum(axis=-1, out=values)
            return
        starts, lasts = self.starts, self.lasts
        absorbing = complex(_ABSORBING, _ABSORBING) if values.dtype.kind == "c" else _ABSORBING
        first, last = values.take(starts, axis=-1), values.take(lasts, axis=-1)
        values[..., starts + 1] = first + values.take(starts + 1, axis=-1)
        values[..., starts], values[..., lasts] = -absorbing, absorbing
        values[..., 0] = 0
        values.cumsum(axis=-1, out=values)
        values[..., starts] = first
        values[..., lasts] = last + values.take(lasts - 1, axis=-1)

    def first_best(self, values: Floats, tolerance: Floats) -> Ints:
        """(line, segment): the position of each segment's highest value; the first one, if several tie."""
        if len(self) == 1:
            return first_best(values, tolerance[0])[:, None]
        least = np.maximum.reduceat(values, self.starts, axis=1) - tolerance
        tying = (values >= self.spread(least)).ravel().nonzero()[0]
        line_starts = np.arange(len(values))[:, None] * values.shape[1]
        if len(tying) > least.size:
            segment_starts = (line_starts + self.starts).ravel()
            tying = tying[tying.searchsorted(segment_starts)]
        return tying.reshape(least.shape) - line_starts

    def whole(self) -> "Run":
        return Run(self, np.arange(len(self)), slice(None))

    def runs(self, size: int, each: int | None = None) -> Iterator["Run"]:
        """Neighbouring segments, about `size` positions at a time. `each` stands in for their own sizes."""
        before = self.starts if each is None else np.arange(len(self)) * each
        if before[-1] < size:
            yield self.whole()
            return
        breaks = np.diff(before // size).nonzero()[0] + 1
        for own in np.split(np.arange(len(self)), breaks):
            yield Run(Segments(self.sizes[own]), own, slice(self.starts[own[0]], self.ends[own[-1]]))

    def positions_of(self, chosen: Ints | Bools) -> Ints:
        """Those of some segments, one after another."""
        if chosen.dtype == bool:
            return chosen.repeat(self.sizes).nonzero()[0]
        starts, own = self.starts[chosen], Segments(self.sizes[chosen])
        return own.spread(starts - own.starts) + np.arange(own.ends[-1])


class Run(NamedTuple):
    segments: Segments
    numbers: Ints  # which those are among all
    positions: slice | Ints


def are_whole(amounts: Floats) -> bool:
    """And small enough that any sum of them is exact."""
    return bool((amounts == amounts.round()).all() and np.abs(amounts).sum() < 2**40)


def sums_by(groups: Ints, stats: Floats, n_groups: int) -> Floats:
    """(statistic, group): the rows' statistics added up within each group."""
    cells = np.arange(len(stats))[:, None] * n_groups + groups
    sums = np.bincount(cells.ravel(), stats.ravel(), len(stats) * n_groups)
    return sums.astype(float, copy=False).reshape(len(stats), n_groups)


def distinct(keys: Ints, span: int) -> tuple[Ints, Ints, Ints]:
    """The keys below `span` that occur, each key's place among them, and their counts."""
    if span > 8 * len(keys):
        return np.unique(keys, return_inverse=True, return_counts=True)
    counts = np.bincount(keys, minlength=span)
    present = counts.nonzero()[0]
    place_of = (counts > 0).cumsum() - 1
    return present, place_of[keys], counts[present]


def grouped(keys: Ints, among: Bools) -> Iterator[tuple[int, Ints]]:
    """Each key that occurs among some positions, with those that have it."""
    positions = among.nonzero()[0]
    if not len(positions):
        return
    positions = positions[keys[positions].argsort(kind="stable")]
    found = keys[positions]
    changes = (found[1:] != found[:-1]).nonzero()[0] + 1
    starts = [0, *changes.tolist()]
    for key, start, end in zip(found[starts].tolist(), starts, [*starts[1:], None], strict=True):
        yield key, positions[start:end]


def by_branch(branches: Ints, n_branches: int) -> Ints:
    """Positions in the order of their branches, and within a branch as they were."""
    smallest_type = np.min_scalar_type(n_branches)  # which NumPy sorts in linear time
    return branches.astype(smallest_type).argsort(kind="stable")


def interleave(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """One position of each in turn."""
    merged = np.empty((*first.shape[:-1], 2 * first.shape[-1]), dtype=first.dtype)
    merged[..., ::2], merged[..., 1::2] = first, second
    return merged
