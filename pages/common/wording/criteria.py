"""One presentation a criterion: what it is called, its symbols, and what is said of a node under it."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, singledispatch
from typing import ClassVar

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.ensembles.criteria import ResidualSquares, Similarity
from engine.ensembles.growers import NODE_GAIN
from engine.explain.ensemble_nodes import Newton, has_own_cover, score_term
from engine.explain.working import Quantity
from engine.impurity import Criterion, Entropy, GeneralisedGini, Gini, Misclassification, SquaredError
from engine.measures import Measure
from engine.terms import Named
from pages.common.locale import N_, _
from pages.common.wording.numbers import decimal, in_full
from pages.common.wording.phrases import name
from pages.common.wording.quantities import HIGHEST_WINS, LOWEST_WINS, WORDS, Words


@dataclass(frozen=True, eq=False)
class Presentation(ABC):
    """Its texts are untranslated; its methods translate."""

    criterion: Criterion
    data: Dataset | None
    convention: str  # which measure is meant, and which logarithm

    opening: ClassVar[str]  # of the root, with its {rows} and {contents}
    sketch_key: ClassVar[str] = ""  # under the picture of a numeric target
    mean_letter: ClassVar[str] = "ȳ"
    of_residuals: ClassVar[bool] = False  # the tree learns those, and its nodes hold values to add
    unlisted: ClassVar[tuple[Measure, ...]] = ()  # they mean nothing under this criterion

    @property
    @abstractmethod
    def own_words(self) -> dict[Named, Words]:
        """For the quantities that depend on the criterion."""

    @abstractmethod
    def key(self) -> list[str]:
        """How to read the root's formulas."""

    @abstractmethod
    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        """On a node's card. `size` is n in words."""

    def constants(self) -> list[str]:
        """The settings that its formulas need, in sentences."""
        return []

    def words(self, quantity: Named) -> Words | None:
        return self.own_words.get(quantity) or WORDS.get(quantity)

    def name(self, quantity: Named) -> str:
        words = self.words(quantity)
        return _(words.name) if words else name(quantity)

    def symbols(self, quantity: Named, beside: Collection[Named] = ()) -> str:
        """`beside` has the other quantities of the same working. Empty if there is no formula to give."""
        words = self.words(quantity)
        if not words:
            return ""
        return next((formula for other, formula in words.beside.items() if other in beside), words.symbols)

    def wins(self, measure: Measure) -> str:
        words = self.words(measure)
        if not (words and words.wins):
            raise NotImplementedError(f"no words say how {measure} decides")
        return _(words.wins)


@singledispatch
def presentation(criterion: Criterion, data: Dataset | None = None) -> Presentation:
    """`data` is what a booster's tree learns from, since its formulas depend on that."""
    raise NotImplementedError(f"{type(criterion).__name__} has no presentation")


@dataclass(frozen=True, eq=False)
class Impurity(Presentation):
    letter: str = "Q"
    formula: str = ""
    title: str = N_("Impurity")
    weighted: str = N_("Weighted impurity")
    decrease: str = N_("Impurity decrease")
    brief: str = ""  # on a node's card, if the title is too long

    opening = N_("We start with {rows} in the root ({contents}). First we measure how mixed they are.")

    @cached_property
    def own_words(self) -> dict[Named, Words]:
        letter, known = self.letter, Quantity.KNOWN_IMPURITY  # with it, n′ rows have a value
        of_all, of_known = rf"\Sigma\,(n_i/n)\,{letter}_i", rf"\Sigma\,(n_i/n')\,{letter}_i"
        gain, known_gain = rf"\Delta = {letter} - {of_all}", rf"\Delta = (n'/n)\,({letter}' - {of_known})"
        return {
            Quantity.IMPURITY: Words(self.title, f"{letter} = {self.formula}"),
            known: Words(N_("Impurity of the rows with a value"), f"{letter}'"),
            Measure.WEIGHTED: Words(self.weighted, of_all, {known: of_known}, LOWEST_WINS),
            Measure.GAIN: Words(self.decrease, gain, {known: known_gain}, HIGHEST_WINS),
        }

    def key(self) -> list[str]:
        return [
            _("An impurity of 0 means a single class. The higher it is, the more mixed the rows."),
            _("In the formulas, p is a class's share of the rows, and Σ adds over the classes."),
        ]

    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        if not n:
            return [size]
        impurity = decimal(float(self.criterion.impurity(stats)))
        return [f"{_(self.brief or self.title)} {impurity}", size]


