"""Columns to and from Arrow, with no Python object for each value."""

from typing import Any

import numpy as np
import pyarrow as pa


def is_text(kind: Any) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind) or str(kind) == "string_view")


def pack(column: Any) -> Any:
    """A column as the native part takes it: the buffers of strings, or else a list."""
    column = storage_of(column)
    if not is_text(column.type) or len(column) == 0:
        return column.to_pylist()
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else pa.concat_arrays(column.chunks)
    if str(column.type) == "string_view":
        column = column.cast(pa.large_string())
    _, offsets, data = column.buffers()
    width = np.int32 if pa.types.is_string(column.type) else np.int64
    ends = np.frombuffer(offsets, width, column.offset + len(column) + 1)[column.offset :]
    present = column.is_valid().to_numpy(zero_copy_only=False) if column.null_count else None
    return np.require(ends, np.int64, "A"), np.frombuffer(data or b"", np.uint8), present


def unpack(packed: tuple[Any, ...]) -> Any:
    """A column of the native part as an Arrow array of numbers or of large strings."""
    kind, *parts = packed
    if kind == "words":
        codes, words = parts
        return pa.array(words, pa.large_string()).take(codes)
    if kind == "numbers":
        numbers, present = parts
        return pa.array(numbers, mask=None if present.all() else ~present)
    offsets, data, present = parts
    bits = None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))
    return pa.Array.from_buffers(
        pa.large_string(), len(present), [bits, pa.py_buffer(offsets), pa.py_buffer(data)]
    )


def repeated(text: str | None, rows: int) -> Any:
    return pa.repeat(pa.scalar(text, pa.string()), rows)


def storage_of(column: Any) -> Any:
    """The plain column under an extension type, such as the lists of a column of tensors."""
    if not isinstance(column.type, pa.BaseExtensionType):
        return column
    order = getattr(column.type, "permutation", None)
    if order and order != sorted(order):
        raise ValueError("the tensors' axes are permuted: pass the column's to_numpy_ndarray()")
    if isinstance(column, pa.ChunkedArray):
        return pa.chunked_array([chunk.storage for chunk in column.chunks], column.type.storage_type)
    return column.storage


def tensors(boards: list[Any], kind: Any) -> Any:
    """A column of this type of tensors, from a flat list or None for each."""
    return pa.ExtensionArray.from_storage(kind, pa.array(boards, kind.storage_type))


def narrowed(column: Any) -> Any:
    """With Arrow's usual type for strings, unless they are too long for it."""
    fits = pa.types.is_large_string(column.type) and column.nbytes < 2**31
    return column.cast(pa.string()) if fits else column


def board_type(kind: Any) -> Any:
    """The type for the boards found from a column of this type."""
    if hasattr(kind, "value_field"):
        inner = kind.value_type
        is_number = pa.types.is_integer(inner) or pa.types.is_floating(inner) or pa.types.is_null(inner)
        return pa.list_(pa.int64() if is_number else board_type(inner))
    return pa.string()
