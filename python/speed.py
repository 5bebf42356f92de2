"""Times each container against a `uint8` array: python speed.py FILE [PUZZLES]"""

import sys
import time
from itertools import cycle, islice

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import xdoku


def main(path: str, total: str = "1000000") -> None:
    text = "\n".join(islice(cycle(filter(None, xdoku.read(path))), int(total)))
    # Splitting gives each puzzle a string of its own, as reading a file would.
    lines = text.split()
    cells = np.frombuffer(text.replace("\n", "").replace(".", "0").encode(), np.uint8) - ord("0")
    containers = {
        "uint8 array": cells.reshape(-1, 81),
        "int64 array": cells.reshape(-1, 81).astype(np.int64),
        "list": lines,
        "pandas": pd.Series(lines),
        "Polars": pl.Series(lines),
        "Arrow": pa.array(lines),
    }
    for question in (xdoku.solve, xdoku.unique):
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in containers}
        for _ in range(5):
            for name, puzzles in containers.items():
                wall, cpu = time.perf_counter(), time.process_time()
                results = question(puzzles)
                times[name].append((time.perf_counter() - wall, time.process_time() - cpu))
                del results
        best = {name: np.min(runs, axis=0) for name, runs in times.items()}
        for name, (wall, cpu) in best.items():
            ratios = best[name] / best["uint8 array"]
            print(f"{question.__name__:7}{name:12}", end="")
            print(f"{wall:7.3f} s {ratios[0]:.2f}x   processor {cpu:.3f} s {ratios[1]:.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
