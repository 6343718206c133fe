"""A widget for each kind of setting."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from engine import Bagging
from pages.common.controls import state
from pages.common.controls.number_box import number_box, plain_number
from pages.common.locale import _
from pages.common.methods.descriptor import ABOVE_ZERO, LEAST_WEIGHT, MOST_WEIGHT, Kind, Setting
from pages.common.wording import escaping

_MOST_CLASS_INPUTS = 12


def setting_widget(setting: Setting, key: str = "setting") -> None:
    """Its label gives the textbook's name, and then the parameter's."""
    lesson = state.lesson()
    field = {
        "label": f"{_(setting.label)} `{setting.name}`",
        "key": f"{key}_{lesson.method}_{setting.name}",
        "value": lesson.setting(setting.name),
        "on_change": partial(state.change_setting, lesson.method, setting.name),
    }
    _WIDGETS[setting.kind](setting, field)


Field = dict[str, Any]  # what every control takes: its label, key, value and on_change


def _select(field: Field, labels: Mapping[Any, str], **changes: Any) -> None:
    state.control(
        st.selectbox, options=list(labels), format_func=labels.get, filter_mode=None, **field | changes
    )


def _choice(setting: Setting, field: Field) -> None:
    _select(field, {option: _(label) for option, label in setting.options.items()})


def _flag(setting: Setting, field: Field) -> None:
    state.control(st.checkbox, **field)


def _number(setting: Setting, field: Field) -> None:
    """An emptied box is None if the method takes that, and else goes back to the default."""
    value, descriptor = field["value"], state.lesson().descriptor
    emptied = None if descriptor.takes(setting.name, None) else descriptor.default(setting.name)
    number = int if setting.kind is Kind.WHOLE else float
    box: Field = field | {
        "on_change": lambda new: field["on_change"](emptied if new is None else number(new)),
        "min_value": number(setting.least if value is None else min(value, setting.least)),
        "max_value": number(max(value or 0, setting.most)),
        "placeholder": _(setting.unset),
    }
    if number is int:
        state.control(partial(st.number_input, value=None), step=1, **box)
    else:
        number_box(optional=True, **box)


def _rows_or_share(setting: Setting, field: Field) -> None:
    default = state.lesson().descriptor.default(setting.name)

    def store(new: float | None) -> None:
        field["on_change"](_count_or_share(setting, new) if new else default)

    if setting.is_share(1):
        advice = _("A share of the training set or, above 1, a number of rows.")
    else:
        advice = _("A number of rows or, below 1, a share of the training set.")
    box: Field = field | {"on_change": store, "placeholder": _(setting.unset), "help": advice}
    number_box(**box, min_value=0, max_value=setting.most, optional=True)


def _count_or_share(setting: Setting, number: float) -> float:
    return number if setting.is_share(number) else int(max(round(number), setting.least))


def _features_drawn(setting: Setting, field: Field) -> None:
    """One of the usual rules, or a number in a box that then appears."""
    value, store, results = field["value"], field["on_change"], state.results()
    method, data = results.method, results.train
    assert isinstance(method, Bagging)
    drawn = method.features_drawn(data)

    def read(text: str) -> float | None:
        """As in scikit-learn, 1 is one feature and 1.0 is all of them."""
        number = plain_number(text)
        return len(data.features) if number == 1 and text.strip() != "1" else number

    rules = {str(rule): rule for rule in setting.options}
    labels = {way: _(setting.options[rule]) for way, rule in rules.items()}
    way = str(value) if value in setting.options else "typed"
    labels["typed"] = _("A number or a share")
    _select(field, labels, value=way, on_change=lambda new: store(rules.get(new, drawn)))
    if way == "typed":
        number_box(
            _("A number of features or, below 1, a share"),
            key=f"{field['key']}_typed",
            value=value,
            on_change=lambda new: store(_count_or_share(setting, new)),
            read=read,
            min_value=ABOVE_ZERO,
            max_value=setting.most,
        )
    st.caption(_("Features drawn: {drawn} of {total}.").format(drawn=drawn, total=len(data.features)))


def _feature_order(setting: Setting, field: Field) -> None:
    results = state.results()
    names = results.names.stable([feature.name for feature in results.train.features])
    changes: Field = {
        "value": [name for name in field["value"] if name in names],
        "on_change": lambda new: field["on_change"](tuple(new)),
    }
    state.control(
        st.multiselect,
        options=names,
        format_func=results.names.shown,
        select_all=False,
        placeholder=_("As in the table"),
        **field | changes,
    )


def _class_inputs(
    field: Field, values: list[float], store: Callable[[int, float], None], **limits: Any
) -> None:
    drawn = state.results()

    def report(code: int, value: float) -> None:
        if state.is_current(drawn):
            store(code, value)

    for code, label in enumerate(drawn.train.classes[:_MOST_CLASS_INPUTS]):
        key = f"{field['key']}_{code}"
        number_box(
            escaping.widget_name(label),
            key=key,
            value=values[code],
            on_change=partial(report, code),
            **limits,
        )


def _class_weights(setting: Setting, field: Field) -> None:
    value, store, results = field["value"], field["on_change"], state.results()
    classes = results.names.stable(results.train.classes)
    labels = {"equal": _("Equal"), "balanced": _("Balanced"), "typed": _("My own")}
    values = {"equal": None, "balanced": "balanced", "typed": tuple((label, 1.0) for label in classes)}
    way = "typed" if isinstance(value, tuple) else value or "equal"
    _select(field, labels, value=way, on_change=lambda new: store(values[new]))
    if way == "typed":

        def weights() -> dict[str, float]:
            now = state.lesson().setting(setting.name)
            typed = dict(now) if isinstance(now, tuple) else {}
            return {label: typed.get(label, 1.0) for label in classes}

        _class_inputs(
            field,
            list(weights().values()),
            lambda code, new: store(tuple((weights() | {classes[code]: new}).items())),
            min_value=LEAST_WEIGHT,
            max_value=MOST_WEIGHT,
        )


def _class_shares(setting: Setting, field: Field) -> None:
    """Changing one share rescales the others, so that they still add up to 1."""
    value, store, k = field["value"], field["on_change"], len(state.results().train.classes)

    def rescale(moved: int, share: float) -> None:
        shares = state.lesson().setting(setting.name) or value
        factor = (1 - share) / (1 - shares[moved])
        store(tuple(share if code == moved else shares[code] * factor for code in range(k)))

    labels = {False: _("As in the table"), True: _("My own")}
    _select(
        field, labels, value=value is not None, on_change=lambda own: store((1 / k,) * k if own else None)
    )
    if value is not None and len(value) == k > 1:
        _class_inputs(field, list(value), rescale, min_value=0.001, max_value=0.999)


def _loss(setting: Setting, field: Field) -> None:
    if field["value"] is not None:
        st.caption(_("A loss matrix is in use. It is edited on the Evaluate page."))
        st.button(_("Remove the loss matrix"), on_click=field["on_change"], args=(None,))


_WIDGETS: dict[Kind, Callable[[Setting, Field], None]] = {
    Kind.CHOICE: _choice,
    Kind.FLAG: _flag,
    Kind.WHOLE: _number,
    Kind.AMOUNT: _number,
    Kind.ROWS_OR_SHARE: _rows_or_share,
    Kind.FEATURES_DRAWN: _features_drawn,
    Kind.FEATURE_ORDER: _feature_order,
    Kind.CLASS_WEIGHTS: _class_weights,
    Kind.CLASS_SHARES: _class_shares,
    Kind.LOSS: _loss,
}
