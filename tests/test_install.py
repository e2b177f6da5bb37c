"""Install the last commit as a user would, and write the full report: `make test-install`."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT

pytestmark = pytest.mark.install
shares_the_install = pytest.mark.xdist_group("installed")
# Root may write anywhere, unless it gives that right up.
AS_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
# These would lead to this checkout or to a cache, or tell make that it runs inside another.
NOT_A_USERS = ("PYTHON", "MAKE", "MFLAGS", "XDG_", "MPL", "NUMBA_", "PLAYODDS_")


def run(*command, cwd=None, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_A_USERS)} | variables
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=cwd, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def cloned(folder):
    run("git", "clone", ROOT, folder / "clone")
    return folder / "clone"


def files_in(package):
    return {path.relative_to(package) for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def assert_is_the_full_report(index):
    page = index.read_text(encoding="utf-8")
    assert page.count("games agrees with the exact answers") == 3


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """An environment after `pip install .`: no extras, and the newest libraries in place of the locked ones."""
    folder = tmp_path_factory.mktemp("user")
    run(sys.executable, "-m", "venv", folder / "install")
    run(folder / "install/bin/pip", "install", ".", cwd=cloned(folder))
    return folder / "install"


def test_make_report_from_a_fresh_clone(tmp_path):
    clone = cloned(tmp_path)
    done = run("make", "report", f"PYTHON={sys.executable}", cwd=clone)
    assert done.stdout.endswith(f"The report is at {clone}/reports/out/index.html\n")
    assert_is_the_full_report(clone / "reports/out/index.html")
    assert run("git", "status", "--porcelain", cwd=clone).stdout == ""


@shares_the_install
def test_a_read_only_install_with_a_read_only_home(tmp_path, install):
    (home := tmp_path / "home").mkdir()
    run("chmod", "-R", "a-w", install, home)
    try:
        assert subprocess.run([*AS_USER, "touch", home / "file"], capture_output=True).returncode != 0
        done = run(*AS_USER, install / "bin/playodds", "report", "--out", tmp_path / "out", cwd=home, HOME=str(home))
    finally:
        run("chmod", "-R", "u+w", install, home)
    assert all(line.startswith("playodds [") for line in done.stderr.splitlines())  # its progress
    assert_is_the_full_report(tmp_path / "out/index.html")


@shares_the_install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_wheel_and_a_git_url_bring_every_file(tmp_path, install, source):
    clone, pip, site = cloned(tmp_path), install / "bin/pip", tmp_path / "site"
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        (package,) = tmp_path.glob("playodds-*.whl")
    run(pip, "install", "--no-deps", "--target", site, package)
    assert files_in(site / "playodds") == files_in(clone / "analysis/playodds")
    assert {"py.typed", "LICENSE"} <= {path.name for path in files_in(site)}
    done = run(install / "bin/python", site / "bin/playodds", "odds", "hopp-toddler", PYTHONPATH=str(site))
    assert "Seat 1 is favoured" in done.stdout
