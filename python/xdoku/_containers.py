"""The containers that puzzles come in, and wrapping results in the same kind."""

import importlib.util
import math
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._frames import Frame
from ._inputs import Array, File, Input, Rows

_NO_DIGIT = 127


class Container:
    """A list of puzzles, and the base of the other kinds."""

    mixes_types = True
    """Whether a verdict's name can stand among counts."""
    takes_arrow = False
    """Whether `wrap_packed` is the quicker way."""

    def __init__(self, puzzles: Any) -> None:
        self.puzzles = puzzles

    def __len__(self) -> int:
        return len(self.puzzles)

    def input(self) -> Input:
        return Rows(len(self), [""], lambda start, stop: [self.load(start, stop)])

    def load(self, start: int, stop: int) -> Any:
        """Some of the puzzles, as the native part takes a column."""
        return self.puzzles[start:stop]

    def items(self) -> list[Any]:
        """Every puzzle as a Python object."""
        return list(self.load(0, len(self)))

    def wrap(self, values: list[Any]) -> Any:
        """A string, a number or None for each puzzle."""
        return values

    def wrap_packed(self, packed: tuple[Any, ...]) -> Any:
        """The same from the native part's buffers."""
        kind, values, extra = packed
        if kind == "words":
            return self.wrap_array(np.array(extra, object).take(values))
        return self.wrap_numbers(values, present=extra)

    def wrap_numbers(self, values: NDArray[Any], present: NDArray[np.bool_]) -> Any:
        """Where a number is not `present`, it is its verdict's code."""
        return self.wrap_array(np.where(present, values, np.nan) if values.dtype.kind == "f" else values)

    def wrap_array(self, values: NDArray[Any]) -> Any:
        return self.wrap(values.tolist())

    def wrap_boards(self, values: list[Any], depth: int) -> Any:
        """For each puzzle a verdict, or else a board in the puzzle's form (depth 0) or a list of them (1)."""
        return self.wrap(values)

    def holds_lists(self) -> bool:
        """Whether its type says that boards are lists, whatever its values."""
        return False


class Single(Container):
    def wrap(self, values: list[Any]) -> Any:
        return values[0]


class Path(Container):
    def __len__(self) -> int:
        raise TypeError("a file can't be paired with a list: name its field of answers with answer=")

    def input(self) -> Input:
        os.stat(self.puzzles)  # For Python's own FileNotFoundError.
        return File(os.fsdecode(self.puzzles), self.puzzles)


class ObjectArray(Container):
    """A NumPy array of strings or of other objects."""

    mixes_types = False

    def wrap(self, values: list[Any]) -> Any:
        return self.wrap_array(np.fromiter(values, object, len(values)))

    def wrap_array(self, values: NDArray[Any]) -> Any:
        return values


class NumberArray(ObjectArray):
    """A NumPy array of numbers, as a row for each board."""

    def __init__(self, array: NDArray[Any], options: Mapping[str, Any], rows: int | None) -> None:
        # What NumPy and pandas make of an empty list has no puzzles, and says nothing of their size.
        if array.ndim and not any(array.shape):
            array = array.reshape(0, Frame(options).area)
        size = Frame(options).shape if options.get("layout") else (array.shape[-1:] * 2)
        if array.ndim == 0 or array.ndim > 3 or (array.ndim == 3 and array.shape[1:] != size):
            raise ValueError(f"expected a shape such as (N, 81) or (N, 9, 9), not {array.shape}")
        cells = _whole_numbers(array)
        could_be_one = array.shape == size and len(array) != rows
        self.is_single = array.ndim == 1 or (
            could_be_one and _native.is_one_board(list(cells), dict(options))
        )
        self.mixes_types = self.is_single
        self.board_shape = array.shape if self.is_single else array.shape[1:]
        cells = cells.reshape(1 if self.is_single else len(array), math.prod(self.board_shape))
        self.frame = Frame.of_boards(cells, options)
        super().__init__(
            self.frame.without_holes(cells, are_answers=rows is not None) if self.frame else cells
        )

    def input(self) -> Input:
        return Array(self.puzzles, layout=self.frame.layout if self.frame else None)

    def shaped(self, values: NDArray[Any], *more: int) -> Any:
        """Values for the cells of some boards, shaped as the puzzles are. `more` is one cell's shape."""
        values = values.reshape(-1, self.puzzles.shape[1], *more)
        if self.frame and self.puzzles.shape[1] < math.prod(self.board_shape):
            values = self.frame.with_holes(values)
        return values.reshape(-1, *self.board_shape, *more)

    def load(self, start: int, stop: int) -> Any:
        return self.puzzles[start:stop].tolist()

    def wrap(self, values: list[Any]) -> Any:
        return values[0] if self.is_single else super().wrap(values)

    def wrap_array(self, values: NDArray[Any]) -> Any:
        return values.tolist()[0] if self.is_single else values


