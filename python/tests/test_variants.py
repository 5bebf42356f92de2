"""Strings that bring their own rules."""

import json

import numpy as np
import pytest

import xdoku

THERMOMETER = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4"
SOLVED = THERMOMETER + ".Cage~3~R2C3~R2C4.~R2C1_3~R2C3_1~R3C1_2~R3C2_1"


def test_a_string_brings_its_rules() -> None:
    assert xdoku.count(THERMOMETER) == 12


def test_a_plain_board_may_stand_among_variants() -> None:
    assert xdoku.solve([SOLVED, "1..4....2......3"]) == ["1234341221434321", "1234341223414123"]


def test_a_minimized_puzzle_keeps_its_rules() -> None:
    puzzle = xdoku.minimize(SOLVED)
    assert ".Thermo~" in puzzle
    assert xdoku.count(puzzle) == 1


def test_the_variants_have_names() -> None:
    assert xdoku.count("." * 16, variants=["disjoint"]) == 168
    assert xdoku.count("." * 16, variants=["anti-knight"]) == 24


def test_rule_text_is_refused_unless_it_is_asked_as_read() -> None:
    document = json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": "Corners are odd."})
    assert xdoku.count(document) == "refused"
    assert "as read, it is multiple" in str(xdoku.faults(document))
    assert xdoku.count(document, as_read=True) == 288


def test_a_refusal_is_never_taken_for_a_result(tmp_path) -> None:
    document = json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": "Corners are odd."})
    assert xdoku.solve(document) == xdoku.solutions(document) == "refused"
    assert xdoku.CODES[xdoku.count(np.array([document]))[0]] == "refused"
    (path := tmp_path / "puzzle.json").write_text(document)
    with pytest.raises(ValueError, match="can't hold"):
        xdoku.read(path)
    assert xdoku.count(xdoku.read(path, as_read=True)) == [288]
