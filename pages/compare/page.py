"""Several methods on one table: their trees, where they differ, how stable they are and what they can do."""

from collections.abc import Callable, Hashable, Sequence

import streamlit as st
from markupsafe import Markup

from engine.costs import Estimate
from pages.common.controls import view
from pages.common.controls.asking import may_run
from pages.common.controls.folds import pick_folds
from pages.common.controls.static import show_chart, show_html, show_lead
from pages.common.controls.suggestions import suggest_test_set
from pages.common.figures import markup
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.compare import tables
from pages.compare.contenders import FittedMethod, fit_methods, results_of
from pages.compare.display import (
    ALL,
    DRAW,
    ONE,
    OTHER,
    REFIT,
    REFITS,
    by_divergence,
    cross_validated,
    line_up,
    pruning_note,
)
from pages.compare.figures import sizes_chart
from pages.compare.line_up import enough, pick_method, show_refusals
from pages.compare.wording import (
    stability_text,
)

_REFITS = (20, 10, 50)  # the usual number first
_DRAWS = [str(number) for number in range(100)]


def _fitted(results: Results, least: int = 1) -> Sequence[FittedMethod]:
    """None of them, with a word on why, if they are slow to grow or too few can take the table."""
    keys = line_up(results, view.current())
    sides = [results_of(key, results) for key in keys]
    each = [side.estimate() for side in sides if not side.is_fitted]
    needed = sum((one for one in each if not one.is_too_large), Estimate())  # the others are refused by name
    if not may_run(tuple(side.lesson.fit for side in sides), needed):
        return []
    fitted, refusals = fit_methods(keys, results)
    show_refusals(results, keys, refusals)
    return fitted if enough(fitted, least) else []


def _may_refit(fitted: Sequence[FittedMethod], job: Hashable, times: int) -> bool:
    needed = sum((method.results.estimate(times) for method in fitted), Estimate())
    return may_run((job, times, *(method.results.lesson.fit for method in fitted)), needed)


def trees(results: Results, display: Callable[..., list[Markup]]) -> None:
    """The trees and their sizes are on screen while cross-validation, which is slower, still runs."""
    if not (fitted := _fitted(results)):
        return
    places, asking = (st.empty(), st.empty()), st.container()

    def show_scores(*pieces: Markup) -> None:
        for place, piece in zip(places, pieces, strict=True):
            with place:
                show_html([piece])

    lead, table, cards, *notes = display(validate=False)
    show_scores(lead, table)
    show_html([cards])
    with asking:
        if _may_validate(results, fitted):
            for refusal in cross_validated(fitted)[1]:
                st.caption(escaping.label(refusal))
            lead, table, _cards, *notes = display()
    show_scores(lead, table)
    show_html(notes)
    with st.container(horizontal=True):
        pick_folds(results)
        suggest_test_set()


def _may_validate(results: Results, fitted: Sequence[FittedMethod]) -> bool:
    return _may_refit(fitted, "folds", min(results.lesson.folds, len(results.train)))


def parting(results: Results, display: Callable[[], list[Markup]]) -> None:
    if not (fitted := _fitted(results, least=2)):
        return
    ordered = by_divergence(results, fitted)
    pair = fitted
    if len(fitted) > 2:
        with st.container(horizontal=True, vertical_alignment="center"):
            one = pick_method(_("One method"), ONE, ordered)
            st.text(_("against"))
            others = [method for method in ordered if method is not one]
            pair = [one, pick_method(_("The other method"), OTHER, others)]
    show_html(display())
    if any(method.results.lesson.descriptor.rounds for method in pair):
        suggest_test_set()


def stability(results: Results) -> None:
    if not (fitted := _fitted(results)):
        return
    titles = {method.key: method.title for method in fitted} | {ALL: _("All, in one table")}
    with st.container(horizontal=True):
        options = {"label_visibility": "collapsed", "width": 240}
        key = view.pick(st.selectbox, _("Method to refit"), REFIT, titles, **options)
        numbers = _pick_resamples()
    if method := next((method for method in fitted if method.key == key), None):
        _stability_of_one(results, method, numbers)
    else:
        _stability_of_all(results, fitted, numbers)


def _stability_of_one(results: Results, method: FittedMethod, numbers: range) -> None:
    if not _may_refit([method], numbers, len(numbers)):
        return
    found = method.stability(numbers)
    several = len(method.model.trees) > 1
    show_lead(stability_text(results.train, found, several), _resample_note(results, [method]))
    roots, sizes = st.columns(2, gap="large")
    with roots:
        show_html(tables.roots_table(results.train, found))
    with sizes:
        show_chart(sizes_chart(found.sizes, found.original.leaves), key="compare_sizes", height=150)
    picked = markup.aside(_("Some of the refitted trees, with different roots where there are any:"))
    show_html([picked, tables.example_cards(found)])


def _stability_of_all(results: Results, fitted: Sequence[FittedMethod], numbers: range) -> None:
    if _may_refit(fitted, numbers, len(numbers)):
        found = {method.title: method.stability(numbers) for method in fitted}
        show_lead(
            _("Every method learns again from the same bootstrap samples."), _resample_note(results, fitted)
        )
        show_html([tables.stability_table(results.train, found)])


def _resample_note(results: Results, fitted: Sequence[FittedMethod]) -> str:
    notes = [
        _(
            "Each refit learns from a bootstrap sample: as many rows as the training set has, drawn from it "
            "with replacement, so that some repeat and about a third are left out."
        ),
        pruning_note(results, fitted),
    ]
    if any(method.results.lesson.imposed for method in fitted):
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if any(len(method.model.trees) > 1 for method in fitted):
        notes.append(_("Of a model of several trees, the roots and the drawings are the first tree's."))
    return " ".join(filter(None, notes))


def _pick_resamples() -> range:
    labels = {str(n): _("{n} refits").format(n=n) for n in _REFITS}
    options = {"label_visibility": "collapsed", "width": 170}
    size = int(view.pick(st.selectbox, _("Refits"), REFITS, labels, **options))
    draw = int(view.chosen(DRAW, _DRAWS))
    st.button(_("Draw other samples"), on_click=view.choose, args=(DRAW, draw + 1))
    return range(draw * size, (draw + 1) * size)