@presentation.register
def _gini(criterion: Gini, data: Dataset | None = None) -> Presentation:
    convention = N_("Impurity is Gini, 1 − Σ p², which needs no logarithm.")
    names = N_("Gini"), N_("Weighted Gini"), N_("Gini decrease")
    return Impurity(criterion, data, convention, "G", r"1 - \Sigma\,p^2", *names)


@presentation.register
def _generalised_gini(criterion: GeneralisedGini, data: Dataset | None = None) -> Presentation:
    convention = N_("Impurity is Gini with the loss matrix, Σ L p p′, which needs no logarithm.")
    return Impurity(criterion, data, convention, "G", r"\Sigma\,L\,p\,p'")


@presentation.register
def _entropy(criterion: Entropy, data: Dataset | None = None) -> Presentation:
    if criterion.base == 2:
        title, formula = N_("Entropy (bits)"), r"-\Sigma\,p\,\log_2\,p"
        convention = N_("Impurity is entropy, −Σ p log₂ p, with logarithms in base 2.")
    else:
        title, formula = N_("Entropy (nats)"), r"-\Sigma\,p\,\ln\,p"
        convention = N_("Impurity is entropy, −Σ p ln p, with natural logarithms.")
    names = title, N_("Weighted entropy"), N_("Information gain"), N_("Entropy")
    return Impurity(criterion, data, convention, "H", formula, *names)


@presentation.register
def _error(criterion: Misclassification, data: Dataset | None = None) -> Presentation:
    convention = N_("Impurity is the error, 1 − max p, which needs no logarithm.")
    return Impurity(criterion, data, convention, "E", r"1 - \max\,p", N_("Error"), N_("Weighted error"))


@dataclass(frozen=True, eq=False)
class Squares(Impurity):
    convention: str = N_("The sum of squares is Σ (y − mean)², which needs no logarithm.")
    title: str = N_("Mean squared error")
    weighted: str = N_("Weighted squared error")
    brief: str = N_("MSE")

    opening = N_("We start with {rows} in the root. First we measure how far they lie from their mean.")
    sketch_key = N_("Each upright line is a residual, y − ȳ. Their squares are added.")

    def key(self) -> list[str]:
        return [_("In the formulas, y is a row's target, ȳ their mean and n the number of rows.")]

    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        mean = [_("mean {mean}").format(mean=decimal(prediction))] if n else []
        return super().facts(n, size, stats, prediction) + mean


@presentation.register
def _squares(criterion: SquaredError, data: Dataset | None = None) -> Presentation:
    return Squares(criterion, data)


class OfResiduals(Presentation):
    """What the criteria of boosters share."""

    of_residuals = True

    @cached_property
    def covered(self) -> bool:
        return self.data is not None and has_own_cover(self.data)

    @property
    def cover(self) -> str:
        return "H" if self.covered else "n"

    def sums(self, leaf: str) -> dict[Named, Words]:
        return {
            Newton.GRADIENT: Words(N_("Sum of the residuals"), r"G = \Sigma\,r"),
            Newton.COVER: Words(N_("Cover"), r"H = \Sigma\,h"),
            Newton.LEAF: Words(N_("Leaf value"), f"v = {leaf}"),
        }

    def cover_key(self) -> list[str]:
        sentence = _(
            "A row's h is p(1 − p), from its probability p so far; with more than two classes, "
            "times a constant. The cover H adds them up."
        )
        return [sentence] if self.covered else []

    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        return [size, _("value {value}").format(value=decimal(prediction))]


