"""What the Predict scenes share: their grid, and a tree with the case's path in it."""

from collections.abc import Callable

from engine.arrays import Floats
from engine.explain.decision_path import PathNode, decision_path, path_ends
from engine.tree import Tree
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene

_GRID = '"working picture" minmax(0, 1fr) / minmax(0, 38fr) minmax(0, 62fr)'
_STRETCH = 32
_MANY_STEPS, _LONG_STRETCH = 12, 8  # each frame of a long ensemble draws another tree

Step = tuple[str, Panel, Panel]  # the sentence, the working and the picture


def scene_of(length: int, step: Callable[[int], Step], members: bool = False) -> Scene:
    """A scene of many `members` has a button that skips to its result."""
    long = members and length > _MANY_STEPS

    def frame(number: int) -> Frame:
        sentence, working, picture = step(number)
        place = _("Step {number} of {total}").format(number=number + 1, total=length)
        panels = {"working": working, "picture": picture}
        return Frame(sentence, place, _GRID, panels, skips=[(0, length - 1)] * long, subject=["picture"])

    skips = [(_("Result »"), _("Skip to the result"))] * long
    return Scene(length, frame, _("The case's steps"), skips, _LONG_STRETCH if long else _STRETCH)


def tree_panel(tree: Tree, path: list[PathNode], focus: int, title: str) -> Panel:
    """`path` is the part that the case has travelled. It has yet to go down any branch from there."""
    picture = tree_picture(TreeView(tree, focus=focus, trail={step.node for step in path[1:]}))
    return Panel(picture.pieces, title, picture.folded)


def member_panel(tree: Tree, values: Floats, title: str) -> Panel:
    path = decision_path(tree, values)
    return tree_panel(tree, path, path_ends(path)[0].node, title)
