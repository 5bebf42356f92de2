"""The cluster's questions, inputs and folders. Its workers are threads here, so that they share memory://."""

import gzip
import logging
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import fsspec
import pandas as pd
import polars as pl
import pytest

import xdoku
from xdoku import _native, cluster
from xdoku._command import main

SMALL, SOLVED, DRAFT = "1..4....2......3", "1234341223414123", "12343412..4...2."
PUZZLES = (Path(__file__).parents[2] / "data/easy.txt").read_text().split()[:4]


def answers(folder):
    found = pl.read_parquet(folder)
    assert len(found) == len(pd.read_parquet(folder))
    return found.with_columns(pl.col("source").cast(pl.String)).sort("source", "row", maintain_order=True)


@pytest.mark.parametrize("question", _native.questions())
def test_every_question_gives_the_columns_of_its_table(address, tmp_path, question):
    source = tmp_path / "in.txt"
    source.write_text("\n".join([*PUZZLES[:2], PUZZLES[2][1:], "99" + PUZZLES[3][2:], PUZZLES[3]]))
    cluster.run(source, tmp_path / "out", command=question, address=address, part_size=2)
    assert answers(tmp_path / "out").drop("source").to_dict(as_series=False) == xdoku.table(question, source)


def test_options_reach_the_question_and_belong_to_the_job(address, tmp_path, capsys):
    source, folder = tmp_path / "in.txt", tmp_path / "out"
    source.write_text(f"{'.' * 16}\n{'.' * 16}\n")
    command = [str(source), "-o", str(folder), "--address", address, "--variant", "diagonal", "--box", "2x2"]
    assert main([*command, "--command", "solutions", "--with", "limit=50"]) == 0
    assert answers(folder)["row"].to_list() == [0] * 48 + [1] * 48
    assert main([*command, "--command", "solutions", "--with", "limit=5"]) == 2
    assert "differs in options" in capsys.readouterr().err
    assert main([*command, "--command", "unique", "-o", str(tmp_path / "other")]) == 1


@pytest.mark.parametrize("part_size", [1, 2, 9])
def test_verdicts_do_not_depend_on_the_part_size(address, tmp_path, part_size):
    puzzles = [*PUZZLES, "1G" + "." * 254, SMALL]
    pd.DataFrame({"id": range(6), "grid": puzzles}).to_parquet(tmp_path / "in.parquet", row_group_size=4)
    cluster.run(tmp_path / "in.parquet", tmp_path / "out", address=address, part_size=part_size)
    found = answers(tmp_path / "out")
    assert found["verdict"].to_list() == ["unique"] * 4 + ["malformed"] * 2
    assert found["puzzle"].to_list() == puzzles


def test_the_library_finds_a_parquet_files_rules_and_answers(address, tmp_path):
    boards = [[int(cell) for cell in line.replace(".", "0")] for line in (SMALL, "." * 16)]
    frame = pd.DataFrame({"solution": [SOLVED] * 2, "start": boards, "rules": [None, "diagonal"]})
    frame.to_parquet(source := tmp_path / "in.parquet")
    cluster.run(source, tmp_path / "counts", command="count", address=address)
    assert answers(tmp_path / "counts")["count"].to_list() == [1, 48]
    summary = cluster.run(source, tmp_path / "checks", command="compare", address=address)
    assert (summary.verdicts, summary.negative) == ({"agree": 1, "disagree": 1}, 1)


def test_a_rule_in_words_is_refused_unless_it_is_asked_as_read(address, tmp_path, capsys):
    source = tmp_path / "in.parquet"
    pd.DataFrame({"puzzle": [DRAFT], "ruleset": ["Corners are odd."]}).to_parquet(source)
    assert main([str(source), "-o", str(tmp_path / "out"), "--address", address]) == 2
    assert "1 refused" in capsys.readouterr().err
    assert main([str(source), "-o", str(tmp_path / "as-read"), "--address", address, "--as-read"]) == 0


