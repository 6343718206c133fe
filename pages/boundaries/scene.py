"""The Boundaries scene: the regions, the tree and both errors, growing split by split."""

import numpy as np

from engine.evaluation.errors import best_first
from pages.figures.errors import ErrorChart
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Frame, Panel, Scene, Spec
from pages.scenes.stages import PlaneSetting, Regions, error_curves, errors_text, spaced
from pages.wording.splits import leaves_text, prediction_text, split_text

_GRID = '"regions tree" minmax(0, 68fr) "errors tree" minmax(0, 32fr) / minmax(0, 1fr) minmax(0, 1fr)'
_TREE_SIZE = (520, 500)


def boundaries_scene(setting: PlaneSetting, click: Spec | None = None) -> Scene:
    tree = setting.tree
    splits = best_first(tree)
    stops = spaced(len(splits) + 1)
    curves = error_curves(setting, splits, np.arange(len(splits) + 1))
    regions, errors = Regions(setting, splits, stops), ErrorChart(curves)

    def sentence(made: int) -> str:
        if not made:
            words = _(
                "With no split yet, the whole plane is one region, and the answer is always {prediction}."
            )
            return words.format(prediction=prediction_text(tree.data, tree.predictions[0]))
        routing = tree.nodes[splits[made - 1]].routing
        assert routing
        words = _("Split {number} asks “{split}” in the outlined region, which makes {leaves}.")
        if made == len(splits):
            words = _("The last split asks “{split}” in the outlined region, which makes {leaves}.")
        return words.format(
            number=made,
            split=split_text(tree.data, routing.split),
            leaves=leaves_text(int(curves.leaves[made])),
        )

    def overfitting(made: int) -> str:
        if curves.held_out is None or made <= (best := int(curves.held_out.argmin())):
            return ""
        words = _("Overfitting: on held-out rows, the tree with {leaves} did better.")
        worse = (
            curves.held_out[made] > curves.held_out[best] and curves.training[made] < curves.training[best]
        )
        return words.format(leaves=leaves_text(int(curves.leaves[best]))) if worse else ""

    def frame(number: int) -> Frame:
        made = stops[number]
        is_split = np.zeros(len(tree.nodes), dtype=bool)
        is_split[splits[:made]] = True
        focus = splits[made - 1] if made else None
        picture = tree_picture(TreeView(tree, _TREE_SIZE, is_split, focus=focus))
        panels = {
            "regions": Panel(
                regions.figure.chart(regions.shapes, click), regions.legend, regions.note(number)
            ),
            "tree": Panel(picture.pieces, _("The tree: point at a leaf to light its region"), picture.folded),
            "errors": Panel(errors.at(made), note=f"{overfitting(made)} {errors.note()}".strip() or "\u00a0"),
        }
        place = _("{made} of {total} splits, best first").format(made=made, total=len(splits))
        lit = None if focus is None else (focus, int(tree.ends[focus]))
        return Frame(f"{sentence(made)} {errors_text(curves, made)}", place, _GRID, panels, lit)

    return Scene(len(stops), frame, _("Splits made"))
