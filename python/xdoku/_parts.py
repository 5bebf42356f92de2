"""The parts of a cluster's job: cutting an input into them, and doing one."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from . import _native
from ._kinds import text_of
from ._sudoku import name_counts

PLAN_VERSION = 1
_PUZZLE_COLUMNS = ("puzzle", "puzzles", "quizzes", "quiz", "question", "sudoku", "board")


@dataclass(frozen=True)
class Settings:
    """Everything that decides what is in a part."""

    command: str
    column: str | None
    part_size: int
    timeout: float | None


@dataclass(frozen=True)
class Part:
    source: Path
    start: int
    stop: int
    target: Path


def plan(source: Path, folder: Path, settings: Settings) -> list[Part]:
    """An input's parts. The plan is stored, so that a rerun neither counts again nor mixes two jobs."""
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:10]
    # Readers of a Parquet folder pass over names that start with a dot or an underscore.
    stem = f"{source.name.lstrip('._')}-{digest}"
    path, stat = folder / f"_{stem}.json", source.stat()
    facts = {"version": PLAN_VERSION, "bytes": stat.st_size, "modified": stat.st_mtime_ns, **asdict(settings)}
    if path.exists():
        stored = json.loads(path.read_text())
        if changed := [name for name, value in facts.items() if stored.get(name) != value]:
            raise ValueError(
                f"{source}: {folder} holds a run that differs in {', '.join(changed)}: use another folder"
            )
        total = int(stored["records"])
    else:
        total = _count(source, settings.column)
        text = json.dumps({**facts, "source": str(source), "records": total})
        _replace(path, lambda draft: draft.write_text(text))
    starts = enumerate(range(0, total, settings.part_size))
    return [
        Part(source, start, min(start + settings.part_size, total), folder / f"{stem}-{number:06}.parquet")
        for number, start in starts
    ]


def do(part: Part, settings: Settings) -> None:
    """Writes a part whole or not at all, so doing it twice is harmless."""
    if _is_parquet(part.source):
        puzzles, faults = _read_parquet(part, settings.column), None
    else:
        puzzles, faults = _native.read_records(part.source, settings.column, part.start, part.stop)
    if len(puzzles) != part.stop - part.start:
        raise ValueError(f"{part.source}: the file changed while it was being read")
    # The scheduler gives each task one core.
    runner = _native.Runner(threads=1, timeout=settings.timeout)
    question = "solve" if settings.command == "solve" else "count"
    counts, solutions = _native.ask_texts(runner, question, 2, [puzzle or "" for puzzle in puzzles])
    verdicts = name_counts(counts, "unique", "multiple")
    faults = faults or ["not a puzzle" if verdict == "malformed" else None for verdict in verdicts]
    table = pa.table(
        {
            "source": pa.repeat(str(part.source), len(puzzles)).dictionary_encode(),
            "row": np.arange(part.start, part.stop),
            "puzzle": pa.array(puzzles, pa.string()),
            "verdict": pa.array(verdicts, pa.string()),
            "solution": pa.array(solutions, pa.string()),
            "fault": pa.array(faults, pa.string()),
        }
    )
    _replace(part.target, lambda draft: pq.write_table(table, draft, use_dictionary=["source", "verdict"]))


def _replace(target: Path, write: Callable[[Path], object]) -> None:
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}.draft")
    try:
        write(draft)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def _count(source: Path, column: str | None) -> int:
    if not _is_parquet(source):
        return _native.count_records(source, column)
    try:
        metadata = pq.read_metadata(source)
    except pa.ArrowInvalid as error:
        raise ValueError(f"{source}: {error}") from error
    _puzzle_column(source, column)
    return int(metadata.num_rows)


def _puzzle_column(source: Path, wanted: str | None) -> str:
    names: list[str] = pq.read_schema(source).names
    found = [name for name in names if (name == wanted if wanted else name.lower() in _PUZZLE_COLUMNS)]
    if not wanted and len(names) == 1:
        found = names
    if len(found) != 1:
        raise ValueError(f"{source}: choose the puzzles' column from {', '.join(names)}")
    return found[0]


def _read_parquet(part: Part, column: str | None) -> list[str | None]:
    """Decodes only the row groups that the part lies in."""
    name, file = _puzzle_column(part.source, column), pq.ParquetFile(part.source)
    sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    ends = np.cumsum(sizes)
    groups = [group for group, end in enumerate(ends) if end > part.start and end - sizes[group] < part.stop]
    skipped = part.start - int(ends[groups[0]] - sizes[groups[0]])
    rows = file.read_row_groups(groups, columns=[name], use_threads=False)[name]
    return [text_of(item) or None for item in rows.slice(skipped, part.stop - part.start).to_pylist()]
