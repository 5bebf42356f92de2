//! Estimates of the number of solutions, against known counts.

use xdoku_sudoku::make::estimate;

use crate::common::*;

#[test]
fn the_error_is_honest() {
    let empty = Grid::empty(&plain(2, 3));
    let errors_off = |seed| {
        let found = estimate(&mut Engine::default(), &empty, seed).unwrap();
        (found.count() - 28_200_960.0) / found.error()
    };
    let all: Vec<f64> = (0..20).map(errors_off).collect();
    let spread = (all.iter().map(|off| off * off).sum::<f64>() / 20.0).sqrt();
    assert!((0.6..1.5).contains(&spread), "{all:?}");
}

#[test]
fn other_boards_are_estimated_within_their_errors() {
    let with_clues: Grid = ".Shape~6x6.Thermo~R1C1~R1C2~R2C3.Cage~7~R4C4~R4C5".parse().unwrap();
    for (puzzle, count) in [(Grid::empty(&Rules::classic()), 6.670_903_752e21), (with_clues, 938_752.0)] {
        let found = estimate(&mut Engine::default(), &puzzle, 1).unwrap();
        assert!(!found.is_exact());
        assert!((found.count() - count).abs() < 3.0 * found.error(), "{found} for {count}");
        assert!(found.error() <= 0.1 * found.count());
    }
}

#[test]
fn few_solutions_are_counted() {
    let printed = |text: &str| {
        estimate(&mut Engine::default(), &text.parse().unwrap(), 0).map(|found| found.to_string())
    };
    assert_eq!(printed(PUZZLE), Ok("1 0".into()));
    assert_eq!(printed("................"), Ok("288 0".into()));
    assert_eq!(printed("123....4........"), Ok("0 0".into()));
    assert_eq!(printed("11.............."), Err(Verdict::Invalid));
    assert_eq!(printed(&".".repeat(625)), Err(Verdict::Refused));
}
