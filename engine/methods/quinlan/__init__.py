"""Quinlan's C4.5 and C5.0."""
