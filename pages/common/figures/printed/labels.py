"""What a printed tree says at each node, whichever program then lays it out."""

from dataclasses import dataclass, field

from engine.tree import Tree
from pages.common.figures.detail import Detail
from pages.common.figures.printed.drawing import PAPER, paled
from pages.common.figures.printed.lettering import wrapped
from pages.common.figures.tree_layout import MOST_NODES, top_nodes
from pages.common.figures.tree_nodes import Cards
from pages.common.locale import _
from pages.common.wording.text import shorten

GOES_ON = "…"
_LETTERS, _LINES = 22, 4


@dataclass(frozen=True)
class Label:
    number: int
    is_leaf: bool
    goes_on: bool  # some of its children are left out
    fill: str = PAPER
    answer: list[str] = field(default_factory=list)  # the lines on the edge above it
    heading: list[str] = field(default_factory=list)  # its question, or a leaf's prediction
    name: str = ""
    facts: list[str] = field(default_factory=list)
    classes: list[tuple[int, str, str, float]] = field(default_factory=list)  # as on a card

    def counts(self) -> list[str]:
        return [f"{name}: {rows}" for _code, name, rows, _share in self.classes]


@dataclass(frozen=True)
class LabelledTree:
    detail: Detail
    labels: dict[int, Label]  # parents first
    below: dict[int, list[int]]
    note: str  # if nodes are left out


def labelled(tree: Tree, detail: Detail, most_nodes: int = MOST_NODES) -> LabelledTree:
    """Of a larger tree, the top."""
    nodes, cards = sorted(top_nodes(tree.children.__getitem__, most=most_nodes)), Cards(tree)
    below: dict[int, list[int]] = {node: [] for node in nodes}
    for node in nodes[1:]:
        below[int(tree.parents[node])].append(node)
    labels = {node: _label(cards, node, detail, len(below[node])) for node in nodes}
    note = _("{shown} of {total} nodes are drawn; … marks where a branch goes on.")
    is_cut = len(nodes) < len(tree.nodes)
    return LabelledTree(detail, labels, below, note.format(shown=len(nodes), total=len(tree.nodes)) * is_cut)


def _label(cards: Cards, node: int, detail: Detail, children_drawn: int) -> Label:
    card, children = cards.of(node), cards.tree.children[node]
    is_leaf, goes_on = not children, children_drawn < len(children)
    if detail is Detail.BLANK:
        return Label(card.number, is_leaf, goes_on)
    fill = paled(card.tint, 0.25) if is_leaf else PAPER
    answer = wrapped(card.answer, _LETTERS, _LINES)
    question = cards.data.features[cards.tree.features[node]].name if children else ""
    heading = wrapped(card.prediction if is_leaf else question, _LETTERS, _LINES)
    if detail is Detail.PLAIN or not card.facts:
        return Label(card.number, is_leaf, goes_on, fill, answer, heading)
    heading[:1] = [f"→ {line}" if is_leaf else line for line in heading[:1]]
    classes = [(code, shorten(name, _LETTERS), rows, share) for code, name, rows, share in card.classes]
    return Label(card.number, is_leaf, goes_on, fill, answer, heading, card.name, card.facts, classes)
