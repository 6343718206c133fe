"""From a tree's text to its branches: which lies under which, and what each line says."""

import re

from engine.methods.given import listings
from engine.methods.given.conditions import NUMBER, has_operator, masked, read_number, unquoted
from engine.methods.given.mistakes import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, Fault, TreeMistake
from engine.methods.given.written import Branch, Indented, Program, Style, Written

# What programs print before and after a tree.
_PROMPT = re.compile(r"(?:##|#>)(?: |$)")
_ROOT = re.compile(r"(?:- )?(?:Root|Raíz)(?= \(| →|$)")
_HEADER = re.compile(
    r"J48 (?:un)?pruned tree|Id3|REPTree|RandomTree|\* denotes terminal node"
    r"|(?:Simplified )?Decision [Tt]ree:"
)
_FOOTER = re.compile(
    r"Number of Leaves\s*:|Size of the tree\s*:|Time taken to|=== |Tree saved|Evaluation on t|\*\*\* boosting"
)
_SECOND_TRIAL = re.compile(r"-----\s+Trial\s+1:")
_OTHER_FORMS = {
    Fault.DRAWING: r"^[ \t]*+(?:digraph\b.{0,99}\{|(?:graph|flowchart) [TBLR][DBTRL]\b"
    r"|\\begin\{(?:forest|tikz)|\[Text\()",
    Fault.CODE: r"(?i)^[ \t]*+(?:if[ (]++\w.{0,200}[<>=≤≥]"
    r"|(?:if|s[ei])[ (].{1,200}\s(?:then|ent[aã]o|entonces)\b"
    r"|sen[aã]o\b|Rule \d+(?:/\d+)?:)",
    Fault.MODEL_FILE: r"""^Tree=0$|["'](?:nodeid|split_feature|left_children|oblivious_trees)["']:""",
}
_DECORATION = re.compile(r"[\s|│]*|-{3,}|={3,}|```\w*")
_INDENT = re.compile(r"[\s|│]*(?:(?<=\|)-{2,}\s*|[├└]─*\s*|[-*•]\s+(?=\S))?")
_C50_INDENT = re.compile(r"[\s:]*+(?:(?<=:)\.\.\.)?")
_SUBTREE = re.compile(r"(?P<heading>^Sub[Tt]ree )?\[(?P<name>S\d+)\]$")
_ROUNDED = re.compile(r"^\|-+ .* <= -?\d+(?:\.(\d+))?", re.MULTILINE)
_SKLEARN_LEAF = re.compile(r"(?:weights: \[([^\]]*)\] )?class: (.*)|value: \[(.*)\]")
_BEFORE_LABEL = re.compile(r"(?<!\S)(?:→|->)\s|→|:(?=\s|$)")
_MAYBE_THOUSANDS = re.compile(r"[<>=≤≥:→] ?[-−]?([1-9]\d{0,2},\d{3})(?![\d,])")
_COUNTS = re.compile(rf"\s\(({NUMBER})(?:/{NUMBER})?\)$")
_CONTENTS = re.compile(rf"\((?:.*: {NUMBER}(?:, …)?|{NUMBER} (?:rows?|filas?))\)")
# [3 0], [9+, 5-] or (9+, 5-). REPTree's [2/1] counts the rows that it held out, and their errors.
_CLASS_COUNTS = re.compile(
    r" ?(?:\[(\d+[-+−]?(?:[,;] ?| )\d[-+−\d,; ]*+)\]|\((\d+\+,? ?\d+[-−])\)|\[(\d+)/[\d.]+\])$"
)
_BEFORE_A_VALUE = re.compile(r"(?:^|[<>=≤≥≠∈∉,]|\s(?:in|en|or|o|u))$")


