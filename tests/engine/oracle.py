"""Slow, plain answers to check the engine against: lists and fractions, and none of the engine's code."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product
from typing import NamedTuple

import numpy as np
import pandas as pd

CLOSE = 1e-11  # logarithms are the only inexact numbers here


class Row(NamedTuple):
    cells: dict  # None for a missing value
    y: object
    weight: Fraction


class Option(NamedTuple):
    feature: str
    threshold: float | None
    left: list
    right: list
    gaps_to: int | None


def random_table(seed, regression, n_rows=None, missing=True):
    """X, y and weights. Few distinct values, so that ties are common."""
    random = np.random.default_rng(seed)
    n = n_rows or int(random.integers(2, 26))
    columns = {}
    for name in "abcd"[: random.integers(1, 5)]:
        values = pd.Series(random.integers(random.integers(1, 7), size=n))
        column = values / 4 if random.random() < 0.5 else values.map("level {}".format)
        columns[name] = column.mask(random.random(n) < random.choice([0, 0, 0.2, 0.6]) * missing)
    y = random.integers(-8, 8, size=n) / 2 if regression else random.integers(random.integers(2, 5), size=n)
    return pd.DataFrame(columns), y, random.integers(1, 9, size=n) / 4 if seed % 2 else np.ones(n)


def rows_of(X, y, weights):
    records = X.astype(object).where(X.notna(), None).to_dict("records")
    return [Row(*row) for row in zip(records, y.tolist(), map(Fraction, weights), strict=True)]


def weight(rows):
    return sum(row.weight for row in rows)


def impurity(criterion, rows):
    if criterion == "squared_error":
        mean = sum(row.weight * Fraction(row.y) for row in rows) / weight(rows)
        return sum(row.weight * (Fraction(row.y) - mean) ** 2 for row in rows) / weight(rows)
    counts = Counter()
    for row in rows:
        counts[row.y] += row.weight
    shares = [count / weight(rows) for count in counts.values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    if criterion == "error":
        return 1 - max(shares)
    return -sum(p * math.log(p, {"entropy": 2, "entropy_nats": math.e}[criterion]) for p in shares)


def gain(criterion, option):
    rows = option.left + option.right
    after = sum(weight(side) * impurity(criterion, side) for side in (option.left, option.right))
    return impurity(criterion, rows) - after / weight(rows)


def left_sides(values):
    """Each way to part some sorted values: its threshold, if it has one, and the values that go left."""
    if values and isinstance(values[0], str):
        return [
            (None, {values[0], *others})
            for size in range(len(values) - 1)
            for others in combinations(values[1:], size)
        ]
    return [((low + high) / 2, {v for v in values if v <= low}) for low, high in pairwise(values)]


def options(rows):
    """Every two-way split: column by column, lowest threshold first, missing left before missing right."""
    for name in rows[0].cells:
        missing = [row for row in rows if row.cells[name] is None]
        known = [row for row in rows if row.cells[name] is not None]
        for threshold, chosen in left_sides(sorted({row.cells[name] for row in known})):
            left = [row for row in known if row.cells[name] in chosen]
            right = [row for row in known if row.cells[name] not in chosen]
            yield Option(name, threshold, left + missing, right, 1 if missing else None)
            if missing:
                yield Option(name, threshold, left, right + missing, 2)
        if missing and known:
            yield Option(name, None, known, missing, 2)


def best_options(criterion, rows, min_leaf=1):
    allowed = [o for o in options(rows) if min(len(o.left), len(o.right)) >= min_leaf]
    gains = [gain(criterion, option) for option in allowed]
    top = max(gains, default=0)
    return [option for option, value in zip(allowed, gains, strict=True) if value >= top - CLOSE]


def prunings(children, node=0):
    """The leaves of every subtree that has this node as its root."""
    yield (node,)
    if children[node]:
        for parts in product(*(prunings(children, child) for child in children[node])):
            yield sum(parts, ())


def pruning_sequence(children, risks):
    """(α, leaves) along the lower envelope of all the subtrees' lines R(T) + α|T|, from α = 0 up."""
    lines = {leaves: sum(risks[leaf] for leaf in leaves) for leaves in prunings(children)}
    alpha, sequence = Fraction(0), []
    while True:
        best = min(lines, key=lambda leaves: (lines[leaves] + alpha * len(leaves), len(leaves)))
        sequence.append((alpha, best))
        if len(best) == 1:
            return sequence
        alpha = min((lines[t] - lines[best]) / (len(best) - len(t)) for t in lines if len(t) < len(best))
