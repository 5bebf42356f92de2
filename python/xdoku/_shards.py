"""The shards of an exact-cover count, and the folder that lets a rerun take them up."""

import hashlib
import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ._native import CoverProblem
from ._storage import Place

VERSION = 1
"""It stands for the way that the search is cut too, since shards of two cuts do not add up."""
PLAN = "_cover.json"


@dataclass(frozen=True)
class Shard:
    source: Place
    digest: str
    number: int
    shards: int
    folder: Place

    @property
    def name(self) -> str:
        return f"shard-{self.number:06}.json"


def plan(source: Place, folder: Place, shards: int) -> list[Shard]:
    """Every shard of a problem. The plan is stored, so that a rerun does not mix two jobs."""
    content = _content(source)
    CoverProblem.read(source.name, content)  # Rejects a bad file here, and not on each worker.
    digest = hashlib.sha256(content).hexdigest()
    facts = {"version": VERSION, "problem": digest, "shards": shards}
    folder.make_folder()
    if (folder / PLAN).exists():
        stored = _load(folder / PLAN, "use another folder")
        if changed := [name for name, value in facts.items() if stored.get(name) != value]:
            raise ValueError(f"{folder} holds a run that differs in {', '.join(changed)}: use another folder")
    elif any(name.startswith(("shard-", "_plans/")) for name in folder.files()):
        raise ValueError(f"{folder} holds another run: use another folder")
    else:
        _store(folder, PLAN, {**facts, "source": source.name})
    return [Shard(source, digest, number, shards, folder) for number in range(1, shards + 1)]


def do(shard: Shard, timeout: float | None) -> None:
    """Writes a shard's count whole or not at all, so doing it twice is harmless."""
    content = _content(shard.source)
    if hashlib.sha256(content).hexdigest() != shard.digest:
        raise ValueError("the file changed while it was being read")
    problem = CoverProblem.read(shard.source.name, content)
    count = problem.count({"threads": 1, "timeout": timeout}, None, (shard.number, shard.shards))
    _store(shard.folder, shard.name, {"count": decimal(int.from_bytes(count, "little"))})


def count(shard: Shard) -> int:
    """A finished shard's solutions."""
    place, remedy = shard.folder / shard.name, "remove that, and run again"
    text = _load(place, remedy).get("count")
    if not (isinstance(text, str) and text.isascii() and text.isdecimal()):
        raise ValueError(f"{place} is damaged: {remedy}")
    return int(Decimal(text))


def decimal(number: int) -> str:
    """Unlike `str`, this takes any number of digits."""
    return str(Decimal(number))


def _content(source: Place) -> bytes:
    with source.open() as file:
        return file.read()


def _store(folder: Place, name: str, facts: dict[str, Any]) -> None:
    with folder.replacing(name) as file:
        file.write(json.dumps(facts).encode() + b"\n")


def _load(place: Place, remedy: str) -> dict[str, Any]:
    try:
        return {**json.loads(_content(place))}
    except (TypeError, ValueError) as error:
        raise ValueError(f"{place} is damaged: {remedy}") from error
