import errno
import os
import resource
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import ANY

import psutil
import pytest

from playodds.present.report import folder

OLD = {"index.html": b"old", "a.csv": b"1", "gone.svg": b"2"}
NEW = {"index.html": b"new", "a.csv": b"3", "b.csv": b"4"}


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir() if file.name != folder.LOCK}


def test_a_new_report_replaces_its_own_files_only(tmp_path):
    folder.write_all(tmp_path, OLD)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    folder.write_all(tmp_path, NEW)
    found = contents(tmp_path)
    del found[folder.MANIFEST]
    assert found == NEW | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["b.csv", "a.csv"], ids=["the user's", "edited since"])
def test_a_file_that_is_not_ours_stops_the_report(tmp_path, name):
    folder.write_all(tmp_path, OLD)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=name):
        folder.write_all(tmp_path, NEW)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("step", "call"), [("fsync", 1), ("fsync", 4), ("replace", 2), ("replace", 6), ("replace", 8)])
def test_a_full_disk_leaves_the_previous_report_whole(tmp_path, monkeypatch, step, call):
    folder.write_all(tmp_path, OLD)
    before, real, calls = contents(tmp_path), getattr(os, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, failing)
    with pytest.raises(ValueError, match="No space left"):
        folder.write_all(tmp_path, NEW)
    assert contents(tmp_path) == before


def test_ctrl_c_waits_until_the_report_is_whole(tmp_path, monkeypatch):
    folder.write_all(tmp_path, OLD)
    real, before = os.replace, signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(os, "replace", lambda *paths: (signal.raise_signal(signal.SIGINT), real(*paths)))
    with pytest.raises(KeyboardInterrupt):
        folder.write_all(tmp_path, NEW)
    signal.signal(signal.SIGINT, before)
    assert contents(tmp_path).items() >= NEW.items()


def test_a_new_file_that_does_not_fit_is_closed_and_then_removed(tmp_path, monkeypatch):
    real, limits = Path.unlink, resource.getrlimit(resource.RLIMIT_FSIZE)

    def as_on_windows(path):
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert str(path) not in [own.path for own in psutil.Process().open_files()]
        real(path)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2, limits[1]))
    try:
        with pytest.raises(ValueError, match="cannot be written"):
            folder.write_new(str(tmp_path / "sheet.csv"), b"pilot")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == {}


def test_a_folder_that_cannot_be_written(cli, tmp_path):
    (tmp_path / "file").write_text("")
    result = cli("report", "hopp-toddler", "--out", tmp_path / "file" / "report")
    assert result.status == 2
    assert "cannot be written" in result.err


@pytest.mark.parametrize("earlier", [OLD, {}], ids=["over a report", "the first"])
@pytest.mark.parametrize("renames", range(8))
def test_a_kill_between_renames_does_not_block_the_next_report(tmp_path, monkeypatch, earlier, renames):
    out, killed, real, calls = tmp_path / "out", tmp_path / "killed", os.replace, []
    if earlier:
        folder.write_all(out, earlier)

    def copying(*paths):
        if len(calls) <= renames:  # the last copy is the folder as a kill would leave it
            shutil.rmtree(killed, ignore_errors=True)
            shutil.copytree(out, killed)
        calls.append(real(*paths))

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", copying)
        folder.write_all(out, NEW)
    left = {path.name: path.read_bytes() for path in killed.glob("[!.]*")}
    assert left.items() <= OLD.items() or left.items() <= NEW.items()
    third = {"index.html": b"third", "b.csv": b"5"}
    folder.require_writable(killed, third)
    folder.write_all(killed, third)
    assert contents(killed) == third | {folder.MANIFEST: ANY}


def test_reports_written_at_once_leave_one_whole_report(tmp_path):
    reports = [{f"{name}.csv": bytes([number]) for name in range(number, number + 5)} for number in range(8)]

    def write(files):
        folder.require_writable(tmp_path / "out", files)
        folder.write_all(tmp_path / "out", files)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, reports * 3))
    assert contents(tmp_path / "out") in [files | {folder.MANIFEST: ANY} for files in reports]
