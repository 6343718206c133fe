"""The regions of a model, growing over the points."""
