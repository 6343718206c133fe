"""What each tab of the Impurity page shows. No Streamlit."""

from engine.arrays import Floats
from engine.demos.concavity import CountedSplit
from engine.demos.counts import BadCounts, read_counts
from engine.impurity import Criterion
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.sections import folded, section, side_by_side
from pages.common.lesson.playback import Playback, View, chosen_measure
from pages.common.locale import _
from pages.impurity import counted
from pages.impurity.figures import chord_chart
from pages.impurity.scenes import chord_scene, curves_scene, loss_scene
from sample_data.worked import EVEN_SPLITS

TAB, CHORD, TYPED, COUNTS, ERROR = (f"impurity.{key}" for key in ("tab", "chord", "typed", "counts", "error"))
FIRST_COUNTS = "1 3\n2 1"  # the popcorn sample, split by popcorn
ERROR_FIRST = ("error", "gini", "entropy")
# Each player opens on a step at which there is something to see.
_FIRST_P, _FIRST_THRESHOLD, _FIRST_COST = 30, 6, 3


def impurity_display(view: View) -> Playback | list[Block]:
    match view.get(TAB):
        case "chord":
            return chord_playback(chosen_measure(view, CHORD))
        case "loss":
            return loss_playback()
        case "error":
            return [*even_splits(), *even_chords(chosen_measure(view, ERROR, ERROR_FIRST))]
        case "counts":
            return _typed_counts(view)
    return curves_playback()


def curves_playback(live: bool = False) -> Playback:
    return Playback("impurity", lambda: curves_scene(live), start=_FIRST_P)


def chord_playback(criterion: Criterion) -> Playback:
    return Playback("chord", lambda: chord_scene(criterion), look=criterion, start=_FIRST_THRESHOLD)


def loss_playback() -> Playback:
    return Playback("loss", loss_scene, start=_FIRST_COST)


def _typed_counts(view: View) -> list[Block]:
    try:
        return [counts_figure(read_counts(view.get(TYPED, FIRST_COUNTS)), chosen_measure(view, COUNTS))]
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
