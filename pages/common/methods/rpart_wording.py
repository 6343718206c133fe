"""rpart's printed listing, and the words for its stops and refusals."""

from collections.abc import Sequence

from engine.explain.working import Quantity
from engine.methods.rpart.grower import IMPROVE, NoImprovement, SmallRisk
from engine.methods.rpart.method import CostlessClass, NothingKnown
from engine.methods.rpart.tree import RpartTree
from engine.node import Chooser
from engine.pruning.cost_complexity import Risk, node_risks
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.wording.numbers import decimal
from pages.common.wording.phrases import phrase
from pages.common.wording.quantities import HIGHEST_WINS, WORDS, Words

_DIGITS = 7  # R's default

WORDS[IMPROVE] = Words(N_("Improvement"), r"n\,\Delta", {Quantity.SSE: r"\Delta / S"}, HIGHEST_WINS)


@phrase.register
def _small_risk(stop: SmallRisk) -> str:
    return _(
        "Its risk is {risk}, and one more leaf costs α = {alpha}, so no split could pay for itself."
    ).format(risk=decimal(stop.risk), alpha=decimal(stop.alpha))


@phrase.register
def _no_improvement(stop: NoImprovement) -> str:
    return _("No allowed split decreases the impurity, and rpart splits only when one does.")


@phrase.register
def _costless(refusal: CostlessClass) -> str:
    return _(
        "rpart needs some mistake on class “{label}” to cost more than 0. Change its row of the loss matrix."
    ).format(label=refusal.label)


@phrase.register
def _nothing_known(refusal: NothingKnown) -> str:
    return _(
        "rpart leaves out rows in which every feature is missing, and no row is left. Choose other features."
    )


def listing(tree: Tree) -> str:
    """The tree as R prints it. It is R's output, to be compared with R's, so it is not translated."""
    nodes, numbers = zip(*RpartTree.of(tree).listed(), strict=True)
    risks = _column([_significant(risk) for risk in node_risks(tree, Risk.LOSS)[list(nodes)]])
    width, lines = len(str(max(numbers))), []
    for node, number, risk, answer in zip(nodes, numbers, risks, _answers(tree, nodes), strict=True):
        start = f"{'  ' * tree.depths[node]}{number:>{width}}) {_question(tree, node)}"
        lines.append(f"{start} {tree.nodes[node].n:.0f} {risk} {answer} {'*' if tree.is_leaf[node] else ' '}")
    columns = "deviance, yval" if tree.data.regression else "loss, yval, (yprob)"
    return "\n".join(
        [_size(tree), "", f"node), split, n, {columns}", "      * denotes terminal node", "", *lines]
    )


def _size(tree: Tree) -> str:
    n = round(tree.nodes[0].n)
    if dropped := len(tree.data) - n:
        return f"n={n} ({dropped} observation{'s' * (dropped > 1)} deleted due to missingness)"
    return f"n= {n} "


def _question(tree: Tree, node: int) -> str:
    if not node:
        return "root"
    condition = tree.condition(node)
    feature = tree.data.features[condition.feature]
    if condition.levels is not None and feature.levels is not None:
        return f"{feature.name}={','.join(str(feature.levels[code]) for code in _levels(tree, node))}"
    if tree.branch(node):
        return f"{feature.name}{'>=' if condition.includes_low else '> '}{condition.low:.{_DIGITS}g}"
    return f"{feature.name}{'<=' if condition.includes_high else '< '}{condition.high:.{_DIGITS}g}"


def _levels(tree: Tree, node: int) -> Sequence[int]:
    """Of an ordered category R names all on that side of the cut, even those that cannot get here."""
    low, high = (tree.condition(child).levels or () for child in tree.children[tree.parents[node]][:2])
    feature = tree.data.features[tree.condition(node).feature]
    if not feature.ordered or tree.nodes[tree.parents[node]].chosen_by is Chooser.USER:
        return sorted(tree.condition(node).levels or ())
    return range(min(high), len(feature.levels or ())) if tree.branch(node) else range(max(low) + 1)


def _answers(tree: Tree, nodes: Sequence[int]) -> list[str]:
    if tree.data.regression:
        return _column([_significant(tree.predictions[node]) for node in nodes])
    k = len(tree.classes)
    values = [share for node in nodes for share in tree.nodes[node].value]
    shares = _column(values, _DIGITS) if k < 5 else [f"{share:.2g}" for share in values]
    return [
        f"{tree.classes[int(tree.predictions[node])]} ({' '.join(shares[k * line : k * (line + 1)])})"
        for line, node in enumerate(nodes)
    ]


def _significant(value: float) -> float:
    """R scales before it rounds, which decides some halves."""
    scale = 10.0 ** (_DIGITS - 1 - int(f"{value:e}".split("e")[1]))
    return round(value * scale) / scale


def _column(values: Sequence[float], least_decimals: int = 0) -> list[str]:
    """As R formats a vector: just enough decimals for every value's digits, or exponents if shorter."""
    parts = [f"{abs(value):.{_DIGITS - 1}e}".split("e") for value in values]
    needed = [(len(mantissa.rstrip("0")) - 2, int(exponent)) for mantissa, exponent in parts]
    decimals = max(0, *(places - exponent for places, exponent in needed))
    fixed = [f"{value:.{decimals}f}" for value in values]
    scientific = [f"{value:.{max(0, *(places for places, _exponent in needed))}e}" for value in values]
    texts = scientific
    if max(map(len, fixed)) <= max(map(len, scientific)):
        texts = [f"{value:.{max(decimals, least_decimals)}f}" for value in values]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]
