"""The questions for those who set puzzles, and who hunt for new ones."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from . import _results as gives
from ._containers import NumberArray
from ._datasets import other_set
from ._inputs import CODES, Selection
from ._query import Query

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Options


@gives.marks
def marks(puzzles: Any, *, true: bool = False, **options: Unpack[Options]) -> Any:
    """Each puzzle's pencil marks as a line (729 characters for 9x9), or its verdict if it has no solution.

    With `true` they are only the digits that occur in some solution. An array of numbers gives a `bool` array
    with one more axis, for the digits, where a puzzle with no solution is false throughout.
    """
    query = Query("marks", puzzles, options, true=true)
    container = query.container
    if not isinstance(container, NumberArray):
        return query.texts("marks", or_verdict=True)
    area = container.puzzles.shape[1]
    digits = container.frame.digits if container.frame else math.isqrt(area)
    lines = query.run(Selection(["marks"], or_verdict=True)).columns["marks"]
    text = "".join("." * (area * digits) if line in CODES.values() else line for line in lines)
    found = container.shaped(np.frombuffer(text.encode(), np.uint8) != ord("."), digits)
    return found[0] if container.is_single else found


@gives.boards
def repair(puzzles: Any, *, symmetry: str = "none", **options: Unpack[Options]) -> Any:
    """Each draft with few givens added so that it is unique, or `conflict` if it has no solution.

    A unique puzzle stays as it is. In an array, a conflict has the code of unsolvable: see `conflicts`.
    """
    return Query("repair", puzzles, options, symmetry=symmetry).boards("puzzle")


@gives.notes
def conflicts(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each draft that has no solution, givens that can't all hold, as in `r1c1 r4c5`. Otherwise None.

    Any constraints that take part follow them, as in `r1c1, cage r1c1, anti-knight`. A draft that is
    malformed or timed out gets its verdict.
    """
    query = Query("repair", puzzles, options)
    found = query.run(Selection(["conflict", "conflict_rules"], or_verdict=True)).columns

    def in_words(cells: str, rules: str) -> str | None:
        if cells == "unique":
            return None
        has_rules = rules not in (cells, "conflict")
        return ", ".join(filter(None, [cells, rules])) if has_rules else cells

    return query.container.wrap(list(map(in_words, found["conflict"], found["conflict_rules"])))


@gives.board_lists
def neighbours(
    puzzles: Any,
    remove: int = 1,
    add: int = 1,
    *,
    minimal: bool = False,
    distinct: bool = False,
    against: Any = None,
    against_column: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """For each puzzle, a list of the other unique puzzles that are left by removing and adding some givens.

    `minimal` keeps those that need all their givens, and `distinct` the first of each class of isomorphs in
    all the lists. The puzzles of `against` and their isomorphs are left out. A puzzle that is malformed or
    timed out gets its verdict.
    """
    query = Query("neighbours", puzzles, options, remove=remove, add=add, minimal=minimal)
    other = None if against is None else other_set(against, against_column, options)
    return query.board_lists(
        "puzzle",
        run=lambda selection: _native.neighbours(query.input, other, distinct, selection, query.options),
    )
