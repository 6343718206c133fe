"""What Hunt, ID3, C4.5 and C5.0 have in common: they predict classes, and only classes."""

from dataclasses import dataclass

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.node import Stop


class ClassesOnly(Unsuitable):
    def __init__(self, method: str) -> None:
        super().__init__(f"{method} predicts classes, not numbers")
        self.method = method


@dataclass(frozen=True)
class NoGain(Stop):
    """No split that may be chosen brings any information."""


def require_classes(method: str, data: Dataset) -> None:
    if data.regression:
        raise ClassesOnly(method)
