import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import xdoku
from xdoku import cluster
from xdoku._command import main

QUEENS = Path(__file__).parents[2] / "data/queens-8.dlx"
MATRIX = np.array([[1, 0, 0, 1, 0], [0, 1, 1, 0, 0], [0, 0, 0, 0, 1], [1, 1, 0, 0, 0], [0, 0, 1, 1, 1]])
SPARSE_FORMS = ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"]


class Tensor:
    """Like PyTorch's, it gives an array when asked, and its cells are objects that are all different."""

    def __init__(self, cells):
        self.cells = cells

    def __array__(self, dtype=None, copy=None):
        return self.cells

    def __iter__(self):
        return map(Tensor, self.cells)


def dominoes(rows, columns):
    across = [[(r, c), (r, c + 1)] for r in range(rows) for c in range(columns - 1)]
    return across + [[(r, c), (r + 1, c)] for r in range(rows - 1) for c in range(columns)]


@pytest.mark.parametrize(
    "kind",
    [
        np.asarray,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda cells: cells > 0,
        lambda cells: cells.astype(object),
        lambda cells: Tensor(cells),
        *(getattr(sparse, f"{form}_{kind}") for form in SPARSE_FORMS for kind in ("array", "matrix")),
    ],
)
def test_a_matrix_has_a_column_for_each_item(kind):
    assert sorted(xdoku.cover(kind(MATRIX))) == [[0, 1, 2], [3, 4]]
    with_empty_column = kind(np.pad(MATRIX, [(0, 0), (0, 1)]))
    assert xdoku.count_covers(with_empty_column) == 0
    assert xdoku.count_covers(with_empty_column, secondary=[5]) == 2
    with pytest.raises(ValueError, match="6 is not a column"):
        xdoku.cover(with_empty_column, secondary=[6])


def test_other_numbers_are_items_in_an_array_and_faults_in_a_sparse_matrix():
    assert xdoku.cover(np.array([[0, 1], [1, 2], [2, 3]])) == [[0, 2]]
    assert xdoku.cover([[0, 1], [0, 1]]) == [[0], [1]]
    assert sorted(xdoku.cover([[0, 1], [1, 0], [1, 1]])) == [[0, 1], [2]]
    with pytest.raises(ValueError, match="a matrix or items"):
        xdoku.cover([[0, 1], [1, 0]])
    for kind in sparse.csr_array, pd.DataFrame:
        with pytest.raises(ValueError, match="only 0 and 1"):
            xdoku.cover(kind(2 * MATRIX))


def test_tables_and_generators_are_matrices_too():
    columns = dict(zip("abcde", MATRIX.T, strict=True))
    for matrix in pa.table(columns), pl.DataFrame(columns), iter(MATRIX.tolist()), pa.array(MATRIX.tolist()):
        assert sorted(xdoku.cover(matrix)) == [[0, 1, 2], [3, 4]]


def test_a_string_is_a_files_name_or_a_problems_text():
    for problem in str(QUEENS), bytes(QUEENS), QUEENS.read_text(), QUEENS.read_bytes():
        assert xdoku.count_covers(problem) == 92
    with QUEENS.open() as file:
        assert xdoku.count_covers(file) == 92
    for question in (
        xdoku.cover,
        xdoku.count_covers,
        xdoku.any_cover,
        xdoku.sample_covers,
        xdoku.estimate_covers,
    ):
        with pytest.raises(FileNotFoundError, match=r"soma\.dlx"):
            question("soma.dlx")


@pytest.mark.parametrize(
    ("options", "declared", "words"),
    [
        (["soma.dlx"], {}, "option 0 is the string 'soma.dlx'"),
        ([QUEENS], {}, "option 0 is a path"),
        (["a b", "c d"], {}, "as from split"),
        ([["a", "x1"], ["b", "x1"]], {"secondary": "x1"}, r"such as \['x1'\]"),
        ([["a"], ["row"]], {"primary": "row"}, "primary is the string"),
        (["ab", "cx"], {"secondary": "x y"}, "secondary is the string"),
    ],
)
def test_a_string_is_not_taken_for_its_characters_by_mistake(options, declared, words):
    with pytest.raises(TypeError, match=words):
        xdoku.count_covers(options, **declared)


def test_no_cover_is_told_from_no_time():
    assert xdoku.any_cover(["ab", "bc"], timeout=10) is None
    # Its 100 queens take far longer than this to place.
    queens = [[("r", r), ("c", c), r + c, 1000 + r - c] for r in range(100) for c in range(100)]
    with pytest.raises(TimeoutError):
        xdoku.any_cover(queens, secondary=range(1100), timeout=1e-6)


