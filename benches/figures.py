"""Measures every figure of docs/performance.md, and writes them into that page and its chart. Linux only.

    python3 benches/figures.py XDOKU CORPORA 'TDOKU UNIQUE' 'TDOKU SOLVE'

CORPORA is a folder with the public data sets that the page names. The two commands for tdoku take a
puzzle on each line of standard input, and write its verdict or its solution on a line.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

DOCS = Path(__file__).resolve().parent.parent / "docs"
RUNS = 7

# The file, what it holds, and how many isomorphs of its puzzles are timed.
CLASSIC_SETS = [
    ("kaggle-1m-head.csv", "Easy", 1_000_000),
    ("berthier-cb-000.txt", "Typical minimal", 200_000),
    ("17-clue.txt", "17 givens", 200_000),
    ("top1465.txt", "Hard", 50_000),
    ("hardest-11plus.txt", "Hardest", 12_000),
    ("two-or-more.txt", "Several solutions", 200_000),
]
TABLE_ROWS = 200_000

Rows = Iterator[list[str]]


@dataclass
class Run:
    seconds: float
    wall_seconds: float
    main_thread_seconds: float
    peak_mib: float


def run(command: str, stdin: Path | None = None) -> Run:
    """Runs a command in the current folder, with its output to a file."""
    with open(stdin or os.devnull, "rb") as source, open("output", "wb") as sink:
        started = time.monotonic()
        process = subprocess.Popen(shlex.split(command), stdin=source, stdout=sink)
        # The main thread's own time can be read only until the process is reaped.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        wall_seconds = time.monotonic() - started
        main_nanoseconds = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command} failed")
    return Run(usage.ru_utime + usage.ru_stime, wall_seconds, main_nanoseconds / 1e9, usage.ru_maxrss / 1024)


def seconds_in_turn(commands: list[str], stdin: Path | None = None) -> list[float]:
    """The median processor time of each command. They take turns, so that a slow spell falls on all."""
    rounds = [[run(command, stdin).seconds for command in commands] for _ in range(RUNS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def figure(value: float) -> str:
    """Two significant digits."""
    return f"{float(f'{value:.2g}'):,.10g}"


class Figures:
    """Each public method gives the rows of the table that has its name."""

    def __init__(self, xdoku: str, corpora: str, tdoku_unique: str, tdoku_solve: str) -> None:
        self._xdoku = shlex.quote(str(Path(xdoku).resolve()))
        self._corpora = Path(corpora).resolve()
        self._tdoku_unique = tdoku_unique
        self._tdoku_solve = tdoku_solve

    def _command(self, arguments: str, threads: int = 1) -> str:
        return f"{self._xdoku} {arguments} -q -j {threads}"

    def _make(self, name: str, arguments: str, lines: int | None = None, copies: int = 1) -> Path:
        """A file with the output of xdoku, or with copies of its first lines."""
        run(self._command(arguments, threads=2))
        cut = f"head -n {lines}" if lines else "cat"
        subprocess.run(f"for _ in $(seq {copies}); do {cut} output; done > {name}", shell=True, check=True)
        return Path(name)

    def _isomorphs(self, name: str, count: int) -> Path:
        made = Path(f"{Path(name).stem}-{count}.txt")
        if not made.exists():
            source = self._make("source.txt", f"convert {self._corpora / '9x9' / name}", count)
            each = -(-count // (source.stat().st_size // 82))
            self._make(made.name, f"shuffle {source} -n {each} --seed 1", count)
        return made

    def _microseconds(self, arguments: str, count: int) -> str:
        return figure(seconds_in_turn([self._command(arguments)])[0] / count * 1e6)

    def machine(self) -> str:
        processor = Path("/proc/cpuinfo").read_text()
        cores = re.findall(r"model name\s*: (.*)", processor)
        vectors = "AVX-512" if "avx512_vbmi2" in processor else "AVX2 but no AVX-512"
        return f"The machine has {len(cores)} cores of an {cores[0]}, with {vectors}."

    def lines(self) -> Rows:
        yield ["Puzzles", "tdoku, µs", "xdoku, µs", "Times as fast"]
        for name, kind, count in CLASSIC_SETS:
            puzzles = self._isomorphs(name, count)
            theirs, ours = seconds_in_turn([self._tdoku_unique, self._command(f"unique {puzzles}")], puzzles)
            times = [seconds / count * 1e6 for seconds in (theirs, ours)]
            yield [kind, *map(figure, [*times, theirs / ours])]

    def tables(self) -> Rows:
        puzzles = self._isomorphs(CLASSIC_SETS[0][0], TABLE_ROWS)
        formats = ["csv", "jsonl", "parquet"]
        for extension in formats:
            run(self._command(f"solve {puzzles} --columns puzzle,solution -o sudoku.{extension}"))
        jobs = [f"solve {puzzles}", *(f"solve sudoku.{name} --format {name}" for name in formats)]
        theirs, *ours = seconds_in_turn([self._tdoku_solve, *map(self._command, jobs)], puzzles)
        yield ["Job", "µs a puzzle", "Times as fast as tdoku on bare lines"]
        yield ["tdoku, lines to lines", figure(theirs / TABLE_ROWS * 1e6), "1"]
        for name, seconds in zip(["Lines", "CSV", "JSON Lines", "Parquet"], ours, strict=True):
            job = f"xdoku, {name} to {name}".replace("Lines to Lines", "lines to lines")
            yield [job, figure(seconds / TABLE_ROWS * 1e6), figure(theirs / seconds)]

    def threads(self) -> Rows:
        easy = self._isomorphs(CLASSIC_SETS[0][0], CLASSIC_SETS[0][2])
        many = self._make("many.txt", f"convert {easy}", copies=10)
        run(self._command(f"solve {easy} --columns puzzle,solution -o million.csv"))
        hardest = self._isomorphs(CLASSIC_SETS[4][0], 100_000)
        yield ["Job", "Two threads against one", "The main thread's share", "Peak, MiB"]
        for job, arguments in [
            ("`unique`, ten million easy lines", f"unique {many}"),
            ("`solve`, a million easy rows from CSV to CSV", "solve million.csv --format csv"),
            ("`unique`, 100,000 of the hardest", f"unique {hardest}"),
        ]:
            pairs = [(run(self._command(arguments)), run(self._command(arguments, 2))) for _ in range(3)]
            speed_up = median(one.wall_seconds / two.wall_seconds for one, two in pairs)
            share = median(two.main_thread_seconds / two.seconds for _, two in pairs)
            yield [job, figure(speed_up), f"{share:.0%}", figure(max(two.peak_mib for _, two in pairs))]

    def boards(self) -> Rows:
        yield ["Board", "`unique`, µs a puzzle", "`generate`, µs a puzzle"]
        for board, flags, count in [
            ("6×6", "--size 6", 10_000),
            ("9×9", "", 10_000),
            ("9×9, symmetric", "--symmetry", 500),
            ("9×9, diagonal", "--variant diagonal", 2_000),
            ("9×9, windoku", "--variant windoku", 2_000),
            ("12×12", "--size 12", 1_000),
            ("Samurai, graded easy", "--layout samurai --grade easy", 50),
            ("9×9, killer", "--variant killer", 200),
            ("9×9, thermo", "--variant thermo", 200),
        ]:
            making = f"generate --seed 1 -n {count} {flags}"
            copies = 2 if count < 500 else 20_000 // count
            puzzles = self._make("board.txt", making, copies=copies)
            yield [
                board,
                self._microseconds(f"unique {puzzles}", count * copies),
                self._microseconds(making, count),
            ]

    def questions(self) -> Rows:
        count = 100_000
        typical = self._isomorphs(CLASSIC_SETS[1][0], count)
        run(self._command(f"solve {typical} --columns puzzle,solution -o typical.csv"))
        yield ["Command", "µs a puzzle"]
        for command in ["validate", "shuffle", "convert --distinct", "canonical"]:
            yield [f"`{command}`", self._microseconds(f"{command} {typical}", count)]
        for command in ["score", "audit"]:
            yield [
                f"`{command}`, on a CSV with solutions",
                self._microseconds(f"{command} typical.csv", count),
            ]
        yield ["`rate`", self._microseconds(f"rate {self._isomorphs(CLASSIC_SETS[1][0], 3000)}", 3000)]
        sparse = self._isomorphs(CLASSIC_SETS[2][0], 256)
        neighbours = "neighbours --remove 1 --add 1"
        yield [f"`{neighbours}`, on 17 givens", self._microseconds(f"{neighbours} {sparse}", 256)]

    def constraints(self) -> Rows:
        yield ["Puzzles", "Credit", "Seconds for all"]
        for puzzles, credit, name in [
            ("Mixed rules", "Their setters; collected by David Clamage", "fpuzzles/rangsk.txt"),
            ("Hard killers", "tarek", "iss/tarek_all.txt"),
        ]:
            command = self._command(f"unique --as-read {self._corpora / 'variants' / name}")
            yield [puzzles, credit, figure(seconds_in_turn([command])[0])]

    def cover(self) -> Rows:
        yield ["Problem", "Question", "Answer", "Seconds"]
        for problem, question, name in [
            ("Knuth's xcc-K", "--count", "knuth/xcc-K.dlx"),
            ("Knuth's xcc-F, a fillomino", "--count", "knuth/xcc-F.dlx"),
            ("Knuth's mcc-H, hyperpentominoes", "--count", "knuth/mcc-H.dlx"),
            ("Knuth's mcc-W, a partridge square", "--count", "knuth/mcc-W.dlx"),
        ]:
            seconds = run(self._command(f"cover {question} {self._corpora / 'cover' / name}")).seconds
            yield [problem, f"`{question}`", f"{int(Path('output').read_text()):,}", figure(seconds)]

    def chart(self) -> None:
        files = [self._isomorphs(name, count).rename(kind) for name, kind, count in CLASSIC_SETS]
        externals = [f"xdoku={self._command('unique')}", f"tdoku={self._tdoku_unique}"]
        command = [*shlex.split(self._xdoku), "bench", *map(str, files), "-s", "dlx", "--baseline", "tdoku"]
        command += [f"--external={external}" for external in externals]
        subprocess.run([*command, "--check", "1000", "--chart", str(DOCS / "throughput.svg")], check=True)


def markdown(rows: Rows) -> str:
    head, *body = rows
    rule = ["--:" if cell[0].isdigit() and "×" not in cell else "---" for cell in body[-1]]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    figures = Figures(*sys.argv[1:])
    page = DOCS / "performance.md"

    def measured(match: re.Match[str]) -> str:
        found = getattr(figures, match[1])()
        return (
            f"<!-- {match[1]} -->\n\n{found if isinstance(found, str) else markdown(found)}\n\n<!-- end -->"
        )

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        page.write_text(re.sub(r"<!-- (\w+) -->.*?<!-- end -->", measured, page.read_text(), flags=re.DOTALL))
        figures.chart()


if __name__ == "__main__":
    main()
