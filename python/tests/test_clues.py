"""Making, rating, minimizing and repairing puzzles with cages, lines and dots."""

import pytest

import xdoku


@pytest.mark.parametrize(
    ("kind", "item"), [("killer", ".Cage~"), ("thermo", ".Thermo~"), ("kropki", "Dot~"), ("arrow", ".Arrow~")]
)
def test_new_puzzles_have_clues_of_their_own(kind: str, item: str) -> None:
    puzzles = xdoku.generate(3, seed=1, size=6, variants=kind)
    assert all(item in puzzle for puzzle in puzzles)
    assert xdoku.minimal(puzzles) == ["minimal"] * 3
    assert xdoku.generate(3, seed=1, size=6, variants=[kind], threads=1) == puzzles


def test_killers_are_graded_and_explained() -> None:
    puzzles = xdoku.generate(2, seed=1, variants="killer,diagonal", grade="easy,hard")
    assert all("Diagonal" in puzzle for puzzle in puzzles)
    assert xdoku.grade(puzzles) == ["easy", "hard"]
    assert xdoku.explain(puzzles[0], next=True)[0]["technique"] == "cage combination"


def test_what_does_not_go_with_clues_is_refused() -> None:
    with pytest.raises(ValueError, match="not both killer and arrow"):
        xdoku.generate(1, variants=["arrow", "killer"])
    with pytest.raises(ValueError, match="an array can't hold"):
        xdoku.generate(1, variants="killer", array=True)


def test_minimize_drops_clues_when_asked() -> None:
    [dots] = xdoku.generate(1, seed=1, size=6, variants="kropki")
    lean = xdoku.minimize(dots, clues=True)
    assert lean.count("Dot") < xdoku.minimize(dots).count("Dot")
    assert xdoku.solve(lean) == xdoku.solve(dots)


def test_a_conflict_names_its_rules() -> None:
    drafts = [".Shape~4x4.Cage~2~R1C1~R1C2", ".Shape~4x4.Thermo~R2C2~R3C2~R4C2.~R2C2_3", "11" + "." * 14]
    assert xdoku.conflicts(drafts) == ["cage r1c1", "r2c2, thermometer r2c2", "r1c1 r1c2"]
