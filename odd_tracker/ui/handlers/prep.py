"""Prep: quick add, imports, the bestiary, the party and the library."""

from pathlib import Path

from odd_tracker.ui.frame import Frame


def quick_add(frame: Frame) -> None:
    raise NotImplementedError


def paste(frame: Frame) -> None:
    raise NotImplementedError


def import_file(frame: Frame) -> None:
    raise NotImplementedError


def bestiary(frame: Frame) -> None:
    raise NotImplementedError


def party(frame: Frame) -> None:
    raise NotImplementedError


def apply_to_party(frame: Frame) -> None:
    raise NotImplementedError


def wandering(frame: Frame) -> None:
    raise NotImplementedError


def library(frame: Frame) -> None:
    raise NotImplementedError


def export_roster(frame: Frame) -> None:
    raise NotImplementedError


def open_roster(frame: Frame, path: Path) -> None:
    raise NotImplementedError


def drop_files(frame: Frame, paths: list[Path]) -> None:
    raise NotImplementedError
