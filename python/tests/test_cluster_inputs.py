"""The cluster's inputs: links, partitions, and mocks of a web server and of an object store."""

import gzip
import http.server
import io
import threading
import zipfile

import fsspec
import pandas as pd
import pytest
from fsspec.implementations.memory import MemoryFileSystem
from test_cluster_jobs import DRAFT, SMALL, answers

from xdoku import cluster

EMPTY = "." * 16


@pytest.fixture
def site():
    """A web server that sends neither stamps nor ranges. It gives its URL and its files."""
    files = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in files else 404)
            self.send_header("Content-Length", str(len(files.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", files
        server.shutdown()


def as_text(puzzle):
    return f"puzzle,link\n{puzzle},http://127.0.0.1/about\n".encode()


def as_parquet(puzzle):
    stream = io.BytesIO()
    pd.DataFrame({"puzzle": [puzzle]}).to_parquet(stream, compression=None)
    return stream.getvalue()


@pytest.mark.parametrize("encode", [as_text, as_parquet])
def test_a_download_that_changes_but_keeps_its_size_is_noticed(address, site, tmp_path, encode):
    url, files = site
    files["/set"] = encode(SMALL)
    assert cluster.run(f"{url}/set", tmp_path, address=address) == cluster.Summary(1, 0, {"unique": 1})
    assert cluster.run(f"{url}/set", tmp_path, address=address) == cluster.Summary(0, 1, {"unique": 1})
    files["/set"] = encode(DRAFT)
    with pytest.raises(ValueError, match="differs in content"):
        cluster.run(f"{url}/set", tmp_path, address=address)


def test_a_zipped_file_that_changes_but_keeps_its_size_is_noticed(address, tmp_path):
    def run_on(puzzle):
        with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
            archive.writestr(zipfile.ZipInfo("data/a.txt"), puzzle)
        return cluster.run(f"zip://data::{tmp_path / 'set.zip'}", tmp_path / "out", address=address)

    assert run_on(SMALL) == cluster.Summary(1, 0, {"unique": 1})
    assert run_on(SMALL) == cluster.Summary(0, 1, {"unique": 1})
    with pytest.raises(ValueError, match="differs in content"):
        run_on(DRAFT)


def test_a_partitioned_folder_keeps_its_columns_and_its_rules(address, tmp_path):
    frame = pd.DataFrame({"puzzle": EMPTY, "rules": ["anti-knight", "diagonal", None], "count": "a/b"})
    frame.to_parquet(tmp_path / "in", partition_cols=["count", "rules"])
    (tmp_path / "in/rules=disjoint").mkdir()
    (tmp_path / "in/rules=disjoint/lines.txt").write_text(EMPTY)
    cluster.run(tmp_path / "in", tmp_path / "out", command="count", address=address)
    assert answers(tmp_path / "out").select("input_count", "rules", "count").rows() == [
        ("a/b", None, 288),
        ("a/b", "anti-knight", 24),
        ("a/b", "diagonal", 48),
        (None, "disjoint", 168),
    ]


def test_an_unknown_rule_in_a_folders_name_is_not_dropped(address, tmp_path):
    pd.DataFrame({"puzzle": [SMALL], "variant": "killer"}).to_parquet(
        tmp_path / "in", partition_cols=["variant"]
    )
    assert cluster.run(tmp_path / "in", tmp_path / "out", address=address).verdicts == {"malformed": 1}
    (tmp_path / "in/variant=killer/lines.txt").write_text(SMALL)
    with pytest.raises(ValueError, match="states a rule"):
        cluster.run(tmp_path / "in", tmp_path / "out", address=address)


def test_linked_folders_are_read_once(address, tmp_path):
    for name in ("in/v2", "elsewhere", "out"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "in/v2/a.txt").write_text(SMALL)
    (tmp_path / "elsewhere/b.txt").write_text(SMALL)
    for name, target in {"latest": "in/v2", "more": "elsewhere", "loop": "in", "results": "out"}.items():
        (tmp_path / "in" / name).symlink_to(tmp_path / target)
    for _ in range(2):
        cluster.run(tmp_path / "in", tmp_path / "out", address=address)
    expected = [str(tmp_path / "in" / name) for name in ("more/b.txt", "v2/a.txt")]
    assert answers(tmp_path / "out")["source"].to_list() == expected

    (tmp_path / "in/lost").symlink_to(tmp_path / "unmounted")
    with pytest.raises(OSError, match="lost"):
        cluster.run(tmp_path / "in", tmp_path / "out", address=address)


def test_what_describes_a_data_set_is_passed_over(address, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text(SMALL)
    (folder / "README.md").write_text(f"An example:\n\n{DRAFT}\n")
    (folder / "dataset_info.json").write_text('{"description": "Small puzzles"}')
    (folder / "notes.txt").write_text("Nothing to see here.\n")
    (folder / "empty.csv").touch()
    assert cluster.run(folder, tmp_path / "out", address=address) == cluster.Summary(1, 0, {"unique": 1})

    (folder / "b.txt.gz").write_bytes(gzip.compress(SMALL.encode())[:14])
    with pytest.raises((OSError, ValueError), match=r"b\.txt\.gz"):
        cluster.run(folder, tmp_path / "out", address=address)
    for name in ("a.txt", "b.txt.gz"):
        (folder / name).unlink()
    with pytest.raises(ValueError, match="no puzzles"):
        cluster.run(folder, tmp_path / "other", address=address)


class Bucket(MemoryFileSystem):
    """Lists the empty objects that consoles and Hadoop leave for each folder, as S3 does."""

    protocol = "bucket"

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(path.removeprefix("bucket://"))

    def find(self, path, **options):
        files = super().find(path, **options)
        folders = {path, *(file.rpartition("/")[0] for file in files)}
        return files + [folder + ending for folder in folders for ending in ("", "/", "/x_$folder$")]


def test_an_object_store_may_have_markers_and_any_name(address):
    fsspec.register_implementation("bucket", Bucket, clobber=True)
    fsspec.filesystem("bucket").pipe_file("/sets[a]/deep/b*.txt", SMALL.encode())
    for done in (1, 0):
        summary = cluster.run("bucket://sets[a]", "bucket://run[1]", address=address)
        assert summary == cluster.Summary(done, 1 - done, {"unique": 1})


def test_a_local_output_may_have_any_name(address, tmp_path):
    (tmp_path / "a[0].txt").write_text(SMALL)
    for done in (1, 0):
        summary = cluster.run(tmp_path, tmp_path / "run[1]", address=address)
        assert summary == cluster.Summary(done, 1 - done, {"unique": 1})


def test_an_input_that_moved_is_not_answered_twice(address, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/a.txt").write_text(SMALL)
    cluster.run(tmp_path / "old", tmp_path / "out", address=address)
    (tmp_path / "old").rename(tmp_path / "new")
    with pytest.raises(ValueError, match="from when it was"):
        cluster.run(tmp_path / "new", tmp_path / "out", address=address)
