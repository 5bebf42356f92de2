"""Every question, in every kind of container."""

import zipfile

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from test_puzzles import MIXED, PUZZLE, SOLUTION, VERDICTS, digits, rows

import xdoku

SMALL, SOLVED = "1..4....2......3", "1234341223414123"
DRAFT, BOTH = "12343412..4...2.", ["1234341221434321", "1234341223414123"]
CLASH = "11" + "." * 14
JIGSAW = "1112132233243444"


def test_solutions_and_witnesses():
    puzzles = [SMALL, DRAFT, "123....4........", CLASH, "1..4"]
    assert xdoku.solutions(puzzles) == [[SOLVED], BOTH, [], "invalid", "malformed"]
    assert xdoku.witnesses(puzzles) == [[], BOTH, [], "invalid", "malformed"]
    assert xdoku.solutions(DRAFT, limit=1) == BOTH[:1]
    assert xdoku.solutions(digits(DRAFT)) == list(map(digits, BOTH))
    assert xdoku.solutions(pa.array([DRAFT, CLASH])).to_pylist() == [BOTH, None]
    assert xdoku.witnesses(pl.Series([DRAFT, SMALL, CLASH])).to_list() == [BOTH, [], None]
    many, bad, one = xdoku.solutions(np.array([[0] * 16, digits(CLASH), digits(SMALL)]).reshape(3, 4, 4))
    assert len({board.tobytes() for board in many}) == 288
    assert many[0].shape == (4, 4)
    assert bad == "invalid"
    assert one[0].ravel().tolist() == digits(SOLVED)


def test_a_list_that_is_cut_short_is_a_timeout():
    assert xdoku.solutions(["." * 81, PUZZLE], timeout=0.05)[0] == "timeout"


def test_minimal_and_minimize():
    assert xdoku.minimal([SMALL, SOLVED, DRAFT]) == ["minimal", "redundant", "multiple"]
    dug, refused = xdoku.minimize([SOLVED, DRAFT], seed=3)
    assert (xdoku.minimal(dug), xdoku.solve(dug), refused) == ("minimal", SOLVED, "multiple")
    assert xdoku.minimize(digits(SOLVED), seed=3) == digits(dug)
    assert xdoku.minimize(list(SOLVED), seed=3) == list(dug)
    array = xdoku.minimize(np.array([digits(SOLVED), digits(DRAFT)]), seed=3)
    assert array[0].tolist() == digits(dug)
    assert xdoku.CODES[array[1, 0]] == "multiple"


def test_canonical():
    turned = np.array(digits(PUZZLE)).reshape(9, 9).T
    assert xdoku.canonical(turned).ravel().tolist() == digits(xdoku.canonical(PUZZLE))
    found = xdoku.table("canonical", [PUZZLE, "1" + "." * 255], size="any")
    assert found["verdict"] == ["valid", "refused"]
    assert found["fault"][0] is None
    assert "only plain" in found["fault"][1]
    assert xdoku.CODES[xdoku.canonical(np.zeros((1, 256), int))[0, 0]] == "refused"


@pytest.mark.parametrize(
    "kind", [list, pd.Series, pa.array, lambda lines: np.array(list(map(digits, lines)))]
)
def test_compare(kind):
    answers = [SOLVED, BOTH[0]]
    assert list(np.array(xdoku.compare(kind([SMALL] * 2), kind(answers)))) == ["agree", "disagree"]
    assert list(np.array(xdoku.compare(kind([SMALL] * 2), answers))) == ["agree", "disagree"]
    with pytest.raises(ValueError, match="1 puzzles, but 2 answers"):
        xdoku.compare(kind([SMALL]), answers)


def test_a_table_has_every_column():
    assert xdoku.table("count", [SMALL, DRAFT, "1..4"], limit=9) == {
        "row": [0, 1, 2],
        "puzzle": [SMALL, DRAFT, None],
        "verdict": ["unique", "multiple", "malformed"],
        "solution": [None] * 3,
        "count": [1, 2, None],
        "fault": [None, None, "4 cells, 16 expected"],
    }
    assert xdoku.table("solutions", [DRAFT, CLASH, SMALL])["row"] == [0, 0, 1, 2]
    assert xdoku.table("minimal", [SMALL, SOLVED])["redundant"][1].startswith("r1c1 r1c2")
    with pytest.raises(ValueError, match="no question guess"):
        xdoku.table("guess", SMALL)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series, pa.array])
def test_faults(kind):
    first, second = pa.array(xdoku.faults(kind([PUZZLE, PUZZLE[1:]])), from_pandas=True).to_pylist()
    assert (first, second) == (None, "80 cells, 81 expected")


