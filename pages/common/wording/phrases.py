"""The two ways in which a typed value of the engine gets its words. Each type registers its own."""

from functools import singledispatch

from engine.terms import Named


@singledispatch
def name(quantity: Named) -> str:
    """A short name for what a line of arithmetic is about."""
    raise NotImplementedError(type(quantity))


@singledispatch
def phrase(value: object) -> str:
    """One whole sentence for a stop, an exclusion or a method's refusal of a table."""
    raise NotImplementedError(type(value))
