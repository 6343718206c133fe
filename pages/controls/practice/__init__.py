"""The Practice page's own controls."""