def _whole_numbers(array: NDArray[Any]) -> NDArray[Any]:
    """The array in a type that is read in place. A missing value becomes 0, and a fraction no digit."""
    array = np.asarray(np.ma.filled(array, 0)) if isinstance(array, np.ma.MaskedArray) else np.asarray(array)
    is_wide_unsigned = array.dtype.kind == "u" and array.itemsize > 1
    if array.dtype.kind == "f":
        fits = (np.abs(array) < _NO_DIGIT) & (array == np.floor(array))
        array = np.where(np.isnan(array), 0, np.where(fits, array, _NO_DIGIT)).astype(np.int8)
    elif is_wide_unsigned and array.max(initial=0) > _NO_DIGIT:
        array = np.minimum(array, _NO_DIGIT)
    array = np.require(array, dtype=array.dtype.newbyteorder("="), requirements=["C", "A"])
    return array.view(f"i{array.itemsize}") if is_wide_unsigned else array


class Arrow(Container):
    mixes_types = False
    takes_arrow = True

    def __init__(self, puzzles: Any) -> None:
        from . import _arrow

        super().__init__(_arrow.storage_of(puzzles))
        self.tensor_type = puzzles.type if hasattr(puzzles.type, "permutation") else None

    def load(self, start: int, stop: int) -> Any:
        from . import _arrow

        return _arrow.pack(self.puzzles[start:stop])

    def items(self) -> list[Any]:
        return list(self.puzzles.to_pylist())

    def holds_lists(self) -> bool:
        return hasattr(self.puzzles.type, "value_field")

    def wrap_packed(self, packed: tuple[Any, ...]) -> Any:
        from . import _arrow

        return self._like_puzzles(_arrow.narrowed(_arrow.unpack(packed)))

    def wrap_boards(self, values: list[Any], depth: int) -> Any:
        from . import _arrow

        if self.tensor_type is not None and not depth:
            return self._like_puzzles(_arrow.tensors(_only_lists(values), self.tensor_type))
        arrow = sys.modules["pyarrow"]
        kind = _arrow.board_type(self.puzzles.type)
        if depth or self.holds_lists():
            values = _only_lists(values)
        return self._like_puzzles(arrow.array(values, arrow.list_(kind) if depth else kind))

    def _like_puzzles(self, column: Any) -> Any:
        arrow = sys.modules["pyarrow"]
        return arrow.chunked_array([column]) if isinstance(self.puzzles, arrow.ChunkedArray) else column


def _only_lists(values: list[Any]) -> list[Any]:
    """A typed column can't mix lists and names, so there a verdict is null."""
    return [value if isinstance(value, list) else None for value in values]


class Polars(Container):
    mixes_types = False

    def __init__(self, puzzles: Any) -> None:
        super().__init__(puzzles)
        self.polars = sys.modules["polars"]
        self.takes_arrow = importlib.util.find_spec("pyarrow") is not None

    def load(self, start: int, stop: int) -> Any:
        if not self.takes_arrow or self.puzzles.dtype != self.polars.String:
            return self.puzzles[start:stop].to_list()
        from . import _arrow

        return _arrow.pack(self.puzzles[start:stop].to_arrow())

    def items(self) -> list[Any]:
        return list(self.puzzles.to_list())

    def holds_lists(self) -> bool:
        return hasattr(self.puzzles.dtype, "inner")

    def wrap(self, values: list[Any]) -> Any:
        return self.polars.Series(self.puzzles.name, values, self.polars.String)

    def wrap_packed(self, packed: tuple[Any, ...]) -> Any:
        if packed[0] == "numbers":
            _, values, present = packed
            return self.polars.Series(self.puzzles.name, values).scatter(np.flatnonzero(~present), None)
        if packed[0] == "words":
            return self.wrap(packed[2]).gather(packed[1])
        from . import _arrow

        return self.polars.Series(self.puzzles.name, _arrow.unpack(packed))

    def wrap_boards(self, values: list[Any], depth: int) -> Any:
        kind = self._board_type(self.puzzles.dtype)
        if depth or self.holds_lists():
            values = _only_lists(values)
        return self.polars.Series(self.puzzles.name, values, self.polars.List(kind) if depth else kind)

    def _board_type(self, kind: Any) -> Any:
        if not hasattr(kind, "inner"):
            return self.polars.String
        is_number = kind.inner.is_numeric() or kind.inner == self.polars.Null
        return self.polars.List(self.polars.Int64 if is_number else self._board_type(kind.inner))


