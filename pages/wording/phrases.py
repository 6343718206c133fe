"""The two ways in which a typed value of the engine gets its words. Importing the package registers them."""

from enum import Enum
from functools import singledispatch

from pages.locale import _

# A short name, marked with N_, for each quantity that a line of arithmetic can be about.
NAMES: dict[Enum, str] = {}


def name(quantity: Enum) -> str:
    return _(NAMES[quantity])


@singledispatch
def phrase(value: object) -> str:
    """One whole sentence for a stop, an exclusion or a method's refusal of a table."""
    raise NotImplementedError(type(value))
