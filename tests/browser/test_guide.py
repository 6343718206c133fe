"""The guided path: every shipped stop, the links to them, and an instructor's course."""

import re

import pytest
from playwright.sync_api import expect

from pages.common.formats.lesson_file import write_lesson_file
from pages.common.formats.screen import Screen
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.courses.on_offer import SHIPPED, load_course
from tests.browser.driver import choose, new_page, running_app, settle, upload, visit

# What must be on screen when each stop opens, and what would give its answer away.
ABOUT = {
    "trees": {
        "tree": ("The tree is grown: 3 leaves", None),
        "predict": ("Root asks about soda. This case has Yes", "prediction"),
        "impurity": ("Class B has 10 of these 100 rows", "0.375"),
        "split": ("Try “popcorn = Yes”", None),
        "your-turn": ("Try “soda = Yes”. Work it out", "0.214"),
        "thresholds": ("Sort the rows by age", "0.343"),
        "again": ("Node 1 holds 4 rows", "12.5"),
        "entropy": ("Try “outlook (3 branches)”", "0.152"),
        "regression": ("Sort the rows by x", "6.237"),
        "regions": ("1 of 5 splits", None),
        "overfitting": ("1 of 7 splits", "Overfitting"),
        "pruning": ("With 8 leaves, the weakest link", "6 leaves"),
        "tuning": ("With max_depth = 3, the cross-validated error", "Its test error"),
        "practice": ("1. A node's impurity", None),
        "forest": ("Tree 1 learns from a sample of 7 rows", None),
        "adaboost": ("It gets 3 rows wrong, so its error is ε = 3/10", "1/6"),
        "boosting": ("A row's residual", "6.772"),
        "interpret": ("Why does this case get its own prediction", "0.161"),
    },
    "lectures": {
        "regions": ("the whole plane is one region", None),
        "kinds": ("outlook (3 branches)", None),
        "gini": ("Try “popcorn = Yes”", None),
        "cuts": ("Try “age ≤ 44”", None),
        "winner": ("“soda = Yes” wins", None),
        "predict": ("Root asks about soda. This case has Yes", "prediction"),
        "limits": ("3 of 3 splits", None),
        "regression": ("Try “x ≤ 6.5”", None),
        "pruning": ("With 8 leaves, the weakest link", None),
        "measures": ("error cannot choose between them", None),
        "categories": ("the same grouping wins", "511"),
        "evaluate": ("the cost of one kind of mistake", "After"),
    },
}


def banner(page):
    return page.locator(".st-key-guide_banner")


def player(page):
    return page.locator(".sl-player")


def click(page, name, role="link"):
    page.get_by_role(role, name=name).click()
    settle(page)


def entries(page):
    return page.evaluate("history.length")


@pytest.mark.parametrize("name", SHIPPED)
def test_every_stop_opens_on_what_it_is_about(page, app, name):
    visit(page, f"{app}/guide?guide.course={name}")
    before, stops = entries(page), load_course(name).stops
    for number, stop in enumerate(stops):
        page.get_by_role("link", name="Next stop" if number else "Start the course").click()
        expect(banner(page)).to_contain_text(str(stop.question))
        shown, hidden = ABOUT[name][stop.id]
        expect(page.get_by_text(shown).first).to_be_in_viewport()
        settle(page)
        expect(page.get_by_text(str(stop.answer))).to_have_count(0)
        screen = player(page) if player(page).count() else page.get_by_test_id("stMain")
        assert not hidden or hidden not in screen.inner_text(), stop.id
        if player(page).count():
            box = player(page).bounding_box()
            assert box["y"] + box["height"] <= 768, stop.id
        if stop.id == "predict":
            expect(page.get_by_role("textbox", name="age")).to_have_value("15")
    assert entries(page) == before + len(stops)


@pytest.mark.parametrize("link", ["pruning?guide=pruning", "?guide=regression"])
def test_a_long_axis_title_fits_the_low_charts_under_the_banner(page, app, link):
    visit(page, f"{app}/{link}&lang=es")
    expect(page.locator(".ytitle").first).to_be_visible()
    for chart in page.locator(".sl-chart:visible").all():
        room, title = chart.bounding_box(), chart.locator(".ytitle").bounding_box()
        assert room["y"] <= title["y"] and title["y"] + title["height"] <= room["y"] + room["height"]


