"""How good a model is: metrics, cross-validation, validation curves, the bootstrap and comparison."""
