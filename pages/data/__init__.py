"""Choosing a table, and what to predict from it."""
