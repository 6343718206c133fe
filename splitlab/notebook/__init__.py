"""A fitted model, explained in a notebook's cell."""

from typing import TYPE_CHECKING, Any

from splitlab.extras import check_not_hidden, notebook_extra

if TYPE_CHECKING:
    from splitlab.notebook.view import View


def explain(
    fitted: Any,
    X: Any = None,
    y: Any = None,
    *,
    sample_weight: Any = None,
    tree: int | None = None,
    X_test: Any = None,
    y_test: Any = None,
    lang: str = "en",
) -> "View":
    """Show how a tree, a forest or a booster was built, split by split and round by round.

    fitted: a model of SplitLab, scikit-learn, XGBoost, LightGBM or CatBoost, also as the end of a Pipeline
        or the best of a search. That very model is explained, not a refit.
    X, y, sample_weight: what was given to `fit`. A SplitLab model holds its own, so it needs none.
    tree: of a model of several trees, the one to open, from 0. `view.model` is then that tree.
    X_test, y_test: rows that it has not seen, for the permutation importance.
    lang: "en" or "es".

    The view shows itself as a cell's value. `view.model` is the SplitLab model with the same splits, and
    `view.save("lesson.html")` writes a page that works offline.
    """
    check_not_hidden()
    with notebook_extra("splitlab.explain"):
        from splitlab.notebook.view import View
    from pages.common.locale import speaking
    from splitlab.notebook.subject import subject_of, with_test_set

    with speaking(lang):
        subject = subject_of(fitted, X, y, sample_weight, tree)
        return View(with_test_set(subject, fitted, X_test, y_test), lang)
