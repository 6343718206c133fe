"""The tables and the rows of trees of the Compare page."""

from collections.abc import Hashable, Mapping, Sequence

from markupsafe import Markup

from engine.arrays import Ints
from engine.dataset import Dataset
from engine.evaluation.bootstrap import Stability
from engine.evaluation.comparison import Disagreement, Score, leaders
from engine.evaluation.errors import mean_error
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.descriptor import Abilities
from pages.common.wording.evaluation import first_tree_note
from pages.common.wording.numbers import error_text, times
from pages.common.wording.splits import all_of, prediction_text
from pages.common.wording.text import shorten
from pages.compare.figures import card_row, share_bar, tree_card, tree_html, wide
from pages.compare.wording import root_text, roots_text, sizes_text, tree_size_text

_ROOTS_LISTED = 6
_ROWS_LISTED = 15


def summary_cells(results: Results) -> list[str]:
    """A line of the table of scores, without its title and its cross-validated error."""
    model, train, test = results.model, results.train, results.test
    root = results.tree.nodes[0].routing
    return [
        root_text(results.tree.data, root.split if root else None),
        str(model.n_leaves),
        str(max(tree.depth for tree in model.trees)),
        *(error_text(mean_error(model, rows), train.regression) for rows in (train, test) if len(rows)),
    ]


def scores_table(
    summaries: Mapping[str, list[str]], scores: Mapping[str, Score], train: Dataset, has_test: bool
) -> Markup:
    """Both mappings are by title. A model with no score gets a dash."""
    best = [list(scores)[k] for k in leaders(list(scores.values()))[0]] if len(scores) > 1 else []
    head = [_("Method"), _("Root split"), _("Leaves"), _("Depth"), _("Training error")]
    head += [*([_("Test error")] if has_test else []), _("Cross-validated error")]
    lines = []
    for title, cells in summaries.items():
        crossed, leads = "–", title in best and len(best) < len(scores)
        if score := scores.get(title):
            crossed = " ± ".join(error_text(x, train.regression) for x in (score.error, score.standard_error))
        lines.append(markup.row([title, *cells, "★ " * leads + crossed], 2, "strong" if leads else ""))
    return wide(markup.table(head, lines, 2), "sl-contenders")


def tree_cards(models: Mapping[str, Results]) -> Markup:
    """Single trees that look the same share a card."""
    cards: dict[Hashable, tuple[list[str], str, Tree]] = {}
    for title, results in models.items():
        note = f"{tree_size_text(results.tree)}. {first_tree_note(results.model)}"
        look = (note, tree_html(results.tree)) if isinstance(results.model, Tree) else title
        cards.setdefault(look, ([], note, results.tree))[0].append(title)
    return card_row(tree_card(_shared_title(titles), note, tree) for titles, note, tree in cards.values())


def _shared_title(titles: list[str]) -> str:
    return titles[0] if len(titles) == 1 else _("{names}: the same tree").format(names=all_of(titles))


def disagreement_table(titles: Sequence[str], found: Disagreement, numbers: Ints) -> list[Markup]:
    """`numbers` are the rows' positions in the table. A generated test row has −1, and counts in its set."""
    rows = found.rows
    first, copies = rows.distinct(found.differing)
    shown: dict[int, int] = dict(
        zip(found.differing[first[:_ROWS_LISTED]].tolist(), copies.tolist(), strict=False)
    )

    def name(row: int) -> str:
        if rows.sources is None:
            return str(1 + (numbers[row] if numbers[row] >= 0 else row))
        number = numbers[row] if numbers[row] >= 0 else rows.sources[row] - rows.sources[0]
        return f"{1 + number} {times(shown[row])}"

    def written(answer: float) -> str:
        known = rows.regression or answer < len(rows.classes)
        return shorten(prediction_text(rows, answer), 24) if known else _("(a new class)")

    lines = [
        markup.row(
            [
                name(row),
                *(written(each[row]) for each in (rows.y, *found.answers)),
            ]
        )
        for row in shown
    ]
    if rest := len(found.differing) - sum(shown.values()):
        lines.append(markup.row([_("… and {n} more").format(n=rest), "", "", ""], style="weak"))
    return [wide(markup.table([_("Row"), _("True answer"), *titles], lines))] if lines else []


def roots_table(data: Dataset, found: Stability) -> list[Markup]:
    groups = list(found.by_root.values())
    counts = [(roots_text(data, refits), len(refits)) for refits in groups[:_ROOTS_LISTED]]
    if rest := sum(map(len, groups[_ROOTS_LISTED:])):
        counts.append((_("Other features"), rest))
    lines = [markup.row([root, share_bar(n / len(found.refits)), str(n)], 2) for root, n in counts]
    return markup.table([_("Root split"), "", _("Refits")], lines, 2)


def example_cards(found: Stability) -> Markup:
    return card_row(
        tree_card(
            _("Bootstrap sample {number}").format(number=number + 1),
            f"{tree_size_text(tree)}.",
            tree,
        )
        for number, tree in found.examples.items()
    )


def stability_table(data: Dataset, results: Mapping[str, Stability]) -> Markup:
    change = _("Mean change of a prediction") if data.regression else _("Predictions that change")
    head = [_("Method"), _("Same feature at the root"), _("Leaves"), _("Leaves of the refits"), change]
    lines = [
        markup.row(
            [
                title,
                _("{number} of {total}").format(number=found.same_root, total=len(found.refits)),
                str(found.original.leaves),
                sizes_text(found),
                error_text(found.change, data.regression),
            ],
            1,
        )
        for title, found in results.items()
    ]
    return wide(markup.table(head, lines, 1))


def abilities_table(methods: Mapping[str, Abilities]) -> Markup:
    columns = [abilities.in_words() for abilities in methods.values()]
    lines = [markup.row([topic, *(column[topic] for column in columns)]) for topic in columns[0]]
    return wide(markup.table(["", *methods], lines), "sl-abilities")
