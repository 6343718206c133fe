"""Records the README's animation: `python -m benchmarks.animation`."""

import io

from PIL import Image

from tests.browser import driver

FILE = driver.ROOT / "docs" / "step-through.gif"
# Of the popcorn example: the rows are sorted, the threshold moves, a split wins, and the tree is finished.
STEPS = [2, 3, 4, 5, 6, 7, 10, 11, 999]
MOMENTS_MS, BETWEEN_MS, READING_MS = (50, 100, 160, 240), 80, 1300
COLOURS = 64

# Animations are held and set by hand, so the result does not depend on the machine's speed.
GO = """async (step) => {
  const slider = document.querySelector("[data-part=slider]");
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  slider.value = step;
  slider.dispatchEvent(new Event("input"));
  await null;
  window.held = document.querySelector(".sl-player").getAnimations({ subtree: true });
  held.forEach((animation) => animation.pause());
  return held.length;
}"""


def record(page, app):
    """Each picture, with the milliseconds for which it shows."""
    page.set_default_timeout(3 * driver.PATIENCE_MS)
    page.goto(f"{app}/?step={STEPS[0]}")
    page.wait_for_function("window.Plotly && document.querySelector('[data-node]')")
    clip = page.locator(".sl-player").bounding_box()

    def picture():
        return Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")

    yield picture(), READING_MS
    for step in STEPS[1:]:
        for moment in MOMENTS_MS if page.evaluate(GO, step) else ():
            page.evaluate("(ms) => held.forEach((animation) => (animation.currentTime = ms))", moment)
            yield picture(), BETWEEN_MS
        page.evaluate("held.forEach((animation) => animation.finish())")
        yield picture(), READING_MS * (2 if step == STEPS[-1] else 1)


def save(pictures, durations):
    """With one palette for all, each picture holds only what has changed."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, number * height))
    palette = strip.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(FILE, save_all=True, append_images=rest, duration=list(durations), loop=0, optimize=True)


if __name__ == "__main__":
    with driver.running_app() as address, driver.chromium() as browser:
        save(*zip(*record(driver.new_page(browser), address), strict=True))
    print(f"{FILE}: {FILE.stat().st_size // 1000} kB")
