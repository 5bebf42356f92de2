//! Within a version, a seed gives the same puzzles on every machine, with any solver and in batches of any size.

use xdoku_sudoku::make::{Generator, Symmetry, random_isomorph};

use crate::common::*;

/// The sum of what the seed gives. It is the same on every processor, and may be changed with the generator.
const CHECKSUM: u64 = 16_402_749_024_349_613_155;

/// A generator for each way to make a full grid, and for each way to dig one.
fn generators() -> Vec<Generator> {
    let on = |rules: Rules| Generator::new(&rules, 7);
    let with = |rules: Rules, variant| on(rules.with_variant(variant).unwrap());
    vec![
        on(Rules::classic()),
        on(Rules::classic()).with_symmetry(Symmetry::Diagonal),
        on(Rules::classic()).with_givens(22..=23),
        on(plain(2, 3)),
        on(plain(3, 4)).with_givens(70..=72).with_spread(true),
        with(Rules::classic(), Variant::Windoku),
        with(plain(2, 3), Variant::AntiKing),
        on(plain(2, 3)).with_random_regions(true),
        on(plain(2, 3)).with_pattern(&"....1.11....1..1....1..1....11.1....".parse().unwrap()),
    ]
}

fn made(generator: &Generator, engine: &mut Engine, numbers: std::ops::Range<u64>) -> Vec<Grid<'static>> {
    generator.generate(engine, numbers).unwrap().iter().map(|made| made.puzzle().clone()).collect()
}

#[test]
fn a_seed_gives_the_same_puzzles_however_they_are_searched() {
    let mut sum: u64 = 0;
    for generator in generators() {
        let expected = made(&generator, &mut Engine::default(), 0..3);
        assert_eq!(made(&generator, &mut Strategy::Dlx.into(), 2..3), expected[2..], "{generator:?}");
        for tuning in tunings() {
            let mut engine = Engine::new(Strategy::Sliced.solver(tuning));
            assert_eq!(made(&generator, &mut engine, 0..2), expected[..2], "{tuning:?}, {generator:?}");
        }
        for &digit in [&expected[0], &expected[1], &random_isomorph(&expected[2], 7, 1)]
            .map(Grid::cells)
            .concat()
            .iter()
        {
            sum = sum.wrapping_mul(31).wrapping_add(digit.into());
        }
    }
    assert_eq!(sum, CHECKSUM);
}
