"""The view choices that pages read. A page passes over any other in silence, so a course is checked here."""

import json
from collections.abc import Collection

from engine.practice.answers import read_number
from engine.pruning.penalties import Size
from engine.pruning.scales import Scale
from pages.common.lesson.results import Results
from pages.common.wording.impurity import MEASURES
from pages.compare.contenders import known_keys
from pages.evaluate.evaluations import EvaluationSet
from pages.predict.typed_case import read_case

_SETS = tuple(EvaluationSet)
OPTIONS: dict[str, Collection[str]] = {
    "boundaries.show": ("vote", "tree"),
    "pruning.tab": ("none", "validation", "stopping", "scales", "bits", "listing"),
    "pruning.at": ("start", "end"),
    "pruning.detail": ("1",),
    "pruning.scale": [scale.name.lower() for scale in Scale],
    "ensembles.show": ("vote",),
    "ensembles.detail": ("steps", "rounds"),
    "predict.part": ("case", "file"),
    "evaluate.tab": ("errors", "roc", "importance", "setting", "loss"),
    "evaluate.rows": _SETS,
    "evaluate.judge": _SETS,
    "evaluate.importance": ("impurity", "permutation"),
    "compare.tab": ("trees", "parting", "stability", "abilities"),
    "compare.refit": ("all",),
    "impurity.tab": ("curves", "chord", "counts", "error", "loss"),
    "impurity.chord": MEASURES,
    "impurity.counts": MEASURES,
    "impurity.error": ("error", "gini", "entropy"),
    "categories.tab": ("groupings", "count", "three", "identifier"),
    "categories.measure": ("gini", "entropy"),
}
NUMBERS = (
    *("growth.feature", "pruning.alpha", "pruning.both", "ensembles.row", "predict.row"),
    *("evaluate.positive", "evaluate.truth", "evaluate.answer", "compare.refits", "compare.draw"),
    *(f"pruning.{name}" for name in ("features", "classes", "rows")),
    *(f"pruning.{name}{tree}" for name in Size._fields for tree in (1, 2)),
)
METHOD_LISTS = ("compare.with", "compare.one", "compare.other", "compare.refit")
TEXTS = (
    *("growth.candidate", "evaluate.setting", "impurity.typed", "categories.column"),
    *("given.case", "given.across", "given.up"),
)


def is_used(key: str, choice: str, results: Results) -> bool:
    if key in NUMBERS:
        return read_number(choice) is not None
    if key in METHOD_LISTS and choice == ",".join(known_keys(choice.split(","))):
        return True
    if key == "predict.case":
        cells = read_case(results, choice)
        return choice == "{}" or (bool(cells) and len(cells) == len(json.loads(choice)))
    return key in TEXTS or choice in OPTIONS.get(key, ())
