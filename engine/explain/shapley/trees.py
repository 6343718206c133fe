"""The exact Shapley values of a sum of trees, with no sum over coalitions.

For a leaf of value v, let z_j be the product of the branches' shares along its path's splits on feature j,
and o_j how much of the row passes them all. Feature i gets

    v (o_i − z_i) ∫₀¹ Π_{j≠i} (z_j + t (o_j − z_j)) dt.

With d features on the path, ⌈d/2⌉ Gauss–Legendre points give that integral exactly.
"""

from functools import cache

import numpy as np
from scipy.sparse import csc_array

from engine import jobs
from engine.arrays import Floats, Ints
from engine.explain.shapley.branches import Branches
from engine.tree_sum import TreeSum

_CELLS_AT_ONCE = 2**18  # nodes × rows
_LEAST_SHARE = 1e-30  # in place of 0, so that a factor can be divided out of the product


def tree_shapley(model: TreeSum, values: Floats) -> tuple[Floats, Floats]:
    """For encoded rows: their (row, feature, output) values, and the base value of each output."""
    seen, base = model.as_seen(values), model.start.copy()
    found = np.zeros((len(seen), len(base), seen.shape[1]))
    done, trees = 0, len(model.addends)
    for branches in Branches.in_batches(model.addends):
        base += branches.reach(branches.shares) @ branches.worth
        paths, at_once = _Paths(branches, len(seen)), max(1, _CELLS_AT_ONCE // len(branches))
        for first in range(0, seen.shape[1], at_once):
            jobs.advance((done + len(branches.roots) * first / seen.shape[1]) / trees)
            rows = slice(first, first + at_once)
            found[:, :, rows] += paths.shapley(seen[:, rows])
        done += len(branches.roots)
    return found.transpose(2, 0, 1), base


class _Paths:
    """Each leaf's path, as one branch for each of its features: the last, which stands for them all."""

    def __init__(self, branches: Branches, n_features: int) -> None:
        self.branches, self.shape = branches, (n_features, branches.worth.shape[1])
        last = np.zeros((len(branches), min(len(branches.levels), n_features)), np.intp)
        lengths = np.zeros(len(branches), np.intp)
        self.earlier = np.zeros(len(branches), np.intp)  # the nearest branch above on its feature, or a root
        for level in branches.levels:
            parents = branches.parents[level]
            last[level] = last[parents]
            same = branches.features[last[level]] == branches.features[level, None]
            is_new = ~same.any(axis=1)
            place = np.where(is_new, lengths[parents], same.argmax(axis=1))
            self.earlier[level] = last[level, place]
            last[level, place] = level
            lengths[level] = lengths[parents] + is_new

        self.z = np.maximum(self._by_feature(branches.shares.copy()), _LEAST_SHARE)
        lengths[~branches.worth.any(axis=1)] = 0
        self.groups = []  # of the paths of one length
        for length in np.unique(lengths[lengths > 0]).tolist():
            leaves = np.flatnonzero(lengths == length)
            path = last[leaves, :length].T
            self.groups.append((path, self._credit(leaves, path)))

    def _by_feature(self, parts: Floats) -> Floats:
        """Each branch's part, times those of the branches above it that ask about the same feature."""
        for level in self.branches.levels:
            parts[level] *= parts[self.earlier[level]]
        return parts

    def _credit(self, leaves: Ints, path: Ints) -> csc_array:
        """From each branch of each path to its (feature, output), times the leaf's value."""
        n_features, n_outputs = self.shape
        targets = self.branches.features[path].reshape(-1, 1) * n_outputs + np.arange(n_outputs)
        worth = np.tile(self.branches.worth[leaves], (len(path), 1))
        starts = np.arange(path.size + 1) * n_outputs
        credit = csc_array((worth.ravel(), targets.ravel(), starts), (n_features * n_outputs, path.size))
        credit.eliminate_zeros()
        return credit

    def shapley(self, seen: Floats) -> Floats:
        """(feature, output, row)."""
        o = self._by_feature(self.branches.taken(seen))
        found = np.zeros((self.shape[0] * self.shape[1], seen.shape[1]))
        for path, credit in self.groups:
            found += credit @ _for_a_value_of_one(self.z[path, None], o[path]).reshape(path.size, -1)
        return found.reshape(*self.shape, -1)


def _for_a_value_of_one(z: Floats, o: Floats) -> Floats:
    """(feature of the path, leaf, row)."""
    gap, integral = o - z, np.zeros_like(o)
    for t, weight in _gauss_legendre((len(z) + 1) // 2):
        factors = t * gap
        factors += z
        integral += np.divide(weight * factors.prod(axis=0), factors, out=factors)
    return gap * integral


@cache
def _gauss_legendre(count: int) -> list[tuple[float, float]]:
    """Points between 0 and 1, each with its weight."""
    points, weights = np.polynomial.legendre.leggauss(count)
    return list(zip(((points + 1) / 2).tolist(), (weights / 2).tolist(), strict=True))
