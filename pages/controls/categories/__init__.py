"""The Categories page's own controls."""
