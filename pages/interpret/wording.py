"""What the three tabs share: the names of a model's output, and of a feature."""

from engine.dataset import Dataset
from engine.tree_sum import Scale
from pages.common.locale import N_, _
from pages.common.wording.numbers import decimal
from pages.common.wording.text import shorten

# As a heading, and within a sentence.
_OUTPUTS = {
    Scale.PREDICTION: (N_("Prediction"), N_("the prediction")),
    Scale.PROBABILITY: (N_("Probability of {label}"), N_("the probability of {label}")),
    Scale.LOG_ODDS: (N_("Log-odds of {label}"), N_("the log-odds of {label}")),
    Scale.SCORE: (N_("Score of {label}"), N_("the score of {label}")),
}


def output_names(data: Dataset, scale: Scale, code: int) -> tuple[str, str]:
    """`code` is the position of the class, if there are any."""
    label = "" if data.regression else shorten(str(data.classes[code]), 20)
    heading, in_a_sentence = _OUTPUTS[scale]
    return _(heading).format(label=label), _(in_a_sentence).format(label=label)


def feature_name(data: Dataset, feature: int, most: int = 24) -> str:
    return shorten(data.features[feature].name, most)


def amount(value: float) -> str:
    return decimal(value).replace("-", "−")


def signed(value: float) -> str:
    return "+" * int(value > 0) + amount(value)


def sample_note(used: int, available: int) -> str:
    """Empty if all the rows were used."""
    words = _("To keep it quick, this uses {used} of the {available} rows, drawn at random.")
    return words.format(used=used, available=available) if used < available else ""