class _ObjectColumn(Container):
    def load(self, start: int, stop: int) -> Any:
        return self.puzzles[start:stop].tolist()


class Pandas(ObjectArray):
    def __init__(self, puzzles: Any) -> None:
        super().__init__(puzzles)
        self.pandas = sys.modules["pandas"]
        self.text_type = self.pandas.Series([""]).dtype
        self.takes_arrow = _is_in_arrow(self.text_type)
        if _is_in_arrow(puzzles.dtype):
            self.column: Container = Arrow(sys.modules["pyarrow"].array(puzzles.array))
        else:
            self.column = _ObjectColumn(puzzles.to_numpy(object))

    def load(self, start: int, stop: int) -> Any:
        return self.column.load(start, stop)

    def items(self) -> list[Any]:
        return self.column.items()

    def holds_lists(self) -> bool:
        return self.column.holds_lists()

    def is_reordering_of(self, other: "Pandas") -> bool:
        """Whether it has the other's labels in another order, so that pairing them could mean two things."""
        ours = self.puzzles.index
        theirs = other.puzzles.index
        return len(ours) == len(theirs) and not ours.equals(theirs) and set(ours) == set(theirs)

    def wrap(self, values: list[Any]) -> Any:
        return self._series(values, self.text_type)

    def wrap_packed(self, packed: tuple[Any, ...]) -> Any:
        if packed[0] == "numbers" or not self.takes_arrow:
            return super().wrap_packed(packed)
        from . import _arrow

        return self._series(self.text_type.__from_arrow__(_arrow.unpack(packed)), self.text_type)

    def wrap_numbers(self, values: NDArray[Any], present: NDArray[np.bool_]) -> Any:
        if values.dtype.kind == "f":
            return super().wrap_numbers(values, present)
        return self.wrap_array(self.pandas.arrays.IntegerArray(values, ~present))

    def wrap_array(self, values: NDArray[Any]) -> Any:
        return self._series(values, values.dtype)

    def wrap_boards(self, values: list[Any], depth: int) -> Any:
        return self.wrap_array(np.fromiter(values, object, len(values)))

    def _series(self, values: Any, kind: Any) -> Any:
        return self.pandas.Series(values, self.puzzles.index, kind, self.puzzles.name, copy=False)


def _is_in_arrow(kind: Any) -> bool:
    return str(getattr(kind, "storage", "")).startswith("pyarrow")


def container_of(puzzles: Any, options: Mapping[str, Any]) -> Container:
    if isinstance(puzzles, str) and os.path.isfile(puzzles):
        raise TypeError(f"a string is a puzzle: for the file of that name, pass Path({puzzles!r})")
    if isinstance(puzzles, list | tuple) and puzzles and isinstance(puzzles[0], os.PathLike):
        raise TypeError("expected puzzles or one file, not a list of files: ask about each in turn")
    return _container(puzzles, options, rows=None)


def answers_to(puzzles: Container, answers: Any, options: Mapping[str, Any]) -> Container:
    """Their number is known, so nine answers are never taken for the rows of one board."""
    count = len(puzzles)
    if count == 1 and isinstance(answers, Mapping):
        return Single([answers])
    return _container(answers, options, rows=count)


def _container(puzzles: Any, options: Mapping[str, Any], rows: int | None) -> Container:
    """With as many items as `rows`, it is not one board."""
    # A library that the caller has not imported can't have made the argument.
    pandas, polars, arrow = (sys.modules.get(name) for name in ("pandas", "polars", "pyarrow"))
    if isinstance(puzzles, str | bytes):
        return Single([puzzles])
    if isinstance(puzzles, os.PathLike):
        return Path(puzzles)
    if pandas and isinstance(puzzles, pandas.Series):
        return Pandas(puzzles)
    if polars and isinstance(puzzles, polars.Series):
        return Polars(puzzles)
    if arrow and isinstance(puzzles, arrow.Array | arrow.ChunkedArray):
        return Arrow(puzzles)
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping) or not isinstance(puzzles, Iterable):
        raise TypeError(f"expected puzzles or one column of them, not a {type(puzzles).__name__}")
    is_array = isinstance(puzzles, np.ndarray)
    if isinstance(puzzles, np.ndarray):
        if puzzles.dtype.kind in "iuf":
            return NumberArray(puzzles, options, rows)
        puzzles = np.atleast_1d(puzzles).tolist()
    items = puzzles if type(puzzles) is list else list(puzzles)
    if len(items) != rows and _native.is_one_board(items, dict(options)):
        return Single([items])
    return ObjectArray(items) if is_array else Container(items)
