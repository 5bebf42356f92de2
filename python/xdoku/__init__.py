"""An exact-cover engine and batch Sudoku solver.

Puzzles may be a string, a list of strings, nested lists, a NumPy array, or a pandas, Polars or Arrow
column. Results come back in the matching kind, one for each puzzle.
"""

from ._cover import count_covers, cover
from ._kinds import CODES
from ._sudoku import count, generate, solve, unique, validate

__all__ = ["CODES", "count", "count_covers", "cover", "generate", "solve", "unique", "validate"]
