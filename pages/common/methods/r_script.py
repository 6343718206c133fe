"""The pieces of a script for R."""

from collections.abc import Iterable, Sequence
from typing import Any

from pages.common.locale import _
from pages.common.methods.script import TABLE_FILE, Recipe, literals


def r_script(recipe: Recipe, library: str, body: list[str], cuts_in_order: bool = False) -> list[str]:
    data = recipe.train
    levels = [*(feature.levels for feature in data.features), data.classes or None]
    kinds = ", ".join('"numeric"' if labels is None else '"character"' for labels in levels)
    ranked = {column for column, feature in enumerate(data.features, 1) if feature.ordered}
    return [
        f"library({library})",
        "",
        "rows <- read.csv(",
        f'  "{TABLE_FILE}", fileEncoding = "UTF-8-BOM", na.strings = "",',
        f"  colClasses = c({kinds})",
        ")",
        *(
            f"rows[[{column}]] <- {'ordered' if column in ranked and cuts_in_order else 'factor'}"
            f"(rows[[{column}]], levels = c({literals(labels)}))"
            for column, labels in enumerate(levels, 1)
            if labels is not None
        ),
        "target <- names(rows)[ncol(rows)]",
        'formula <- reformulate(".", target)',
        f"train <- rows[1:{len(data)}, ]  # " + _("the training rows come first"),
        "",
        *body,
    ]


def r_fit(function: str, arguments: list[str]) -> list[str]:
    lines = ["formula", "data = train", *arguments]
    return [f"model <- {function}(", *(f"  {line}," for line in lines[:-1]), f"  {lines[-1]}", ")"]


def r_call(function: str, arguments: dict[str, Any]) -> str:
    """An argument of `r_fit`, with each of its own on a line."""
    given = (f"\n    {name} = {r_value(value)}" for name, value in arguments.items() if value is not None)
    return f"{function}({','.join(given)}\n  )"


def r_value(value: Any) -> str:
    return str(value).upper() if isinstance(value, bool) else str(value)


def r_vector(numbers: Iterable[float]) -> str:
    return f"c({', '.join(map(str, numbers))})"


def r_matrix(rows: Sequence[Sequence[float]], by_row: bool) -> str:
    cells = r_vector(cell for row in rows for cell in row)
    return f"matrix({cells}, nrow = {len(rows)}, byrow = {r_value(by_row)})"
