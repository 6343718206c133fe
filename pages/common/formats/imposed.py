"""The user's own splits, with features and levels by name."""

import math
from itertools import pairwise
from typing import Any

from engine.dataset import Dataset
from engine.splits import Grouping, Intervals, Path, Split, Threshold
from pages.common.formats.values import Document, each, flag, names, number, one_of, record, require, whole


def write_decision(path: Path, split: Split | None, data: Dataset) -> Document:
    if split is None:
        return {"at": list(path), "stop": True}
    feature = data.features[split.feature]
    written: Document = {"at": list(path), "feature": feature.name}
    match split:
        case Threshold(threshold=threshold, strict=strict):
            written["below" if strict else "up_to"] = float(threshold) if math.isfinite(threshold) else None
        case Grouping(groups=groups):
            written["groups"] = [[(feature.levels or ())[code] for code in group] for group in groups]
        case Intervals(cuts=cuts):
            written["cuts"] = list(map(float, cuts))
    return written if split.missing_branch is None else written | {"missing": int(split.missing_branch)}


def read_decision(value: Any, data: Dataset) -> tuple[Path, Split | None]:
    entry = dict(record(value, ("at", "stop", "feature", "up_to", "below", "groups", "cuts", "missing")))
    path = each(entry.pop("at", None), whole)
    if "stop" in entry:
        require(flag(entry.pop("stop")) and not entry)
        return path, None
    features = [feature.name for feature in data.features]
    feature = features.index(one_of(entry.pop("feature", None), features))
    missing_branch = whole(entry.pop("missing")) if "missing" in entry else None
    [(form, given)] = entry.items()
    require((form == "groups") != data.features[feature].numeric)
    split: Split
    if form == "groups":
        split = Grouping(feature, _groups(given, data.features[feature].levels or ()), missing_branch)
        require(all(group or branch == missing_branch for branch, group in enumerate(split.groups)))
    elif form == "cuts":
        split = Intervals(feature, each(given, number), missing_branch)
        require(all(a < b for a, b in pairwise(split.cuts)) and missing_branch in (None, len(split.cuts) + 1))
    else:
        require(given is not None or missing_branch == 1)
        split = Threshold(
            feature, math.inf if given is None else number(given), missing_branch, form == "below"
        )
    require(split.n_branches >= 2 and (missing_branch or 0) < split.n_branches)
    return path, split


def _groups(value: Any, levels: tuple[Any, ...]) -> tuple[tuple[int, ...], ...]:
    codes = {level: code for code, level in enumerate(levels)}
    groups = each(value, lambda group: names(group, codes))
    names([level for group in groups for level in group], codes)  # none is in two groups
    return tuple(tuple(codes[level] for level in group) for group in groups)
