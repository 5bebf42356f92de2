"""The keyword arguments that every question shares. The native part checks them."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict


class BoardOptions(TypedDict, total=False):
    """What board the puzzles are on, and how many threads to use."""

    size: int | Literal["any"] | None
    box: tuple[int, int] | None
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
