"""From a tree's text to its branches: which lies under which, and what each line says."""

import re
from dataclasses import dataclass, field

from engine.methods.given.conditions import NUMBER, has_operator, masked, read_number, unquoted
from engine.methods.given.mistakes import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, Fault, TreeMistake

# What programs print before and after a tree.
_ROOT = re.compile(r"(?:- )?(?:Root|Raíz)(?= \(| →|$)")
_HEADER = re.compile(r"J48 (?:un)?pruned tree|Id3|\* denotes terminal node")
_FOOTER = re.compile(r"Number of Leaves\s*:|Size of the tree\s*:|Time taken to|=== ")
_DECORATION = re.compile(r"[\s|│]*|-{3,}|={3,}|```\w*")
_INDENT = re.compile(r"[\s|│]*(?:(?<=\|)-{2,}\s*|[├└]─*\s*|[-*•]\s+(?=\S))?")
_RPART = re.compile(r"\s*(\d{1,20})\) (.*)")
_SKLEARN_LEAF = re.compile(r"(?:weights: \[([^\]]*)\] )?class: (.*)|value: \[(.*)\]")
_BEFORE_LABEL = re.compile(r"(?<!\S)(?:→|->)\s|→|:(?=\s|$)")
_MAYBE_THOUSANDS = re.compile(r"[<>=≤≥:→] ?[-−]?([1-9]\d{0,2},\d{3})(?![\d,])")
_COUNTS = re.compile(rf"\s\(({NUMBER})(?:/{NUMBER})?\)$")
_CONTENTS = re.compile(rf"\((?:.*: {NUMBER}(?:, …)?|{NUMBER} (?:rows?|filas?))\)")


@dataclass(eq=False, repr=False)
class Branch:
    line: int
    text: str  # its condition, once the label is taken off; empty at the root
    label: str | None = None
    rows: float | None = None  # how many a listing says that the leaf holds
    children: list["Branch"] = field(default_factory=list)


@dataclass(eq=False)
class Written:
    branches: list[Branch]  # the root first, and every parent before its children
    shares_rows: bool = False  # its leaves count rows in decimals, as C4.5's do
    coded: bool = False  # it is scikit-learn's, which may know columns and classes only by number
    doubtful: tuple[str, ...] = ()  # numbers such as 80,000, whose comma is taken for a decimal mark

    @property
    def leaves(self) -> list[Branch]:
        return [branch for branch in self.branches if not branch.children]


def read_lines(text: str) -> Written:
    if len(text) > MOST_CHARACTERS:
        raise TreeMistake(Fault.TOO_LARGE)
    lines = _tree_lines(text)
    if not lines or len(lines) > MOST_LINES:
        raise TreeMistake(Fault.TOO_LARGE if lines else Fault.NO_TREE)
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            raise TreeMistake(Fault.LONG_LINE, number, line[:20])
        if "--- truncated branch" in line:
            raise TreeMistake(Fault.TRUNCATED, number, line.lstrip("| -"))
    written = Written(_nested(_indented(lines)))
    written.doubtful = tuple(dict.fromkeys(_MAYBE_THOUSANDS.findall(text)))
    for branch in written.branches:
        _take_label(branch, written)
    written.branches = [written.branches[0], *(each for each in written.branches[1:] if each.text)]
    return written


def _tree_lines(text: str) -> list[tuple[int, str]]:
    if "\n" not in text.strip() and "\\n" in text:  # a notebook shows a string so, unless it is printed
        text = text.strip().strip("'\"").replace("\\n", "\n")
    lines = list(enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), start=1))
    start = max((number for number, line in lines if _HEADER.fullmatch(line.strip())), default=0)
    # A worked solution has "Root" as a heading too, and ends with the tree.
    start = max([start, *(number - 1 for number, line in lines if _ROOT.match(line.strip()))])
    end = next((number - 1 for number, line in lines[start:] if _FOOTER.match(line.strip())), len(lines))
    kept = ((number, line.expandtabs(4).rstrip()) for number, line in lines[start:end])
    return [(number, line) for number, line in kept if not _DECORATION.fullmatch(line.strip())]


