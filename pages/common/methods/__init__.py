"""One descriptor a method: its settings, abilities, wording, narrator and generated code."""

# Importing a module also registers the words for its method's typed values.
from pages.common.methods import (
    c45,
    c50,
    c50_models,
    cart,
    ensembles,
    given,
    hunt,
    id3,
    narrators,
    quinlan_pruning,
    quinlan_wording,
    rpart,
)
from pages.common.scenes.narration import narrator_of

__all__ = [
    "LEARNERS",
    "METHODS",
    "c50_models",
    "narrator_of",
    "narrators",
    "quinlan_pruning",
    "quinlan_wording",
]

# Links store the keys.
METHODS = {
    "cart": cart.DESCRIPTOR,
    "rpart": rpart.DESCRIPTOR,
    "hunt": hunt.DESCRIPTOR,
    "id3": id3.DESCRIPTOR,
    "c45": c45.DESCRIPTOR,
    "c50": c50.DESCRIPTOR,
    "given": given.DESCRIPTOR,
    **ensembles.ENSEMBLES,
}
LEARNERS = {key: descriptor for key, descriptor in METHODS.items() if descriptor.learns}
