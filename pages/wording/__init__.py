"""The engine's typed values put into words, as plain text. No Streamlit."""

# Importing these registers their phrases and names.
from pages.wording import growth, hunt, metrics, pruning, quinlan, quinlan_pruning, rpart, stopping

__all__ = ["growth", "hunt", "metrics", "pruning", "quinlan", "quinlan_pruning", "rpart", "stopping"]