def test_board_options(tmp_path):
    assert xdoku.unique([SMALL, PUZZLE], size="any") == ["unique"] * 2
    assert xdoku.unique([SMALL, PUZZLE], size=4) == ["unique", "malformed"]
    assert xdoku.solve("A..D....B......C", symbols="A-D") == "ABCDCDABBCDADABC"
    jigsaws = xdoku.count(f"{'.' * 16} {JIGSAW}")
    assert 0 < jigsaws < 288
    (tmp_path / "map.txt").write_text(JIGSAW)
    for regions in (
        JIGSAW,
        tmp_path / "map.txt",
        np.array(digits(JIGSAW)).reshape(4, 4) - 1,
        ["aaab", "acbb", "ccbd", "cddd"],
    ):
        assert xdoku.count("." * 16, regions=regions) == jigsaws
        assert xdoku.count(np.zeros(16), regions=regions) == jigsaws


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"sise": 4}, TypeError, "sise"),
        ({"size": "big"}, ValueError, "size"),
        ({"size": 9, "box": (2, 2)}, ValueError, "side of 4"),
        ({"box": (-2, 2)}, ValueError, "box"),
        ({"variants": 7}, TypeError, "variants"),
        ({"variants": ["killer"]}, ValueError, "killer"),
        ({"strategy": "luck"}, ValueError, "luck"),
        ({"timeout": 0}, ValueError, "timeout"),
        ({"limit": 0}, ValueError, "limit"),
        ({"regions": "1122"}, ValueError, "."),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        xdoku.count(SMALL, **options)


def test_generate_arrays_and_other_boards():
    array = xdoku.generate(3, seed=1, size=6, array=True)
    assert array.dtype == np.int8
    assert array.shape == (3, 6, 6)
    assert array.reshape(3, 36).tolist() == list(map(digits, xdoku.generate(3, seed=1, box=(2, 3))))
    made = xdoku.generate(2, regions=JIGSAW, symbols="A-D")
    assert xdoku.unique(made, regions=JIGSAW, symbols="A-D") == ["unique"] * 2
    assert xdoku.generate(0, array=True).shape == (0, 9, 9)


