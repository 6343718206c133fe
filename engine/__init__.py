"""Decision trees that keep their working. The names in `__all__` are public; the modules are not."""

from engine.methods.cart import Cart
from engine.reading import read_table

__all__ = ["Cart", "read_table"]
