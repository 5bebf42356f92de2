"""Boards that are not one square. In an array, overlapping grids fill a square with 0 in its holes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

_BY_AREA = {369: "samurai", 288: "sohei", 333: "windmill"}
"""The layouts with holes, by their number of cells."""
_SQUARES = (12 * 12, 21 * 21)
_SAMPLE = 8


class Frame:
    """The rectangle round the board that some options describe."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.layout: str | None = options.get("layout")
        rows, columns, self.digits, self.places = _native.board(dict(options))
        self.shape = (rows, columns)
        self.size = rows * columns
        self.area = len(self.places)

    @classmethod
    def of_boards(cls, cells: NDArray[Any], options: Mapping[str, Any]) -> "Frame | None":
        """That of boards with a row each, by the options or by the first few. None for ordinary ones."""
        layout = options.get("layout")
        is_open = options.get("size") in (None, "any") and options.get("box") is None
        if not layout and is_open and cells.shape[1] in (*_BY_AREA, *_SQUARES):
            layout = _native.layout_of([str(board) for board in cells[:_SAMPLE].tolist()])
        return cls({**options, "layout": layout, "size": None}) if layout else None

    def without_holes(self, boards: NDArray[Any], are_answers: bool) -> NDArray[Any]:
        """The cells of boards with a row each. A network's answer may have anything in its holes."""
        if boards.shape[1] != self.size or self.area == self.size:
            return boards
        strays = np.flatnonzero((np.delete(boards, self.places, axis=1) > 0).any(axis=1))
        if len(strays) and not are_answers:
            raise ValueError(
                f"the board at index {strays[0]} has a digit outside the grids of a {self.layout}"
            )
        return np.ascontiguousarray(boards[:, self.places])

    def with_holes(self, boards: NDArray[Any]) -> NDArray[Any]:
        """The reverse. A board that is nothing but a verdict's code has that in its holes too."""
        if self.area == self.size:
            return boards
        framed = np.zeros((len(boards), self.size, *boards.shape[2:]), boards.dtype)
        framed[:] = np.minimum(boards[:, :1], 0)
        framed[:, self.places] = boards
        return framed


def with_holes(line: str, items: int) -> str:
    """A line with a dot for each hole, if its puzzle was a frame of so many rows or places."""
    frame = Frame({"layout": _BY_AREA[len(line)]}) if len(line) in _BY_AREA else None
    if frame is None or items not in (frame.shape[0], frame.size):
        return line
    symbols = dict(zip(frame.places, line, strict=True))
    return "".join(symbols.get(place, ".") for place in range(frame.size))
