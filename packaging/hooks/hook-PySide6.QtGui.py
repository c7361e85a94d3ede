"""PyInstaller's hook takes every plugin, and with them QML, QtNetwork and GPL-only modules."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

# For each folder of plugins, words of which a file's name must have one.
WANTED = {
    "iconengines": ("svg",),
    "imageformats": ("svg",),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("qxcb", "qwayland.", "qwayland-generic", "qoffscreen", "qwindows", "qcocoa"),
    "platformthemes": ("gtk3", "xdgdesktopportal"),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
}

hiddenimports, offered, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in offered
    if any(word in Path(source).name for word in WANTED.get(Path(folder).name, ()))
]
