from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Runner:
    def __init__(
        self,
        *,
        strategy: str = "auto",
        threads: int | None = None,
        timeout: float | None = None,
        box: tuple[int, int] | None = None,
        variants: Sequence[str] = (),
    ) -> None: ...

def verdict_names() -> list[str]: ...
def ask_array(
    runner: Runner,
    question: str,
    limit: int,
    cells: NDArray[Any],
    counts: NDArray[np.int64],
    solutions: NDArray[np.int8],
) -> None: ...
def ask_texts(
    runner: Runner, question: str, limit: int, texts: Sequence[str]
) -> tuple[NDArray[np.int64], list[str | None]]: ...
def generate(
    runner: Runner, count: int, seed: int, symmetry: str, givens: tuple[int, int]
) -> NDArray[np.uint8]: ...
def cover(
    runner: Runner,
    bounds: Sequence[tuple[int, int] | None],
    options: Sequence[Sequence[tuple[int, int | None]]],
    limit: int | None,
    count_only: bool,
) -> tuple[int, list[list[int]]]: ...
def count_records(path: str | PathLike[str], column: str | None) -> int: ...
def read_records(
    path: str | PathLike[str], column: str | None, start: int, stop: int
) -> tuple[list[str | None], list[str | None]]: ...
