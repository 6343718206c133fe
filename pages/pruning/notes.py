"""The words, tables and pictures of the sections below the Pruning page's player."""

from dataclasses import replace
from functools import partial

import pandas as pd
from markupsafe import Markup

from engine.demos.early_stopping import SIGNIFICANCE, Approach, StoppingContest
from engine.evaluation.cross_validation import Folds, ValidatedPath
from engine.pruning.cost_complexity import PruningPath
from engine.pruning.scales import Scale
from pages.figures import markup
from pages.figures.regions import RegionChart
from pages.locale import _
from pages.player.scene import Chart
from pages.pruning.decisions import leaf_regions
from pages.pruning.scene import validated_text
from pages.scenes.stages import PlaneSetting
from pages.wording.numbers import count, decimal, error_text
from pages.wording.phrases import phrase
from pages.wording.splits import leaves_text

_MOST_ROWS = 15


def _heading(words: str) -> Markup:
    return markup.text(Markup("<strong>{}</strong>").format(words))


def validation_words(path: PruningPath, validated: ValidatedPath, folds: Folds) -> list[Markup]:
    least, simplest = validated.minimum, validated.one_standard_error
    how = _(
        "The rows are dealt into {n} folds. Each fold is predicted by a tree that was grown on the others "
        "and pruned at the same price for each row."
    )
    rule = _(
        "The least error is {error}, with {leaves}. Its standard error is {spread}, so any error up to "
        "{error} + {spread} = {limit} may be just as good. The smallest such tree has {fewest}: "
        "that is the one-standard-error rule."
    ).format(
        error=validated_text(path, validated, validated.errors[least]),
        spread=validated_text(path, validated, validated.standard_errors[least]),
        limit=validated_text(path, validated, validated.limit),
        leaves=leaves_text(int(path.n_leaves[least])),
        fewest=leaves_text(int(path.n_leaves[simplest])),
    )
    asides = [
        _("In the chart, a ring marks the minimum and a level line marks that limit."),
        *map(phrase, folds.notes),
    ]
    if validated.weighted:
        asides.append(
            _("Here each mistake counts by its class's weight or its loss; the other curves count each as 1.")
        )
    return [markup.text(how.format(n=len(folds))), markup.text(rule), *map(markup.aside, asides)]


def subtree_frame(path: PruningPath, validated: ValidatedPath) -> pd.DataFrame:
    unfit = [scale.value for scale in Scale if not scale.fits(path)]
    return path.table().drop(columns=unfit).assign(cv_error=validated.errors, cv_se=validated.standard_errors)


def subtree_table(path: PruningPath, validated: ValidatedPath, current: int) -> list[Markup]:
    """The smallest subtrees, the two that cross-validation picks and the one in view."""
    marks = [
        (validated.minimum, _("minimum")),
        (validated.one_standard_error, _("one SE")),
        (current, _("in view")),
    ]
    steps = sorted({*range(len(path))[-_MOST_ROWS:], *dict(marks)}, reverse=True)
    scales = [scale for scale in Scale if scale.fits(path)]
    rows = []
    for step in steps:
        error, spread = (
            validated_text(path, validated, each[step])
            for each in (validated.errors, validated.standard_errors)
        )
        cells = [
            ", ".join(mark for at, mark in marks if at == step),
            str(path.n_leaves[step]),
            *(decimal(path.alphas[step] / scale.unit(path), 4) for scale in scales),
            f"{error} ± {spread}",
        ]
        rows.append(markup.row(cells, 1, "strong" if step == current else ""))
    table = markup.table(["", _("Leaves"), *scales, _("Cross-validated error")], rows, 1)
    more = _("{shown} of {total} subtrees are shown.").format(shown=len(steps), total=len(path))
    return [*table, markup.aside(more if len(steps) < len(path) else "")]


def stopping_idea() -> str:
    return _(
        "Why grow a large tree only to cut it back? A rule that stops early judges each split alone, so it "
        "misses a useless split that opens the way to good ones, as in XOR. Pruning judges whole branches. "
        "These trees are all CART's, on the current rows."
    )


