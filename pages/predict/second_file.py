"""Predicting every row of a second file."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
import streamlit as st

from engine.evaluation.cross_validation import Predictions
from engine.evaluation.predictions import Evaluation, predict
from engine.reading import DataError
from engine.reading.cases import Cases, MissingColumns, read_cases
from pages.common.controls import state
from pages.common.controls.case import asked
from pages.common.controls.downloads import download
from pages.common.controls.long_reading import read_or_ask
from pages.common.controls.static import show_lead
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.wording import escaping
from pages.common.wording.evaluation import evaluation_text
from pages.common.wording.reading import note_text, quoted
from pages.common.wording.splits import rows_text
from pages.predict.case_table import predicted_table, why_refused

_KEPT, _REMOVALS = "cases", "cases_removed"
_MOST_CELLS = 50_000  # of the preview
_MOST_NOTES = 8
_EXAMPLE_ROWS = 3


@dataclass(frozen=True, eq=False)
class _Result:
    table: pd.DataFrame
    score: str
    notes: list[str]


def show_second_file(results: Results) -> None:
    names = [results.train.features[j].name for j in asked(results)]
    words = _(
        "Each row is a case. The file needs the columns that the model asks about, in any order: {columns}."
    )
    st.markdown(escaping.label(words.format(columns=quoted(*names)) if names else _("Each row is a case.")))
    example = results.problem.X.head(_EXAMPLE_ROWS)
    if example.shape[1] == 1:  # a file of one column cannot be read
        example = example.assign(**{f"{example.columns[0]}_id": range(1, len(example) + 1)})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = _("A file of new cases: CSV, text or a workbook")
        st.file_uploader(label, key=_uploader(), on_change=_receive, args=(_uploader(),))
        download(_("An example file"), lambda: escaping.spreadsheet(example), "cases.csv", "text/csv")
        if upload := state.visit().files.get(_KEPT):
            st.button(_("Remove the file"), on_click=_remove)
    if upload is None:
        return
    # Always in the visitor's own memo, even when the model is a sample's.
    key = ("second file", results.chosen_key, upload, language.get())
    read = partial(state.visit().private.get, key, lambda: _predict(results, upload))
    try:
        with st.spinner(_("Reading the table…")):
            result = read_or_ask((upload.name, len(upload.content)), read)
    except (DataError, MissingColumns) as error:
        st.error(escaping.label(f"{quoted(upload.name)}: {why_refused(error)}"))
        return
    if result is None:
        return
    table = result.table
    show_lead(
        _("Predicted: {rows} of {file}.").format(rows=rows_text(len(table)), file=quoted(upload.name)),
        result.score,
    )
    if result.notes:
        st.info("\n".join(f"- {escaping.label(note)}" for note in result.notes))
    download(
        _("Download the predictions"), lambda: escaping.spreadsheet(table), "predictions.csv", "text/csv"
    )
    _preview(table)


def _uploader() -> str:
    """Only a new key empties it."""
    return f"predict_file{st.session_state.get(_REMOVALS, '')}"


def _receive(uploader: str) -> None:
    """The uploader forgets its file on a page switch, so it is kept here."""
    if file := st.session_state[uploader]:
        state.visit().files[_KEPT] = Upload(file.name, file.getvalue())
    else:
        _remove()


def _remove() -> None:
    state.visit().files.pop(_KEPT, None)
    st.session_state[_REMOVALS] = st.session_state.get(_REMOVALS, 0) + 1


def _predict(results: Results, upload: Upload) -> _Result:
    source, train, needed = results.lesson.data.source, results.train, asked(results)
    merge = not isinstance(source, Upload) or source.options.merge_labels
    problem, synonyms = results.problem, results.names.synonyms
    cases = read_cases(
        upload.content, results.table, train, problem.target, needed, merge, synonyms, problem.cuts
    )
    predictions, score = predict(results.chosen, cases.values), ""
    if known := _evaluation(results, upload, cases, predictions):
        score = " ".join([_("The file also has true answers."), evaluation_text(known)])
        if not train.regression and len(known.confusion.cells) > len(train.classes):
            score += " " + _("Rows of a class that training never saw count as mistakes.")
    return _Result(predicted_table(cases, train, predictions, needed), score, _notes(cases, needed))


def _evaluation(results: Results, upload: Upload, cases: Cases, found: Predictions) -> Evaluation | None:
    """Against the file's true answers, if it has them. A table of counts is scored case by case."""
    model, choice, truth = results.chosen, results.lesson.data, cases.truth
    if choice.counts:
        with suppress(DataError):
            tested = replace(results.lesson, data=replace(choice, validation=upload))
            test = Results(tested, state.visit().private, results.language).test
            truth, found = test.y.astype(float), predict(model, test.values)
    return None if truth is None else Evaluation.where_known(results.train, truth, found, model.loss)


def _notes(cases: Cases, needed: list[int]) -> list[str]:
    notes = [note_text(note) for note in cases.notes[:_MOST_NOTES]]
    if n_rows := cases.rows_with_unknowns(needed):
        words = _(
            "Rows with a missing value, or a value that training never saw: {n}. The table names those "
            "values' columns. To see how the model deals with one, type it under “One case”."
        )
        notes.append(words.format(n=n_rows))
    return notes


def _preview(table: pd.DataFrame) -> None:
    """Columns go by position, since Streamlit gives names such as _index a meaning of their own."""
    shown = table.head(max(_MOST_CELLS // table.shape[1], 10))
    titles = {str(position): st.column_config.Column(name) for position, name in enumerate(table.columns)}
    plain = shown.astype(dict.fromkeys(shown.select_dtypes("category").columns, object))
    st.dataframe(plain.set_axis(list(titles), axis=1), column_config=titles, hide_index=True, placeholder="")
    if len(shown) < len(table):
        st.caption(_("These are the first {n} rows. The download has them all.").format(n=len(shown)))
