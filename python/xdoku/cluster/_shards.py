"""The shards of an exact-cover count, and the folder that lets a rerun take them up.

Counts add up only if they come from one cut of the search, so the plan and each count name their cut.
Those of version 1 name none, and are all of the cut of xdoku 0.1.0.
"""

import hashlib
import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from .._native import CoverProblem
from ._storage import Location

VERSION = 2
PLAN = "_cover.json"


@dataclass(frozen=True)
class Shard:
    file: Location
    digest: str
    cut: str | None
    number: int
    shards: int
    folder: Location

    @property
    def name(self) -> str:
        return f"shard-{self.number:06}.json"


def plan(file: Location, folder: Location, shards: int) -> list[Shard]:
    """Every shard of a problem. The plan is stored, so that a rerun does not mix two jobs."""
    content = _content(file)
    digest = hashlib.sha256(content).hexdigest()
    facts = {"problem": digest, "shards": shards}

    def shards_of(cut: str | None) -> list[Shard]:
        return [Shard(file, digest, cut, number, shards, folder) for number in range(1, shards + 1)]

    stored = _stored_plan(folder, facts)
    if stored and not unfinished(shards_of(stored.get("cut"))):
        return shards_of(stored.get("cut"))
    cut = CoverProblem.read(file.name, content).cut_identity()
    planned = shards_of(cut)
    if not stored or stored.get("cut") != cut:
        folder.make_folder()
        for shard in _present(planned):
            (folder / shard.name).remove()
        _store(folder, PLAN, {"version": VERSION, **facts, "cut": cut, "source": file.name})
    return planned


def unfinished(planned: list[Shard]) -> list[Shard]:
    finished = {shard for shard in _present(planned) if _stored_count(shard) is not None}
    return [shard for shard in planned if shard not in finished]


def count(shard: Shard, timeout: float | None) -> None:
    """Writes a shard's count whole or not at all, so doing it twice is harmless."""
    content = _content(shard.file)
    if hashlib.sha256(content).hexdigest() != shard.digest:
        raise ValueError("the file changed while it was being read")
    problem = CoverProblem.read(shard.file.name, content)
    if problem.cut_identity() != shard.cut:
        raise ValueError("a worker has another version of xdoku, which cuts the search differently")
    found = problem.count({"threads": 1, "timeout": timeout}, None, (shard.number, shard.shards))
    _store(shard.folder, shard.name, {"count": decimal(int.from_bytes(found, "little")), "cut": shard.cut})


def total(planned: list[Shard]) -> int:
    """The solutions of all the shards, which are finished."""
    counts = [count for count in map(_stored_count, planned) if count is not None]
    if len(counts) < len(planned):
        raise ValueError(f"another version of xdoku is writing to {planned[0].folder}: use another folder")
    return sum(counts)


def decimal(number: int) -> str:
    """Unlike `str`, this takes any number of digits."""
    return str(Decimal(number))


def _stored_plan(folder: Location, facts: dict[str, Any]) -> dict[str, Any] | None:
    if not (folder / PLAN).exists():
        if any(name.startswith(("shard-", "_plans/")) for name in folder.files()):
            raise ValueError(f"{folder} holds another run: use another folder")
        return None
    stored = _load(folder / PLAN, "use another folder")
    if (version := stored.get("version")) not in (1, VERSION):
        raise ValueError(f"{folder / PLAN} has the unknown version {version}: use another folder")
    if changed := [name for name, value in facts.items() if stored.get(name) != value]:
        raise ValueError(f"{folder} holds a run that differs in {', '.join(changed)}: use another folder")
    return stored


def _present(planned: list[Shard]) -> list[Shard]:
    names = set(planned[0].folder.files())
    return [shard for shard in planned if shard.name in names]


def _stored_count(shard: Shard) -> int | None:
    """The count in a shard's file, or None if that is of another cut."""
    location = shard.folder / shard.name
    remedy = "remove that, and run again"
    stored = _load(location, remedy)
    text = stored.get("count")
    if not (isinstance(text, str) and text.isascii() and text.isdecimal()):
        raise ValueError(f"{location} is damaged: {remedy}")
    return int(Decimal(text)) if stored.get("cut") == shard.cut else None


def _content(location: Location) -> bytes:
    with location.stream() as file:
        return file.read()


def _store(folder: Location, name: str, facts: dict[str, Any]) -> None:
    with folder.replacing(name) as file:
        file.write(json.dumps(facts).encode() + b"\n")


def _load(location: Location, remedy: str) -> dict[str, Any]:
    try:
        return {**json.loads(_content(location))}
    except (TypeError, ValueError) as error:
        raise ValueError(f"{location} is damaged: {remedy}") from error
