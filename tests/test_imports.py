import re
from pathlib import Path

import playodds

PACKAGE = Path(playodds.__file__).parent


def test_no_dependency_hides_in_a_string():
    """import-linter sees only import statements."""
    by_name = re.compile(r"\b(import_module|__import__|resolve_name)\(")
    found = {path for path in PACKAGE.rglob("*.py") if by_name.search(path.read_text(encoding="utf-8"))}
    assert {path.relative_to(PACKAGE).as_posix() for path in found} == {
        "registry.py",
        "support/showing.py",
        "files/game_modules.py",  # runs a user's file
        "app/preload.py",  # warms up, and uses nothing of what it loads
    }
