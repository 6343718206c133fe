"""A tree with no table: its drawing, its partition, and the way of a typed case."""

import json
import math
from functools import partial

import numpy as np
import streamlit as st

from engine.arrays import Floats
from engine.explain.given import way_of
from engine.tree import Tree
from pages.common.controls import state, view
from pages.common.controls.number_box import number_box
from pages.common.controls.static import show_chart, show_html
from pages.common.figures import markup
from pages.common.figures.tree import TreeView, static_tree
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.splits import condition_text, prediction_text
from pages.common.wording.text import shorten
from pages.given.display import ACROSS, CASE, UP, alone_axes
from pages.given.partition import partition_chart

_HEIGHT = 380
_MOST_INPUTS = 8  # with more features, only those are offered that the case has met


def show_alone(tree: Tree) -> None:
    case, features = _case(tree), tree.data.features
    way = way_of(tree, case)
    followed = TreeView(tree, trail=way, focus=way[-1] if len(way) > 1 else None, height=_HEIGHT)
    drawing, partition = st.columns([5, 4])
    with drawing:
        show_html(static_tree(followed))
    if features:
        with partition:
            chart, note = partition_chart(tree, _axes(tree), case)
            height = _HEIGHT - 70 * (len(features) > 2)
            show_chart(chart, key="given_partition", height=height, below=[markup.aside(note)])
    met = dict.fromkeys(tree.features[way][~tree.is_leaf[way]].tolist())
    show_html([markup.lead(*_outcome(tree, way))])
    with st.container(horizontal=True, gap="small"):
        for feature in range(len(features)) if len(features) <= _MOST_INPUTS else met:
            _input(tree, feature, case[feature])


def _axes(tree: Tree) -> tuple[int, ...]:
    names = {str(j): feature.name for j, feature in enumerate(tree.data.features)}
    if len(names) > 2:
        with st.container(horizontal=True, gap="xsmall"):
            across = view.pick(
                st.selectbox, _("Horizontal axis"), ACROSS, names, label_visibility="collapsed"
            )
            del names[across]
            view.pick(st.selectbox, _("Vertical axis"), UP, names, label_visibility="collapsed")
    return alone_axes(tree, view.current())


def _typed() -> dict[str, object]:
    try:
        typed = json.loads(view.get(CASE), parse_int=float)
    except (ValueError, RecursionError):
        return {}
    return typed if isinstance(typed, dict) else {}


def _type(name: str, value: object) -> None:
    view.choose(CASE, json.dumps(_typed() | {name: value}, separators=(",", ":")))


def _case(tree: Tree) -> Floats:
    case, typed = np.full(len(tree.data.features), np.nan), _typed()
    for j, feature in enumerate(tree.data.features):
        value = typed.get(feature.name)
        if feature.levels is None and isinstance(value, float) and math.isfinite(value):
            case[j] = value
        elif feature.levels and value in feature.levels:
            case[j] = feature.levels.index(value)
    return case


def _input(tree: Tree, position: int, value: float) -> None:
    feature, known = tree.data.features[position], not math.isnan(value)
    label = escaping.widget_name(shorten(feature.name, 24))
    box = {"on_change": partial(_type, feature.name), "width": 150}
    if feature.levels is None:
        key = f"given_number_{position}"
        number_box(label, key=key, value=float(value) if known else None, optional=True, **box)  # type: ignore[arg-type]
    else:
        level = feature.levels[int(value)] if known else None
        options = {"options": feature.levels, "index": None, "placeholder": ""}
        state.control(st.selectbox, label, key=f"given_level_{position}", value=level, **box, **options)  # type: ignore[arg-type]


def _outcome(tree: Tree, way: list[int]) -> tuple[str, str]:
    conditions = " → ".join(condition_text(tree.data, tree.condition(node)) for node in way[1:])
    if tree.is_leaf[end := way[-1]]:
        return _("Prediction: {prediction}.").format(
            prediction=prediction_text(tree.data, tree.predictions[end])
        ), conditions
    sentence = _("To predict a case, give its {feature} below.")
    return sentence.format(feature=tree.data.features[tree.features[end]].name), conditions
