"""Seeded clouds of points whose true pattern is known. All span a few units, so they share a noise scale."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from engine.reading import Column, Table
from sample_data.marking import N_

DECIMALS = 2

# The last column is the target: class numbers, or the value to predict.
Points = NDArray[np.float64]


def _moons(rng: Generator, size: int) -> Points:
    label, turn = np.arange(size) % 2, rng.uniform(0, np.pi, size)
    side = 1 - 2 * label
    return np.column_stack([side * (np.cos(turn) - 0.5), side * (np.sin(turn) - 0.25), label])


def _circles(rng: Generator, size: int) -> Points:
    label, turn = np.arange(size) % 2, rng.uniform(0, 2 * np.pi, size)
    radius = np.where(label == 0, 0.6, 1.4)
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn), label])


def _square(rng: Generator, size: int) -> Points:
    """Points in [-1.5, 1.5]², dealt to the four quadrants in turn so that none is favoured."""
    signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[np.arange(size) % 4]
    return (signs * rng.uniform(0.01, 1.5, (size, 2))).T


def _xor(rng: Generator, size: int) -> Points:
    x1, x2 = _square(rng, size)
    return np.column_stack([x1, x2, x1 * x2 < 0])


def _blobs(rng: Generator, size: int) -> Points:
    label = np.arange(size) % 3
    centres = np.array([[-1.0, -0.6], [1.0, -0.4], [-0.1, 1.0]])
    return np.column_stack([centres[label] + rng.normal(0, 0.3, (size, 2)), label])


def _diagonal(rng: Generator, size: int) -> Points:
    """A disc cut in two along the first axis; `generate` turns it."""
    label, turn = np.arange(size) % 2, rng.uniform(0, np.pi, size)
    radius = (1 - 2 * label) * 1.5 * np.sqrt(rng.uniform(0, 1, size))
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn) + (1 - 2 * label) * 0.01, label])


def _sine(rng: Generator, size: int) -> Points:
    x = rng.uniform(0, 2 * np.pi, size).round(DECIMALS)
    return np.column_stack([x, np.sin(x)])


@dataclass(frozen=True)
class GeneratorInfo:
    title: str
    teaches: str
    draw: Callable[[Generator, int], Points]
    regression: bool = False
    rotates: bool = False
    question: str = N_("Given where a point lies, which class is it?")


GENERATORS = {
    "moons": GeneratorInfo(N_("Two moons"), N_("A curved boundary, built out of rectangles."), _moons),
    "circles": GeneratorInfo(
        N_("Circles"), N_("One class surrounds the other, so the tree has to box it in."), _circles
    ),
    "xor": GeneratorInfo(
        N_("XOR"), N_("No single split helps, yet two in a row do: a trap for greedy search."), _xor
    ),
    "blobs": GeneratorInfo(N_("Three blobs"), N_("Three classes that a few splits tell apart."), _blobs),
    "diagonal": GeneratorInfo(
        N_("Diagonal"),
        N_("A straight boundary takes one split when it follows an axis, and a staircase when it is turned."),
        _diagonal,
        rotates=True,
    ),
    "sine": GeneratorInfo(
        N_("Noisy sine"),
        N_("A regression tree follows a smooth curve in steps."),
        _sine,
        regression=True,
        question=N_("Given x, how large is y?"),
    ),
}


def generate(shape: str, size: int, noise: float, seed: int, angle: float, *, test: bool = False) -> Table:
    """`noise` is a standard deviation and `angle` is in degrees. `test` draws a second set of points."""
    info, rng = GENERATORS[shape], np.random.default_rng([seed, test])
    points = info.draw(rng, size)
    features, target = points[:, :-1], points[:, -1]
    if info.regression:
        frame = pd.DataFrame({"x": features[:, 0], "y": target + noise * rng.normal(size=size)})
    else:
        features = features + noise * rng.normal(size=features.shape)
        if info.rotates:
            cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
            features = features @ np.array([[cos, sin], [-sin, cos]])
        frame = pd.DataFrame(features, columns=["x1", "x2"])
    frame = frame.round(DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
    if not info.regression:
        frame["class"] = pd.Categorical(np.array(list("ABC"))[target.astype(int)])
    return Table(frame, tuple(Column.of(frame[name], identifier=False) for name in frame.columns))
