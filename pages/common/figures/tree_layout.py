"""Which nodes of a tree are drawn, and where they go on paper."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

Children = Callable[[int], Sequence[int]]

MOST_NODES = 2200


def top_nodes(children: Children, top: int = 0, most: int = MOST_NODES) -> list[int]:
    """A level at a time, until there are `most`."""
    order = [top]
    for node in order:
        if len(order) >= most:
            break
        order += children(node)[: most - len(order)]
    return order


def places(below: dict[int, list[int]], widths: dict[int, float]) -> dict[int, tuple[float, int]]:
    """Each node's middle and level, given each one's children, parents first.

    Subtrees slide together until they touch, and parents are centred.
    """
    offsets: dict[int, float] = {}
    outlines: dict[int, list[tuple[float, float]]] = {}  # a subtree's left and right edge on each level
    for node, children in reversed(below.items()):
        merged: list[tuple[float, float]] = []
        for child in children:
            outline = outlines.pop(child)
            shift = max(
                (so_far[1] - edge[0] for so_far, edge in zip(merged, outline, strict=False)), default=0
            )
            offsets[child] = shift
            moved = [(left + shift, right + shift) for left, right in outline]
            merged = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(merged, moved, fillvalue=())]  # type: ignore[misc]
        centre = (offsets[children[0]] + offsets[children[-1]]) / 2 if children else 0
        for child in children:
            offsets[child] -= centre
        half = widths[node] / 2
        outlines[node] = [(-half, half), *((left - centre, right - centre) for left, right in merged)]
    found = {0: (0.0, 0)}
    for node, children in below.items():
        column, level = found[node]
        found |= {child: (column + offsets[child], level + 1) for child in children}
    return found
