"""The tables that explain an ensemble's prediction: its votes, its rules, or what each tree gives."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from engine.dataset import Dataset
from engine.explain.decision_path import top_classes, vote_shares, vote_totals
from engine.model import Vote
from pages.figures import markup
from pages.locale import _
from pages.predict.figures import MOST_LINES, class_name, more_row
from pages.predict.wording import Case, voter_name
from pages.wording.numbers import decimal
from pages.wording.splits import condition_text
from pages.wording.text import shorten

_MOST_VOTES = 100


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


def trees_table(outputs: Sequence[str], staged: Mapping[int, str]) -> list[Markup]:
    """The last few trees, with the model's prediction so far where it has one."""
    head = [_("Tree"), _("Gives"), *([_("Prediction so far")] if staged else [])]
    rows = more_row(len(outputs) - MOST_LINES, len(head))
    for at in range(len(outputs))[-MOST_LINES:]:
        cells = [str(at + 1), shorten(outputs[at], 20), shorten(staged.get(at, ""), 20)]
        rows.append(markup.row(cells[: len(head)], 1, "strong" if at == len(outputs) - 1 else ""))
    return markup.table(head, rows, 1)
