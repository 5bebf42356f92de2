import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import xdoku
from xdoku import cluster
from xdoku._command import main

PUZZLES = (Path(__file__).parents[2] / "data/hard.txt").read_text().split()[:100]


@pytest.fixture(scope="module")
def local():
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as running:
        yield running


@pytest.fixture
def inputs(tmp_path):
    paths = [tmp_path / name for name in ("lines.txt", "table.csv.gz", "columns.parquet")]
    paths[0].write_text("\n".join(PUZZLES))
    frame = pd.DataFrame({"id": range(100), "puzzle": PUZZLES})
    frame.to_csv(paths[1], index=False)
    frame.to_parquet(paths[2], row_group_size=17)
    return paths


def assert_each_puzzle_once(folder, inputs):
    found = pd.read_parquet(folder).astype({"source": str}).sort_values(["source", "row"])
    expected = [(str(path), row) for path in sorted(inputs) for row in range(100)]
    assert list(zip(found["source"], found["row"], strict=True)) == expected
    assert found["puzzle"].tolist() == PUZZLES * 3
    assert found["solution"].tolist() == xdoku.solve(PUZZLES) * 3


def test_a_worker_killed_midway_loses_and_repeats_nothing(local, inputs, tmp_path):
    folder = tmp_path / "out"
    with Client(local) as client, ThreadPoolExecutor() as pool:
        victim = next(iter(client.run(os.getpid).values()))
        job = pool.submit(cluster.run, inputs, folder, address=local.scheduler_address, part_size=2)
        while len(list(folder.glob("*.parquet"))) < 10 and not job.done():
            time.sleep(0.002)
        os.kill(victim, signal.SIGKILL)
        assert len(list(folder.glob("*.parquet"))) < 150, "the job ended before the worker did"
        assert job.result(timeout=120) == cluster.Summary(150, 0, {"unique": 300})
    assert_each_puzzle_once(folder, inputs)
    assert not list(folder.glob(".*"))


def test_a_rerun_does_only_the_missing_parts_and_refuses_another_job(address, inputs, tmp_path):
    folder = tmp_path / "out"
    options = {"address": address, "part_size": 30}
    cluster.run(inputs, folder, **options)
    lost, *kept = folder.glob("*.parquet")
    written = [path.stat().st_mtime_ns for path in kept]
    lost.unlink()
    assert cluster.run(inputs, folder, **options) == cluster.Summary(1, 11, {"unique": 300})
    assert [path.stat().st_mtime_ns for path in kept] == written
    assert_each_puzzle_once(folder, inputs)

    with pytest.raises(ValueError, match="differs in command"):
        cluster.run(inputs, folder, command="unique", **options)
    inputs[0].write_text(PUZZLES[0])
    with pytest.raises(ValueError, match="differs in bytes"):
        cluster.run(inputs, folder, **options)


def test_the_command_starts_its_own_cluster_and_reports_damage(tmp_path, capsys):
    source, folder = tmp_path / "damaged.txt", tmp_path / "out"
    source.write_text(f"{PUZZLES[0]}\n{PUZZLES[1][1:]}\n{'.' * 81}\n")
    assert main([str(source), "-o", str(folder), "--command", "unique", "--workers", "1"]) == 2
    found = pd.read_parquet(folder)
    assert found["verdict"].tolist() == ["unique", "malformed", "multiple"]
    assert found["fault"][1] == "line 2: 80 cells, 81 expected"
    assert main([str(tmp_path / "missing"), "-o", str(folder)]) == 2
    assert "missing" in capsys.readouterr().err
