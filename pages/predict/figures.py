"""The tables that explain one prediction: the questions so far, the leaf, and the votes."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.decision_path import Answer, Passage, blend, tally
from engine.model import Vote
from engine.tree import Tree
from pages.figures import markup
from pages.figures.formulas import formulas_html
from pages.figures.style import class_label
from pages.locale import _
from pages.predict.wording import ROUTING_NAMES, Case, rule_sentence, voter_name
from pages.wording.formulas import Formula, abridged
from pages.wording.numbers import count, decimal, percent
from pages.wording.splits import condition_text, node_name, prediction_text, rows_text
from pages.wording.text import shorten

_MOST_LINES = 8


def _named(data: Dataset, code: int) -> Markup:
    return class_label(code, shorten(str(data.classes[code]), 20))


def _likeliest(shares: Floats, decision: float) -> list[int]:
    """All the classes if they are few; otherwise the answer and its strongest rivals."""
    if len(shares) <= _MOST_LINES:
        return list(range(len(shares)))
    rivals = np.argsort(-shares, kind="stable")[: _MOST_LINES - 1].tolist()
    return sorted({int(decision), *(code for code in rivals if shares[code] > 0)})


def _more(hidden: int, columns: int) -> list[Markup]:
    cells = [_("… and {n} more").format(n=hidden), *[""] * (columns - 1)]
    return [markup.row(cells, style="weak")] if hidden > 0 else []


def questions_table(tree: Tree, steps: Sequence[tuple[Passage, Sequence[int]]], case: Case) -> list[Markup]:
    """Each passage comes with the children of it to name. The last one is the present step."""
    rows = _more(len(steps) - _MOST_LINES, 2)
    for passage, children in steps[-_MOST_LINES:]:
        routing, parts = tree.nodes[passage.node].routing, dict(passage.onward)
        assert routing
        branches = [
            condition_text(tree.data, tree.condition(child), 3)
            + (f" ({percent(parts[child])})" if parts[child] < 1 else "")
            for child in children[:_MOST_LINES]
        ]
        routing_rule = (
            markup.aside(_(ROUTING_NAMES[passage.routing_rule]))
            if passage.routing_rule in ROUTING_NAMES
            else Markup()
        )
        taken = Markup("<br>").join([*branches, *["…"] * (len(children) > _MOST_LINES)]) + routing_rule
        cells = [shorten(case.texts[routing.split.feature], 16), taken]
        rows.append(markup.row(cells, style="strong" if passage is steps[-1][0] else ""))
    return markup.table([_("This case"), _("Branch taken")], rows)


def leaf_html(tree: Tree, node: int) -> list[Markup]:
    """Its rule, its rows and what it makes of them."""
    data, facts = tree.data, tree.nodes[node]
    pieces = [markup.hint(rule_sentence(tree, node))] if tree.is_leaf[node] else []
    if data.regression:
        words = _("The prediction is the mean of the {rows} here.")
        return [*pieces, markup.text(words.format(rows=rows_text(facts.n)))]
    plain = facts.n > 0 and np.allclose(facts.class_counts / facts.n, facts.value)
    shown, rows = _likeliest(facts.value, tree.predictions[node]), []
    for code in shown:
        working = f"{count(facts.class_counts[code])}/{count(facts.n)} = " if plain else ""
        cells = [_named(data, code), count(facts.class_counts[code]), working + decimal(facts.value[code])]
        rows.append(markup.row(cells, 1, "strong" if code == tree.predictions[node] else ""))
    rows += _more(len(data.classes) - len(shown), 3)
    pieces += markup.table([_("Class"), _("Rows"), _("Probability")], rows, 1)
    if not facts.n:
        pieces.append(markup.aside(_("No training row came here, so this leaf answers as its parent would.")))
    elif not plain:
        pieces.append(
            markup.aside(_("The rows are weighted, so the probabilities are not their plain shares."))
        )
    return pieces


def blend_html(tree: Tree, ends: list[Passage], answer: Answer) -> list[Markup]:
    """The leaves that a shared case reaches, and their average."""
    data, rows = tree.data, []
    ends = sorted(ends, key=lambda end: -end.share)
    for end in ends[:_MOST_LINES]:
        says = prediction_text(data, tree.predictions[end.node])
        rows.append(markup.row([node_name(end.node), shorten(says, 20), decimal(end.share)], 2))
    table = markup.table(
        [_("Leaf"), _("Says"), _("Share of the case")], rows + _more(len(ends) - len(rows), 3), 2
    )
    formulas = [
        Formula(
            _("{label}: share × probability, leaf by leaf").format(label=data.classes[code]),
            abridged(blend(tree, ends, code)),
            code == answer.decision,
        )
        for code in _likeliest(answer.estimates, answer.decision)
    ]
    return [*table, *formulas_html(formulas)]


def decision_html(data: Dataset, answer: Answer, loss: Floats | None) -> list[Markup]:
    """Whatever stands between the shares and the answer: smoothing, losses or a tie."""
    if data.regression:
        return []
    pieces, shown = [], _likeliest(answer.estimates, answer.decision)
    if answer.tempered:
        words = _(
            "This method reports smoothed probabilities, (rows of the class + its share at the root) / "
            "(rows + 1): {probabilities}."
        )
        listed = ", ".join(f"{data.classes[code]} {decimal(answer.probabilities[code])}" for code in shown)
        pieces.append(markup.aside(words.format(probabilities=listed)))
    if loss is not None:
        label = _("Expected loss of answering {label}")
        pieces.append(
            markup.aside(_("With a loss matrix the answer is the cheapest class, not the likeliest."))
        )
        pieces += formulas_html(
            [
                Formula(
                    label.format(label=data.classes[k]),
                    abridged(answer.expected_loss(loss, k)),
                    k == answer.decision,
                )
                for k in shown
            ]
        )
    if answer.tied:
        pieces.append(markup.aside(_("It is a tie, and the class that comes first wins.")))
    return pieces


def tally_table(data: Dataset, votes: list[Vote], leader: float | None = None) -> list[Markup]:
    totals = tally(votes, len(data.classes))
    rows = [
        markup.row(
            [_named(data, code), decimal(totals[code]), decimal(totals[code] / (totals.sum() or 1))],
            1,
            "strong" if code == leader else "",
        )
        for code in _likeliest(totals, int(totals.argmax()))
    ]
    return markup.table([_("Class"), _("Total weight"), _("Share of the vote")], rows, 1)


def votes_table(data: Dataset, votes: Sequence[Vote], most: int = _MOST_LINES) -> list[Markup]:
    """The last `most` of them. A rule is given with its conditions."""
    rows = _more(len(votes) - most, 3)
    for vote in votes[-most:]:
        conditions = "; ".join(condition_text(data, condition) for condition in vote.conditions)
        voter = Markup("{}{}").format(voter_name(vote), markup.aside(conditions) if conditions else "")
        rows.append(markup.row([voter, _named(data, vote.label), decimal(vote.strength)], 2))
    return markup.table([_("Voter"), _("Votes for"), _("Weight")], rows, 2)


def rule_html(data: Dataset, vote: Vote, case: Case) -> list[Markup]:
    """A rule's conditions beside the values that meet them. The default class has none."""
    if not vote.conditions:
        return []
    rows = [
        markup.row([condition_text(data, each), shorten(case.texts[each.feature], 24)])
        for each in vote.conditions
    ]
    confidence = _(
        "A rule's confidence is (training rows that it gets right + 1) / (those that it matches + 2)."
    )
    return [*markup.table([_("The rule asks"), _("This case")], rows), markup.aside(confidence)]
