"""Hunt's algorithm, with each of its cases called by its name."""

from engine import Hunt
from engine.methods.hunt import NoAttributeLeft, NoRows, NotItsTurn, OneClass, UnknownFeatures
from pages.common.locale import N_, _
from pages.common.methods import common
from pages.common.methods.descriptor import Abilities, Descriptor, Kind, Setting, Variant
from pages.common.wording.phrases import phrase


@phrase.register
def _one_class(stop: OneClass) -> str:
    return _("Hunt's case “one class”: every row here has the same class.")


@phrase.register
def _no_rows(stop: NoRows) -> str:
    return _("Hunt's case “no rows”: no row comes here, so the leaf takes its parent's majority class.")


@phrase.register
def _no_attribute(stop: NoAttributeLeft) -> str:
    return _("Hunt's case “no attribute left”: the rows agree on every feature, so the majority class wins.")


@phrase.register
def _not_its_turn(exclusion: NotItsTurn) -> str:
    return _("Not its turn: {feature} comes next in the order.").format(feature=exclusion.turn)


@phrase.register
def _unknown_features(refusal: UnknownFeatures) -> str:
    return _("The order names columns that are not among the features: {names}. Take them out of it.").format(
        names=", ".join(refusal.names)
    )


DESCRIPTOR = Descriptor(
    N_("Hunt"),
    N_("The plain recursive procedure. It takes the features in the order that you set."),
    Hunt,
    (
        Setting("order", N_("Order of the features"), Kind.FEATURE_ORDER, main=True),
        common.MULTIWAY,
        common.MAX_DEPTH,
    ),
    Abilities(
        N_("The order that you set"), N_("Two, or one for each category"), common.OWN_LEVEL, common.UNPRUNED
    ),
    {"hunt_multiway": Variant(N_("multiway"), {"multiway": True})},
)
