"""R scripts for the lessons of rpart, C5.0 and C4.5."""

from collections.abc import Iterable, Sequence
from typing import Any

from pages.lesson.results import ONE_PASS, Results
from pages.locale import _
from pages.methods.code_table import TABLE_FILE, alpha_within, literals, opening, pruning_not_carried


def rpart(results: Results) -> list[str]:
    lesson, regression = results.lesson, results.train.regression
    names = ("cp", "minsplit", "minbucket", "maxdepth", "maxsurrogate")
    control = {name: lesson.setting(name) for name in names}
    differences = [_("Where two splits tie, rounding may make R choose the other one.")]
    pruning = []
    if results.choice is not None:
        path = results.path
        if results.pruning == ONE_PASS and path.n_leaves[results.step] <= results.tree.n_leaves:
            cp = alpha_within(path, results.step) / float(path.node_risks[0] or 1)
            pruning.append(f"model <- prune(model, cp = {cp})")
        else:
            differences.append(pruning_not_carried())
    arguments = [
        f'method = "{"anova" if regression else "class"}"',
        _call("control = rpart.control", control),
    ]
    if not regression:
        prior, loss = lesson.setting("prior"), lesson.setting("loss")
        parms = {"split": f'"{lesson.setting("split")}"', "prior": prior and _vector(prior)}
        arguments.append(_call("parms = list", parms | {"loss": loss and _matrix(loss, by_row=True)}))
    kind = "vector" if regression else "class"
    ending = ["print(model)", f'predictions <- predict(model, rows, type = "{kind}")']
    return _script(results, "rpart", differences, _fit("rpart", arguments) + pruning + ending)


def c50(results: Results) -> list[str]:
    setting = results.lesson.setting
    control = {
        "subset": setting("subset"),
        "winnow": setting("winnow"),
        "noGlobalPruning": not setting("global_pruning"),
        "CF": setting("confidence"),
        "minCases": setting("min_cases"),
        "earlyStopping": setting("early_stopping"),
    }
    arguments = [f"trials = {setting('scored_splits')}", f"rules = {_value(setting('rules'))}"]
    arguments.append(_call("control = C5.0Control", control))
    costs = []
    if loss := setting("loss"):
        costs = [
            f"costs <- {_matrix(loss, by_row=False)}  # " + _("C50 has the true class in the columns"),
            "dimnames(costs) <- rep(list(levels(train[[target]])), 2)",
        ]
        arguments.append("costs = costs")
    differences = [
        _(
            "SplitLab's rules, winnowing, costs and early end of boosting follow published descriptions, "
            "and can differ from C5.0's own."
        ),
        _("C5.0 may refuse labels that hold punctuation or accents."),
        *([pruning_not_carried()] if results.choice is not None else []),
    ]
    ending = ["print(summary(model))", "predictions <- predict(model, rows)"]
    return _script(results, "C50", differences, costs + _fit("C5.0", arguments) + ending)


def j48(results: Results) -> list[str]:
    setting = results.lesson.setting
    control = {"M": setting("min_cases"), "B": not setting("multiway")}
    pruning = {"C": setting("confidence"), "S": not setting("subtree_raising")}
    control |= pruning if setting("pruned") else {"U": True}
    differences = [
        _("RWeka needs Java. SplitLab follows Weka 3.6, and a later J48 may differ in details."),
        *([pruning_not_carried()] if results.choice is not None else []),
    ]
    fit = _fit("J48", ["na.action = na.pass", _call("control = Weka_control", control)])
    return _script(
        results, "RWeka", differences, [*fit, "print(model)", "predictions <- predict(model, rows)"]
    )


def _script(results: Results, library: str, differences: list[str], body: list[str]) -> list[str]:
    data = results.train
    levels = [*(feature.levels for feature in data.features), data.classes or None]
    kinds = ", ".join('"numeric"' if labels is None else '"character"' for labels in levels)
    return [
        *opening(results, differences),
        "",
        f"library({library})",
        "",
        "rows <- read.csv(",
        f'  "{TABLE_FILE}", fileEncoding = "UTF-8-BOM", na.strings = "",',
        f"  colClasses = c({kinds})",
        ")",
        *(
            f"rows[[{column}]] <- factor(rows[[{column}]], levels = c({literals(labels)}))"
            for column, labels in enumerate(levels, 1)
            if labels is not None
        ),
        "target <- names(rows)[ncol(rows)]",
        f"train <- rows[1:{len(data)}, ]  # " + _("the training rows come first"),
        "",
        *body,
    ]


def _fit(function: str, arguments: list[str]) -> list[str]:
    lines = ['reformulate(".", target)', "data = train", *arguments]
    return [f"model <- {function}(", *(f"  {line}," for line in lines[:-1]), f"  {lines[-1]}", ")"]


def _call(function: str, arguments: dict[str, Any]) -> str:
    given = (f"{name} = {_value(value)}" for name, value in arguments.items() if value is not None)
    return f"{function}({', '.join(given)})"


def _value(value: Any) -> str:
    return str(value).upper() if isinstance(value, bool) else str(value)


def _vector(numbers: Iterable[float]) -> str:
    return f"c({', '.join(map(str, numbers))})"


def _matrix(rows: Sequence[Sequence[float]], by_row: bool) -> str:
    cells = _vector(cell for row in rows for cell in row)
    return f"matrix({cells}, nrow = {len(rows)}, byrow = {_value(by_row)})"
