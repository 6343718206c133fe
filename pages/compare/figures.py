"""Trees side by side, and the spread of their sizes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, upright
from pages.common.figures.saving import savable
from pages.common.figures.style import ACCENT
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec

_CARD_PX = (320, 500)  # the least and the most width that a tree asks for in a row of trees
_LEAF_PX, _TREE_PX = 64, 340  # the width of a leaf, and a tree's greatest height


def wide(pieces: Sequence[Markup], css: str = "") -> Markup:
    """Scrolls sideways where it does not fit, from the keyboard too."""
    return Markup('<div class="sl-wide {}" tabindex="0">{}</div>').format(css, Markup().join(pieces))


def tree_html(tree: Tree, focus: int | None = None) -> Markup:
    trail = tree.lineage(focus) if focus else ()
    picture = tree_picture(TreeView(tree, focus=focus, trail=trail, height=_TREE_PX))
    return Markup().join(
        savable([*picture.pieces, *([markup.aside(picture.folded)] if picture.folded else [])])
    )


def _width(tree: Tree) -> int:
    return min(max(tree.n_leaves * _LEAF_PX, _CARD_PX[0]), _CARD_PX[1])


def tree_card(title: str, note: str, tree: Tree, focus: int | None = None) -> Markup:
    card = Markup('<div class="sl-card" style="flex-basis:{}px"><b>{}</b>{}{}</div>')
    return card.format(_width(tree), title, markup.aside(note), tree_html(tree, focus))


def card_row(cards: Iterable[Markup]) -> Markup:
    return Markup('<div class="sl-cards">{}</div>').format(Markup().join(cards))


def share_bar(share: float) -> Markup:
    return Markup('<div class="sl-share" style="width:{:.0f}px"></div>').format(120 * share)


def sizes_chart(sizes: Sequence[int], original: int) -> Chart:
    """How many refits have each number of leaves, with a dashed line at the original's."""
    times = Counter(sizes)
    low, high = min(*sizes, original), max(*sizes, original)
    margin = 1 + (high - low) // 20
    bars: Spec = {"type": "bar", "x": list(times), "y": list(times.values()), "marker": {"color": ACCENT}}
    bars |= {"width": max(0.7, (high - low) / 100), "hovertemplate": "%{x}: %{y}<extra></extra>"}
    across = axis(
        _("Leaves (dashed: the original model)"),
        range=[max(low - margin, 0.3), high + margin],
        dtick=1 + (high - low) // 10,
    )
    up = axis(_("Refits"), dtick=1 + max(times.values()) // 5)
    return Chart([bars], layout(across, up), _("The sizes of the refitted models"), [upright(original)])
