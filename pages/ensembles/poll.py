"""Two ways to combine trees, by their votes and by their mean, and a case on which the two disagree."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from engine.explain.ensemble_votes import Poll
from pages.common.figures import markup
from pages.common.figures.chart import axis, layout, level, numbers
from pages.common.figures.formulas import formulas_html
from pages.common.figures.style import class_label, colour, legend, symbol
from pages.common.locale import _
from pages.common.player.scene import Chart, Frame, Panel, Scene, Spec
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal
from pages.common.wording.splits import all_of
from pages.ensembles.board import MOST_CLASSES

# From James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, exercise 8.5.
_RED = (0.1, 0.15, 0.2, 0.2, 0.55, 0.6, 0.6, 0.65, 0.7, 0.75)
_COLOURS = 4, 2  # the palette's red and green
_GRID = '"rows working plane" minmax(0, 1fr) / minmax(0, 24fr) minmax(0, 38fr) minmax(0, 38fr)'


def _largest(poll: Poll) -> list[int]:
    return sorted(np.argsort(-poll.means, kind="stable")[:MOST_CLASSES].tolist())


def votes_cell(poll: Poll) -> Markup:
    return Markup(" ").join(class_label(k, poll.votes[k]) for k in _largest(poll) if poll.votes[k])


def _outcome(winners: list[int], class_name: Callable[[int], str]) -> str:
    names = all_of(map(class_name, winners))
    return names if len(winners) == 1 else _("a tie of {classes}").format(classes=names)


def poll_verdict(poll: Poll, class_name: Callable[[int], str]) -> str:
    return _("By majority vote: {vote}. By mean probability: {mean}.").format(
        vote=_outcome(poll.by_vote, class_name), mean=_outcome(poll.by_mean, class_name)
    )


def _means(poll: Poll, class_name: Callable[[int], str]) -> list[Formula]:
    return [
        Formula(
            _("Mean probability of {label}").format(label=class_name(k)),
            poll.mean(k),
            k == poll.by_mean[0],
            symbols=r"\Sigma\,p / B" * (place == 0),
        )
        for place, k in enumerate(_largest(poll))
    ]


def _votes(poll: Poll, class_name: Callable[[int], str]) -> Markup:
    votes = ", ".join(f"{class_name(k)} {poll.votes[k]}" for k in _largest(poll))
    return markup.text(_("Votes so far (B = {n}): {votes}.").format(n=len(poll.estimates), votes=votes))


def poll_working(poll: Poll, class_name: Callable[[int], str]) -> list[Formula | Markup]:
    tie = [markup.aside(_("In a tie, the first class is the answer."))] * (len(poll.by_mean) > 1)
    verdict = markup.hint(poll_verdict(poll, class_name))
    return [_votes(poll, class_name), *_means(poll, class_name), verdict, *tie]


def exercise_scene() -> Scene:
    names, red = (_("red"), _("green")), np.array(_RED)
    estimates, chance = np.column_stack([red, 1 - red]), _("P(red)")
    frame_layout = layout(axis(_("Tree"), range=[0.5, len(red) + 0.5], dtick=1), axis(chance, range=[0, 1]))
    why = _(
        "A vote ignores how sure each tree is. Here the trees that say green are sure, and those that say "
        "red barely lean that way. scikit-learn and SplitLab use the mean."
    )

    def frame(step: int) -> Frame:
        poll = Poll(estimates[: step + 1])
        tints = [_COLOURS[k] for k in poll.answers]
        lines = (
            markup.row(
                [str(n + 1), decimal(red[n]), class_label(tints[n], names[k])], style="strong" * (n == step)
            )
            for n, k in enumerate(poll.answers)
        )
        marker = {"color": list(map(colour, tints)), "symbol": list(map(symbol, tints)), "size": 14}
        points: Spec = {"type": "scatter", "mode": "markers", "marker": marker, "hoverinfo": "skip"}
        points |= {"x": list(range(1, step + 2)), "y": numbers(red[: step + 1])}
        mean = level(float(poll.means[0])) | {"name": "mean", "line": {"color": colour(0), "width": 3}}
        working = [_votes(poll, names.__getitem__), *formulas_html(_means(poll, names.__getitem__))]
        panels = {
            "rows": Panel(markup.table([_("Tree"), chance, _("Vote")], lines)),
            "working": Panel(
                [*working, *[markup.hint(why)] * (step == len(red) - 1)],
                note=_("James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning."),
            ),
            "plane": Panel(
                Chart([points], frame_layout, _("Each tree's probability of red"), [level(0.5), mean]),
                legend([], _("solid line: the mean"), _("dotted line: 0.5")),
            ),
        }
        place = _("Tree {number} of {total}").format(number=step + 1, total=len(red))
        return Frame(poll_verdict(poll, names.__getitem__), place, _GRID, panels)

    return Scene(len(red), frame, _("Trees"))
