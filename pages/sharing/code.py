"""Which library fits each method's model."""

from collections.abc import Callable
from dataclasses import dataclass

from pages.lesson.results import Results
from pages.methods import code_python, code_r


@dataclass(frozen=True)
class Script:
    library: str
    file_name: str
    lines: Callable[[Results], list[str]]

    def text(self, results: Results) -> str:
        return "\n".join([*self.lines(results), ""])


# By method. No usual library runs Hunt's procedure or plain ID3.
SCRIPTS = {
    "cart": Script("scikit-learn", "tree.py", code_python.scikit_learn),
    "rpart": Script("R (rpart)", "tree.R", code_r.rpart),
    "c45": Script("R (RWeka)", "tree.R", code_r.j48),
    "c50": Script("R (C50)", "tree.R", code_r.c50),
}
