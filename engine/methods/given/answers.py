"""What the leaves of a given tree predict: their own labels, or else what their rows say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.dataset import Dataset
from engine.methods.given.conditions import read_number
from engine.methods.given.lines import Branch, Written
from engine.methods.given.mistakes import Fault, TreeMistake
from engine.methods.given.names import Names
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


def numbered_classes(written: Written, data: Dataset, synonyms: Mapping[str, str]) -> dict[str, str]:
    """If scikit-learn was given the classes as 0, 1, 2 …, they were in sorted order."""
    classes = Names(data.classes, synonyms)
    if not written.coded or any(classes.has(leaf.label or "") for leaf in written.leaves):
        return {}
    originals = {name: word for word, name in synonyms.items()}  # a name's last synonym
    in_order = sorted(classes.names, key=lambda name: originals.get(name, name))
    return {str(code): name for code, name in enumerate(in_order)}


def read_answers(written: Written, data: Dataset, synonyms: Mapping[str, str]) -> dict[Branch, float | None]:
    classes, answers = Names(data.classes, synonyms), dict[Branch, float | None]()
    for leaf in written.leaves:
        label, answer = leaf.label if len(data) else leaf.label or NO_LABEL, None
        if label is not None and data.regression:
            if (answer := read_number(label)) is None or abs(answer) > _LARGEST:
                raise TreeMistake(Fault.NOT_A_VALUE, leaf.line, label)
        elif label is not None and (answer := classes.find(label)) is None:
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
