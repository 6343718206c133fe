"""What generated code is made from, and the pieces that every script shares."""

import csv
import io
import json
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from engine.dataset import Dataset
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree
from pages.locale import _
from pages.wording import escaping

TABLE_FILE = "tree-data.csv"


@dataclass(frozen=True, eq=False)
class Recipe:
    """What a script has to repeat."""

    settings: Mapping[str, Any]  # all of the method's, defaults too
    train: Dataset
    target: str
    has_test: bool
    tree: Tree  # as the method leaves it
    imposed: bool  # the user made some splits
    pruned: bool  # the user chose a tree on the Pruning page,
    path: PruningPath | None  # perhaps along a path,
    step: int  # at this step


@dataclass(frozen=True)
class Script:
    library: str
    file_name: str
    lines: Callable[[Recipe], list[str]]


def literals(labels: Iterable[object]) -> str:
    """Names or labels as the CSV spells them, each as a string literal of both Python and R."""
    written = escaping.spreadsheet(pd.DataFrame({"label": list(labels)}, dtype=object)).decode()
    _heading, *rows = csv.reader(io.StringIO(written, newline=""))
    return ", ".join(json.dumps(label, ensure_ascii=False) for [label] in rows)


def opening(recipe: Recipe, differences: Iterable[str]) -> list[str]:
    """Comments, which hold none of the user's text."""
    imposed = _("Your own splits and stops are not in this code, so it grows the greedy tree.")
    points = [*differences, *([imposed] if recipe.imposed else [])]
    lines = [
        _("Fits the model that SplitLab shows. Keep {file} in the same folder.").format(file=TABLE_FILE),
        "",
        _("Where the result can differ:"),
        *(line for p in points for line in textwrap.wrap(p, 96, initial_indent="- ", subsequent_indent="  ")),
    ]
    return [f"# {line}".rstrip() for line in lines]


def pruning_not_carried() -> str:
    return _("This library cannot prune in the way that you chose on the Pruning page, so that is left out.")


def alpha_within(path: PruningPath, step: int) -> float:
    """Well inside the step's range of α, where rounding cannot tip a library into the next."""
    low = float(path.alphas[step])
    return (low + float(path.alphas[step + 1])) / 2 if step + 1 < len(path) else 1.5 * low
