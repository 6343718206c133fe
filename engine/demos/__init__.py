"""The set pieces of the theory pages."""
