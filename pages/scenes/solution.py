"""The worked solution as a document: the replay's own sentences and arithmetic, one after another."""

import re
from collections.abc import Iterable, Iterator
from functools import singledispatch

import numpy as np

from engine.methods.boosting import Ensemble
from engine.methods.rules import RuleSet
from engine.model import Model
from engine.replay import Replay, Stage
from engine.splits import Condition
from engine.tree import Tree
from pages import escaping
from pages.locale import _
from pages.scenes.narration import Narrator, Telling
from pages.scenes.standings import Standings
from pages.wording.formulas import Formula
from pages.wording.numbers import count, decimal
from pages.wording.splits import (
    condition_text,
    counts_text,
    node_name,
    prediction_text,
    rows_text,
    rule_text,
)

MOST_WRITTEN_STEPS = 2000
_DEEPEST_INDENT = 40


def sections(replay: Replay, most_steps: int | None = None) -> Iterator[tuple[str, Telling]]:
    """Each step, with a heading where it takes up a new node."""
    narrator = Narrator(replay)
    for number in range(min(len(replay), most_steps or len(replay))):
        step = replay[number]
        heading = ""
        if step.stage is Stage.NODE:
            heading = ": ".join(filter(None, [node_name(step.node), rule_text(replay.tree, step.node, 6)]))
        elif step.stage in (Stage.GROWN, Stage.PRUNED):
            heading = narrator.place(step)
        yield heading, narrator.tell(step)


def outline(tree: Tree) -> Iterator[tuple[int, str]]:
    """Each node's indent and line."""
    for number in range(len(tree.nodes)):
        words = condition_text(tree.data, tree.condition(number), None) if number else _("Root")
        answer = f" → {prediction_text(tree.data, tree.predictions[number])}" if tree.is_leaf[number] else ""
        yield min(int(tree.depths[number]), _DEEPEST_INDENT), f"{words} ({_contents(tree, number)}){answer}"


def _contents(tree: Tree, number: int) -> str:
    node = tree.nodes[number]
    return rows_text(node.n) if tree.data.regression or not node.n else counts_text(tree.data, node.counts)


def solution_text(replay: Replay) -> Iterator[str]:
    """Line by line, since a large tree's solution is long."""
    for heading, telling in sections(replay):
        if heading:
            yield from (heading, "=" * min(len(heading), 78))
        yield telling.sentence
        yield from (f"    {formula.plain()}" for formula in telling.formulas)
        if table := telling.table:
            rows = [["", *table.head, ""]]
            rows += [["*" * line.leads, line.split, *line.scores, line.remark] for line in table.lines]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        yield from (f"    {remark}" for remark in telling.remarks)
        yield ""
    yield from ("    " * indent + line for indent, line in outline(replay.result))


def solution_markdown(replay: Replay, title: str) -> str:
    """The arithmetic is LaTeX between dollar signs. Names stay outside it."""
    blocks = [f"# {_prose(title)}"]
    if len(replay) > MOST_WRITTEN_STEPS:
        words = _(
            "These are the first {kept} of {total} steps. The command splitlab explain writes them all."
        )
        blocks.append(_prose(words.format(kept=MOST_WRITTEN_STEPS, total=len(replay))))
    for heading, telling in sections(replay, MOST_WRITTEN_STEPS):
        blocks += [
            heading and f"## {_prose(heading)}",
            _prose(telling.sentence),
            "\n".join(map(_markdown_formula, telling.formulas)),
            _markdown_table(telling.table) if telling.table else "",
            *map(_prose, telling.remarks),
        ]
    blocks.append("\n".join(f"{'  ' * indent}- {_prose(line)}" for indent, line in outline(replay.result)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _prose(text: str) -> str:
    r"""Escaped, but for punctuation that means nothing within a line: some editors take \( for LaTeX."""

    def bare(escape: re.Match[str]) -> str:
        # "1." would open a list, but "1.5" would not.
        before, after = escape.string[: escape.start()], escape.string[escape.end() :]
        opens_a_block = not before.strip(" 0123456789") and not after[:1].isdigit()
        return escape[1] if escape[1] in "(),.:;=?'%/" and not opens_a_block else escape[0]

    return re.sub(r"\\(.)", bare, escaping.markdown(text))


def _markdown_formula(formula: Formula) -> str:
    return "- " + ": ".join(filter(None, [_prose(formula.label), f"${formula.latex()}$"]))


def _markdown_table(table: Standings) -> str:
    rows = [["★ " * line.leads + line.split, *line.scores, line.remark] for line in table.lines]
    width = len(table.head) + any(line.remark for line in table.lines)
    head, *body = ([_prose(cell) for cell in row[:width]] for row in [[*table.head, ""], *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * width, *body])


def rules_text(model: Model) -> str:
    gaps = _("A row that lacks a value may match no rule here. The Predict page shows where it goes.")
    return "\n".join([*_rules(model), *(["", gaps] if model.data.has_gaps else []), ""])


def _if_then(conditions: str, answer: str, support: str) -> str:
    words = _("IF {conditions} THEN {answer}") if conditions else _("ALWAYS {answer}")
    return f"{words.format(conditions=conditions, answer=answer)}  ({support})"


def _joined(model: Model, conditions: Iterable[Condition]) -> str:
    """A condition with an "or" of its own stands in brackets."""
    texts = [
        ("({})" if each.gaps or len(each.levels or ()) > 1 else "{}").format(
            condition_text(model.data, each, None)
        )
        for each in conditions
    ]
    conjunction = _("AND")
    return f" {conjunction} ".join(texts)


@singledispatch
def _rules(model: Model) -> Iterator[str]:
    """A rule for each leaf."""
    [tree] = model.trees
    for leaf in np.flatnonzero(tree.is_leaf).tolist():
        answer = prediction_text(tree.data, tree.predictions[leaf])
        yield _if_then(_joined(tree, tree.rule(leaf)), answer, _contents(tree, leaf))


@_rules.register
def _rule_set(model: RuleSet) -> Iterator[str]:
    yield _("Every rule that matches votes, with its confidence.")
    for rule in model.rules:
        support = _("right on {correct} of {cover}, confidence {confidence}").format(
            correct=count(rule.correct), cover=count(rule.cover), confidence=decimal(rule.confidence)
        )
        yield _if_then(_joined(model, rule.conditions), prediction_text(model.data, rule.label), support)
    yield _("OTHERWISE {answer}").format(answer=prediction_text(model.data, model.default))


@_rules.register
def _ensemble(model: Ensemble) -> Iterator[str]:
    yield _("Each trial gives an answer, and the trials then vote.")
    for number, trial in enumerate(model.rounds, 1):
        yield from ("", _("Trial {number}").format(number=number), *_rules(trial.model))
