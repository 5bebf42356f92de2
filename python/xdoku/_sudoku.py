"""The questions about puzzles. Each names a task of the library, and the column of it that is the result."""

from __future__ import annotations

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from . import _results as gives
from ._datasets import other_set
from ._frames import Frame
from ._inputs import Selection, is_empty
from ._options import variant_names
from ._query import Query
from ._values import pattern_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import BoardOptions, Options


@gives.boards
def solve(puzzles: Any, *, any: bool = False, **options: Unpack[Options]) -> Any:
    """Each puzzle's solution, or its verdict if it has none.

    Of several solutions it gives, up to 9x9, the smallest in reading order, or with `any` the first found.
    An array of numbers gives an `int8` array of the same shape, where a puzzle with no solution is filled
    with one of `CODES`.
    """
    if not any and (found := _native.ask_quickly("solve", puzzles, options)) is not None:
        return found
    return Query("solve", puzzles, options, any=any).boards("solution")


@gives.verdicts
def unique(puzzles: Any, **options: Unpack[Options]) -> Any:
    """Each puzzle's verdict: unique, multiple, unsolvable, invalid, malformed or timeout."""
    return _native.ask_quickly("unique", puzzles, options) or Query("unique", puzzles, options).words()


@gives.board_lists
def witnesses(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each puzzle, a list of two solutions if it has several, and else an empty list.

    A puzzle that is invalid, malformed or timed out gets its verdict.
    """
    return Query("unique", puzzles, options, witness=True).board_lists("solution", "other_solution")


@gives.counts
def count(puzzles: Any, limit: int | None = None, **options: Unpack[Options]) -> Any:
    """Each puzzle's number of solutions, or `limit` if it has at least that many.

    A puzzle that is invalid, malformed or timed out gets its verdict. In a column it gets a missing value,
    and in an array one of `CODES`.
    """
    return Query("count", puzzles, options, limit=limit).numbers("count")


@gives.estimates
def estimate_count(puzzles: Any, seed: int = 0, **options: Unpack[Options]) -> Any:
    """For each puzzle up to 16x16, a pair: about how many solutions it has, and the standard error of that.

    Fewer than 100,000 are counted, with an error of 0. A puzzle that is invalid, malformed, too large or
    timed out gets its verdict.
    """
    return Query("estimate_count", puzzles, options, seed=seed).number_pairs("estimate", "standard_error")


@gives.board_lists
def solutions(puzzles: Any, limit: int | None = None, **options: Unpack[Options]) -> Any:
    """For each puzzle, a list of its solutions: all, or the first `limit`.

    A puzzle that is invalid, malformed or timed out gets its verdict.
    """
    return Query("solutions", puzzles, options, limit=limit).board_lists("solution")


@gives.verdicts
def validate(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each board: valid, invalid or malformed. Only filled cells are judged."""
    return Query("validate", puzzles, options).words()


@gives.notes
def faults(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each puzzle, why it is malformed, or None if it is not."""
    return Query("validate", puzzles, options).texts("fault")


@gives.ratings
def rate(puzzles: Any, **options: Unpack[Options]) -> Any:
    """Each puzzle's rating on Sudoku Explainer's scale, such as 7.2.

    A puzzle that is not unique gets its verdict, or in an array or a column, a missing value.
    `table("rate", puzzles)` adds the grade, the hardest technique, EP and ED.
    """
    return Query("rate", puzzles, options).numbers("rating")


@gives.verdicts
def grade(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each puzzle: easy, medium, hard, expert or extreme, or its verdict if it is not unique."""
    return Query("rate", puzzles, options).texts("grade", or_verdict=True)


@gives.steps
def explain(puzzles: Any, *, next: bool = False, **options: Unpack[Options]) -> Any:
    """For each puzzle, the list of steps that solve it, or its verdict if it is not unique.

    A step is a dictionary of `technique`, `rating`, `text`, `place`, `remove` and `cells`, where rows and
    columns count from 1. With `next` the list has only the first step, as a hint.
    """
    return Query("explain", puzzles, options, next=next).json_lists("steps")


@gives.verdicts
def minimal(puzzles: Any, **options: Unpack[Options]) -> Any:
    """For each puzzle: minimal, redundant if it could spare a given, or its verdict if it is not unique."""
    return Query("minimal", puzzles, options).words()


@gives.boards
def minimize(puzzles: Any, seed: int = 0, *, clues: bool = False, **options: Unpack[Options]) -> Any:
    """A minimal puzzle within each puzzle, or its verdict if it is not unique.

    The seed sets the order in which givens are tried. With `clues`, it then also loses the cages, lines and
    dots that it can do without.
    """
    return Query("minimize", puzzles, options, seed=seed, clues=clues).boards("puzzle")


@gives.boards
def canonical(puzzles: Any, **options: Unpack[Options]) -> Any:
    """The form that all of a puzzle's isomorphs share, up to 9x9, or its verdict if it has none."""
    return Query("canonical", puzzles, options).boards("canonical")


@gives.verdicts
def compare(
    puzzles: Any, answers: Any = None, *, reference: str = "backtrack", **options: Unpack[Options]
) -> Any:
    """For each puzzle: agree, disagree, undecided after a timeout, or malformed.

    It holds the strategy against the reference, and both against `answers` or those stored in a file.
    """
    return Query("compare", puzzles, options, answers, reference=reference).words("outcome")


def table(question: str, puzzles: Any, *, answers: Any = None, **options: Any) -> dict[str, list[Any]]:
    """Everything that a question finds, as columns for a data frame.

    They are `row`, `puzzle`, `verdict` and `solution`, the question's own, and `fault`. The options are those
    of the question's function.
    """
    return Query(question, puzzles, options, answers).run(Selection()).columns


def read(path: str | os.PathLike[str], **options: Unpack[Options]) -> list[str | None]:
    """The puzzles of a file in any layout, each as one line. A malformed record is None: see `faults`."""
    found = (
        Query("convert", Path(path), options).run(Selection(["puzzle", "rules", "verdict", "fault"])).columns
    )
    if "refused" in found["verdict"]:
        cause = found["fault"][found["verdict"].index("refused")]
        raise ValueError(f"{path}: a record may have rules that a line can't hold: {cause}")
    # A line shows its symbols and its jigsaw's map, and the caller knows the rules that it gave.
    known = ("symbols=", "jigsaw=", *variant_names(options), *(["box="] if options.get("box") else []))
    known += ("layout=",) if options.get("layout") else ("layout=samurai", "layout=sohei", "layout=windmill")
    words = {word for rules in set(found["rules"]) if rules for word in rules.split()}
    if lost := sorted(word for word in words if not word.startswith(known)):
        raise ValueError(
            f"{path}: its records have rules that a line can't hold ({', '.join(lost)}): "
            "give the question the file's Path"
        )
    return list(found["puzzle"])


@overload
def generate(
    n: int,
    seed: int | None = None,
    *,
    symmetry: str = "none",
    givens: int | tuple[int, int] | None = None,
    spread: bool = False,
    pattern: Any = None,
    distinct: bool = False,
    rating: tuple[float, float] | None = None,
    grade: str | Sequence[str] | None = None,
    against: Any = None,
    against_column: str | None = None,
    timeout: float | None = None,
    array: Literal[False] = False,
    **options: Unpack[BoardOptions],
) -> list[str]: ...
@overload
def generate(
    n: int,
    seed: int | None = None,
    *,
    symmetry: str = "none",
    givens: int | tuple[int, int] | None = None,
    spread: bool = False,
    pattern: Any = None,
    distinct: bool = False,
    rating: tuple[float, float] | None = None,
    grade: str | Sequence[str] | None = None,
    against: Any = None,
    against_column: str | None = None,
    timeout: float | None = None,
    array: Literal[True],
    **options: Unpack[BoardOptions],
) -> NDArray[np.int8]: ...
def generate(
    n: int,
    seed: int | None = None,
    *,
    symmetry: str = "none",
    givens: int | tuple[int, int] | None = None,
    spread: bool = False,
    pattern: Any = None,
    distinct: bool = False,
    rating: tuple[float, float] | None = None,
    grade: str | Sequence[str] | None = None,
    against: Any = None,
    against_column: str | None = None,
    timeout: float | None = None,
    array: bool = False,
    **options: Unpack[BoardOptions],
) -> Any:
    """New puzzles with one solution each: for a seed, the same ones as `xdoku generate`.

    They are a list of strings, or with `array` an `int8` array of shape (n, rows, columns). With `spread`
    they take each count of `givens` in turn, from one that the seed picks, and are not minimal. With
    `distinct` no two are isomorphs.

    `rating=(least, most)` or `grade` allows only puzzles of that difficulty, and several
    grades get equal shares. No puzzle is an isomorph of one in `against`, or on one of its solution grids. A
    puzzle that takes over `timeout` seconds is `timeout`, or in an array its code.

    `pattern` puts the givens on exactly the filled cells of a board: a string, in which `x` may mark a given,
    lists or an array, or a `Path`. `regions="random"` makes jigsaws, each followed by its own map. One of
    `variants` may be `killer`, `thermo`, `kropki` or `arrow`: each puzzle is then ISS text with such clues.
    """
    if n < 0:
        raise ValueError("n must not be negative")
    seed = secrets.randbits(64) if seed is None else seed
    if spread and givens is None:
        raise ValueError("spread needs givens=(least, most)")
    givens = (givens, givens) if isinstance(givens, int) else givens
    grade = [name.strip() for name in grade.split(",")] if isinstance(grade, str) else grade
    if grade is not None and len(grade) == 0:
        raise ValueError("grade must name at least one grade")
    options["variants"], clues = _split_variants(variant_names(options))
    if clues is not None and array:
        raise ValueError(f"an array can't hold the clues of {clues} puzzles")
    settings = {**options, "seed": seed, "symmetry": symmetry, "givens": givens, "clues": clues}
    settings |= {"spread": spread, "distinct": distinct, "rating": rating, "grade": grade, "timeout": timeout}
    settings["pattern"] = None if pattern is None else pattern_text(pattern)
    if isinstance(settings.get("regions"), str) and settings["regions"] == "random":
        if array:
            raise ValueError("an array can't hold the maps of random regions")
        settings |= {"regions": None, "random_regions": True}
        options["regions"] = None
    other = None if against is None else other_set(against, against_column, options)
    if other is not None and is_empty(other[0]):
        raise ValueError("against: there are no puzzles")
    frame = Frame(settings)
    puzzles = _native.generate(
        n, other, Selection(["puzzle"], area=frame.area if array else None, or_verdict=True), settings
    )
    made = puzzles.columns["puzzle"]
    return (
        frame.with_holes(made.view(np.int8).reshape(n, frame.area)).reshape(n, *frame.shape)
        if array
        else made
    )


def _split_variants(names: list[str]) -> tuple[list[str], str | None]:
    """The rules for the whole board, and the kind of clue that each new puzzle gets."""
    kinds = [kind for kind in _native.clue_kinds() if kind in names]
    if len(kinds) > 1:
        raise ValueError(f"variants takes one kind of clue, not both {kinds[0]} and {kinds[1]}")
    return [name for name in names if name not in kinds], next(iter(kinds), None)