def test_a_folder_stands_for_its_files_but_not_for_the_output(address, tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("a.txt", "deep/a.txt", ".hidden", "_SUCCESS"):
        (tmp_path / name).write_text(SMALL)
    assert cluster.run(tmp_path, tmp_path / "out", address=address) == cluster.Summary(2, 0, {"unique": 2})
    assert cluster.run(tmp_path, tmp_path / "out", address=address) == cluster.Summary(0, 2, {"unique": 2})


def test_remote_inputs_and_outputs(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    memory = fsspec.filesystem("memory")
    memory.pipe_file("/in/a.txt.gz", gzip.compress(f"{SMALL}\n{DRAFT}\n{SMALL}\n".encode()))
    pd.DataFrame({"puzzle": [SMALL]}).to_parquet("memory://in/b.parquet")
    options, verdicts = {"address": address, "part_size": 2}, {"unique": 3, "multiple": 1}
    assert cluster.run("memory://in", "memory://out", **options) == cluster.Summary(3, 0, verdicts)
    memory.rm(memory.glob("/out/a*1.parquet"))
    assert cluster.run("memory://in/", "memory://out", **options) == cluster.Summary(1, 2, verdicts)
    assert not list(tmp_path.iterdir())
    memory.get("/out", str(tmp_path / "copy"), recursive=True)
    assert answers(tmp_path / "copy")["source"].to_list() == ["memory://in/a.txt.gz"] * 3 + [
        "memory://in/b.parquet"
    ]
    memory.pipe_file("/in/a.txt.gz", SMALL.encode())
    with pytest.raises(ValueError, match="differs in bytes"):
        cluster.run("memory://in", "memory://out", **options)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["prose.txt"], "prose.txt:1: no puzzles"),
        (["cut.parquet"], "cut.parquet"),
        (["numbers.parquet"], "no puzzles found in the columns a, b"),
        (["empty"], "no files"),
        (["nowhere://bucket/x"], "nowhere"),
        (["good.txt", "-o", "nowhere://bucket/x"], "nowhere"),
        (["good.txt", "-o", "prose.txt"], "prose.txt"),
        (["good.txt", "--with", "limit=3"], "limit"),
        (["good.txt", "--command", "canonical", "--variant", "diagonal"], "1 refused"),
    ],
)
def test_trouble_is_one_line_and_status_2(address, tmp_path, monkeypatch, capfd, caplog, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("good.txt").write_text(SMALL)
    Path("prose.txt").write_text("nothing to see\n")
    Path("cut.parquet").write_bytes(b"PAR1 and no more")
    pd.DataFrame({"a": [1], "b": [2]}).to_parquet("numbers.parquet")
    Path("empty").mkdir()
    assert main(["-o", "out", "--address", address, *arguments]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    # At the level of information, the scheduler may log that the client left before a message reached it.
    traced = [record for record in caplog.records if record.exc_info and record.levelno > logging.INFO]
    assert words in line
    assert not traced
    assert not Path("nowhere:").exists()


@pytest.mark.parametrize("pattern", ["*.parquet", "_plans/*"])
def test_damage_to_the_folder_is_named(address, tmp_path, pattern):
    (source := tmp_path / "in.txt").write_text(SMALL)
    cluster.run(source, tmp_path / "out", address=address)
    next((tmp_path / "out").glob(pattern)).write_text("rubbish")
    with pytest.raises(ValueError, match="is damaged"):
        cluster.run(source, tmp_path / "out", address=address)


def test_the_command_says_when_dask_is_missing():
    script = (
        "import sys; sys.modules['distributed'] = None; from xdoku._command import main; sys.exit(main())"
    )
    ended = subprocess.run(
        [sys.executable, "-I", "-c", script, "a", "-o", "b"], capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 2
    assert ended.stderr.count("\n") == 1
    assert "`cluster` extra" in ended.stderr


def test_one_folder_holds_one_question_whatever_the_inputs(address, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(SMALL)
    cluster.run(tmp_path / "a.txt", tmp_path / "out", command="count", address=address)
    for other in {"command": "unique"}, {"command": "count", "limit": 1}:
        with pytest.raises(ValueError, match="differs in"):
            cluster.run(tmp_path / "b.txt", tmp_path / "out", address=address, **other)
    cluster.run(tmp_path / "b.txt", tmp_path / "out", command="count", address=address)
    assert answers(tmp_path / "out")["count"].to_list() == [1, 1]


def test_an_option_that_adds_a_column_needs_another_folder(address, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(DRAFT)
    cluster.run(tmp_path / "a.txt", tmp_path / "out", command="unique", address=address)
    with pytest.raises(ValueError, match="differs in options"):
        cluster.run(tmp_path / "b.txt", tmp_path / "out", command="unique", witness=True, address=address)


def test_shuffles_of_parquet_do_not_depend_on_the_cut(address, tmp_path):
    source = tmp_path / "in.parquet"
    pl.DataFrame({"puzzle": [SMALL] * 5, "label": [SOLVED] * 5}).write_parquet(source)
    options = {"n": 2, "seed": 7, "answer": "label"}
    cluster.run(source, tmp_path / "out", command="shuffle", address=address, part_size=2, **options)
    found = answers(tmp_path / "out")
    assert (found["puzzle"].to_list(), found["solution"].to_list()) == xdoku.shuffle(source, **options)


def test_ctrl_c_ends_a_local_cluster_with_one_line(tmp_path):
    source, folder = tmp_path / "in.txt", tmp_path / "out"
    # The second part would take for ever.
    source.write_text(f"{PUZZLES[0]}\n{'.' * 81}\n")
    # A test that runs in the background inherits an ignored signal.
    start = (
        "import signal as s, sys, xdoku._command as c; s.signal(2, s.default_int_handler); sys.exit(c.main())"
    )
    flags = ["--command", "count", "--part-size", "1", "--workers", "2"]
    command = [sys.executable, "-I", "-c", start, source, "-o", folder, *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as job:
        try:
            deadline = time.monotonic() + 120
            while not any(folder.glob("*.parquet")) and job.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            os.killpg(job.pid, signal.SIGINT)
            assert (
                job.communicate(timeout=120)[1] == "xdoku-cluster: interrupted; run it again to do the rest\n"
            )
            assert job.returncode == 130
        finally:
            if job.poll() is None:
                os.killpg(job.pid, signal.SIGKILL)
