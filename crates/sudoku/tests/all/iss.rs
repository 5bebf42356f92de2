//! What the Interactive Sudoku Solver's items mean, and how they are written. The counts are that program's own.

use xdoku_sudoku::notation::iss::text_of;

use crate::common::*;
use crate::random_rules::{base64, regex};

fn grid(text: &str) -> Grid<'static> {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn count(text: &str) -> u64 {
    Engine::default().answer(&grid(text), Goal::count(u64::MAX)).count()
}

#[test]
fn each_item_has_its_count() {
    for (text, expected) in [
        ("4x4.Lunchbox~2~R1C1~R2C2~R3C3", 24),
        ("4x4.SumLine~5~R1C1~R1C2~R2C3~R3C3", 48),
        ("4x4.SumLine~5~R1C1~R1C2~R2C3~R3C3~LOOP", 48),
        ("4x4.HiddenSkyscraper~R1~2~1", 24),
        ("4x4.NumberedRoom~C2~3~2", 24),
        ("4x4.LookAndSay~2103~R1C1~R2C3~R3C2", 24),
        ("4x4.ContainExact~1_2~R1C1~R2C3~R3C2", 36),
        ("4x4.ValueIndexing~R1C1~R1C2~R2C3~R3C3~R3C4", 72),
        ("4x4.EqualSum~R1C1~R2C2~-~R3C3~-~R4C1~R4C4", 4),
        ("4x4.RellikCage~4~R1C1~R3C3", 72),
        ("4x4.EqualityCage~R1C1~R3C3", 72),
        ("4x4.CountDistinct~R1C1~R2C3~R3C2~R4C4", 72),
        ("4x4.CountingCircles~R1C1~R2C3~R3C2~R4C4~R1C4", 6),
        ("4x4.FullRank~R1~6~", 9),
        ("4x4.FullRank~R1~5~.FullRankTies~any", 27),
        ("4x4.FullRankTies~none", 96),
        ("4x4~5.AntiTaxicab", 2948),
        ("2x3~9.GlobalEntropy", 55404),
        ("2x3~0-8.GlobalMod", 55404),
        ("3x2~9.DutchFlatmates", 90642),
        ("4x4.Or.~R1C1_1~R2C2_2.And.X~R1C1~R1C2.End.Cage~~R1C1~R3C3.End", 222),
        ("4x4.Or.End", 0),
        ("4x4.Replicate~Z~R1C2.GreaterThan~R1C2~R2C2.End", 8),
        ("4x4~0-3.Skyscraper~R1~2~.XSum~C2~4~.BlackDot~R3C3~R3C4", 2),
        ("4x4~5.Sandwich~3~R1.RegionSameValues", 192),
        ("4x4~6.NoBoxes.RegionSameValues.~R1C1_6~R2C2_5", 192),
        ("4x6.Cage~7~R1C1~R2C4.~R1C2_1~R1C3_2~R2C1_3~R4C4_4", 2560),
        ("2x2~0-3~Raw.Sum~4~R1C1~R1C2~R2C2", 48),
        ("2x4~16.PillArrow~2~R1C1~R1C2~R1C3~R1C4.~R2C1_16~R2C2_15~R2C3_14", 1320),
        ("4x4.NoBoxes.Jigsaw~0001022122212221.RegionSumLine~R1C1~R2C2~R3C3~R3C4~R4C4", 0),
        ("4x4.SearchPriority~5~R1C1", 288),
        ("4x4.NFA~SQs8xV8Vd68I4PVem8IA~_a~R1C1~R2C2~-~R3C3~R4C1", 60),
        ("4x4.NFA~ROb4Ar6o~_~R1C1~R2C3~~R4C4", 90),
        ("4x4.Regex~%5B12%5D%2E%2A4~R1C1~R2C3~R3C3", 36),
    ] {
        assert_eq!(count(&format!(".Shape~{text}")), expected, "{text}");
    }
}

#[test]
fn a_pattern_matches_what_it_should() {
    let matches = |pattern: &str, digits: &str| {
        let cells: String = (1..=digits.len()).map(|column| format!("~R1C{column}")).collect();
        let mut board = grid(&format!(".Shape~9x9~0-11~Raw.Regex~{}{cells}", regex(pattern)));
        for (column, digit) in digits.chars().enumerate() {
            board.set(0, column, 1 + digit.to_digit(12).unwrap() as u8);
        }
        board.is_valid()
    };
    for (pattern, good, bad) in [
        ("12|3", "12 3", "1 13 123"),
        ("(12*)?3", "3 13 1223", "23 113"),
        ("1{2}2{1,}3{0,2}", "112 1122233", "12 11 112333"),
        ("(1|)(2?){2}0", "0 10 220 1220", "2220 110"),
        ("[^1-3a][9-B]+", "09 bab", "19 a9 0 48"),
        ("(.{2})+1{0}", "55 1234", "5 121"),
    ] {
        assert!(good.split(' ').all(|digits| matches(pattern, digits)), "{pattern}");
        assert!(!bad.split(' ').any(|digits| matches(pattern, digits)), "{pattern}");
    }
}

