"""An exact-cover problem from what people hold: sets, a matrix of 0 and 1, or a file."""

import io
import os
from collections.abc import Collection, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ._native import CoverProblem

Option = Iterable[Hashable] | Mapping[Hashable, Hashable]
Bounds = int | tuple[int, int | None]
Primary = Iterable[Hashable] | Mapping[Hashable, Bounds]
Options = Iterable[Option] | str | os.PathLike[str] | Any
"""The last is a matrix of NumPy, SciPy, pandas or their kin."""

_UNLIMITED = 2**32 - 1


def problem(options: Options, secondary: Iterable[Hashable], primary: Primary) -> CoverProblem:
    if isinstance(options, str | bytes | os.PathLike | io.IOBase):
        if list(secondary) or list(primary):
            raise ValueError("a file declares its own items: give neither primary nor secondary")
        return CoverProblem.read(*_named_content(options))
    options = _in_memory(options)
    costs = None
    if hasattr(options, "columns"):
        columns, sets, costs = _table(options)
    else:
        columns, sets = _matrix(options) or ([], list(options))
    _check_strings(sets, secondary=secondary, primary=primary)
    return _numbered(sets, _declared(columns, secondary, primary), costs)


def _named_content(file: Any) -> tuple[str, bytes]:
    """A string of one line is a file's name, since a problem's text has at least two."""
    if isinstance(file, io.IOBase):
        name = str(getattr(file, "name", "problem"))
        content = file.read()
    elif isinstance(file, os.PathLike) or "\n" not in os.fsdecode(file).strip():
        name = os.fsdecode(file)
        content = Path(name).read_bytes()
    else:
        name = "problem"
        content = file
    return name, content.encode() if isinstance(content, str) else content


def _in_memory(options: Any) -> Any:
    """A sparse matrix, a table, an array of numbers, or else a list."""
    # SciPy's dictionaries of keys are mappings too, so matrices come first.
    if hasattr(options, "tocsr") or hasattr(options, "columns"):
        return options
    if isinstance(options, Mapping):
        raise TypeError("options are known by their positions: pass the mapping's values")
    if not hasattr(options, "__array__"):
        return list(options)
    # The cells of a tensor or of an Arrow column are objects that do not equal their values.
    array = np.asarray(options)
    return array if array.ndim == 2 and array.dtype.kind in "biuf" else array.tolist()


def _check_strings(options: list[Any], **declared: Any) -> None:
    """A string stands for its characters only where nothing else can be meant, as in `["ab", "bc"]`."""
    for number, option in enumerate(options):
        if isinstance(option, os.PathLike):
            raise TypeError(f"option {number} is a path: pass one file by itself, not in a list")
        if isinstance(option, str | bytes) and len(option) > 1 and not option.isalnum():
            raise TypeError(
                f"option {number} is the string {option!r}: give a list of its items, as from split(), "
                "or pass a file's name or a problem's whole text by itself"
            )
    for name, items in declared.items():
        if isinstance(items, os.PathLike):
            raise TypeError(f"{name} is a path: give a list of items")
        is_word = isinstance(items, str | bytes) and len(items) > 1
        if is_word and not (items.isalnum() and all(map(_has_only_characters, options))):
            raise TypeError(f"{name} is the string {items!r}: give a list of items, such as [{items!r}]")


def _has_only_characters(option: Any) -> bool:
    return isinstance(option, Collection) and all(isinstance(item, str) and len(item) == 1 for item in option)


def _declared(
    columns: list[Hashable], secondary: Iterable[Hashable], primary: Primary
) -> dict[Hashable, tuple[int, int] | None]:
    declared = primary.items() if isinstance(primary, Mapping) else ((item, 1) for item in primary)
    bounds: dict[Hashable, tuple[int, int] | None] = {item: _range(times) for item, times in declared}
    for item in secondary:
        if bounds.setdefault(item, None) is not None:
            raise ValueError(f"item {item!r} is both primary and secondary")
    if columns and (strangers := bounds.keys() - set(columns)):
        raise ValueError(f"item {strangers.pop()!r} is not a column of the matrix")
    return dict.fromkeys(columns, (1, 1)) | bounds


def _range(times: Bounds) -> tuple[int, int]:
    least, most = times if isinstance(times, tuple) else (times, times)
    return least, _UNLIMITED if most is None else most


def _numbered(
    options: Iterable[Any], bounds: dict[Hashable, tuple[int, int] | None], costs: list[float] | None
) -> CoverProblem:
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
    names = [str(item) for item in sorted(bounds, key=lambda item: bounds[item] is None)]
    return CoverProblem(list(bounds.values()), numbered, names, costs)


def _table(table: Any) -> tuple[list[Hashable], list[list[Hashable]], list[float] | None]:
    """The columns' names, those in each row, and the column `cost` if there is one."""
    names = list(getattr(table, "column_names", table.columns))
    cells = np.asarray(table)
    costs = None
    for place, name in enumerate(names):
        if isinstance(name, str) and name.lower() in ("cost", "costs"):
            if _is_bits(cells[:, place]):
                raise ValueError(f"the column {name!r} could be an item or the costs: rename it, or drop it")
            costs = [float(cost) for cost in cells[:, place]]
            cells = np.delete(cells, place, axis=1)
            del names[place]
            break
    if not _is_bits(cells) or len(set(names)) < len(names):
        raise ValueError("a table must have only 0 and 1, and no two columns of one name")
    return *_named(names, map(np.flatnonzero, cells)), costs


def _matrix(options: Any) -> tuple[list[Hashable], list[list[Hashable]]] | None:
    """The columns' names, and those in each row. `None` if the options are not a matrix."""
    if hasattr(options, "tocsr"):
        return _sparse_matrix(options)
    if _may_be_dense(options) and _is_bits(cells := np.asarray(options)):
        return _named(list(range(cells.shape[1])), map(np.flatnonzero, cells))
    return None


def _sparse_matrix(options: Any) -> tuple[list[Hashable], list[list[Hashable]]]:
    sparse = options.tocsr().copy()
    sparse.sum_duplicates()
    sparse.eliminate_zeros()
    if sparse.ndim != 2 or not _is_bits(sparse.data):
        raise ValueError("a sparse matrix must have two dimensions, and only 0 and 1")
    return _named(list(range(sparse.shape[1])), np.split(sparse.indices, sparse.indptr[1:])[:-1])


def _named(columns: list[Hashable], rows: Iterable[Any]) -> tuple[list[Hashable], list[list[Hashable]]]:
    return columns, [[columns[column] for column in row.tolist()] for row in rows]


def _may_be_dense(options: Any) -> bool:
    if isinstance(options, np.ndarray):
        return True
    is_rectangle = (
        all(isinstance(row, list | tuple | np.ndarray) for row in options)
        and len({len(row) for row in options}) == 1
        and all(isinstance(cell, int | float | np.number | np.bool_) for row in options for cell in row)
    )
    if not is_rectangle or len(options[0]) != 2:
        return is_rectangle and len(options[0]) > 2
    # Pairs may be sets of the items 0 and 1, unless one repeats its item.
    pairs = set(map(tuple, options))
    if pairs == {(0, 1), (1, 0)}:
        raise ValueError("these pairs of 0 and 1 could be a matrix or items: pass an array, or sets")
    return (0, 0) in pairs or (1, 1) in pairs


def _is_bits(cells: Any) -> bool:
    return bool(((cells == 0) | (cells == 1)).all())
