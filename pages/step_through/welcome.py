"""What a newcomer sees first: the name, the idea, this table's question, its tree, and three ways on."""

from dataclasses import replace

from markupsafe import Markup

from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.questions import button
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.splits import rows_text

_GRID = '"welcome tree" minmax(0, 1fr) / minmax(0, 41fr) minmax(0, 59fr)'


def with_welcome(scene: Scene, tree: Tree, question: str) -> Scene:
    """The welcome covers the first step, and so takes no step's number."""

    def frame(number: int) -> Frame:
        plain = scene.frame(number)
        return plain if number else plain.asking(_welcome(tree, question))

    return replace(scene, frame=frame)


def _welcome(tree: Tree, question: str) -> Frame:
    ways = [
        button(_("Watch it being built") + " →", markup.sends(action="begin")),
        button(_("Use my own table"), markup.sends(action="data")),
        button(_("Follow the course"), markup.sends(action="guide")),
    ]
    idea = _("A decision tree predicts an answer by asking one simple question after another.")
    learnt = _(
        "This tree learnt to answer from a table of {rows}. Start at the top, and follow the answers down."
    )
    words = Markup(
        '<div class="sl-welcome"><h1>SplitLab</h1><p>{}</p><h2>{}</h2><p class="sl-learnt">{}</p>'
        '<div class="sl-ways">{}</div></div>'
    ).format(idea, question, learnt.format(rows=rows_text(len(tree.data))), Markup().join(ways))
    picture = tree_picture(TreeView(tree))
    panels = {"welcome": Panel([words]), "tree": Panel(picture.pieces, note=picture.folded)}
    return Frame(f"{idea} {question}", "SplitLab", _GRID, panels)
