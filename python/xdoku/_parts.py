"""One part of a cluster's job: reading its records, asking the question and writing the answers."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from . import _arrow, _native
from ._inputs import File, Input, Load, Rows, Wanted
from ._storage import Place

NOTE = b"xdoku"
"""The key of our JSON in the footer of a Parquet file."""


@dataclass(frozen=True)
class Settings:
    """Everything that decides what is in a part."""

    command: str
    column: str | None
    part_size: int
    timeout: float | None
    options: Mapping[str, Any]

    def keywords(self) -> dict[str, Any]:
        # The scheduler gives each task one core.
        return {"threads": 1, **self.options, "column": self.column, "timeout": self.timeout}


@dataclass(frozen=True)
class Part:
    source: Place
    start: int
    stop: int
    folder: Place
    name: str


def count(source: Place, settings: Settings) -> int:
    """The number of an input's records."""
    if not _is_parquet(source):
        with _text_file(source, None) as file:
            return _native.count_records(file, settings.keywords())
    with source.open() as stream:
        parquet = pq.ParquetFile(stream)
        if parquet.metadata.num_rows:
            _native.plan_columns(
                settings.command, parquet.schema_arrow.names, _head(parquet), settings.keywords()
            )
        return int(parquet.metadata.num_rows)


def do(part: Part, settings: Settings) -> None:
    """Writes a part whole or not at all, so doing it twice is harmless."""
    if _is_parquet(part.source):
        rows, written = _read_parquet(part, settings)
        answers = _ask(rows, settings.command, settings.keywords())
    else:
        with _text_file(part.source, (part.start, part.stop)) as file:
            answers, written = _ask(file, settings.command, settings.keywords()), None
    counts = dict(answers.counts)
    if sum(counts.values()) != part.stop - part.start:
        raise ValueError("the file changed while it was being read")
    table = _table(answers, part.source.name, part.start, written)
    write(table, {"counts": counts, "negative": answers.negative}, part.folder, part.name)


def empty_table(settings: Settings) -> Any:
    """The columns of every part. Making it checks the question and its options."""
    keywords = {**settings.keywords(), "column": None, "answer": None}
    return _table(_ask(Rows(0, [""], lambda *_: [[]]), settings.command, keywords), "", 0, None)


def write(table: Any, note: Mapping[str, Any], folder: Place, name: str) -> None:
    noted = table.replace_schema_metadata({NOTE: json.dumps(note)})
    with folder.replacing(name) as file:
        pq.write_table(noted, file, use_dictionary=["source", "verdict"])


def tally(part: Part, settings: Settings) -> tuple[Counter[str], int]:
    """A finished part's count of each outcome, and how many of them were not the hoped-for one."""
    place = part.folder / part.name
    try:
        with place.open() as stream:
            parquet = pq.ParquetFile(stream)
            if text := (parquet.metadata.metadata or {}).get(NOTE):
                note = json.loads(text)
                return Counter(note["counts"]), note["negative"]
            # A part of version 1 has no note, and answers solve or unique.
            counts = Counter(parquet.read(["verdict"])["verdict"].to_pylist())
    except pa.ArrowException as error:
        raise ValueError(f"its part {place} is damaged: remove that, and run again") from error
    return counts, counts.total() - counts["unique"] - (
        counts["multiple"] if settings.command == "solve" else 0
    )


def _ask(records: Input, question: str, keywords: dict[str, Any]) -> _native.Answers:
    return _native.ask(question, records, Wanted(packed=True), keywords)


def _table(answers: _native.Answers, source: str, start: int, written: Any) -> Any:
    columns = {name: _arrow.narrowed(_arrow.unpack(packed)) for name, packed in answers.columns.items()}
    rows = columns["row"].to_numpy()
    columns["row"] = pa.array(rows + start)
    if written is not None:
        columns["input_puzzle" if "input_puzzle" in columns else "puzzle"] = written.take(rows)
    sources = pa.DictionaryArray.from_arrays(np.zeros(len(rows), np.int32), [source])
    return pa.table({"source": sources, **columns})


def _is_parquet(source: Place) -> bool:
    with source.open() as file:
        return file.read(4) == b"PAR1"


@contextmanager
def _text_file(source: Place, window: tuple[int, int] | None) -> Iterator[File]:
    if source.is_local:
        yield File(source.name, Path(source.path), window)
    else:
        with source.open() as file:
            yield File(source.name, file, window)


def _loader(columns: list[Any]) -> Load:
    return lambda start, stop: [
        None if column is None else _arrow.pack(column[start:stop]) for column in columns
    ]


def _head(parquet: Any) -> tuple[int, Load]:
    """The rows that the library plans from: the same for every part, so no verdict depends on the cut."""
    batches, rows = [], 0
    for batch in parquet.iter_batches(_native.TABLE_PREFIX, use_threads=False):
        batches.append(batch)
        if (rows := rows + len(batch)) >= _native.TABLE_PREFIX:
            break
    return rows, _loader(pa.Table.from_batches(batches, parquet.schema_arrow).columns)


def _read_parquet(part: Part, settings: Settings) -> tuple[Rows, Any]:
    """The part's records, and its puzzles as they are written if they are strings.

    It decodes only the columns that are needed, in the row groups that the part lies in.
    """
    with part.source.open() as stream:
        parquet = pq.ParquetFile(stream)
        schema, head = parquet.schema_arrow, _head(parquet)
        puzzle, needs = _native.plan_columns(settings.command, schema.names, head, settings.keywords())
        # The library is asked only about plain values: a struct may have rules inside.
        names = [
            field.name
            for field, need in zip(schema, needs, strict=True)
            if need or pa.types.is_struct(field.type)
        ]
        sizes = [parquet.metadata.row_group(group).num_rows for group in range(parquet.num_row_groups)]
        ends = np.cumsum(sizes)
        groups = [
            group for group, end in enumerate(ends) if end > part.start and end - sizes[group] < part.stop
        ]
        if not groups:
            raise ValueError("the file changed while it was being read")
        skipped = part.start - int(ends[groups[0]] - sizes[groups[0]])
        table = parquet.read_row_groups(groups, names, use_threads=False).slice(
            skipped, part.stop - part.start
        )
    load = _loader([table[name] if name in names else None for name in schema.names])
    rows = Rows(len(table), schema.names, load, head, part.start)
    is_text = puzzle in names and _arrow.is_text(table[puzzle].type)
    return rows, table[puzzle].cast(pa.string()) if is_text else None
