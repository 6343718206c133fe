"""A tree as SVG."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.arrays import Bools, Floats
from engine.record import ScoredSplit
from engine.splits import Condition
from engine.tree import Tree
from pages.figures import markup, tree_layout
from pages.figures.style import SHADES, colour, shade
from pages.figures.tree_nodes import WIDTH, box_height, class_bar, count_lines, edge_label, svg_text
from pages.locale import _
from pages.wording.numbers import decimal
from pages.wording.splits import (
    condition_text,
    counts_text,
    leaves_text,
    node_name,
    prediction_text,
    rows_text,
)
from pages.wording.text import shorten

_COLUMN = WIDTH + 10
_TOOLTIP_LETTERS = 300
_LEVEL_SPACING = 46  # between levels
_SMALLEST, _LARGEST = 0.8, 1.4  # the scales between which type stays readable and does not shout


@dataclass(frozen=True, eq=False)
class TreeView:
    tree: Tree
    size: tuple[int, int] | None = None  # pixels at 1366 x 768; None draws the whole tree
    is_split: Bools | None = None  # by default every inner node
    is_final: Bools | None = None  # the unsplit nodes that show a prediction; by default all
    focus: int | None = None  # lit, and kept in the window
    scored: ScoredSplit | None = None  # drawn dashed under the focus
    doomed: Collection[int] = ()  # nodes whose branch is about to be cut
    trail: Collection[int] = ()  # nodes whose edge is drawn bold
    link: Callable[[int], int] | None = None  # the step to which a click on a node leads


@dataclass(frozen=True)
class TreePicture:
    pieces: list[Markup]
    folded: str  # what is left out, in words; empty if nothing is
    size: tuple[float, float]


def tree_picture(view: TreeView) -> TreePicture:
    return _Drawing(view).picture()


class _Drawing:
    """The children of a trial are numbered −1, −2 and so on."""

    def __init__(self, view: TreeView) -> None:
        self.view, self.tree, self.data = view, view.tree, view.tree.data
        self.is_split = ~self.tree.is_leaf if view.is_split is None else view.is_split
        self.height = box_height(self.data)
        self.level = self.height + _LEVEL_SPACING
        is_end = ~self.is_split & np.append(True, self.is_split[self.tree.parents[1:]])
        self.ends_before = np.append(0, is_end.cumsum())
        self.target_range = (float(self.data.y.min()), float(self.data.y.max()))

    def children(self, node: int) -> Sequence[int]:
        if node == self.view.focus and self.view.scored:
            return range(-1, -1 - self.view.scored.split.n_branches, -1)
        return self.tree.children[node] if node >= 0 and self.is_split[node] else ()

    def leaves_under(self, node: int) -> int:
        return int(self.ends_before[self.tree.ends[node]] - self.ends_before[node])

    def window(self) -> tree_layout.Window:
        if self.view.size is None:
            return tree_layout.whole(self.children)
        width, height = (side / _SMALLEST for side in self.view.size)
        levels = max(2, int((height + _LEVEL_SPACING - 30) / self.level))
        return tree_layout.window_around(
            self.tree.lineage(self.view.focus or 0), self.children, width / _COLUMN, levels
        )

    def picture(self) -> TreePicture:
        window = self.window()
        points = {
            node: (column * _COLUMN, level * self.level) for node, (column, level) in window.places().items()
        }
        across, down = zip(*points.values(), strict=True)
        top = -36 if window.top else -10
        least = [side / _LARGEST for side in self.view.size or (0, 0)]
        width = max(max(across) - min(across) + _COLUMN, least[0])
        height = max(max(down) + self.height + 20 - top, least[1])
        opening = Markup(
            '<svg class="sl-tree" viewBox="{:.0f} {} {:.0f} {:.0f}" preserveAspectRatio="xMidYMin meet" '
            'role="group" aria-label="{}">'
        ).format((min(across) + max(across) - width) / 2, top, width, height, _("The tree"))
        pieces = [opening]
        for node, below in window.shown.items():
            pieces += [self.edge(points[node], points[child], child) for child in below]
        for node, (x, y) in points.items():
            pieces += [self.opening(node, x, y), self.box(node), self.footer(node, window), Markup("</g>")]
        hidden = self.leaves_under(0) - sum(node >= 0 and not self.is_split[node] for node in points)
        return TreePicture([*pieces, Markup("</svg>")], self.folded(hidden), (width, height))

    def folded(self, hidden: int) -> str:
        """While the tree grows, the end of a branch may not be a leaf."""
        if not hidden:
            return ""
        if self.view.is_final is not None and (self.view.is_final != self.tree.is_leaf).any():
            return _("Branches not shown: {n}.").format(n=hidden)
        return _("Not shown: {leaves}.").format(leaves=leaves_text(hidden))

    def is_doomed(self, node: int) -> bool:
        return any(cut < node < self.tree.ends[cut] for cut in self.view.doomed)

    def edge(self, parent: tuple[float, float], child: tuple[float, float], node: int) -> Markup:
        flags = {"sl-trial": node < 0, "sl-doomed": self.is_doomed(node), "sl-trail": node in self.view.trail}
        edge = Markup('<path class="sl-edge {}" d="M{:.0f} {:.0f}v9H{:.0f}V{:.0f}"/>')
        return edge.format(_classes(flags), parent[0], parent[1] + self.height, *child)

    def opening(self, node: int, x: float, y: float) -> Markup:
        flags = {"sl-trial": node < 0, "sl-focus": node == self.view.focus, "sl-doomed": self.is_doomed(node)}
        tag = Markup('<g class="sl-node {}" transform="translate({:.0f} {:.0f})"').format(
            _classes(flags), x, y
        )
        if node >= 0:
            tag += Markup(' data-keys="[{},{}]"').format(node, self.tree.ends[node])
            if self.view.link:
                tag += Markup(' data-goto="{}" role="button" tabindex="0"').format(self.view.link(node))
        return tag + Markup(">")

    def box(self, node: int) -> Markup:
        if node < 0:
            return self.candidate_box(-1 - node)
        facts, final = self.tree.nodes[node], self.view.is_final is None or self.view.is_final[node]
        prediction, heading, tint = self.tree.predictions[node], "?", None
        if facts.routing and self.is_split[node]:
            heading = ("✎ " if facts.imposed else "") + self.data.features[facts.routing.split.feature].name
        elif final:
            heading = f"→ {prediction_text(self.data, prediction)}"
            tint = (
                SHADES[shade(prediction, *self.target_range)]
                if self.data.regression
                else colour(int(prediction))
            )
        condition = self.tree.condition(node) if node else None
        number = svg_text(str(node), 3, "sl-start sl-badge", 10.5, x=3 - WIDTH // 2) if node else Markup()
        return (
            self.contents(node_name(node), heading, condition, facts.n, facts.class_counts, prediction, tint)
            + number
        )

    def candidate_box(self, branch: int) -> Markup:
        scored, focus = self.view.scored, self.view.focus
        assert scored and focus is not None
        stats, size = scored.children[branch], float(scored.sizes[branch])
        mean = self.tree.predictions[focus] + stats[1] / (stats[0] or 1) if self.data.regression else 0
        return self.contents(
            _("On trial"),
            "?",
            scored.split.conditions()[branch],
            size,
            np.maximum(stats.round(9), 0),
            mean,
            None,
        )

    def contents(
        self,
        name: str,
        heading: str,
        condition: Condition | None,
        n: float,
        counts: Floats,
        mean: float,
        tint: str | None,
    ) -> Markup:
        """The edge's label, the box, and what is in it."""
        if self.data.regression:
            summary = _("mean {mean}").format(mean=decimal(mean))
            inside = svg_text(rows_text(n), 37, "") + svg_text(summary, 53, "")
        else:
            summary, inside = (
                counts_text(self.data, counts, 12),
                class_bar(counts) + count_lines(self.data, counts),
            )
        asked = [condition_text(self.data, condition, 30)] if condition else []
        tooltip = Markup("<title>{}</title>").format(
            "\n".join(
                shorten(line, _TOOLTIP_LETTERS) for line in [name, *asked, rows_text(n), summary, heading]
            )
        )
        rectangle = Markup('<rect x="{}" width="{}" height="{}" rx="6" ').format(
            -WIDTH // 2, WIDTH, self.height
        )
        box = rectangle + Markup('class="sl-box"/>')
        if tint:
            box += rectangle + Markup('fill="{}" fill-opacity=".2"/>').format(tint)
        label = edge_label(self.data, condition) if condition else Markup()
        return tooltip + label + box + svg_text(heading, 17, "sl-heading", 14) + inside

    def footer(self, node: int, window: tree_layout.Window) -> Markup:
        """Says what is folded away under a node, or that its branch is about to go."""
        below, drawn = len(self.children(node)), len(window.shown.get(node, ()))
        cut = (
            svg_text("✂", self.height + 14, "sl-scissors", 20)
            if node in self.view.doomed and drawn
            else Markup()
        )
        if below and not drawn:
            return svg_text(f"▾ {leaves_text(self.leaves_under(node))}", self.height + 14, "sl-folded")
        if below > drawn:
            words = _("{shown} of {n} branches").format(shown=drawn, n=below)
            return cut + svg_text(words, self.height - 4, "sl-start sl-folded", x=WIDTH // 2 + 5)
        return cut


def _classes(flags: dict[str, bool]) -> str:
    return " ".join(name for name, on in flags.items() if on)


def static_tree(tree: Tree, size: tuple[int, int] | None = None) -> list[Markup]:
    """No larger than its natural size, and with a note of whatever is folded away."""
    picture = tree_picture(TreeView(tree, size))
    opening = Markup('<div class="sl-static-tree" style="max-width:{:.0f}px">').format(1.15 * picture.size[0])
    return [opening, *picture.pieces, Markup("</div>"), markup.aside(picture.folded)]
