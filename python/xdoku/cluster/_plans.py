"""Cutting an input into parts, and the stored plan that lets a rerun take up the same job.

Version 1 of a plan is a JSON file beside the parts, and has no options. Version 2 is the footer of a Parquet
file with the parts' columns and no rows, since Polars opens a folder only if every file in it is like that.
Version 3 adds the hash of an input that has no stamp, and its parts honour the rules in a folder's name.
"""

import hashlib
import json
import os
import re
from dataclasses import asdict, replace
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from . import _parts, _records
from ._parts import Output, Part, Settings
from ._sources import Source
from ._storage import Location

PLAN_VERSION = 3
# Readers of Parquet folders pass over a name that starts with an underscore.
PLANS = "_plans"


def open_output(folder: Location, settings: Settings, sources: list[Source]) -> Output:
    """A folder is one table, so a later run must ask what the first did, and keeps to its columns."""
    (folder / PLANS).make_folder()
    names = [name for name in (folder / PLANS).files() if not name.startswith(".")]
    if not names:
        return Output(folder, _parts.columns_of(settings, sources))
    first = folder / PLANS / names[0]
    _check_same_question(folder, _load(first), settings)
    _check_none_moved(folder, names, sources)
    with first.open() as file:
        return Output(folder, pq.read_schema(file).remove_metadata())


def plan(source: Source, output: Output, settings: Settings) -> list[Part]:
    """An input's parts. The plan is stored, so that a rerun neither counts again nor mixes two jobs."""
    folder = output.folder
    stem = _stem(source, folder)
    own = folder / PLANS / f"{stem}.parquet"
    first_version = folder / f"_{stem}.json"

    def parts_of(total: int) -> list[Part]:
        size = settings.part_size
        return [
            Part(source, start, min(start + size, total), output, f"{stem}-{number:06}.parquet")
            for number, start in enumerate(range(0, total, size))
        ]

    facts = json.loads(json.dumps({**_identity(source.file), **asdict(settings)}))
    stored = next((_load(location) for location in (own, first_version) if location.exists()), None)
    if stored:
        _check_same_job(folder, stored, facts)
        if stored["version"] == PLAN_VERSION:
            first_version.remove()
            return parts_of(stored["records"])

    try:
        total = _records.count(source, settings.command, settings.keywords())
    except ValueError:
        if not (stored or source.is_named) and _records.holds_no_puzzles(source, settings.keywords()):
            return []
        raise
    if stored and ("sha256" in facts or _records.partition_states_rules(source)):
        # An older version could not tell if this input had changed, or answered it under the wrong rules.
        for part in parts_of(stored["records"]):
            (folder / part.name).remove()
    elif stored and stored["records"] != total:
        # The finished parts and the new ones would not line up.
        raise ValueError(
            f"{folder} holds a run of {stored['records']} records, not {total}: use another folder"
        )
    note = {"version": PLAN_VERSION, **facts, "source": source.file.name, "records": total}
    _parts.write(output.columns.empty_table(), note, folder / PLANS, own.base)
    first_version.remove()
    return parts_of(total)


def _stem(source: Source, folder: Location) -> str:
    """What the names of an input's files start with: its own name, and a digest of its whole path."""
    digest = hashlib.sha256(os.fsencode(source.file.name)).hexdigest()[:10]
    base = source.file.base.lstrip("._")
    # A remote filesystem takes these characters for a pattern.
    return f"{base if folder.is_local else re.sub(r'[][*?]', '-', base)}-{digest}"


def _identity(file: Location) -> dict[str, Any]:
    """What tells a later run whether an input has changed."""
    size, modified = file.stamp()
    # The times in an archive are coarse, and are often set to one fixed date.
    needs_hash = modified is None or file.is_in_archive
    return {"bytes": size, "modified": modified, **({"sha256": file.sha256()} if needs_hash else {})}


def _check_same_job(folder: Location, stored: dict[str, Any], facts: dict[str, Any]) -> None:
    known = facts.keys() if stored["version"] == PLAN_VERSION else facts.keys() - {"sha256"}
    if changed := [name for name in facts if name in known and stored.get(name) != facts[name]]:
        words = ", ".join("content" if name == "sha256" else name for name in changed)
        raise ValueError(f"{folder} holds a run that differs in {words}: use another folder")


def _check_same_question(folder: Location, stored: dict[str, Any], settings: Settings) -> None:
    if stored["command"] != settings.command:
        raise ValueError(f"{folder} holds a run that differs in command: use another folder")
    has_same_limit = stored["options"].get("limit") == settings.options.get("limit")
    earlier = replace(settings, options=stored["options"])
    if not has_same_limit or _parts.columns_of(earlier) != _parts.columns_of(settings):
        raise ValueError(f"{folder} holds a run that differs in options: use another folder")


def _check_none_moved(folder: Location, plans: list[str], sources: list[Source]) -> None:
    """An input that has moved would be taken for a new one, and the folder would hold its rows twice."""
    stems = {name.removesuffix(".parquet") for name in plans}
    ours = {_stem(source, folder): source for source in sources}
    new: dict[str, list[Location]] = {}
    for stem in ours.keys() - stems:
        new.setdefault(stem.rpartition("-")[0], []).append(ours[stem].file)
    stamps: dict[Location, Any] = {}
    for stem in sorted(stems - ours.keys()):
        namesakes = new.get(stem.rpartition("-")[0], [])
        if not namesakes:
            continue
        stored = _load(folder / PLANS / f"{stem}.parquet")
        stamps |= {file: file.stamp() for file in namesakes if file not in stamps}
        for file in namesakes:
            is_same = stored["modified"] and stamps[file] == (stored["bytes"], stored["modified"])
            if is_same and not Location.of(stored["source"]).exists():
                raise ValueError(
                    f"{file}: {folder} holds its results from when it was {stored['source']}: "
                    "move it back, or use another folder"
                )


def _load(location: Location) -> dict[str, Any]:
    is_json = location.base.endswith(".json")
    try:
        with location.open() as file:
            text = file.read() if is_json else pq.read_metadata(file).metadata[_parts.NOTE]
        stored = {"options": {}, **json.loads(text)}
        stored["records"] = int(stored["records"])
        version = stored["version"]
    except (KeyError, TypeError, ValueError, pa.ArrowException) as error:
        raise ValueError(f"its plan {location} is damaged: use another folder") from error
    if version not in range(1, PLAN_VERSION + 1):
        raise ValueError(f"its plan {location} has the unknown version {version}: use another folder")
    return stored
