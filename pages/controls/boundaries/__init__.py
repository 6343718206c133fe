"""The Boundaries page's own controls."""
