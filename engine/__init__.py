"""Decision trees that keep their working."""
