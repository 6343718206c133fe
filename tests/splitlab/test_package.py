"""What importing costs, and what is said when the extra is absent. Each needs a Python of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

import engine
import splitlab


def run(code):
    command = [sys.executable, "-c", f"import sys\n{code}"]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)


def test_it_has_the_engines_public_names():
    assert all(getattr(splitlab, name) is getattr(engine, name) for name in engine.__all__)
    assert set(splitlab.__all__) == {*engine.__all__, "explain", "main"} <= set(dir(splitlab))
    assert not hasattr(splitlab, "Tree")


def test_each_library_waits_until_it_is_needed(tmp_path):
    done = run(
        f"""
def loaded():
    print(*(name for name in ("pandas", "anywidget", "sklearn", "streamlit") if name in sys.modules))
import splitlab
loaded()
from splitlab import *
tree = Cart().fit([[1], [2]], ["a", "b"])
assert "<svg" in tree._repr_svg_()
loaded()
explain(tree).save({str(tmp_path / "lesson.html")!r})
loaded()
"""
    )
    assert done.stdout.splitlines() == ["", "pandas", "pandas anywidget"], done.stderr


def test_a_missing_extra_is_named():
    done = run(
        """
sys.modules.update(anywidget=None, sklearn=None)
import splitlab
for use in (lambda: splitlab.explain(splitlab.Cart().fit([[1]], ["a"])), lambda: splitlab.estimators):
    try:
        use()
    except ImportError as error:
        print(error)
"""
    )
    assert done.stdout.count("pip install anywidget scikit-learn") == 2, done.stderr


@pytest.mark.parametrize(
    ("file", "culprit", "uses"),
    [
        ("engine.py", "engine.py", "lambda: splitlab.Cart, lambda: splitlab.estimators"),
        ("pages/__init__.py", "pages", "lambda: splitlab.explain(tree()), lambda: tree()._repr_svg_()"),
    ],
)
def test_a_students_file_of_the_same_name_is_named(tmp_path, file, culprit, uses):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("raise SystemExit")
    done = run(
        f"""
sys.path.insert(0, {str(tmp_path)!r})
import splitlab
tree = lambda: splitlab.Cart().fit([[1]], ["a"])
for use in ({uses}):
    try:
        use()
    except ImportError as error:
        print(error)
"""
    )
    assert done.stdout.count(f"{tmp_path / culprit} hides") == 2, done.stderr
