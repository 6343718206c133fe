"""What each tab of the Categories page shows. No Streamlit."""

from engine.dataset import Dataset
from engine.demos.groupings import ALL_TRIED_UP_TO, best_by_each_class, compare_groupings
from engine.demos.identifier_bias import MOST_RIVALS, IdentifierContest, identifier_contest
from engine.impurity import CRITERIA, Criterion, Gini, SquaredError
from pages.categories.grouping_count import FEWEST_LEVELS, count_scene
from pages.categories.groupings import comparison_tables, miss_tables, winner_arithmetic
from pages.categories.identifier_bias import contest_chart, contest_table
from pages.categories.wording import outcome_text
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.sections import folded
from pages.common.lesson.page import THEORY, Page, Subject, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Text, View
from pages.common.locale import N_, _
from pages.common.wording.numbers import decimal, error_text
from sample_data.worked import THREE_CLASS_CITIES, TWO_CLASS_CITIES

COLUMN = Text("categories.column", of_table=True)
MEASURE = Choice("categories.measure", ("gini", "entropy"))
_PLAYER = "levels"
_EXAMPLE = "example"
_FIRST_LEVELS = 32


def _count_playback(results: Results, view: View) -> Playback:
    return Playback(_PLAYER, count_scene, start=_FIRST_LEVELS - FEWEST_LEVELS)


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


def column_options(results: Results) -> dict[str, str]:
    """The usual one first. A column is kept by its position, since its name is the user's data."""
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
    example = {_EXAMPLE: _("Example: six cities, two classes")}
    instructive = bool(names) and counts[columns[next(iter(names))]] > 2
    return names | example if instructive else example | names


def chosen_column(results: Results, view: View) -> str | None:
    """None for the built-in example."""
    at = view.among(COLUMN, column_options(results))
    return None if at == _EXAMPLE else str(results.table.frame.columns[int(at)])


def column_data(results: Results, column: str | None) -> Dataset:
    if column is None:
        return TWO_CLASS_CITIES
    problem = results.problem
    return Dataset.of(results.table.frame.loc[problem.y.index, [column]], problem.y, problem.regression)


def _criterion(view: View, regression: bool) -> Criterion:
    return SquaredError() if regression else CRITERIA[view[MEASURE]]


def groupings_figure(results: Results, view: View) -> list[Block]:
    column = chosen_column(results, view)
    criterion = _criterion(view, column is not None and results.train.regression)
    comparison = results.memo.get(
        ("groupings", results.lesson.data, column, criterion),
        lambda: compare_groupings(column_data(results, column), criterion),
    )
    meaning = _(
        "A feature's categories are its different values. A split sends one group of them left and "
        "the other right."
    )
    arithmetic = folded(_("The arithmetic of the winner"), winner_arithmetic(comparison))
    figure: list[Block] = [
        markup.lead(outcome_text(comparison), meaning),
        comparison_tables(comparison),
        *arithmetic,
    ]
    if view.live:  # a select box names the column
        return figure
    columns = column_options(results)
    return [markup.text(columns[view.among(COLUMN, columns)]), *figure]


def three_classes_figure(results: Results, view: View) -> list[Block]:
    comparison = compare_groupings(THREE_CLASS_CITIES, Gini())
    lead = markup.lead(
        _("With two classes, one share puts the categories in order. With three there is no single order."),
        _("In this invented table, each of the natural orders misses the best grouping."),
    )
    arithmetic = folded(_("The arithmetic of the winner"), winner_arithmetic(comparison))
    return [lead, miss_tables(comparison, best_by_each_class(THREE_CLASS_CITIES, Gini())), *arithmetic]


def identifier_figure(results: Results, view: View) -> list[Block]:
    lesson, data = results.lesson, results.train
    criterion = _criterion(view, data.regression)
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
    if contest.unbeaten:
        reason += " " + _(
            "That no feature does better here is no merit of the identifier: on these rows, no single "
            "question beats guessing either."
        )
    lead = markup.lead(
        _("No feature beats an identifier on the training set, yet it predicts nothing."),
        reason.format(gain=gain, error=error),
    )
    numbers = [*contest_table(contest, data, criterion), *map(markup.aside, _remarks(results, contest))]
    return [lead, Columns([numbers, [Plot(contest_chart(contest, data), "identifier_errors", 380)]])]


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


CATEGORIES = Page(
    "categories",
    "categories",
    N_("Categories"),
    [
        Tab("groupings", N_("Groupings"), groupings_figure, "page:groupings"),
        Tab("count", N_("How many there are"), _count_playback, player=_PLAYER),
        Tab("three", N_("Three classes"), three_classes_figure),
        Tab("identifier", N_("The identifier trap"), identifier_figure, "page:identifier"),
    ],
    group=THEORY,
    uses_method=False,
    subject=lambda view: Subject.TABLE,
)
