"""A lesson's figures: its tree and that tree's partition.

They are made of the training and test rows alone, so no other column and no file's name can leave with them.
"""

from dataclasses import replace

from engine.explain.regions import used_features
from engine.tree import Tree
from pages.common.documents.blocks import PartitionFigure, TreeFigure
from pages.common.lesson.plane import by_default_on, slice_of
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import _
from pages.common.wording.criteria import presentation
from pages.given.display import alone_axes


def lesson_figures(results: Results) -> tuple[TreeFigure, PartitionFigure]:
    """The chosen tree, on the user's axes or else on its own most important features."""
    tree = results.chosen_tree
    setting = slice_of(by_default_on(results, lambda: used_features(tree)), tree)
    partition = PartitionFigure(tree, _("residual"), setting.plane.axes)
    if not presentation(tree.grower.criterion).of_residuals:  # test rows have no residuals
        partition = replace(
            partition, target=setting.target, test=setting.test, validation=setting.validation
        )
    return TreeFigure(tree), partition


def figures_alone(tree: Tree, view: View) -> tuple[TreeFigure, PartitionFigure | None]:
    """Of a given tree with no table. A single leaf names no feature, so it has no partition."""
    axes = alone_axes(tree, view)
    return TreeFigure(tree), PartitionFigure(tree, "", axes) if axes else None
