"""Which features the chosen model asks about."""

from pages.common.controls.case import asked

__all__ = ["asked"]
