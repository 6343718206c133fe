"""Checks on settings, so that a wrong one is named when the method is made or meets its table."""

import math
from collections.abc import Collection
from numbers import Integral, Real


def whole(name: str, value: object, least: int, optional: bool = False) -> None:
    if not (value is None and optional) and not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")


def within(name: str, value: object, least: float, most: float = math.inf) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= most and math.isfinite(value)):
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        span = "that is finite" if least == -math.inf else span
        raise ValueError(f"{name} must be a number {span}, not {value!r}")


def positive(name: str, value: object, most: float = math.inf) -> None:
    within(name, value, 0, most)
    if not value:
        raise ValueError(f"{name} must be above 0")


def one_of(name: str, value: object, options: Collection[object]) -> None:
    if value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")


def count_or_share(name: str, value: object, least: int) -> None:
    if isinstance(value, Integral):
        whole(name, value, least)
    elif not (isinstance(value, Real) and 0 < float(value) <= 1):
        raise ValueError(
            f"{name} must be a whole number of rows, or a share above 0 and up to 1, not {value!r}"
        )


class Unsuitable(ValueError):
    """The method, as it is set, cannot learn from this table. Subclasses carry the details."""
