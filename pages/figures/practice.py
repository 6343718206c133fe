"""What an exercise is given: a table, a tree or a confusion matrix. Also the pieces of a question."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.dataset import Dataset, Labels
from engine.evaluation.metrics import Confusion
from engine.practice.questions import Mark
from engine.tree import Tree
from pages.figures import markup
from pages.figures.style import class_label
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.wording.marks import feedback
from pages.wording.numbers import in_full
from pages.wording.splits import value_text


def whole_table(data: Dataset, target: str) -> list[Markup]:
    def line(row: int) -> Markup:
        y = data.y[row]
        cells = [value_text(data, j, value) for j, value in enumerate(data.values[:, row])]
        return markup.row([*cells, in_full(y) if data.regression else class_label(int(y), data.classes[y])])

    return markup.table([*(feature.name for feature in data.features), target], map(line, range(len(data))))


def still_tree(tree: Tree, size: tuple[int, int] | None = None) -> list[Markup]:
    """No larger than its natural size, and with a note of whatever is folded away."""
    picture = tree_picture(TreeView(tree, size))
    opening = Markup('<div class="sl-still-tree" style="max-width:{:.0f}px">').format(1.15 * picture.size[0])
    return [opening, *picture.pieces, Markup("</div>"), markup.aside(picture.folded)]


def matrix_table(confusion: Confusion, classes: Labels, truth_in_rows: bool) -> list[Markup]:
    truths = [_("Truly {label}").format(label=label) for label in classes]
    predictions = [_("Predicted {label}").format(label=label) for label in classes]
    down, across = (truths, predictions) if truth_in_rows else (predictions, truths)
    cells = (confusion.cells if truth_in_rows else confusion.cells.T).tolist()
    rows = (markup.row([name, *map(str, line)], 1) for name, line in zip(down, cells, strict=True))
    return markup.table(["", *across], rows, 1)


def button(text: str, attributes: Markup) -> Markup:
    return Markup('<button type="button"{}>{}</button>').format(attributes, text)


def button_row(buttons: Sequence[Markup]) -> Markup:
    return Markup('<div class="sl-choices">{}</div>').format(Markup().join(buttons))


def answer_form(label: str, reply: str, action: Markup) -> Markup:
    form = Markup(
        '<form class="sl-form"{}><label>{} = <input name="reply" value="{}" maxlength="60" '
        'autocomplete="off"></label><button>{}</button></form>'
    )
    return form.format(action, label, reply, _("Check"))


def verdict_html(mark: Mark, more: str = "") -> Markup:
    tone = "sl-right" if mark is Mark.RIGHT else "sl-wrong" if mark.is_wrong else ""
    return Markup('<div class="sl-verdict {}" role="status">{} {}</div>').format(tone, feedback(mark), more)
