"""The questions for those who build and check data sets."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from . import _results as gives
from ._containers import NumberArray, container_of
from ._inputs import File, Input, Selection, is_empty
from ._query import Query
from ._results import Accuracy, Figures

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Options


@gives.verdicts
def score(puzzles: Any, answers: Any = None, **options: Unpack[Options]) -> Any:
    """For each answer: correct, partial if it has blanks and can still be completed, wrong or missing.

    An answer may be free text: what is in its answer tag is graded, or else its last board, but never its
    thinking. Without `answers`, a file's own are graded. `table("score", …)` has the reason for `missing`.
    """
    if answers is not None and (found := _native.ask_quickly("score", puzzles, options, answers)):
        return found
    return Query("score", puzzles, options, answers).words()


def accuracy(puzzles: Any, answers: Any = None, **options: Unpack[Options]) -> Accuracy:
    """The summary of `score`: `puzzles`, `accuracy` and `cell_accuracy`, and the same in `by_givens`."""
    query = Query("score", puzzles, options, answers)
    overall, parts = _native.accuracy(query.input, query.options)
    return {**_figures(*overall), "by_givens": {givens: _figures(*part) for givens, part in parts}}


def _figures(puzzles: int, exact: float | None, cells: float | None) -> Figures:
    return {"puzzles": puzzles, "accuracy": exact, "cell_accuracy": cells}


@overload
def shuffle(
    puzzles: NDArray[np.number[Any]],
    n: int = 1,
    seed: int | None = None,
    *,
    answers: None = None,
    **options: Unpack[Options],
) -> NDArray[np.int8]: ...
@overload
def shuffle(
    puzzles: NDArray[np.number[Any]],
    n: int = 1,
    seed: int | None = None,
    *,
    answers: Iterable[Any],
    **options: Unpack[Options],
) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
@overload
def shuffle(
    puzzles: Sequence[str | None],
    n: int = 1,
    seed: int | None = None,
    *,
    answers: None = None,
    **options: Unpack[Options],
) -> list[str]: ...
@overload
def shuffle(
    puzzles: Sequence[str | None],
    n: int = 1,
    seed: int | None = None,
    *,
    answers: Iterable[Any],
    **options: Unpack[Options],
) -> tuple[list[str], list[str]]: ...
@overload
def shuffle(
    puzzles: Any, n: int = 1, seed: int | None = None, *, answers: Any = None, **options: Unpack[Options]
) -> Any: ...
def shuffle(
    puzzles: Any, n: int = 1, seed: int | None = None, *, answers: Any = None, **options: Unpack[Options]
) -> Any:
    """`n` random isomorphs of each puzzle in turn: an array for an array of numbers, else a list of strings.

    With `answers`, or the `answer` field of a file, it gives a pair: those, and the transformed answers.
    """
    seed = secrets.randbits(64) if seed is None else seed
    query = Query("shuffle", puzzles, options, answers, seed=seed, n=n)
    names = ["puzzle"] if answers is None and options.get("answer") is None else ["puzzle", "solution"]
    array = query.container if isinstance(query.container, NumberArray) else None
    selection = Selection(names, area=None if array is None else array.puzzles.shape[1], or_verdict=True)
    found = query.run(selection).columns
    boards = [found[name] if array is None else array.shaped(found[name].view(np.int8)) for name in names]
    return boards[0] if len(boards) == 1 else tuple(boards)


@gives.verdicts
def distinct(
    puzzles: Any, against: Any = None, *, against_column: str | None = None, **options: Unpack[Options]
) -> Any:
    """For each puzzle: distinct, repeated if an isomorph came before it, or leaked if `against` has one."""
    container = container_of(puzzles, options)
    other = None if against is None else other_set(against, against_column, options)
    selection = Selection(["outcome"], packed=not container.mixes_types)
    found = _native.distinct(container.input(), other, selection, dict(options))
    return (container.wrap_packed if selection.packed else container.wrap)(found.columns["outcome"])


def audit(
    puzzles: Any,
    answers: Any = None,
    *,
    against: Any = None,
    against_column: str | None = None,
    report: str | os.PathLike[str] | None = None,
    rows: int = 1000,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """The report of `xdoku audit --format json`, naming at most `rows` records for each finding.

    `against` is a set that the puzzles should not overlap, and `report` a file for the page with charts.
    """
    query = Query("audit", puzzles, options, answers)
    other = None if against is None else _named("against", *other_set(against, against_column, options))
    # With nothing to look at, the report would say that the set is clean.
    for name, source in [("puzzles", query.input), *([("against", other[1])] if other else [])]:
        if is_empty(source):
            raise ValueError(f"{name}: there are no puzzles")
    text, page = _native.audit(_named("puzzles", query.input, query.options), other, rows)
    if report is not None:
        Path(report).write_text(page, encoding="utf-8")
    return dict(json.loads(text))


def other_set(against: Any, column: str | None, options: Any) -> tuple[Input, dict[str, Any]]:
    """It is read as the puzzles are, unless it has a column of its own or is no file."""
    other = container_of(against, options).input()
    if column is None and isinstance(other, File):
        return other, dict(options)
    return other, {**options, "column": column, "answer": None, "input_format": None}


def _named(name: str, input: Input, options: Any) -> tuple[str, Input, dict[str, Any]]:
    return (input.name if isinstance(input, File) else name, input, dict(options))