def read_lines(text: str) -> Written:
    if len(text) > MOST_CHARACTERS:
        raise TreeMistake(Fault.TOO_LARGE)
    style = Style()
    indented = _branches(_as_printed(text), style)
    if len(indented) > MOST_LINES + 1:
        raise TreeMistake(Fault.TOO_LARGE)
    written = Written(_nested(indented), style)
    for branch in written.branches:
        _take_label(branch, style, is_root=branch is written.branches[0])
    written.branches = [written.branches[0], *(each for each in written.branches[1:] if each.text)]
    return written


def _as_printed(text: str) -> str:
    """Without what a notebook or knitr adds. Every line keeps its number."""
    if "\n" not in text.strip() and "\\n" in text:  # a notebook shows a string so, unless it is printed
        text = text.strip().strip("'\"").replace("\\n", "\n").replace("\\t", "\t")
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    prompts = [_PROMPT.match(line) for line in lines]
    if 2 * sum(map(bool, prompts)) > sum(bool(line.strip()) for line in lines):
        lines = [line[prompt.end() :] if prompt else "" for line, prompt in zip(lines, prompts, strict=True)]
    return "\n".join(lines)


def _branches(text: str, style: Style) -> Indented:
    for fault, sign in _OTHER_FORMS.items():
        if re.search(sign, text, re.MULTILINE):
            raise TreeMistake(fault)
    if opening := listings.DICTIONARY.match(text):
        return listings.dictionary_branches(text, opening.end())
    text, *other_trials = _SECOND_TRIAL.split(text)
    style.first_of_several = bool(other_trials)
    if not (lines := _tree_lines(text)):
        raise TreeMistake(Fault.NO_TREE)
    if listings.DUMP_ROOT.search(text):
        return listings.dump_branches(lines, style)
    if len(lines) > MOST_LINES:
        raise TreeMistake(Fault.TOO_LARGE)
    for number, line in lines:
        if len(line) > LONGEST_LINE:
            raise TreeMistake(Fault.LONG_LINE, number, line[:20])
        if "--- truncated branch" in line:
            raise TreeMistake(Fault.TRUNCATED, number, line.lstrip("| -"))
    style.doubtful = tuple(dict.fromkeys(_MAYBE_THOUSANDS.findall(text)))
    if rounded := _ROUNDED.search(text):
        style.decimals = len(rounded[1] or "")
    if listings.RPART_ROOT.match(lines[0][1]):
        return [listings.rpart_line(*line) for line in lines]
    return _with_subtrees(_indented(_without_c50_marks(lines)))


def _tree_lines(text: str) -> list[tuple[int, str]]:
    lines = list(enumerate(text.split("\n"), start=1))
    start = max((number for number, line in lines if _HEADER.fullmatch(line.strip())), default=0)
    # A worked solution has "Root" as a heading too, and ends with the tree.
    start = max([start, *(number - 1 for number, line in lines if _ROOT.match(line.strip()))])
    end = next((number - 1 for number, line in lines[start:] if _FOOTER.match(line.strip())), len(lines))
    kept = ((number, line.expandtabs(4).rstrip()) for number, line in lines[start:end])
    return [(number, line) for number, line in kept if not _DECORATION.fullmatch(line.strip())]


