"""A file of new cases with its predictions, and why one was refused."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.evaluation.cross_validation import Predictions
from engine.reading import Cause, DataError
from engine.reading.cases import Cases, MissingColumns
from pages.common.locale import _
from pages.common.wording.reading import quoted, refusal_text


def why_refused(error: DataError | MissingColumns) -> str:
    if isinstance(error, MissingColumns):
        return _(
            "The model asks about columns that this file lacks: {missing}. The file's columns are {found}. "
            "Name them as in the training table."
        ).format(missing=quoted(*error.missing), found=quoted(*error.found))
    if error.reason.kind is Cause.ONE_COLUMN:
        return _(
            "Everything is in one column. Separate the cells with commas, semicolons or tabs. "
            "If the model has only one feature, add a second column, such as a name for each case."
        )
    return refusal_text(error)


def predicted_table(cases: Cases, train: Dataset, predictions: Predictions, asked: list[int]) -> pd.DataFrame:
    """The answers come first, then the file's columns. A row's missing or unseen values are named."""
    decisions = predictions.decisions
    columns = {
        _("Prediction"): decisions
        if train.regression
        else np.array(train.classes, object)[decisions.astype(np.intp)]
    }
    columns |= {f"P({label})": predictions.estimates[:, code] for code, label in enumerate(train.classes)}
    names = [train.features[j].name for j in asked]
    unknowns = {_("Missing values"): np.isnan(cases.values[asked]), _("Unseen values"): cases.unseen[asked]}
    for title, flags in unknowns.items():
        if flags.any():
            columns[title] = np.array(
                [", ".join(names[j] for j in np.flatnonzero(row)) for row in flags.T], object
            )
    added = pd.DataFrame({_unused(title, cases.frame.columns): cells for title, cells in columns.items()})
    return pd.concat([added, cases.frame], axis=1)


def _unused(title: str, taken: pd.Index) -> str:
    """A file of earlier predictions already has these columns."""
    while title in taken:
        title += "*"
    return title
