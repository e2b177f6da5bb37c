import nbformat
import pytest
from helpers import ROOT
from nbclient import NotebookClient


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_runs_and_starts_from_a_question(path):
    notebook = nbformat.read(path, as_version=4)
    assert notebook.cells[0].source.splitlines()[0].endswith("?")
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}}).execute()
    # A slider keeps its function's output, errors too, in the widget and not in the cell.
    widgets = [own["state"] for kind in notebook.metadata.get("widgets", {}).values() for own in kind["state"].values()]
    outputs = [output for holder in [*notebook.cells, *widgets] for output in holder.get("outputs", [])]
    assert not [output for output in outputs if output["output_type"] == "error" or output.get("name") == "stderr"]
    assert any("text/html" in output.get("data", {}) for output in outputs)
