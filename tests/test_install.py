"""Install the last commit as a user would, and write the full report: `make test-install`."""

import os
import subprocess
import sys
import zipfile

import pytest
from helpers import ROOT

pytestmark = pytest.mark.install
# Root may write anywhere, unless it gives that right up.
AS_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def assert_is_the_full_report(index):
    page = index.read_text(encoding="utf-8")
    assert page.count("games agrees with the exact answers") == 3


def test_make_report_from_a_fresh_clone(clone):
    done = run("make", "report", f"PYTHON={sys.executable}", cwd=clone)
    assert done.stdout.endswith(f"The report is at {clone}/reports/out/index.html\n")
    assert_is_the_full_report(clone / "reports/out/index.html")
    assert run("git", "status", "--porcelain", cwd=clone).stdout == ""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_read_only_install_with_a_read_only_home(tmp_path, clone, source):
    install, home = tmp_path / "install", tmp_path / "home"
    run(sys.executable, "-m", "venv", install)
    pip = install / "bin/pip"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ".", cwd=clone)
        (package,) = tmp_path.glob("playodds-*.whl")
        assert {"py.typed", "LICENSE"} <= {name.split("/")[-1] for name in zipfile.ZipFile(package).namelist()}
    run(pip, "install", package if source == "wheel" else f"git+{clone.as_uri()}")
    home.mkdir()
    run("chmod", "-R", "a-w", install, home)
    try:
        assert subprocess.run([*AS_USER, "touch", home / "file"], capture_output=True).returncode != 0
        bare = {"HOME": str(home), "PATH": os.environ["PATH"]}
        done = run(*AS_USER, install / "bin/playodds", "report", "--out", tmp_path / "out", cwd=home, env=bare)
    finally:
        run("chmod", "-R", "u+w", install, home)
    assert done.stderr == ""
    assert_is_the_full_report(tmp_path / "out/index.html")


def test_pip_install_from_the_checkout(tmp_path, clone):
    run(sys.executable, "-m", "venv", tmp_path / "install")
    run(tmp_path / "install/bin/pip", "install", ".", cwd=clone)
    assert "Seat 1 is favoured" in run(tmp_path / "install/bin/playodds", "odds", "hopp-toddler", cwd=tmp_path).stdout
