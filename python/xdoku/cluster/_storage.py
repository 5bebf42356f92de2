"""Files and folders, local or on any filesystem of fsspec."""

import hashlib
import os
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

import fsspec
from fsspec.archive import AbstractArchiveFileSystem
from fsspec.implementations.local import LocalFileSystem

# Each filesystem has its own name for what changes when a file does.
_STAMPS = ("ETag", "etag", "generation", "LastModified", "last_modified", "mtime", "updated", "created")


@dataclass(frozen=True)
class Location:
    name: str
    """An absolute local path, or a URL."""
    path: str
    system: Any = field(compare=False)

    @staticmethod
    def of(where: str | os.PathLike[str]) -> "Location":
        if not isinstance(where, str) or "://" not in where:
            path = str(Path(where).resolve())
            return Location(path, path, LocalFileSystem())
        try:
            system, path = fsspec.core.url_to_fs(where)
        except (ImportError, ValueError) as error:
            raise ValueError(f"{where}: {error}") from error
        if isinstance(system, LocalFileSystem):
            return Location.of(Path(path))
        return Location(where.rstrip("/"), path.rstrip("/"), system)

    def __str__(self) -> str:
        return self.name

    def __truediv__(self, child: str) -> "Location":
        if self.is_local:
            return Location(str(Path(self.name, child)), str(Path(self.path, child)), self.system)
        # In a chain such as zip://folder::s3://bucket/all.zip, the first link holds the path.
        first, joint, rest = self.name.partition("::")
        name = f"{first}/{child}{joint}{rest}" if "://" in first else f"{self.name}/{child}"
        return Location(name, f"{self.path}/{child}", self.system)

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    @property
    def is_http(self) -> bool:
        return self.path.startswith(("http://", "https://"))

    @property
    def base(self) -> str:
        return Path(self.path).name

    @property
    def folders(self) -> tuple[str, ...]:
        """The names of the folders that it lies in, outermost first."""
        return Path(self.path.partition("?")[0] if self.is_http else self.path).parent.parts

    def contains(self, file: "Location") -> bool:
        """Whether a file lies in this folder, perhaps by way of a link."""
        if self.is_local and file.is_local:
            return Path(file.path).parent.resolve().is_relative_to(self.path)
        return type(self.system) is type(file.system) and file.path.startswith(f"{self.path}/")

    def exists(self) -> bool:
        self.system.invalidate_cache()
        return bool(self.system.exists(self.path))

    def is_folder(self) -> bool:
        # Over HTTP, fsspec would download any file and take it for a folder if a record held a link.
        if self.is_http and self.system.info(self.path).get("mimetype") != "text/html":
            return False
        return bool(self.system.isdir(self.path))

    def files(self, skip_hidden: bool = False) -> list[str]:
        """Every file under it, as a path from it, in order. A hidden name starts with `.` or `_`."""
        self.system.invalidate_cache()
        if self.is_local:
            return sorted(_local_files(Path(self.path), skip_hidden))
        names = _without_markers([path[len(self.path) :].lstrip("/") for path in self.system.find(self.path)])
        return sorted(name for name in names if not (skip_hidden and any(map(_is_hidden, name.split("/")))))

    def stamp(self) -> tuple[int | None, int | str | None]:
        """Its size, and something that changes when it is written. A filesystem may tell neither."""
        if self.is_local:
            stat = os.stat(self.path)
            return stat.st_size, stat.st_mtime_ns
        self.system.invalidate_cache()
        info = self.system.info(self.path)
        return info["size"], next((str(info[key]) for key in _STAMPS if info.get(key)), None)

    @property
    def is_in_archive(self) -> bool:
        return isinstance(self.system, AbstractArchiveFileSystem)

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.stream() as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()

    def open(self) -> IO[bytes]:
        """For reading in any order."""
        return self._open()

    def stream(self) -> IO[bytes]:
        """For reading from the start, which works with a web server that can't send ranges."""
        return self._open(block_size=0) if self.is_http else self._open()

    def _open(self, **options: Any) -> IO[bytes]:
        if self.is_local:
            return open(self.path, "rb")
        file: IO[bytes] = self.system.open(self.path, "rb", **options)
        return file

    def make_folder(self) -> None:
        self.system.makedirs(self.path, exist_ok=True)

    def remove(self) -> None:
        try:
            self.system.rm_file(self.path)
        except FileNotFoundError:
            return

    @contextmanager
    def replacing(self, child: str) -> Iterator[IO[bytes]]:
        """Writes a file in this folder whole or not at all."""
        draft = self / f".{child}.{uuid.uuid4().hex}.draft"
        target = self / child
        try:
            with self.system.open(draft.path, "wb") as file:
                yield file
                if self.is_local:
                    file.flush()
                    os.fsync(file.fileno())
            if self.is_local:
                os.replace(draft.path, target.path)
            elif type(self.system).mv is fsspec.AbstractFileSystem.mv:
                # That `mv` only copies and removes, and it takes a name such as `run[1]` for a pattern.
                self.system.cp_file(draft.path, target.path)
            else:
                self.system.mv(draft.path, target.path)
        finally:
            draft.remove()


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "_"))


def _local_files(top: Path, skip_hidden: bool) -> Iterator[str]:
    """Follows links. A folder with several names is entered once, by its own name if that is under `top`."""
    entered = set()
    waiting = deque([top] if top.is_dir() else [])
    while waiting:
        folder = waiting.popleft()
        if (real := folder.resolve()) in entered:
            continue
        entered.add(real)
        for path in sorted(folder.iterdir()):
            if skip_hidden and _is_hidden(path.name):
                continue
            if not path.is_dir():
                yield path.relative_to(top).as_posix()
            elif path.is_symlink():
                waiting.append(path)
            else:
                waiting.appendleft(path)


def _without_markers(names: list[str]) -> list[str]:
    """An object store has no folders, so tools mark one with an empty object: `a/`, `a` or `a_$folder$`."""
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    return [name for name in names if name and name not in folders and not name.endswith(("/", "_$folder$"))]
