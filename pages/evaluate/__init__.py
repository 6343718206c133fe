"""How good the model is, and what would improve it."""
