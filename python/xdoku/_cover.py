"""Exact cover on any hashable items."""

import secrets
from collections.abc import Hashable, Iterable

from ._problems import Options, Primary, problem
from ._results import Estimate


def cover(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """Every choice of options that covers each primary item once and no secondary item twice.

    A solution is the positions of its options. An option lists its items, or maps each to a colour or to
    None. Every item that is not `secondary` is primary. `primary` declares ones that no option may have, and
    as a mapping gives how often each is to be covered: a number, or the least and the most.

    The options may also be a matrix of 0 and 1, dense or sparse, whose columns are the items; a file's
    name or `Path`; or a problem's text. `shard=(i, n)` gives only share i of n, counting from 1. After
    `timeout` seconds it raises `TimeoutError`.
    """
    settings = {"threads": threads, "timeout": timeout}
    return problem(options, secondary, primary).solutions(settings, _checked(limit), shard)


def count_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int:
    """The number of solutions that `cover` would give, found far more quickly."""
    settings = {"threads": threads, "timeout": timeout}
    return int.from_bytes(
        problem(options, secondary, primary).count(settings, _checked(limit), shard), "little"
    )


def any_cover(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[int] | None:
    """One of the solutions that `cover` would give, as soon as possible, or None if there is none.

    None is a proof: a search that runs out of time raises `TimeoutError`.
    """
    return problem(options, secondary, primary).any({"threads": threads, "timeout": timeout}, _seed(seed))


def sample_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    n: int = 1,
    primary: Primary = (),
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """`n` of the solutions that `cover` would give, each drawn uniformly, or none if there is none."""
    if n < 0:
        raise ValueError("n must be at least 0")
    settings = {"threads": threads, "timeout": timeout}
    return problem(options, secondary, primary).sample(settings, n, _seed(seed))


def estimate_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    seed: int | None = None,
    threads: int | None = None,
) -> Estimate:
    """The `solutions`, `nodes` and `seconds` of `count_covers`, each with its error, from a second's look."""
    solutions, nodes, seconds = problem(options, secondary, primary).estimate(
        {"threads": threads}, _seed(seed)
    )
    return {"solutions": solutions, "nodes": nodes, "seconds": seconds}


def _checked(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise ValueError("limit must be at least 1")
    return limit


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed
