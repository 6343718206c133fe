"""The Pruning page's own controls."""
