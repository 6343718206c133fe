"""The view on which a version 1 link opens. Whoever changes a default or moves a view key says so here."""

from dataclasses import replace

from pages.common.formats.screen import Screen
from pages.common.lesson.plane import RANKED
from pages.common.lesson.results import Results
from pages.common.lesson.view import KEYS

# A tab that is now elsewhere: its old key and id, and its page's path with the view that shows it there.
MOVED_TABS: dict[tuple[str, str], tuple[str, dict[str, str]]] = {
    # A booster's importance was its total gain. Any other model passes over that kind.
    ("evaluate.tab", "importance"): (
        "interpret",
        {"interpret.tab": "importance", "interpret.importance": "total_gain"},
    ),
}
# A choice within such a tab that is now a step of its player.
_MOVED_STEPS = {("evaluate.importance", "permutation"): {"ranking_step": 1}}
# A view key's new name; None if it has lost its meaning.
RENAMED_KEYS: dict[str, str | None] = {"evaluate.importance": None}

_DEFAULTS = {
    "boundaries.show": "vote",
    "categories.measure": "gini",
    "categories.tab": "groupings",
    "compare.tab": "trees",
    "evaluate.importance": "impurity",
    "evaluate.tab": "errors",
    "impurity.chord": "gini",
    "impurity.counts": "gini",
    "impurity.error": "error",
    "impurity.tab": "curves",
    "impurity.typed": "1 3\n2 1",
    "predict.part": "case",
    "predict.row": "1",
    "pruning.at": "start",
    "pruning.more": "1",
    "pruning.tab": "none",
}
_EXERCISES = (
    "impurity-split-thresholds-root-regression-prediction-pruning-matrix-adaboost-boosting-xgboost-vote"
)


def _by_lesson(screen: Screen, results: Results) -> dict[str, str]:
    """Defaults that depended on the lesson. They are always stated, since no key knows today's."""
    view = {"evaluate.rows": "held_out" if len(results.test) else "training"}
    if len(results.test) and screen.view.get("evaluate.tab") == "setting":
        view["evaluate.judge"] = "held_out"
    if len(results.train.features) > 2 and not screen.lesson.axes:
        view |= {"pruning.axes": RANKED, "ensembles.axes": RANKED}
    if len(results.train.features) > 2 and screen.lesson.descriptor.rounds:
        view["ensembles.plane"] = "slice"
    return view


def with_old_view(screen: Screen, results: Results) -> Screen:
    if screen.stop and not (screen.view or screen.steps):
        return screen  # its stop has the view

    def of_page(view: dict[str, str]) -> dict[str, str]:
        return {name: text for name, text in view.items() if name.startswith(f"{screen.page}.")}

    steps = screen.steps
    page, stated = screen.page, of_page(_by_lesson(screen, results)) | screen.view
    view = of_page(_DEFAULTS) | stated
    for (name, tab), (new_page, new_view) in MOVED_TABS.items():
        if view.get(name) == tab:
            del view[name]
            page, stated, view = new_page, stated | new_view, view | new_view
            steps = next((moved for choice, moved in _MOVED_STEPS.items() if choice in view.items()), {})
    kept = {}
    for name, text in view.items():
        new_name = RENAMED_KEYS.get(name, name)
        left_behind = page != screen.page and (new_name or "").startswith(f"{screen.page}.")
        if new_name and not left_behind and (name in stated or _has_changed(new_name, text)):
            kept[new_name] = text
    return replace(screen, page=page, view=kept, steps=dict(steps))


def with_old_sheet(screen: Screen) -> Screen:
    """A numbered sheet that names no kinds of exercise had all that there were."""
    return replace(screen, sheet={"sheet_kinds": _EXERCISES} | screen.sheet) if screen.sheet else screen


def _has_changed(name: str, default: str) -> bool:
    return name in KEYS and KEYS[name].read(default) != KEYS[name].read(None)
