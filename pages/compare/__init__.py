"""Several methods on one table."""
