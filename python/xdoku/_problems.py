"""An exact-cover problem from what people hold: sets, a matrix of 0 and 1, or a file."""

import os
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ._native import CoverProblem

Option = Iterable[Hashable] | Mapping[Hashable, Hashable]
Bounds = int | tuple[int, int]
Primary = Iterable[Hashable] | Mapping[Hashable, Bounds]
Options = Iterable[Option] | os.PathLike[str] | Any
"""The last is a matrix of NumPy, SciPy or pandas."""


def problem(options: Options, secondary: Iterable[Hashable], primary: Primary) -> CoverProblem:
    if isinstance(options, os.PathLike):
        if list(secondary) or list(primary):
            raise ValueError("a file declares its own items: give neither primary nor secondary")
        return CoverProblem.read(os.fspath(options), Path(options).read_bytes())
    if isinstance(options, Mapping):
        raise TypeError("options are known by their positions: pass the mapping's values")
    columns, sets = _matrix(options) or ([], options)
    return _numbered(sets, _declared(columns, secondary, primary))


def _declared(
    columns: list[Hashable], secondary: Iterable[Hashable], primary: Primary
) -> dict[Hashable, tuple[int, int] | None]:
    declared = primary.items() if isinstance(primary, Mapping) else ((item, 1) for item in primary)
    bounds: dict[Hashable, tuple[int, int] | None] = {
        item: times if isinstance(times, tuple) else (times, times) for item, times in declared
    }
    for item in secondary:
        if bounds.setdefault(item, None) is not None:
            raise ValueError(f"item {item!r} is both primary and secondary")
    if columns and (strangers := bounds.keys() - set(columns)):
        raise ValueError(f"item {strangers.pop()!r} is not a column of the matrix")
    return dict.fromkeys(columns, (1, 1)) | bounds


def _numbered(options: Iterable[Option], bounds: dict[Hashable, tuple[int, int] | None]) -> CoverProblem:
    numbers = {item: number for number, item in enumerate(bounds)}
    colours: dict[Hashable, int] = {}

    def entry(item: Hashable, colour: Hashable) -> tuple[int, int | None]:
        bounds.setdefault(item, (1, 1))
        number = numbers.setdefault(item, len(numbers))
        return number, None if colour is None else colours.setdefault(colour, len(colours))

    numbered = [
        [entry(item, option[item] if isinstance(option, Mapping) else None) for item in option]
        for option in options
    ]
    return CoverProblem(list(bounds.values()), numbered)


def _matrix(options: Any) -> tuple[list[Hashable], list[list[Hashable]]] | None:
    """The columns' names, and those in each row. `None` if the options are not a matrix."""
    names = None
    if hasattr(options, "tocsr"):
        sparse = options.tocsr(copy=True)
        sparse.sum_duplicates()
        sparse.eliminate_zeros()
        if sparse.ndim != 2 or not _is_bits(sparse.data):
            raise ValueError("a sparse matrix must have two dimensions, and only 0 and 1")
        width, rows = sparse.shape[1], np.split(sparse.indices, sparse.indptr[1:])[:-1]
    else:
        if hasattr(options, "columns") and hasattr(options, "to_numpy"):
            names, dense = list(options.columns), options.to_numpy()
            if not _is_bits(dense) or len(set(names)) < len(names):
                raise ValueError("a table must have only 0 and 1, and no two columns of one name")
        elif _may_be_dense(options) and _is_bits(np.asarray(options)):
            dense = np.asarray(options)
        else:
            return None
        width, rows = dense.shape[1], [np.flatnonzero(row) for row in dense]
    columns: list[Hashable] = names or list(range(width))
    return columns, [[columns[column] for column in row.tolist()] for row in rows]


def _may_be_dense(options: Any) -> bool:
    if isinstance(options, np.ndarray):
        return options.ndim == 2 and options.dtype.kind in "biuf"
    # Shorter lists of 0 and 1 are sets of those two items.
    return (
        isinstance(options, list | tuple)
        and all(isinstance(row, list | tuple | np.ndarray) for row in options)
        and len({len(row) for row in options}) == 1
        and len(options[0]) > 2
        and all(isinstance(cell, int | float | np.number | np.bool_) for row in options for cell in row)
    )


def _is_bits(cells: Any) -> bool:
    return bool(((cells == 0) | (cells == 1)).all())
