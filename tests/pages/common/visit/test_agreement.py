import pytest

from pages.common.lesson.lesson import Lesson
from pages.common.visit.agreement import NO_TABLE, OTHER_TABLE, Address, Take, agree
from pages.common.visit.value import Visit

IRIS, OWN = {"data": ["iris"]}, {"v": ["1"], "data": ["own"]}
LINK, SAME_OPENING, OTHER_OPENING = ("link", True), ("now", False), ("earlier", False)
PLAIN, WITH_TABLE = Visit(opening="now"), Visit(opening="now", own=Lesson())
NEW = Visit()

CASES = {
    "a link in a new tab": (IRIS, LINK, NEW, None, False, Take.SCREEN, None),
    "a link in a used tab": (IRIS, LINK, NEW, WITH_TABLE, True, Take.SCREEN, None),
    "a link to a stop": ({"guide": ["split"]}, LINK, PLAIN, None, True, Take.SCREEN, None),
    "a reload": (IRIS, SAME_OPENING, NEW, PLAIN, True, Take.PAGE, None),
    "a reload on one's table": (OWN, SAME_OPENING, NEW, WITH_TABLE, True, Take.PAGE, None),
    "a reload before a link was followed": (IRIS, OTHER_OPENING, NEW, PLAIN, True, Take.SCREEN, None),
    "a reload with no copy": (IRIS, SAME_OPENING, NEW, None, True, Take.SCREEN, None),
    "Back to an older address": (IRIS, SAME_OPENING, WITH_TABLE, None, True, Take.PAGE, None),
    "Back to before a link": (IRIS, OTHER_OPENING, PLAIN, None, True, Take.SCREEN, None),
    "Back to one's table": (OWN, OTHER_OPENING, WITH_TABLE, None, True, Take.SETTINGS, None),
    "a table, before the tab answers": (OWN, LINK, NEW, None, False, Take.NOT_YET, None),
    "another's table, in a new tab": (OWN, LINK, NEW, None, True, Take.SCREEN, NO_TABLE),
    "another's table, on a sample": (OWN, LINK, NEW, PLAIN, True, Take.SCREEN, NO_TABLE),
    "another's table, on one's own": (OWN, LINK, NEW, WITH_TABLE, True, Take.SETTINGS, OTHER_TABLE),
}


@pytest.mark.parametrize("case", CASES)
def test_what_the_visit_takes_from_the_address(case):
    query, entry, server, copy, answered, take, note = CASES[case]
    agreed = agree(Address("data", query, *entry), server, copy, answered=answered)
    assert (agreed.take, agreed.note, agreed.restores) == (take, note, copy is not None)
    assert agreed.visit is (copy or server)
