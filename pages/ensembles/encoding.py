"""How CatBoost turns a category into a number, row by row."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from engine.ensembles.base import positive_class
from engine.ensembles.boosting import GradientBoosted, estimates_from
from engine.ensembles.target_statistics import TargetStatistics
from engine.explain.ensemble_scores import (
    Ledger,
    prior_term,
    probability_term,
    statistic_term,
    whole_statistic_term,
)
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.methods.ensemble_rules import code_texts
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import value_text
from pages.ensembles.board import Board, Sheet, Step, cells

_MOST_FEATURES = 4
_MOST_LISTED = 8


def two_encodings() -> str:
    return _(
        "In training, a row's categories are encoded from the rows before it. To predict, they are encoded "
        "from the whole table, so the model's answer and its errors can differ from these numbers."
    )


def encoding_steps(model: GradientBoosted, sheet: Sheet) -> list[Step]:
    if not (encoding := model.encoding):
        return []
    steps: list[Step] = [partial(_encode, encoding, sheet, j) for j in encoding.by_statistic[:_MOST_FEATURES]]
    return steps + [partial(_zero_or_one, encoding, sheet)] * bool(encoding.ones)


def prediction_steps(ledger: Ledger, sheet: Sheet, update: Step, stage: int) -> list[Step]:
    """After a round's `update`, if the model sees the rows otherwise than its training did."""
    encoding = ledger.model.encoding
    return [partial(_predict, ledger, sheet, update, stage)] if encoding and encoding.by_statistic else []


def _predict(ledger: Ledger, sheet: Sheet, update: Step, stage: int) -> Board:
    data, scores = ledger.model.data, ledger.predicted_scores[stage]
    estimates = estimates_from(scores, data)
    columns, working = {}, list[Formula | Markup]()
    if not data.regression:
        positive = positive_class(data)
        probability = Markup("p {}").format(sheet.marker(positive))
        columns = {"F": cells(scores[:, 0]), probability: cells(estimates[:, positive])}
        label = _("Probability of {label}").format(label=sheet.class_name(positive))
        working = [Formula(label, probability_term(scores[sheet.at]), True, symbols="p = 1 / (1 + e^{-F})")]
    columns[_("Answer")] = sheet.verdicts(ledger.model.decide(estimates))
    why = _("A code can now fall on the other side of a threshold, so F can differ from training's.")
    return replace(
        update(),
        sentence=_("To predict, each category is encoded from the whole table, and the trees are added up."),
        place=_("the model's answers"),
        rows=sheet.panel(columns),
        working=[sheet.whose(), *working, markup.aside(why)],
    )


def _zero_or_one(encoding: TargetStatistics, sheet: Sheet) -> Board:
    data, features = sheet.data, list(encoding.ones)
    codes = [markup.text(" · ".join(code_texts(encoding, j))) for j in features[:_MOST_LISTED]]
    first = encoding.encode(data.values[:, sheet.rows])[features[0]]
    return Board(
        _("A feature with only two categories needs no statistic: one is 0 and the other is 1."),
        _("encoding"),
        sheet.panel({_("Code"): cells(first)}, features[:1], picks=False),
        [*codes],
    )


def _encode(encoding: TargetStatistics, sheet: Sheet, feature: int) -> Board:
    data, shuffled = sheet.data, encoding.orders[0]
    order, (sums, counts) = shuffled[: len(sheet.rows)], encoding.earlier(feature, shuffled)
    row = sheet.at if sheet.at in order and len(order) == len(data) else int(order[-1])
    category = value_text(data, feature, data.values[feature, row])
    columns = {
        "Σy": cells(sums[order]),
        "n": cells(counts[order]),
        _("Code"): cells(encoding.training(shuffled).values[feature, order]),
    }
    prior = _("Prior: the mean of y") if data.regression else _("Prior: halfway between 0 and 1")
    turns = _("This is the first round's order. The rounds take turns among {n} random orders.")
    working: list[Formula | Markup] = [
        Formula(prior, prior_term(encoding), symbols="P"),
        Formula(
            _("{row}, from the earlier rows with {category}").format(row=sheet.name(row), category=category),
            statistic_term(encoding, sums[row], counts[row]),
            True,
            symbols=r"(\Sigma\,y + aP) / (n + a)",
        ),
        Formula(
            _("To predict: from all the rows with {category}").format(category=category),
            whole_statistic_term(encoding, feature, row),
        ),
        markup.aside(_("A row that counted its own y would give the answer away. The prior weighs a = 1.")),
        markup.aside(turns.format(n=len(encoding.orders))),
    ]
    if not data.regression:
        counted = _("y is 1 for {label}, and otherwise 0.")
        working.append(markup.aside(counted.format(label=sheet.class_name(positive_class(data)))))
    sentence = _(
        "The rows are shuffled. Each one's {feature} becomes a number, from the rows above it alone."
    )
    return Board(
        sentence.format(feature=data.features[feature].name),
        _("encoding"),
        sheet.panel(columns, [feature], rows=order, picks=len(order) == len(data)),
        working,
    )
