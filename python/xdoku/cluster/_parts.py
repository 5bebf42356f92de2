"""One part of a cluster's job: asking the question about its records, and writing the answers."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from .. import _arrow, _native
from .._inputs import Rows, Selection
from . import _records
from ._records import Records
from ._sources import Source
from ._storage import Location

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
class Output:
    folder: Location
    columns: Any
    """The Arrow schema that all of its files share."""


@dataclass(frozen=True)
class Part:
    source: Source
    start: int
    stop: int
    output: Output
    name: str

    @property
    def file(self) -> Location:
        return self.source.file


def columns_of(settings: Settings, sources: Iterable[Source] = ()) -> Any:
    """The schema of a new folder. Making it checks the question and its options."""
    keywords = {**settings.keywords(), "column": None, "answer": None}
    nothing = Records(Rows(0, [""], lambda *_: [[]]), keywords)
    partition = {name: None for source in sources for name in source.partition}
    return _table(_ask(settings.command, nothing), nothing, "", 0, partition).schema


def answer(part: Part, settings: Settings) -> None:
    """Writes a part whole or not at all, so doing it twice is harmless."""
    with _records.read(part.source, part.start, part.stop, settings.command, settings.keywords()) as records:
        answers = _ask(settings.command, records)
    counts = dict(answers.counts)
    if sum(counts.values()) != part.stop - part.start:
        raise ValueError(_records.CHANGED)
    table = _table(answers, records, part.file.name, part.start, part.source.partition)
    note = {"counts": counts, "negative": answers.negative}
    write(_conformed(table, part.output.columns), note, part.output.folder, part.name)


def write(table: Any, note: Mapping[str, Any], folder: Location, name: str) -> None:
    noted = table.replace_schema_metadata({NOTE: json.dumps(note)})
    with folder.replacing(name) as file:
        pq.write_table(noted, file, use_dictionary=["source", "verdict"])


def tally(part: Part, settings: Settings) -> tuple[Counter[str], int]:
    """A finished part's count of each outcome, and how many of them were not the hoped-for one."""
    location = part.output.folder / part.name
    try:
        with location.open() as stream:
            parquet = pq.ParquetFile(stream)
            if text := (parquet.metadata.metadata or {}).get(NOTE):
                note = json.loads(text)
                return Counter(note["counts"]), note["negative"]
            # A part of version 1 has no note, and answers solve or unique.
            counts = Counter(parquet.read(["verdict"])["verdict"].to_pylist())
    except pa.ArrowException as error:
        raise ValueError(f"its part {location} is damaged: remove that, and run again") from error
    positive = counts["unique"] + (counts["multiple"] if settings.command == "solve" else 0)
    return counts, counts.total() - positive


def _ask(question: str, records: Records) -> _native.Answers:
    return _native.ask(question, records.input, Selection(packed=True), records.keywords)


def _table(
    answers: _native.Answers, records: Records, source: str, start: int, partition: Mapping[str, str | None]
) -> Any:
    found = {name: _arrow.narrowed(_arrow.unpack(packed)) for name, packed in answers.columns.items()}
    rows = found["row"].to_numpy()
    found["row"] = pa.array(rows + start)
    if records.written is not None:
        found["input_puzzle" if "input_puzzle" in found else "puzzle"] = records.written.take(rows)
    columns = {"source": pa.DictionaryArray.from_arrays(np.zeros(len(rows), np.int32), [source]), **found}
    for name, value in partition.items():
        while name in columns:
            name = f"input_{name}"
        columns[name] = _arrow.repeated(value, len(rows))
    return pa.table(columns)


def _conformed(table: Any, schema: Any) -> Any:
    """With exactly the folder's columns, which another input or an older version may have settled."""
    columns = [
        table[field.name] if field.name in table.column_names else pa.nulls(len(table), field.type)
        for field in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)
