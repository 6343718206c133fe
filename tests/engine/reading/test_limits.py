"""A small file that stands for a huge table is refused before memory is spent on it."""

import io
import subprocess
import sys

import openpyxl
import pytest

from engine.reading import read_table
from engine.reading.limits import LONGEST_MARKED_UP
from tests.engine.reading.workbooks import ods

NAMES, ROWS = [f"c{n}" for n in range(500)], 70_000
UNDER_A_CAP = """
import resource, sys
from pathlib import Path
import openpyxl, psutil
from engine.reading import DataError, read_table
read_table(b"a,b\\n1,x\\n")
most = psutil.Process().memory_info().vms + 400 * 10**6
resource.setrlimit(resource.RLIMIT_AS, (most, resource.RLIM_INFINITY))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        read_table(path)
    except DataError as error:
        print(path.name, error.reason.kind.name)
"""


def sparse_sheet():
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [NAMES, *[[1]] * 51_000]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_the_limit_on_cells_holds_in_every_format_under_a_cap_on_memory(tmp_path):
    files = {
        "arff": "".join(f"@attribute {name} real\n" for name in NAMES) + "@data\n" + "{1 1}\n" * ROWS,
        "csv": ",".join(NAMES) + "\n" + ("1" + "," * 499 + "\n") * ROWS,
        "md": f"|{'|'.join(NAMES)}|\n{'|-' * 500}|\n" + "|1|\n" * ROWS,
        "tab": "\t".join(NAMES) + "\n" + "\t".join("c" * 500) + "\n\tclass\n" + "1\n" * ROWS,
        "tex": "\\begin{tabular}{l}" + "&".join(NAMES) + "\\\\" + "1\\\\" * ROWS + "\\end{tabular}",
    }
    files = {name: text.encode() for name, text in files.items()} | {"xlsx": sparse_sheet()}
    for name, content in (files | {"z.ods": ods([[1]], across=499, down=200_000)}).items():
        (tmp_path / name).write_bytes(content)
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP, tmp_path], capture_output=True, text=True, check=True
    )
    assert run.stdout.splitlines() == [*(f"{name} TOO_MANY_CELLS" for name in files), "z.ods SHEET_TOO_LARGE"]


def test_a_long_cell_of_markup_stays_as_it_is():
    cell = "*" * LONGEST_MARKED_UP + "x" + "*" * LONGEST_MARKED_UP
    assert read_table(f"|a|y|\n|-|-|\n|{cell}|p|\n|***b***|q|".encode()).frame["a"].tolist() == [cell, "b"]
