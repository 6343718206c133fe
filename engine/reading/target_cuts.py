"""A numeric target, cut into classes at values that the user gives."""

from itertools import pairwise

import numpy as np
import pandas as pd

Cuts = tuple[float, ...]  # rising, each once


def class_names(cuts: Cuts) -> list[str]:
    """From the lowest up, and the same in every language. A cut belongs to the class below it."""
    ends = [repr(float(cut) + 0.0).removesuffix(".0") for cut in cuts]
    between = [f"({low}, {high}]" for low, high in pairwise(ends)]
    return [f"≤ {ends[0]}", *between, f"> {ends[-1]}"]


def cut_into_classes(values: pd.Series, cuts: Cuts) -> pd.Series:
    """With no cuts, the values as they are. A cell that is no number gets no class."""
    if not cuts:
        return values
    numbers = pd.to_numeric(values.astype(object), errors="coerce")
    return pd.cut(numbers, [-np.inf, *cuts, np.inf], labels=class_names(cuts)).cat.as_unordered()
