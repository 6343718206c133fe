"""ID3."""

from engine import ID3
from engine.evaluation.grids import Unit
from engine.methods.id3 import NumericColumns
from pages.common.locale import N_, ngettext
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.common.wording.phrases import phrase

USUAL_BINS = 3


@phrase.register
def _numeric_columns(refusal: NumericColumns) -> str:
    return ngettext(
        "ID3 takes categories only, and {names} holds numbers. "
        "Put it into bins, read it as categories if the numbers are codes, or choose C4.5.",
        "ID3 takes categories only, and {names} hold numbers. "
        "Put them into bins, read them as categories if the numbers are codes, or choose C4.5.",
        len(refusal.names),
    ).format(names=", ".join(refusal.names))


_BINS = Setting(
    "bins",
    N_("Bins for each numeric feature"),
    Kind.WHOLE,
    2,
    main=True,
    unset=N_("no bins"),
    unit=Unit.COUNT,
)

DESCRIPTOR = Descriptor(
    N_("ID3"),
    N_("A branch for each category, chosen by information gain. It takes categories only."),
    ID3,
    (_BINS, common.MAX_DEPTH),
    Abilities(
        N_("Information gain"), N_("One for each category"), common.OWN_LEVEL, common.UNPRUNED, numbers=False
    ),
    {"id3_bins": Variant(N_("numbers in bins"), {"bins": USUAL_BINS})},
)
