"""Many files on a Dask cluster. It needs the `cluster` extra."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

try:
    import pyarrow.parquet as pq
    from distributed import Client, LocalCluster
except ImportError as error:
    raise ImportError("xdoku.cluster needs Dask and Arrow: install xdoku with its `cluster` extra") from error

from . import _native, _parts

__all__ = ["Summary", "run"]

_COMMANDS = ("solve", "unique")
_PART_SIZE = 250_000


@dataclass(frozen=True)
class Summary:
    """What a run did. The verdicts count every part of its inputs, the skipped ones too."""

    parts_done: int
    parts_skipped: int
    verdicts: Mapping[str, int]


def run(
    inputs: Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str],
    *,
    command: str = "solve",
    address: str | None = None,
    workers: int | None = None,
    column: str | None = None,
    part_size: int = _PART_SIZE,
    timeout: float | None = None,
) -> Summary:
    """Answers every puzzle of the inputs, into a folder of Parquet files. Finished parts are skipped.

    It runs on a new local cluster of `workers` processes, or on the scheduler at `address`, whose workers
    must see the same paths.
    """
    if command not in _COMMANDS:
        raise ValueError(f"the command must be one of {', '.join(_COMMANDS)}")
    if part_size < 1 or (workers is not None and workers < 1):
        raise ValueError("the part size and the number of workers must be at least 1")
    _native.Runner(timeout=timeout)  # Rejects a bad timeout here, and not on each worker.
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    sources = list(dict.fromkeys(Path(path).resolve(strict=True) for path in paths))
    folder, settings = Path(output).resolve(), _parts.Settings(command, column, part_size, timeout)
    folder.mkdir(parents=True, exist_ok=True)

    with ExitStack() as stack:
        cluster = address or stack.enter_context(
            LocalCluster(
                n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
            )
        )
        client = stack.enter_context(Client(cluster, set_as_default=False))
        # What a task does depends on the folder, so Dask must not reuse an earlier run's result.
        plans = client.gather(client.map(_parts.plan, sources, folder=folder, settings=settings, pure=False))
        parts = [part for plan in plans for part in plan]
        todo = [part for part in parts if not part.target.exists()]
        client.gather(client.map(_parts.do, todo, settings=settings, pure=False))
        tallies = client.gather(client.map(_tally, [part.target for part in parts], pure=False))
    # A worker that died leaves its draft.
    finished = {part.target.name for part in parts}
    for draft in folder.glob(".*.draft"):
        if draft.name[1:].rsplit(".", 2)[0] in finished:
            draft.unlink(missing_ok=True)
    return Summary(len(todo), len(parts) - len(todo), dict(sum(tallies, Counter[str]())))


def _tally(part: Path) -> Counter[str]:
    counts = pq.read_table(part, columns=["verdict"])["verdict"].value_counts().to_pylist()
    return Counter({entry["values"]: entry["counts"] for entry in counts})


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="xdoku-cluster",
        description="Answer every puzzle of many files on a Dask cluster. A rerun skips the finished parts.",
        epilog="example: xdoku-cluster part1.csv part2.parquet -o results",
    )
    parser.add_argument("inputs", nargs="+", metavar="FILE", help="Parquet, or any layout that xdoku reads")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where the Parquet parts go")
    parser.add_argument("--command", choices=_COMMANDS, default="solve", help="default: solve")
    parser.add_argument("--address", help="a running scheduler (default: a new local cluster)")
    parser.add_argument("--workers", type=int, help="for the local cluster (default: one for each core)")
    parser.add_argument("--column", help="the column with the puzzles")
    parser.add_argument("--part-size", type=int, default=_PART_SIZE, help="puzzles in a part (%(default)s)")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="for one puzzle")
    options = parser.parse_args(arguments)
    try:
        summary = run(**vars(options))
    except (OSError, ValueError) as error:
        print(f"xdoku-cluster: {error}", file=sys.stderr)
        return 2
    counts = ", ".join(f"{count} {verdict}" for verdict, count in summary.verdicts.items())
    print(f"{summary.parts_done} parts done, {summary.parts_skipped} skipped: {counts}", file=sys.stderr)
    positive = {"unique", "multiple"} if options.command == "solve" else {"unique"}
    return 2 if "malformed" in summary.verdicts else int(not positive.issuperset(summary.verdicts))


if __name__ == "__main__":
    sys.exit(main())
