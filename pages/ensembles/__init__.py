"""Forests and boosting, a round at a time."""
