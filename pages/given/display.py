"""A given tree that has no table, for a page with no app behind it. No Streamlit."""

import numpy as np

from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.tree import static_tree
from pages.common.lesson.view import Text
from pages.given.partition import partition_chart

CASE, ACROSS, UP = Text("given.case"), Text("given.across"), Text("given.up")
_SIZE = (480, 420)


def alone_figure(tree: Tree) -> list[Block]:
    """Beside its partition, if a plane can hold it."""
    features, drawing = tree.data.features, static_tree(tree, _SIZE)
    if not 0 < len(features) <= 2:
        return [*drawing]
    axes = tuple(sorted(range(len(features)), key=lambda j: features[j].name))
    chart, note = partition_chart(tree, axes, np.full(len(features), np.nan))
    return [Columns([drawing, [Plot(chart, "given_partition", _SIZE[1]), markup.aside(note)]])]
