"""Folders that earlier releases wrote. Those in `stored/` are real, and some have lost parts on purpose."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from test_cluster_jobs import answers

from xdoku import cluster
from xdoku.cluster import _shards

STORED = Path(__file__).parent / "stored"


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def rename_for(source, plan):
    """Names hold a digest of the input's path, so a copy must rename them."""
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:10]
    folder = plan.parent.parent if plan.suffix == ".parquet" else plan.parent
    for file in list(folder.rglob(f"*{plan.stem[-10:]}*")):
        file.rename(file.with_name(file.name.replace(plan.stem[-10:], digest)))


@pytest.fixture
def first_version(tmp_path):
    """A half-done job of version 1: its inputs and its folder."""
    shutil.copytree(STORED / "puzzles_v1", tmp_path, dirs_exist_ok=True)
    inputs = [tmp_path / "lines.txt", tmp_path / "table.parquet"]
    for path in inputs:
        (plan,) = tmp_path.glob(f"results/_{path.name}-*.json")
        os.utime(path, ns=(0, json.loads(plan.read_text())["modified"]))
        rename_for(path, plan)
    return inputs, tmp_path / "results"


def test_a_folder_of_version_1_is_resumed(address, first_version):
    inputs, folder = first_version
    kept = contents(folder, "*.parquet")
    with pytest.raises(ValueError, match="differs in part_size"):
        cluster.run(inputs, folder, address=address)
    summary = cluster.run(inputs, folder, address=address, part_size=2)
    assert summary == cluster.Summary(2, 4, {"unique": 6, "malformed": 2, "multiple": 2}, negative=2)
    assert kept.items() < contents(folder).items()
    assert answers(folder)["row"].sort().to_list() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert cluster.run(inputs, folder, address=address, part_size=2).parts_skipped == 6


def test_a_folder_of_version_1_with_another_count_of_records_is_refused(address, first_version):
    inputs, folder = first_version
    (plan,) = folder.glob("_lines*.json")
    plan.write_text(plan.read_text().replace('"records": 5', '"records": 4'))
    with pytest.raises(ValueError, match="4 records, not 5"):
        cluster.run(inputs, folder, address=address, part_size=2)


def test_a_folder_of_version_2_is_resumed_and_its_doubtful_parts_are_done_again(address, tmp_path):
    shutil.copytree(STORED / "puzzles_v2", tmp_path, dirs_exist_ok=True)
    folder = tmp_path / "results"
    for plan in list(folder.glob("_plans/*")):
        facts = json.loads(pq.read_metadata(plan).metadata[b"xdoku"])
        source = facts["source"].replace("/tmp/xdoku", str(tmp_path))
        if facts["modified"]:
            os.utime(source, ns=(0, facts["modified"]))
        rename_for(source, plan)
    kept = contents(folder, "lines*")
    inputs = [tmp_path / "in", f"zip://a.txt::{tmp_path}/set.zip"]
    options = {"command": "count", "part_size": 2, "address": address}

    # One part was lost, one came from a zip with no hash, and one ignored the rule in its folder's name.
    assert cluster.run(inputs, folder, **options).parts_done == 3
    assert kept.items() < contents(folder).items()
    counts = answers(folder)["count"].to_list()
    assert sorted(counts, key=lambda count: count or 0) == [None, 1, 1, 1, 2, 48, 288]
    assert cluster.run(inputs, folder, **options).parts_skipped == 5


@pytest.fixture
def queens(tmp_path):
    shutil.copytree(STORED / "cover_v1", tmp_path, dirs_exist_ok=True)
    return tmp_path / "queens.dlx"


def test_a_finished_count_of_version_1_gives_its_total(address, queens):
    folder = queens.with_name("finished")
    assert cluster.count_covers(queens, folder, shards=4, address=address) == 92
    assert contents(folder) == contents(STORED / "cover_v1/finished")


def test_an_unfinished_count_of_version_1_is_counted_again(address, queens):
    folder = queens.with_name("unfinished")
    old = contents(folder, "shard-*")
    assert cluster.count_covers(queens, folder, shards=4, address=address) == 92
    plan = json.loads((folder / "_cover.json").read_text())
    assert plan["version"] == 2
    assert [json.loads(text)["cut"] for text in contents(folder, "shard-*").values()] == [plan["cut"]] * 4

    # A worker of the old run may still deliver.
    (folder / "shard-000001.json").write_bytes(old["shard-000001.json"].replace(b"24", b"1024"))
    assert cluster.count_covers(queens, folder, shards=4, address=address) == 92


def test_counts_of_two_cuts_are_never_added(address, queens):
    folder = queens.with_name("other")
    cluster.count_covers(queens, folder, shards=2, address=address)
    plan = json.loads((folder / "_cover.json").read_text())
    (folder / "_cover.json").write_text(json.dumps({**plan, "cut": "another"}))
    for number, count in (1, "90"), (2, "2"):
        (folder / f"shard-{number:06}.json").write_text(json.dumps({"count": count, "cut": "another"}))
    finished = contents(folder)
    assert cluster.count_covers(queens, folder, shards=2, address=address) == 92
    assert contents(folder) == finished

    shard = _shards.plan(_shards.Location.of(queens), _shards.Location.of(folder), 2)[0]
    with pytest.raises(ValueError, match="another version of xdoku"):
        _shards.count(shard, timeout=None)

    (folder / "shard-000002.json").unlink()
    assert cluster.count_covers(queens, folder, shards=2, address=address) == 92
