"""A widget for each kind of setting."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.controls import state
from pages.locale import _
from pages.methods.descriptor import LEAST_WEIGHT, MOST_WEIGHT, Kind, Setting
from pages.wording import escaping

_MOST_CLASS_INPUTS = 12


def setting_widget(setting: Setting, key: str = "setting") -> None:
    """The tooltip gives the parameter's name in code."""
    lesson = state.lesson()

    def store(value: Any) -> None:
        state.change(state.lesson().with_setting(setting.name, value))

    show = partial(
        state.control,
        label=_(setting.label),
        key=f"{key}_{lesson.method}_{setting.name}",
        value=lesson.setting(setting.name),
        on_change=store,
        help=f"`{setting.name}`",
    )
    _WIDGETS[setting.kind](setting, show, store)


Show = Callable[..., None]
Store = Callable[[Any], None]


def _choice(setting: Setting, show: Show, store: Store) -> None:
    labels = {option: _(label) for option, label in setting.options.items()}
    show(st.selectbox, options=list(labels), format_func=labels.get, filter_mode=None)


def _flag(setting: Setting, show: Show, store: Store) -> None:
    show(st.checkbox)


def _number(setting: Setting, show: Show, store: Store) -> None:
    number = int if setting.kind is Kind.WHOLE else float
    value, default = state.lesson().setting(setting.name), state.lesson().descriptor.default(setting.name)
    show(
        partial(st.number_input, value=None),  # which lets the box be emptied
        value=value if value is None else number(value),
        on_change=lambda new: store(default if new is None else new),
        min_value=number(setting.least if value is None else min(value, setting.least)),
        max_value=number(max(value or 0, setting.most)),
        step=1 if number is int else 0.01,
        format="%d" if number is int else "%g",
        placeholder=_(setting.unset),
    )


def _rows_or_share(setting: Setting, show: Show, store: Store) -> None:
    show(
        st.number_input,
        value=float(state.lesson().setting(setting.name)),
        on_change=lambda new: store(new if 0 < new < 1 else int(max(round(new), setting.least))),
        min_value=0.0,
        max_value=setting.most,
        step=1.0,
        format="%g",
        help=f"`{setting.name}`. " + _("A number below 1 is a share of all the rows."),
    )


def _feature_order(setting: Setting, show: Show, store: Store) -> None:
    names = [feature.name for feature in state.results().train.features]
    value = [name for name in state.lesson().setting(setting.name) if name in names]
    show(
        st.multiselect,
        value=value,
        options=names,
        select_all=False,
        on_change=lambda new: store(tuple(new)),
        placeholder=_("As in the table"),
    )


def _class_inputs(name: str, values: list[float], store: Callable[[list[float]], None], least: float) -> None:
    for code, label in enumerate(state.results().train.classes[:_MOST_CLASS_INPUTS]):
        state.control(
            st.number_input,
            escaping.label(label),
            key=f"{name}_{code}",
            value=max(float(values[code]), least),
            on_change=partial(lambda code, new: store([*values[:code], new, *values[code + 1 :]]), code),
            min_value=least,
            max_value=MOST_WEIGHT,
            step=0.1,
            format="%.4g",
        )


def _class_weights(setting: Setting, show: Show, store: Store) -> None:
    value, classes = state.lesson().setting(setting.name), state.results().train.classes
    labels = {"equal": _("Equal"), "balanced": _("Balanced"), "typed": _("My own")}
    values = {"equal": None, "balanced": "balanced", "typed": tuple((label, 1.0) for label in classes)}
    way = "typed" if isinstance(value, tuple) else value or "equal"
    show(
        st.selectbox,
        value=way,
        options=list(labels),
        format_func=labels.get,
        on_change=lambda new: store(values[new]),
    )
    if way == "typed":
        weights = [dict(value).get(label, 1.0) for label in classes]
        _class_inputs(
            setting.name, weights, lambda new: store(tuple(zip(classes, new, strict=True))), LEAST_WEIGHT
        )


def _class_shares(setting: Setting, show: Show, store: Store) -> None:
    """Changing one share rescales the others, so that they still add up to 1."""
    value, k = state.lesson().setting(setting.name), len(state.results().train.classes)
    labels = {False: _("As in the table"), True: _("My own")}

    def rescale(new: list[float]) -> None:
        moved = max(range(k), key=lambda code: abs(new[code] - value[code]))
        share = min(new[moved], 0.999) if k > 1 else 1.0
        store(
            tuple(
                share if code == moved else value[code] * (1 - share) / (1 - value[moved])
                for code in range(k)
            )
        )

    show(
        st.selectbox,
        value=value is not None,
        options=list(labels),
        format_func=labels.get,
        on_change=lambda own: store((1 / k,) * k if own else None),
    )
    if value is not None and len(value) == k:
        _class_inputs(setting.name, list(value), rescale, 0.001)


def _loss(setting: Setting, show: Show, store: Store) -> None:
    if state.lesson().setting(setting.name) is not None:
        st.caption(_("A loss matrix is in use. It is edited on the Evaluate page."))
        st.button(_("Remove the loss matrix"), on_click=store, args=(None,))


_WIDGETS: dict[Kind, Callable[[Setting, Show, Store], None]] = {
    Kind.CHOICE: _choice,
    Kind.FLAG: _flag,
    Kind.WHOLE: _number,
    Kind.AMOUNT: _number,
    Kind.ROWS_OR_SHARE: _rows_or_share,
    Kind.FEATURE_ORDER: _feature_order,
    Kind.CLASS_WEIGHTS: _class_weights,
    Kind.CLASS_SHARES: _class_shares,
    Kind.LOSS: _loss,
}
