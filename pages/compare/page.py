"""Several methods on one table: their trees, where they part, how stable they are and what they can do."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import streamlit as st

from engine.checks import Unsuitable
from engine.evaluation.comparison import Score, first_to_diverge, match
from pages.compare import tables
from pages.compare.contenders import Entrant, enter_all, results_of
from pages.compare.divergence import divergence_cards
from pages.compare.figures import sizes_chart
from pages.compare.line_up import enough, pick_entrant, pick_line_up, show_refusals
from pages.compare.wording import divergence_text, lookalike_text, stability_text, winner_text
from pages.controls import state, view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.static import show_chart, show_html, show_lead
from pages.controls.suggestions import suggest_test_set
from pages.figures import markup
from pages.lesson.results import Results
from pages.locale import _, language
from pages.methods import METHODS
from pages.wording import escaping
from pages.wording.phrases import phrase

_REFITS = (20, 10, 50)  # the usual number first
_DRAWS = [str(number) for number in range(100)]


def show() -> None:
    results = state.results()
    keys = pick_line_up(results)

    def with_entrants(part: Callable[[Results, Sequence[Entrant]], None], least: int) -> None:
        if may_grow(results, tuple(results_of(key, results).lesson.fit for key in keys), len(keys)):
            entrants, refusals = enter_all(keys, results)
            show_refusals(results, keys, refusals)
            if enough(entrants, least):
                part(results, entrants)

    view.tabs(
        "compare.tab",
        {
            "trees": (_("The trees"), partial(with_entrants, _trees, 1)),
            "parting": (_("Where they part"), partial(with_entrants, _divergence, 2)),
            "stability": (_("How stable they are"), partial(with_entrants, _stability, 1)),
            "abilities": (_("What each can do"), _abilities),
        },
    )


def _may_refit(results: Results, entrants: Sequence[Entrant], job: Hashable, times: int) -> bool:
    trees = times * sum(len(entrant.model.trees) for entrant in entrants)
    return may_grow(results, (job, times, *(entrant.results.lesson.fit for entrant in entrants)), trees)


def _summary(entrant: Entrant) -> list[str]:
    results = entrant.results
    key = "summary", results.lesson.fit, language.get()
    return results.memo.get(key, lambda: tables.summary_cells(results))


def _trees(results: Results, entrants: Sequence[Entrant]) -> None:
    """The trees and their sizes are on screen while cross-validation, which is slower, still runs."""
    lead, table, asking = st.empty(), st.empty(), st.container()
    summaries = {entrant.title: _summary(entrant) for entrant in entrants}

    def show_scores(scores: dict[str, Score]) -> None:
        waiting = _("One table, and a tree by each method.")
        with lead:
            show_lead(
                winner_text(results.train, scores) if len(scores) > 1 else waiting,
                _("Cross-validation tests on rows that a tree did not learn from. All get the same folds."),
            )
        with table:
            show_html([tables.scores_table(summaries, scores, results.train, bool(len(results.test)))])

    show_scores({})
    show_html([tables.tree_cards({entrant.title: entrant.results for entrant in entrants})])
    with asking:
        scores, notes = _cross_validate(results, entrants)
    show_scores(scores)
    notes += [phrase(departure) for entrant in entrants for departure in entrant.results.method.departures]
    show_html(map(markup.aside, dict.fromkeys([_error_note(results), *notes])))
    with st.container(horizontal=True):
        pick_folds(results)
        suggest_test_set()


def _error_note(results: Results) -> str:
    if results.train.regression:
        return _("Each error is a mean squared error, and ± gives one standard error.")
    return _("Each error is the share of rows predicted wrongly, and ± gives one standard error.")


def _cross_validate(results: Results, entrants: Sequence[Entrant]) -> tuple[dict[str, Score], list[str]]:
    """The scores by title, and the notes on the folds. A method with no score says why."""
    scores, notes = {}, []
    if _may_refit(results, entrants, "folds", min(results.lesson.folds, len(results.train))):
        for entrant in entrants:
            try:
                scores[entrant.title] = entrant.score()
            except Unsuitable as refusal:
                st.caption(escaping.label(f"{entrant.title}: {phrase(refusal)}"))
        notes = [phrase(note) for note in results.folds.notes] if scores else []
    return scores, notes


def _divergence(results: Results, entrants: Sequence[Entrant]) -> None:
    fits = tuple(entrant.results.lesson.fit for entrant in entrants)
    usual = results.memo.get(
        ("pair", fits), lambda: first_to_diverge([each.results.tree for each in entrants])
    )
    ordered = [entrants[k] for k in dict.fromkeys([*usual, *range(len(entrants))])]
    pair = entrants
    if len(entrants) > 2:
        with st.container(horizontal=True, vertical_alignment="center"):
            one = pick_entrant(_("One method"), "compare.one", ordered)
            st.text(_("against"))
            others = [entrant for entrant in ordered if entrant is not one]
            pair = [one, pick_entrant(_("The other method"), "compare.other", others)]
    titles, (first, second) = [entrant.title for entrant in pair], (entrant.results for entrant in pair)
    found = match(first.tree, second.tree)
    show_lead(divergence_text(titles, first.tree, found), lookalike_text(results.train, found))
    key = "parting", first.lesson.fit, second.lesson.fit, *titles, language.get()
    show_html(results.memo.get(key, lambda: divergence_cards(titles, [first, second], found)))


def _stability(results: Results, entrants: Sequence[Entrant]) -> None:
    titles = {entrant.key: entrant.title for entrant in entrants} | {"all": _("All, in one table")}
    with st.container(horizontal=True):
        options = {"label_visibility": "collapsed", "width": 240}
        key = view.pick(st.selectbox, _("Method to refit"), "compare.refit", titles, **options)
        numbers = _pick_resamples()
    if entrant := next((entrant for entrant in entrants if entrant.key == key), None):
        _stability_of_one(results, entrant, numbers)
    else:
        _stability_of_all(results, entrants, numbers)


def _stability_of_one(results: Results, entrant: Entrant, numbers: range) -> None:
    if not _may_refit(results, [entrant], numbers, len(numbers)):
        return
    found = entrant.stability(numbers)
    show_lead(stability_text(results.train, found), _resample_note([entrant]))
    roots, sizes = st.columns(2, gap="large")
    with roots:
        show_html(tables.roots_table(results.train, found))
    with sizes:
        show_chart(sizes_chart(found.sizes, found.original.leaves), key="compare_sizes", height=150)
    picked = markup.aside(_("Some of the refitted trees, with different roots where there are any:"))
    show_html([picked, tables.example_cards(found)])


def _stability_of_all(results: Results, entrants: Sequence[Entrant], numbers: range) -> None:
    if _may_refit(results, entrants, numbers, len(numbers)):
        found = {entrant.title: entrant.stability(numbers) for entrant in entrants}
        show_lead(_("Every method learns again from the same resamples."), _resample_note(entrants))
        show_html([tables.stability_table(results.train, found)])


def _resample_note(entrants: Sequence[Entrant]) -> str:
    idea = _(
        "Each refit learns from a resample: as many rows as the table has, drawn from it at random, "
        "so that some come twice and about a third not at all. So an unpruned tree tends to be smaller."
    )
    edited = _("Your own splits are not repeated: each of these trees is grown by the method alone.")
    return f"{idea} {edited}" if any(entrant.results.lesson.imposed for entrant in entrants) else idea


def _pick_resamples() -> range:
    labels = {str(n): _("{n} refits").format(n=n) for n in _REFITS}
    options = {"label_visibility": "collapsed", "width": 170}
    size = int(view.pick(st.selectbox, _("Refits"), "compare.refits", labels, **options))
    draw = int(view.chosen("compare.draw", _DRAWS))
    st.button(_("Draw other rows"), on_click=view.choose, args=("compare.draw", str(draw + 1)))
    return range(draw * size, (draw + 1) * size)


def _abilities() -> None:
    by_family = sorted(METHODS.values(), key=lambda each: each.abilities.regression)  # the oldest first
    methods = {_(each.title): each.abilities for each in by_family}
    show_lead(_("All six grow a tree from the top, one split at a time. They differ in these choices."))
    erratum = _("The slides present multiway splits as new in C5.0. ID3 already had them.")
    show_html([tables.abilities_table(methods), markup.aside(erratum)])
