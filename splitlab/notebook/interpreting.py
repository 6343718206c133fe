"""The Interpret page in a notebook, where one box a tab stands for the page's widgets."""

from dataclasses import replace
from itertools import product

from engine.explain.rankings import importance_kinds
from pages.common.lesson.playback import Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import View
from pages.common.locale import _
from pages.common.wording.importance import importance_name
from pages.interpret import display
from pages.interpret.rankings import can_refit

_AT_ONCE = 2_000_000  # trees × rows × features that cross-validation may grow unasked

Views = dict[str, View]  # by the name of each option in the box


def curves(results: Results) -> Views:
    """A feature and, of more than two classes, a class."""
    data, codes, views = results.train, display.curve_classes(results), {}
    for name, code in product(display.features_on_offer(results), codes if len(codes) > 2 else [""]):
        label = f"{name} · {data.classes[int(code)]}" if code else name
        views[label] = View({display.FEATURE.name: name, display.CLASS.name: code})
    return views


def curve_clip(results: Results, view: View) -> Clip:
    playback = display.dependence_display(results, view)
    assert isinstance(playback, Playback)
    return playback.clip()


def rankings(results: Results) -> Views:
    """Each kind of importance, and then the first with a column of noise."""
    views = {
        importance_name(kind): View({display.KIND.name: kind}) for kind in importance_kinds(results.chosen)
    }
    if can_refit(results):
        views[_("Add a column of noise")] = View({display.NOISE.name: display.NOISE.on})
    return views


def rankings_clip(results: Results, view: View) -> Clip:
    by_folds = results.lesson.folds * len(results.chosen.trees) * results.train.values.size <= _AT_ONCE
    clip = display.importance_playback(results, view, by_folds).clip()
    if display.chosen_rankings(results, view, by_folds).can_shuffle:
        return clip
    return replace(clip, note=_("For the permutation importance, pass X_test and y_test to explain."))
