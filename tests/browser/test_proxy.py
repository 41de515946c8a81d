"""Real nginx with TLS, set up by the file in the deployment guide."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.support import annotators
from benchmarks.support.browser import answers, free_port, running_server
from mootcourt.services.accounts import accounts
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.studies import study_results
from tests.browser.test_study import PASSWORD, answer, type_in
from tests.programs import need
from tests.waiting import until

GUIDE = Path(__file__).parents[2] / "docs/deployment.md"
# A browser takes any name under localhost for this machine.
HOST = "mootcourt.localhost"


@contextmanager
def nginx_in_front_of(server, port, folder):
    nginx = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout key -out pem"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    site = re.search(r"^    server \{.*?^    \}", GUIDE.read_text(), re.DOTALL | re.MULTILINE)[0]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "mootcourt.example.org": HOST,
        "/etc/ssl/mootcourt.pem": folder / "pem",
        "/etc/ssl/private/mootcourt.key": folder / "key",
        "http://127.0.0.1:8501": server.url,
    }.items():
        assert documented in site
        site = site.replace(documented, str(here))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{site} }}"
    )
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            until(lambda: answers(port))
            yield
        finally:
            process.terminate()


def test_an_annotator_signs_in_and_rates_through_nginx(own_home, tmp_path, new_page, monkeypatch):
    monkeypatch.setenv("MOOTCOURT_LOCAL_WORKER", "0")
    annotators.made_up_study("First", 2)
    asked = annotators.made_up_study("Second", 2)
    accounts.add(COMMAND_LINE, "ana", PASSWORD, "annotator")
    public = f"https://{HOST}:{(port := free_port())}"
    with (
        running_server(tmp_path, "--public-url", public) as server,
        nginx_in_front_of(server, port, tmp_path),
    ):
        (page := new_page(ignore_https_errors=True)).goto(f"{public}/annotate?study=Second")
        type_in(page, "ana", PASSWORD)
        answer(page, "5 y s Enter", 1)
        page.reload()
        expect(page.get_by_text("1 done, 1 to go")).to_be_visible()
        (cookie,) = (c for c in page.context.cookies() if c["name"] == "mootcourt_sign_in")
    assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
    assert len(study_results.findings(COMMAND_LINE, asked).results.ratings) == 1
