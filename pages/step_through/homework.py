"""Check my homework: the student's own numbers for any split, against the engine's."""

from itertools import groupby

import streamlit as st

from engine.practice.homework import Count, HomeworkEntry, entries, first_difference
from engine.practice.questions import Mark
from engine.record import Record
from engine.splits import Split
from pages.common.controls import work
from pages.common.controls.static import show_html
from pages.common.figures import markup
from pages.common.figures.formulas import formula_html
from pages.common.figures.questions import feedback_html
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import quantity_name
from pages.common.wording.marks import convention, how_to_answer
from pages.common.wording.splits import condition_text, node_label, rule_text
from pages.step_through import decisions
from pages.step_through.any_split import pick_split
from pages.step_through.display import editable


def show_homework(results: Results, node: int) -> None:
    record, tree = results.replay.record(node), results.replay.tree
    key = f"homework_{work.digest(_fingerprint(results), tree.rule(node))}"
    place = f"{node_label(tree, node)} ({rule_text(tree, node, 3)})" if node else node_label(tree, node)
    sentence = _("{node}: name any split of this node. For another node, step to it above.")
    st.caption(escaping.label(sentence.format(node=place)))
    if not (split := pick_split(record, key)):
        return
    asked = results.memo.get(
        ("homework", results.tree_key, node, split), lambda: entries(record, record.scored(split))
    )
    # Any two thresholds between the same rows are the same homework.
    branches = split.branches(record.rows.values(split.feature))
    key = f"{key}_{work.digest(split.feature, branches.tobytes())}"
    with st.form(key, border=False):
        notes = [
            convention(record.grower.criterion),
            how_to_answer(tiny=any(entry.question.is_tiny for entry in asked)),
            _("Leave blank what you like."),
        ]
        if (record.rows.weights != 1).any():
            notes.append(_("The rows are weighted, so count each by its weight."))
        st.caption(escaping.label(" ".join(notes)))
        replies = _fields(record, split, asked, key)
        if st.form_submit_button(_("Check my numbers"), type="primary"):
            work.put(f"{key}_checked", replies)
    if work.get(f"{key}_checked") == replies:  # a draft that a reload brought back is not marked
        _report(record, split, asked, replies)
    if editable(results):
        st.button(
            _("Grow the tree with this split"),
            key="to_player_grow",
            on_click=decisions.take,
            args=(results, node, split),
        )


def _fingerprint(results: Results) -> str:
    """Homework belongs to the rows and the measure, so it outlives a change of language or of limits."""
    data = results.train
    if results.lesson.descriptor.rounds:  # each of its trees has weights or residuals of its own
        return work.digest(results.tree_key)
    return results.memo.get(
        ("fingerprint", results.lesson.data), lambda: work.digest(data.values.tobytes(), data.y.tobytes())
    )


def _part(record: Record, split: Split, asked: list[HomeworkEntry], at: int) -> str:
    if (branch := asked[at].line.branch) is not None:
        return condition_text(record.rows.data, split.condition(branch), 3)
    return _("After the split") if at else _("Before the split")


def _fields(record: Record, split: Split, asked: list[HomeworkEntry], key: str) -> list[str]:
    replies = []
    for _branch, group in groupby(range(len(asked)), lambda at: asked[at].line.branch):
        lines = list(group)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.markdown(f"**{escaping.label(_part(record, split, asked, lines[0]))}**", width=180)
            for at in lines:
                entry, label = asked[at], escaping.widget_name(entry_name(record, asked[at]))
                quantity = entry.line.quantity
                box = f"{key}_{type(quantity).__name__}.{quantity.name}_{entry.line.branch}_{entry.label}"
                if not isinstance(quantity, Count):  # a Gini value is no answer under entropy
                    box += work.digest(record.grower.criterion)
                replies.append(work.text(st.text_input, label, key=box, width=170, autocomplete="off"))
    return replies


def _report(record: Record, split: Split, asked: list[HomeworkEntry], replies: list[str]) -> None:
    filled = sum(bool(reply.strip()) for reply in replies)
    if not (difference := first_difference(asked, replies)):
        sentence = _("Every line that you filled in agrees: {filled} of {total}.")
        agreed = feedback_html(Mark.RIGHT, sentence.format(filled=filled, total=len(asked)))
        show_html([agreed if filled else feedback_html(Mark.BLANK)])
        return
    at, mark = difference
    name = f"{_part(record, split, asked, at)} · {entry_name(record, asked[at])}"
    sentence = _("The first line that differs is “{line}”, where you wrote {reply}.")
    show_html([markup.text(sentence.format(line=name, reply=replies[at].strip()[:60])), feedback_html(mark)])
    if mark is not Mark.ROUNDING and asked[at].question.rounding_gives(replies[at]):
        st.caption(_("Rounding an earlier line gives this number too. Keep more decimals to tell which."))
    with st.expander(_("Show this line worked out")):
        show_html(formula_html(Formula(name, asked[at].line.term)))


def entry_name(record: Record, entry: HomeworkEntry) -> str:
    if entry.label is not None:
        return _("Rows of class {label}").format(label=record.rows.data.classes[entry.label])
    if entry.line.quantity is Count.ROWS:
        return _("Rows")
    return quantity_name(record.grower.criterion, entry.line.quantity)
