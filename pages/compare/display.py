"""What a tab of the Compare page shows without its widgets. No Streamlit."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.checks import Unsuitable
from engine.evaluation.comparison import Disagreement, Score, first_to_diverge, match
from pages.common.figures import markup
from pages.common.lesson.page import USING, Page, Subject, Tab
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus
from pages.common.lesson.view import Text, View, Whole
from pages.common.locale import N_, _
from pages.common.methods import LEARNERS
from pages.common.wording.numbers import how_worded
from pages.common.wording.phrases import phrase
from pages.compare import tables
from pages.compare.contenders import YOURS, FittedMethod, fit_methods, known_keys, title, usual_line_up
from pages.compare.divergence import divergence_cards
from pages.compare.wording import (
    departure_notes,
    disagreement_text,
    divergence_text,
    lookalike_text,
    winner_text,
)


def _are_methods(text: str, results: Results) -> bool:
    return text == ",".join(known_keys(text.split(",")))


ALL = "all"
WITH = Text("compare.with", check=_are_methods)
ONE, OTHER = Text("compare.one", check=_are_methods), Text("compare.other", check=_are_methods)
REFIT = Text("compare.refit", check=lambda text, results: text == ALL or _are_methods(text, results))
REFITS, DRAW = Whole("compare.refits"), Whole("compare.draw")


def _trees(results: Results, view: View, validate: bool = True) -> list[Markup] | None:
    """A sentence, a table, the trees' cards and notes."""
    fitted, refusals = fit_methods(line_up(results, view), results)
    if not fitted:
        return None
    scores, unscored = cross_validated(fitted) if validate else ({}, [])
    unscored += [f"{title(key, results.lesson)}: {phrase(refusal)}" for key, refusal in refusals.items()]
    sides = {method.title: method.results for method in fitted}
    key = "tree cards", *((name, side.lesson.fit) for name, side in sides.items()), how_worded()
    cards = results.memo.get(key, lambda: tables.tree_cards(sides))
    reasons = [] if view.live else map(markup.aside, unscored)  # the app gives them beside its widgets
    notes = score_notes(results, fitted, bool(scores))
    return [*scores_figure(results, fitted, scores), cards, *reasons, *notes]


def _parting(results: Results, view: View) -> list[Markup] | None:
    fitted, _refusals = fit_methods(line_up(results, view), results)
    return pair_figure(results, _chosen_pair(results, view, fitted)) if len(fitted) > 1 else None


def line_up(results: Results, view: View) -> list[str]:
    return known_keys(view[WITH].split(",")) if WITH in view else usual_line_up(results)


def cross_validated(fitted: Sequence[FittedMethod]) -> tuple[dict[str, Score], list[str]]:
    """The scores by title, and why any method has none."""
    scores, refusals = {}, []
    for method in fitted:
        try:
            scores[method.title] = method.score()
        except Unsuitable as refusal:
            refusals.append(f"{method.title}: {phrase(refusal)}")
    return scores, refusals


def scores_figure(results: Results, fitted: Sequence[FittedMethod], scores: dict[str, Score]) -> list[Markup]:
    """A sentence and a table."""
    summaries = {method.title: _summary(method) for method in fitted}
    waiting = _("One table, and a model by each method.")
    unscored = [name for name in summaries if name not in scores]
    lead = markup.lead(
        winner_text(results.train, scores, unscored) if len(scores) > 1 else waiting,
        _("Cross-validation tests on rows that a model did not learn from. All get the same folds."),
    )
    return [lead, tables.scores_table(summaries, scores, results.train, bool(len(results.test)))]


def score_notes(results: Results, fitted: Sequence[FittedMethod], validated: bool) -> list[Markup]:
    notes = [_error_note(results), *_own_notes(results, fitted)]
    notes += [phrase(note) for note in results.folds.notes] if validated else []
    notes += departure_notes({method.title: method.results.method for method in fitted})
    return [*map(markup.aside, dict.fromkeys(notes))]


def _summary(method: FittedMethod) -> list[str]:
    results = method.results
    key = "summary", results.lesson.fit, how_worded()
    return results.memo.get(key, lambda: tables.summary_cells(results))


def _error_note(results: Results) -> str:
    if results.train.regression:
        return _("Each error is a mean squared error, and ± gives one standard error.")
    return _("Each error is the share of rows predicted wrongly, and ± gives one standard error.")


