"""How CatBoost turns a category into a number, row by row."""

from functools import partial

from markupsafe import Markup

from engine.ensembles.base import positive_class
from engine.ensembles.boosting import GradientBoosted
from engine.ensembles.target_statistics import TargetStatistics
from engine.explain.ensemble_scores import prior_term, statistic_term, whole_statistic_term
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import value_text
from pages.ensembles.board import Board, Sheet, Step, cells

_MOST_FEATURES = 4


def two_encodings() -> str:
    return _(
        "In training, a row's categories are encoded from the rows before it. To predict, they are encoded "
        "from the whole table, so the model's answer and its errors can differ from these numbers."
    )


def encoding_steps(model: GradientBoosted, sheet: Sheet) -> list[Step]:
    if not (encoding := model.encoding):
        return []
    return [partial(_encode, encoding, sheet, feature) for feature in list(encoding.earlier)[:_MOST_FEATURES]]


def _encode(encoding: TargetStatistics, sheet: Sheet, feature: int) -> Board:
    data, order, (sums, counts) = sheet.data, encoding.order[: len(sheet.rows)], encoding.earlier[feature]
    row = sheet.at if sheet.at in order and len(order) == len(data) else int(order[-1])
    category = value_text(data, feature, data.values[feature, row])
    columns = {
        "Σy": cells(sums[order]),
        "n": cells(counts[order]),
        _("Code"): cells(encoding.training.values[feature, order]),
    }
    working: list[Formula | Markup] = [
        Formula(_("Prior: the mean of y"), prior_term(encoding), symbols="P"),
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
