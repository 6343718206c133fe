"""The rectangles of a tree that has no rows, each with its prediction written in it."""

import math

import numpy as np

from engine.arrays import Floats
from engine.explain.given import plane_of, thresholds
from engine.tree import Tree
from pages.common.figures.chart import axis, layout, named_axis, ring
from pages.common.figures.style import MUTED, SHADES, colour, shade, translucent
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec
from pages.common.wording import escaping
from pages.common.wording.splits import prediction_text, value_text
from pages.common.wording.text import shorten

_MOST_BOXES, _MOST_LABELLED, _MOST_TICKS = 5_000, 60, 10
_FONT = {"size": 16, "weight": 700}


def partition_chart(tree: Tree, axes: tuple[int, ...], case: Floats) -> tuple[Chart, str]:
    """With a note, if it is a slice. A single feature gives a strip."""
    data, plane = tree.data, plane_of(tree, axes, case)
    boxes, _made = plane.regions(tree, np.flatnonzero(~tree.is_leaf).tolist(), _MOST_BOXES)
    answers = tree.predictions[tree.is_leaf]
    shapes: list[Spec] = []
    labels: list[Spec] = []
    for leaf in filter(tree.is_leaf.__getitem__, boxes):
        answer = tree.predictions[leaf]
        tint = SHADES[shade(answer, answers.min(), answers.max())] if data.regression else colour(int(answer))
        style = {
            "fillcolor": translucent(tint, 0.3),
            "line": {"color": MUTED, "width": 1.5},
            "layer": "below",
        }
        for (x0, x1), (y0, y1) in ((*box, (0, 1))[:2] for box in boxes[leaf]):
            shapes.append({"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1} | style)
            words = escaping.plotly(shorten(prediction_text(data, answer), 14))
            labels.append(
                {"x": (x0 + x1) / 2, "y": (y0 + y1) / 2, "text": words, "showarrow": False, "font": _FONT}
            )
    if not any(map(math.isnan, place := case[list(axes)].tolist())):
        shapes.append(ring(place[0], [*place, 0.25][1]))
    across, up = [
        *(_axis(tree, j, span) for j, span in zip(axes, plane.box, strict=True)),
        axis(range=[0, 1], visible=False),
    ][:2]
    whole = layout(across, up, annotations=labels if len(labels) <= _MOST_LABELLED else [])
    chart = Chart([{"type": "scatter", "x": [], "y": []}], whole, _("The tree's partition"), shapes)
    held = [
        f"{each.name} = {value_text(data, j, plane.fixed[j])}"
        for j, each in enumerate(data.features)
        if j not in axes
    ]
    values = ", ".join(held[:3]) + " (…)" * (len(held) > 3)
    return chart, _("Slice at {values}.").format(values=values) if held else ""


def _axis(tree: Tree, position: int, span: tuple[float, float]) -> Spec:
    feature, cuts = tree.data.features[position], thresholds(tree, position)
    if feature.levels is not None:
        return named_axis(feature.name, feature.levels)
    return axis(
        feature.name,
        range=list(span),
        showgrid=False,
        **({"tickvals": cuts} if len(cuts) <= _MOST_TICKS else {}),
    )
