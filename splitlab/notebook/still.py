"""What a notebook keeps, with no kernel behind it: a tree, and how its root was worked out."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import takewhile

from markupsafe import Markup

from engine.explain.replay import Replay, Stage
from engine.fitted.tree import FollowedTree
from engine.tree import Tree
from pages.common.documents.text import text_lines
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.scenes.telling import Telling
from pages.common.wording.fitted import obstacle_text, stored_splits
from pages.exports.solution import telling_blocks
from splitlab.notebook.picture import picture

_PICTURE = Markup('<div class="{}"><img alt="{}" src="data:image/svg+xml;base64,{}"><p>{}</p></div>')
_WORKING = Markup('<div class="{}"><b>{}</b><pre style="white-space: pre-wrap">{}</pre></div>')


def still(tree: Tree, css_class: str, notes: tuple[str, ...]) -> list[dict[str, str]]:
    """Two outputs, by MIME type. An untrusted notebook shows no MathML, and SVG only as an image in HTML."""
    svg = picture(tree)
    caption = " ".join([*notes, _("Run this cell to step through the tree.")]).strip()
    image = _PICTURE.format(css_class, _("The tree"), b64encode(svg.encode()).decode(), caption)
    if isinstance(tree, FollowedTree) and tree.obstacle:
        title, splits = _("As it was stored"), map(" · ".join, stored_splits(tree)[1:])
        heading = " · ".join(filter(None, stored_splits(tree)[0]))
        text = "\n".join([obstacle_text(tree.obstacle, tree.grower.library), "", heading, *splits])
    else:
        title = _("The root, worked out")
        text = "\n".join(text_lines(block for told in _root(Replay(tree)) for block in telling_blocks(told)))
    return [
        {"text/html": str(image), "image/svg+xml": svg},
        {"text/html": str(_WORKING.format(css_class, title, text)), "text/plain": f"{title}\n\n{text}"},
    ]


def _root(replay: Replay) -> Iterator[Telling]:
    """Its own score, the comparison of the features and the winner, or why it is a leaf."""
    narrator = narrator_of(replay)
    steps = takewhile(lambda step: step.node == 0, map(replay.__getitem__, range(len(replay))))
    return (narrator.tell(step) for step in steps if step.feature < 0 and step.stage is not Stage.GROWN)
