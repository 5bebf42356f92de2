"""Any question about many files, or one long count, on a Dask cluster. It needs the `cluster` extra."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar

try:
    from distributed import Client, LocalCluster, as_completed

    from . import _interrupts, _parts, _plans, _shards
    from ._storage import Place
except ImportError as error:
    raise ImportError("xdoku.cluster needs Dask and Arrow: install xdoku with its `cluster` extra") from error

from ._command import PART_SIZE, SHARDS, main
from ._values import map_text

__all__ = ["Summary", "count_covers", "main", "run"]

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Summary:
    """What a run did. The verdicts count every part of its inputs, the skipped ones too."""

    parts_done: int
    parts_skipped: int
    verdicts: Mapping[str, int]
    negative: int = field(default=0, compare=False)
    """The puzzles whose answer was not the hoped-for one."""


def run(
    inputs: Iterable[str | os.PathLike[str]],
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
    _parts.empty_table(settings)  # Rejects a bad question or option here, and not on each worker.
    folder = Place.of(output)
    sources = _sources([inputs] if isinstance(inputs, str | os.PathLike) else inputs, folder)
    (folder / _plans.PLANS).make_folder()
    _plans.check_same_question(folder, settings)

    with _interrupts.quiet_stack() as stack:
        client = _connect(stack, address, workers)
        plans = _for_each(client, _plans.plan, sources, folder=folder, settings=settings)
        parts, present = [part for plan in plans for part in plan], set(folder.files())
        todo = [part for part in parts if part.name not in present]
        _for_each(client, _parts.do, todo, settings=settings)
        tallies = _for_each(client, _parts.tally, parts, settings=settings)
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
    folder = Place.of(output)
    planned, present = _shards.plan(Place.of(problem), folder, shards), set(folder.files())
    if todo := [shard for shard in planned if shard.name not in present]:
        with _interrupts.quiet_stack() as stack:
            _for_each(_connect(stack, address, workers), _shards.do, todo, timeout=timeout)
    return sum(map(_shards.count, planned))


def _connect(stack: ExitStack, address: str | None, workers: int | None) -> Client:
    client = Client(address or _start_local(stack, workers), set_as_default=False)
    stack.enter_context(client)
    return client


def _start_local(stack: ExitStack, workers: int | None) -> LocalCluster:
    with _interrupts.postponed():
        cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            # Stopping a busy worker, as after Ctrl-C, is no cause for Dask's warnings.
            silence_logs=logging.ERROR,
        )
        stack.enter_context(cluster)
    return cluster


def _sources(inputs: Iterable[str | os.PathLike[str]], output: Place) -> list[Place]:
    """Each file once. A folder stands for the files under it, apart from hidden ones and the output."""
    sources = []
    for place in map(Place.of, inputs):
        if not place.exists():
            raise FileNotFoundError(f"{place}: no such file or folder")
        if not place.is_folder():
            sources.append(place)
            continue
        if place == output:
            raise ValueError(f"{place}: the output must be another folder than the input")
        names = [name for name in place.files() if not any(step[0] in "._" for step in name.split("/"))]
        files = [place / name for name in names]
        files = [file for file in files if not file.name.startswith((output / "_").name[:-1])]
        if not files:
            raise ValueError(f"{place}: the folder holds no files to read")
        sources += files
    return list(dict.fromkeys(sources))


def _for_each(
    client: Client, work: Callable[..., _Result], items: Sequence[Any], **fixed: Any
) -> list[_Result]:
    """Runs `work` on every item, and raises the first trouble as soon as it comes."""
    # What a task does depends on the folder, so Dask must not reuse an earlier run's result.
    futures = client.map(_attempt, items, work=work, fixed=fixed, pure=False)
    results = {}
    for future, result in as_completed(futures, loop=client.loop, with_results=True):
        if isinstance(result, Exception):
            client.cancel(futures)
            raise result
        results[future.key] = result
    return [results[future.key] for future in futures]


def _attempt(
    item: Place | _parts.Part | _shards.Shard, work: Callable[..., Any], fixed: Mapping[str, Any]
) -> Any:
    """Returns trouble instead of raising it, since Dask logs a traceback for a task that raises."""
    try:
        return work(item, **fixed)
    except Exception as error:
        name = (item if isinstance(item, Place) else item.source).name
        cause = str(error) or type(error).__name__
        kind = OSError if isinstance(error, OSError) else ValueError
        return kind(cause if cause.startswith(f"{name}:") else f"{name}: {cause}")


def _remove_drafts(folder: Place, parts: Sequence[_parts.Part]) -> None:
    """A worker that died leaves its draft. Those of other inputs may belong to a run that is going on."""
    finished = {name for part in parts for name in (part.name, f"{part.name.rpartition('-')[0]}.parquet")}
    for path in folder.files():
        name = path.rpartition("/")[2]
        if name.startswith(".") and name.endswith(".draft") and name[1:].rsplit(".", 2)[0] in finished:
            (folder / path).remove()


if __name__ == "__main__":
    sys.exit(main())
