"""A tree as indented text: a line for each branch, and after a leaf its answer and (rows/errors)."""

import math
import re
from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.batches.nodes import Nodes
from engine.dataset import Dataset
from engine.splits import Condition

_PLAIN = re.compile(r"(?!.*\b(?:or|o|u|in|is|not|missing|faltante)\b)\w+(?:[ ./'-]\w+)*|[+-]|-\d+")
_DIGITS = 6  # of a leaf's value, counted from the spread of them all


def quoted(text: str) -> str:
    """As in a CSV file, a quote inside is doubled."""
    return '"{}"'.format(text.replace('"', '""'))


def _word(label: object) -> str:
    text = " ".join(str(label).splitlines())
    return text if _PLAIN.fullmatch(text) else quoted(text)


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _test(data: Dataset, condition: Condition) -> str:
    feature = data.features[condition.feature]
    name = _word(feature.name)
    if condition.only_missing:
        return f"{name} is missing"
    if condition.levels is None or feature.levels is None:
        test = condition.interval_text(name, _number, "<=", ">=") or f"{name} is known"
    else:
        levels = [_word(feature.levels[code]) for code in condition.levels]
        test = f"{name} = {levels[0]}" if len(levels) == 1 else f"{name} in {{{', '.join(levels)}}}"
    return test + " or missing" * condition.missing


def listing(
    data: Dataset, nodes: Nodes, depths: Ints, conditions: Sequence[Condition], answers: Floats | Ints
) -> str:
    """`conditions` lead to the nodes after the root."""
    size, spread = float(np.abs(answers).max()), float(np.ptp(answers))
    shared_digits = int(math.log10(size / spread) + 0.5) if spread else 9  # they tell no two answers apart
    digits = min(_DIGITS + shared_digits, 15)

    def leaf(node: int) -> str:
        n = float(nodes.contents.n[node])
        if data.regression:
            answer, wrong = f"{answers[node]:.{digits}g}", 0.0
        else:
            code = int(answers[node])
            answer, wrong = _word(data.classes[code]), n - float(nodes.contents.class_counts[node, code])
        counts = [_number(round(n, 2)), *([_number(round(wrong, 2))] if wrong >= 0.005 else [])]
        return f": {answer} ({'/'.join(counts)})" if len(data) else f": {answer}"

    lines = []
    for node, condition in enumerate(conditions, start=1):
        indent, is_leaf = "|   " * (depths[node] - 1), nodes.routings.feature[node] < 0
        lines.append(indent + _test(data, condition) + (leaf(node) if is_leaf else ""))
    return "\n".join(lines or [leaf(0)])
