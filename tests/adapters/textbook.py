"""The textbook questions of the shared check, put to the stand-alone scorer."""

import numpy as np

from engine import Cart
from engine.candidates import branch_per_level
from engine.dataset import Dataset
from engine.explain.scorer import score_all, score_split, winners
from engine.impurity import CRITERIA
from engine.measures import Measure
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, SPLIT_INFO
from engine.rows import Rows
from engine.splits import Grouping, Threshold

# name: (criterion, what to read off a scored split)
SPLIT_MEASURES = {
    "weighted_gini": ("gini", Measure.WEIGHTED),
    "weighted_entropy": ("entropy", Measure.WEIGHTED),
    "weighted_error": ("error", Measure.WEIGHTED),
    "gini_gain": ("gini", Measure.GAIN),
    "information_gain": ("entropy", Measure.GAIN),
    "split_info": ("entropy", SPLIT_INFO),
    "gain_ratio": ("entropy", GAIN_RATIO),
    "split_sse": ("squared_error", Measure.SSE),
}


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
    return score_split(rows.data, CRITERIA[criterion], tried).measures[wanted]


def best(example, frame, question):
    data = node_rows(example, frame, question["path"], example["ignore"]).data
    criterion, wanted = SPLIT_MEASURES[question["measure"]]
    tried = score_all(data, CRITERIA[criterion], multiway=question["categorical"] == "multiway")
    found = winners(tried, wanted)
    names = [{"feature": data.features[winner.split.feature].name} for winner in found]
    return {"candidates": len(tried), "value": found[0].measures[wanted], "winners": names}


def pruning(example, frame, question):
    criterion = "squared_error" if example["task"] == "regression" else "gini"
    tree = Cart(criterion=criterion).fit(*inputs(example, frame, example["ignore"]))
    table = tree.pruning_path("errors" if question["risk"] == "misclassified" else "impurity").table()
    return table.rename(columns={"alpha": "alpha_total", "ccp_alpha": "alpha_per_row"}).to_dict("records")
