"""Times single calls, and each container against a `uint8` array: python_speed.py FILE [PUZZLES]"""

import sys
import time
from itertools import cycle, islice

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import xdoku


def time_single_calls(lines: list[str]) -> None:
    """Prints the processor time of a call on one puzzle, which is the best of five rounds over the lines."""
    solutions = xdoku.solve(lines)
    boards = [np.array(list(line.replace(".", "0")), int).reshape(9, 9) for line in lines]
    calls = {
        "solve, string": (xdoku.solve, lines),
        "solve, nested lists": (xdoku.solve, [board.tolist() for board in boards]),
        "solve, array": (xdoku.solve, boards),
        "unique, string": (xdoku.unique, lines),
        "score, bare answer": (xdoku.score, lines, solutions),
        "score, wrong answer": (xdoku.score, lines, [line[::-1] for line in solutions]),
        "score, answer tag": (xdoku.score, lines, [f"I get <answer>{line}</answer>" for line in solutions]),
    }
    for name, (question, *columns) in calls.items():
        rounds = []
        for _ in range(5):
            start = time.process_time()
            list(map(question, *columns))
            rounds.append(time.process_time() - start)
        print(f"{name:22}{min(rounds) / len(lines) * 1e6:6.1f} µs a call")


def main(path: str, total: str = "1000000") -> None:
    text = "\n".join(islice(cycle(filter(None, xdoku.read(path))), int(total)))
    # Splitting gives each puzzle a string of its own, as reading a file would.
    lines = text.split()
    time_single_calls(lines[:5000])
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
