"""Compiling LaTeX and Graphviz, and reading a PDF back."""

import os
import re
import shutil
import subprocess

import pytest

HOSTILE = r"""\input{x} #let $a^b_c$ 50% R&D ~[*]| <<a>> -- "q" `t` @r // Σ ★ ≤ → α año"""


def _program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return path


def pdflatex(source, folder):
    """The PDF of one plain run, which must lack no character."""
    (folder / "file.tex").write_text(source, encoding="utf-8")
    command = [_program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "file.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    assert b"Missing character" not in (folder / "file.log").read_bytes()
    return (folder / "file.pdf").read_bytes()


def dot(source):
    """The SVG that Graphviz draws."""
    return subprocess.run([_program("dot"), "-Tsvg"], input=source, capture_output=True, check=True).stdout


def _read(pdf, mode):
    command = [_program("pdftotext"), mode, "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def pages_of(pdf):
    """The text of each page, with single spaces."""
    return [" ".join(page.split()) for page in _read(pdf, "-raw").split("\f")[:-1]]


def right_edges(pdf):
    """Of every word, in points."""
    return [float(edge) for edge in re.findall(r'xMax="([\d.]+)"', _read(pdf, "-bbox"))]
