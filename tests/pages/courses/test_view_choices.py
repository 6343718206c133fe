"""A link copied from any tab must pass as a course's stop."""

import pytest

from pages.common.controls import view
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.courses.view_choices import OPTIONS, is_used
from tests.pages.walking import PAGES, checked, page_app


@pytest.mark.parametrize("page", PAGES)
def test_every_choice_that_a_page_offers_is_known(page, monkeypatch):
    offered, chosen, lesson = {}, view.chosen, Lesson(method="rpart")

    def note(key, ids):
        offered.setdefault(key, set()).update(ids)
        return chosen(key, ids)

    monkeypatch.setattr(view, "chosen", note)
    tabs = OPTIONS.get(f"{page}.tab", ())
    for choices in [{"tab": tab} for tab in tabs] or [{}]:
        checked(page_app(page, lesson, **choices))
    results = Results(lesson, Memo(8))
    assert [(key, one) for key, ids in offered.items() for one in ids if not is_used(key, one, results)] == []
    assert offered.get(f"{page}.tab", set()) == set(tabs)
