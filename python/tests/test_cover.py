import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster
from scipy import sparse

import xdoku
from xdoku import cluster

QUEENS = Path(__file__).parents[2] / "data/queens-8.dlx"
MATRIX = np.array([[1, 0, 0, 1, 0], [0, 1, 1, 0, 0], [0, 0, 0, 0, 1], [1, 1, 0, 0, 0], [0, 0, 1, 1, 1]])


def dominoes(rows, columns):
    across = [[(r, c), (r, c + 1)] for r in range(rows) for c in range(columns - 1)]
    return across + [[(r, c), (r + 1, c)] for r in range(rows - 1) for c in range(columns)]


@pytest.mark.parametrize(
    "kind",
    [
        np.asarray,
        np.ndarray.tolist,
        pd.DataFrame,
        sparse.csr_array,
        sparse.coo_matrix,
        lambda cells: cells > 0,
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
    assert xdoku.cover([[0, 1], [1, 0]]) == [[0], [1]]
    for kind in sparse.csr_array, pd.DataFrame:
        with pytest.raises(ValueError, match="only 0 and 1"):
            xdoku.cover(kind(2 * MATRIX))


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


@pytest.fixture(scope="module")
def address():
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as running:
        yield running.scheduler_address


def test_a_cluster_counts_only_the_shards_that_are_missing(address, tmp_path, capsys):
    assert cluster.count_covers(QUEENS, tmp_path, shards=4, address=address) == 92
    first, second = tmp_path / "shard-000001.json", tmp_path / "shard-000002.json"
    first.write_text(json.dumps({"count": str(int(json.loads(first.read_text())["count"]) + 1000)}))
    second.unlink()
    flags = [str(QUEENS), "-o", str(tmp_path), "--command", "cover", "--address", address]
    assert cluster.main([*flags, "--shards", "4"]) == 0
    assert capsys.readouterr().out == "1092\n"
    assert cluster.main([*flags, "--shards", "5"]) == 2
    assert "differs in shards" in capsys.readouterr().err
    second.write_text("{")
    with pytest.raises(ValueError, match=r"shard-000002\.json is damaged"):
        cluster.count_covers(QUEENS, tmp_path, shards=4, address=address)
