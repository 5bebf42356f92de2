"""Exact cover on any hashable items."""

from collections.abc import Hashable, Iterable, Mapping

from . import _native

Option = Iterable[Hashable] | Mapping[Hashable, Hashable]
Bounds = int | tuple[int, int]
Primary = Iterable[Hashable] | Mapping[Hashable, Bounds]


def cover(
    options: Iterable[Option],
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """Every choice of options that covers each primary item once and no secondary item twice.

    A solution is the positions of its options. An option lists its items, or maps each to a colour or to
    None. Every item that is not `secondary` is primary. `primary` declares ones that no option may have, and
    as a mapping gives how often each is to be covered: a number, or the least and the most.
    """
    return _search(options, secondary, primary, limit, threads, timeout, count_only=False)[1]


def count_covers(
    options: Iterable[Option],
    secondary: Iterable[Hashable] = (),
    *,
    primary: Primary = (),
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int:
    """The number of solutions that `cover` would give, found far more quickly."""
    return _search(options, secondary, primary, limit, threads, timeout, count_only=True)[0]


def _search(
    options: Iterable[Option],
    secondary: Iterable[Hashable],
    primary: Primary,
    limit: int | None,
    threads: int | None,
    timeout: float | None,
    count_only: bool,
) -> tuple[int, list[list[int]]]:
    if limit is not None and limit < 1:
        raise ValueError("limit must be at least 1")
    if isinstance(options, Mapping):
        raise TypeError("options are known by their positions: pass the mapping's values")
    declared = primary.items() if isinstance(primary, Mapping) else ((item, 1) for item in primary)
    bounds: dict[Hashable, tuple[int, int] | None] = {
        item: times if isinstance(times, tuple) else (times, times) for item, times in declared
    }
    for item in secondary:
        if bounds.setdefault(item, None) is not None:
            raise ValueError(f"item {item!r} is both primary and secondary")
    numbers = {item: number for number, item in enumerate(bounds)}
    colours: dict[Hashable, int] = {}

    def entry(item: Hashable, colour: Hashable) -> tuple[int, int | None]:
        bounds.setdefault(item, (1, 1))
        number = numbers.setdefault(item, len(numbers))
        return number, None if colour is None else colours.setdefault(colour, len(colours))

    numbered = [
        [entry(item, option[item] if isinstance(option, Mapping) else None) for item in option]
        for option in options
    ]
    settings = {"threads": threads, "timeout": timeout}
    return _native.cover(settings, list(bounds.values()), numbered, limit, count_only)
