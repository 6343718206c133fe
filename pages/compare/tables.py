"""The tables and the rows of trees of the Compare page."""

from collections.abc import Hashable, Mapping

from markupsafe import Markup

from engine.dataset import Dataset
from engine.evaluation.bootstrap import Stability
from engine.evaluation.comparison import Score, leaders
from engine.evaluation.errors import mean_error
from engine.model import Model
from engine.tree import Tree
from pages.compare.figures import card_picture, card_row, share_bar, tree_card, wide
from pages.compare.wording import root_text, roots_text, sizes_text, tree_size_text
from pages.figures import markup
from pages.figures.tree import TreePicture
from pages.lesson.results import Results
from pages.locale import _
from pages.methods.descriptor import Abilities
from pages.wording.numbers import error_text
from pages.wording.splits import all_of

_ROOTS_LISTED = 6


def summary_cells(results: Results) -> list[str]:
    """A line of the table of scores, without its title and its cross-validated error."""
    model, train, test = results.model, results.train, results.test
    root = results.tree.nodes[0].routing
    return [
        root_text(train, root.split if root else None),
        str(model.n_leaves),
        str(max(tree.depth for tree in model.trees)),
        *(error_text(mean_error(model, rows), train.regression) for rows in (train, test) if len(rows)),
    ]


def scores_table(
    summaries: Mapping[str, list[str]], scores: Mapping[str, Score], train: Dataset, held_out: bool
) -> Markup:
    """Both mappings are by title. A model with no score gets a dash."""
    best = [list(scores)[k] for k in leaders(list(scores.values()))[0]] if len(scores) > 1 else []
    head = [_("Method"), _("First question"), _("Leaves"), _("Depth"), _("Training error")]
    head += [*([_("Held-out error")] if held_out else []), _("Cross-validated error")]
    lines = []
    for title, cells in summaries.items():
        crossed, leads = "–", title in best and len(best) < len(scores)
        if score := scores.get(title):
            crossed = " ± ".join(error_text(x, train.regression) for x in (score.error, score.standard_error))
        lines.append(markup.row([title, *cells, "★ " * leads + crossed], 2, "strong" if leads else ""))
    return wide(markup.table(head, lines, 2), "sl-contenders")


def model_note(model: Model) -> str:
    """What to know of a model that is more than its first tree."""
    if len(model.trees) > 1:
        sentence = _("This is the first of {n} trees that vote. The table counts the leaves of them all.")
        return sentence.format(n=len(model.trees))
    return "" if isinstance(model, Tree) else _("The model's answers come from more than this tree alone.")


def tree_cards(models: Mapping[str, Results]) -> Markup:
    """Models whose trees are drawn whole and alike share a card."""
    across = 2 if len(models) in (2, 4) else 3
    cards: dict[Hashable, tuple[list[str], str, TreePicture]] = {}
    for title, results in models.items():
        picture = card_picture(results.tree, across)
        note = f"{tree_size_text(results.tree)}. {model_note(results.model)}"
        look = title if picture.folded else (note, *picture.pieces)
        cards.setdefault(look, ([], note, picture))[0].append(title)
    return card_row(
        tree_card(_shared_title(titles), note, picture) for titles, note, picture in cards.values()
    )


def _shared_title(titles: list[str]) -> str:
    return titles[0] if len(titles) == 1 else _("{names}: the same tree").format(names=all_of(titles))


def roots_table(data: Dataset, found: Stability) -> list[Markup]:
    groups = list(found.by_root.values())
    counts = [(roots_text(data, refits), len(refits)) for refits in groups[:_ROOTS_LISTED]]
    if rest := sum(map(len, groups[_ROOTS_LISTED:])):
        counts.append((_("Other features"), rest))
    lines = [markup.row([root, share_bar(n / len(found.refits)), str(n)], 2) for root, n in counts]
    return markup.table([_("First question"), "", _("Refits")], lines, 2)


def example_cards(found: Stability) -> Markup:
    return card_row(
        tree_card(
            _("Resample {number}").format(number=number + 1),
            f"{tree_size_text(tree)}.",
            card_picture(tree, len(found.examples)),
        )
        for number, tree in found.examples.items()
    )


def stability_table(data: Dataset, results: Mapping[str, Stability]) -> Markup:
    change = _("Mean move of a prediction") if data.regression else _("Predictions that change")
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
