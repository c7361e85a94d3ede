"""The one way in which every kind of JSON file is read and written.

A small kind needs two lines:

    PARTY = Kind("party", Party)
    store = Store(PARTY, folders.data() / "party.json", Party())
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from json import detect_encoding
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct, json

from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.storage.files import (
    FORMAT_PREFIX,
    Conflict,
    GuardedFile,
    Missing,
    NotSaved,
    Unreadable,
    backup_of,
    free_path,
    move_file,
    read_file,
    stored_kind,
)

T = TypeVar("T", bound=Struct)
Part = TypeVar("Part", bound=Struct)
VERSION = 2  # of every kind


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A kind of file: "format" and "version", then the fields of its shape."""

    name: str
    shape: type[T]
    # A version only adds keys, so an old file has today's shape. These fill in what the new keys'
    # defaults would get wrong: the first turns version 1 into version 2, and so on.
    migrations: tuple[Callable[[T], T], ...] = ()
    # Raises a Refusal for nonsense that has the right shape.
    check: Callable[[T], object] | None = None

    @property
    def header(self) -> dict[str, str | int]:
        return {"format": FORMAT_PREFIX + self.name, "version": VERSION}

    def encode(self, value: T) -> bytes:
        return json.format(json.encode(self.header | msgspec.to_builtins(value)), indent=2) + b"\n"

    def decode(self, data: bytes, path: Path) -> T:
        with reading(path):
            version, value = self._read(data, self.shape)
            for migrate in self.migrations[version - 1 :]:
                value = migrate(value)
            if self.check:
                self.check(value)
        return value

    def decode_part(self, data: bytes, path: Path, shape: type[Part]) -> Part:
        """Reads only the fields that `shape` names, and migrates nothing, which is quick."""
        with reading(path):
            return self._read(data, shape)[1]

    def _read(self, data: bytes, shape: type[Part]) -> tuple[int, Part]:
        fields = _fields(data)
        return self._version(fields), json.decode(json.encode(fields), type=shape)

    def _version(self, fields: dict[str, Raw]) -> int:
        name, version = (json.decode(fields.pop(key, b"null")) for key in ("format", "version"))
        if not isinstance(name, str) or not name.startswith(FORMAT_PREFIX):
            raise Refusal(f"it is not an odd-tracker {self.name} file")
        if name != self.header["format"]:
            other = quoted(name.removeprefix(FORMAT_PREFIX))
            raise Refusal(f"it is odd-tracker's {other} file, and no {self.name} file")
        if type(version) is not int or version < 1:
            raise Refusal("its version must be a whole number from 1")
        if version > VERSION:
            raise Refusal(f"a newer odd-tracker wrote it, in version {version} of the format")
        return version


def is_document(path: Path) -> bool:
    """Whether the file says that it is one of ours, or is all that is left of one."""
    with suppress(Unreadable):
        if stored_kind(path) is not None:
            return True
        return path.suffix.lower() == ".json" and not read_file(path).strip(b" \t\r\n\0")
    return False


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Whatever goes wrong with the content inside this block is told as the file's fault."""
    try:
        yield
    except RecursionError:
        raise Unreadable(path, "it is nested far too deeply") from None
    except msgspec.DecodeError as error:
        raise Unreadable(path, f"it is damaged ({complaint(error)})") from None
    except Refusal as refusal:
        raise Unreadable(path, str(refusal).removesuffix(".")) from None


def complaint(error: Exception) -> str:
    """What msgspec found, on one short line."""
    what, _, where = " ".join(str(error).replace("`", "").split()).partition(" - at ")
    what = what[:1].lower() + what[1:120]
    return f"{what}, at {where.removeprefix('$.')[:120]}" if where else what


def _fields(data: bytes) -> dict[str, Raw]:
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise Refusal("it is cut short") from None
        raise Refusal("it is not UTF-8 text") from None
    if not text.strip(" \t\r\n\0"):
        raise Refusal("it is empty")
    if not re.match(r"\s*\{", text):
        raise Refusal("it is not an odd-tracker file")
    try:
        return json.decode(text, type=dict[str, Raw])
    except msgspec.DecodeError as error:
        if not (place := re.search(r"\(byte ([0-9]+)\)", str(error))):
            raise Refusal("it is cut short") from None
        line = text.encode().count(b"\n", 0, int(place[1])) + 1
        raise Refusal(f"its JSON is broken at line {line:,}") from None


class Store(Generic[T]):
    """One small file, read when first needed. A missing or damaged one reads as the default."""

    def __init__(self, kind: Kind[T], path: Path, default: T) -> None:
        self.path = path
        self._kind = kind
        self._default = default
        self._value: T | None = None
        self._file: GuardedFile | None = None  # None while the file is damaged
        self._problem = ""

    @property
    def value(self) -> T:
        return self.reload() if self._value is None else self._value

    @property
    def problem(self) -> str:
        """Why the file could not be read; empty if it could. Such a file is never written."""
        if self._value is None:
            self.reload()
        return self._problem

    def reload(self) -> T:
        self._value, self._file, self._problem = self._default, None, ""
        try:
            data = read_file(self.path)
            self._value = self._kind.decode(data, self.path)
            self._file = GuardedFile(self.path, data)
        except Missing:
            self._file = GuardedFile(self.path, make_folder=True)
        except Unreadable as damage:
            self._problem = str(damage)
        return self._value

    def save(self, value: T) -> None:
        """Raises NotSaved, and changes nothing, if the file is damaged or cannot be written.

        If a second copy of the program has changed it, that is a Conflict, and `value` is theirs.
        """
        if self.problem or self._file is None:
            raise NotSaved(self.path, "the file there cannot be read, and is left as it is")
        data = self.checked(value)
        try:
            # A file of an older version stays so until something in it changes.
            if self._file.known is None or value != self._value:
                self._file.write(data)
        except Conflict:
            self.reload()
            raise
        self._value = value

    def checked(self, value: T) -> bytes:
        """The file's content for that value. Raises NotSaved if it could not be read back."""
        try:
            data = self._kind.encode(value)
            self._kind.decode(data, self.path)
        except UnicodeEncodeError:
            raise NotSaved(self.path, "some of the text is not valid Unicode") from None
        except Unreadable as fault:
            raise NotSaved(self.path, fault.cause) from None
        return data

    def update(self, change: Callable[[T], T]) -> T:
        """Changes what is on disk now, so that a second copy's changes are kept as well."""
        try:
            self.save(change(self.reload()))
        except Conflict:
            self.save(change(self.value))
        return self.value

    def backup(self) -> T | None:
        """The version before the last save, if it is sound."""
        with suppress(Unreadable):
            return self._kind.decode(read_file(backup_of(self.path)), self.path)
        return None

    def recover(self) -> Path | None:
        """Moves a damaged file aside, returns where to, and goes on from its backup or afresh."""
        self.reload()
        if not self._problem:
            return None
        backup = self.backup()
        aside = free_path(self.path.parent, f"{self.path.stem} (damaged)")
        move_file(self.path, aside)
        self.reload()
        if backup is not None:
            self.save(backup)
        return aside
