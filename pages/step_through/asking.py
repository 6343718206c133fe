"""Ask me first: the question that the player shows before it reveals a step."""

from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from engine.explain.methods import shown_measures
from engine.explain.replay import Replay
from engine.practice.questions import Mark
from engine.practice.quiz import NumberQuiz, WinnerQuiz, quiz
from pages.common.figures import markup
from pages.common.figures.questions import (
    FEEDBACK_PLACE,
    answer_form,
    button,
    button_row,
    feedback_html,
    marked_in_browser,
)
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.player.scene import Frame, Panel
from pages.common.scenes.ranking import score_text
from pages.common.wording.growth import quantity_name
from pages.common.wording.marks import convention
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import condition_text, counts_text, node_label, split_text
from pages.common.wording.text import shorten
from pages.step_through.grid import arrange
from pages.step_through.scene import Asker, tree_so_far

_PLACES = 4
_OPTION = Markup('<button data-option="{}" data-reason="{}">{}</button>')


@dataclass(frozen=True)
class Reply:
    step: int
    text: str


def asker(replay: Replay, reply: Reply | None = None, live: bool = True) -> Asker:
    """Unless it is `live`, with Python to send a reply to, the question carries its own marking."""

    def ask(number: int, plain: Frame) -> Frame | None:
        step = replay[number]
        if not (asked := quiz(replay, step)):
            return None
        text = reply.text if reply and reply.step == number else None
        panels = {name: plain.panels[name] for name in ("rows", "tree")}  # the others give the answer away
        if isinstance(asked, WinnerQuiz):
            sentence, pieces = _which_wins(replay, step.node, asked, text, live)
        else:
            sentence, pieces = _how_much(replay, step.node, asked, text, live)
            panels["tree"] = tree_so_far(replay, step, asked.scored, asks=True)
        if not live:
            pieces = [marked_in_browser(f"step-{number}", [asked.question], [*pieces, FEEDBACK_PLACE])]
        reveal = button_row([button(_("Show the answer →"), Markup(' data-goto="{}"').format(number))])
        panels, grid = arrange(panels | {"working": Panel([*pieces, reveal], _("Your turn"))})
        return replace(plain, sentence=sentence, grid=grid, panels=panels, subject=("working", "tree"))

    return ask


def _how_much(
    replay: Replay, node: int, asked: NumberQuiz, reply: str | None, live: bool
) -> tuple[str, list[Markup]]:
    tree, data, criterion = replay.tree, replay.tree.data, replay.tree.grower.criterion
    quantity = quantity_name(criterion, asked.quantity)
    if asked.scored:
        sentence = _("Try “{split}”. Work it out before you look: {quantity} = ?")
        sentence = sentence.format(split=split_text(data, asked.scored.split), quantity=quantity)
        names = [condition_text(data, condition) for condition in asked.scored.split.conditions()]
        groups = list(zip(names, asked.scored.children, strict=True))
    else:
        sentence = _("{node} is next. Work it out before you look: {quantity} = ?")
        sentence = sentence.format(node=node_label(tree, node), quantity=quantity)
        groups = [(node_label(tree, node), tree.nodes[node].criterion_stats)]
    pieces = [markup.aside(convention(criterion))]
    if not data.regression and not np.allclose(
        tree.nodes[node].criterion_stats, tree.nodes[node].class_counts
    ):
        pieces.append(markup.aside(_("The rows are weighted: use these counts.")))
        pieces += [
            markup.aside(f"{name} · {counts_text(data, counts, 8, places=4)}") for name, counts in groups
        ]
    if not live:
        return sentence, [*pieces, answer_form(quantity, "", Markup(), "reply0")]
    pieces.append(answer_form(quantity, reply or "", markup.sends(action="answer")))
    return sentence, pieces + ([] if reply is None else [feedback_html(asked.question.mark(reply))])


def _which_wins(
    replay: Replay, node: int, asked: WinnerQuiz, reply: str | None, live: bool
) -> tuple[str, list[Markup]]:
    grower, rows, feedback = replay.tree.grower, [], []
    excluded = replay.record(node).search_result.excluded
    for option, scored in enumerate(asked.options):
        words, mark = shorten(split_text(grower.data, scored.split), 60), asked.question.marks[option]
        reason = excluded.get(scored.split.feature) if mark is not Mark.RIGHT else None
        more = f"({phrase(reason)})" if reason else ""
        sending = button(words, markup.sends(action="answer", reply=str(option)))
        cells = [sending if live else _OPTION.format(option, more, words)]
        scores = [score_text(scored, measure, _PLACES) for measure in shown_measures(grower)]
        rows.append(markup.row([*cells, *scores], 1, "strong" if reply == str(option) else ""))
        if reply == str(option):
            feedback = [feedback_html(mark, more)]
    head = [_("Split"), *(quantity_name(grower.criterion, measure) for measure in shown_measures(grower))]
    table = markup.box("sl-options", markup.table(head, rows, 1))
    sentence = _(narrator_of(replay).which_wins)
    return sentence, table + feedback if live else [Markup("<form>"), *table, Markup("</form>")]
