"""Any question about many files, or one long count, on a Dask cluster. It needs the `cluster` extra."""

try:
    from ._run import Summary, count_covers, run
except ImportError as error:
    raise ImportError("xdoku.cluster needs Dask and Arrow: install xdoku with its `cluster` extra") from error

__all__ = ["Summary", "count_covers", "run"]
