"""A visitor who wanders: any page, any tab, any step, with every panel open."""

import contextlib
from unittest import mock

import streamlit as st
from streamlit.testing.v1 import AppTest

from engine import Cart
from pages import registry
from pages.common.controls import state, view
from pages.common.methods import METHODS
from pages.common.methods.descriptor import Kind
from pages.common.visit.value import Visit
from tests.pages.lessons import few_rounds

PAGES = [page.folder for page in registry.PAGES.values() if page.listed]
_PATHS = {page.folder: path for path, page in registry.PAGES.items()}


def page_app(page, lesson=None, **choices):
    """One page inside the shell, not yet run. `choices` are its view choices, such as tab="counts"."""
    script = (
        "from pages.common.controls.page import show_page\nfrom pages.registry import PAGES\n"
        "from pages.shell import layout\nlayout.begin()\n"
        f"layout.surround(lambda: show_page(PAGES[{_PATHS[page]!r}]))"
    )
    app = AppTest.from_string(script, default_timeout=300)
    app.session_state["visit"] = Visit(lesson=lesson) if lesson else Visit()
    app.session_state["visit"].view = {f"{page}.{key.rstrip('_')}": value for key, value in choices.items()}
    return app


def checked(app):
    """Run the app, or the widget that was just changed."""
    app = app.run()
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
    return app


@contextlib.contextmanager
def wandering(chance):
    expander, kept = st.expander, {}

    def any_choice(key, ids):
        if kept.get(key.name) not in ids:
            kept[key.name] = chance.choice(list(ids))
        state.visit().view[key.name] = kept[key.name]
        return kept[key.name]

    with (
        mock.patch.object(view, "chosen", any_choice),
        mock.patch.object(state, "step", lambda *_name: int(chance.expovariate(1 / 60))),
        mock.patch.object(st, "expander", lambda label, **rest: expander(label, **rest | {"expanded": True})),
    ):
        yield


def random_settings(chance, method, data):
    k, names = len(data.classes), [feature.name for feature in data.features]
    values = {
        Kind.CHOICE: lambda setting: chance.choice(list(setting.options)),
        Kind.FLAG: lambda _: chance.random() < 0.5,
        Kind.WHOLE: lambda setting: int(min(setting.least + chance.choice([0, 1, 3]), setting.most)),
        Kind.AMOUNT: lambda setting: min(max(chance.choice([0, 0.02, 0.4, 1]), setting.least), setting.most),
        Kind.ROWS_OR_SHARE: lambda _: chance.choice([2, 5, 1000, 0.1, 0.6]),
        Kind.FEATURES_DRAWN: lambda setting: chance.choice([*setting.options, 1, 6, 0.5]),
        Kind.FEATURE_ORDER: lambda _: tuple(chance.sample(names, len(names))),
        Kind.CLASS_WEIGHTS: lambda _: chance.choice(["balanced", ((data.classes[0], 3.0),)]),
        Kind.CLASS_SHARES: lambda _: (1 / k,) * k,
        Kind.TREE: lambda _: str(
            Cart(criterion="gini" if k else "squared_error", max_depth=2).learn(data, {})
        ),
        Kind.LOSS: lambda _: tuple(tuple(float(a != b) * (1 + a) for b in range(k)) for a in range(k)),
    }
    offered = METHODS[method].offered(data.regression)
    drawn = {
        each.name: values[each.kind](each)
        for each in offered
        if chance.random() < 0.3 or each.kind is Kind.TREE
    }
    return tuple((few_rounds(method) | drawn).items())


def touch_a_control(chance, app):
    """Press a button, tick a box or pick an option of the page, if it has any."""
    moves = [button.click for button in app.main.button if not button.disabled]
    boxes = [box for box in (*app.main.checkbox, *app.main.toggle) if not box.disabled]
    moves += [lambda box=box: box.set_value(not box.value) for box in boxes]
    if moves:
        chance.choice(moves)()