def _indented(lines: list[tuple[int, str]]) -> list[tuple[int, Branch]]:
    """Each line with a number that grows with its depth. A root that is written has no condition."""
    if (first := _RPART.match(lines[0][1])) and first[2].startswith("root "):
        return [_rpart_line(*line) for line in lines]
    indents = [found[0] if (found := _INDENT.match(line)) else "" for _, line in lines]
    # Typed bars are counted, however they are spaced.
    by_bars = all("|" in indent or not indent.strip() for indent in indents) and "|" in "".join(indents)
    margin = len(indents[0])
    by_bars &= all("|" in indent or len(indent) <= margin + 1 for indent in indents)
    indented = []
    for (number, line), indent in zip(lines, indents, strict=True):
        said = line[len(indent) :]
        said = re.sub(r"\\(\W)", r"\1", said) if indent.strip() == "-" else said  # Markdown's escapes
        indented.append((indent.count("|") if by_bars else len(indent), Branch(number, said)))
    if _ROOT.match((root := indented[0][1]).text):
        indented[0] = (
            -1,
            Branch(root.line, "→ " + root.text.rpartition(" → ")[2] if " → " in root.text else ""),
        )
    return indented


def _rpart_line(number: int, line: str) -> tuple[int, Branch]:
    """k) condition, rows, loss, answer, (shares), and * at a leaf. Node k has the children 2k and 2k + 1."""
    if not (found := _RPART.match(line)):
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
    return depth, Branch(number, f"{condition} → {label}" if line.endswith("*") else condition)


def _nested(indented: list[tuple[int, Branch]]) -> list[Branch]:
    if indented[0][0] >= 0:
        indented = [(-1, Branch(indented[0][1].line, "")), *indented]
    open_branches = indented[:1]
    for indent, branch in indented[1:]:
        closed = indent
        while open_branches and open_branches[-1][0] >= indent:
            closed = open_branches.pop()[0]
        if closed != indent or not open_branches:
            raise TreeMistake(Fault.INDENT, branch.line, branch.text)
        open_branches[-1][1].children.append(branch)
        open_branches.append((indent, branch))
    return [branch for _, branch in indented]


def _take_label(branch: Branch, written: Written) -> None:
    """It follows the condition, or stands alone on a line under it. Such a line is left empty."""
    if len(branch.children) == 1 and not (below := branch.children[0]).children:
        if found := _SKLEARN_LEAF.fullmatch(below.text):
            branch.label, written.coded = found[2] or found[3], True
            if found[1]:
                branch.rows = sum(read_number(weight) or 0 for weight in found[1].split(", "))
        elif _BEFORE_LABEL.match(below.text) or not (has_operator(below.text) or ":" in below.text):
            branch.label = _label(_BEFORE_LABEL.split(below.text, maxsplit=1)[-1], branch, written)
        if branch.label is not None:
            branch.children, below.text = [], ""
            branch.text = branch.text.removesuffix(":")
            return
    condition, label = _parted(_without_contents(branch.text), bool(branch.children))
    if label and branch.children:
        raise TreeMistake(Fault.UNDER_A_LEAF, branch.line, branch.text)
    if not condition and branch.text and branch is not written.branches[0]:
        raise TreeMistake(Fault.NO_CONDITION, branch.line, branch.text)
    branch.text, branch.label = _without_contents(condition), _label(label, branch, written)


def _parted(text: str, has_children: bool) -> tuple[str, str]:
    """At an arrow, or else at the last colon. One inside a word counts only in a leaf, and not in 10:30."""
    bare = masked(text)
    marks = list(_BEFORE_LABEL.finditer(bare))
    marks = [mark for mark in marks if mark[0] != ":"] or marks
    if not marks and not has_children:
        marks = [
            mark
            for mark in re.finditer(":", bare)
            if not re.match(r"\d:\d\d(?![.,])", bare[mark.start() - 1 :])
        ]
    return (text[: marks[-1].start()].strip(), text[marks[-1].end() :].strip()) if marks else (text, "")


def _without_contents(text: str) -> str:
    """Our own outline says what each node holds, in brackets."""
    depth = 0
    for at in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[at] == ")") - (text[at] == "(")
        if not depth:
            return text[:at].rstrip() if _CONTENTS.fullmatch(text[at:]) else text
    return text


def _label(text: str, leaf: Branch, written: Written) -> str | None:
    if counts := _COUNTS.search(text := " " + text.strip()):
        written.shares_rows |= not counts[1].isdecimal()
        leaf.rows = read_number(counts[1])
        text = text[: counts.start()]
    return None if text.strip() in ("", "null") else unquoted(text)  # Weka's Id3 writes null at an empty leaf
