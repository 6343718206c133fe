"""Trees side by side, and the spread of their sizes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from engine.tree import Tree
from pages.figures import markup
from pages.figures.chart import axis, layout, upright
from pages.figures.style import ACCENT
from pages.figures.tree import TreePicture, TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Chart, Spec

_PAGE_PX, _CARD_PX = 1040, 430  # the room for a row of trees, and a tree's height
_WHOLE_UP_TO = 9  # leaves
_SCALE = 0.76  # the least at which a tree is drawn; if they do not fit so, the next goes underneath
_PHONE_SCALE = 0.65  # below this a tree scrolls sideways


def wide(pieces: Sequence[Markup], css: str = "") -> Markup:
    """Scrolls sideways where it does not fit, from the keyboard too."""
    return Markup('<div class="sl-wide {}" tabindex="0">{}</div>').format(css, Markup().join(pieces))


def card_picture(tree: Tree, across: int, focus: int | None = None) -> TreePicture:
    """A small tree whole, and of a large one as much as fits with `across` trees in a row."""
    size = None if tree.n_leaves <= _WHOLE_UP_TO else (_PAGE_PX // across, _CARD_PX)
    return tree_picture(TreeView(tree, size, focus=focus, trail=tree.lineage(focus) if focus else ()))


def tree_card(title: str, note: str, picture: TreePicture) -> Markup:
    width = picture.size[0]
    caption = markup.aside(" ".join([note, _("Only a part is drawn.")]) if picture.folded else note)
    sized = Markup('<div style="min-width:{:.0f}px;max-width:{:.0f}px">{}</div>')
    tree = wide([sized.format(width * _PHONE_SCALE, width, Markup().join(picture.pieces))])
    card = Markup('<div class="sl-card" style="flex-basis:{:.0f}px"><b>{}</b>{}{}</div>')
    return card.format(width * _SCALE, title, caption, tree)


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
        _("Leaves (dashed: the tree of all the rows)"),
        range=[max(low - margin, 0.3), high + margin],
        dtick=1 + (high - low) // 10,
    )
    up = axis(_("Refits"), dtick=1 + max(times.values()) // 5)
    return Chart([bars], layout(across, up), _("The sizes of the refitted trees"), [upright(original)])
