"""The same tuning as scikit-learn's GridSearchCV, on our folds. No Streamlit."""

from typing import Any

from pages.common.locale import _
from pages.evaluate.tuning.grid import Tuning


def grid_search_text(tuning: Tuning) -> str | None:
    """It continues the method's script, which has X, y and n. None if the library cannot do the same."""
    results, grid = tuning.results, tuning.grid
    descriptor, data = results.lesson.descriptor, results.train
    if not (script := descriptor.script):
        return None
    settings = descriptor.with_defaults(results.settings | grid.cells[0])
    for each in descriptor.offered(data.regression):
        if each.not_in_library and settings[each.name] != descriptor.default(each.name):
            return None
    if (parameters := script.parameters(settings, data)) is None:
        return None
    tried: dict[str, list[Any]] = {}
    for name, values in zip(grid.names, grid.values, strict=True):
        # An ensemble may hand a setting on to its trees, and a library may count it in other units.
        own = name if f"estimator__{name}" not in parameters else f"estimator__{name}"
        each_value = (script.parameters(settings | {name: value}, data) or {} for value in values)
        tried[own] = [each.get(own, value) for each, value in zip(each_value, values, strict=True)]
    scoring = "neg_mean_squared_error" if data.regression else "accuracy"
    error = "-search.best_score_" if data.regression else "1 - search.best_score_"
    lines = [
        "from sklearn.model_selection import GridSearchCV, PredefinedSplit",
        "",
        *script.call(settings, data),
        "grid = {",
        *(f"    {name!r}: {values!r}," for name, values in tried.items()),
        "}",
        "# " + _("the fold of each training row"),
        f"folds = {results.folds.numbers.tolist()}",
        f"search = GridSearchCV(model, grid, scoring={scoring!r}, cv=PredefinedSplit(folds))",
        "search.fit(X[:n], y[:n])",
        f"print(search.best_params_, {error})",
    ]
    return "\n".join(lines)
