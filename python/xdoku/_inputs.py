"""What the native part takes. It knows these classes by their attributes."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from . import _native

CODES: Mapping[int, str] = MappingProxyType(dict(_native.codes()))
"""The verdict that each negative number stands for, in containers that hold only numbers."""

Load = Callable[[int, int], Sequence[Any]]
"""Gives each column from one row up to another: a list, the buffers of Arrow strings, or None to skip it."""


@dataclass(frozen=True)
class Rows:
    """A table. A plain list of puzzles is one column with an empty name."""

    rows: int
    names: list[str]
    load: Load
    head: tuple[int, Load] | None = None
    """The first rows of the whole, if these are a part of it."""
    skipped: int = 0
    """How many rows of the whole come before these."""


@dataclass(frozen=True)
class Array:
    """A row of cells for each board."""

    cells: NDArray[Any]
    answers: NDArray[np.uint8] | None = None
    layout: str | None = None


@dataclass(frozen=True)
class File:
    name: str
    file: os.PathLike[str] | IO[bytes]
    window: tuple[int, int] | None = None
    """The records to keep."""


Input = Rows | Array | File


def is_empty(source: Input) -> bool:
    """A file never is, since one with no puzzles is an error."""
    return (
        source.rows == 0 if isinstance(source, Rows) else isinstance(source, Array) and not len(source.cells)
    )


@dataclass(frozen=True)
class Selection:
    """Which columns to give, and how."""

    names: list[str] | None = None
    """None for all."""
    packed: bool = False
    """As buffers, and not as lists."""
    area: int | None = None
    """Boards as one array of digits, with this many for each."""
    or_verdict: bool = False
    """A missing value as the verdict, or among numbers as its code."""
