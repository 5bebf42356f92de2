"""The files that a run's inputs stand for."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from .. import _native
from ._storage import Location

_PARTITION = re.compile(r"(\w[\w .-]*)=(.*)")
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class Source:
    file: Location
    is_named: bool
    """Whether it was given by itself. A file in a folder need not hold puzzles."""

    @property
    def partition(self) -> dict[str, str | None]:
        """The columns that its folders stand for: in `rules=diagonal/0.parquet`, `rules` is `diagonal`."""
        matches = map(_PARTITION.fullmatch, self.file.folders)
        return {match[1]: None if match[2] == _HIVE_NULL else unquote(match[2]) for match in matches if match}


def find_sources(inputs: Iterable[str | os.PathLike[str]], output: Location) -> list[Source]:
    """Each file once. A folder stands for the data files under it, apart from the output."""
    is_named: dict[Location, bool] = {}
    for location in map(Location.of, inputs):
        if not location.exists():
            raise FileNotFoundError(f"{location}: no such file or folder")
        if location.is_folder():
            for file in _data_files(location, output):
                is_named.setdefault(file, False)
        else:
            is_named[location] = True
    return [Source(*item) for item in is_named.items()]


def _data_files(folder: Location, output: Location) -> list[Location]:
    if folder == output:
        raise ValueError(f"{folder}: the output must be another folder than the input")
    names = [name for name in folder.files(skip_hidden=True) if _native.is_data_name(name)]
    files = [folder / name for name in names if not output.contains(folder / name)]
    if not files:
        raise ValueError(f"{folder}: the folder holds no files to read")
    return files
