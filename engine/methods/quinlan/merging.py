"""C5.0's groups of levels: start with a branch a level, and keep merging the two that lose least gain."""

from functools import cache

import numpy as np
from scipy.special import stirling2

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.candidates import Candidates, Plan
from engine.impurity import Entropy
from engine.levels import Levels
from engine.splits import Grouping, Split

MOST_MERGED = 200  # levels in a node; the work grows with their cube


def merge_stages(counts: Floats) -> Ints:
    """(stage, level): each level's branch, from q branches down to two, given (class, level) counts."""
    entropy, counts, q = Entropy(), counts.copy(), counts.shape[1]
    totals = entropy.total(counts)
    lost = entropy.total(counts[:, :, None] + counts[:, None, :]) - totals[:, None] - totals
    lost[np.tril_indices(q)] = np.inf
    stages, merged = [np.arange(q)], np.zeros(q, dtype=bool)
    leader = stages[0].copy()  # the first level of each level's group
    for _ in range(q - 2):
        kept, gone = divmod(int(first_best(-lost.ravel(), TOLERANCE * counts.sum())), q)
        counts[:, kept] += counts[:, gone]
        counts[:, gone], leader[leader == gone], merged[gone] = 0, kept, True
        totals = entropy.total(counts)
        with_kept = entropy.total(counts[:, [kept]] + counts)
        anew = np.where(merged, np.inf, with_kept - totals[kept] - totals)
        lost[:kept, kept], lost[kept, kept + 1 :] = anew[:kept], anew[kept + 1 :]
        lost[gone] = lost[:, gone] = np.inf
        stages.append((~merged).cumsum()[leader] - 1)
    return np.array(stages)


def merged_levels(levels: Levels, declared: int) -> Candidates:
    """One candidate a stage. The levels that no row has here share a last, empty branch."""
    stages, q = merge_stages(levels.stats), len(levels.codes)
    width = q + (declared > q)
    cells = (stages * len(stages) + np.arange(len(stages))[:, None]).ravel()

    def by_branch(amounts: Floats | Ints) -> Floats:
        """(branch, stage), from an amount for each level."""
        sums = np.bincount(cells, np.tile(amounts, len(stages)), width * len(stages))
        return sums.reshape(width, -1).astype(float)

    def split(_: int, stage: int) -> Split:
        groups = [tuple(levels.codes[stages[stage] == branch].tolist()) for branch in range(q - stage)]
        absent = tuple(np.delete(np.arange(declared), levels.codes).tolist())
        return Grouping(levels.feature, (*groups, absent) if absent else tuple(groups))

    children = np.stack([by_branch(counts) for counts in levels.stats], axis=1)[:, :, None, :]
    exists, known = np.ones((1, len(stages)), dtype=bool), levels.stats.sum(axis=1)[:, None, None]
    features, sizes = np.array([levels.feature]), by_branch(levels.sizes)
    return Candidates(Plan.MERGED_LEVELS, features, exists, known, children, sizes, split)


@cache
def ways_to_group(q: int) -> Floats:
    """For each stage, the ways to divide q levels into that many groups: Stirling numbers S(q, k)."""
    return np.array(stirling2(q, np.arange(q, 1, -1), exact=True), dtype=float)
