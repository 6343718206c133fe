"""The engine's typed values put into words, as plain text. No Streamlit."""

# Importing these registers their phrases and names.
from pages.wording import growth, metrics, rpart, stopping

__all__ = ["growth", "metrics", "rpart", "stopping"]
