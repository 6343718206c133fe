"""What each tab of the Impurity page shows. No Streamlit."""

from engine.arrays import Floats
from engine.demos.concavity import CountedSplit
from engine.demos.counts import BadCounts, read_counts
from engine.impurity import CRITERIA, Criterion
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.sections import folded, section, side_by_side
from pages.common.lesson.page import THEORY, Page, Subject, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Text, View
from pages.common.locale import N_, _
from pages.common.wording.impurity import MEASURES
from pages.impurity import counted
from pages.impurity.figures import chord_chart
from pages.impurity.scenes import chord_scene, curves_scene, loss_scene
from sample_data.worked import EVEN_SPLITS

CHORD = Choice("impurity.chord", MEASURES)
COUNTS = Choice("impurity.counts", MEASURES)
ERROR = Choice("impurity.error", ("error", "gini", "entropy"))
TYPED = Text("impurity.typed", "1 3\n2 1")  # the popcorn sample, split by popcorn
CURVES_PLAYER, _CHORD_PLAYER, _LOSS_PLAYER = "impurity", "chord", "loss"
# Each player opens on a step at which there is something to see.
_FIRST_P, _FIRST_THRESHOLD, _FIRST_COST = 30, 6, 3


def _curves(results: Results, view: View) -> Playback:
    return Playback(CURVES_PLAYER, lambda: curves_scene(view.live), start=_FIRST_P)


def _chord(results: Results, view: View) -> Playback:
    criterion = CRITERIA[view[CHORD]]
    return Playback(_CHORD_PLAYER, lambda: chord_scene(criterion), look=criterion, start=_FIRST_THRESHOLD)


def _loss(results: Results, view: View) -> Playback:
    return Playback(_LOSS_PLAYER, loss_scene, start=_FIRST_COST)


def _error(results: Results, view: View) -> list[Block]:
    return [*even_splits(), *even_chords(CRITERIA[view[ERROR]])]


def _counts(results: Results, view: View) -> list[Columns]:
    try:
        return [counts_figure(read_counts(view[TYPED]), CRITERIA[view[COUNTS]])]
    except BadCounts:
        return []


def counts_figure(children: Floats, criterion: Criterion) -> Columns:
    given: list[Block] = [*counted.counts_table(children)]
    if len(children) == 1:
        return Columns([given, counted.node_arithmetic(children[0])])
    split = CountedSplit(criterion, children)
    if children.shape == (2, 2):
        given.append(Plot(chord_chart(split), "typed_chord", 290))
    return Columns([given, [*counted.split_arithmetic(split), *counted.measures_table(children, criterion)]])


def even_splits() -> list[Block]:
    lead = markup.lead(
        _("Both splits get the same number of rows wrong, so error cannot choose between them."),
        _("But split 2 makes a pure child, which needs no more questions, and Gini and entropy reward that."),
    )
    tables = [section(counted.split_name(n), counted.counts_table(one)) for n, one in enumerate(EVEN_SPLITS)]
    return [lead, side_by_side([*tables, counted.winners_table(list(EVEN_SPLITS))])]


def even_chords(criterion: Criterion) -> list[Block]:
    def column(number: int, split: CountedSplit) -> list[Block]:
        title = _("The arithmetic of split {number}").format(number=number + 1)
        chart = Plot(chord_chart(split), f"even_chord_{number}", 270)
        return [chart, *folded(title, counted.split_arithmetic(split))]

    return [Columns([column(n, CountedSplit(criterion, children)) for n, children in enumerate(EVEN_SPLITS)])]


IMPURITY = Page(
    "impurity",
    "impurity",
    N_("Impurity"),
    [
        Tab("curves", N_("The curves"), _curves, "page:curves", player=CURVES_PLAYER),
        Tab(
            "chord",
            N_("A split as a chord"),
            _chord,
            "page:chord",
            player=_CHORD_PLAYER,
            step_key="chord_step",
        ),
        Tab("counts", N_("Your own counts"), _counts, "page:counts"),
        Tab("error", N_("Why not error?"), _error, "page:error"),
        Tab("loss", N_("Losses and weights"), _loss, player=_LOSS_PLAYER, step_key="loss_step"),
    ],
    group=THEORY,
    uses_method=False,
    subject=lambda view: Subject.EXAMPLE,
)
