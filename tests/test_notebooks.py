import nbformat
import pytest
from helpers import ROOT
from nbclient import NotebookClient


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_runs_and_starts_from_a_question(path):
    notebook = nbformat.read(path, as_version=4)
    assert notebook.cells[0].source.splitlines()[0].endswith("?")
    client = NotebookClient(notebook, timeout=120, resources={"metadata": {"path": path.parent}})
    # Without its stand-in for output widgets, which can stall (nbclient issue 312), a slider's errors reach the cell.
    client.comm_open_handlers.clear()
    outputs = [output for cell in client.execute().cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output["output_type"] == "error" or output.get("name") == "stderr"]
    assert any("text/html" in output.get("data", {}) for output in outputs)
