"""The choice of a categorical column of the current table, whether or not the tree uses it."""

import streamlit as st

from engine.dataset import Dataset
from engine.demos.groupings import ALL_TRIED_UP_TO
from pages.controls import state, view
from pages.lesson.data_choice import DataChoice, Sample, source_title
from pages.lesson.results import Results
from pages.locale import _
from sample_data.worked import TWO_CLASS_CITIES

_KEY = "categories.column"
_SAMPLE = Sample("tennis")


def level_counts(results: Results) -> dict[str, int]:
    """The levels among the training rows, missing counting as one, of each column that could be grouped."""

    def count() -> dict[str, int]:
        problem = results.problem
        columns = results.table.frame.select_dtypes("category").drop(columns=problem.target, errors="ignore")
        levels = columns.loc[problem.y.index].nunique(dropna=False)
        return {str(name): int(q) for name, q in levels.items() if q > 1}

    return results.memo.get(("level counts", results.lesson.data), count)


def worth_ordering(results: Results) -> bool:
    """Two levels have a single grouping."""
    return any(q > 2 for q in level_counts(results).values())


def pick_column(results: Results) -> str | None:
    """None for the built-in example. A column is kept by its position, since its name is the user's data."""
    counts, identifiers = level_counts(results), {c.name for c in results.table.columns if c.identifier}
    columns = {str(at): name for at, name in enumerate(results.table.frame.columns) if name in counts}

    def merit(at: str) -> tuple[bool, bool, int]:
        q = counts[columns[at]]
        return columns[at] not in identifiers, q <= ALL_TRIED_UP_TO, q if q <= ALL_TRIED_UP_TO else -q

    label = _("{column} ({q} categories)")
    names = {
        at: label.format(column=columns[at], q=counts[columns[at]])
        for at in sorted(columns, key=merit, reverse=True)
    }
    example = {"example": _("Example: six cities, two classes")}
    instructive = bool(names) and counts[columns[next(iter(names))]] > 2
    names = names | example if instructive else example | names
    chosen = view.pick(
        st.selectbox, _("Column"), _KEY, names, of_table=True, width=320, label_visibility="collapsed"
    )
    return columns.get(chosen)


def column_data(results: Results, column: str | None) -> Dataset:
    if column is None:
        return TWO_CLASS_CITIES
    problem = results.problem
    return Dataset.of(results.table.frame.loc[problem.y.index, [column]], problem.y, problem.regression)


def suggest_sample() -> None:
    def load() -> None:
        state.change_data(DataChoice(_SAMPLE))
        view.forget(_KEY)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("The target aside, no column of this table has three categories or more."), width="content"
        )
        st.button(_("Open “{sample}”, which has one").format(sample=source_title(_SAMPLE)), on_click=load)
