"""What is settled about a tree before it grows: a given text, a library's tree, or the user's decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.arrays import Floats, Objects
from engine.batches.nodes import Contents
from engine.node import Chooser, Stop, StoppedByUser
from engine.rows import Rows
from engine.splits import Imposed, Split


@dataclass(eq=False, repr=False, slots=True)
class Outline:
    """Of a node and those under it. The method decides the rest."""

    split: Split | None = None
    stop: Stop | None = None  # or why it is a leaf
    children: dict[int, "Outline"] = field(default_factory=dict)  # by branch
    value: Floats | None = None  # what it predicts, in place of what its rows say
    chosen_by: Chooser = Chooser.TEXT  # who settled it

    def overruled(self, imposed: Imposed) -> "Outline":
        """With the user's own decisions. What was settled under a split goes with that split."""
        root = self._copy()
        for path in sorted(imposed, key=len):
            node, split = root, imposed[path]
            for branch in path:
                node.children[branch] = node.children.get(branch, FREE)._copy()
                node = node.children[branch]
            if split != node.split:
                node.children, node.value = {}, None
            node.split, node.chosen_by = split, Chooser.USER
            node.stop = None if split else StoppedByUser()
        return root

    def _copy(self) -> "Outline":
        return replace(self, children=dict(self.children))


FREE = Outline()
Outlines = Sequence[Outline]  # one for each of some nodes; none at all, if nothing is settled at any of them


def overrule(outlines: Outlines, rows: Rows, contents: Contents, stops: Objects) -> None:
    """Put what is settled in place of the method's own answers and reasons to stop."""
    for node, outline in enumerate(outlines):
        if outline.value is not None:
            contents.value[node] = outline.value
        # A given tree stands whatever the rows, but the user decided about rows.
        lapses = outline.chosen_by is Chooser.USER and not rows.nodes.sizes[node]
        if (outline.split or outline.stop) and not lapses:
            stops[node] = outline.stop


def below(outlines: Outlines, n_branches: int) -> Outlines:
    """Those of the children, in the order of `Rows.divide`."""
    if not any(outline.children for outline in outlines):
        return ()
    return [outline.children.get(branch, FREE) for branch in range(n_branches) for outline in outlines]
