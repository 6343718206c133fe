"""No outlet starts a job that is past the limits, and the app asks before a long one."""

import base64
import subprocess
import sys
import zlib

import pytest
from streamlit.testing.v1 import AppTest

from engine.costs import TooLarge
from pages.common.formats.links import read_link
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.results import Results
from pages.common.wording.phrases import phrase
from pages.registry import PAGES
from splitlab.cli import main
from tests.pages.lessons import sample
from tests.pages.walking import checked, page_app

COURSE = 'version = 1\ntitle = "Large"\n[[stop]]\ntitle = "Boosting"\ntext = "Look."\nlink = "{link}"\n'
UNDER_A_CAP = """
import resource, sys, psutil
from splitlab.cli import main
most = psutil.Process().memory_info().vms + 1000 * 10**6
resource.setrlimit(resource.RLIMIT_AS, (most, resource.RLIM_INFINITY))
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_small_table_of_large_counts_is_refused_under_a_cap_on_memory(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("x,y,count\n" + "".join(f"{n * 7 % 100},c{n},5000\n" for n in range(100)))
    flags = ["explain", path, "--counts", "count", "--target", "y", "--method", "xgboost"]
    run = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *flags], capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr
    assert "GB of memory, and SplitLab's limit is 2 GB" in run.stderr and "fewer rows" in run.stderr


def test_boosting_many_counted_rows_is_long():
    table = Upload("counts.csv", b"x,y,n\n0,a,150000\n0,b,100000\n1,a,100000\n1,b,150000\n")
    lesson = Lesson(DataChoice(table, target="y", counts=("n",)), "c50", (("trials", 100),))
    assert Results(lesson, Memo(8)).estimate().is_long


def test_a_link_may_ask_for_thousands_of_rounds():
    reading = read_link({"v": ["2"], "method": ["gradient_boosting"], "n_estimators": ["5000"]}, PAGES[""])
    assert not reading.ignored and reading.screen.lesson.setting("n_estimators") == 5000


@pytest.mark.parametrize("page", ["step_through", "ensembles", "evaluate", "interpret"])
def test_a_page_refuses_and_says_what_to_lower(page):
    app = checked(page_app(page, sample("iris", "xgboost", n_estimators=10**7).lesson))
    assert "Settings to lower: Number of rounds" in app.main.info[0].value


def test_the_pruning_page_asks_before_a_long_fit(monkeypatch):
    monkeypatch.setattr("engine.costs.LONG_SECONDS", 0)
    app = checked(page_app("pruning", sample("iris", "c50", trials=97).lesson))
    assert "This grows 97 trees, which can take about" in app.main.info[0].value


def test_cross_validation_is_refused_where_one_fit_is_not(monkeypatch):
    results = sample("iris")
    monkeypatch.setattr("engine.costs.MOST_SECONDS", 2 * results.estimate().seconds)
    assert results.tree.n_leaves > 1
    for job in (results.validated, results.cross_predictions):
        with pytest.raises(TooLarge) as refusal:
            job()
        assert "It fits 10 models" in phrase(refusal.value)


def test_a_site_is_not_built_with_a_stop_past_the_limits(tmp_path, capsys):
    link = "/?v=2&method=xgboost&n_estimators=10000000"
    (course := tmp_path / "course.toml").write_text(COURSE.format(link=link))
    assert main(["site", str(course), "--output", str(tmp_path / "site")]) == 1
    assert "Settings to lower: Number of rounds (n_estimators)" in capsys.readouterr().err


def test_a_link_whose_table_takes_long_to_read_waits_for_a_click(monkeypatch):
    monkeypatch.setattr("engine.reading.weka._CELL_SECONDS", 1)
    arff = "@attribute width real\n@attribute kind {a,b}\n@data\n" + "{0 1}\n{1 b}\n" * 10
    word = base64.urlsafe_b64encode(zlib.compress(b"{}\n" + arff.encode())).decode()
    app = AppTest.from_string("from app import main\nmain()", default_timeout=300)
    app.query_params.update(v="1", data="own", table=word)
    checked(app)
    assert "reading it can take about 40 seconds" in app.info[0].value
    assert not app.session_state["visit"].lesson.data.uploads
    checked(app.button(key="agree_postponed_reading").click())
    assert app.session_state["visit"].results.table.frame.shape == (20, 2)
    assert not any("reading it" in each.value for each in app.info)


def test_a_pasted_table_that_waits_can_be_given_up(monkeypatch):
    monkeypatch.setattr("engine.reading.delimited._CELL_SECONDS", 10)
    app = page_app("data")
    app.run().text_area[0].set_value("x,y\n1,a\n2,b\n3,a\n")
    checked(next(each for each in app.button if each.label == "Use this table").click())
    checked(app.button(key="cancel_reading").click())
    assert app.session_state["visit"].lesson == Lesson()
    assert not any("reading it" in each.value for each in app.info)
