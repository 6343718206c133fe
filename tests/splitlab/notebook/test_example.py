from base64 import b64encode
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter

ROOT = Path(__file__).parents[3]


def test_the_example_runs_and_its_export_shows_the_tree(tmp_path):
    notebook = nbformat.read(ROOT / "docs/examples/iris.ipynb", as_version=4)
    install = notebook.cells.pop(1)
    assert install.source.splitlines()[-1].startswith("%pip install")
    NotebookClient(notebook, extra_arguments=["--HistoryManager.enabled=False"]).execute(cwd=tmp_path)
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    widget, still, working = (output.data for output in outputs[0])
    assert "application/vnd.jupyter.widget-view+json" in widget
    assert all(words in still["image/svg+xml"] for words in ("petal length (cm)", "≤ 2.45", "&gt; 2.45"))
    printed, shown = outputs[3]
    assert "setosa" in printed.text and "setosa" in shown.data["image/svg+xml"]
    assert "It was a tie." in (tmp_path / "lesson.html").read_text(encoding="utf-8")
    assert len(nbformat.writes(notebook)) < 250_000
    exported = HTMLExporter().from_notebook_node(notebook)[0]
    assert b64encode(still["image/svg+xml"].encode()).decode() in exported
    for words in ("1 − (50/150)² − (50/150)² − (50/150)²", "It was a tie."):
        assert words in working["text/plain"] and words in exported
