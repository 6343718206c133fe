"""The two ways in which a typed value of the engine gets its words. Each type registers its own."""

from enum import Enum
from functools import singledispatch


@singledispatch
def name(quantity: Enum) -> str:
    """A short name for what a line of arithmetic is about."""
    raise NotImplementedError(type(quantity))


@singledispatch
def phrase(value: object) -> str:
    """One whole sentence for a stop, an exclusion or a method's refusal of a table."""
    raise NotImplementedError(type(value))
