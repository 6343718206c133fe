"""The buttons by which a student takes over the growth. They need Python, so only the app adds them."""

from dataclasses import replace

from markupsafe import Markup

from engine.explain.replay import Replay, Stage, Step
from engine.node import Chooser, StoppedByUser
from engine.practice.decisions import Contest
from pages.common.figures import markup
from pages.common.figures.questions import button, button_row
from pages.common.locale import _
from pages.common.player.scene import Frame, Scene
from pages.step_through.contest import contest_line
from pages.step_through.scene import Opened


def candidate_on_show(replay: Replay, step: Step, opened: Opened | None) -> int | None:
    if step.stage is not Stage.BEST:
        return step.candidate if step.stage is Stage.CANDIDATE else None
    if opened and (opened.node, opened.feature) == (step.node, step.feature):
        return opened.candidate
    scored_splits = replay.scored_splits(step.node, step.feature)
    return scored_splits.best if scored_splits else None


def with_buttons(
    scene: Scene,
    replay: Replay,
    opened: Opened | None,
    contest: Contest | None,
    editable: bool,
    asking: bool | None,
    trying: bool = True,
) -> Scene:
    """`contest` is None while the tree is the greedy one, and `asking` where there is no Python to tell.

    Unless the student is `trying`, the only buttons are those that end something: a decision, or the asking.
    """
    pressed = Markup(' aria-pressed="{}"').format("true" if asking else "false")
    ask = button(("☑ " if asking else "☐ ") + _("Ask me first"), markup.sends(action="ask") + pressed)
    standing = contest_line(contest, replay.tree.data.regression) if contest else ""

    def frame(number: int) -> Frame:
        plain, step = scene.frame(number), replay[number]
        if "working" not in plain.panels:
            return _noted(plain, "tree", Markup("<b>{}</b>").format(standing)) if standing else plain
        buttons = _decisions(replay, step, opened) if editable and trying else []
        if _is_own(replay, step):
            # In another column than the buttons that decide, so that a second click cannot land on it.
            undo = [_offer(_("Undo this decision"), "undo", step)] * editable
            plain = _noted(plain, "tree", markup.hint(standing) + button_row(undo))
        if asking is None or not (asking or trying):
            return plain
        question = plain.question and _noted(plain.question, "working", button_row([ask]))
        return _noted(plain, "working", button_row([ask, *buttons])).asking(question)

    return replace(scene, frame=frame)


def _is_own(replay: Replay, step: Step) -> bool:
    """Whether the step shows a decision that the student made."""
    node = replay.tree.nodes[step.node]
    own_split = step.stage is Stage.WINNER and node.chosen_by is Chooser.USER
    return own_split or isinstance(node.stop, StoppedByUser)


def _offer(text: str, action: str, step: Step) -> Markup:
    return button(text, markup.sends(action=action, node=step.node))


def _decisions(replay: Replay, step: Step, opened: Opened | None) -> list[Markup]:
    buttons = [] if step.stage is Stage.LEAF else [_offer(_("Stop here"), "stop", step)]
    if candidate_on_show(replay, step, opened) is not None:
        buttons.append(_offer(_("Take this split instead"), "take", step))
    return buttons


def _noted(frame: Frame, name: str, addition: Markup) -> Frame:
    panel = frame.panels[name]
    noted = replace(panel, note=Markup("{} {}").format(panel.note, addition))
    return replace(frame, panels=frame.panels | {name: noted})
