"""The files that a run's inputs stand for."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from ._storage import Location

# What a data set keeps beside its data. Any other file is read, so one with no puzzles stops the run.
_NOTICES = {"readme", "license", "licence", "copying", "notice", "citation", "changelog", "authors"}
_METADATA = {"dataset_info.json", "dataset_infos.json", "dataset-metadata.json", "datapackage.json"}
_NOT_DATA = {".png", ".jpg", ".jpeg", ".gif", ".pdf", ".crc", ".md5", ".sha1", ".sha256"}

_PARTITION = re.compile(r"(\w[\w .-]*)=(.*)")
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class Source:
    file: Location

    @property
    def partition(self) -> dict[str, str | None]:
        """The columns that its folders stand for: in `rules=diagonal/0.parquet`, `rules` is `diagonal`."""
        matches = map(_PARTITION.fullmatch, self.file.folders)
        return {match[1]: None if match[2] == _HIVE_NULL else unquote(match[2]) for match in matches if match}


def find_sources(inputs: Iterable[str | os.PathLike[str]], output: Location) -> list[Source]:
    """Each file once. A folder stands for the data files under it, apart from the output."""
    files = []
    for location in map(Location.of, inputs):
        if not location.exists():
            raise FileNotFoundError(f"{location}: no such file or folder")
        files += _data_files(location, output) if location.is_folder() else [location]
    return [Source(file) for file in dict.fromkeys(files)]


def _data_files(folder: Location, output: Location) -> list[Location]:
    if folder == output:
        raise ValueError(f"{folder}: the output must be another folder than the input")
    files = [folder / name for name in folder.files(skip_hidden=True) if _is_data(name)]
    files = [file for file in files if not output.contains(file)]
    if not files:
        raise ValueError(f"{folder}: the folder holds no files to read")
    return files


def _is_data(name: str) -> bool:
    path = PurePosixPath(name.lower())
    is_notice = path.name.partition(".")[0] in _NOTICES
    return not (is_notice or path.name in _METADATA or path.suffix in _NOT_DATA)
