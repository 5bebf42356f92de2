"""The keyword arguments that every question shares. The native part checks them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

PART_SIZE = 250_000
"""The puzzles in one part of a cluster's job, by default."""
SHARDS = 64
"""The shards of a cluster's count of exact covers, by default."""


class BoardOptions(TypedDict, total=False):
    """What board the puzzles are on, and how many threads to use."""

    size: int | Literal["any"] | None
    box: tuple[int, int] | None
    layout: str | None
    variants: str | Sequence[str]
    regions: Any
    symbols: str | None
    threads: int | None


class Options(BoardOptions, total=False):
    """The same, with how to search and how to read a file."""

    strategy: str
    timeout: float | None
    column: str | None
    answer: str | None
    input_format: str | None
    member: str | None
    encoding: str | None
    as_read: bool


def variant_names(options: Mapping[str, Any]) -> list[str]:
    """The names in `variants`, which is a list of them or one string."""
    variants = options.get("variants") or ()
    return variants.replace(",", " ").split() if isinstance(variants, str) else list(variants)