class SquaresOfResiduals(OfResiduals):
    opening = N_("We start with {rows} in the root. This is a regression tree on their residuals.")
    sketch_key = N_("Here y is a row's residual. Each upright line is y − ȳ, and their squares are added.")

    @cached_property
    def own_words(self) -> dict[Named, Words]:
        wins = N_("Now compare the splits. The lowest sum of squares wins.")
        squares = Impurity(self.criterion, self.data, self.convention).own_words
        return (
            squares | self.sums(f"G / {self.cover}") | {Measure.SSE: replace(WORDS[Measure.SSE], wins=wins)}
        )

    def key(self) -> list[str]:
        letters = _("In the formulas, y is a row's residual, ȳ their mean and n the number of rows.")
        return [letters, *self.cover_key()]


@presentation.register
def _residual_squares(criterion: ResidualSquares, data: Dataset | None = None) -> Presentation:
    return SquaresOfResiduals(criterion, data, Squares.convention)


class SimilarityScore(OfResiduals):
    criterion: Similarity

    opening = N_("We start with {rows} in the root. First we score how alike their residuals are.")
    sketch_key = N_("Each point is a row's residual. A split gains by parting high ones from low ones.")
    mean_letter = "r̄"
    unlisted = (Measure.WEIGHTED, Measure.SSE)

    @cached_property
    def own_words(self) -> dict[Named, Words]:
        by_rows = self.criterion.by_rows
        sign, top = (r"\pm", r"(|G| - \alpha)") if self.criterion.reg_alpha else ("", "G")
        score = rf"S = {top}^2 / ({'n' if by_rows else self.cover} + \lambda)"
        gain = Words(N_("Gain in similarity"), "S_L + S_R - S")
        own_gain = rf"\Delta = {gain.symbols}"
        wins = N_("Now compare the splits. The highest gain wins.")
        title = N_("Gain of the level") if by_rows else gain.name
        return self.sums(rf"{sign}{top} / ({self.cover} + \lambda)") | {
            Newton.SCORE: Words(N_("Similarity score"), score),
            Newton.GAIN: gain,
            Measure.GAIN: Words(title, own_gain, {NODE_GAIN: ""}, wins),
            NODE_GAIN: Words(N_("Gain at this node"), own_gain),
            Newton.OTHER_NODES: Words(N_("Gain at the level's other nodes")),
        }

    def constants(self) -> list[str]:
        penalty, alpha = in_full(self.criterion.reg_lambda), self.criterion.reg_alpha
        shrinking = _("First move Σr towards 0 by α = {alpha}, but not past it.").format(alpha=in_full(alpha))
        return [_("Here λ = {penalty}.").format(penalty=penalty), *([shrinking] if alpha else [])]

    def key(self) -> list[str]:
        return [
            _("In the formulas, r is a row's residual, n the number of rows and λ the L2 penalty."),
            _("Residuals of opposite signs cancel, so the more alike they are, the higher the score."),
            *self.cover_key(),
        ]

    def facts(self, n: float, size: str, stats: Floats, prediction: float) -> list[str]:
        score = decimal(float(score_term(self.criterion, stats).value))
        cover = [_("cover {cover}").format(cover=decimal(stats[2]))] if self.covered else []
        return [
            _("similarity {score}").format(score=score),
            *super().facts(n, size, stats, prediction),
            *cover,
        ]


@presentation.register
def _similarity(criterion: Similarity, data: Dataset | None = None) -> Presentation:
    convention = N_("A node's similarity score is (Σr)² / (cover + λ), which needs no logarithm.")
    if criterion.by_rows:
        convention = N_("A node's similarity score is (Σr)² / (rows + λ), which needs no logarithm.")
    return SimilarityScore(criterion, data, convention)
