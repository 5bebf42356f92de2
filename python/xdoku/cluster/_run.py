"""The two jobs that a cluster does."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .._options import PART_SIZE, SHARDS
from .._values import map_text
from . import _dask, _parts, _plans, _shards
from ._sources import find_sources
from ._storage import Location


@dataclass(frozen=True)
class Summary:
    """What a run did. The verdicts count every part of its inputs, the skipped ones too."""

    parts_done: int
    parts_skipped: int
    verdicts: Mapping[str, int]
    negative: int = 0
    """The puzzles whose answer was not the hoped-for one."""


def run(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str],
    *,
    command: str = "solve",
    address: str | None = None,
    workers: int | None = None,
    column: str | None = None,
    part_size: int = PART_SIZE,
    timeout: float | None = None,
    **options: Any,
) -> Summary:
    """Answers every puzzle of the inputs, into a folder of Parquet files. Finished parts are skipped.

    Inputs are files or folders, and they and the output may be URLs of fsspec. `command` is any question,
    and `options` are those of its function. It runs on a new local cluster of `workers` processes, or on the
    scheduler at `address`, whose workers must see the same paths.
    """
    if part_size < 1 or (workers is not None and workers < 1):
        raise ValueError("the part size and the number of workers must be at least 1")
    options = {name: value for name, value in options.items() if value is not None}
    if "regions" in options:
        options["regions"] = map_text(options["regions"])
    settings = _parts.Settings(command, column, part_size, timeout, options)
    _parts.columns_of(settings)  # Rejects a bad question or option here, and not on each worker.
    folder = Location.of(output)
    sources = find_sources([inputs] if isinstance(inputs, str | os.PathLike) else inputs, folder)
    opened = _plans.open_output(folder, settings, sources)

    with _dask.connect(address, workers) as client:
        plans = _dask.for_each(client, _plans.plan, sources, output=opened, settings=settings)
        parts = [part for plan in plans for part in plan]
        if not parts and not all(source.is_named for source in sources):
            raise ValueError("no puzzles found in the inputs' folders")
        present = set(folder.files())
        todo = [part for part in parts if part.name not in present]
        _dask.for_each(client, _parts.answer, todo, settings=settings)
        tallies = _dask.for_each(client, _parts.tally, parts, settings=settings)
    _remove_drafts(folder, parts)
    verdicts = dict(sum((counts for counts, _ in tallies), Counter[str]()))
    return Summary(len(todo), len(parts) - len(todo), verdicts, sum(negative for _, negative in tallies))


def count_covers(
    problem: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    shards: int = SHARDS,
    address: str | None = None,
    workers: int | None = None,
    timeout: float | None = None,
) -> int:
    """Counts the solutions of the exact-cover problem in a file, a shard at a time.

    Each shard's count goes into the folder `output`, and finished ones are skipped. `timeout` is for one
    shard. The rest is as for `run`.
    """
    if shards < 1 or (workers is not None and workers < 1):
        raise ValueError("the numbers of shards and of workers must be at least 1")
    planned = _shards.plan(Location.of(problem), Location.of(output), shards)
    if todo := _shards.unfinished(planned):
        with _dask.connect(address, workers) as client:
            _dask.for_each(client, _shards.count, todo, timeout=timeout)
    return _shards.total(planned)


def _remove_drafts(folder: Location, parts: Sequence[_parts.Part]) -> None:
    """A worker that died leaves its draft. Those of other inputs may belong to a run that is going on."""
    finished = {name for part in parts for name in (part.name, f"{part.name.rpartition('-')[0]}.parquet")}
    for path in folder.files():
        name = path.rpartition("/")[2]
        if name.startswith(".") and name.endswith(".draft") and name[1:].rsplit(".", 2)[0] in finished:
            (folder / path).remove()