#[test]
fn what_is_too_large_or_undefined_is_refused_by_name() {
    let pattern = |pattern: &str| format!(".Regex~{}~R1C1", regex(pattern));
    let many_states = base64([(1, 2), (15, 4), (0, 4), (1, 16), (0, 16), (0, 1), (1, 1), (5000, 16)]);
    for (text, cause) in [
        (pattern(".{99999999999999999999999}"), "more than 4096 states"),
        (pattern("(((){999}){999}){999}"), "more than 4096 states"),
        (pattern("(.?){2000}"), "250000 moves"),
        (pattern(&"(".repeat(9999)), "64 deep"),
        (pattern(&format!("1{}", "*".repeat(9999))), "64 deep"),
        (pattern("(1"), "lacks a )"),
        (pattern("[]"), "no digit of the board"),
        (pattern("0"), "no digit of the board"),
        (pattern("(.?){600}") + &"~R1C1".repeat(200), "more than 20000000"),
        (format!(".NFA~{many_states}~_~R1C1"), "more than 4096 states"),
        (".NFA~Vg~_~R1C1".into(), "cut short"),
        (".NFA~~_~R1C1~-~R1C2".into(), "no move between"),
        (".Replicate~_".repeat(20) + ".And.End" + &".End".repeat(20), "256 KiB"),
        (".Or".repeat(9999), "32 deep"),
        (".Replicate~AE.X~R1C1~R1C2.End".into(), "a copy of R1C2 is off the board"),
        (".Replicate~D.Sandwich~3~R1.End".into(), "can't be copied"),
        (".Or.~R1C1_1".into(), "Or: it has no End"),
        (".~R1C1_1.End".into(), "no group is open"),
        (".Or.AntiKnight.End".into(), "a rule of the whole board"),
        (".StrictXV.Or.X~R1C1~R1C2.End".into(), "StrictXV: it is not defined"),
        (".Shape~4x4~~Raw.Sandwich~3~R1".into(), "Raw board"),
        (".Shape~4x4~5.FullRank~R1~3~".into(), "as many digits as rows"),
        (".Shape~4x4~2-5".into(), "start at 0 or 1"),
        (".Shape~4x4.Jigsaw~0001112222223333".into(), "regions of 4 cells"),
        (".Sum~3~VA.Var~A".into(), "Var: this rule is not supported"),
        (".ChaosConstruction".into(), "ChaosConstruction"),
        (".Shape~9x9~0-9.Doppelganger".into(), "Doppelganger"),
        (".ConnectedValues~~1".into(), "ConnectedValues"),
    ] {
        let error = text.parse::<Grid>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text:.60} gave {error}");
    }
}

#[test]
fn rules_keep_their_short_names() {
    for text in [
        "9x9.StrictKropki.WhiteDot~R1C1~R1C2.BlackDot~R5C5~R6C5",
        "9x9.StrictKropki.AntiConsecutive",
        "6x6~0-5.StrictXV.V~R1C1~R1C2",
        "6x6~9.RegionSize~9.DisjointSets",
        "6x6~9.RegionSameValues",
        "4x6.NoBoxes.Jigsaw~111122112222333344334444",
        "4x4~0-3~Raw.LookAndSay~1203~R1C1~R1C2",
        "16x16.Sandwich~5~R12.XSum~C16~~9",
        "4x4.FullRankTies~any.Or.FullRank~R1~3~.And.EqualSum~R1C1~-~R2C2~R3C3.~R1C1_3_4.End.End",
        "4x4.Regex~MS4q~R1C1~R1C2~~R2C2~R3C2",
    ] {
        let text = format!(".Shape~{text}");
        assert_eq!(text_of(&grid(&text)), text);
    }
}

#[test]
fn only_what_that_program_accepts_is_written() {
    for (text, written) in [
        (".LittleKiller~3~R4C1", ".Sum~3~R4C1"),
        (".LittleKiller~9~R4C4", ".LittleKiller~9~R1C1"),
        (".Between~R1C1~R1C2", ""),
        (".Quad~R1C1~1.Quad~R1C1~2", ".Quad~R1C1~1.ContainAtLeast~2~R1C1~R1C2~R2C1~R2C2"),
        (".XSum~R1~3~.XSum~R1~5~", ".XSum~R1~3~.And.XSum~R1~5~.End"),
        (".Entropic~R1C1~R1C2~R1C3", ".PairX~emH~_Entropic~R1C1~R1C2~R1C3"),
        (".Sum~1_=_150_-1~R1C1~R1C2", ".Sum~1_=_100_50_-1~R1C1~R1C1~R1C2"),
        (".PillArrow~2~R1C1~R1C3~R2C1", ".Sum~0_=_-10_-1_1~R1C1~R1C3~R2C1"),
    ] {
        assert_eq!(text_of(&grid(&format!(".Shape~4x4{text}"))), format!(".Shape~4x4{written}"));
    }
}

/// That program misses these, since it sizes a filling as if the digits started at 1.
#[test]
fn a_sandwich_from_zero_may_have_any_filling() {
    // The column has 0 and 3 at its ends in 4 of its 24 orders.
    assert_eq!(count(".Shape~4x4~0-3.Sandwich~3~C3"), 288 * 4 / 24);
}
