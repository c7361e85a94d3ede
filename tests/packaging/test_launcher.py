import ast
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import run

ROOT = Path(__file__).parents[2]


def test_an_old_python_gets_as_far_as_being_told(monkeypatch):
    ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version", "3.9.18 (main)")
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is 3\.9\.18"):
        runpy.run_path(str(ROOT / "run.py"))


def test_a_python_without_venv_is_told_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="apt-get install python3-venv"):
        run.make_environment()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks Qt's libraries.")
def test_only_the_missing_libraries_are_named():
    with pytest.raises(SystemExit, match=r"lacks: libnone\.so\.9\.\n.* install libnone9$"):
        run.need_libraries({"libnone.so.9": "libnone9", "libxkbcommon.so.0": "libxkbcommon0"})


@pytest.mark.parametrize(
    ("arguments", "environment", "qt", "x11"),
    [
        ([], {}, True, True),
        ([__file__], {}, True, True),
        ([], {"WAYLAND_DISPLAY": "wayland-0"}, True, False),
        ([], {"WAYLAND_DISPLAY": "wayland-0", "QT_QPA_PLATFORM": "xcb"}, True, True),
        (["test"], {}, True, False),
        (["bundle"], {"WAYLAND_DISPLAY": "wayland-0"}, True, True),
        (["roster", __file__], {}, False, False),
    ],
)
def test_libraries_are_asked_for_only_where_they_are_needed(arguments, environment, qt, x11):
    wanted = run.libraries_for(arguments, environment)
    assert ("libEGL.so.1" in wanted, "libxcb-cursor.so.0" in wanted) == (qt, x11)


def test_the_checks_install_all_that_the_launcher_asks_for():
    listed = (ROOT / "packaging" / "debian-packages.txt").read_text().splitlines()
    assert set((run.QT_LIBRARIES | run.X11_LIBRARIES).values()) <= set(listed)


def test_it_installs_once_and_again_after_a_failure_or_a_change(tmp_path, monkeypatch):
    installed, statuses = [], [1, 0, 0, 0]

    def pip(command, **options):
        installed.append(command[-1])
        return statuses.pop(0)

    for name, value in (("ROOT", tmp_path), ("VENV", tmp_path), ("PYTHON", Path(sys.executable))):
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "make_environment", lambda: None)
    monkeypatch.setattr(subprocess, "call", pip)
    monkeypatch.setattr(subprocess, "run", lambda c, **_: subprocess.CompletedProcess(c, 0))
    (tmp_path / "pyproject.toml").write_text("one")
    with pytest.raises(SystemExit, match="Could not install"):
        run.install("test")
    for extra in ("test", "test", "", "lint"):
        run.install(extra)
    (tmp_path / "pyproject.toml").write_text("two")
    run.install("")
    assert installed == [".[test]", ".[test]", ".[lint]", "."]


def test_every_lint_tool_runs_and_any_failure_counts(monkeypatch):
    statuses = [0, 3, 0, 0]
    monkeypatch.setattr(run, "install", lambda extra: None)
    monkeypatch.setattr(subprocess, "call", lambda command, cwd: statuses.pop(0))
    assert (run.main(["lint"]), statuses) == (3, [])


@pytest.mark.skipif(sys.platform != "linux", reason="The other systems always have a desktop.")
def test_with_no_desktop_the_window_is_refused_in_one_line():
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "odd_tracker"]
    done = subprocess.run(command, cwd=ROOT, env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs a desktop" in done.stderr
