import errno
import os
import signal

import pytest

from playodds.present.report import folder

OLD = {"index.html": b"old", "a.csv": b"1", "gone.svg": b"2"}
NEW = {"index.html": b"new", "a.csv": b"3", "b.csv": b"4"}


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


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


def test_a_folder_that_cannot_be_written(cli, tmp_path):
    (tmp_path / "file").write_text("")
    result = cli("report", "hopp-toddler", "--out", tmp_path / "file" / "report")
    assert result.status == 2
    assert "cannot be written" in result.err
