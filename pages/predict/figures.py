"""The tables that explain one prediction: the questions so far, the leaf, and the prediction itself."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.dataset import Dataset
from engine.explain.decision_path import PathNode, Prediction, is_unweighted, top_classes, weighted_average
from engine.methods.given.answers import GivenLeaf
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.figures.style import class_label
from pages.common.lesson.case import Case
from pages.common.locale import _
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import count, decimal, percent
from pages.common.wording.splits import (
    all_of,
    condition_text,
    contents_text,
    node_label,
    prediction_text,
    rows_text,
)
from pages.common.wording.text import shorten
from pages.predict.wording import ROUTING_NAMES, rule_sentence

MOST_LINES = 8


def class_name(data: Dataset, code: int) -> Markup:
    return class_label(code, shorten(str(data.classes[code]), 20))


def more_row(hidden: int, columns: int) -> list[Markup]:
    cells = [_("… and {n} more").format(n=hidden), *[""] * (columns - 1)]
    return [markup.row(cells, style="weak")] if hidden > 0 else []


def questions_table(tree: Tree, steps: Sequence[tuple[PathNode, Sequence[int]]], case: Case) -> list[Markup]:
    """Each step comes with those of its children to name. The last one is the present step."""
    rows = more_row(len(steps) - MOST_LINES, 2)
    for step, children in steps[-MOST_LINES:]:
        routing, parts = tree.nodes[step.node].routing, dict(step.children)
        assert routing
        branches = [
            condition_text(tree.data, tree.condition(child), 3)
            + (f" ({percent(parts[child])})" if parts[child] < 1 else "")
            for child in children[:MOST_LINES]
        ]
        routing_rule = (
            markup.aside(_(ROUTING_NAMES[step.routing_rule]))
            if step.routing_rule in ROUTING_NAMES
            else Markup()
        )
        taken = Markup("<br>").join([*branches, *["…"] * (len(children) > MOST_LINES)]) + routing_rule
        cells = [shorten(case.texts[routing.split.feature], 16), taken]
        rows.append(markup.row(cells, style="strong" if step is steps[-1][0] else ""))
    return markup.table([_("This case"), _("Branch taken")], rows)


def prediction_html(data: Dataset, prediction: Prediction, case: Case) -> list[Markup]:
    """The answer in large type, over the true one if that is known."""
    decision = prediction.decision
    answer = decimal(decision) if data.regression else class_name(data, int(decision))
    box = Markup('<div class="sl-prediction">{} <b>{}</b>{}</div>')
    return [box.format(_("Prediction:"), answer, markup.aside(case.truth) if case.truth else "")]


def probabilities_table(data: Dataset, prediction: Prediction) -> list[Markup]:
    if data.regression:
        return []
    shares, decision = prediction.probabilities, prediction.decision
    rows = [
        markup.row([class_name(data, code), decimal(shares[code])], 1, "strong" if code == decision else "")
        for code in top_classes(shares, MOST_LINES, decision)
    ]
    return markup.table([_("Class"), _("Probability")], rows + more_row(len(shares) - len(rows), 2), 1)


def leaf_html(tree: Tree, node: int, decision: float) -> list[Markup]:
    """Its rule, its rows and what it makes of them."""
    data, facts = tree.data, tree.nodes[node]
    pieces = [markup.text(rule_sentence(tree, node, decision))] if tree.is_leaf[node] else []
    if (
        isinstance(stop := facts.stop, GivenLeaf)
        and stop.answer is not None
        and (stop.by_rows is not None or not facts.n)
    ):
        words = _("The given tree says so, whatever its training rows are ({contents}).")
        return [*pieces, markup.text(words.format(contents=contents_text(tree, node)))]
    if data.regression:
        words = _("That is the mean target of this node's training rows ({rows}).")
        return [*pieces, markup.text(words.format(rows=rows_text(facts.n)))]
    plain = is_unweighted(tree, node)
    shown, rows = top_classes(facts.value, MOST_LINES, decision), []
    for code in shown:
        working = f"{count(facts.class_counts[code])}/{count(facts.n)} = " if plain else ""
        cells = [
            class_name(data, code),
            count(facts.class_counts[code]),
            working + decimal(facts.value[code]),
        ]
        rows.append(markup.row(cells, 1, "strong" if code == decision else ""))
    rows += more_row(len(data.classes) - len(shown), 3)
    pieces += markup.table([_("Class"), _("Rows"), _("Probability")], rows, 1)
    if not facts.n:
        pieces.append(markup.aside(_("No training row came here, so this leaf answers as its parent would.")))
    elif not plain:
        pieces.append(
            markup.aside(_("The rows are weighted, so the probabilities are not their plain shares."))
        )
    return pieces


def average_html(tree: Tree, ends: list[PathNode], answer: Prediction) -> list[Markup]:
    """The leaves that a shared case reaches, and their average."""
    data, rows = tree.data, []
    for end in ends[:MOST_LINES]:
        says = prediction_text(data, tree.predictions[end.node])
        rows.append(markup.row([node_label(tree, end.node), shorten(says, 20), decimal(end.share)], 2))
    table = markup.table(
        [_("Leaf"), _("Predicts"), _("Share of the case")], rows + more_row(len(ends) - len(rows), 3), 2
    )
    formulas = [
        Formula(
            _("{label}: share × probability, leaf by leaf").format(label=data.classes[code]),
            abridged(weighted_average(tree, ends, code)),
            code == answer.decision,
        )
        for code in top_classes(answer.estimates, MOST_LINES, answer.decision)
    ]
    return [*table, *formulas_html(formulas)]


def decision_html(tree: Tree, answer: Prediction) -> list[Markup]:
    """Whatever stands between the shares and the answer: smoothing, losses or a tie."""
    data, loss = tree.data, tree.loss
    if data.regression:
        return []
    pieces, shown = [], top_classes(answer.estimates, MOST_LINES, answer.decision)
    if answer.smoothed:
        words = _(
            "This method reports smoothed probabilities, (rows of the class + its share at the root) / "
            "(rows + 1): {probabilities}."
        )
        listed = ", ".join(f"{data.classes[code]} {decimal(answer.probabilities[code])}" for code in shown)
        pieces.append(markup.aside(words.format(probabilities=listed)))
    if loss is not None:
        label = _("Expected loss of predicting {label}")
        pieces.append(
            markup.aside(_("With a loss matrix, the class with the lowest expected loss is predicted."))
        )
        pieces += formulas_html(
            [
                Formula(
                    label.format(label=data.classes[k]),
                    abridged(answer.expected_loss(loss, k)),
                    k == answer.decision,
                    symbols=r"\sum_k p_k L_{k,c}" if k == shown[0] else "",
                )
                for k in shown
            ]
        )
    return pieces + tie_html(data, answer)


def tie_html(data: Dataset, prediction: Prediction) -> list[Markup]:
    if not prediction.tied:
        return []
    if prediction.decision == prediction.tied[0]:
        sentence = _("It is a tie between {classes}, and the class that comes first wins.")
    else:
        sentence = _("It is a tie between {classes}, and this method then takes the class of the root.")
    names = [shorten(str(data.classes[code]), 20) for code in prediction.tied[:MOST_LINES]]
    return [
        markup.aside(sentence.format(classes=all_of(names + ["…"] * (len(prediction.tied) > len(names)))))
    ]
