"""A loss matrix: what it costs to answer each class (column) when the truth is each class (row)."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.checks import Unsuitable
from engine.dataset import Dataset

Loss = Sequence[Sequence[float]]


class WrongClassCount(Unsuitable):
    """A setting has an entry for each class, but not for this many. A regression has 0 classes."""

    def __init__(self, setting: str, given: int, classes: int) -> None:
        super().__init__(f"{setting} is for {given} classes, and the target has {classes}")
        self.setting, self.given, self.classes = setting, given, classes


def checked_loss(loss: Loss) -> Loss:
    """The matrix as tuples, which can be hashed."""
    try:
        matrix = np.array(loss, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"loss must be a square matrix of numbers, not {loss!r}") from error
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"loss must be a square matrix of numbers, not {loss!r}")
    if not np.isfinite(matrix).all() or (matrix < 0).any() or matrix.diagonal().any():
        raise ValueError("loss must have zeros on its diagonal, and finite numbers of at least 0 elsewhere")
    return tuple(map(tuple, matrix.tolist()))


def loss_for(data: Dataset, loss: Loss | None) -> Floats | None:
    if loss is None:
        return None
    if len(loss) != len(data.classes):
        raise WrongClassCount("loss", len(loss), len(data.classes))
    return np.array(loss, dtype=float)


def with_unseen_class(loss: Floats) -> Floats:
    """One more row, for a class that training never saw: missing it costs as much as the worst mistake."""
    return np.vstack([loss, np.full(len(loss), loss.max())])


def row_errors(
    data: Dataset, truth: Floats | Ints, decisions: Floats | Ints, loss: Floats | None = None
) -> Floats:
    """Each row's squared error; or its loss; or 1 if it is misclassified."""
    if data.regression:
        return (truth - decisions).astype(float) ** 2
    if loss is None:
        return (truth != decisions).astype(float)
    return with_unseen_class(loss)[truth.astype(np.intp), decisions.astype(np.intp)]


def class_merits(shares: Floats, loss: Floats | None) -> Floats:
    """Each class's share or, with a loss matrix, minus the expected loss of answering it, scaled to 1."""
    return shares if loss is None else -shares @ loss / (loss.max() or 1)
