"""The student's tree against the greedy one."""

from engine.practice.decisions import Contest, Showing
from pages.common.locale import _, ngettext
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import leaves_text


def _size_and_error(showing: Showing, regression: bool) -> str:
    if regression:
        error = _("mean squared error {error}").format(error=decimal(showing.training_error))
    else:
        wrong = round(showing.training_error)
        error = ngettext("{n} training error", "{n} training errors", wrong).format(n=wrong)
    return f"{leaves_text(showing.leaves)}, {error}"


def contest_line(contest: Contest, regression: bool) -> str:
    own, greedy = (_size_and_error(showing, regression) for showing in (contest.own, contest.greedy))
    sizes = _("✎ Your tree: {own}. The greedy tree: {greedy}.").format(own=own, greedy=greedy)
    return f"{sizes} {contest_outcome(contest)}"


def contest_outcome(contest: Contest) -> str:
    return {
        (True, False): _("You beat it!"),
        (True, True): _("It is a draw."),
        (False, True): _("The greedy tree is ahead."),
        (False, False): _("One is smaller, and the other fits better."),
    }[contest.as_good]
