"""The tables that explain an ensemble's prediction: its votes or its rules, and its probability."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from engine.dataset import Dataset
from engine.explain.contributions import samme_scores
from engine.explain.decision_path import Prediction, top_classes, vote_shares, vote_totals
from engine.explain.ensemble_scores import probability_term
from engine.model import Vote
from engine.terms import Term
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.lesson.case import Case
from pages.common.locale import _
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import condition_text
from pages.common.wording.text import shorten
from pages.predict.figures import MOST_LINES, class_name, more_row
from pages.predict.wording import voter_name

_MOST_VOTES = 100
_LARGEST_EXPONENT = 700


def totals_table(data: Dataset, votes: list[Vote], leader: float | None = None) -> list[Markup]:
    totals = vote_totals(votes, len(data.classes))
    shares = vote_shares(totals)
    rows = [
        markup.row(
            [class_name(data, code), decimal(totals[code]), decimal(shares[code])],
            1,
            "strong" if code == leader else "",
        )
        for code in top_classes(totals, MOST_LINES, leader)
    ]
    return markup.table([_("Class"), _("Total weight"), _("Share of the vote")], rows, 1)


def votes_table(data: Dataset, votes: Sequence[Vote], most: int = _MOST_VOTES) -> list[Markup]:
    """The last `most` of them. A rule is given with its conditions."""
    rows = more_row(len(votes) - most, 3)
    for vote in votes[-most:]:
        conditions = "; ".join(condition_text(data, condition) for condition in vote.conditions)
        voter = Markup("{}{}").format(voter_name(vote), markup.aside(conditions) if conditions else "")
        rows.append(markup.row([voter, class_name(data, vote.label), decimal(vote.strength)], 2))
    return markup.table([_("Voter"), _("Votes for"), _("Weight")], rows, 2)


def rule_html(data: Dataset, vote: Vote, case: Case) -> list[Markup]:
    """A rule's conditions beside the values that meet them. The default class has none."""
    if not vote.conditions:
        return []
    rows = [
        markup.row([condition_text(data, each), shorten(case.texts[each.feature], 24)])
        for each in vote.conditions
    ]
    confidence = _(
        "A rule's confidence is (training rows that it gets right + 1) / (those that it matches + 2)."
    )
    return [*markup.table([_("The rule asks"), _("This case")], rows), markup.aside(confidence)]


def adaboost_html(data: Dataset, votes: list[Vote], prediction: Prediction) -> list[Markup]:
    """From the vote to the probability, which is not the share of the vote."""
    scores, winner = samme_scores(votes, len(data.classes)), int(prediction.decision)
    formulas = [
        Formula(_("Score of {label}").format(label=data.classes[code]), scores[code])
        for code in top_classes(prediction.estimates, 3, winner)
    ]
    halved = _("With two classes, many textbooks halve every α, which leaves the vote as it is.")
    softened = _(
        "For a probability, scikit-learn sets the weight for each class against the rest, scales it, and "
        "takes the softmax."
    )
    return [
        markup.aside(f"{halved} {softened}" if len(scores) == 2 else softened),
        *formulas_html(formulas + probability_formulas(data, scores, winner)),
    ]


def probability_formulas(data: Dataset, scores: list[Term], code: int) -> list[Formula]:
    """A lone score is the log-odds of that class. Nothing if a power would be too large to write."""
    values = np.array([float(score.value) for score in scores])
    if np.abs(values).max() > _LARGEST_EXPONENT:
        return []
    label = _("Probability of {label}").format(label=data.classes[code])
    term = probability_term(values, code if len(scores) > 1 else 0)
    symbols = r"e^{F_k} / \Sigma\,e^F" if len(scores) > 1 else "1 / (1 + e^{-F})"
    return [Formula(label, abridged(term), True, symbols=symbols)]
