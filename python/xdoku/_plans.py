"""Cutting an input into parts, and the stored plan that lets a rerun take up the same job."""

import hashlib
import json
import os
import re
from dataclasses import asdict
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from . import _parts
from ._parts import Part, Settings
from ._storage import Place

PLAN_VERSION = 2
# A plan is the footer of a Parquet file with the parts' columns and no rows. Polars opens a folder only if
# every file in it is like that. Other readers pass over a name that starts with an underscore.
PLANS = "_plans"


def plan(source: Place, folder: Place, settings: Settings) -> list[Part]:
    """An input's parts. The plan is stored, so that a rerun neither counts again nor mixes two jobs."""
    digest = hashlib.sha256(os.fsencode(source.name)).hexdigest()[:10]
    base = source.base.lstrip("._")
    # A remote filesystem takes these characters for a pattern.
    stem = f"{base if folder.is_local else re.sub(r'[][*?]', '-', base)}-{digest}"
    size, modified = source.stamp()
    facts = json.loads(json.dumps({"bytes": size, "modified": modified, **asdict(settings)}))
    own, first_version = folder / PLANS / f"{stem}.parquet", folder / f"_{stem}.json"

    stored = _load(own, first_version)
    if stored and (changed := [name for name, value in facts.items() if stored.get(name) != value]):
        raise ValueError(f"{folder} holds a run that differs in {', '.join(changed)}: use another folder")
    if stored and stored["version"] == PLAN_VERSION:
        total = stored["records"]
    else:
        total = _parts.count(source, settings)
        # Otherwise the finished parts and the new ones would not line up.
        if stored and stored["records"] != total:
            raise ValueError(
                f"{folder} holds a run of {stored['records']} records, not {total}: use another folder"
            )
        note = {"version": PLAN_VERSION, **facts, "source": source.name, "records": total}
        _parts.write(_parts.empty_table(settings), note, folder / PLANS, own.base)
    first_version.remove()
    return [
        Part(source, start, min(start + settings.part_size, total), folder, f"{stem}-{number:06}.parquet")
        for number, start in enumerate(range(0, total, settings.part_size))
    ]


def check_same_question(folder: Place, settings: Settings) -> None:
    """A folder is one table, so a run on other inputs must ask what the earlier ones did."""
    names = [name for name in (folder / PLANS).files() if not name.startswith(".")]
    stored = _load(folder / PLANS / names[0], folder / PLANS / names[0]) if names else None
    if stored is None:
        return
    if stored["command"] != settings.command:
        raise ValueError(f"{folder} holds a run that differs in command: use another folder")
    if stored["options"].get("limit") != settings.options.get("limit"):
        raise ValueError(f"{folder} holds a run that differs in options: use another folder")


def _load(own: Place, first_version: Place) -> dict[str, Any] | None:
    """The stored plan. Version 1 is a JSON file beside the parts, and has no options."""
    place = next((place for place in (own, first_version) if place.exists()), None)
    if place is None:
        return None
    try:
        with place.open() as file:
            text = pq.read_metadata(file).metadata[_parts.NOTE] if place is own else file.read()
        stored = {"options": {}, **json.loads(text)}
        version, stored["records"] = stored["version"], int(stored["records"])
    except (KeyError, TypeError, ValueError, pa.ArrowException) as error:
        raise ValueError(f"its plan {place} is damaged: use another folder") from error
    if version not in (1, PLAN_VERSION):
        raise ValueError(f"its plan {place} has the unknown version {version}: use another folder")
    return stored
