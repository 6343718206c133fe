"""A seeded walk. Whenever the student pauses, the screen must be what a simple model of the visit says."""

import contextlib
import os
import random
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import follow_link, free_port, new_page, running_app, settle, visit

SEED = int(os.environ.get("WALK_SEED", 0))
IRIS_TARGET = {"en": "species", "es": "especie"}
# A typed table's target is never chosen here, so with one, Predict shows the question in its place.
PREDICT = ".st-key-predict_row, body:not(:has(.st-key-data_source)) .st-key-target_question"
PAGES = {"data": ".st-key-data_source", "predict": PREDICT, "practice": ".st-key-exercise"}
DEPTH = ".st-key-setting_cart_max_depth input"


@dataclass(frozen=True)
class Lesson:
    own_target: str | None = None  # of a typed table; otherwise the data is iris
    depth: int = 2


class Student:
    """A move waits only until its control is there, never until the app has finished."""

    def __init__(self, page, chance, servers, slow):
        self.page, self.chance, self.servers = page, chance, servers
        self.server = {"port": free_port(), "slow": slow}
        self.pages, self.at = ["data"], 0  # the browser's history
        self.lessons, self.undone = [Lesson()], []
        self.language, self.typed = "en", {"data": "", "practice": ""}
        self.unused = iter(chance.sample(range(3, 100), 97))
        visit(page, f"{servers.enter_context(running_app(**self.server))}/data?v=2&data=iris&max_depth=2")

    @property
    def path(self):
        return self.pages[self.at]

    def change(self, **changes):
        self.lessons.append(replace(self.lessons[-1], **changes))
        self.undone.clear()

    def arrive(self):
        self.page.wait_for_url(lambda url: urlsplit(url).path == f"/{self.path}", wait_until="commit")
        for path, mark in PAGES.items():
            expect(self.page.locator(mark)).to_have_count(int(path == self.path))

    def go(self, *paths):
        if self.path not in paths:
            path = self.chance.choice(paths)
            follow_link(self.page, path)
            self.pages[self.at + 1 :] = [path]
            self.at += 1
            self.arrive()

    @contextlib.contextmanager
    def box(self):
        box = self.page.locator('[class*="st-key-typed_"] :is(input, textarea)').first
        if folded := not box.is_visible() and self.path == "data":
            self.page.get_by_test_id("stMain").get_by_test_id("stPopoverButton").first.click()
        yield box
        if folded:
            self.page.keyboard.press("Escape")
            expect(box).to_be_hidden()

    def change_page(self):
        self.go(*(path for path in PAGES if path != self.path))

    def type_a_draft(self):
        self.go("data", "practice")
        self.typed[self.path] = text = f"0,{next(self.unused)}"
        with self.box() as box:
            box.fill(text)

    def use_a_table(self):
        self.go("data")
        self.change(own_target=(target := f"target{next(self.unused)}"))
        self.typed["data"] = text = f"x,{target}\n1,a\n2,a\n3,b\n4,b"
        with self.box() as box:
            box.fill(text)
            box.press("Control+Enter")

    def set_depth(self):
        self.go("data", "predict")
        self.change(depth=(depth := next(self.unused)))
        self.page.locator(DEPTH).fill(str(depth))
        self.page.locator(DEPTH).press("Enter")

    def press(self, keys):
        self.page.evaluate("document.activeElement.blur()")  # a text box would take the keys
        self.page.keyboard.press(keys)

    def undo(self):
        if len(self.lessons) > 1:
            self.undone.append(self.lessons.pop())
        self.press("Control+z")

    def redo(self):
        if self.undone:
            self.lessons.append(self.undone.pop())
        self.press("Control+Shift+z")

    def switch_language(self):
        self.language, name = ("es", "Español") if self.language == "en" else ("en", "English")
        self.page.locator(".st-key-language").get_by_text(name).click()

    def back(self):
        if not self.at:
            self.change_page()
        self.at -= 1
        self.page.go_back()
        self.arrive()

    def forward(self):
        if self.at + 1 == len(self.pages):
            self.back()
        self.at += 1
        self.page.go_forward()
        self.arrive()

    def reload(self):
        """The tab's copy has only what the server has answered."""
        self.check()
        self.page.reload()
        self.arrive()

    def restart(self):
        self.check()
        app = self.page.get_by_test_id("stApp")
        self.servers.close()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        self.servers.enter_context(running_app(**self.server))
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=120_000)
        self.change_page()  # the old page is still on screen, and proves nothing

    def has_address(self, url):
        query, now = parse_qs(urlsplit(url).query), self.lessons[-1]
        shown = urlsplit(url).path, query.get("data"), query.get("max_depth")
        return shown == (f"/{self.path}", ["own" if now.own_target else "iris"], [str(now.depth)])

    def check(self):
        page, now = self.page, self.lessons[-1]
        settle(page)
        page.wait_for_url(self.has_address, wait_until="commit")
        expect(page.get_by_role("link", name={"en": "Pruning", "es": "Poda"}[self.language])).to_be_visible()
        for button, possible in (("undo", len(self.lessons) > 1), ("redo", bool(self.undone))):
            expect(page.locator(f".st-key-{button} button:visible")).to_be_enabled(enabled=possible)
        assert page.evaluate("history.length") == len(self.pages) + 1  # with the blank tab
        if self.path != "practice":
            target = now.own_target or IRIS_TARGET[self.language]
            expect(page.get_by_test_id("stSidebar")).to_contain_text(f" {target}.")
            expect(page.locator(DEPTH)).to_have_value(str(now.depth))
        if self.path in self.typed:
            with self.box() as box:
                expect(box).to_have_value(self.typed[self.path])


@pytest.mark.parametrize(("slow", "between_pauses"), [(False, 1), (True, 6)], ids=["patient", "hurried"])
def test_no_mix_of_moves_loses_the_lesson_or_the_typed_text(browser, slow, between_pauses):
    chance, page = random.Random(SEED + slow), new_page(browser)
    moving = ["change_page", "type_a_draft", "switch_language", "back", "reload", "forward"] * 2
    changing = ["use_a_table", "set_depth", "set_depth", "undo", "undo", "redo"] * (4 if slow else 2)
    chance.shuffle(moves := moving + changing)
    moves.insert(2 * len(moves) // 3, "restart")
    with contextlib.ExitStack() as servers, page.context:
        student = Student(page, chance, servers, slow)
        for number, move in enumerate(moves, start=1):
            print(move, student.path, student.lessons[-1])  # shown if the walk fails
            getattr(student, move)()
            if number % between_pauses == 0:
                student.check()
        student.check()
