"""Data: choose a table, see how it was read, and say what to predict."""

import pandas as pd
import streamlit as st

from engine.reading import Note, Table
from engine.reading.problem import Problem
from pages.common.controls.data_picker import pick_source
from pages.common.lesson.data_choice import Generated, Sample, Source, Upload, source_title
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.reading import KIND_NAMES, note_text, size_text, values_text
from pages.data.counts import choose_counts, offer_counts
from pages.data.editor import UNREAD, edit_table
from pages.data.held_out import choose_test_set
from pages.data.levels import choose_order
from pages.data.question import choose_question
from pages.data.target import ask_for_target, awaits_target
from pages.data.upload import paste_table, reading_options, retry_refused, upload_file
from sample_data import GENERATORS, SAMPLES

_NOTES_IN_SIGHT = 4


def show(results: Results) -> None:
    source, table, problem = results.lesson.data.source, results.table, results.problem
    samples, upload = st.columns([2, 3], gap="medium")
    with samples:
        pick_source("data_source")
        paste_table()
    with upload:
        upload_file()
    with st.container():  # what comes and goes stays in a container, so the widgets below keep their state
        retry_refused()
        _introduce(source, table)
        offer_counts(results)
        if awaits_target(results):
            ask_for_target(results)
    with st.container():
        if isinstance(source, Upload):
            with st.expander(_("How the file was read, and how to change that")):
                reading_options(source, table, problem.target)

    question, rows = st.columns([2, 3], gap="medium")
    with question:
        choose_question(results)
        with st.container():
            choose_test_set(results)
        with st.container():
            choose_counts(results)
        with st.container():
            choose_order(results)
    with rows:
        with st.container():
            _notes([*problem.notes, *table.notes])
        edit_table(results)
    with st.expander(_("What each column holds")):
        st.dataframe(_profile(table, problem), hide_index=True)


def _introduce(source: Source, table: Table) -> None:
    sizes = size_text(table)
    match source:
        case Sample(name):
            st.markdown(f"**{escaping.label(_(SAMPLES[name].teaches))}** {sizes}")
            st.caption(escaping.label(_("Source: {credit}").format(credit=_(SAMPLES[name].credit))))
        case Generated(shape):
            st.markdown(f"**{escaping.label(_(GENERATORS[shape].teaches))}** {sizes}")
        case Upload():
            st.markdown(f"**{escaping.label(source_title(source))}** · {sizes}")


def _notes(notes: list[Note]) -> None:
    lines = [f"- {escaping.label(note_text(note))}" for note in notes if note.kind not in UNREAD]
    if unread := [f"- {escaping.label(note_text(note))}" for note in notes if note.kind in UNREAD]:
        st.warning("\n".join(unread[:_NOTES_IN_SIGHT]))
        lines += unread[_NOTES_IN_SIGHT:]
    if lines:
        st.info("\n".join(lines[:_NOTES_IN_SIGHT]))
    if rest := lines[_NOTES_IN_SIGHT:]:
        st.expander(_("More notes: {count}").format(count=len(rest))).markdown("\n".join(rest))


def _profile(table: Table, problem: Problem) -> pd.DataFrame:
    uses = dict.fromkeys(problem.X.columns, _("feature")) | {problem.target: _("target")}
    others = {column.name for column in table.columns} - {column.name for column in problem.columns}
    uses |= dict.fromkeys(others, _("marks the test rows")) | dict.fromkeys(problem.counts, _("counts"))
    return pd.DataFrame(
        {
            _("Column"): column.name,
            _("Type"): _(KIND_NAMES[column.kind]),
            _("Use"): uses.get(
                column.name, _("left out: identifier") if column.identifier else _("left out")
            ),
            _("Missing values"): column.missing,
            _("Distinct values"): column.distinct,
            _("Values"): values_text(table, column),
        }
        for column in table.columns
    )
