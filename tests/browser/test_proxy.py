import contextlib
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import driver


@pytest.fixture(params=["keeps the prefix", "strips the prefix"])
def proxied(request, browser, tmp_path):
    """The documented configuration, with a real nginx before two processes."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    front, *back = (driver.free_port() for _ in range(3))
    site = (driver.ROOT / "docs/examples/nginx.conf").read_text(encoding="utf-8")
    for documented, used in (("8501", back[0]), ("8502", back[1]), ("8080", f"127.0.0.1:{front}")):
        site = site.replace(f"{documented};", f"{used};")
    strips = request.param == "strips the prefix"
    if strips:
        site = site.replace("/splitlab {", "/splitlab/ {").replace("http://splitlab;", "http://splitlab/;")
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = (
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
    )
    (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "" if strips else "splitlab"}
    with contextlib.ExitStack() as stack:
        for port in back:
            command = [sys.executable, "-m", "splitlab", "--port", str(port), "--no-browser"]
            stack.enter_context(driver.listening(command, port, env=environment))
        stack.enter_context(
            driver.listening([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], front)
        )
        yield f"http://127.0.0.1:{front}/splitlab"


def test_uploads_charts_and_downloads_work_under_a_sub_path(browser, proxied, tmp_path):
    (tmp_path / "mine.csv").write_text("x,y\n1,a\n2,a\n3,b\n", encoding="utf-8")
    for entrance in ("/", "/data"):
        page = driver.new_page(browser)
        driver.visit(page, proxied + entrance)
        driver.switch_page(page, "data")
        driver.upload(page, tmp_path / "mine.csv")
        driver.switch_page(page, "boundaries")
        expect(page.locator("[data-panel=regions] .scatterlayer .point")).to_have_count(3)
        page.get_by_role("button", name="Share and download").click()
        expect(page.get_by_role("dialog")).to_contain_text("2 leaves")
        with page.expect_download() as download:
            page.get_by_role("button", name="Rules (text)").click()
        assert download.value.path().read_text(encoding="utf-8").startswith("IF x ≤ 2.5 THEN a")
        page.context.close()
