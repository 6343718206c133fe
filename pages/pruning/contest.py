"""Stopping early against pruning, in words and pictures."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from engine.demos.early_stopping import SIGNIFICANCE, Approach, StoppingContest
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.player.scene import Chart
from pages.common.scenes.stages import PlaneSetting, leaf_regions
from pages.common.wording.numbers import error_text, in_full
from pages.pruning.notes import heading


def stopping_idea() -> str:
    return _(
        "Why grow a large tree only to cut it back? A rule that stops early judges each split alone, so it "
        "misses a useless split that opens the way to good ones, as in XOR. Pruning judges whole branches. "
        "These trees are all CART's, with its usual settings, on the current rows."
    )


def contest_words(contest: StoppingContest) -> list[Markup]:
    pruned, too_soon = contest.contestants[Approach.PRUNED], contest.too_soon
    if pruned.test is None:
        return [
            markup.hint(
                _("A smaller tree never does better on the training set. A test set shows which is better.")
            )
        ]
    if not too_soon:
        return [
            markup.hint(
                _(
                    "Here no rule stops too soon: none leaves a tree both smaller and worse than the pruned "
                    "one."
                )
            )
        ]
    sentence = _(
        "Here stopping early does worse: its test error is {stopped}, against {pruned} with pruning."
    )
    if too_soon != contest.stopped:
        sentence = _(
            "Here one rule stops too soon: its test error is {stopped}, against {pruned} with pruning."
        )
    write = partial(error_text, regression=pruned.tree.data.regression)
    stopped = min(contest.contestants[approach].test or 0 for approach in too_soon)
    return [markup.hint(sentence.format(stopped=write(stopped), pruned=write(pruned.test)))]


def contest_cards(
    setting: PlaneSetting, contest: StoppingContest
) -> list[tuple[Markup, Chart, list[Markup]]]:
    titles = {
        Approach.FULL: (_("Grown in full"), ""),
        Approach.MINIMUM_DECREASE: (
            _("Minimum impurity decrease"),
            _("Each split must pay pruning's price at once: min_impurity_decrease = {price}."),
        ),
        Approach.CHI_SQUARED: (
            _("Chi-squared test"),
            _("Each split needs a p-value of at most {level}."),
        ),
        Approach.PRUNED: (_("Grown, then pruned"), _("The one-standard-error tree: ccp_alpha = {price}.")),
    }
    cards, write = [], partial(error_text, regression=setting.tree.data.regression)
    legend = setting.figure().legend()
    for approach, contestant in contest.contestants.items():
        title, how = titles[approach]
        facts = [
            (_("Leaves"), str(contestant.tree.n_leaves)),
            (_("Training error"), write(contestant.training)),
        ]
        if contestant.test is not None:
            facts.append((_("Test error"), write(contestant.test)))
        regions = leaf_regions(replace(setting, tree=contestant.tree))
        asides = how.format(price=in_full(contest.price), level=SIGNIFICANCE), regions.note(0)
        words = [
            legend,
            *markup.table([], [markup.row(fact, 1) for fact in facts]),
            *map(markup.aside, asides),
        ]
        cards.append((heading(title), _miniature(regions.chart()), words))
    return cards


def _miniature(chart: Chart) -> Chart:
    """The regions under small points, with nothing lit."""
    shapes = [shape for shape in chart.shapes if "rectangles" in shape]
    small = [
        trace | {"marker": trace.get("marker", {}) | {"size": 5, "showscale": False}}
        for trace in chart.traces
    ]
    return replace(chart, traces=small, shapes=shapes)
