"""A stored field cannot change without a new format version. Released pins are never edited."""

import re
from pathlib import Path

import pytest

from odd_tracker import storage
from tests.saves.schema import KINDS, pin, schema

_KIND = re.compile(r'\bKind\(\s*"([a-z-]+)"')
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


@each_kind
def test_the_schema_is_the_one_pinned_for_its_version(kind):
    pinned = pin(kind, kind.header["version"]).read_text("utf-8")
    changed = set(schema(kind).splitlines()) ^ set(pinned.splitlines())
    assert not changed, "see “Two promises” in docs/architecture.md"


def test_every_kind_of_file_is_pinned():
    sources = Path(storage.__file__).parent.rglob("*.py")
    named = {name for path in sources for name in _KIND.findall(path.read_text("utf-8"))}
    assert named == {kind.name for kind in KINDS}
