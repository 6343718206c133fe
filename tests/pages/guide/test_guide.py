import pytest

from engine.evaluation.errors import mean_error
from pages.lesson.results import Results
from pages.registry import PAGES
from pages.sharing.links import read_link, to_query
from pages.sharing.tour import STOPS
from tests.pages.walking import checked, page_app


def arrival(name):
    return read_link(to_query(STOPS[name].lesson), STOPS[name].page)


def opened(name):
    screen = arrival(name).screen
    app = page_app(PAGES[screen.page].folder, screen.lesson)
    app.session_state["visit"].view = dict(screen.view)
    return checked(app)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kinds", "ID3"),
        ("measures", "error cannot choose"),
        ("categories", "the same grouping wins"),
        ("evaluate", "cost of one kind of mistake"),
    ],
)
def test_a_stop_opens_on_what_it_asks_about(name, words):
    assert any(words in block.value for block in opened(name).main.markdown)


def test_the_case_to_predict_is_a_15_year_old_who_likes_soda():
    app = opened("predict")
    assert (app.main.text_input[0].value, app.main.selectbox[0].value) == ("15", "Yes")


def test_no_stop_opens_on_the_welcome_screen():
    assert all("step" in stop.lesson for stop in STOPS.values() if not stop.page)


def test_the_tree_to_prune_is_small_and_its_test_error_can_fall():
    reading = arrival("pruning")
    results = Results(reading.screen.lesson, reading.memo)
    grown, pruned = (results.path.subtree(step) for step in (0, 1))
    assert grown.n_leaves <= 10
    assert mean_error(pruned, results.test) < mean_error(grown, results.test)
