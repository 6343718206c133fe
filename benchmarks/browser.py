"""What a person waits for in Chromium: `python -m benchmarks.browser [stepping|waiting|…]`."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from playwright.sync_api import expect
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, plot_tree

from benchmarks.fit import seconds, table
from pages.common.lesson.data_choice import DataChoice, Generated, Sample
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.methods import METHODS
from sample_data.catalogue import SAMPLES
from tests.browser import driver

# By their links.
OPENED = {"moons&points=2000": Generated("moons"), **{name: Sample(name) for name in SAMPLES}}
ALL_ROUNDS = ".sl-player [data-panel=errors] .sl-chart:not([hidden])"

# From a key or a slider's input to the last change of the page, and the paint that follows it.
STOPWATCH = """(selector) => {
  window.timing = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the step never changed")), 30000);
    const before = document.querySelector(selector).dataset.step;
    let start, last, quiet;
    const begin = (event) => (start ??= event.timeStamp);
    for (const type of ["keydown", "input"]) addEventListener(type, begin, { capture: true, once: true });
    const watch = new MutationObserver(() => {
      if (document.querySelector(selector).dataset.step === before) return;
      requestAnimationFrame(() => setTimeout(() => (last = performance.now())));
      clearTimeout(quiet);
      quiet = setTimeout(() => (watch.disconnect(), resolve(last - start)), 300);
    });
    const changes = { subtree: true, childList: true, attributeFilter: ["data-step", "d"] };
    watch.observe(document.querySelector("[data-testid=stMain]"), changes);
  });
}"""


def median_ms(page, selector, act, steps):
    times = []
    for step in range(1, steps + 1):
        page.evaluate(STOPWATCH, selector)
        act(step)
        times.append(page.evaluate("window.timing"))
        driver.settle(page)
    return statistics.median(times)


def plain_ms(browser, scene, steps, tuned):
    """By default Streamlit collects garbage after each run; tuned, it does not."""
    port, script = driver.free_port(), Path(__file__).with_name("plain_app.py")
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        f"--server.port={port}",
        "--server.headless=true",
    ]
    with driver.listening([*command, f"--runner.postScriptGC={not tuned}"], port):
        page = driver.new_page(browser)
        page.goto(f"http://127.0.0.1:{port}/?scene={scene}")
        expect(page.locator(".drawn")).to_be_attached()
        driver.settle(page)
        median = median_ms(page, ".drawn", lambda _: page.keyboard.press("ArrowRight"), steps)
        page.close()
        return median


def open_player(browser, url):
    page = driver.new_page(browser)
    driver.visit(page, url)
    page.wait_for_function("window.Plotly && document.querySelector('.sl-player[data-step]')")
    return page


def report(what, ours, theirs, unit="ms"):
    print(f"{what}: {ours:.3g} {unit} against {theirs:.3g} {unit}, ratio {ours / theirs:.2f}")


def report_against_reruns(browser, what, ours, scene, steps):
    for tuned, yardstick in ((False, "a plain rerun"), (True, "a tuned rerun")):
        report(f"{what}, against {yardstick}", ours, plain_ms(browser, scene, steps, tuned))


def stepping(browser, app, steps=20):
    page = open_player(browser, f"{app}/?step=0")
    ours = median_ms(page, ".sl-player", lambda _: page.keyboard.press("ArrowRight"), steps)
    report_against_reruns(browser, "key press to paint", ours, "growth", steps)
    driver.choose(page, "Data set", "Diabetes progression")
    for _ in range(50):
        page.keyboard.press("ArrowRight")
    page.wait_for_timeout(2000)
    print(f"quick presses kept: {page.locator('.sl-player').get_attribute('data-step')} of 50")
    page.close()


def dragging(browser, app, steps=10):
    page = open_player(browser, f"{app}/pruning")
    driver.choose(page, "Data set", "Two moons")
    slider = page.locator("[data-part=slider]")
    box, last = slider.bounding_box(), int(slider.get_attribute("max"))

    def drag_to(step):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * step / last, box["y"] + box["height"] / 2)

    drag_to(0)
    page.mouse.down()
    ours = median_ms(page, ".sl-player", drag_to, steps)
    page.close()
    report_against_reruns(browser, "drag of α to paint", ours, "pruning", steps)


def until_player(page, link):
    """From a click in the navigation until that page's player shows a frame."""
    start = time.perf_counter()
    page.evaluate("document.querySelectorAll('.sl-player').forEach((old) => (old.dataset.old = true))")
    page.locator("header").get_by_role("link", name=link).first.dispatch_event("click")
    page.wait_for_selector(".sl-player[data-step]:not([data-old])")
    return time.perf_counter() - start


