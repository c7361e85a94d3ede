"""Reads and writes whole files so that no crash, full disk or second writer spoils one."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from odd_tracker.domain.record import Refusal

_LARGEST = 500_000_000
_PATIENCE = 3.0  # seconds to wait for another program to let go
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the disk has no room for a file so large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "it or its folder is read-only, or in use",
    errno.EPERM: "it or its folder is read-only, or in use",
    errno.ENOENT: "its folder is not there",
    errno.ENOTDIR: "its folder is not there",
    errno.EEXIST: "a file stands where its folder should be",
    errno.EISDIR: "a folder has that name",
    errno.ENAMETOOLONG: "its name is too long",
    errno.EBUSY: "another program is holding it",
}


class Unreadable(Refusal):
    """A file that cannot be opened. It has not been touched."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"Cannot open {shown(path)}: {cause}.")
        self.cause = cause


class Missing(Unreadable):
    pass


class NotSaved(Refusal):
    """A write that failed. What was on disk is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"Could not save {shown(path)}: {cause}.")


class Conflict(NotSaved):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "another program, or a second copy of this one, has changed it")


def shown(path: Path) -> str:
    """A file's name, fit for a one-line message."""
    return "“" + "".join(c if c.isprintable() else "?" for c in path.name or str(path)) + "”"


def read_file(path: Path, largest: int = _LARGEST) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise Unreadable(path, "it is a folder" if path.is_dir() else "it is not a plain file")
        if found.st_size > largest:
            raise Unreadable(path, f"it is larger than {largest // 1_000_000} MB")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise Missing(path, "there is no such file") from None
    except OSError as error:
        raise Unreadable(path, _system_words(error)) from None


def write_file(path: Path, data: bytes) -> None:
    """Replaces whatever is there, all at once or not at all."""
    with saving(path):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        path = real(path)
        with _locked(path.parent), _staged(path, data):
            pass


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def real(path: Path) -> Path:
    """One spelling for each file. Writing there leaves a symbolic link a link."""
    return Path(os.path.realpath(path))


class GuardedFile:
    """A file that is replaced only while it still holds what we last read or wrote."""

    def __init__(self, path: Path, known: bytes | None = None, make_folder: bool = False) -> None:
        """`known` is its sound content; None where there should be no file yet."""
        self.path = real(path)
        self.known = known
        self._make_folder = make_folder

    def write(self, data: bytes) -> None:
        with saving(self.path):
            # A folder that has gone since may be an unplugged disk, so it is not made again.
            if self._make_folder and self.known is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self.path.parent), _staged(self.path, data), suppress(FileNotFoundError):
                if self.path.read_bytes() != self.known:
                    raise Conflict(self.path)
                self._back_up()
        self.known = data

    def _back_up(self) -> None:
        """Keeps the version that is being replaced. Having no room for it stops no save."""
        backup = backup_of(self.path)
        with suppress(OSError):
            backup.unlink(missing_ok=True)
            try:
                os.link(self.path, backup)
            except OSError:  # a memory stick, say, has no hard links
                backup.write_bytes(self.known or b"")


def move_file(path: Path, new: Path) -> None:
    """Moves a file and its backup to a name that is free."""
    with saving(new):
        new.parent.mkdir(parents=True, exist_ok=True)
        with _locked(new.parent):
            if new.exists():
                raise Conflict(new)
            path.rename(new)
            with suppress(OSError):
                backup_of(path).replace(backup_of(new))


def legal_name(title: str) -> str:
    """A file name, less its ending, that Windows, macOS and Linux all take."""
    words = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else " " for c in title)
    name = " ".join(words.split()).encode()[:100].decode(errors="ignore").strip(". ")
    device = re.match(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if device else name or "Encounter"


def free_path(folder: Path, title: str, suffix: str = ".json") -> Path:
    """A path named after the title. Case is ignored, as Windows and macOS ignore it."""
    taken: set[str] = set()
    with suppress(OSError):
        taken = {path.name.casefold().removesuffix(".bak") for path in folder.iterdir()}
    stem = legal_name(title)
    names = (f"{stem}{suffix}" if n == 1 else f"{stem} ({n}){suffix}" for n in count(1))
    return folder / next(name for name in names if name.casefold() not in taken)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the system's errors into a message that names the cause."""
    try:
        yield
    except OSError as error:
        raise NotSaved(path, _CAUSES.get(error.errno or 0) or _system_words(error)) from None


def _system_words(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def _staged(path: Path, data: bytes) -> Iterator[None]:
    """Puts the data on disk beside the path, and in its place if the block ends well."""
    # One name for each file, so that the next save clears away what a crash left.
    staged = path.with_name(f".{path.name}.new")
    try:
        staged.unlink(missing_ok=True)
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            mode = stat.S_IMODE(path.stat().st_mode)
            if not mode & 0o222:
                raise OSError(errno.EACCES, "read-only")
            with suppress(OSError):
                staged.chmod(mode)
        yield
        _replace(staged, path)
    except BaseException:
        with suppress(OSError):
            staged.unlink()
        raise


def _replace(staged: Path, path: Path) -> None:
    # On Windows a virus scanner or a sync client holds a fresh file for a moment.
    for _ in range(10 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            staged.replace(path)
            return
        time.sleep(0.05)
    staged.replace(path)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keeps other copies of the program from writing there. A lock dies with its process."""
    if sys.platform == "win32":
        import tempfile

        handle = os.open(Path(tempfile.gettempdir(), "odd-tracker.lock"), os.O_RDWR | os.O_CREAT)
    else:
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        deadline = time.monotonic() + _PATIENCE
        while not _take(handle):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, "busy")
            time.sleep(0.005)
        yield
        with suppress(OSError):
            os.fsync(handle)  # so that the folder's new entry outlasts a power cut
    finally:
        os.close(handle)


def _take(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is a network disk that has no locks.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True
