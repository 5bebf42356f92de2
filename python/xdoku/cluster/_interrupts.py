"""Ending a cluster's run quietly on Ctrl-C, which Dask's processes would each answer with a traceback."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker


@contextmanager
def postponed() -> Iterator[None]:
    """Ctrl-C takes effect after this block, and never reaches a process that is started in it."""
    handler = signal.getsignal(signal.SIGINT)
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and handler is not None and hasattr(signal, "pthread_sigmask")):
        yield
        return
    # If it started later, it would unblock the signal.
    resource_tracker.ensure_running()
    caught: list[int] = []
    # A child inherits the mask. The handler is for the threads that were there before, and have no mask.
    signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if caught:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def quiet_stack() -> Iterator[ExitStack]:
    """After Ctrl-C, nothing is logged while it closes: the work that is cut off would look like faults."""
    with ExitStack() as stack:
        try:
            yield stack
        except KeyboardInterrupt:
            level = logging.root.manager.disable
            logging.disable()
            try:
                stack.close()
            finally:
                logging.disable(level)
            raise
