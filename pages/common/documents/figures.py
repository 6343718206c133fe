"""A document's figures, as drawings and as LaTeX. The caption is the document's to write."""

from dataclasses import replace

import numpy as np

from engine.explain.given import plane_of
from engine.explain.regions import Plane
from pages.common.documents.blocks import Figure, PartitionFigure, TreeFigure
from pages.common.figures.detail import Detail
from pages.common.figures.printed import latex
from pages.common.figures.printed.drawing import Drawing
from pages.common.figures.printed.labels import labelled
from pages.common.figures.printed.partition import partition_drawing
from pages.common.figures.printed.tree import tree_drawing
from pages.common.figures.regions import RegionChart
from pages.common.figures.tree_layout import MOST_NODES


def figure_drawing(figure: Figure, most_nodes: int = MOST_NODES) -> Drawing:
    if isinstance(figure, TreeFigure):
        return tree_drawing(figure.tree, figure.detail, min(most_nodes, figure.most_nodes))
    return _partition(figure)


def figure_latex(figure: Figure) -> str:
    """A bare forest or tikzpicture, which needs `latex.PACKAGES`."""
    if isinstance(figure, TreeFigure):
        return latex.as_forest(labelled(figure.tree, figure.detail, min(figure.most_nodes, latex.MOST_NODES)))
    return latex.as_tikz(_partition(figure))


def _partition(figure: PartitionFigure) -> Drawing:
    tree, data = figure.tree, figure.tree.data
    if len(data):
        plane = Plane.through(data, figure.axes, figure.test or data)
    else:
        plane = plane_of(tree, figure.axes, np.full(len(data.features), np.nan))
    plane = replace(plane, box=figure.box or plane.box)
    has_rows = len(data) and figure.detail is not Detail.PLAIN
    rows = RegionChart(plane, figure.target, figure.test, figure.validation) if has_rows else None
    return partition_drawing(tree, plane, figure.detail, rows, figure.size, figure.target)
