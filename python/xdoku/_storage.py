"""Files and folders, local or on any filesystem of fsspec."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

# Each filesystem has its own name for what changes when a file does.
_STAMPS = ("ETag", "etag", "generation", "LastModified", "last_modified", "mtime", "updated", "created")


@dataclass(frozen=True)
class Place:
    name: str
    """An absolute local path, or a URL."""
    path: str
    system: Any = field(compare=False)

    @staticmethod
    def of(where: str | os.PathLike[str]) -> "Place":
        if not isinstance(where, str) or "://" not in where:
            path = str(Path(where).resolve())
            return Place(path, path, LocalFileSystem())
        try:
            system, path = fsspec.core.url_to_fs(where)
        except (ImportError, ValueError) as error:
            raise ValueError(f"{where}: {error}") from error
        if isinstance(system, LocalFileSystem):
            return Place.of(Path(path))
        return Place(where.rstrip("/"), path.rstrip("/"), system)

    def __str__(self) -> str:
        return self.name

    def __truediv__(self, child: str) -> "Place":
        if self.is_local:
            return Place(str(Path(self.name, child)), str(Path(self.path, child)), self.system)
        # In a chain such as zip://folder::s3://bucket/all.zip, the first link holds the path.
        first, joint, rest = self.name.partition("::")
        name = f"{first}/{child}{joint}{rest}" if "://" in first else f"{self.name}/{child}"
        return Place(name, f"{self.path}/{child}", self.system)

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    @property
    def base(self) -> str:
        return Path(self.path).name

    def exists(self) -> bool:
        self.system.invalidate_cache()
        return bool(self.system.exists(self.path))

    def is_folder(self) -> bool:
        return bool(self.system.isdir(self.path))

    def files(self) -> list[str]:
        """Every file under it, as a path from it, in order."""
        self.system.invalidate_cache()
        if self.is_local:
            # Unlike fsspec's search, this finds the links to files that download caches are made of.
            top = Path(self.path)
            return sorted(path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file())
        return sorted(path[len(self.path) :].lstrip("/") for path in self.system.find(self.path))

    def stamp(self) -> tuple[int, int | str | None]:
        """Its size, and something that changes when it is written."""
        if self.is_local:
            stat = os.stat(self.path)
            return stat.st_size, stat.st_mtime_ns
        self.system.invalidate_cache()
        info = self.system.info(self.path)
        return info["size"], next((str(info[key]) for key in _STAMPS if info.get(key)), None)

    def open(self) -> IO[bytes]:
        file: IO[bytes] = open(self.path, "rb") if self.is_local else self.system.open(self.path, "rb")  # noqa: SIM115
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
        draft, target = self / f".{child}.{uuid.uuid4().hex}.draft", self / child
        try:
            with self.system.open(draft.path, "wb") as file:
                yield file
                if self.is_local:
                    file.flush()
                    os.fsync(file.fileno())
            if self.is_local:
                os.replace(draft.path, target.path)
            else:
                self.system.mv(draft.path, target.path)
        finally:
            draft.remove()
