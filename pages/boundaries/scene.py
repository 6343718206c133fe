"""The Boundaries scene: the regions, the tree and both errors, growing split by split."""

from collections.abc import Sequence

import numpy as np

from engine.evaluation.errors import best_first
from engine.explain.curves import growth_curves
from pages.common.figures import markup
from pages.common.figures.errors import ErrorChart
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene, Spec
from pages.common.scenes.stages import PlaneSetting, Regions, spaced, stretch_for
from pages.common.wording.splits import leaves_text, prediction_text, split_text

# The errors get more room when they have a test curve, whose upturn is the lesson.
_GRID = '"regions tree" minmax(0, {}fr) "errors tree" minmax(0, {}fr) / minmax(0, 1fr) minmax(0, 1fr)'
_ROWS, _ROWS_WITH_TEST = (66, 34), (55, 45)


def boundaries_scene(setting: PlaneSetting, click: Spec | None = None) -> Scene:
    tree = setting.tree
    splits = best_first(tree)
    stops, curves = spaced(len(splits) + 1), growth_curves(tree, splits, setting.test)
    regions, errors = Regions(setting, splits, stops), ErrorChart(curves)
    grid = _GRID.format(*(_ROWS_WITH_TEST if len(setting.test) else _ROWS))
    turns = np.full(len(tree.is_leaf), len(splits))
    turns[splits] = np.arange(len(splits))
    sliced = bool(setting.held_features())

    def sentence(made: int) -> str:
        if not made:
            words = _("Before any split, the whole plane is one region, and the answer is {prediction}.")
            if not splits:
                words = _("This tree has no split: the plane is one region, and the answer is {prediction}.")
            return words.format(prediction=prediction_text(tree.data, tree.predictions[0]))
        node = splits[made - 1]
        routing = tree.nodes[node].routing
        assert routing
        return _split_words(regions, made, node, tree.children[node], sliced).format(
            number=made,
            split=split_text(tree.data, routing.split),
            leaves=leaves_text(int(curves.sizes[made])),
        )

    def overfitting(made: int) -> str:
        return _("Overfitting: a smaller tree did better on the test set.") if curves.overfits(made) else ""

    def remark(made: int) -> str:
        flat = _(
            "Beyond the training rows (grey) the line is flat: every value past the last threshold reaches "
            "the same leaf, so a tree cannot extrapolate."
        )
        return flat if setting.plane.beyond else overfitting(made)

    pointing = markup.by_device(
        _("Point at a leaf or a region to light the other"), _("Tap a leaf or a region to light the other")
    )

    def frame(number: int) -> Frame:
        made = stops[number]
        focus = splits[made - 1] if made else None
        picture = tree_picture(TreeView(tree, turns < made, focus=focus))
        panels = {
            "regions": regions.panel(number, click),
            "tree": Panel(picture.pieces, pointing, picture.folded),
            "errors": errors.panel(made),
        }
        place = _("{made} of {total} splits, best first").format(made=made, total=len(splits))
        lit = None if focus is None else (focus, int(tree.ends[focus]))
        return Frame(
            f"{sentence(made)} {remark(made)}".strip(),
            place,
            grid,
            panels,
            lit,
            subject=("regions", "errors"),
        )

    return Scene(len(stops), frame, _("Splits made"), stretch=stretch_for(tree))


def _split_words(regions: Regions, made: int, node: int, children: Sequence[int], sliced: bool) -> str:
    """Only a split that the picture shows may point at it."""
    is_drawn = made <= regions.drawn
    if is_drawn and sum(child in regions.boxes for child in children) > 1:
        return _("Split {number} asks “{split}” in the outlined region, which makes {leaves}.")
    if is_drawn and node in regions.boxes:
        return _(
            "Split {number} asks “{split}”, which makes {leaves}. In this picture, all the outlined region "
            "takes one branch."
        )
    if is_drawn and sliced:
        return _("Split {number} asks “{split}”, which makes {leaves}. It lies outside this slice.")
    return _("Split {number} asks “{split}”, which makes {leaves}. The picture does not show it.")
