"""The words and symbols of what a search works out. A method adds those of its own measures to `WORDS`.

A node has n rows, a share p of them in each class, and its branch i has nᵢ. Δ is what a split gains.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.explain.working import Quantity
from engine.measures import Measure
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, PENALTY, SPLIT_INFO
from engine.terms import Named
from pages.common.locale import N_, _
from pages.common.wording.phrases import name

LOWEST_WINS = N_("Now compare the splits. The lowest score wins, since it leaves the purest children.")
HIGHEST_WINS = N_("Now compare the splits. The highest score wins, since it tells us the most.")


@dataclass(frozen=True)
class Words:
    name: str
    symbols: str = ""  # its formula, as LaTeX
    beside: Mapping[Named, str] = field(default_factory=dict)  # or this, where the working has that too
    wins: str = ""  # of a measure that decides: which value wins, and why
    optional: bool = False  # a long table leaves its column out while it is all 0


WORDS: dict[Named, Words] = {
    Quantity.MEAN: Words(N_("Mean"), r"\bar{y} = \Sigma\,y / n"),
    Quantity.SSE: Words(N_("Sum of squares"), r"S = \Sigma\,(y - \bar{y})^2"),
    Quantity.KNOWN_SSE: Words(N_("Sum of squares of the rows with a value")),
    Quantity.SSE_DECREASE: Words(N_("Decrease in the sum of squares"), r"\Delta = S - \Sigma\,S_i"),
    Measure.SSE: Words(N_("Total sum of squares"), r"\Sigma\,S_i", wins=LOWEST_WINS),
    SPLIT_INFO: Words(N_("Split information"), r"I = -\Sigma\,(n_i/n)\,\log_2(n_i/n)"),
    GAIN_RATIO: Words(
        N_("Gain ratio"),
        r"\Delta / I",
        {PENALTY: r"(\Delta - P) / I"},
        N_("Now compare each feature's best split. The highest score in the last column wins."),
    ),
}


@name.register
def _name(quantity: Measure | Quantity) -> str:
    return _(WORDS[quantity].name)
