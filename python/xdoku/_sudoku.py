"""The questions about puzzles."""

import math
import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._kinds import CODES, SYMBOLS, Container, container_of, like, text_of

_NO_LIMIT = 2**63 - 1
_UNSOLVABLE = next(code for code, name in CODES.items() if name == "unsolvable")


def _ask(container: Container, runner: _native.Runner, question: str, limit: int = 1) -> tuple[Any, Any]:
    """For each puzzle: its number of solutions or a code, and for `solve` its solution."""
    puzzles = container.puzzles
    if isinstance(puzzles, list):
        return _native.ask_texts(runner, question, limit, [text_of(item) for item in puzzles])
    counts = np.empty(len(puzzles), np.int64)
    solutions = np.empty(puzzles.shape if question == "solve" else (0, 0), np.int8)
    _native.ask_array(runner, question, limit, puzzles, counts, solutions)
    return counts, solutions


def name_counts(counts: NDArray[np.int64], *names: str) -> NDArray[Any]:
    """Names counts of 1, 2 and so on, and codes by their verdicts: a negative index counts from the end."""
    return np.array(["", *names, *reversed(list(CODES.values()))], dtype=object).take(counts)


def solve(
    puzzles: Any,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    strategy: str = "auto",
    box: tuple[int, int] | None = None,
    variants: Sequence[str] = (),
) -> Any:
    """Each puzzle's solution, or its verdict if it has none.

    Of several solutions it gives, up to 9x9, the smallest in reading order. An array of numbers gives an
    `int8` array of the same shape, where a puzzle with no solution is filled with one of `CODES`.
    """
    runner = _native.Runner(strategy=strategy, threads=threads, timeout=timeout, box=box, variants=variants)
    container = container_of(puzzles)
    counts, solutions = _ask(container, runner, "solve")
    if not isinstance(container.puzzles, list):
        return solutions.reshape(container.shape)
    found = zip(container.puzzles, solutions, counts.tolist(), strict=True)
    results = (like(item, solution) if solution else CODES[code] for item, solution, code in found)
    return container.wrap(np.fromiter(results, dtype=object, count=len(solutions)))


def unique(
    puzzles: Any,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    strategy: str = "auto",
    box: tuple[int, int] | None = None,
    variants: Sequence[str] = (),
) -> Any:
    """Each puzzle's verdict: unique, multiple, unsolvable, invalid, malformed or timeout."""
    runner = _native.Runner(strategy=strategy, threads=threads, timeout=timeout, box=box, variants=variants)
    container = container_of(puzzles)
    return container.wrap(name_counts(_ask(container, runner, "count", 2)[0], "unique", "multiple"))


def count(
    puzzles: Any,
    limit: int | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    strategy: str = "auto",
    box: tuple[int, int] | None = None,
    variants: Sequence[str] = (),
) -> Any:
    """Each puzzle's number of solutions, or `limit` if it has at least that many.

    A puzzle that is invalid, malformed or timed out gets its verdict, or in an array or a column, one of
    `CODES`.
    """
    if limit is not None and limit < 1:
        raise ValueError("limit must be at least 1")
    runner = _native.Runner(strategy=strategy, threads=threads, timeout=timeout, box=box, variants=variants)
    container = container_of(puzzles)
    counts = _ask(container, runner, "count", min(limit or _NO_LIMIT, _NO_LIMIT))[0]
    counts[counts == _UNSOLVABLE] = 0
    if container.mixes_types:
        counts = np.array([CODES.get(number, number) for number in counts.tolist()], dtype=object)
    return container.wrap(counts)


def validate(
    puzzles: Any,
    *,
    threads: int | None = None,
    box: tuple[int, int] | None = None,
    variants: Sequence[str] = (),
) -> Any:
    """For each board: valid, invalid or malformed. Only filled cells are judged."""
    runner = _native.Runner(threads=threads, box=box, variants=variants)
    container = container_of(puzzles)
    return container.wrap(name_counts(_ask(container, runner, "validate")[0], "valid"))


def generate(
    n: int,
    seed: int | None = None,
    *,
    symmetry: str = "none",
    givens: tuple[int, int] = (0, 2401),
    threads: int | None = None,
    box: tuple[int, int] = (3, 3),
    variants: Sequence[str] = (),
) -> list[str]:
    """New puzzles with one solution each: for a seed, the same ones as `xdoku generate`."""
    if n < 0:
        raise ValueError("n must not be negative")
    runner = _native.Runner(threads=threads, box=box, variants=variants)
    cells = _native.generate(runner, n, secrets.randbits(64) if seed is None else seed, symmetry, givens)
    text, area = np.frombuffer(SYMBOLS.encode(), np.uint8)[cells].tobytes().decode(), math.prod(box) ** 2
    return [text[start : start + area] for start in range(0, len(text), area)]
