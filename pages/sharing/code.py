"""A lesson as code for its method's usual library, with the table that the code reads."""

import pandas as pd

from pages.lesson.results import Results
from pages.methods.script import Recipe
from pages.wording import escaping


def script_text(results: Results) -> str:
    lesson, pruned = results.lesson, results.choice is not None
    assert lesson.descriptor.script
    recipe = Recipe(
        settings={each.name: lesson.setting(each.name) for each in lesson.descriptor.settings},
        train=results.train,
        target=results.problem.target,
        has_test=bool(len(results.test)),
        tree=results.tree,
        imposed=bool(lesson.imposed),
        pruned=pruned,
        path=results.path if pruned and results.pruning in results.path_methods else None,
        step=results.choice or 0,
    )
    return "\n".join([*lesson.descriptor.script.lines(recipe), ""])


def table_csv(results: Results) -> bytes:
    """The features and then the target; the training rows and then those held out."""
    problem = results.problem
    parts = [(problem.X, problem.y), (problem.X_test, problem.y_test)]
    rows = pd.concat([pd.concat([X, y], axis=1) for X, y in parts if len(y)], ignore_index=True)
    return escaping.spreadsheet(rows)
