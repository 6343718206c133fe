"""Interpret: why this prediction, what the model does with a feature, and which features matter."""