def _without_c50_marks(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """C5.0 draws its indents with colons and dots, and wraps a long set of values."""
    drawn = any(line.lstrip(" :").startswith("...") for _number, line in lines)
    joined: list[tuple[int, str]] = []
    for number, line in lines:
        found = _C50_INDENT.match(line)
        indent = found.end() if found else 0
        first, above = joined[-1] if joined else (0, "")
        if above.endswith(",") and above.count("{") > above.count("}") and len(above) < LONGEST_LINE:
            joined[-1] = first, above + line[indent:]
        else:
            joined.append((number, " " * indent + line[indent:] if drawn else line))
    return joined


def _indented(lines: list[tuple[int, str]]) -> Indented:
    """A root that is written has no condition."""
    matches = [_INDENT.match(line) for _, line in lines]
    indents = [found[0] if found else "" for found in matches]
    # Typed bars are counted, however they are spaced.
    by_bars = all("|" in indent or not indent.strip() for indent in indents) and "|" in "".join(indents)
    margin = len(indents[0])
    by_bars &= all("|" in indent or len(indent) <= margin + 1 for indent in indents)
    indented = []
    for (number, line), indent in zip(lines, indents, strict=True):
        said = line[len(indent) :]
        said = re.sub(r"\\(\W)", r"\1", said) if indent.strip() == "-" else said  # Markdown's escapes
        indented.append((indent.count("|") if by_bars else len(indent), Branch(number, said)))
    root = indented[0][1]
    if _ROOT.match(root.text) or _CLASS_COUNTS.fullmatch(root.text):
        label = "→ " + root.text.rpartition(" → ")[2] if " → " in root.text else ""
        indented[0] = -1, Branch(root.line, label)
    return indented


def _with_subtrees(indented: Indented) -> Indented:
    """C4.5 and C5.0 print a deep branch further down, and leave its name, such as [S1], in its place."""
    parts: dict[str, Indented] = {"": []}
    current = parts[""]
    for indent, branch in indented:
        if (mark := _SUBTREE.search(branch.text)) and mark["heading"]:
            current = parts.setdefault(mark["name"], [])
        else:
            current.append((indent, branch))
    whole: Indented = []
    waiting = parts[""][::-1]
    while waiting:
        indent, branch = waiting.pop()
        if mark := _SUBTREE.search(branch.text):
            if mark["name"] not in parts:
                raise TreeMistake(Fault.CUT_SHORT, branch.line)
            branch.text = branch.text[: mark.start()].rstrip()
            waiting += [(indent + 1 + own, below) for own, below in reversed(parts.pop(mark["name"]))]
        whole.append((indent, branch))
    if not whole:
        raise TreeMistake(Fault.NO_TREE)
    return whole


def _nested(indented: Indented) -> list[Branch]:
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


def _take_label(branch: Branch, style: Style, is_root: bool) -> None:
    """It follows the condition, or stands alone on a line under it. Such a line is left empty."""
    if len(branch.children) == 1 and not (below := branch.children[0]).children:
        if found := _SKLEARN_LEAF.fullmatch(below.text):
            branch.label, style.program = found[2] or found[3], Program.SCIKIT_LEARN
            if found[1]:
                branch.rows = sum(read_number(weight) or 0 for weight in found[1].split(", "))
        elif _BEFORE_LABEL.match(below.text) or not (has_operator(below.text) or ":" in below.text):
            branch.label = _label(_BEFORE_LABEL.split(below.text, maxsplit=1)[-1], branch, style)
        if branch.label is not None:
            branch.children, below.text = [], ""
            branch.text = _without_counts(branch.text.removesuffix(":"), branch)
            return
    condition, label = _parted(_without_contents(branch.text), bool(branch.children))
    if label and branch.children:
        raise TreeMistake(Fault.UNDER_A_LEAF, branch.line, branch.text)
    if not condition and branch.text and not is_root:
        raise TreeMistake(Fault.NO_CONDITION, branch.line, branch.text)
    branch.label = _label(label, branch, style)
    branch.text = _without_counts(_without_contents(condition), branch)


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


def _without_counts(text: str, branch: Branch) -> str:
    """Counts follow a value or a label. In the place of one, [3, 5] is a name."""
    counts = _CLASS_COUNTS.search(text)
    if not counts or _BEFORE_A_VALUE.search(text[: counts.start()]):
        return text
    branch.rows = sum(map(float, re.findall(r"\d+", counts[counts.lastindex or 1])))
    return text[: counts.start()]


def _label(text: str, leaf: Branch, style: Style) -> str | None:
    text = " " + _without_counts(text.strip(), leaf)
    if counts := _COUNTS.search(text):
        style.shares_rows |= not counts[1].isdecimal()
        leaf.rows = (leaf.rows or 0) + (read_number(counts[1]) or 0)
        text = text[: counts.start()]
    return None if text.strip() in ("", "null") else unquoted(text)  # Weka's Id3 writes null at an empty leaf