def test_the_answer_the_list_and_the_ways_back(page, app):
    visit(page, f"{app}/?guide=trees.split")
    click(page, "Answer", "button")
    expect(page.get_by_text("So that every person counts equally")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Next step").click()
    expect(page).to_have_url(re.compile("step=2"))
    click(page, "4/18", "button")
    expect(page.get_by_role("button", name="4. Scoring a split")).to_contain_text("location_on")
    click(page, "4. Scoring a split", "button")
    expect(player(page)).to_have_attribute("data-step", "1")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Next step").click()
    expect(page).to_have_url(re.compile("step=2"))
    click(page, "4/18", "button")
    click(page, "7. Again")
    expect(player(page)).to_have_attribute("data-step", "13")
    click(page, "Previous stop")
    expect(player(page)).to_have_attribute("data-step", "3")
    page.go_back()
    page.go_back()
    expect(player(page)).to_have_attribute("data-step", "2")
    page.reload()
    expect(banner(page)).to_contain_text("4/18")
    expect(player(page)).to_have_attribute("data-step", "2")
    click(page, "Guided path")
    expect(page.locator(".st-key-guide_here")).to_contain_text("Scoring a split")
    click(page, "Continue at stop 4")
    click(page, "Leave", "button")
    expect(page).to_have_url(re.compile(r"/\?v=2&step=1$"))


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("predict?v=1&guide=predict", "This is a case of your own"),
        ("impurity?guide=measures", "error cannot choose"),
        ("evaluate?v=1&data=moons&noise=0.5&method=rpart&guide=evaluate", "the cost of one kind of mistake"),
        ("pruning?v=1&data=sine&points=60&guide=pruning", "With 58 leaves"),
        ("?v=1&step=5&guide=cuts", "Try “age ≤ 15”"),
    ],
)
def test_a_released_link_opens_its_stop_and_keeps_what_it_says(page, app, link, shown):
    visit(page, f"{app}/{link}")
    expect(banner(page)).to_contain_text("/12")
    expect(page.get_by_text(shown).first).to_be_visible()


def test_an_unknown_stop_is_named_and_the_rest_opens(page, app):
    visit(page, f"{app}/?v=1&step=2&guide=course.3")
    expect(page.get_by_role("alert")).to_contain_text("guide")
    expect(player(page)).to_have_attribute("data-step", "2")


MARKUP = "<img src=x> **a** $b$ :red[c] ![d](e) www.example.org"


def test_an_instructors_course_stays_text_and_leaves_a_student_their_table(browser, tmp_path):
    theirs = Lesson(DataChoice(Upload("marks.csv", b"x,passed\n1,a\n2,a\n3,b\n")))
    (tmp_path / "marks.json").write_text(write_lesson_file(Screen(theirs, steps={"step": 1}), Memo(4)))
    texts = "".join(f"{key} = '{MARKUP}'\n" for key in ("title", "question", "answer"))
    (tmp_path / "course.toml").write_text(
        f"version = 1\ntitle = '{MARKUP}'\n"
        f"[[stop]]\n{texts}text = '{'Long. ' * 300}'\nlesson = 'marks.json'\n"
        "[[stop]]\ntitle = 'Iris'\nlink = '/?data=iris'"
    )
    (tmp_path / "mine.csv").write_text("x,mine\n1,a\n2,b\n3,b\n")
    with running_app(flags=["--course", tmp_path / "course.toml"]) as app:
        page = new_page(browser)
        sidebar, main = page.get_by_test_id("stSidebar"), page.get_by_test_id("stMain")
        visit(page, f"{app}/data")
        upload(page, tmp_path / "mine.csv")
        click(page, "Guided path")
        assert main.inner_text().replace("\u2060", "").count(MARKUP) == 3
        expect(main).not_to_contain_text("Another course")
        click(page, "Start the course")
        assert banner(page).inner_text().replace("\u2060", "").count(MARKUP) == 2
        box = player(page).bounding_box()
        assert box["y"] + box["height"] <= 768
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(re.compile("step=2.*table=course"))
        click(page, "Next stop")
        page.go_back()
        expect(sidebar).to_contain_text("Predicting passed")
        expect(player(page)).to_have_attribute("data-step", "2")
        settle(page)
        page.reload()
        expect(banner(page)).to_contain_text("1/2")
        shared = page.url
        choose(page, "Data set", "mine.csv")
        expect(sidebar).to_contain_text("Predicting mine")
        page.context.close()
        visit(classmate := new_page(browser), shared)
        expect(classmate.get_by_test_id("stSidebar")).to_contain_text("Predicting passed")
        classmate.context.close()
