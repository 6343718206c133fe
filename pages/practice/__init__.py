"""Exercises, marked as they are answered."""
