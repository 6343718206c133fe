"""A real server on loopback and a real Chromium, for the browser tests and the benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from pages.registry import PAGES

MENUS = list(dict.fromkeys(page.group for page in PAGES.values() if page.group))
ROOT = Path(__file__).parents[2]
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 40_000))  # raise it on a busy machine
expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def listening(command, port, **options):
    """Run `command` until the block ends; the block starts once `port` answers."""
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, **options)
    try:
        for _ in range(1200):
            assert process.poll() is None, f"{command} ended at once"
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def running_app(port=None, flags=(), slow=False):
    port, module = port or free_port(), "tests.browser.slow_server" if slow else "splitlab"
    with listening([sys.executable, "-m", module, "--port", str(port), "--no-browser", *flags], port):
        yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def new_page(browser, **options):
    page = browser.new_context(
        **{"viewport": {"width": 1366, "height": 768}, "locale": "en-US"} | options
    ).new_page()
    page.set_default_timeout(PATIENCE_MS)
    return page


def settle(page):
    """Wait until the app has finished running, and check that it raised nothing."""
    for _ in range(2):  # a run that was just asked for takes a moment to begin
        page.wait_for_timeout(250)
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.locator(".sl-player:not([data-step])")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def visit(page, url):
    page.goto(url)
    expect(page.get_by_test_id("stSidebar")).to_be_attached()
    settle(page)


def follow_link(page, path):
    """The app's own, which keeps the session. It may be in one of the navigation's menus."""
    link = page.locator(f'a[href$="/{path}"]').first
    if PAGES[path].group and not link.count():
        page.get_by_test_id("stTopNavSection").nth(MENUS.index(PAGES[path].group)).dispatch_event("click")
    link.dispatch_event("click")


def switch_page(page, path):
    follow_link(page, path)
    settle(page)


def choose(page, label, option):
    """Pick from a select box."""
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def take_target(page):
    """Answer the question that follows an upload, with the likeliest column."""
    page.locator(".st-key-target_likely_0 button").dispatch_event("click")
    expect(page.locator(".st-key-target_question")).to_have_count(0)
    settle(page)


def upload(page, path):
    page.locator("input[type=file]").first.set_input_files(path)
    page.wait_for_timeout(500)
    settle(page)
