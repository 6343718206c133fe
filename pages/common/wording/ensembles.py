"""The names and symbols of what a booster works out at a node."""

from engine.ensembles.criteria import Similarity
from engine.explain.ensemble_nodes import Newton
from engine.impurity import Criterion
from pages.common.locale import N_, _
from pages.common.wording.phrases import name

_NAMES = {
    Newton.GRADIENT: N_("Sum of the residuals"),
    Newton.COVER: N_("Cover"),
    Newton.SCORE: N_("Similarity score"),
    Newton.GAIN: N_("Gain in similarity"),
    Newton.LEAF: N_("Leaf value"),
}


@name.register
def _name(quantity: Newton) -> str:
    return _(_NAMES[quantity])


def newton_symbols(criterion: Criterion, quantity: Newton, classes: int) -> str:
    """As LaTeX. `classes` counts those of the model, since its trees see only residuals."""
    cover = "H" if classes else "n"
    score, leaf = "G^2 / n", f"G / {cover}"
    if isinstance(criterion, Similarity):
        sign, top = (r"\pm", r"(|G| - \alpha)") if criterion.reg_alpha else ("", "G")
        score = rf"{top}^2 / ({'n' if criterion.by_rows else cover} + \lambda)"
        leaf = rf"{sign}{top} / ({cover} + \lambda)"
    return {
        Newton.GRADIENT: r"G = \Sigma\,r",
        Newton.COVER: r"H = \Sigma\,h",
        Newton.SCORE: f"S = {score}",
        Newton.GAIN: "S_L + S_R - S",
        Newton.LEAF: f"v = {leaf}",
    }[quantity]
