"""A given tree that has no table, for a page with no app behind it. No Streamlit."""

import numpy as np

from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.tree import TreeView, static_tree
from pages.common.lesson.view import Text, View
from pages.given.partition import partition_chart

CASE, ACROSS, UP = Text("given.case"), Text("given.across"), Text("given.up")
_HEIGHT = 420


def alone_axes(tree: Tree, view: View) -> tuple[int, ...]:
    """Two go in the order of their names, which puts x1 across and x2 up. Of more, the user picks."""
    features = tree.data.features
    if len(features) <= 2:
        return tuple(sorted(range(len(features)), key=lambda j: features[j].name))
    ids = [str(j) for j in range(len(features))]
    ids.remove(across := view.among(ACROSS, ids))
    return int(across), int(view.among(UP, ids))


def alone_figure(tree: Tree) -> list[Block]:
    """Beside its partition, if a plane can hold it."""
    features, drawing = tree.data.features, static_tree(TreeView(tree, height=_HEIGHT))
    if not 0 < len(features) <= 2:
        return [*drawing]
    chart, note = partition_chart(tree, alone_axes(tree, View()), np.full(len(features), np.nan))
    return [Columns([drawing, [Plot(chart, "given_partition", _HEIGHT), markup.aside(note)]])]
