"""What takes the place of pruning in a forest or a booster."""

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.static import show_lead
from pages.common.lesson.results import Results
from pages.common.locale import N_, _

_BY_GAMMA = N_("Splits that gain less are pruned, from the leaves up. Step through shows which.")
_PENALTY = N_("A larger penalty shrinks every leaf value towards 0.")
_SMALLER = N_("A lower limit keeps each tree small.")
_LARGER_LEAVES = N_("A higher minimum keeps a leaf from fitting a few odd rows.")
_REMEDIES = {
    "learning_rate": N_("Smaller steps overfit more slowly, but need more rounds."),
    "max_depth": _SMALLER,
    "num_leaves": _SMALLER,
    "min_samples_leaf": _LARGER_LEAVES,
    "min_child_samples": _LARGER_LEAVES,
    "reg_lambda": _PENALTY,
    "l2_leaf_reg": _PENALTY,
}


def show_instead(results: Results) -> None:
    """It fits nothing."""
    descriptor = results.lesson.descriptor
    assert descriptor.rounds
    remedies = {"gamma": _BY_GAMMA, "n_estimators": descriptor.rounds.more_rounds} | _REMEDIES
    show_lead(_(descriptor.rounds.unpruned), _("These settings do the work of pruning."))
    settings = {each.name: each for each in descriptor.offered(results.train.regression)}
    for name in (name for name in remedies if name in settings):
        remedy, action = st.columns([3, 1], vertical_alignment="center")
        with remedy:
            show_lead(_(settings[name].label), _(remedies[name]))
        label = _("Vary {setting}").format(setting=f"`{name}`")
        action.button(label, on_click=_vary, args=(name,), width="stretch")
    st.button(_("Prune a single CART tree instead"), on_click=state.change_method, args=("cart",))


def _vary(name: str) -> None:
    choices = {"tab": "setting", "setting": name, "values": "", "second": "", "judge": "cross"}
    view.go_to("evaluate", {f"evaluate.{key}": choice for key, choice in choices.items()})
