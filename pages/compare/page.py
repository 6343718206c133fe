"""Several methods on one table: their trees, where they differ, how stable they are and what they can do."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import streamlit as st

from engine.checks import Unsuitable
from engine.evaluation.comparison import Disagreement, Score, first_to_diverge, match
from pages.compare import tables
from pages.compare.contenders import YOURS, FittedMethod, fit_methods, results_of
from pages.compare.divergence import divergence_cards
from pages.compare.figures import sizes_chart
from pages.compare.line_up import enough, pick_line_up, pick_method, show_refusals
from pages.compare.wording import (
    departure_notes,
    disagreement_text,
    divergence_text,
    lookalike_text,
    stability_text,
    winner_text,
)
from pages.controls import state, view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.static import show_chart, show_html, show_lead
from pages.controls.suggestions import suggest_test_set
from pages.figures import markup
from pages.lesson.lesson import Lesson
from pages.lesson.members import is_ensemble, most_trees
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

    def with_methods(part: Callable[[Results, Sequence[FittedMethod]], None], least: int) -> None:
        sides = [results_of(key, results) for key in keys]
        if may_grow(results, tuple(side.lesson.fit for side in sides), sum(map(most_trees, sides))):
            fitted, refusals = fit_methods(keys, results)
            show_refusals(results, keys, refusals)
            if enough(fitted, least):
                part(results, fitted)

    view.tabs(
        "compare.tab",
        {
            "trees": (_("The trees"), partial(with_methods, _trees, 1)),
            "parting": (_("Where they differ"), partial(with_methods, _divergence, 2)),
            "stability": (_("How stable they are"), partial(with_methods, _stability, 1)),
            "abilities": (_("What each can do"), _abilities),
        },
    )


def _may_refit(results: Results, fitted: Sequence[FittedMethod], job: Hashable, times: int) -> bool:
    trees = times * sum(len(method.model.trees) for method in fitted)
    return may_grow(results, (job, times, *(method.results.lesson.fit for method in fitted)), trees)


def _summary(method: FittedMethod) -> list[str]:
    results = method.results
    key = "summary", results.lesson.fit, language.get()
    return results.memo.get(key, lambda: tables.summary_cells(results))


def _trees(results: Results, fitted: Sequence[FittedMethod]) -> None:
    """The trees and their sizes are on screen while cross-validation, which is slower, still runs."""
    lead, table, asking = st.empty(), st.empty(), st.container()
    summaries = {method.title: _summary(method) for method in fitted}

    def show_scores(scores: dict[str, Score]) -> None:
        waiting = _("One table, and a model by each method.")
        unscored = [title for title in summaries if title not in scores]
        with lead:
            show_lead(
                winner_text(results.train, scores, unscored) if len(scores) > 1 else waiting,
                _("Cross-validation tests on rows that a model did not learn from. All get the same folds."),
            )
        with table:
            show_html([tables.scores_table(summaries, scores, results.train, bool(len(results.test)))])

    show_scores({})
    show_html([tables.tree_cards({method.title: method.results for method in fitted})])
    with asking:
        scores, notes = _cross_validate(results, fitted)
    show_scores(scores)
    notes += departure_notes({method.title: method.results.method for method in fitted})
    show_html(map(markup.aside, dict.fromkeys([_error_note(results), *_own_notes(results, fitted), *notes])))
    with st.container(horizontal=True):
        pick_folds(results)
        suggest_test_set()


def _error_note(results: Results) -> str:
    if results.train.regression:
        return _("Each error is a mean squared error, and ± gives one standard error.")
    return _("Each error is the share of rows predicted wrongly, and ± gives one standard error.")


def _own_notes(results: Results, fitted: Sequence[FittedMethod]) -> list[str]:
    """Where the figures are not quite those that other pages give for these models."""
    notes = [_pruning_note(results, fitted)]
    if any(method.model.loss is not None for method in fitted):
        notes.append(_("Your loss matrix steers your model, but in this table every mistake counts alike."))
    if any(is_ensemble(method.results.lesson) for method in fitted):
        notes.append(_("The Ensembles page shows how the trees of a forest or a booster add up."))
    if any(len(method.model.trees) > 1 for method in fitted):
        notes.append(
            _(
                "For a model of several trees, the root split is the first tree's, the leaves are those of "
                "all the trees, and the depth is the deepest one's."
            )
        )
    return [note for note in notes if note]


def _pruning_note(results: Results, fitted: Sequence[FittedMethod]) -> str:
    pruned = any(method.key == YOURS for method in fitted) and results.choice is not None
    return _("Your choice on the Pruning page is not applied here.") if pruned else ""


def _cross_validate(results: Results, fitted: Sequence[FittedMethod]) -> tuple[dict[str, Score], list[str]]:
    """The scores by title, and the notes on the folds. A method with no score says why."""
    scores, notes = {}, []
    if _may_refit(results, fitted, "folds", min(results.lesson.folds, len(results.train))):
        for method in fitted:
            try:
                scores[method.title] = method.score()
            except Unsuitable as refusal:
                st.caption(escaping.label(f"{method.title}: {phrase(refusal)}"))
        notes = [phrase(note) for note in results.folds.notes] if scores else []
    return scores, notes


def _divergence(results: Results, fitted: Sequence[FittedMethod]) -> None:
    fits = tuple(method.results.lesson.fit for method in fitted)
    trees = [each.results.tree for each in fitted]
    whole = any(is_ensemble(each.results.lesson) for each in fitted)
    usual = (0, 1) if whole else results.memo.get(("pair", fits), lambda: first_to_diverge(trees))
    ordered = [fitted[k] for k in dict.fromkeys([*usual, *range(len(fitted))])]
    pair = fitted
    if len(fitted) > 2:
        with st.container(horizontal=True, vertical_alignment="center"):
            one = pick_method(_("One method"), "compare.one", ordered)
            st.text(_("against"))
            others = [method for method in ordered if method is not one]
            pair = [one, pick_method(_("The other method"), "compare.other", others)]
    titles, (first, second) = [method.title for method in pair], (method.results for method in pair)
    if is_ensemble(first.lesson) or is_ensemble(second.lesson):
        _disagreements(results, pair)
        return
    found = match(first.tree, second.tree)
    details = [lookalike_text(results.train, found), _pruning_note(results, pair)]
    show_lead(divergence_text(titles, [first.model, second.model], found), " ".join(filter(None, details)))
    key = "parting", first.lesson.fit, second.lesson.fit, *titles, language.get()
    show_html(results.memo.get(key, lambda: divergence_cards(titles, [first, second], found)))


def _disagreements(results: Results, pair: Sequence[FittedMethod]) -> None:
    """On the test set if there is one, since two models can both get every training row right."""
    rows, problem = results.test if len(results.test) else results.train, results.problem
    key = "disagreement", *(method.results.lesson.fit for method in pair)
    found = results.memo.get(key, lambda: Disagreement.of(pair[0].model, pair[1].model, rows))
    why = _(
        "An ensemble's trees learn from their own samples, weights or residuals, so the predictions are "
        "compared, and not the nodes."
    )
    titles = [method.title for method in pair]
    show_lead(disagreement_text(titles, found, rows is results.test), f"{why} {_pruning_note(results, pair)}")
    numbers = results.table.frame.index.get_indexer(
        (problem.X_test if len(results.test) else problem.X).index
    )
    show_html(tables.disagreement_table(titles, found, numbers))
    suggest_test_set()


def _stability(results: Results, fitted: Sequence[FittedMethod]) -> None:
    titles = {method.key: method.title for method in fitted} | {"all": _("All, in one table")}
    with st.container(horizontal=True):
        options = {"label_visibility": "collapsed", "width": 240}
        key = view.pick(st.selectbox, _("Method to refit"), "compare.refit", titles, **options)
        numbers = _pick_resamples()
    if method := next((method for method in fitted if method.key == key), None):
        _stability_of_one(results, method, numbers)
    else:
        _stability_of_all(results, fitted, numbers)


def _stability_of_one(results: Results, method: FittedMethod, numbers: range) -> None:
    if not _may_refit(results, [method], numbers, len(numbers)):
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
    if _may_refit(results, fitted, numbers, len(numbers)):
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
        _pruning_note(results, fitted),
    ]
    if any(method.results.lesson.imposed for method in fitted):
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if any(len(method.model.trees) > 1 for method in fitted):
        notes.append(_("Of a model of several trees, the roots and the drawings are the first tree's."))
    return " ".join(filter(None, notes))


def _pick_resamples() -> range:
    labels = {str(n): _("{n} refits").format(n=n) for n in _REFITS}
    options = {"label_visibility": "collapsed", "width": 170}
    size = int(view.pick(st.selectbox, _("Refits"), "compare.refits", labels, **options))
    draw = int(view.chosen("compare.draw", _DRAWS))
    st.button(_("Draw other samples"), on_click=view.choose, args=("compare.draw", str(draw + 1)))
    return range(draw * size, (draw + 1) * size)


def _abilities() -> None:
    by_family = sorted(METHODS, key=lambda key: METHODS[key].abilities.regression)  # the oldest first
    singles = [key for key in by_family if not is_ensemble(Lesson(method=key))]
    leads = {
        _(
            "All of them grow a tree from the top, one split at a time. They differ in these choices."
        ): singles,
        _("Ensembles grow many trees, and add them up."): [key for key in METHODS if key not in singles],
    }
    for lead, keys in leads.items():
        if keys:
            show_lead(lead)
            show_html([tables.abilities_table({_(METHODS[k].title): METHODS[k].abilities for k in keys})])
