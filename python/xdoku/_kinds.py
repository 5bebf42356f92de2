"""The containers that puzzles come in, and giving results back in the same kind."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

CODES: Mapping[int, str] = MappingProxyType({-1 - i: name for i, name in enumerate(_native.verdict_names())})
"""The verdict that each negative number stands for, in containers that hold only numbers."""

SYMBOLS = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"
_MAX_SIDE = len(SYMBOLS) - 1


@dataclass(frozen=True)
class Container:
    """The puzzles, as rows of numbers or as items, and how to wrap a result for each."""

    puzzles: NDArray[Any] | list[Any]
    wrap: Callable[[NDArray[Any]], Any]
    mixes_types: bool = False
    """Whether a verdict's name can stand among counts."""
    shape: tuple[int, ...] = ()
    """The shape of an array's solutions."""


def container_of(puzzles: Any) -> Container:
    # A library that the caller has not imported can't have made the argument.
    pandas, polars, arrow = (sys.modules.get(name) for name in ("pandas", "polars", "pyarrow"))
    if pandas and isinstance(puzzles, pandas.Series):
        return Container(puzzles.tolist(), lambda x: pandas.Series(x, index=puzzles.index, name=puzzles.name))
    if polars and isinstance(puzzles, polars.Series):
        return Container(puzzles.to_list(), lambda x: polars.Series(puzzles.name, _one_type(x)))
    if arrow and isinstance(puzzles, arrow.Array):
        return Container(puzzles.to_pylist(), lambda x: arrow.array(_one_type(x)))
    if arrow and isinstance(puzzles, arrow.ChunkedArray):
        return Container(puzzles.to_pylist(), lambda x: arrow.chunked_array([arrow.array(_one_type(x))]))
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"expected puzzles or one column of them, not a {type(puzzles).__name__}")
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iuf":
        return _numbers(puzzles)
    items = puzzles if isinstance(puzzles, str | bytes) else list(_plain(puzzles))
    if isinstance(items, str | bytes) or _is_one_board(items):
        return Container([items], lambda x: x.tolist()[0], mixes_types=True)
    if isinstance(puzzles, np.ndarray):
        return Container(items, lambda x: x)
    return Container(items, lambda x: x.tolist(), mixes_types=True)


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


def _one_type(results: NDArray[Any]) -> Any:
    """A column can't mix lists and names, so there a board with no solution is null."""
    if results.dtype != object:
        return results
    values = results.tolist()
    if any(isinstance(value, list) for value in values):
        return [value if isinstance(value, list) else None for value in values]
    return values


def _numbers(array: NDArray[Any]) -> Container:
    rows = array
    is_square = array.ndim == 2 and array.shape[0] == array.shape[1]
    single = array.ndim == 1 or (
        is_square and _is_one_board(array[: _MAX_SIDE + 1, : _MAX_SIDE + 2].tolist())
    )
    if array.ndim == 0 or array.ndim > 3 or (array.ndim == 3 and array.shape[1] != array.shape[2]):
        raise ValueError(f"expected a shape such as (N, 81) or (N, 9, 9), not {array.shape}")
    if array.dtype.kind == "f":
        # NaN is a blank, and a fraction is no digit.
        is_digit = (array >= 0) & (array <= _MAX_SIDE) & (array == np.floor(array))
        rows = np.where(np.isnan(array), 0, np.where(is_digit, array, 255)).astype(np.uint8)
    # Seen as unsigned, a negative number is too large to be a digit.
    rows = np.require(rows, dtype=rows.dtype.newbyteorder("="), requirements=["C", "A"]).view(
        f"u{rows.itemsize}"
    )
    if single:
        return Container(rows.reshape(1, -1), lambda x: x.tolist()[0], mixes_types=True, shape=array.shape)
    return Container(rows.reshape(len(array), math.prod(array.shape[1:])), lambda x: x, shape=array.shape)


def _is_cell(value: Any) -> bool:
    return (
        value is None
        or isinstance(value, int | float | np.number)
        or (isinstance(value, str) and len(value) < 3)
    )


def _is_one_board(items: Sequence[Any]) -> bool:
    """Whether a list is the cells or the rows of one board, and not a list of boards."""
    if len(items) < 4:
        return False
    if all(_is_cell(item) for item in items):
        return math.isqrt(len(items)) ** 2 == len(items) and any(item is not None for item in items)
    if len(items) > _MAX_SIDE or not all(isinstance(row, str | list | tuple | np.ndarray) for row in items):
        return False
    if any(len(row) > _MAX_SIDE or not all(_is_cell(cell) for cell in row) for row in items):
        return False
    # Sixteen cells that go no higher than 4 are a board, not a row, unless a square of them is nearly empty.
    filled = [str(cell) for row in items for cell in row if str(cell) not in ("0", "0.0", ".", "None")]
    small = {str(digit) for digit in range(math.isqrt(len(items[0])) + 1)}
    is_sparse = len(items) == len(items[0]) and len(filled) < 3 * len(items)
    return len(items[0]) not in (16, 36) or is_sparse or not small.issuperset(filled)


def text_of(item: Any) -> str:
    """An item in a layout that the engine reads; or nothing, which it calls malformed."""
    if isinstance(item, str):
        return item
    if isinstance(item, bytes):
        return item.decode("latin-1")
    return repr(_nested(item)) if isinstance(item, list | tuple | np.ndarray) else ""


def _nested(item: Any) -> Any:
    if isinstance(item, list | tuple | np.ndarray):
        return [_nested(part) for part in item]
    return item.item() if isinstance(item, np.generic) else item


def like(item: Any, solution: str) -> Any:
    """A solution in the form of its puzzle: a string, or lists of numbers or of strings."""
    if isinstance(item, str | bytes):
        return solution
    nested = _nested(item)
    is_flat, side = len(nested) == len(solution), math.isqrt(len(solution))
    if not is_flat and isinstance(nested[0], str):
        return [solution[start : start + side] for start in range(0, len(solution), side)]
    given = nested if is_flat else [cell for row in nested for cell in row]
    cells: list[Any] = list(solution)
    if not any(isinstance(cell, str) and cell.isalpha() for cell in given):
        kind = str if all(isinstance(cell, str) for cell in given) else int
        cells = [kind(SYMBOLS.index(symbol)) for symbol in solution]
    return cells if is_flat else [cells[start : start + side] for start in range(0, len(cells), side)]
