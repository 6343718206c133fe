"""The words and tables of the sections below the Pruning page's player."""

from functools import partial

import pandas as pd
from markupsafe import Markup

from engine.evaluation.cross_validation import Folds, ValidatedPath
from engine.explain.curves import ErrorMeasure, path_measure
from engine.explain.links import Links, links_of
from engine.pruning.cost_complexity import PruningPath
from engine.pruning.scales import Scale
from pages.common.figures import markup
from pages.common.figures.errors import measured_text
from pages.common.locale import _
from pages.common.wording.numbers import count, decimal, in_full
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import leaves_text

_MOST_ROWS = 15


def heading(words: str) -> Markup:
    return markup.text(Markup("<strong>{}</strong>").format(words))


def _price_text(links: Links, step: int, scale: Scale) -> str:
    price = links.price(step, scale)
    return "–" if price is None else in_full(price)


def validation_words(path: PruningPath, validated: ValidatedPath, folds: Folds) -> list[Markup]:
    least, simplest = validated.minimum, validated.one_standard_error
    measure = path_measure(path, validated)
    write = partial(measured_text, measure=measure)
    how = _(
        "The training rows are dealt into {n} folds. Each fold is predicted by a tree that was grown on the "
        "others and pruned at the same α per row."
    )
    rule = _(
        "The lowest error is {error}, with {leaves}. Its standard error is {spread}, so any error up to "
        "{error} + {spread} = {limit} may be just as good. The smallest such tree has {fewest}: "
        "that is the one-standard-error rule."
    ).format(
        error=write(validated.errors[least]),
        spread=write(validated.standard_errors[least]),
        limit=write(validated.limit),
        leaves=leaves_text(int(path.n_leaves[least])),
        fewest=leaves_text(int(path.n_leaves[simplest])),
    )
    asides = [phrase(note) for note in folds.notes]
    if measure is ErrorMeasure.LOSS:
        asides.append(_("Each mistake counts by its loss."))
    elif measure is ErrorMeasure.WEIGHTED_RATE:
        asides.append(_("Each mistake counts by its class's weight."))
    return [markup.text(how.format(n=len(folds))), markup.text(rule), *map(markup.aside, asides)]


def subtree_frame(path: PruningPath, validated: ValidatedPath) -> pd.DataFrame:
    links, steps = links_of(path), range(len(path))
    prices = {
        scale.name.lower(): [links.price(step, scale) for step in steps]
        for scale in Scale
        if scale.fits(path)
    }
    errors = {"cv_error": validated.errors, "cv_se": validated.standard_errors}
    return pd.DataFrame({"leaves": path.n_leaves, "risk": path.risks} | prices | errors)


def subtree_table(path: PruningPath, validated: ValidatedPath, current: int) -> list[Markup]:
    """The smallest subtrees, the two that cross-validation picks and the one in view."""
    marks = [
        (validated.minimum, _("minimum")),
        (validated.one_standard_error, _("one SE")),
        (current, _("in view")),
    ]
    steps = sorted({*range(len(path))[-_MOST_ROWS:], *dict(marks)}, reverse=True)
    scales = [scale for scale in Scale if scale.fits(path)]
    links, write, rows = links_of(path), partial(measured_text, measure=path_measure(path, validated)), []
    for step in steps:
        error, spread = (write(each[step]) for each in (validated.errors, validated.standard_errors))
        cells = [
            ", ".join(mark for at, mark in marks if at == step),
            str(path.n_leaves[step]),
            *(_price_text(links, step, scale) for scale in scales),
            f"{error} ± {spread}",
        ]
        rows.append(markup.row(cells, 1, "strong" if step == current else ""))
    table = markup.table(["", _("Leaves"), *scales, _("Cross-validation error")], rows, 1)
    more = _("{shown} of {total} subtrees are shown.").format(shown=len(steps), total=len(path))
    return [*table, markup.aside(f"{_rounded_up()} {more if len(steps) < len(path) else ''}")]


def _rounded_up() -> str:
    return _("Each price of a leaf is rounded up where it must be, so that typing it gives that row's tree.")


def scale_words(by_cp: PruningPath, by_impurity: PruningPath, value: float) -> list[Markup]:
    root, n = Scale.CP.unit(by_cp), Scale.CCP_ALPHA.unit(by_impurity)
    scale = _(
        "The scales differ. rpart multiplies cp by the root's risk, and scikit-learn multiplies ccp_alpha "
        "by the number of rows. Here cp = {value} means α = {value} × {root} = {by_cp}, while "
        "ccp_alpha = {value} means α = {value} × {n} = {by_rows}."
    ).format(
        value=decimal(value, 6),
        root=count(root),
        n=count(n),
        by_cp=decimal(value * root),
        by_rows=decimal(value * n),
    )
    risk = _(
        "The risks differ. rpart counts mistakes ({mistakes} at the root), and scikit-learn sums the "
        "impurity ({impurity}). A split that makes leaves purer without changing any answer is worth "
        "something only to scikit-learn, so even the same α can give two trees."
    ).format(mistakes=count(by_cp.node_risks[0]), impurity=count(by_impurity.node_risks[0]))
    if by_cp.tree.loss is not None:
        risk = _(
            "The risks differ. rpart sums the loss ({loss} at the root), and scikit-learn the impurity "
            "({impurity}), so even the same α can give two trees."
        ).format(loss=count(by_cp.node_risks[0]), impurity=count(by_impurity.node_risks[0]))
    if by_cp.tree.data.regression:
        risk = _("In regression both prune by the sum of squares, so one converts into the other exactly.")
    rule = _(
        "The rules differ. scikit-learn finds the subtree of least cost. rpart makes one pass from the "
        "leaves up and looks only at each node's children, so it can miss that subtree."
    )
    same_tree = _(
        "All of these prune the tree that was grown here. The two programs also grow by different defaults."
    )
    return [*map(markup.text, (scale, risk, rule)), markup.aside(same_tree)]


def scale_card(path: PruningPath, scale: Scale, alpha: float, method: str) -> list[Markup]:
    step = path.step(alpha)
    facts = [
        ("α", in_full(Scale.ALPHA.value_for(path, step, alpha))),
        (_("Leaves"), str(path.n_leaves[step])),
        (_("Cost"), decimal(path.risks[step] + alpha * path.n_leaves[step])),
    ]
    title = f"{scale} = {in_full(scale.value_for(path, step, alpha))}"
    return [heading(title), markup.aside(method), *markup.table([], [markup.row(fact, 1) for fact in facts])]


def cp_table(table: pd.DataFrame, path: PruningPath) -> list[Markup]:
    """The column names are the program's own. The index is the step of `path`."""
    shown, links = table.head(2 * _MOST_ROWS), links_of(path)
    rows = [
        markup.row([_price_text(links, step, Scale.CP), *(decimal(value, 5) for value in values)], 0)
        for step, _cp, *values in shown.itertuples()
    ]
    more = _("{shown} of {total} subtrees are shown.").format(shown=len(shown), total=len(table))
    meaning = _(
        "The cp table has a row for each subtree, up to the method's own. Errors are relative to the root's: "
        "rel error on the training rows, xerror by cross-validation, and xstd is its standard error. "
        "R draws other folds, unless you give it these, as the code under “Share and download” does."
    )
    head = [name.replace("_", " ") for name in table.columns]
    return [
        markup.text(meaning),
        *markup.table(head, rows, 0),
        markup.aside(f"{_rounded_up()} {more if len(shown) < len(table) else ''}"),
    ]