def test_files(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(
        f"id,quiz,solution\n1,{PUZZLE},{SOLUTION}\n2,{PUZZLE[1:]},\n3,{PUZZLE},{SOLUTION[::-1]}\n"
    )
    assert xdoku.read(str(path)) == [PUZZLE, None, PUZZLE]
    assert xdoku.read(path, column="solution")[0] == SOLUTION
    assert xdoku.faults(path) == [None, "line 3: 80 cells, 81 expected", None]
    assert xdoku.compare(path) == ["agree", "malformed", "disagree"]
    with pytest.raises(FileNotFoundError):
        xdoku.read(tmp_path / "missing")
    path.write_text("no puzzles here\n")
    with pytest.raises(ValueError, match=r"set\.csv:1: no puzzles"):
        xdoku.read(path)


def test_a_file_may_be_one_of_an_archive_and_in_an_old_encoding(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "sets.zip", "w") as archive:
        archive.writestr("train.txt", DRAFT)
        archive.writestr("test.csv", f"grille é,n\n{SMALL},1\n".encode("cp1252"))
    assert xdoku.read(path, member="test.csv", column="grille é", encoding="windows-1252") == [SMALL]


def test_reading_a_file_drops_no_rule(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(f"puzzle,regions\n{'.' * 16},{JIGSAW}\n")
    assert xdoku.count(xdoku.read(path)) == xdoku.count(path) == [xdoku.count("." * 16, regions=JIGSAW)]
    path.write_text(f"puzzle,rules\n{'.' * 16},diagonal\n")
    assert xdoku.count(path) == [48]
    with pytest.raises(ValueError, match="diagonal"):
        xdoku.read(path)


def test_the_first_board_settles_the_size():
    large = "1G" + "." * 254
    assert xdoku.validate([PUZZLE, large, PUZZLE]) == ["valid", "malformed", "valid"]
    assert xdoku.validate([large, PUZZLE]) == ["valid", "malformed"]


def test_many_puzzles_do_not_become_one_board():
    sparse = "1..............2"
    assert xdoku.unique([sparse] * 16) == xdoku.unique([digits(sparse)] * 16) == ["multiple"] * 16
    assert xdoku.unique(np.array([digits(sparse)] * 16)).shape == (16,)
    assert xdoku.unique(["." * 16] * 16) == ["multiple"] * 16
    assert xdoku.unique([SMALL] * 14 + ["9" * 16] * 2) == ["unique"] * 14 + ["malformed"] * 2
    for four in ([""] * 4, ["12", "x", "", None], [PUZZLE[:36]] * 3 + [PUZZLE], ["oops"] * 4):
        assert len(xdoku.validate(four)) == 4
    assert xdoku.unique([None] * 80 + [PUZZLE]) == ["malformed"] * 80 + ["unique"]


def test_one_board_stays_one():
    assert xdoku.unique(["1..4", "....", "2...", "...3"]) == "unique"
    assert xdoku.unique(rows(digits(PUZZLE))[:8]) == xdoku.unique(rows(digits(PUZZLE[1:]))) == "malformed"
    assert xdoku.validate([[1] + [0] * 15] + [[0] * 16] * 15) == "valid"
    assert xdoku.validate(["." * 16] * 16, size=16) == "valid"
    assert xdoku.validate(np.zeros((16, 16)), size=4).shape == (16,)


@pytest.mark.parametrize("blank", [-1, None, float("nan"), pd.NA])
def test_blanks_are_the_same_in_every_container(blank):
    cells = [digit or blank for digit in digits(PUZZLE)]
    assert xdoku.solve(cells) == xdoku.solve([cells])[0] == digits(SOLUTION)
    assert xdoku.solve(pd.Series([cells]))[0] == digits(SOLUTION)
    assert xdoku.unique(np.array([cells])).tolist() == ["unique"]
    assert xdoku.unique(pa.array([cells], from_pandas=True)).to_pylist() == ["unique"]


def test_a_mask_hides_its_cells():
    masked = np.ma.array([digits(SOLUTION)], mask=[[digit == 0 for digit in digits(PUZZLE)]])
    assert (
        xdoku.table("convert", masked)["puzzle"] == xdoku.table("convert", list(masked))["puzzle"] == [PUZZLE]
    )


def test_zero_beside_minus_one_is_not_guessed():
    from_zero = [digit - 1 for digit in digits(SMALL)]
    assert xdoku.faults(np.array(from_zero)) == "beside other blanks and with no 4, 0 could be a digit"
    assert xdoku.unique(from_zero) == "malformed"


@pytest.mark.parametrize("kind", [pa.array, pl.Series, pd.Series])
def test_a_columns_type_does_not_depend_on_its_verdicts(kind):
    def type_of(puzzles):
        solved = xdoku.solve(puzzles)
        return solved.type if kind is pa.array else solved.dtype

    assert type_of(kind([digits(CLASH)])) == type_of(kind([digits(SMALL)]))
    assert type_of(kind([CLASH])) == type_of(kind([SMALL])) == type_of(kind([SMALL])[:0])


@pytest.mark.parametrize(
    "kind",
    [
        list,
        pd.Series,
        pl.Series,
        lambda items: pd.Series(items, dtype=object),
        lambda items: pa.array(["skipped", *items])[1:],
        lambda items: pa.array(items, pa.string_view()),
        lambda items: pa.array(items).dictionary_encode(),
        lambda items: pa.chunked_array([items[:5], [], items[5:]], pa.large_string()),
    ],
)
def test_long_columns_keep_their_order(kind):
    bad = [SMALL, CLASH, None, "é"]
    assert (
        list(np.array(xdoku.solve(kind(bad * 3500)))) == [SOLVED, "invalid", "malformed", "malformed"] * 3500
    )
    assert list(np.array(xdoku.unique(kind(MIXED)))) == VERDICTS


def test_large_boards_outgrow_the_room_for_their_column():
    puzzles = ["1G" + "." * 254, None] * 3
    assert xdoku.solve(pa.array(puzzles)).to_pylist() == xdoku.solve(puzzles)


def test_odd_items_are_malformed():
    circle = []
    circle.append(circle)
    odd = [circle, object(), {1: 2}, 3.5, "\ud800", [["\ud800"]], True]
    assert xdoku.solve([*odd, PUZZLE.encode()]) == ["malformed"] * len(odd) + [SOLUTION]


@pytest.mark.parametrize("dtype", ["u2", ">u4", "u8"])
def test_the_largest_unsigned_number_is_no_blank(dtype):
    array = np.array([digits(SMALL)] * 2, dtype)
    array[1, 1] = np.iinfo(dtype).max
    assert xdoku.unique(array).tolist() == ["unique", "malformed"]


def test_a_failed_or_blank_answer_never_passes_for_a_good_one():
    failed = np.full((2, 16), -1)
    assert xdoku.unique(failed.tolist()) == xdoku.unique(list(failed)) == ["malformed"] * 2
    puzzles = xdoku.generate(2, seed=1, array=True)
    assert list(xdoku.compare(puzzles, np.zeros_like(puzzles))) == ["disagree"] * 2
