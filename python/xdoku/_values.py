"""Single Python values on their way to the library and back."""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from ._frames import with_holes

_NUMERALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"


def json_of(item: Any) -> str:
    """A value as JSON. One that has none becomes a word, which the library calls malformed."""
    try:
        return json.dumps(item, default=_plain, ensure_ascii=False).encode(errors="replace").decode()
    except (RecursionError, TypeError, ValueError):
        return "unreadable"


def _plain(value: Any) -> Any:
    pandas = sys.modules.get("pandas")
    if value is np.ma.masked or (pandas and value is pandas.NA):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value.tolist() if hasattr(value, "tolist") else f"<{type(value).__name__}>"


def map_text(regions: Any) -> str:
    """A jigsaw's map as text, from a string, a file, or labels in lists or an array."""
    if isinstance(regions, os.PathLike):
        return Path(regions).read_text(encoding="utf-8-sig")
    if isinstance(regions, str):
        return regions
    labels = np.asarray(regions).ravel().tolist()
    if all(isinstance(label, str) and len(label) >= len(labels) for label in labels):
        return "\n".join(labels)
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels), 1)}
    return " ".join(str(numbers[label]) for label in labels)


def pattern_text(pattern: Any) -> bytes:
    """A pattern as the library reads it, from text, a file, or its cells or rows in lists or an array."""
    if isinstance(pattern, os.PathLike):
        return Path(pattern).read_bytes()
    if isinstance(pattern, str | bytes):
        return pattern.encode(errors="replace") if isinstance(pattern, str) else pattern
    cells = np.ma.asarray(pattern)
    if cells.dtype.kind in "biuf":
        return "".join("x" if is_given else "." for is_given in np.ma.filled(cells > 0, False).flat).encode()
    if cells.dtype.kind == "U" and all(len(cell) == 1 for cell in cells.flat):
        return "".join(cells.flat).encode(errors="replace")
    if cells.dtype.kind == "U" and cells.ndim == 1 and all(len(row) > 2 for row in cells):
        return "\n".join(cells).encode(errors="replace")
    return json_of(pattern).encode()


def in_form_of(item: Any, line: str, has_symbols: bool) -> Any:
    """A board in the form of its puzzle: a string, or lists of numbers or of strings."""
    if isinstance(item, str | bytes):
        return line
    nested = json.loads(json_of(item))
    if not isinstance(nested, list) or not nested:
        return line
    if len(nested) == 1:
        return [in_form_of(nested[0], line, has_symbols)]
    line = with_holes(line, len(nested))
    is_flat = len(nested) == len(line)
    side = len(nested[0]) if isinstance(nested[0], list) else math.isqrt(len(line))
    if not is_flat and len(nested) * side != len(line):
        return line
    if not is_flat and not all(isinstance(row, list) for row in nested):
        return [line[start : start + side] for start in range(0, len(line), side)]
    given = nested if is_flat else [cell for row in nested for cell in row]
    cells: list[Any] = list(line)
    are_strings = all(isinstance(cell, str) for cell in given)
    if not (are_strings and has_symbols) and not any(isinstance(c, str) and c.isalpha() for c in given):
        # Where 0 is a digit, it can't be the blank.
        blank = "." if are_strings else -1 if "0" in line else 0
        kind = str if are_strings else int
        cells = [blank if symbol == "." else kind(_NUMERALS.index(symbol)) for symbol in line]
    return cells if is_flat else [cells[start : start + side] for start in range(0, len(cells), side)]
