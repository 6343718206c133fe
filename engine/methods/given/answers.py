"""What the leaves of a given tree predict: their own labels, or else what their rows say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.dataset import Dataset
from engine.methods.given.conditions import read_number
from engine.methods.given.mistakes import Fault, TreeMistake
from engine.methods.given.names import Names
from engine.methods.given.written import Branch, Program, Written
from engine.node import Stop
from engine.tree import Tree

NO_LABEL = "?"  # the class of a leaf that has neither a label nor a table
_LARGEST = 1e100  # a value is squared


@dataclass(frozen=True)
class GivenLeaf(Stop):
    line: int
    answer: float | None  # its value or the position of its class, if the text has one
    rows: float | None = None  # how many the text says that it holds
    by_rows: float | None = None  # what its rows would answer, if they would answer otherwise


def numbered_classes(written: Written, classes: Names) -> dict[str, str]:
    """If some label of scikit-learn's is no class, it was given the classes as 0, 1, 2 …"""
    labels = {leaf.label for leaf in written.leaves if leaf.label}
    if written.style.program is not Program.SCIKIT_LEARN or all(map(classes.has, labels)):
        return {}
    by_code = dict[float | None, str](enumerate(classes.coded()))
    if any(read_number(label) not in by_code for label in labels):
        return {}
    return {label: by_code[read_number(label)] for label in sorted(labels)}


def read_answers(
    written: Written, data: Dataset, classes: Names, numbered: Mapping[str, str]
) -> dict[Branch, float | None]:
    if written.style.program is Program.XGBOOST and not data.regression:  # its leaves hold no class
        return dict.fromkeys(written.leaves)
    answers = dict[Branch, float | None]()
    for leaf in written.leaves:
        label, answer = leaf.label if len(data) else leaf.label or NO_LABEL, None
        if label is not None and data.regression:
            if (answer := read_number(label)) is None or abs(answer) > _LARGEST:
                raise TreeMistake(Fault.NOT_A_VALUE, leaf.line, label)
        elif label is not None and (answer := classes.find(numbered.get(label, label))) is None:
            raise TreeMistake(Fault.UNKNOWN_CLASS, leaf.line, label, data.classes)
        answers[leaf] = answer
    return answers


def labelled(tree: Tree) -> Tree:
    """A leaf keeps its rows' class shares if they give its label. Otherwise it is sure of the label."""
    values, stops = tree.nodes.contents.value.copy(), tree.nodes.stops.copy()
    for node, stop in enumerate(tree.nodes.stops.tolist()):
        if not isinstance(stop, GivenLeaf) or stop.answer is None:
            continue
        by_rows, has_rows = float(tree.predictions[node]), bool(tree.nodes.contents.n[node])
        if stop.answer != by_rows or not has_rows:
            values[node] = stop.answer if tree.data.regression else np.arange(values.shape[1]) == stop.answer
            stops[node] = replace(stop, by_rows=by_rows if has_rows else None)
    nodes = replace(tree.nodes, contents=tree.nodes.contents._replace(value=values), stops=stops)
    return replace(tree, nodes=nodes)
