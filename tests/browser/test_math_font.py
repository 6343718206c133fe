from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.exports.handout import offline_page
from tests.browser.driver import visit

# In the page's own font, whichever others this machine has.
STRETCHES = """async () => {
  await document.fonts.load('1em "SplitLab Math"');
  const formula = `<math style="font: 10px 'SplitLab Math'"><mo>(</mo><mspace height="50px"/></math>`;
  document.body.insertAdjacentHTML("beforeend", formula);
  const { height } = document.body.lastChild.firstChild.getBoundingClientRect();
  document.body.lastChild.remove();
  return height > 40;
}"""


def test_the_app_and_the_offline_page_bring_a_math_font(page, app, tmp_path):
    visit(page, f"{app}/pruning?v=2")
    assert page.evaluate(STRETCHES)
    (saved := tmp_path / "lesson.html").write_text(
        offline_page(Results(Lesson(), Memo(64))), encoding="utf-8"
    )
    page.goto(saved.as_uri())
    assert page.evaluate(STRETCHES)
