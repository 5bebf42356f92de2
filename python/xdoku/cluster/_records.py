"""An input's records, or a stretch of them, as the native part takes them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from .. import _arrow, _native
from .._inputs import File, Input, Load, Rows, Selection
from .._options import variant_names
from ._sources import Source

CHANGED = "the file changed while it was being read"


@dataclass(frozen=True)
class Records:
    input: Input
    keywords: dict[str, Any]
    """The options to ask with."""
    written: Any = None
    """The puzzles as they are written, if they are strings in a Parquet file."""


def count(source: Source, question: str, keywords: dict[str, Any]) -> int:
    """The number of an input's records."""
    if not _is_parquet(source):
        with _read_file(source, None, keywords) as records:
            return _native.count_records(records.input, records.keywords)
    with source.file.open() as stream:
        parquet = pq.ParquetFile(stream)
        if parquet.metadata.num_rows:
            head = _head(parquet, source)
            _native.plan_columns(question, head.column_names, (len(head), _loader(head.columns)), keywords)
        return int(parquet.metadata.num_rows)


def holds_no_puzzles(source: Source, keywords: dict[str, Any]) -> bool:
    """Whether that is so in any field. A damaged file may well hold some, and so may a Parquet file."""
    if _is_parquet(source):
        return False
    try:
        with _read_file(source, None, {**keywords, "column": None, "answer": None}) as records:
            return _native.count_records(records.input, records.keywords) == 0
    except ValueError as error:
        return isinstance(error, _native.NoPuzzlesError)


@contextmanager
def read(source: Source, start: int, stop: int, question: str, keywords: dict[str, Any]) -> Iterator[Records]:
    if _is_parquet(source):
        yield _read_parquet(source, start, stop, question, keywords)
    else:
        with _read_file(source, (start, stop), keywords) as records:
            yield records


def partition_states_rules(source: Source) -> bool:
    return _partition_rules(source.partition, as_read=False) != []


def _partition_rules(partition: Mapping[str, str | None], as_read: bool) -> list[str] | None:
    """The rules that these fields give an empty board, as words. None if they name a rule that we lack."""
    if not partition:
        return []
    fields = {**partition, "puzzle": "." * 81}
    row = Rows(1, list(fields), lambda *_: [[value] for value in fields.values()])
    options = {"column": "puzzle", "as_read": as_read}
    found = _native.ask("unique", row, Selection(["verdict", "rules"]), options).columns
    return None if found["verdict"][0] in ("malformed", "refused") else (found["rules"][0] or "").split()


def _is_parquet(source: Source) -> bool:
    with source.file.stream() as file:
        return file.read(4) == b"PAR1"


@contextmanager
def _read_file(source: Source, window: tuple[int, int] | None, keywords: dict[str, Any]) -> Iterator[Records]:
    """The library reads the file itself, so the rules in a folder's name go to it as options."""
    rules = _partition_rules(source.partition, keywords.get("as_read", False))
    if rules is None:
        raise ValueError("the name of its folder states a rule that xdoku does not know")
    keywords = {**keywords, "variants": [*variant_names(keywords), *rules]}
    if source.file.is_local:
        yield Records(File(source.file.name, Path(source.file.path), window), keywords)
    else:
        with source.file.stream() as file:
            yield Records(File(source.file.name, file, window), keywords)


def _read_parquet(source: Source, start: int, stop: int, question: str, keywords: dict[str, Any]) -> Records:
    """Decodes only the columns that are needed, in the row groups that the stretch lies in."""
    with source.file.open() as stream:
        parquet = pq.ParquetFile(stream)
        head = _head(parquet, source)
        first_rows = (len(head), _loader(head.columns))
        puzzle, needs = _native.plan_columns(question, head.column_names, first_rows, keywords)
        # The library is asked only about plain values: a struct may have rules inside.
        needed = [
            field.name
            for field, is_needed in zip(head.schema, needs, strict=True)
            if is_needed or pa.types.is_struct(field.type)
        ]
        stored = [name for name in needed if name in parquet.schema_arrow.names]
        table = _read_rows(parquet, stored, start, stop)
    table = _with_partition(table, source, parquet.schema_arrow.names)
    load = _loader([table[name] if name in needed else None for name in head.column_names])
    rows = Rows(len(table), head.column_names, load, first_rows, start)
    is_text = puzzle in needed and _arrow.is_text(table[puzzle].type)
    return Records(rows, keywords, table[puzzle].cast(pa.string()) if is_text else None)


def _read_rows(parquet: Any, columns: list[str], start: int, stop: int) -> Any:
    sizes = [parquet.metadata.row_group(group).num_rows for group in range(parquet.num_row_groups)]
    ends = np.cumsum(sizes)
    groups = [group for group, end in enumerate(ends) if end > start and end - sizes[group] < stop]
    if not groups:
        raise ValueError(CHANGED)
    skipped = start - int(ends[groups[0]] - sizes[groups[0]])
    return parquet.read_row_groups(groups, columns, use_threads=False).slice(skipped, stop - start)


def _head(parquet: Any, source: Source) -> Any:
    """The rows that the library plans from: the same for every part, so no verdict depends on the cut."""
    batches = []
    for batch in parquet.iter_batches(_native.TABLE_PREFIX, use_threads=False):
        batches.append(batch)
        if sum(map(len, batches)) >= _native.TABLE_PREFIX:
            break
    table = pa.Table.from_batches(batches, parquet.schema_arrow)
    return _with_partition(table, source, parquet.schema_arrow.names)


def _with_partition(table: Any, source: Source, stored: list[str]) -> Any:
    """Adds the columns that the file's folders stand for, unless the file stores them too."""
    for name, value in source.partition.items():
        if name not in stored:
            table = table.append_column(name, _arrow.repeated(value, len(table)))
    return table


def _loader(columns: list[Any]) -> Load:
    return lambda start, stop: [
        None if column is None else _arrow.pack(column[start:stop]) for column in columns
    ]
