import errno
import gc
import importlib.util
import sys
import time

import pytest
from numba.core.caching import IndexDataCacheFile

from playodds import support
from playodds.support import kernels
from playodds.support.collection import seldom_collected

KERNEL = """
from playodds.support.kernels import kernel
from elsewhere import more

@kernel
def answer(number):
    return more(number)
"""
HELPER = """
from playodds.support.kernels import helper

@helper
def more(number):
    return number + {}
"""


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Gives the kernel as a new process would find it. Its helper lies in another folder."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def imported(name, folder, source):
        kernels._source_key.cache_clear()
        path = tmp_path / folder / f"{name}.py"
        if not path.exists():
            path.parent.mkdir()
            path.write_text(source)
            monkeypatch.setattr(support, "IMPORTED_AT", time.time())
        spec = importlib.util.spec_from_file_location(name, path)
        monkeypatch.setitem(sys.modules, name, importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules[name])
        return sys.modules[name]

    def fresh(step=1, meanwhile=lambda: None):
        imported("elsewhere", f"helpers{step}", HELPER.format(step))
        meanwhile()
        return imported("cached", "kernels", KERNEL).answer

    return fresh


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_compiled_again_and_mended(fresh_kernel, tmp_path, suffix, kept):
    fresh_kernel()(1)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:kept])
    assert fresh_kernel()(1) == 2
    mended = fresh_kernel()
    assert (mended(1), len(mended.stats.cache_hits)) == (2, 1)


def test_a_full_disk_only_costs_the_cache(fresh_kernel, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert fresh_kernel()(1) == 2


def test_a_change_to_a_helper_in_another_folder_is_noticed(fresh_kernel):
    assert (fresh_kernel(1)(1), fresh_kernel(2)(1)) == (2, 3)


def test_an_old_helper_is_not_cached_under_the_key_of_an_upgrade(fresh_kernel, tmp_path, monkeypatch):
    fresh_kernel()(1)
    assert fresh_kernel(meanwhile=lambda: (tmp_path / "helpers1/elsewhere.py").write_text(HELPER.format(5)))(1) == 2
    monkeypatch.setattr(support, "IMPORTED_AT", time.time())
    assert fresh_kernel()(1) == 6


def test_the_collector_is_restored_when_solves_overlap():
    before, first, second = gc.get_threshold(), seldom_collected(), seldom_collected()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert gc.get_threshold() != before
    second.__exit__(None, None, None)
    assert gc.get_threshold() == before
