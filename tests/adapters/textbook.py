"""The textbook questions of the shared check, put to the stand-alone scorer."""

from dataclasses import dataclass

import numpy as np

from engine import Cart
from engine.candidates import branch_per_level, cuts
from engine.dataset import Dataset
from engine.impurity import CRITERIA
from engine.methods.cart import CartGrower
from engine.record import Record
from engine.rows import Rows
from engine.search import Measure
from engine.splits import Grouping, Threshold

# name: (criterion, what to read off a scored split)
SPLIT_MEASURES = {
    "weighted_gini": ("gini", Measure.WEIGHTED),
    "weighted_entropy": ("entropy", Measure.WEIGHTED),
    "weighted_error": ("error", Measure.WEIGHTED),
    "gini_gain": ("gini", Measure.GAIN),
    "information_gain": ("entropy", Measure.GAIN),
    "split_info": ("entropy", Measure.SPLIT_INFO),
    "gain_ratio": ("entropy", Measure.GAIN_RATIO),
    "split_sse": ("squared_error", Measure.SSE),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Multiway(CartGrower):
    def propose(self, rows):
        return [*cuts(rows), *(branch_per_level(rows, feature) for feature in rows.columns.categorical)]


def inputs(example, frame, ignore):
    X = frame.drop(columns=[example["target"], *ignore])
    return X.astype({name: str for name in X if name not in example["numeric"]}), frame[example["target"]]


def node_rows(example, frame, path, ignore=()):
    for condition in path:
        column = frame[condition["feature"]]
        if "in" in condition:
            frame = frame[column.isin(condition["in"])]
        else:
            frame = frame[column <= condition["le"] if "le" in condition else column > condition["gt"]]
    return Rows.of(Dataset.of(*inputs(example, frame, ignore), example["task"] == "regression"))


def read(scored, wanted):
    if wanted in scored.measures:
        return scored.measures[wanted]
    split_info = float(CRITERIA["entropy"].impurity(scored.sizes.astype(float)))
    return split_info if wanted is Measure.SPLIT_INFO else scored.measures[Measure.GAIN] / split_info


def measure(example, frame, question):
    rows, name, split = node_rows(example, frame, question["path"]), question["measure"], question["split"]
    if split is None:
        totals = {"misclassified": "error", "sse": "squared_error"}
        if name in totals:
            return float(CRITERIA[totals[name]].total(rows.total))
        return (
            float(CRITERIA[name].impurity(rows.total))
            if name in CRITERIA
            else {"n": len(rows), "mean": rows.mean}[name]
        )
    feature = [feature.name for feature in rows.data.features].index(question["feature"])
    if split["kind"] == "threshold":
        tried = Threshold(feature, split["threshold"])
    elif split["kind"] == "multiway":
        tried = branch_per_level(rows, feature).split(0, 0)
    else:
        left = np.isin(rows.data.features[feature].levels, split["left"])
        tried = Grouping(feature, (tuple(np.flatnonzero(left)), tuple(np.flatnonzero(~left))))
    criterion, wanted = SPLIT_MEASURES[name]
    return read(Record(Cart(criterion=criterion).grower(rows.data), rows).scored(tried), wanted)


def best(example, frame, question):
    rows = node_rows(example, frame, question["path"], example["ignore"])
    criterion, wanted = SPLIT_MEASURES[question["measure"]]
    kind = Multiway if question["categorical"] == "multiway" else CartGrower
    record = Record(kind(data=rows.data, criterion=CRITERIA[criterion]), rows)
    scored = [
        (feature.name, read(scored_splits[number], wanted))
        for j, feature in enumerate(rows.data.features)
        if (scored_splits := record.scored_splits(j))
        for number in range(len(scored_splits))
    ]
    top = (min if wanted.lower_is_better else max)(value for _, value in scored)
    winners = [{"feature": name} for name, value in scored if abs(value - top) < 1e-12 * max(1, abs(top))]
    return {"candidates": len(scored), "value": top, "winners": winners}


def pruning(example, frame, question):
    criterion = "squared_error" if example["task"] == "regression" else "gini"
    tree = Cart(criterion=criterion).fit(*inputs(example, frame, example["ignore"]))
    table = tree.pruning_path("errors" if question["risk"] == "misclassified" else "impurity").table()
    return table.rename(columns={"alpha": "alpha_total", "ccp_alpha": "alpha_per_row"}).to_dict("records")
