"""A tree and its partition as files."""

import io
import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from engine import ID3, Cart, Given
from pages.common.documents import typesetting
from pages.common.documents.blocks import PartitionFigure, TreeFigure
from pages.common.documents.figures import figure_drawing, figure_latex
from pages.common.figures.detail import Detail
from pages.common.figures.printed import latex
from pages.common.figures.printed.drawing import Box, Markers, NodeShapes, Text
from pages.common.figures.printed.lettering import width_of
from pages.common.lesson.view import View
from pages.exports.figures import figures_alone, lesson_figures
from pages.exports.pictures import left_out, light_pngs, picture_file
from tests.pages.lessons import sample, typed
from tests.typeset import dot, pages_of, pdflatex

AWKWARD = [r"\input{x} \N", "50% R&D &lt;", "[*] <b>=]", '#a, $b^c_d$ "q"', "año Σ ≤"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def svg_of(figure, **changes):
    return picture_file(replace(figure, **changes), "svg").content.decode()


def numbers(svg):
    return [int(number) for number in re.findall(r'data-node="(\d+)"', svg)]


def words_of(figure, suffix, folder):
    content = picture_file(figure, suffix).content
    if suffix in ("svg", "dot"):
        return " ".join(filter(None, texts(dot(content) if suffix == "dot" else content)))
    [page] = pages_of(pdflatex(content.decode(), folder) if suffix == "tex" else content)
    return page


def test_each_detail_of_a_tree():
    tree, _ = lesson_figures(sample("popcorn"))
    plain = ["soda", "Yes", "age", "≤ 12.5", "No", "> 12.5", "Yes", "No", "No"]
    assert texts(svg_of(tree, detail=Detail.PLAIN)) == plain
    assert texts(svg_of(tree))[:8] == ["Root", "soda", "Gini 0.49", "7 rows", "Yes", "3", "No", "4"]
    assert not re.search(r"var\(|class=|currentColor", svg_of(tree))


@pytest.mark.parametrize("suffix", ["svg", "tex", "dot"])
def test_a_blank_tree_gives_away_nothing_but_its_shape(suffix):
    trees = Given("x <= 1: A\nx > 1: B").alone(), typed(long_name="pq", y=["first", "second"]).tree
    one, other = (picture_file(TreeFigure(tree, Detail.BLANK), suffix) for tree in trees)
    assert one == other


def test_each_detail_of_a_partition():
    _, partition = lesson_figures(typed(a=[1, 2, 8, 9, 8, 9], b=[1, 9, 1, 2, 8, 9], y="PPQQPP"))

    def contents(detail):
        shapes = figure_drawing(replace(partition, detail=detail)).shapes
        regions = [shape for shape in shapes if isinstance(shape, Box) and shape.fill]
        rows = [shape for shape in shapes if isinstance(shape, Markers) and shape.radius != 4]  # no legend
        return len(regions), sum(len(shape.points) for shape in rows)

    assert [contents(detail) for detail in Detail] == [(3, 6), (3, 0), (0, 6)]
    assert sorted(texts(svg_of(partition, detail=Detail.PLAIN))) == ["4.5", "5", "P", "P", "Q", "a", "b"]


@pytest.mark.parametrize("seed", range(3))
def test_every_row_lies_in_a_region_named_after_its_prediction(seed):
    random = np.random.default_rng(seed)
    X = pd.DataFrame({"x": random.permutation(12), "kind": random.choice(list("pqr"), 12)})
    tree = Cart().fit(X, random.choice(list("AB"), 12))
    full, plain = (
        figure_drawing(PartitionFigure(tree, "y", detail=each)) for each in Detail if each != "blank"
    )

    def regions(drawing):
        return [shape for shape in drawing.shapes if isinstance(shape, Box) and shape.fill]

    def inside(box, x, y):
        return box.x < x < box.x + box.width and box.y < y < box.y + box.height

    labels = [shape for shape in plain.shapes if isinstance(shape, Text) and shape.bold]
    names = [next(each.words for each in labels if inside(box, each.x, each.y)) for box in regions(plain)]
    for rows in (shape for shape in full.shapes if isinstance(shape, Markers) and shape.radius != 4):
        for point in rows.points:
            holding = [name for name, box in zip(names, regions(full), strict=True) if inside(box, *point)]
            assert holding == ["AB"[rows.code]]


def test_a_test_row_of_an_unseen_level_is_not_drawn_outside_the_axes():
    tree = Cart().fit(pd.DataFrame({"kind": ["p", "q"]}), ["A", "B"])
    test = tree.data.like(pd.DataFrame({"kind": ["p", "new"]}), ["A", "A"])
    shapes = figure_drawing(PartitionFigure(tree, "y", (0,), test=test)).shapes
    hollow = [shape for shape in shapes if isinstance(shape, Markers) and shape.hollow and shape.radius != 4]
    assert [len(shape.points) for shape in hollow] == [1]


def test_a_slice_says_so():
    _, partition = lesson_figures(sample("penguins"))
    assert "Slice at" in figure_drawing(partition).note
    assert "Slice at" not in figure_drawing(replace(partition, detail=Detail.BLANK)).note


def test_close_thresholds_are_all_written_and_apart():
    tree = Given(
        "x <= 1.001: A\nx > 1.001\n  x <= 1.002: B\n  x > 1.002\n    x <= 90: A\n    x > 90: B"
    ).alone()
    _, partition = figures_alone(tree, View())
    shapes = figure_drawing(replace(partition, detail=Detail.PLAIN)).shapes
    first, second = (each for each in shapes if isinstance(each, Text) and each.words.startswith("1.00"))
    assert second.x - first.x > width_of(first.words, first.size)


@pytest.mark.parametrize(("name", "method"), [("penguins", "cart"), ("penguins", "c45"), ("tennis", "id3")])
def test_no_node_or_answer_overlaps_another_or_leaves_the_picture(name, method):
    drawing, spans = figure_drawing(TreeFigure(sample(name, method).tree)), []
    for node in (shape for shape in drawing.shapes if isinstance(shape, NodeShapes)):
        box = next(shape for shape in node.shapes if isinstance(shape, Box))
        answer = [width_of(each.words) for each in node.shapes[: node.shapes.index(box)]]
        middle, reach = box.x + box.width / 2, max([box.width, *answer]) / 2
        spans.append((box.y, middle - reach, middle + reach))
        assert 0 < middle - reach < middle + reach < drawing.width and box.y + box.height < drawing.height
    spans.sort()
    assert all(a[0] != b[0] or a[2] < b[1] for a, b in pairwise(spans))


@pytest.mark.parametrize("suffix", ["svg", "pdf", "tex", "dot"])
def test_users_text_stays_text(suffix, tmp_path):
    frame = pd.DataFrame({AWKWARD[0]: AWKWARD[1:3] * 2})
    tree = ID3().fit(frame, AWKWARD[3:] * 2)
    for figure in [TreeFigure(tree), *([] if suffix == "dot" else [PartitionFigure(tree, "y", (0,))])]:
        words = words_of(figure, suffix, tmp_path).replace(" ", "").replace("ˆ", "^")
        assert all(name.replace(" ", "") in words for name in AWKWARD[:4]) and "año" in words


def test_a_control_character_does_not_break_the_svg():
    assert "→ a\ufffdb" in texts(svg_of(TreeFigure(Cart().fit([[1], [2]], ["a\x01b", "c"]))))


def test_a_character_that_the_fonts_lack_is_reported(tmp_path):
    figure = TreeFigure(Cart().fit([[1], [2]], ["否\U0010fffd", "c"]))
    for suffix in ("pdf", "png"):
        with pytest.raises(typesetting.CannotTypeset):
            picture_file(figure, suffix)
    assert "否" in picture_file(figure, "tex").remarks[0] and "否" in left_out(figure)[0]
    assert "U+5426" in words_of(figure, "tex", tmp_path) and "否" in svg_of(figure)


def test_every_node_has_the_grown_tree_s_number():
    deep, pruned = typed(x=range(300), y="AB" * 150).tree, sample("popcorn").tree.collapse([1])
    assert numbers(svg_of(TreeFigure(deep))) == list(range(599))
    assert numbers(svg_of(TreeFigure(pruned))) == [0, 1, 4]


def test_of_a_huge_tree_each_format_has_the_top_and_says_so():
    tree = Cart(criterion="squared_error").fit(np.arange(1200)[:, None], np.arange(1200))
    figure = TreeFigure(tree, Detail.PLAIN)
    assert len(numbers(svg := svg_of(figure))) == 2200 and "2200 of 2399 nodes" in texts(svg)[-1]
    assert "2200 of 2399 nodes" in picture_file(figure, "dot").content.decode()
    assert picture_file(figure, "tex").remarks[0].startswith("63 of 2399 nodes")
    assert "PNG 255, PDF 2200, LaTeX 63" in left_out(figure)[0]


@pytest.mark.parametrize("shape", ["wide", "deep"])
def test_the_largest_trees_do_not_overflow_tex(shape, tmp_path):
    long = ["W" * 90 + str(number) for number in range(70)]
    if shape == "wide":
        tree = ID3().fit(pd.DataFrame({"kind": long}), long)
    else:
        tree = Cart().fit(pd.DataFrame({long[0]: range(70)}), long[:2] * 35)
    assert f"63 of {len(tree.nodes)} nodes" in words_of(TreeFigure(tree), "tex", tmp_path)


def test_figures_can_be_pasted_into_a_document(tmp_path):
    figures = [
        replace(each, detail=detail) for each in lesson_figures(sample("popcorn")) for detail in Detail
    ]
    body = "\n\\newpage\n".join(map(figure_latex, figures))
    source = rf"\documentclass{{article}}{latex.PACKAGES}\begin{{document}}{body}\end{{document}}"
    assert ["12.5" in page for page in pages_of(pdflatex(source, tmp_path))] == [True, True, False] * 2


def test_a_png_is_black_on_white_and_light_ones_come_in_order():
    figures = [TreeFigure(sample("popcorn").tree, detail) for detail in Detail]
    grey = np.asarray(Image.open(io.BytesIO(picture_file(figures[1], "png").content)).convert("L"))
    assert grey.min() < 50 and np.median(grey) == 255
    drawings = list(map(figure_drawing, figures))
    for drawing, png in zip(drawings, light_pngs(drawings, 1), strict=True):
        assert Image.open(io.BytesIO(png)).size == (drawing.width, drawing.height) and len(png) < 10_000