def upload_seconds(page, X, y):
    """Until the first step."""
    driver.switch_page(page, "data")
    target = f"y{len(y)}"
    shows = "(text) => document.querySelector('[data-testid=stSidebar]').textContent.includes(text)"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{target}.csv")
        pd.DataFrame(X).add_prefix("x").assign(**{target: y}).to_csv(path, index=False)
        start = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(path)
        page.wait_for_function(shows, arg=f"Predicting {target}")
    page.locator(".st-key-target_question").get_by_role("button", name=target).click()
    page.locator(".st-key-target_question").wait_for(state="detached")
    return time.perf_counter() - start + until_player(page, "Step through")


def plot_seconds(X, y):
    start = time.perf_counter()
    plot_tree(DecisionTreeClassifier(random_state=0).fit(X, y), filled=True)
    plt.gcf().canvas.draw()
    plt.close()
    return time.perf_counter() - start


def uploading(browser, app):
    """Three different tables, so that nothing is cached."""
    page, times = open_player(browser, f"{app}/?step=0"), []
    for rows in (10_000, 10_001, 10_002):
        X, _, y = table("two classes", rows)
        times.append((upload_seconds(page, X.round(4), y), plot_seconds(X.round(4), y)))
    page.close()
    report("10,000 rows, upload to first step", *map(statistics.median, zip(*times, strict=True)), "s")


def waiting(browser, app):
    """A full regression tree on 50,000 × 7. The aim is twice scikit-learn's fit, plus two seconds."""
    page = open_player(browser, f"{app}/?step=0")
    X, y = (part.round(3) for part in make_friedman1(50_000, n_features=7, noise=1.0, random_state=0))
    aim = 2 * seconds(lambda: DecisionTreeRegressor(random_state=0).fit(X, y)) + 2
    report("50,000 rows, upload to first step", upload_seconds(page, X, y), aim, "s")
    driver.settle(page)
    report("and then to Boundaries", until_player(page, "Boundaries"), aim, "s")
    page.close()


def seconds_until(page, selector):
    start = time.perf_counter()
    page.wait_for_selector(selector, state="attached")
    return time.perf_counter() - start


def link_seconds(page, url):
    """Until the player shows a frame."""
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(url)
    page.wait_for_selector(".sl-player[data-step]")
    return time.perf_counter() - start


def opening(browser, app):
    """Each ensemble at its defaults against a single tree, with no ensemble cached.

    On a large table the first picture comes before the later rounds, so the wait for those is in brackets.
    """
    page, worst = driver.new_page(browser), (0, "")
    for path in ("", "ensembles"):  # the first visit imports the pages and downloads the scripts
        link_seconds(page, f"{app}/{path}?v=2&data=doses&method=bagging&n_estimators=2")
    for data in OPENED:
        single, ratios = link_seconds(page, f"{app}/?v=2&data={data}"), []
        for method in ensembles_for(OPENED[data]):
            first = link_seconds(page, f"{app}/ensembles?v=2&data={data}&method={method}")
            whole = first + seconds_until(page, ALL_ROUNDS)
            ratios.append(f"{method} {first / single:.2f} ({whole / single:.2f})")
            worst = max(worst, (first / single, f"{data}, {method}"))
        print(f"link to first picture, {data}, against {single:.2f} s:", ", ".join(ratios), flush=True)
    print("the worst ratio is {:.2f}: {}".format(*worst))
    page.close()


def ensembles_for(source):
    train = Results(Lesson(DataChoice(source)), Memo(4)).train
    return [name for name, each in METHODS.items() if each.rounds and each.abilities.takes(train)]


def changing(browser, app):
    """From Enter in "Maximum depth" to the picture of the new tree."""
    page = open_player(browser, f"{app}/boundaries?v=2&data=moons&max_depth=1&step=1")
    box, place = page.get_by_role("spinbutton", name="Maximum depth"), ".sl-player [data-part=place]"
    differs = "([place, before]) => (document.querySelector(place)?.textContent ?? before) !== before"
    times = []
    for depth in range(2, 7):
        before = page.locator(place).text_content()
        box.fill(str(depth))
        start = time.perf_counter()
        box.press("Enter")
        page.wait_for_function(differs, arg=[place, before])
        times.append(time.perf_counter() - start)
        driver.settle(page)
    link = link_seconds(page, f"{app}/boundaries?v=2&data=moons&max_depth=7")
    page.close()
    report("a setting to its picture, against a link", statistics.median(times), link, "s")


if __name__ == "__main__":
    plt.switch_backend("agg")
    with driver.running_app() as address, driver.chromium() as launched:
        for benchmark in (stepping, dragging, uploading, waiting, changing, opening):
            if benchmark.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                benchmark(launched, address)
