"""Evaluate: is the model any good, and can it be improved?"""

from collections.abc import Callable
from functools import partial

from pages.common.controls import state, view
from pages.common.lesson.results import Results
from pages.common.locale import N_, _
from pages.evaluate.display import TAB
from pages.evaluate.importances import show_importances
from pages.evaluate.losses import show_losses
from pages.evaluate.scores import show_errors, show_roc
from pages.evaluate.validation_curve import show_validation_curve

_PARTS: dict[str, tuple[str, Callable[[Results], None]]] = {
    "errors": (N_("Errors"), show_errors),
    "roc": (N_("ROC curve"), show_roc),
    "importance": (N_("Feature importance"), show_importances),
    "setting": (N_("Vary a setting"), show_validation_curve),
    "loss": (N_("Loss matrix"), show_losses),
}
_FOR_CLASSES = ("roc", "loss")


def show() -> None:
    results = state.results()
    unfit = _FOR_CLASSES if results.train.regression else ()
    parts = {
        part: (_(title), partial(draw, results))
        for part, (title, draw) in _PARTS.items()
        if part not in unfit
    }
    view.tabs(TAB, parts)
