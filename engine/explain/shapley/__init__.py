"""Shapley values: one prediction's distance from the base value, shared fairly among the features."""
