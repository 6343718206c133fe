"""A picture of a whole tree.

On screen it is an <sl-tree> element, which tree_element.js lays out for the room that it really has.
Each node has a card, which all frames share, and a state, which is one letter: s if it is split, f if some
of its children are left out, l for a leaf, o if it is still open, and g for a ghost of a pruned branch.
"""

import html
import json
import zlib
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from weakref import WeakKeyDictionary

from markupsafe import Markup

from engine.arrays import Bools
from engine.record import ScoredSplit
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.saving import savable
from pages.common.figures.style import palette
from pages.common.figures.tree_layout import MOST_NODES, top_nodes
from pages.common.figures.tree_nodes import Cards
from pages.common.locale import _
from pages.common.wording.numbers import how_worded

_NEAR_FOCUS = 64  # nodes under the focus that are drawn however large the tree is
_RUN = 64  # cards in a piece, on average

# Cards as JSON: by node for each tree, and by content for all the trees that are pruned from one.
_WRITTEN: WeakKeyDictionary[Tree, dict[Hashable, str]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class TreeView:
    tree: Tree
    is_split: Bools | None = None  # by default every inner node
    is_final: Bools | None = None  # the unsplit nodes that show a prediction; by default all
    focus: int | None = None  # lit, and the last to lose its labels
    scored: ScoredSplit | None = None  # drawn dashed under the focus
    doomed: Collection[int] = ()  # nodes whose branch is about to be cut
    trail: Collection[int] = ()  # nodes whose edge is drawn bold
    link: Callable[[int], int] | None = None  # the step to which a click on a node leads
    still: bool = False  # unsplit branches stay as ghosts during a drag, so that nothing moves
    counts: bool = False  # every node must show its rows, however narrow the room
    asks: bool = False  # for the impurity of the focus or of its children on trial, whose cards leave it out
    height: int = 450  # its limit in pixels, where it has no panel to fill


@dataclass(frozen=True)
class TreePicture:
    pieces: list[Markup]
    folded: str  # what is left out, in words; empty if nothing is
    nodes: tuple[int, ...]  # the numbers of those drawn, without ghosts


def tree_picture(view: TreeView) -> TreePicture:
    drawing = _Drawing(view)
    nodes = tuple(drawing.numbers([node for node in drawing.nodes if node in drawing.alive]))
    return TreePicture(drawing.element(), drawing.folded(), nodes)


def static_tree(view: TreeView) -> list[Markup]:
    """With a note of whatever is left out."""
    picture = tree_picture(view)
    return savable([*markup.box("sl-static-tree", picture.pieces), markup.aside(picture.folded)])


class _Drawing:
    def __init__(self, view: TreeView) -> None:
        self.view, self.tree, self.cards = view, view.tree, Cards(view.tree)
        self.is_split = ~self.tree.is_leaf if view.is_split is None else view.is_split
        self.top, self.others = self.chosen()
        self.nodes = self.top + self.others
        self.below: dict[int, list[int]] = {node: [] for node in self.nodes}
        self.alive = {0}
        for node, parent in zip(self.nodes[1:], self.tree.parents[self.nodes[1:]].tolist(), strict=True):
            self.below[parent].append(node)
            if parent in self.alive and self.is_split[parent]:
                self.alive.add(node)

    def children(self, node: int) -> Sequence[int]:
        on_trial = self.view.scored and node == self.view.focus
        return self.tree.children[node] if self.is_split[node] and not on_trial else ()

    def chosen(self) -> tuple[list[int], list[int]]:
        """Every node. Of too many, the top ones, and then any others that this frame is about."""
        view, still = self.view, self.view.still
        most, others = MOST_NODES, set[int]()
        top = top_nodes(self.tree.children.__getitem__ if still else self.children, most=most)
        if len(top) == most:
            if still and len(left := top_nodes(self.children, most=most)) < most:
                others.update(left)
            if view.focus is not None:
                others.update(
                    self.tree.lineage(view.focus), top_nodes(self.children, view.focus, _NEAR_FOCUS)
                )
        return sorted(top), sorted(others.difference(top))

    def numbers(self, nodes: Collection[int]) -> list[int]:
        origin = self.tree.origin
        return [int(origin[node]) for node in nodes]

    def state(self, node: int) -> str:
        if node not in self.alive:
            return "g"
        if children := self.children(node):
            return "s" if len(children) == len(self.below[node]) else "f"
        on_trial = self.view.scored and node == self.view.focus
        return "l" if not on_trial and (self.view.is_final is None or self.view.is_final[node]) else "o"

    def folded(self) -> str:
        if len(self.nodes) < MOST_NODES:
            return ""
        total = 1 + int(self.is_split[self.tree.parents[1:]].sum())
        words = _("{shown} of {total} nodes are drawn; ▾ marks where a branch goes on.")
        return words.format(shown=len(self.alive), total=total) if total > len(self.alive) else ""

    def element(self) -> list[Markup]:
        """Each attribute is a piece of its own, so that one that frames share travels once."""
        view, focus, runs, ends = self.view, self.view.focus, self.runs(), self.tree.ends
        tried = (
            self.cards.on_trial(focus, view.scored, MOST_NODES) if view.scored and focus is not None else []
        )
        marked = {
            "focus": None if focus is None else self.numbers([focus])[0],
            "trail": self.numbers([node for node in view.trail if node in self.below]),
            "doomed": self.numbers([node for node in view.doomed if node in self.below]),
            "tried": tried,
            "asks": view.asks,
        }
        words = {
            "tree": _("The tree"),
            "node": _("Node {number}"),
            "in": _("Zoom in (+)"),
            "out": _("Zoom out (−)"),
            "fit": _("Fit the whole tree (0)"),
        }
        setting = {"height": view.height, "still": view.still, "counts": view.counts, "words": words}
        return [
            Markup("<sl-tree"),
            _attribute("setting", setting | palette()),
            _attribute("subject", self.subject()),
            *_in_pieces("cards", map(self.written, runs)),
            *_in_pieces("spans", ((f"[{node},{ends[node]}]" for node in run) for run in runs)),
            _attribute("links", [int(view.link(node)) for node in self.nodes] if view.link else []),
            _attribute("states", "".join(map(self.state, self.nodes))),
            _attribute("marked", marked),
            Markup("></sl-tree>"),
        ]

    def subject(self) -> int:
        """Differs for another method or table, to which the zoom must not carry over."""
        method, first_row = type(self.tree.grower).__name__, self.tree.data.values[:1]
        return zlib.crc32(method.encode() + first_row.tobytes())

    def runs(self) -> list[list[int]]:
        """The nodes, cut at the same numbers in every frame, so that a change touches few pieces."""
        starts = [at for at, number in enumerate(self.numbers(self.top)) if number % _RUN == 0 or not at]
        runs = [self.top[start:end] for start, end in pairwise([*starts, len(self.top)])]
        return runs + [[node] for node in self.others]

    def written(self, nodes: list[int]) -> Iterator[str]:
        tree, style = self.tree, how_worded()
        own, shared = (_WRITTEN.setdefault(each, {}) for each in (tree, tree.grown))
        for node in nodes:
            if (style, node) not in own:
                # All that pruning can change of a card.
                above = (tree.origin[tree.parents[node]], tree.condition(node)) if node else None
                stats = tree.nodes[node].criterion_stats.tobytes()
                content = style, tree.origin[node], above, tree.features[node], stats, tree.predictions[node]
                if content not in shared:
                    shared[content] = _json(self.cards.of(node))
                own[style, node] = shared[content]
            yield own[style, node]


def _in_pieces(name: str, runs: Iterable[Iterable[str]]) -> list[Markup]:
    """An attribute that holds a JSON list."""
    first, *rest = (",".join(run) for run in runs)
    return [Markup(f" data-{name}='[{first}"), *(Markup(f",{run}") for run in rest), Markup("]'")]


def _json(value: object) -> str:
    """For an attribute in single quotes, in which JSON's own quotes need no escape."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return html.escape(text, quote=False).replace("'", "&#39;")


def _attribute(name: str, value: object) -> Markup:
    return Markup(f" data-{name}='{_json(value)}'")
