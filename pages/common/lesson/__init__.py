"""What the user chose, and all that follows from it. No Streamlit."""

# Importing it registers the words of the refusal that any result may raise.
from pages.common.lesson import costs

__all__ = ["costs"]
