"""`xdoku-cluster`: flags, one line of report and the exit status. It starts even without Dask, to say so."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from . import _native
from ._options import PART_SIZE, SHARDS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _setting(text: str) -> tuple[str, Any]:
    name, has_value, value = text.partition("=")
    try:
        return name, json.loads(value) if has_value else True
    except ValueError:
        return name, value


def _box(text: str) -> list[int]:
    rows, _, columns = text.lower().partition("x")
    if not (rows.isdecimal() and columns.isdecimal()):
        raise argparse.ArgumentTypeError("expected ROWSxCOLUMNS, such as 2x3")
    return [int(rows), int(columns)]


def _parser() -> _Parser:
    parser = _Parser(
        prog="xdoku-cluster",
        description="Answer every puzzle of many files on a Dask cluster. A rerun skips the finished parts.",
        epilog="example: xdoku-cluster part1.csv more/ -o results --command count --with limit=100",
    )
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a file, folder or URL: Parquet, or any layout that xdoku reads",
    )
    add("-o", "--output", required=True, metavar="FOLDER", help="where the Parquet parts go: a path or a URL")
    add("--command", choices=[*_native.questions(), "cover"], default="solve", help="default: solve")
    add(
        "--with",
        dest="own",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an option of the question's Python function",
    )
    add("--address", help="a running scheduler (default: a new local cluster)")
    add("--workers", type=int, help="for the local cluster (default: one for each core)")
    add("--part-size", type=int, default=PART_SIZE, help="puzzles in a part (%(default)s)")
    add("--shards", type=int, help=f"for cover, which counts one exact-cover problem ({SHARDS})")
    add("--timeout", type=float, metavar="SECONDS", help="for one puzzle, or one shard")
    add("--column", help="the column with the puzzles")
    add("--answer", help="the column with the stored answers")
    add("--as-read", action="store_true", default=None, help="answer whatever a record's text may add")
    add("--size", type=lambda text: int(text) if text.isdecimal() else text, help="the board's side, or any")
    add("--layout", metavar="NAME", help="samurai, butterfly, sohei, windmill, or a size such as 4x6")
    add("--box", type=_box, metavar="RxC", help="the height and width of a block")
    add(
        "--variant",
        dest="variants",
        type=lambda text: text.split(","),
        action="extend",
        help="diagonal, windoku, anti-knight, anti-king, non-consecutive, disjoint",
    )
    add("--regions", metavar="MAP", help="a jigsaw's map: a local file, or the labels themselves")
    add("--symbols", metavar="LIST", help="the characters for the digits, such as 0-9A-F")
    add("--encoding", metavar="NAME", help="of text that is not UTF-8, such as windows-1252")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    shards = options.pop("shards")
    try:
        from .cluster import run

        if options["command"] == "cover":
            return _count_covers(options, SHARDS if shards is None else shards)
        if shards is not None:
            raise ValueError("--shards is for --command cover")
        options |= dict(options.pop("own"))
        if isinstance(options["regions"], str) and os.path.isfile(options["regions"]):
            options["regions"] = Path(options["regions"])
        summary = run(**options)
    except KeyboardInterrupt:
        _say("xdoku-cluster: interrupted; run it again to do the rest")
        return 130
    # Dask and each remote filesystem have errors of their own, and status 1 must mean only a negative answer.
    except Exception as error:
        _say(f"xdoku-cluster: {str(error) or type(error).__name__}")
        return 2
    counts = ", ".join(f"{count} {verdict}" for verdict, count in summary.verdicts.items())
    _say(f"{summary.parts_done} parts done, {summary.parts_skipped} skipped: {counts}")
    return 2 if summary.verdicts.keys() & {"malformed", "refused"} else int(summary.negative > 0)


def _count_covers(options: dict[str, Any], shards: int) -> int:
    from .cluster import count_covers
    from .cluster._shards import decimal

    own = {name: options.pop(name) for name in ("output", "address", "workers", "timeout")}
    problem, *more = options.pop("inputs")
    if more or any(options[name] for name in options.keys() - {"command", "part_size"}):
        raise ValueError("cover takes one file, and none of the options for puzzles")
    count = count_covers(problem, shards=shards, **own)
    print(decimal(count))
    return int(count == 0)


def _say(message: str) -> None:
    print("".join(c if c.isprintable() else " " for c in message.strip()), file=sys.stderr)
