"""A tree in Graphviz's DOT language."""

from pages.common.figures.detail import Detail
from pages.common.figures.printed.drawing import FAINT
from pages.common.figures.printed.labels import GOES_ON, LabelledTree
from pages.common.wording import escaping

_FONT = 'fontname="Helvetica", fontsize=11'
_LINE_TO_WRITE_ON = "." * 20


def as_dot(tree: LabelledTree) -> str:
    """Its nodes have the numbers that they have on screen."""
    blank = tree.detail is Detail.BLANK
    room = "width=1.1, height=0.45" if blank else "width=0.5, height=0.3"
    lines = [
        f"graph [ordering=out, {_FONT}, label={escaping.graphviz([tree.note])}]",
        f'node [shape=box, style=filled, color="{FAINT}", {room}, {_FONT}]',
        f'edge [arrowhead=none, color="{FAINT}", {_FONT}]',
    ]
    for node, label in tree.labels.items():
        words = [label.name, *label.heading, *label.facts, *label.counts(), GOES_ON * label.goes_on]
        look = f'fillcolor="{label.fill}"' + ', style="filled,rounded"' * label.is_leaf
        lines.append(f"{label.number} [label={escaping.graphviz(filter(None, words))}, {look}]")
        for child in (tree.labels[each] for each in tree.below[node]):
            answer = (f" {line} " for line in ([_LINE_TO_WRITE_ON] if blank else child.answer))
            lines.append(f"{label.number} -> {child.number} [label={escaping.graphviz(answer)}]")
    return "".join(["digraph tree {\n", *(f"  {line};\n" for line in lines), "}\n"])
