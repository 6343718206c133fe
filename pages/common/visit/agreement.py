"""What a tab shows when its address, its copy of the visit and the server's visit may differ."""

from dataclasses import dataclass
from enum import Enum, auto

from pages.common.formats.links import Query, lacks_data
from pages.common.locale import N_
from pages.common.visit.value import Visit

NO_TABLE = N_(
    "This link was made on a table that a link cannot hold, so you see a sample instead. "
    "Upload the table again on the Data page, or open its lesson file under “Share and download”."
)
OTHER_TABLE = N_(
    "This link does not hold the table on which it was made. You see its method and settings on your own "
    "table, {names}, which may be a different one."
)


@dataclass(frozen=True)
class Address:
    """An entry of the browser's history. Those from one link to the next have the same `opening`."""

    page: str
    query: Query
    opening: str
    is_new: bool  # a link, and not a return by Back, Forward or a reload


class Take(Enum):
    """What the visit takes from the address."""

    NOT_YET = auto()  # it needs a table that the tab may have
    PAGE = auto()  # the visit is newer than the address
    SETTINGS = auto()  # for the visitor's own table
    SCREEN = auto()


@dataclass(frozen=True)
class Agreement:
    visit: Visit  # the one that goes on
    restores: bool  # it is the tab's copy
    take: Take
    note: str | None = None  # still to be translated


def agree(address: Address, server: Visit, copy: Visit | None, *, answered: bool) -> Agreement:
    """`copy` is what the tab kept of another session. It has `answered` once it has said what it has."""
    visit = copy or server
    return Agreement(visit, copy is not None, *_take(address, visit, answered))


def _take(address: Address, visit: Visit, answered: bool) -> tuple[Take, str | None]:
    if not address.is_new and address.opening == visit.opening:
        return Take.PAGE, None
    if not lacks_data(address.query):
        return Take.SCREEN, None
    if visit.own:
        return Take.SETTINGS, OTHER_TABLE if address.is_new else None
    return (Take.SCREEN, NO_TABLE) if answered else (Take.NOT_YET, None)
