"""Imports go one way: the engine knows nothing of the interface."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ENGINE_MAY_IMPORT = {"engine", "numpy", "pandas", "scipy", "pyarrow", "openpyxl", "charset_normalizer"}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def importers(folder, forbidden):
    files = sorted((ROOT / folder).rglob("*.py"))
    assert files
    return [(path.name, name) for path in files for name in imported_packages(path) if forbidden(name)]


def test_the_engine_imports_no_interface():
    allowed = (ENGINE_MAY_IMPORT | sys.stdlib_module_names) - {"gettext"}
    assert importers("engine", lambda name: name not in allowed) == []


@pytest.mark.parametrize("folder", ["pages/scenes", "pages/figures", "pages/wording"])
def test_scenes_figures_and_wording_need_no_streamlit(folder):
    assert importers(folder, lambda name: name == "streamlit") == []
