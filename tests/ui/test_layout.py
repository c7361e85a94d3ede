"""What import-linter cannot see of the window's folders."""

import ast
from pathlib import Path

from odd_tracker import ui


def test_a_folder_imports_nothing_of_its_own_accord():
    """That would load every dialog at the start, and hide a cycle through `__init__.py`."""
    sources = {path: path.read_bytes() for path in Path(ui.__file__).parent.rglob("__init__.py")}
    assert sources
    for path, source in sources.items():
        nodes = ast.walk(ast.parse(source))
        assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes), path
