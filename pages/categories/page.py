"""How a categorical column is split, what that costs, and where it goes wrong."""

import streamlit as st

from engine.demos.groupings import best_by_each_class, compare_groupings
from engine.demos.identifier_bias import MOST_RIVALS, IdentifierContest, identifier_contest
from engine.impurity import Criterion, Gini, SquaredError
from pages.categories.column import column_data, pick_column, suggest_sample, worth_ordering
from pages.categories.grouping_count import FEWEST_LEVELS, count_scene
from pages.categories.groupings import comparison_tables, miss_tables, winner_arithmetic
from pages.categories.identifier_bias import contest_chart, contest_table
from pages.categories.wording import outcome_text
from pages.controls import state, view
from pages.controls.measure import pick_measure
from pages.controls.player import play
from pages.controls.static import show_chart, show_html, show_lead
from pages.figures import markup
from pages.lesson.results import Results
from pages.locale import _
from pages.wording.numbers import decimal, error_text
from sample_data.worked import THREE_CLASS_CITIES

_FIRST_LEVELS = 32


def show() -> None:
    tabs = {
        "groupings": (_("Groupings"), _groupings),
        "count": (_("How many there are"), _count),
        "three": (_("Three classes"), _three_classes),
        "identifier": (_("The identifier trap"), _identifier),
    }
    view.tabs("categories.tab", tabs)


def _pick_criterion(regression: bool) -> Criterion:
    return SquaredError() if regression else pick_measure("categories.measure", ("gini", "entropy"))


def _groupings() -> None:
    results = state.results()
    with st.container(horizontal=True, vertical_alignment="center"):
        column = pick_column(results)
        criterion = _pick_criterion(column is not None and results.train.regression)
    if not worth_ordering(results):
        suggest_sample()
    comparison = results.memo.get(
        ("groupings", results.lesson.data, column, criterion),
        lambda: compare_groupings(column_data(results, column), criterion),
    )
    show_lead(
        outcome_text(comparison),
        _(
            "A feature's categories are its different values. A split sends one group of them left and "
            "the other right."
        ),
    )
    show_html([comparison_tables(comparison)])
    with st.expander(_("The arithmetic of the winner")):
        show_html(winner_arithmetic(comparison))


def _count() -> None:
    step = state.step("levels", _FIRST_LEVELS - FEWEST_LEVELS)
    play("levels", count_scene, timeline=None, step=step, above=view.TABS_PX)


def _three_classes() -> None:
    comparison = compare_groupings(THREE_CLASS_CITIES, Gini())
    show_lead(
        _("With two classes, one share puts the categories in order. With three there is no single order."),
        _("In this invented table, each of the natural orders misses the best grouping."),
    )
    show_html([miss_tables(comparison, best_by_each_class(THREE_CLASS_CITIES, Gini()))])
    with st.expander(_("The arithmetic of the winner")):
        show_html(winner_arithmetic(comparison))


def _identifier() -> None:
    results = state.results()
    lesson, data = results.lesson, results.train
    criterion = _pick_criterion(data.regression)
    contest = results.memo.get(
        ("identifier", lesson.data, lesson.folds, criterion),
        lambda: identifier_contest(data, criterion, lesson.folds, lesson.data.seed),
    )
    reason = _(
        "Add an identifier to this table: a different label for each row. With a branch for each "
        "label, every leaf is pure, so the impurity decreases by all of its {gain}. But a new row "
        "has a new label, and the tree can only guess: its cross-validated error is {error}, the "
        "same as asking no question."
    )
    gain, error = (
        decimal(contest.identifier.gain),
        error_text(contest.identifier.validated_error, data.regression),
    )
    show_lead(
        _("No feature beats an identifier on the training set, yet it predicts nothing."),
        reason.format(gain=gain, error=error),
    )
    numbers, picture = st.columns(2, gap="medium")
    with numbers:
        show_html([*contest_table(contest, data, criterion), *map(markup.aside, _remarks(results, contest))])
    with picture:
        show_chart(contest_chart(contest, data), key="identifier_errors", height=380)


def _remarks(results: Results, contest: IdentifierContest) -> list[str]:
    sentence = _(
        "Each feature makes a tree with one split: at its best threshold, or with a branch for each "
        "category. In cross-validation, each of {k} folds of the rows is predicted by a tree grown "
        "without it."
    )
    remarks = [sentence.format(k=contest.n_folds)]
    if len(results.train.features) > len(contest.rivals) == MOST_RIVALS:
        remarks.append(_("The {n} features that decrease the impurity most are shown.").format(n=MOST_RIVALS))
    if contest.n_rows < len(results.train):
        sentence = _("This uses {n} of the {total} training rows, drawn at random.")
        remarks.append(sentence.format(n=contest.n_rows, total=len(results.train)))
    if contest.tipped:
        remarks.append(
            _("Guessing does extra badly here, since taking a fold away can change which class is commonest.")
        )
    remedy = _(
        "Any feature with many categories has some of this unfair advantage. That is why SplitLab "
        "leaves identifiers out unless you ask for them, and why C4.5 uses the gain ratio."
    )
    return [*remarks, remedy]
