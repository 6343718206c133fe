"""The cards of the exercises on ensembles. The target is called `outcome` or, if it is a number, `amount`."""

from collections.abc import Collection, Mapping, Sequence

from engine.explain.ensemble_nodes import Newton
from engine.practice.ensemble_exercises import (
    AdaBoostRound,
    BoostingRound,
    ForestVote,
    SimilarityGain,
    Worked,
)
from engine.terms import Line, Named
from engine.tree import Tree
from pages.common.documents.blocks import (
    Aside,
    Formulas,
    Paragraph,
    Row,
    Table,
)
from pages.common.documents.tables import data_table
from pages.common.locale import N_, _
from pages.common.wording.criteria import presentation
from pages.common.wording.formulas import Formula
from pages.common.wording.growth import quantity_name
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.splits import all_of, condition_text, prediction_text
from pages.practice.card import Ask, Card

_NAMES: dict[Named, str] = {
    Worked.ERROR: N_("Weighted error, ε"),
    Worked.ALPHA: N_("The tree's say, α"),
    Worked.NORMALISER: N_("Sum of the new weights, before scaling"),
    Worked.WEIGHT: N_("New weight of row {row}"),
    Worked.START: N_("Start value"),
    Worked.RESIDUAL: N_("Residual of row {row}"),
    Worked.PREDICTION: N_("New prediction for row {row}"),
}


def _label(line: Line, tree: Tree, row: int = 0) -> str:
    if line.quantity in _NAMES:
        words = _(_NAMES[line.quantity]).format(row=row + 1)
    else:
        words = quantity_name(tree.grower.criterion, line.quantity)
    return words if line.branch is None else f"{words} · {_side(tree, line.branch)}"


def _side(tree: Tree, branch: int) -> str:
    return condition_text(tree.data, tree.condition(1 + branch))


def _asks_and_solution(
    lines: Sequence[Line], asked: Collection[int], symbols: Mapping[Named, str], tree: Tree, row: int = 0
) -> tuple[list[Ask], Formulas]:
    """`asked` are positions among the lines. The first line of each kind has its symbols."""
    general = dict(symbols)
    formulas = [
        Formula(_label(line, tree, row), line.term, at in asked, symbols=general.pop(line.quantity, ""))
        for at, line in enumerate(lines)
    ]
    return [Ask(formulas[at].label) for at in asked], Formulas(formulas)


def adaboost_card(exercise: AdaBoostRound, outcome: str, amount: str) -> Card:
    tree = exercise.round.tree
    statement = _(
        "AdaBoost has given these rows their weights. Its next stump predicts “{target}” as {left} if "
        "{split}, and as {right} otherwise. Finish the round."
    ).format(
        target=outcome,
        split=_side(tree, 0),
        left=prediction_text(tree.data, tree.predictions[1]),
        right=prediction_text(tree.data, tree.predictions[2]),
    )
    if exercise.halved:
        convention = _("As in most textbooks, α = ½ ln((1 − ε)/ε), with the natural logarithm.")
        update = _("Multiply the wrong rows' weights by exp(α), and the right rows' by exp(−α).")
    else:
        convention = _("As in scikit-learn, α = ln((1 − ε)/ε), with the natural logarithm and no ½.")
        update = _("Multiply the wrong rows' weights by exp(α), and leave the right rows' alone.")
    symbols: dict[Named, str] = {
        Worked.ALPHA: r"\tfrac{1}{2}" * exercise.halved + r"\ln((1 - \varepsilon)/\varepsilon)",
        Worked.NORMALISER: r"Z = \varepsilon\,e^{\alpha} + (1 - \varepsilon)"
        + r"\,e^{-\alpha}" * exercise.halved,
        Worked.WEIGHT: r"w\,e^{\alpha} / Z",
    }
    asks, solution = _asks_and_solution(exercise.working, (0, 1, 3), symbols, tree, exercise.row)
    wrong = all_of(str(at + 1) for at, is_wrong in enumerate(exercise.round.wrong) if is_wrong)
    either = _("The other convention for α gives the same new weights, and the same vote.")
    return Card(
        statement,
        f"{convention} " + _("The new weights add up to 1."),
        [data_table(tree.data, outcome, {_("weight"): [str(weight.value) for weight in exercise.weights]})],
        asks,
        " ".join(
            [_("ε adds up the weights of the wrong rows."), update, _("Then divide each by their sum.")]
        ),
        [
            Paragraph(_("Rows that it gets wrong: {rows}.").format(rows=wrong)),
            solution,
            Aside(either),
        ],
    )


