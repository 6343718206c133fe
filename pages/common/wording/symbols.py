"""The formulas of growth in symbols, as LaTeX, to stand beside their numbers.

A node has n rows, a share p of them in each class, and its branch i has nᵢ. Δ is what a split gains.
"""

from collections.abc import Collection

from engine.explain.methods import Correction
from engine.explain.working import Quantity
from engine.impurity import Criterion, Entropy, GeneralisedGini, Gini, Misclassification
from engine.measures import Measure
from engine.methods.quinlan import gain_ratio
from engine.methods.rpart import grower as rpart
from engine.terms import Named

_IMPURITIES: dict[type, tuple[str, str]] = {
    Gini: ("G", r"1 - \Sigma\,p^2"),
    GeneralisedGini: ("G", r"\Sigma\,L\,p\,p'"),
    Misclassification: ("E", r"1 - \max\,p"),
}
_FIXED: dict[Named, str] = {
    Quantity.MEAN: r"\bar{y} = \Sigma\,y / n",
    Quantity.SSE: r"S = \Sigma\,(y - \bar{y})^2",
    Measure.SSE: r"\Sigma\,S_i",
    Quantity.SSE_DECREASE: r"\Delta = S - \Sigma\,S_i",
    Correction.CHOICES: "m",
    gain_ratio.PENALTY: r"P = (\log_2\,m) / n",
    Correction.NET_GAIN: r"\Delta - P",
    gain_ratio.SPLIT_INFO: r"I = -\Sigma\,(n_i/n)\,\log_2(n_i/n)",
}


def _impurity(criterion: Criterion) -> tuple[str, str]:
    """Its letter and its formula."""
    if isinstance(criterion, Entropy):
        return "H", r"-\Sigma\,p\,\log_2\,p" if criterion.base == 2 else r"-\Sigma\,p\,\ln\,p"
    return _IMPURITIES.get(type(criterion), ("Q", ""))


def symbols(criterion: Criterion, quantity: Named, beside: Collection[Named]) -> str:
    """`beside` has the other quantities of the same working. Empty if there is no formula to give."""
    letter, formula = _impurity(criterion)
    some_missing = Quantity.KNOWN_IMPURITY in beside  # then n′ rows have a value
    weighted = rf"\Sigma\,(n_i/n')\,{letter}_i" if some_missing else rf"\Sigma\,(n_i/n)\,{letter}_i"
    match quantity:
        case Quantity.IMPURITY:
            return f"{letter} = {formula}"
        case Measure.WEIGHTED:
            return weighted
        case Quantity.KNOWN_IMPURITY:
            return f"{letter}'"
        case Measure.GAIN if some_missing:
            return rf"\Delta = (n'/n)\,({letter}' - {weighted})"
        case Measure.GAIN:
            return rf"\Delta = {letter} - {weighted}"
        case rpart.IMPROVE:
            return r"\Delta / S" if Quantity.SSE in beside else r"n\,\Delta"
        case gain_ratio.GAIN_RATIO:
            return r"(\Delta - P) / I" if gain_ratio.PENALTY in beside else r"\Delta / I"
    return _FIXED.get(quantity, "")


def optimum(criterion: Criterion, measure: Measure, beside: Collection[Named]) -> str:
    """The best value of a measure over the features j and their splits s."""
    formula = r"\Delta" if measure is Measure.GAIN else symbols(criterion, measure, beside)
    # A feature's split is chosen by its gain, and only the features are compared by their ratio.
    over = "j" if measure is gain_ratio.GAIN_RATIO else "j,s"
    return rf"\mathrm{{{'min' if measure.lower_is_better else 'max'}}}_{{{over}}}\;{formula}"
