"""Which part of a tree fits in a picture, and where its boxes go."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

Children = Callable[[int], Sequence[int]]


@dataclass
class Window:
    top: int
    shown: dict[int, list[int]] = field(default_factory=dict)  # the children drawn under each unfolded node

    def nodes(self) -> list[int]:
        """Parents first."""
        order = [self.top]
        for node in order:
            order += self.shown.get(node, ())
        return order

    def places(self) -> dict[int, tuple[float, int]]:
        """Each node's column and level. Subtrees slide together until they touch; parents are centred."""
        order = self.nodes()
        offsets = {self.top: 0.0}
        outlines: dict[int, list[tuple[float, float]]] = {}  # a subtree's left and right edge on each level
        for node in reversed(order):
            children = self.shown.get(node, [])
            merged: list[tuple[float, float]] = []
            for child in children:
                outline = outlines.pop(child)
                shift = max(
                    (so_far[1] + 1 - edge[0] for so_far, edge in zip(merged, outline, strict=False)),
                    default=0,
                )
                offsets[child] = shift
                moved = [(left + shift, right + shift) for left, right in outline]
                merged = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(merged, moved, fillvalue=())]  # type: ignore[misc]
            centre = (offsets[children[0]] + offsets[children[-1]]) / 2 if children else 0
            for child in children:
                offsets[child] -= centre
            outlines[node] = [(0, 0), *((left - centre, right - centre) for left, right in merged)]
        places = {self.top: (0.0, 0)}
        for node in order:
            column, level = places[node]
            places |= {child: (column + offsets[child], level + 1) for child in self.shown.get(node, ())}
        return places

    def fits(self, columns: float, levels: int) -> bool:
        across, down = zip(*self.places().values(), strict=True)
        return max(across) - min(across) + 1 <= columns and max(down) < levels


def whole(children: Children) -> Window:
    window, waiting = Window(0), [0]
    while waiting:
        if below := list(children(node := waiting.pop())):
            window.shown[node] = below
            waiting += below
    return window


def window_around(lineage: Sequence[int], children: Children, columns: float, levels: int) -> Window:
    """The last node of `lineage` with its children, as many ancestors as fit, and then whatever else does."""

    def unfold(node: int, towards: int | None = None) -> list[int]:
        below, most = list(children(node)), max(int(columns), 2)
        first = max(0, min(below.index(towards) - most // 2, len(below) - most)) if towards is not None else 0
        return below[first : first + most]

    focus = lineage[-1]
    window = Window(focus, {focus: unfold(focus)} if children(focus) else {})
    for ancestor in reversed(lineage[:-1]):
        wider = Window(ancestor, {ancestor: unfold(ancestor, window.top)} | window.shown)
        if not wider.fits(columns, levels):
            break
        window = wider
    waiting = deque([*window.shown.get(focus, ()), *window.nodes()])
    while waiting:
        if (node := waiting.popleft()) not in window.shown and children(node):
            window.shown[node] = unfold(node)
            if window.fits(columns, levels):
                waiting += window.shown[node]
            else:
                del window.shown[node]
    return window
