"""Trees whose shape is not in their indents: rpart's listing, XGBoost's dump and a nested dictionary."""

import ast
import re

import numpy as np

from engine.listing import quoted
from engine.methods.given.conditions import NUMBER, has_operator
from engine.methods.given.mistakes import Fault, TreeMistake
from engine.methods.given.written import Branch, Indented, Program, Style

RPART_ROOT = re.compile(r"\s*1\) root ")
DUMP_ROOT = re.compile(r"(?<![\w.])0:(?:\[.{1,200}?\] yes=\d|leaf=)")
DICTIONARY = re.compile(r"\s*+(?:Out ?\[\d*\]:|[\w ]{1,40}[=:])?\s*+(?=\{)")

_RPART_NODE = re.compile(r"\s*(\d{1,20})\) (.*)")
_FLOAT = r"-?\d{1,39}(?:\.\d+)?(?:e[-+]?\d{1,2})?"
_DUMP_NODE = re.compile(
    rf"(?P<node>\d{{1,9}}):(?:leaf=(?P<value>{_FLOAT})"
    rf"|\[(?P<name>[^\[\]<]{{1,200}}?)(?:<(?P<threshold>{_FLOAT})|:\{{(?P<codes>[\d,]+)\}})?\] "
    r"yes=(?P<yes>\d+),no=(?P<no>\d+)(?:,missing=(?P<missing>\d+))?)"
)
_COMPARISON = re.compile(rf"\s*(?:[<>]=?|[≤≥])\s*{NUMBER}\s*")


def rpart_line(number: int, line: str) -> tuple[int, Branch]:
    """k) condition, rows, loss, answer, (shares), and * at a leaf. Node k has the children 2k and 2k + 1."""
    if not (found := _RPART_NODE.match(line)):
        raise TreeMistake(Fault.NO_CONDITION, number, line.strip())
    said = found[2].removesuffix("*").rstrip()
    words = (said.rpartition(" (")[0] if said.endswith(")") else said).split()
    counted = (
        at
        for at in reversed(range(1, len(words) - 2))
        if words[at].isdecimal() and re.fullmatch(NUMBER, words[at + 1])
    )
    if (at := next(counted, None)) is None:
        raise TreeMistake(Fault.NO_CONDITION, number, line.strip())
    depth, label = int(found[1]).bit_length() - 2, " ".join(words[at + 2 :])
    condition = " ".join(words[:at]) if depth >= 0 else ""
    if not has_operator(condition):  # R's package `tree` writes "soil: clay,loam"
        condition = condition.replace(": ", " = ", 1)
    return depth, Branch(number, f"{condition} → {label}" if line.endswith("*") else condition)


def dump_branches(lines: list[tuple[int, str]], style: Style) -> Indented:
    """A node of XGBoost's dump holds a question and its children's numbers. Only the first tree is read."""
    style.program = Program.XGBOOST
    indented: Indented = []
    expected = {"0": (-1, "")}  # by node: its depth, and the condition that leads to it
    for number, line in lines:
        for node in _DUMP_NODE.finditer(line):
            if indented and not expected:
                style.first_of_several = True
                return indented
            if node["node"] not in expected:
                raise TreeMistake(Fault.INDENT, number, node[0])
            depth, condition = expected.pop(node["node"])
            if node["value"]:
                condition += f" → {_single(node['value'])}"
            else:
                for child, test in _dump_tests(node).items():
                    expected[child] = depth + 1, test + " or missing" * (child == node["missing"])
            indented.append((depth, Branch(number, condition)))
    if expected:
        raise TreeMistake(Fault.CUT_SHORT, lines[-1][0])
    return indented


def _dump_tests(node: re.Match[str]) -> dict[str, str]:
    name = quoted(node["name"])
    if node["codes"]:
        levels = ", ".join(f"#{code}" for code in node["codes"].split(","))
        return {node["yes"]: f"{name} in {{{levels}}}", node["no"]: f"{name} not in {{{levels}}}"}
    if node["threshold"]:
        threshold = _single(node["threshold"])
        return {node["yes"]: f"{name} < {threshold}", node["no"]: f"{name} >= {threshold}"}
    return {node["yes"]: f"{name} >= 0.5", node["no"]: f"{name} < 0.5"}  # a column of True and False


def _single(number: str) -> str:
    """The dump prints single precision's 4.9 as 4.9000001."""
    with np.errstate(over="ignore"):
        return str(np.float32(number))


def dictionary_branches(text: str, start: int) -> Indented:
    """{feature: {value: subtree or label}}, or {question: [if true, if false]}, as Python or JSON."""
    lines_above = "\n" * text.count("\n", 0, start)
    try:
        root = ast.parse(lines_above + text[start : text.rfind("}") + 1], mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise TreeMistake(Fault.DICTIONARY, getattr(error, "lineno", None) or 1) from None
    indented: Indented = []
    waiting = [(-1, "", root)]
    while waiting:
        depth, condition, node = waiting.pop()
        if isinstance(node, ast.Dict):
            waiting += [(depth + 1, test, child) for test, child in reversed(_answers(node))]
        else:
            condition += f" → {quoted(_word(node))}"
        indented.append((depth, Branch(node.lineno, condition)))
    return indented


def _answers(node: ast.Dict) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.Dict(keys=[question], values=[ast.List(elts=[if_true, if_false])]):
            return [(_word(question, node), if_true), ("else", if_false)]
        case ast.Dict(keys=[feature], values=[ast.Dict(keys=[_, *_]) as branches]):
            name, values = quoted(_word(feature, node)), [_word(key, node) for key in branches.keys]
            if len(values) == 2 and all(map(_COMPARISON.fullmatch, values)):
                tests = [f"{name} {value}" for value in values]
            else:
                tests = [f"{name} = {quoted(value)}" for value in values]
            return list(zip(tests, branches.values, strict=True))
    raise TreeMistake(Fault.DICTIONARY, node.lineno)


def _word(node: ast.expr | None, parent: ast.expr | None = None) -> str:
    match node:
        case ast.Constant(value=value) | ast.Call(args=[ast.Constant(value=value)]):  # np.str_('yes')
            return str(value)
        case ast.UnaryOp(ast.USub(), ast.Constant()) | ast.Name():  # JSON's true is a name to Python
            return ast.unparse(node)
        case ast.Call(args=[ast.UnaryOp() as negative]):
            return _word(negative)
        case ast.Attribute(attr="True_" | "False_" as flag):
            return flag.removesuffix("_")
    raise TreeMistake(Fault.DICTIONARY, getattr(node or parent, "lineno", 1))
