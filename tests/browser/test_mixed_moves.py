"""A seeded walk. After each move the screen must be what a simple model of the visit says."""

import contextlib
import os
import random
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.driver import free_port, new_page, running_app, settle, switch_page, visit

SEED = int(os.environ.get("WALK_SEED", 0))
IRIS_TARGET = {"en": "species", "es": "especie"}


@dataclass(frozen=True)
class Entry:
    page: str
    data: str
    depth: int


class Student:
    def __init__(self, page, chance, servers):
        self.page, self.chance, self.servers, self.port = page, chance, servers, free_port()
        self.history, self.at = [Entry("data", "iris", 2)], 0
        self.language, self.own_target, self.typed = "en", None, {"data": "", "practice": ""}
        app = servers.enter_context(running_app(self.port))
        visit(page, f"{app}/data?v=1&data=iris&max_depth=2")

    @property
    def now(self):
        return self.history[self.at]

    def note(self, **changes):
        self.history[self.at] = replace(self.now, **changes)

    def go(self, *paths):
        if self.now.page not in paths:
            switch_page(self.page, path := self.chance.choice(paths))
            self.history[self.at + 1 :] = [replace(self.now, page=path)]
            self.at += 1

    @contextlib.contextmanager
    def box(self):
        box = self.page.locator('[class*="st-key-typed_"] :is(input, textarea)').first
        if folded := not box.is_visible() and self.now.page == "data":
            self.page.get_by_test_id("stMain").get_by_test_id("stPopoverButton").first.click()
        yield box
        if folded:
            self.page.keyboard.press("Escape")

    def change_page(self):
        self.go(*(path for path in ("data", "predict", "practice") if path != self.now.page))

    def type_a_draft(self):
        self.go("data", "practice")
        self.typed[self.now.page] = text = f"0,{self.chance.randrange(100)}"
        with self.box() as box:
            box.fill(text)

    def use_a_table(self):
        self.go("data")
        self.own_target = f"target{self.chance.randrange(100)}"
        self.typed["data"] = text = f"x,{self.own_target}\n1,a\n2,a\n3,b\n4,b"
        with self.box() as box:
            box.fill(text)
            box.press("Control+Enter")
        self.note(data="own")

    def set_depth(self):
        self.go("data", "predict")
        self.note(depth=self.now.depth + 1)
        box = self.page.locator(".st-key-setting_cart_max_depth input")
        box.fill(str(self.now.depth))
        box.press("Enter")

    def switch_language(self):
        self.language, name = ("es", "Español") if self.language == "en" else ("en", "English")
        self.page.locator(".st-key-language").get_by_text(name).click()

    def back(self):
        if not self.at:
            self.change_page()
        self.at -= 1
        self.page.go_back()

    def forward(self):
        if self.at + 1 == len(self.history):
            self.back()
            self.check()
        self.at += 1
        self.page.go_forward()

    def reload(self):
        self.page.reload()

    def restart(self):
        app = self.page.get_by_test_id("stApp")
        self.servers.close()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        self.servers.enter_context(running_app(self.port))
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=120_000)
        self.change_page()  # the old page is still on screen, and proves nothing

    def has_address(self, url):
        query = parse_qs(urlsplit(url).query)
        shown = urlsplit(url).path, query.get("data"), query.get("max_depth")
        return shown == (f"/{self.now.page}", [self.now.data], [str(self.now.depth)])

    def check(self):
        page, now = self.page, self.now
        page.wait_for_url(self.has_address, wait_until="commit")
        target = self.own_target if now.data == "own" else IRIS_TARGET[self.language]
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f" {target}")
        expect(page.get_by_role("link", name={"en": "Pruning", "es": "Poda"}[self.language])).to_be_visible()
        settle(page)
        assert page.evaluate("history.length") == len(self.history) + 1  # with the blank tab
        if now.page != "practice":
            expect(page.locator(".st-key-setting_cart_max_depth input")).to_have_value(str(now.depth))
        if now.page in self.typed:
            with self.box() as box:
                expect(box).to_have_value(self.typed[now.page])


def test_no_mix_of_moves_loses_the_lesson_or_the_typed_text(browser):
    chance, page = random.Random(SEED), new_page(browser)
    often = ["change_page", "type_a_draft", "switch_language", "back"] * 3
    moves = [*often, *["use_a_table", "set_depth", "reload", "forward"] * 2]
    chance.shuffle(moves)
    moves.insert(2 * len(moves) // 3, "restart")
    with contextlib.ExitStack() as servers, page.context:
        student = Student(page, chance, servers)
        for move in moves:
            print(move, student.now)  # shown if the walk fails
            getattr(student, move)()
            student.check()
