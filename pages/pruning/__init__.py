"""Cutting the tree back, along α or node by node."""
