"""The node at which two trees first differ, with each method's own arithmetic for what it did there."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from engine.evaluation.comparison import Match, pruning_decision, stands_as_grown
from engine.explain.replay import Replay, Stage, Step
from engine.node import Pruned
from engine.terms import Form
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.scenes import ranking
from pages.common.scenes.narration import Telling
from pages.common.wording.evaluation import first_tree_note
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import name, phrase
from pages.common.wording.splits import node_label, prediction_text, split_text
from pages.compare.figures import card_row, tree_card
from pages.compare.wording import tree_size_text

_MOST_FEATURES = 8
_MOST_FORMULAS = 14  # a multiway split has one for each branch


def divergence_cards(titles: Sequence[str], sides: Sequence[Results], found: Match) -> list[Markup]:
    """Each side's reasons, and under them its tree with the node lit."""
    nodes = found.divergence.nodes if found.divergence else (None, None)
    reasons, pictures = [], []
    for title, side, node in zip(titles, sides, nodes, strict=True):
        tree = side.tree
        note = f"{tree_size_text(tree)}. {first_tree_note(side.model)}"
        pictures.append(tree_card(title, note, tree, node))
        if node is not None:
            card = Markup('<div class="sl-card sl-side"><b>{} › {}</b>{}</div>')
            told = [piece for telling in reasons_at(tree, node) for piece in _html(telling)]
            reasons.append(card.format(title, node_label(tree, node), Markup().join(told)))
    return [card_row(reasons), card_row(pictures)]


def reasons_at(tree: Tree, node: int) -> list[Telling]:
    """Why a node of a finished tree is as it is: how it grew, and then what pruning did to it."""
    if not stands_as_grown(tree, node):
        return [_rearranged(tree, node)]
    replay, origin = Replay(tree), tree.origin[node]
    narrator = narrator_of(replay)
    if tree.grown.is_leaf[origin]:
        told, why = narrator.tell(Step(Stage.LEAF, origin)), narrator.why_leaf(tree.nodes[node].stop)
        return [replace(told, sentence=f"{_leaf_text(tree, node)} {why}")]
    told = narrator.tell(Step(Stage.WINNER, origin))
    tellings = [replace(told, table=ranking.final(replay, origin, _MOST_FEATURES))]
    if tree.is_leaf[node]:
        grown = _("Before pruning, it had split these rows.")
        return [_pruned(tree, node), replace(tellings[0], sentence=f"{grown} {told.sentence}")]
    routing = tree.nodes[node].routing
    if routing and routing.surrogates and routing.split.feature in tree.data.features_with_missing:
        tellings.append(narrator.tell(Step(Stage.SURROGATES, origin)))
    return tellings


def _leaf_text(tree: Tree, node: int) -> str:
    prediction = prediction_text(tree.data, tree.predictions[node])
    return _("This node is a leaf and predicts {prediction}.").format(prediction=prediction)


def _pruned(tree: Tree, node: int) -> Telling:
    sentence = f"{_leaf_text(tree, node)} {phrase(Pruned())}"
    if not (made := pruning_decision(tree, node)):
        return Telling(sentence, remarks=[_("The Pruning page shows what each branch saves and costs.")])
    sums = [line for line in made.working() if line.term.form is not Form.NUMBER]
    formulas = [Formula(name(line.quantity), line.term, line.quantity in made.compared) for line in sums]
    return Telling(f"{sentence} {phrase(made)}", formulas)


def _rearranged(tree: Tree, node: int) -> Telling:
    """No search chose this node as it stands, so only its arithmetic is told, on the rows that it has now."""
    routing = tree.nodes[node].routing
    narrator = narrator_of(Replay(replace(tree, source=None)))
    told = narrator.tell(Step(Stage.WINNER if routing else Stage.LEAF, node))
    if routing:
        sentence = _("This node asks “{split}”.").format(split=split_text(tree.data, routing.split))
    else:
        sentence = _leaf_text(tree, node)
    why = _("Pruning moved or merged branches to make it. The arithmetic is for the rows that it holds now.")
    return Telling(f"{sentence} {why}", told.formulas)


def _html(telling: Telling) -> list[Markup]:
    formulas, remarks = telling.formulas, telling.remarks
    if (extra := len(formulas) - _MOST_FORMULAS) > 0:
        formulas = formulas[extra:]
        remarks = [_("Lines of arithmetic not shown: {n}.").format(n=extra), *remarks]
    return [
        markup.text(telling.sentence),
        *(telling.table.html() if telling.table and telling.table.lines else []),
        *formulas_html(formulas),
        *map(markup.aside, remarks),
    ]
