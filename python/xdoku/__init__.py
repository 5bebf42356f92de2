"""An exact-cover engine and batch Sudoku solver.

Puzzles may be a string, a list of strings, nested lists, a NumPy array, a pandas, Polars or Arrow
column, or the `Path` of a file. Results come back in the matching kind, one for each puzzle.
"""

from ._booklet import booklet
from ._cover import (
    any_cover,
    cheapest_covers,
    count_covers,
    cover,
    cover_cnf,
    estimate_covers,
    sample_covers,
    why_no_cover,
)
from ._datasets import accuracy, audit, distinct, score, shuffle
from ._inputs import CODES
from ._results import Accuracy, Cheapest, Estimate, Figures, Step, Verdict
from ._setting import conflicts, marks, neighbours, repair
from ._sudoku import (
    canonical,
    compare,
    count,
    estimate_count,
    explain,
    faults,
    generate,
    grade,
    minimal,
    minimize,
    rate,
    read,
    solutions,
    solve,
    table,
    unique,
    validate,
    witnesses,
)

__all__ = [
    "CODES",
    "Accuracy",
    "Cheapest",
    "Estimate",
    "Figures",
    "Step",
    "Verdict",
    "accuracy",
    "any_cover",
    "audit",
    "booklet",
    "canonical",
    "cheapest_covers",
    "compare",
    "conflicts",
    "count",
    "count_covers",
    "cover",
    "cover_cnf",
    "distinct",
    "estimate_count",
    "estimate_covers",
    "explain",
    "faults",
    "generate",
    "grade",
    "marks",
    "minimal",
    "minimize",
    "neighbours",
    "rate",
    "read",
    "repair",
    "sample_covers",
    "score",
    "shuffle",
    "solutions",
    "solve",
    "table",
    "unique",
    "validate",
    "why_no_cover",
    "witnesses",
]
