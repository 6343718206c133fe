"""A worked solution as blocks: the replay's own sentences and arithmetic, one after another."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from engine.evaluation.predictions import Evaluation, predict
from engine.explain.replay import Replay, Stage, Step
from engine.pruning.decisions import Outcome, own_pruning
from engine.tree import Tree
from pages.common.documents.blocks import (
    Aside,
    Block,
    Formulas,
    Heading,
    Outline,
    Paragraph,
    Row,
    Table,
    Together,
)
from pages.common.documents.text import text_lines
from pages.common.lesson.members import chosen_replay, member_text
from pages.common.lesson.results import Results
from pages.common.lesson.validation import held_out_name
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.scenes.narration import Narrator, Telling
from pages.common.wording.evaluation import evaluation_text
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import name, phrase
from pages.common.wording.splits import (
    condition_text,
    contents_text,
    node_label,
    prediction_text,
    rule_text,
)
from pages.exports.rules import rules_text

_DEEPEST_INDENT = 40
_MOST_CUTS = 20


def solution_text(results: Results) -> Iterator[str]:
    """Every step, however many. Of a model of several trees, it ends with the rules of them all."""
    blocks = chain(solution_blocks(results), [Outline(outline(results.chosen_tree))])
    if results.model is results.tree:
        return text_lines(blocks)
    whole = _("That was tree {number}. The whole model, as rules:").format(number=results.tree_number + 1)
    return chain(text_lines(blocks), ["", whole, rules_text(results.model)])


def solution_blocks(
    results: Results, most_steps: int | None = None, names_rows: bool = False
) -> Iterator[Block]:
    """The growth of the chosen tree, its pruning and the model's scores. The growth is worded on demand.

    With `names_rows`, each node gives its rows' numbers in the training table.
    """
    opening = [Paragraph(member)] if (member := member_text(results)) else []
    narrator = narrator_of(chosen_replay(results))
    growth = growth_blocks(narrator, most_steps, names_rows)
    return chain(opening, growth, _ending(results, narrator), _scores(results))


def growth_blocks(
    narrator: Narrator, most_steps: int | None = None, names_rows: bool = False
) -> Iterator[Block]:
    """With too many steps, the nodes nearest the root."""
    replay = narrator.replay
    inner = np.flatnonzero(~replay.tree.is_leaf).tolist()
    nodes, searches = inner, True
    if most_steps and len(replay) > most_steps:
        searches = len(replay.steps_of(0)) <= most_steps
        nodes = _top_nodes(replay, most_steps) if searches else [0]
        words = _(
            "Splits worked out here, from the root down: {kept} of {total}. "
            "As text, the command splitlab explain writes every step."
        )
        yield Paragraph(words.format(kept=len(nodes), total=len(inner)))
    introduced: set[str] = set()
    for node in nodes:
        steps = [step for step in replay.steps_of(node) if searches or step.feature < 0]
        yield from _node_blocks(narrator, steps, introduced, names_rows)


def _top_nodes(replay: Replay, most_steps: int) -> list[int]:
    tree, waiting, nodes = replay.tree, deque([0]), []
    while waiting and len(replay.steps_of(waiting[0])) <= most_steps:
        nodes.append(waiting.popleft())
        most_steps -= len(replay.steps_of(nodes[-1]))
        waiting += [child for child in tree.children[nodes[-1]] if not tree.is_leaf[child]]
    return sorted(nodes)


def _node_blocks(
    narrator: Narrator, steps: Iterable[Step], introduced: set[str], names_rows: bool
) -> Iterator[Block]:
    """The winner's arithmetic is not repeated."""
    topic, worked_out = None, []
    for step in steps:
        blocks: list[Block] = []
        heading = _heading(narrator, step)
        if heading and heading != topic:
            blocks.append(heading)
            topic = heading
        telling = narrator.tell(step)
        repeats = step.stage is Stage.WINNER and telling.scored and telling.scored.split in worked_out
        if telling.scored:
            worked_out.append(telling.scored.split)
        formulas = [] if repeats else [_once_in_symbols(each, introduced) for each in telling.formulas]
        telling = replace(telling, formulas=formulas)
        if names_rows and step.node and step.stage in (Stage.NODE, Stage.LEAF):
            telling = replace(telling, sentence=telling.sentence + _rows_text(narrator.replay, step.node))
        blocks += telling_blocks(telling)
        yield from [Together(blocks)] if step.stage is Stage.COMPARISON else blocks


def _once_in_symbols(formula: Formula, introduced: set[str]) -> Formula:
    """A lone number would mean nothing without them."""
    if formula.symbols in introduced and formula.term.parts:
        return replace(formula, symbols="")
    introduced.add(formula.symbols)
    return formula


def _rows_text(replay: Replay, node: int) -> str:
    numbers = ", ".join(map(str, np.sort(replay.record(node).rows.index) + 1))
    return " " + _("Rows: {numbers}.").format(numbers=numbers) if numbers else ""


def _heading(narrator: Narrator, step: Step) -> Heading | None:
    if step.stage is Stage.NODE:
        parts = [node_label(narrator.tree, step.node), rule_text(narrator.tree, step.node, 6)]
        return Heading(": ".join(filter(None, parts)))
    if step.feature >= 0:
        return Heading(narrator.data.features[step.feature].name, 3)
    titles = {Stage.COMPARISON: _("The ranking"), Stage.LEAF: _("Leaves")}
    return Heading(titles[step.stage], 3) if step.stage in titles else None


def telling_blocks(telling: Telling) -> Iterator[Block]:
    yield Paragraph(telling.sentence)
    if telling.formulas:
        yield Formulas(telling.formulas)
    if ranking := telling.table:
        rows = [Row([line.split, *line.scores], line.leads) for line in ranking.lines]
        yield Table(ranking.head, rows, 1)
        yield from (Aside(f"{line.split}: {line.remark}") for line in ranking.lines if line.remark)
        if ranking.left_out:
            yield Aside(_("Other features, not shown: {n}.").format(n=ranking.left_out))
    yield from map(Aside, telling.remarks)


def _ending(results: Results, narrator: Narrator) -> Iterator[Block]:
    for step in narrator.replay.ending:
        telling = narrator.tell(step)
        yield Heading(narrator.place(step) if step.stage is not Stage.LEAF else _("Root"))
        cuts = _cuts(results) if step.stage is Stage.PRUNED else []
        yield from [*cuts, Paragraph(telling.sentence)] if cuts else telling_blocks(telling)


def _cuts(results: Results) -> list[Block]:
    """The decisions that changed the tree, if it was pruned node by node."""
    pruning = own_pruning(results.tree) if results.choice is None else results.decisions
    if not pruning:
        return []
    cuts = [made for made in pruning.decisions[: results.choice] if made.outcome is not Outcome.KEPT]
    blocks: list[Block] = []
    for made in cuts[:_MOST_CUTS]:
        working = [
            Formula(name(line.quantity), line.term, line.quantity in made.compared) for line in made.working()
        ]
        blocks += telling_blocks(Telling(f"{node_label(pruning.grown, made.node)}. {phrase(made)}", working))
    if len(cuts) > _MOST_CUTS:
        words = _("These are the first {kept} of {total} changes. The Pruning page shows them all.")
        blocks.append(Paragraph(words.format(kept=_MOST_CUTS, total=len(cuts))))
    return blocks


def _scores(results: Results) -> list[Block]:
    """Only where rows are held out, or the tree is given."""
    if not len(results.test) and results.lesson.descriptor.learns:
        return []
    model, blocks = results.chosen, list[Block]()
    if model is not results.chosen_tree:
        blocks.append(Paragraph(_("These scores are those of the whole model, and not of this tree alone.")))
    for title, rows in ((_("Training set"), results.train), (held_out_name(results), results.test)):
        if len(rows):
            scored = Evaluation(results.train, rows.y, predict(model, rows.values), model.loss)
            blocks.append(Paragraph(f"{title}: {evaluation_text(scored)}"))
    return blocks


def outline(tree: Tree) -> list[tuple[int, str]]:
    """Each node's indent and line."""
    lines = []
    for number in range(len(tree.nodes)):
        words = condition_text(tree.data, tree.condition(number), None) if number else _("Root")
        answer = f" → {prediction_text(tree.data, tree.predictions[number])}" if tree.is_leaf[number] else ""
        indent = min(int(tree.depths[number]), _DEEPEST_INDENT)
        lines.append((indent, f"{words} ({contents_text(tree, number)}){answer}"))
    return lines
