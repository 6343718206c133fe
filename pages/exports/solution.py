"""The worked solution as a document: the replay's own sentences and arithmetic, one after another."""

from collections.abc import Iterator

from engine.explain.replay import Replay, Stage
from engine.tree import Tree
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.scenes.narration import Telling
from pages.common.scenes.ranking import Ranking
from pages.common.wording import escaping
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import (
    condition_text,
    contents_text,
    node_label,
    prediction_text,
    rule_text,
)

MOST_WRITTEN_STEPS = 2000
_DEEPEST_INDENT = 40


def sections(replay: Replay, most_steps: int | None = None) -> Iterator[tuple[str, Telling]]:
    """Each step, with a heading where it takes up a new node."""
    narrator = narrator_of(replay)
    for number in range(min(len(replay), most_steps or len(replay))):
        step = replay[number]
        heading = ""
        if step.stage is Stage.NODE:
            heading = ": ".join(
                filter(None, [node_label(replay.tree, step.node), rule_text(replay.tree, step.node, 6)])
            )
        elif step.stage in (Stage.GROWN, Stage.PRUNED):
            heading = narrator.place(step)
        yield heading, narrator.tell(step)


def outline(tree: Tree) -> Iterator[tuple[int, str]]:
    """Each node's indent and line."""
    for number in range(len(tree.nodes)):
        words = condition_text(tree.data, tree.condition(number), None) if number else _("Root")
        answer = f" → {prediction_text(tree.data, tree.predictions[number])}" if tree.is_leaf[number] else ""
        yield (
            min(int(tree.depths[number]), _DEEPEST_INDENT),
            f"{words} ({contents_text(tree, number)}){answer}",
        )


def telling_lines(telling: Telling) -> Iterator[str]:
    yield telling.sentence
    yield from (f"    {formula.plain()}" for formula in telling.formulas)
    if table := telling.table:
        rows = [["", *table.head, ""]]
        rows += [["*" * line.leads, line.split, *line.scores, line.remark] for line in table.lines]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield from (f"    {remark}" for remark in telling.remarks)


def solution_text(replay: Replay) -> Iterator[str]:
    """Line by line, since a large tree's solution is long."""
    for heading, telling in sections(replay):
        if heading:
            yield from (heading, "=" * min(len(heading), 78))
        yield from telling_lines(telling)
        yield ""
    yield from ("    " * indent + line for indent, line in outline(replay.result))


def solution_markdown(replay: Replay, title: str, opening: str = "") -> str:
    """The arithmetic is LaTeX between dollar signs. Names stay outside it."""
    blocks = [f"# {escaping.markdown(title)}", escaping.markdown(opening)]
    if len(replay) > MOST_WRITTEN_STEPS:
        words = _(
            "These are the first {kept} of {total} steps. The command splitlab explain writes them all."
        )
        blocks.append(escaping.markdown(words.format(kept=MOST_WRITTEN_STEPS, total=len(replay))))
    for heading, telling in sections(replay, MOST_WRITTEN_STEPS):
        blocks += [
            heading and f"## {escaping.markdown(heading)}",
            escaping.markdown(telling.sentence),
            "\n".join(map(_markdown_formula, telling.formulas)),
            _markdown_table(telling.table) if telling.table else "",
            *map(escaping.markdown, telling.remarks),
        ]
    blocks.append(
        "\n".join(f"{'  ' * indent}- {escaping.markdown(line)}" for indent, line in outline(replay.result))
    )
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown_formula(formula: Formula) -> str:
    return "- " + ": ".join(filter(None, [escaping.markdown(formula.label), f"${formula.latex()}$"]))


def _markdown_table(table: Ranking) -> str:
    rows = [["★ " * line.leads + line.split, *line.scores, line.remark] for line in table.lines]
    width = len(table.head) + any(line.remark for line in table.lines)
    head, *body = ([escaping.markdown(cell) for cell in row[:width]] for row in [[*table.head, ""], *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * width, *body])
