"""Running a function on many items on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from distributed import Client, LocalCluster, as_completed

from . import _interrupts
from ._storage import Location


class Item(Protocol):
    @property
    def file(self) -> Location:
        """The input that an error is reported under."""


_Result = TypeVar("_Result")


@contextmanager
def connect(address: str | None, workers: int | None) -> Iterator[Client]:
    """A client of the scheduler at `address`, or else of a new local cluster."""
    with _interrupts.quiet_stack() as stack:
        if address:
            yield stack.enter_context(Client(address, set_as_default=False))
            return
        with _interrupts.postponed():
            cluster = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                # Stopping a busy worker, as after Ctrl-C, is no cause for Dask's warnings.
                silence_logs=logging.ERROR,
            )
            stack.enter_context(cluster)
        yield stack.enter_context(Client(cluster, set_as_default=False))


def for_each(
    client: Client, work: Callable[..., _Result], items: Sequence[Item], **fixed: Any
) -> list[_Result]:
    """Runs `work` on every item, and raises the first error as soon as it comes."""
    # What a task does depends on the folder, so Dask must not reuse an earlier run's result.
    futures = client.map(_attempt, items, work=work, fixed=fixed, pure=False)
    results = {}
    for future, result in as_completed(futures, loop=client.loop, with_results=True):
        if isinstance(result, Exception):
            client.cancel(futures)
            raise result
        results[future.key] = result
    return [results[future.key] for future in futures]


def _attempt(item: Item, work: Callable[..., Any], fixed: Mapping[str, Any]) -> Any:
    """Returns an error instead of raising it, since Dask logs a traceback for a task that raises."""
    try:
        return work(item, **fixed)
    except Exception as error:
        name = item.file.name
        cause = str(error) or type(error).__name__
        kind = next((kind for kind in (TimeoutError, OSError) if isinstance(error, kind)), ValueError)
        return kind(cause if cause.startswith(f"{name}:") else f"{name}: {cause}")
