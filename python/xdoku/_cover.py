"""Exact cover on any hashable items."""

import secrets
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal

from ._problems import Options, Primary, problem
from ._results import Cheapest, Estimate

TreeStrategy = Literal["auto", "dlx"]
Strategy = TreeStrategy | Literal["sat"]
ItemChoice = Literal["fewest", "first", "weighted"]


def cover(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    distinct: bool = False,
    shard: tuple[int, int] | None = None,
    strategy: Strategy = "auto",
    item_choice: ItemChoice = "fewest",
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """Every choice of options that covers each primary item once and no secondary item twice.

    A solution is the positions of its options. An option lists its items, or maps each to a colour or to
    None. Every item that is not `secondary` is primary. `primary` declares ones that no option may have, and
    as a mapping gives how often each is to be covered: a number, or the least and the most. `(1, None)` is at
    least once.

    The options may also be a matrix of 0 and 1, dense or sparse, whose columns are the items; a file's
    name or `Path`; or a problem's text. `distinct` gives one solution of each class under the problem's
    symmetries. `shard=(i, n)` gives only share i of n, counting from 1. `memo` is the most MiB for
    remembering subproblems. After `timeout` seconds it raises `TimeoutError`.
    """
    _check_shard(shard, distinct, strategy)
    settings = _settings(strategy, item_choice, memo, threads, timeout)
    native = problem(options, secondary, primary)
    if distinct:
        return native.distinct_solutions(settings, _checked(limit))
    return native.solutions(settings, _checked(limit), shard)


def count_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    distinct: bool = False,
    shard: tuple[int, int] | None = None,
    strategy: Strategy = "auto",
    item_choice: ItemChoice = "fewest",
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int:
    """The number of solutions that `cover` would give, found far more quickly."""
    _check_shard(shard, distinct, strategy)
    settings = _settings(strategy, item_choice, memo, threads, timeout)
    native = problem(options, secondary, primary)
    if distinct:
        return int.from_bytes(native.distinct_count(settings, _checked(limit)), "little")
    return int.from_bytes(native.count(settings, _checked(limit), shard), "little")


def any_cover(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    seed: int | None = None,
    strategy: Strategy = "auto",
    item_choice: ItemChoice = "fewest",
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[int] | None:
    """One of the solutions that `cover` would give, as soon as possible, or None if there is none.

    None is a proof: a search that runs out of time raises `TimeoutError`.
    """
    settings = _settings(strategy, item_choice, memo, threads, timeout)
    return problem(options, secondary, primary).any(settings, _seed(seed))


def cheapest_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    costs: Iterable[float] | None = None,
    limit: int = 1,
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Cheapest:
    """The `limit` cheapest of the solutions that `cover` would give, with their costs.

    `costs` has one for each option. Without it they are the file's, or a table's column `cost`, or else 1
    each. After `timeout` seconds it gives the best so far, with `proved` false. If it has found none by then,
    it raises `TimeoutError`.
    """
    if isinstance(costs, Mapping | set | frozenset | str):
        raise TypeError("costs are known by their positions: pass a list, with one for each option")
    listed = None if costs is None else [float(cost) for cost in costs]
    settings = {"memo": memo, "threads": threads, "timeout": timeout}
    found, bound, proved = problem(options, secondary, primary).cheapest(settings, listed, _checked(limit))
    return {
        "covers": [chosen for chosen, _ in found],
        "costs": [cost for _, cost in found],
        "bound": bound,
        "proved": proved,
    }


def sample_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    n: int = 1,
    seed: int | None = None,
    strategy: TreeStrategy = "auto",
    item_choice: ItemChoice = "fewest",
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """`n` of the solutions that `cover` would give, each drawn uniformly, or none if there is none."""
    if n < 0:
        raise ValueError("n must be at least 0")
    _check_tree(strategy)
    settings = _settings(strategy, item_choice, memo, threads, timeout)
    return problem(options, secondary, primary).sample(settings, n, _seed(seed))


def estimate_covers(
    options: Options,
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    seed: int | None = None,
    strategy: TreeStrategy = "auto",
    item_choice: ItemChoice = "fewest",
    memo: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Estimate:
    """The `solutions`, `nodes` and `seconds` of `count_covers`, each with its error.

    It looks for about a second, or for a part of `timeout`.
    """
    _check_tree(strategy)
    settings = _settings(strategy, item_choice, memo, threads, timeout)
    solutions, nodes, seconds = problem(options, secondary, primary).estimate(settings, _seed(seed))
    return {"solutions": solutions, "nodes": nodes, "seconds": seconds}


def why_no_cover(
    options: Options, secondary: Iterable[Hashable] = (), *, primary: Primary = ()
) -> str | None:
    """A sentence that names items which need more options than they can have. None proves nothing."""
    return problem(options, secondary, primary).shortage()


def cover_cnf(options: Options, secondary: Iterable[Hashable] = (), *, primary: Primary = ()) -> str:
    """The problem as DIMACS CNF, for a SAT solver. Variable k + 1 says that option k is chosen."""
    return problem(options, secondary, primary).cnf()


def _settings(
    strategy: str, item_choice: str, memo: int | None, threads: int | None, timeout: float | None
) -> dict[str, Any]:
    if item_choice != "fewest":
        _check_tree(strategy)
    method = {"strategy": strategy, "item_choice": item_choice}
    return method | {"memo": memo, "threads": threads, "timeout": timeout}


def _check_tree(strategy: str) -> None:
    if strategy == "sat":
        raise ValueError("the strategy sat has no search tree, which this needs: use auto or dlx")


def _check_shard(shard: tuple[int, int] | None, distinct: bool, strategy: str) -> None:
    if shard is not None:
        _check_tree(strategy)
        if distinct:
            raise ValueError("distinct solutions can't be cut into shards")


def _checked(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise ValueError("limit must be at least 1")
    return limit


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed
