"""The worked solution as a document: the replay's own sentences and arithmetic, one after another."""

from collections.abc import Iterator

from engine.replay import Replay, Stage
from engine.tree import Tree
from pages.locale import _
from pages.scenes.narration import Narrator, Telling
from pages.wording.splits import (
    condition_text,
    counts_text,
    node_name,
    prediction_text,
    rows_text,
    rule_text,
)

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
    for number, node in enumerate(tree.nodes):
        words = condition_text(tree.data, tree.condition(number), None) if number else _("Root")
        contents = (
            rows_text(node.n) if tree.data.regression or not node.n else counts_text(tree.data, node.counts)
        )
        answer = f" → {prediction_text(tree.data, tree.predictions[number])}" if tree.is_leaf[number] else ""
        yield min(int(tree.depths[number]), _DEEPEST_INDENT), f"{words} ({contents}){answer}"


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
