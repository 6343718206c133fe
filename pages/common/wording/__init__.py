"""The engine's typed values put into words, as plain text. No Streamlit."""

# Importing these registers the words for the core's values. A method's own are in its descriptor.
from pages.common.wording import early_stopping, growth, metrics, stopping

__all__ = ["early_stopping", "growth", "metrics", "stopping"]
