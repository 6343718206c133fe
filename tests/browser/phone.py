"""A phone, and what can be wrong on its screen."""

from playwright.sync_api import expect

PHONE = {
    "viewport": {"width": 390, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
}

_READING = r"""() => {
  const main = document.querySelector("[data-testid=stMain]") ?? document.documentElement, faults = [];
  if (main.scrollWidth > 390) faults.push(`${main.scrollWidth} px wide`);
  const needsMouseOrKeys = /\b(click\b(?! or tap)|press [→←]|point at|keyboard\b).{0,30}/gi;
  faults.push(...(main.innerText.match(needsMouseOrKeys) ?? []));
  for (const table of main.querySelectorAll("table, .sl-columns, .sl-fall")) {
    const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
      }
    }
  }
  return faults;
}"""

# With the first widget at the top of the screen, half of the screen is left for the figure.
_WIDGETS = """() => {
  const shown = (selector) => [...document.querySelectorAll(`[data-testid=stMain] :is(${selector})`)]
    .filter((element) => element.offsetHeight && !element.closest(".st-key-guide_banner"))
    .map((element) => element.getBoundingClientRect().top);
  const figure = shown(".sl-subject")[0] ?? shown(".sl-figure")[0];
  const widget = Math.min(...shown(".stSelectbox, .stButtonGroup, .stNumberInput, .stTextInput, .stSlider"));
  return figure - widget > innerHeight / 2 ? [`a widget is ${figure - widget} px above its figure`] : [];
}"""

_SUBJECT = """(controls) => {
  const { top, bottom } = controls.getBoundingClientRect();
  const header = document.querySelector("[data-testid=stHeader]")?.offsetHeight ?? 0;
  const faults = bottom > innerHeight + 1 ? ["the controls are out of view"] : [];
  for (const panel of controls.parentNode.querySelectorAll(".sl-subject:not([hidden])")) {
    const box = panel.getBoundingClientRect();
    const seen = (Math.min(box.bottom, top) - Math.max(box.top, header)) / box.height;
    if (seen < 0.9) faults.push(`${Math.round(100 * seen)}% of ${panel.dataset.panel} is in view`);
  }
  return faults;
}"""


def faults(page):
    """As the page stands, and then after a tap on its player's step button."""
    found = page.evaluate(_READING) + page.evaluate(_WIDGETS)
    if (controls := page.locator(".sl-controls:visible")).count():
        expect(page.locator(".sl-subject:visible")).not_to_have_count(0)
        controls.locator("[data-do=next]").tap()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found += controls.evaluate(_SUBJECT) + page.evaluate(_READING)
    return found


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for part in range(11):
        point = {axis: start[axis] + (end[axis] - start[axis]) * part / 10 for axis in "xy"}
        kind = "touchMove" if part else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
