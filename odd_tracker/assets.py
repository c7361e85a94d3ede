"""The one place that finds resources/."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries resources/ inside the package; a checkout keeps it beside the package.
_HOME = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent


def resource(*parts: str) -> Path:
    return _HOME.joinpath("resources", *parts)