def boosting_card(exercise: BoostingRound, outcome: str, amount: str) -> Card:
    statement = _(
        "Gradient boosting starts by predicting the mean of “{target}”. Its first stump splits by “{split}”, "
        "and the learning rate is {rate}. Work out the round."
    ).format(target=amount, split=_side(exercise.tree, 0), rate=in_full(exercise.rate))
    symbols: dict[Named, str] = {
        Worked.START: r"F = \bar{y}",
        Worked.RESIDUAL: "r = y - F",
        Newton.LEAF: r"v = \Sigma\,r / n",
        Worked.PREDICTION: r"F + \eta \cdot v",
    }
    asks, solution = _asks_and_solution(exercise.working, (1, 2, 3), symbols, exercise.tree, exercise.row)
    return Card(
        statement,
        _("The loss is the squared error, and a leaf value is given before the learning rate.")
        + " "
        + _("No logarithm is needed."),
        [data_table(exercise.data, amount, {})],
        asks,
        _(
            "A residual is the target less the prediction. A leaf's value is the mean of its residuals. "
            "The new prediction is the old one plus the learning rate times that value."
        ),
        [solution],
    )


def similarity_card(exercise: SimilarityGain, outcome: str, amount: str) -> Card:
    tree = exercise.tree
    statement = _(
        "XGBoost predicts {base} for every row's “{target}” so far. It tries “{split}”, with λ = {penalty}. "
        "Score the split."
    ).format(base=in_full(exercise.base), target=amount, split=_side(tree, 0), penalty=exercise.reg_lambda)
    symbols: dict[Named, str] = {each: presentation(tree.grower.criterion).symbols(each) for each in Newton}
    asks, solution = _asks_and_solution(exercise.working, (3, 5, 6), symbols, tree)
    residuals = _("The residuals, row by row: {values}.").format(values="; ".join(map(decimal, tree.data.y)))
    return Card(
        statement,
        _("The loss is the squared error, and a leaf value is given before the learning rate.")
        + " "
        + _("The gain has no factor ½, as in the XGBoost program. No logarithm is needed."),
        [data_table(exercise.data, amount)],
        asks,
        _(
            "A node's similarity score is (Σ residuals)² / (rows + λ), and its value is Σ residuals / "
            "(rows + λ). The gain is the two children's scores less the parent's."
        ),
        [Paragraph(residuals), solution],
    )


def vote_card(exercise: ForestVote, outcome: str, amount: str) -> Card:
    classes = [str(label) for label in exercise.data.classes]
    statement = _(
        "The trees of a forest give these probabilities that a new row's “{target}” is {label}. What does "
        "the forest predict by a majority vote, and what by the mean probability?"
    )
    mean = _("Mean probability of {label}").format(label=classes[0])
    rows = [Row([str(at), decimal(p)]) for at, p in enumerate(exercise.probabilities, 1)]
    votes = ", ".join(f"{label}: {n}" for label, n in zip(classes, exercise.votes, strict=True))
    decides = _(
        "SplitLab and scikit-learn go by the mean. Many textbooks, and R's randomForest, take the vote."
    )
    return Card(
        statement.format(target=outcome, label=classes[0]),
        _("No logarithm is needed."),
        [Table([_("Tree"), _("Probability of {label}").format(label=classes[0])], rows, 1)],
        [Ask(_("Class by majority vote"), classes), Ask(mean), Ask(_("Class by mean probability"), classes)],
        _(
            "Each tree votes for the class to which it gives more than 0.5. "
            "The mean also counts how sure it is."
        ),
        [
            Paragraph(_("The votes: {votes}.").format(votes=votes)),
            Formulas([Formula(mean, exercise.working[0].term, True)]),
            Aside(decides),
        ],
    )
