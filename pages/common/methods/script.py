"""What generated code is made from, and the pieces that every script shares."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from engine.arrays import Ints
from engine.dataset import Dataset
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree
from pages.common.locale import _
from pages.common.wording import escaping

TABLE_FILE = "tree-data.csv"

Settings = Mapping[str, Any]  # all of a method's, defaults too


@dataclass(frozen=True, eq=False)
class Recipe:
    """What a script has to repeat."""

    settings: Settings
    train: Dataset
    target: str
    test: Dataset  # perhaps of no rows
    tree: Tree  # as the method leaves it
    pruned: bool  # the user chose a tree on the Pruning page,
    path: PruningPath | None  # perhaps along a path,
    step: int  # at this step
    chosen: Tree  # the tree that they chose, or else the method's
    fold_numbers: Callable[[], Ints]  # of the training rows, from 0


@dataclass(frozen=True)
class Script:
    library: str
    file_name: str
    call: Callable[[Settings, Dataset], list[str]]  # the few lines that state the settings
    lines: Callable[[Recipe], list[str]]
    differences: Callable[[Recipe], Iterable[str]]  # why the library's model may be another
    groups_categories: bool = True  # if not, a split sets one category against the rest
    # The estimator's parameters as GridSearchCV names them; None where it cannot fit the model.
    parameters: Callable[[Settings, Dataset], Settings | None] = lambda settings, data: None

    @property
    def language(self) -> str:
        return "python" if self.file_name.endswith(".py") else "r"


def literals(labels: Iterable[object]) -> str:
    """Names or labels as the CSV spells them, each as a string literal of both Python and R."""
    written = escaping.spreadsheet(pd.DataFrame({"label": list(labels)}, dtype=object)).decode()
    _heading, *rows = csv.reader(io.StringIO(written, newline=""))
    return ", ".join(json.dumps(label, ensure_ascii=False) for [label] in rows)


def pruning_not_carried() -> str:
    return _("This library cannot prune in the way that you chose on the Pruning page, so that is left out.")
