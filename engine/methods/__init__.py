"""One module an algorithm: its settings and the parts that it combines."""
