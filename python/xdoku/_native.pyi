from collections.abc import Sequence
from typing import Any

from ._inputs import Input, Load, Wanted

TABLE_PREFIX: int

class Answers:
    columns: dict[str, Any]
    counts: list[tuple[str, int]]
    negative: int
    saw_lists: bool

def codes() -> list[tuple[int, str]]: ...
def questions() -> list[str]: ...
def ask(question: str, input: Input, wanted: Wanted, options: dict[str, Any]) -> Answers: ...
def generate(count: int, wanted: Wanted, options: dict[str, Any]) -> Answers: ...
def accuracy(
    input: Input, options: dict[str, Any]
) -> tuple[tuple[Any, ...], list[tuple[int, tuple[Any, ...]]]]: ...
def audit(
    input: tuple[str, Input, dict[str, Any]],
    against: tuple[str, Input, dict[str, Any]] | None,
    most_rows: int,
) -> tuple[str, str]: ...
def distinct(
    input: Input, against: tuple[Input, dict[str, Any]] | None, wanted: Wanted, options: dict[str, Any]
) -> Answers: ...
def side(options: dict[str, Any]) -> int: ...
def is_one_board(items: list[Any], options: dict[str, Any]) -> bool: ...
def plan_columns(
    question: str, names: list[str], head: tuple[int, Load], options: dict[str, Any]
) -> tuple[str | None, list[bool]]: ...
def count_records(input: Input, options: dict[str, Any]) -> int: ...
def cover(
    settings: dict[str, Any],
    bounds: Sequence[tuple[int, int] | None],
    options: Sequence[Sequence[tuple[int, int | None]]],
    limit: int | None,
    count_only: bool,
) -> tuple[int, list[list[int]]]: ...
