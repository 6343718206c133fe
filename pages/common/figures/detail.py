"""How much a picture of a tree or of its partition gives away."""

from enum import StrEnum


class Detail(StrEnum):
    FULL = "full"
    PLAIN = "plain"  # questions and answers only
    BLANK = "blank"  # to be filled in
