"""The engine's typed values put into words, as plain text. No Streamlit."""

# Importing these registers their phrases and names.
from pages.wording import (
    comparison,
    growth,
    hunt,
    metrics,
    pruning,
    quinlan,
    quinlan_pruning,
    rpart,
    stopping,
)

__all__ = [
    "comparison",
    "growth",
    "hunt",
    "metrics",
    "pruning",
    "quinlan",
    "quinlan_pruning",
    "rpart",
    "stopping",
]