def test_counts_have_any_size_and_shards_add_up():
    assert xdoku.count_covers([[item] for item in range(200)] * 3) == 3**200
    assert xdoku.count_covers(dominoes(4, 60)) == 843763965412099542781836601
    assert sum(xdoku.count_covers(QUEENS, shard=(number, 3)) for number in (1, 2, 3)) == 92
    shared = xdoku.cover(QUEENS, shard=(1, 2)) + xdoku.cover(QUEENS, shard=(2, 2))
    assert sorted(shared) == sorted(xdoku.cover(QUEENS))
    with pytest.raises(ValueError, match="numbered from 1"):
        xdoku.cover(QUEENS, shard=(0, 2))


def test_any_sample_and_estimate():
    solutions = xdoku.cover(QUEENS)
    assert xdoku.any_cover(QUEENS) in solutions
    assert xdoku.any_cover(["ab", "bc"]) is None
    assert xdoku.sample_covers(["ab", "bc"], n=3) == []
    drawn = xdoku.sample_covers(QUEENS, n=4600, seed=1)
    assert drawn == xdoku.sample_covers(QUEENS, n=4600, seed=1, threads=1)
    times = Counter(map(tuple, drawn))
    assert sorted(map(list, times)) == sorted(solutions)
    assert all(abs(count - 50) < 5 * math.sqrt(50) for count in times.values())
    assert xdoku.estimate_covers(["a", "a", "b", "b"])["solutions"] == (4, 0)


def test_a_cluster_counts_only_the_shards_that_are_missing(address, tmp_path, capsys):
    assert cluster.count_covers(QUEENS, tmp_path, shards=4, address=address) == 92
    first, second = tmp_path / "shard-000001.json", tmp_path / "shard-000002.json"
    stored = json.loads(first.read_text())
    first.write_text(json.dumps({**stored, "count": str(int(stored["count"]) + 1000)}))
    second.unlink()
    flags = [str(QUEENS), "-o", str(tmp_path), "--command", "cover", "--address", address]
    assert main([*flags, "--shards", "4"]) == 0
    assert capsys.readouterr().out == "1092\n"
    assert main([*flags, "--shards", "5"]) == 2
    assert "differs in shards" in capsys.readouterr().err
    second.write_text("{")
    with pytest.raises(ValueError, match=r"shard-000002\.json is damaged"):
        cluster.count_covers(QUEENS, tmp_path, shards=4, address=address)


def test_the_cheapest_covers_take_their_costs_from_a_list_a_file_or_a_table():
    expected = {"covers": [[0, 1], [2]], "costs": [0.3, 2], "bound": 0.3, "proved": True}
    assert xdoku.cheapest_covers(["a", "b", "ab"], costs=np.array([0.1, 0.2, 2]), limit=5) == expected
    assert xdoku.cheapest_covers("a b\na |0.1\nb |0.2\na b |2\n", limit=5) == expected
    table = pd.DataFrame({"a": [1, 0, 1], "cost": [0.1, 0.2, 2], "b": [0, 1, 1]})
    assert xdoku.cheapest_covers(table, limit=5) == expected
    at_least_once = dict.fromkeys("abc", (1, None))
    assert xdoku.cheapest_covers(["ab", "bc", "c"], primary=at_least_once, costs=[1, 1, 3])["costs"] == [2]
    assert xdoku.cheapest_covers(["ab", "bc"])["covers"] == []
    for costs in [1], [1, float("nan")]:
        with pytest.raises(ValueError, match="cost"):
            xdoku.cheapest_covers(["a", "a"], costs=costs)


def test_methods_classes_reasons_and_clauses():
    assert xdoku.count_covers(QUEENS, strategy="sat") == 92
    assert xdoku.count_covers(QUEENS, item_choice="weighted", memo=0) == 92
    assert xdoku.count_covers(QUEENS, distinct=True) == len(xdoku.cover(QUEENS, distinct=True)) == 12
    assert xdoku.why_no_cover(["ax", "bx"], ["x"]) == (
        "the 2 items a, b need 2 options, but have options only among the item x, which allows 1"
    )
    assert xdoku.why_no_cover(QUEENS) is None
    assert xdoku.cover_cnf(["a", "a"]).splitlines()[1:] == ["p cnf 2 2", "-2 -1 0", "1 2 0"]
    for flags in {"strategy": "sliced"}, {"item_choice": "last"}, {"distinct": True, "shard": (1, 2)}:
        with pytest.raises(ValueError, match=r"must be|shards"):
            xdoku.count_covers(QUEENS, **flags)
