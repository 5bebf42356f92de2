"""The types of results, for type checkers. A question's type follows the container of its puzzles."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Literal,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeVar,
    cast,
    overload,
)

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

Verdict = Literal[
    "unique", "multiple", "unsolvable", "invalid", "malformed", "refused", "timeout", "conflict",
    "valid", "minimal", "redundant", "distinct", "repeated", "leaked",
    "easy", "medium", "hard", "expert", "extreme",
    "correct", "partial", "wrong", "missing", "agree", "disagree", "undecided",
]  # fmt: skip
"""Every word that a question can answer with."""


class Step(TypedDict):
    """One step of `explain`. Rows and columns count from 1."""

    technique: str
    rating: float
    text: str
    place: list[list[int]]
    remove: list[list[int]]
    cells: list[list[int]]


class Figures(TypedDict):
    """How well some puzzles were answered. A share is None if there is nothing to take it of."""

    puzzles: int
    accuracy: float | None
    cell_accuracy: float | None


class Accuracy(Figures):
    by_givens: dict[int, Figures]


class Cheapest(TypedDict):
    """Covers and their costs, cheapest first. None costs less than `bound`. Unless `proved`, time ran out."""

    covers: list[list[int]]
    costs: list[float]
    bound: float
    proved: bool


class Estimate(TypedDict):
    """Each is an estimate and its error. An infinite error says that the look could not tell."""

    solutions: tuple[float, float]
    nodes: tuple[float, float]
    seconds: tuple[float, float]


_P = ParamSpec("_P")
_One = TypeVar("_One", covariant=True)
_Item = TypeVar("_Item")
_Array = TypeVar("_Array", covariant=True)


class Question(Protocol[_P, _One, _Item, _Array]):
    """Gives `_One` for a string, a list of `_Item` for several or a file, and `_Array` for numbers.

    The types of nested lists do not tell one board from many, so their result may be anything.
    """

    # A string is a sequence of strings too. The first overload that fits is the one that counts.
    @overload
    def __call__(self, puzzles: str | bytes, *args: _P.args, **kwargs: _P.kwargs) -> _One: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, puzzles: NDArray[np.number[Any]], *args: _P.args, **kwargs: _P.kwargs) -> _Array: ...
    @overload
    def __call__(
        self, puzzles: Sequence[str | None] | os.PathLike[str], *args: _P.args, **kwargs: _P.kwargs
    ) -> list[_Item]: ...
    @overload
    def __call__(self, puzzles: pl.Series, *args: _P.args, **kwargs: _P.kwargs) -> pl.Series: ...
    @overload
    def __call__(self, puzzles: pd.Series[Any], *args: _P.args, **kwargs: _P.kwargs) -> pd.Series[Any]: ...
    # Without pandas' stubs, the one before this takes anything.
    @overload
    def __call__(self, puzzles: Iterable[Any], *args: _P.args, **kwargs: _P.kwargs) -> Any: ...  # type: ignore[overload-cannot-match, unused-ignore]


# Each of these decorators gives a function its types, and leaves it as it is. An array of one board gives
# one value in place of an array, which `| Any` allows for.
_Function = Callable[Concatenate[Any, _P], Any]
_Objects: TypeAlias = "NDArray[np.object_] | Any"


def verdicts(function: _Function[_P]) -> Question[_P, Verdict, str, _Objects]:
    return _unchanged(function)


def notes(function: _Function[_P]) -> Question[_P, str | None, str | None, _Objects]:
    return _unchanged(function)


def boards(function: _Function[_P]) -> Question[_P, str, str, NDArray[np.int8]]:
    return _unchanged(function)


def board_lists(function: _Function[_P]) -> Question[_P, list[str] | str, list[str] | str, Any]:
    return _unchanged(function)


def marks(function: _Function[_P]) -> Question[_P, str, str, NDArray[np.bool_]]:
    return _unchanged(function)


def counts(function: _Function[_P]) -> Question[_P, int | str, int | str, NDArray[np.int64] | Any]:
    return _unchanged(function)


def estimates(
    function: _Function[_P],
) -> Question[_P, tuple[float, float] | str, tuple[float, float] | str, Any]:
    return _unchanged(function)


def ratings(
    function: _Function[_P],
) -> Question[_P, float | str, float | str, NDArray[np.float64] | Any]:
    return _unchanged(function)


def steps(function: _Function[_P]) -> Question[_P, list[Step] | str, list[Step] | str, Any]:
    return _unchanged(function)


def _unchanged(function: _Function[_P]) -> Question[_P, Any, Any, Any]:
    return cast("Question[_P, Any, Any, Any]", function)
