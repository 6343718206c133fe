"""How a categorical feature is split."""
