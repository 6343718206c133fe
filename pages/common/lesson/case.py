"""The case that Predict and Interpret follow: a row of the table, with whatever was typed over it."""

from dataclasses import dataclass

import pandas as pd

from engine.arrays import Floats
from engine.explain.decision_path import asked_features
from engine.model import Model
from engine.reading import Cell
from engine.reading.cases import encode_case
from engine.reading.table import as_classes
from engine.reading.target_cuts import cut_into_classes
from pages.common.lesson.results import Results
from pages.common.lesson.typed_case import is_whole_case, read_case
from pages.common.lesson.validation import pruned_on_test_rows
from pages.common.lesson.view import Text, View, Whole
from pages.common.locale import _
from pages.common.wording.numbers import in_full
from pages.common.wording.text import shorten

ROW = Whole("predict.row", default=1, least=1, of_table=True)
CASE = Text("predict.case", check=is_whole_case, of_table=True)
_MOST_LISTED = 12  # values


@dataclass(frozen=True, eq=False)
class Case:
    values: Floats  # encoded
    texts: tuple[str, ...]  # as the user would write them, which keeps the name of an unseen level
    truth: str = ""  # a sentence that gives its true target, if it has one


def case_row(results: Results, view: View) -> int:
    """Its position in the table."""
    return min(view[ROW], len(results.table.frame)) - 1


def _typed(results: Results, view: View) -> dict[str, Cell]:
    return read_case(results, view[CASE])


def case_cells(results: Results, view: View) -> dict[str, Cell]:
    row = results.table.frame.iloc[case_row(results, view)]
    names = (feature.name for feature in results.train.features)
    return {name: None if pd.isna(row[name]) else row[name] for name in names} | _typed(results, view)


def current_case(results: Results, view: View) -> Case:
    cells = case_cells(results, view)
    texts = (
        _("missing") if cell is None else cell if isinstance(cell, str) else in_full(cell)
        for cell in cells.values()
    )
    return Case(encode_case(results.train, cells), tuple(texts), _truth(results, view))


def case_text(results: Results, view: View) -> str:
    values = values_text(results.chosen, current_case(results, view))
    return values if _typed(results, view) else f"{values} {_origin(results, view)}"


def values_text(model: Model, case: Case) -> str:
    """Those that the model asks about first."""
    features, texts = model.data.features, case.texts
    order = list(dict.fromkeys([*asked_features(model), *range(len(features))]))
    values = [f"{shorten(features[j].name, 24)} = {shorten(texts[j], 24)}" for j in order[:_MOST_LISTED]]
    return _("The case: {values}.").format(values="; ".join(values + ["…"] * (len(order) > _MOST_LISTED)))


def _origin(results: Results, view: View) -> str:
    """Whether the model has seen this case."""
    if _typed(results, view):
        return _("This is a case of your own, so its true answer is unknown.")
    row, problem = results.table.frame.iloc[[case_row(results, view)]], results.problem
    if row.index[0] in problem.X.index and row.index[0] in problem.X_test.index:
        sentence = _("Row {row} has cases in both the training set and the test set.")
    elif row.index[0] in problem.X.index:
        sentence = _("Row {row} is in the training set.")
    elif row.index[0] not in problem.X_test.index:
        sentence = _("Row {row} was left out of training.")
    elif pruned_on_test_rows(results):
        sentence = _("Row {row} is in the validation set, which pruned this tree.")
    else:
        sentence = _("Row {row} is in the test set.")
    names = [row[column.name].iloc[0] for column in results.table.columns if column.identifier]
    name = next((f" ({shorten(each, 24)})" for each in names if isinstance(each, str)), "")
    return sentence.format(row=f"{case_row(results, view) + 1}{name}")


def _truth(results: Results, view: View) -> str:
    if (target := results.problem.target) not in results.table.frame:
        return ""  # the table has a column of counts for each class
    cell = results.table.frame[target].iloc[[case_row(results, view)]]
    truth = as_classes(cut_into_classes(cell, results.problem.cuts)).iloc[0]
    if _typed(results, view) or pd.isna(truth):
        return ""
    return _("The row's true {target} is {truth}.").format(
        target=shorten(target, 24), truth=shorten(truth, 24)
    )


def case_caption(results: Results, view: View) -> str:
    """The app has the case's values in boxes beside the player."""
    return _origin(results, view) if view.live else case_text(results, view)