def contest_words(contest: StoppingContest) -> list[Markup]:
    pruned, too_soon = contest.contestants[Approach.PRUNED], contest.too_soon
    if pruned.held_out is None:
        return [
            markup.hint(
                _("A smaller tree never looks better on its own rows. Hold some out to see which is better.")
            )
        ]
    if not too_soon:
        return [
            markup.hint(
                _(
                    "Here no rule stops too soon: none leaves a tree both smaller and worse than the pruned "
                    "one."
                )
            )
        ]
    sentence = _(
        "Here stopping early does worse: its held-out error is {stopped}, against {pruned} with pruning."
    )
    if too_soon != contest.stopped:
        sentence = _(
            "Here one rule stops too soon: its held-out error is {stopped}, against {pruned} with pruning."
        )
    write = partial(error_text, regression=pruned.tree.data.regression)
    stopped = min(contest.contestants[way].held_out or 0 for way in too_soon)
    return [markup.hint(sentence.format(stopped=write(stopped), pruned=write(pruned.held_out)))]


def contest_cards(
    setting: PlaneSetting, contest: StoppingContest
) -> list[tuple[Markup, Chart, list[Markup]]]:
    price, figure = decimal(contest.price, 4), RegionChart(setting.plane, setting.target, setting.test)
    titles = {
        Approach.FULL: (_("Grown in full"), ""),
        Approach.LEAST_GAIN: (
            _("Stopped by least gain"),
            _("Each split must pay pruning's price at once: min_impurity_decrease = {price}."),
        ),
        Approach.CHI_SQUARED: (
            _("Stopped by chi-squared"),
            _("Each split needs a p-value of at most {level}."),
        ),
        Approach.PRUNED: (_("Grown, then pruned"), _("The one-standard-error tree: ccp_alpha = {price}.")),
    }
    cards, write = [], partial(error_text, regression=setting.tree.data.regression)
    for way, contestant in contest.contestants.items():
        title, how = titles[way]
        facts = [
            (_("Leaves"), str(contestant.tree.n_leaves)),
            (_("Training error"), write(contestant.training)),
        ]
        if contestant.held_out is not None:
            facts.append((_("Held-out error"), write(contestant.held_out)))
        regions, coarse = leaf_regions(figure, contestant.tree)
        asides = (
            how.format(price=price, level=SIGNIFICANCE),
            f"{replace(setting, tree=contestant.tree).view_text()} {coarse}".strip(),
        )
        words = [
            *markup.table([], [markup.row(fact, 1) for fact in facts]),
            *map(markup.aside, asides),
        ]
        cards.append((_heading(title), _miniature(regions), words))
    return cards


def _miniature(chart: Chart) -> Chart:
    """The regions under small points, with nothing lit."""
    shapes = [shape for shape in chart.shapes if "rectangles" in shape]
    small = [
        trace | {"marker": trace.get("marker", {}) | {"size": 5, "showscale": False}}
        for trace in chart.traces
    ]
    return replace(chart, traces=small, shapes=shapes)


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


def scale_card(path: PruningPath, scale: Scale, alpha: float, way: str) -> list[Markup]:
    step = path.step(alpha)
    facts = [
        ("α", decimal(alpha)),
        (_("Leaves"), str(path.n_leaves[step])),
        (_("Cost"), decimal(path.risks[step] + alpha * path.n_leaves[step])),
    ]
    title = f"{scale} = {decimal(alpha / scale.unit(path), 4)}"
    return [_heading(title), markup.aside(way), *markup.table([], [markup.row(fact, 1) for fact in facts])]


def cp_table(table: pd.DataFrame) -> list[Markup]:
    """The column names are the program's own."""
    shown = table.head(2 * _MOST_ROWS)
    rows = [markup.row([decimal(value, 5) for value in values], 0) for values in shown.to_numpy().tolist()]
    more = _("{shown} of {total} subtrees are shown.").format(shown=len(shown), total=len(table))
    meaning = _(
        "The cp table has a row for each subtree, up to the method's own. Errors are relative to the root's: "
        "rel error on the training rows, xerror by cross-validation, and xstd is its standard error. "
        "The folds are random, so R's xerror will differ a little."
    )
    head = [name.replace("_", " ") for name in table.columns]
    return [
        markup.text(meaning),
        *markup.table(head, rows, 0),
        markup.aside(more if len(shown) < len(table) else ""),
    ]
