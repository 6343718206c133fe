"""When a split wins, the node's rows fall into its children."""

import math

import numpy as np
from markupsafe import Markup

from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.style import class_label
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.splits import condition_text, node_label, rows_text
from pages.common.wording.text import shorten

_MOST_BRANCHES = 4
_MOST_MARKS = 40
_LARGE_MARKS_UP_TO = 14
_WIDTH_TO_HEIGHT = 2  # of a heap of marks, which shrink until it fits under its label


def falling_panel(tree: Tree, node: int) -> Panel | None:
    """None if the children are too many to stand side by side, or there are no rows to fall."""
    children = tree.children[node]
    if len(children) > _MOST_BRANCHES or not tree.nodes[node].n:
        return None
    each, pieces = int(np.ceil(tree.nodes[node].n / _MOST_MARKS)), []
    heaps = [_codes(tree, child, each) for child in children]
    most = max(1, *map(len, heaps))
    across = math.ceil(math.sqrt(_WIDTH_TO_HEIGHT * most))
    for branch, child in enumerate(children):
        pieces.append(
            Markup(
                '<div class="sl-child" style="--shift:{:.0f}cqw;--across:{};--up:{}">'
                '<div class="sl-branch">{}</div><div class="sl-fallen">{}</div>'
                "<div><b>{}</b> · {}</div></div>"
            ).format(
                100 * (len(children) / 2 - branch - 0.5),
                across,
                math.ceil(most / across),
                shorten(condition_text(tree.data, tree.condition(child), 3), 40),
                _marks(heaps[branch]),
                node_label(tree, child),
                rows_text(tree.nodes[child].n),
            )
        )
    css = "sl-children" + " sl-few" * int(tree.nodes[node].n <= _LARGE_MARKS_UP_TO)
    note = _("Each mark stands for about {rows}.").format(rows=rows_text(each)) if each > 1 else ""
    return Panel(markup.box(css, pieces), _("The rows fall into the children"), note)


def _codes(tree: Tree, node: int, each: int) -> list[int]:
    """The class of each of a node's marks."""
    facts = tree.nodes[node]
    counts = np.array([facts.n]) if tree.data.regression else facts.class_counts
    return np.repeat(np.arange(len(counts)), np.floor(counts / each + 0.5).astype(np.intp)).tolist()


def _marks(codes: list[int]) -> Markup:
    mark = Markup('<span style="--turn:{:.2f}">{}</span>')
    return Markup().join(mark.format(at / len(codes), class_label(code, "")) for at, code in enumerate(codes))
