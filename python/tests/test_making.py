"""Patterns, random jigsaws and booklets."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest

import xdoku

PUZZLE = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736"
SMALL = "1..4....2......3"
PATTERN = "....x.xx....x..x....x..x....xx.x...."


def shape_of(line):
    return "".join("." if cell == "." else "x" for cell in line)


def test_a_pattern_is_the_same_in_every_container(tmp_path):
    made = xdoku.generate(3, seed=1, pattern=PATTERN)
    assert {shape_of(line) for line in made} == {PATTERN}
    assert xdoku.unique(made) == ["unique"] * 3
    (tmp_path / "pattern.txt").write_text(made[0])
    mask = np.array([cell == "x" for cell in PATTERN]).reshape(6, 6)
    rows = [PATTERN[start : start + 6] for start in range(0, 36, 6)]
    for pattern in [made[0], mask, mask.tolist(), 5 * mask, rows, list(PATTERN), tmp_path / "pattern.txt"]:
        assert xdoku.generate(3, seed=1, pattern=pattern, threads=1) == made
    assert ((xdoku.generate(1, seed=1, pattern=mask, array=True)[0] > 0) == mask).all()


def test_a_pattern_takes_a_grade_and_keeps_its_own_rules():
    assert xdoku.grade(xdoku.generate(1, seed=1, pattern=PATTERN, grade="medium")) == ["medium"]
    (made,) = xdoku.generate(1, seed=1, pattern=".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R2C1_1~R3C3_1~R4C2_1")
    assert "Thermo" in made
    assert xdoku.unique(made) == "unique"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": "x" * 10 + "." * 71}, "17 or more"),
        ({"pattern": "x" * 63 + "." * 18}, "rows 8 and 9"),
        ({"pattern": "nothing"}, "pattern: "),
        ({"pattern": PATTERN, "symmetry": "mirror"}, "settles"),
        ({"spread": True}, "spread needs givens"),
        ({"regions": "random", "array": True}, "can't hold the maps"),
    ],
)
def test_what_can_not_be_made_is_an_error(options, message):
    with pytest.raises(ValueError, match=message):
        xdoku.generate(1, **options)


def test_a_short_spread_may_have_any_count():
    made = [xdoku.generate(1, seed, givens=(30, 33), spread=True)[0] for seed in range(20)]
    assert {81 - puzzle.count(".") for puzzle in made} == {30, 31, 32, 33}


def test_a_puzzle_that_takes_too_long_to_make_is_a_timeout():
    assert xdoku.generate(2, seed=1, size=25, timeout=0.01) == ["timeout"] * 2
    (board,) = xdoku.generate(1, seed=1, size=25, timeout=0.01, array=True)
    assert {xdoku.CODES[cell] for cell in board.flat} == {"timeout"}


def test_random_jigsaws_bring_their_maps():
    made = xdoku.generate(4, seed=1, size=6, regions="random")
    assert len({line.split()[1] for line in made}) == 4
    assert xdoku.unique(made) == ["unique"] * 4


def cards(text, kind):
    return ["".join(card.itertext()) for card in ET.fromstring(text).iter() if card.get("class") == kind]


def test_a_booklet_has_titles_grades_and_solutions(tmp_path):
    text = xdoku.booklet([PUZZLE] * 2, tmp_path / "a.svg", title="A & B", titles=["<i>\x07", None])
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == text
    assert "A &amp; B" in text
    grade, givens = xdoku.grade(PUZZLE), PUZZLE.replace(".", "")
    assert cards(text, "puzzle") == ["1 <i>\\u{7}" + grade + givens, "2" + grade + givens]
    assert cards(text, "solution")[1] == "2" + xdoku.solve(PUZZLE)


def test_a_booklet_takes_arrays_files_and_options(tmp_path):
    (tmp_path / "a.csv").write_text(f"title,puzzle\nFirst,{SMALL}\n")
    text = xdoku.booklet(tmp_path / "a.csv", paper="letter", solutions=False)
    assert text.startswith("<!DOCTYPE html>")
    assert "size: letter" in text
    assert cards(text, "puzzle")[0].startswith("1 First")
    assert not cards(text, "solution")
    boards = xdoku.generate(3, seed=1, size=4, array=True)
    assert len(cards(xdoku.booklet(boards, per_page=1, solutions=False), "page")) == 3


def test_a_booklet_tells_of_what_it_can_not_print():
    with pytest.warns(UserWarning, match="1 of the puzzles are malformed"):
        assert "4 cells, 16 expected" in cards(xdoku.booklet([SMALL, "1..4"]), "puzzle")[1]
    for wrong in [{"format": "csv"}, {"per_page": 5}, {"paper": "a9"}, {"titles": ["one", "two"]}]:
        with pytest.raises(ValueError):
            xdoku.booklet([SMALL], **wrong)


def test_several_grades_come_in_turn():
    made = xdoku.generate(4, seed=1, grade=["easy", "hard"])
    assert xdoku.grade(made) == ["easy", "hard"] * 2
    assert xdoku.generate(4, seed=1, grade="easy,hard") == made
    with pytest.raises(ValueError, match="at least one grade"):
        xdoku.generate(1, grade=[])


def test_new_puzzles_stay_clear_of_another_set(tmp_path):
    train = xdoku.generate(3, seed=1)
    made = xdoku.generate(4, seed=1, against=train)
    assert xdoku.audit(made, against=train)["clean"]
    assert made[3] == xdoku.generate(4, seed=1)[3]
    (tmp_path / "train.txt").write_text("\n".join(xdoku.solve(train)))
    assert xdoku.generate(4, seed=1, against=tmp_path / "train.txt") == made
    with pytest.raises(ValueError, match="no puzzles"):
        xdoku.generate(1, against=[])


def test_an_estimate_is_a_pair_or_a_verdict():
    count, error = xdoku.estimate_count("." * 36)
    assert 0 < error < count / 10
    assert abs(count - 28_200_960) < 3 * error
    assert xdoku.estimate_count(["." * 16, "11" + "." * 14]) == [(288, 0), "invalid"]
    assert xdoku.estimate_count(np.zeros((1, 4, 4), int))[0] == (288, 0)