def _own_notes(results: Results, fitted: Sequence[FittedMethod]) -> list[str]:
    """Where the figures are not quite those that other pages give for these models."""
    notes = [pruning_note(results, fitted)]
    if any(method.model.loss is not None for method in fitted):
        notes.append(_("Your loss matrix steers your model, but in this table every mistake counts alike."))
    if any(method.results.lesson.descriptor.rounds for method in fitted):
        notes.append(_("The Ensembles page shows how the trees of a forest or a booster add up."))
    if any(len(method.model.trees) > 1 for method in fitted):
        notes.append(
            _(
                "For a model of several trees, the root split is the first tree's, the leaves are those of "
                "all the trees, and the depth is the deepest one's."
            )
        )
    return [note for note in notes if note]


def pruning_note(results: Results, fitted: Sequence[FittedMethod]) -> str:
    pruned = any(method.key == YOURS for method in fitted) and results.choice is not None
    return _("Your choice on the Pruning page is not applied here.") if pruned else ""


def by_divergence(results: Results, fitted: Sequence[FittedMethod]) -> list[FittedMethod]:
    """The two whose trees differ soonest come first."""
    fits = tuple(method.results.lesson.fit for method in fitted)
    trees = [each.results.tree for each in fitted]
    whole = any(each.results.lesson.descriptor.rounds for each in fitted)
    usual = (0, 1) if whole else results.memo.get(("pair", fits), lambda: first_to_diverge(trees))
    return [fitted[k] for k in dict.fromkeys([*usual, *range(len(fitted))])]


def _chosen_pair(results: Results, view: View, fitted: Sequence[FittedMethod]) -> Sequence[FittedMethod]:
    left = {method.key: method for method in by_divergence(results, fitted)}
    return fitted if len(fitted) == 2 else [left.pop(view.among(key, left)) for key in (ONE, OTHER)]


def pair_figure(results: Results, pair: Sequence[FittedMethod]) -> list[Markup]:
    titles, (first, second) = [method.title for method in pair], (method.results for method in pair)
    if first.lesson.descriptor.rounds or second.lesson.descriptor.rounds:
        return _disagreements(results, pair)
    found = match(first.tree, second.tree)
    details = [lookalike_text(results.train, found), pruning_note(results, pair)]
    lead = markup.lead(
        divergence_text(titles, [first.model, second.model], found), " ".join(filter(None, details))
    )
    key = "parting", first.lesson.fit, second.lesson.fit, *titles, how_worded()
    return [lead, *results.memo.get(key, lambda: divergence_cards(titles, [first, second], found))]


def _disagreements(results: Results, pair: Sequence[FittedMethod]) -> list[Markup]:
    """On the test set if there is one, since two models can both get every training row right."""
    rows, problem = results.test if len(results.test) else results.train, results.problem
    key = "disagreement", *(method.results.lesson.fit for method in pair)
    found = results.memo.get(key, lambda: Disagreement.of(pair[0].model, pair[1].model, rows))
    why = _("No one tree speaks for an ensemble, so the predictions are compared, and not the nodes.")
    titles = [method.title for method in pair]
    lead = markup.lead(
        disagreement_text(titles, found, rows is results.test), f"{why} {pruning_note(results, pair)}"
    )
    numbers = results.table.frame.index.get_indexer(
        (problem.X_test if len(results.test) else problem.X).index
    )
    return [lead, *tables.disagreement_table(titles, found, numbers)]


def _abilities(results: Results, view: View) -> list[Markup]:
    taught = list(filter(syllabus.get().has_method, LEARNERS))
    by_family = sorted(taught, key=lambda key: LEARNERS[key].abilities.regression)  # the oldest first
    singles = [key for key in by_family if not LEARNERS[key].rounds]
    leads = {
        _(
            "All of them grow a tree from the top, one split at a time. They differ in these choices."
        ): singles,
        _("Ensembles grow many trees, and add them up."): [key for key in taught if key not in singles],
    }
    pieces = []
    for lead, keys in leads.items():
        if not keys:
            continue
        pieces += [
            markup.lead(lead),
            tables.abilities_table({_(LEARNERS[k].title): LEARNERS[k].abilities for k in keys}),
        ]
    return pieces


COMPARE = Page(
    "compare",
    "compare",
    N_("Compare"),
    [
        Tab("trees", N_("The trees"), _trees, "page:trees"),
        Tab("parting", N_("Where they differ"), _parting, "page:parting"),
        Tab("stability", N_("How stable they are"), widgets="page:stability"),
        Tab("abilities", N_("What each can do"), _abilities),
    ],
    header="line_up:pick_line_up",
    waits_for_model=False,
    subject=lambda view: Subject.TABLE,
    group=USING,
)
