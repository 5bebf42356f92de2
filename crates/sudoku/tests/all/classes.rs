//! The key that tells isomorphs on any board, against canonical forms and against disguises.

use std::collections::{HashMap, HashSet};

use xdoku_sudoku::make::{Class, Classes, canonical, class_key, random_isomorph};

use crate::common::*;

fn thinned(grid: &Grid<'static>, givens: usize, random: &mut Random) -> Grid<'static> {
    let mut puzzle = grid.clone();
    for cell in random.order(grid.cells().len()).into_iter().skip(givens) {
        puzzle.put(cell, 0);
    }
    puzzle
}

#[test]
fn keys_are_equal_exactly_when_canonical_forms_are() {
    let mut random = Random::new(1, 0);
    for (rules, count) in [(plain(2, 2), 600), (plain(2, 3), 200), (plain(3, 3), 30)] {
        let area = rules.shape().area();
        let mut key_of = HashMap::new();
        for grid in full_grids(&rules, count) {
            // Nearly empty boards and nearly full ones are often isomorphs, and are the hardest to tell apart.
            let any = random.below(area);
            let givens = pick(&mut random, &[0, 1, 2, 3, 4, any, area - 2, area - 1, area]);
            let puzzle = thinned(&grid, givens, &mut random);
            let key = class_key(&puzzle);
            assert_eq!(*key_of.entry(canonical(&puzzle).unwrap()).or_insert(key), key, "{puzzle}");
        }
        assert_eq!(key_of.values().collect::<HashSet<_>>().len(), key_of.len());
        assert!(key_of.len() < count as usize * 9 / 10);
    }
}

#[test]
fn no_disguise_changes_a_key_and_any_other_change_does() {
    let with = |variant| Rules::classic().with_variant(variant).unwrap();
    let jigsaw = Rules::classic()
        .with_regions(b"111122333111222333114222233444455563444556666745555669777888669777888999778889999");
    let mut random = Random::new(2, 0);
    let mut keys = HashSet::new();
    for rules in [
        plain(3, 4),
        plain(1, 11),
        plain(4, 4),
        plain(5, 5),
        with(Variant::Diagonal),
        with(Variant::Windoku),
        jigsaw.unwrap(),
    ] {
        let area = rules.shape().area();
        for grid in full_grids(&rules, 3) {
            let mut marked = thinned(&grid, area / 3, &mut random);
            let unmarked = marked.clone();
            marked.forbid(0, 0, 1);
            for puzzle in [unmarked, marked, thinned(&grid, area - 1, &mut random), grid] {
                let key = class_key(&puzzle);
                assert!(keys.insert(key), "{puzzle}");
                for number in 0..3 {
                    assert_eq!(class_key(&random_isomorph(&puzzle, 3, number)), key, "{puzzle}");
                }
            }
        }
    }
}

#[test]
fn no_disguise_changes_the_key_of_a_very_regular_grid() {
    let cyclic = |side: usize| -> Vec<u8> {
        (0..side * side).map(|cell| ((cell / side + cell % side) % side + 1) as u8).collect()
    };
    let cyclic_grids = [5, 7, 11].map(|side| Grid::new(&plain(1, side), &cyclic(side)).unwrap().into_owned());
    let small_grids =
        [plain(2, 3), plain(1, 5), plain(1, 6)].into_iter().flat_map(|rules| full_grids(&rules, 60));
    for grid in small_grids.chain(cyclic_grids) {
        for number in 0..3 {
            assert_eq!(class_key(&random_isomorph(&grid, 3, number)), class_key(&grid), "{grid}");
        }
    }
}

#[test]
fn a_turned_board_is_an_isomorph_if_its_rules_turn_with_it() {
    let key = |text: &str| class_key(&format!(".Shape~6x6{text}").parse().unwrap());
    let diagonals = ".Diagonal~1.Diagonal~-1";
    assert_eq!(key(&format!("{diagonals}.~R1C1_1~R1C2_2")), key(&format!("{diagonals}.~R6C6_4~R6C5_3")));
    assert_ne!(key(&format!("{diagonals}.~R1C1_1~R1C2_2")), key(&format!("{diagonals}.~R1C3_1~R1C2_2")));
    assert_eq!(key(".AntiKnight.~R1C2_1"), key(".AntiKnight.~R6C5_2"));
    assert_ne!(key(".AntiKnight.~R1C2_1"), key(".AntiKnight.~R1C1_1"));

    let killer = key(".Cage~7~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1");
    assert_eq!(key(".Cage~7~R6C6~R6C5.Thermo~R5C6~R4C6.~R6C6_1"), killer);
    assert_ne!(key(".Cage~7~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_2"), killer);
    assert_ne!(key(".Cage~6~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1"), killer);
    assert_ne!(key(".Cage~7~R1C1~R1C2.Thermo~R3C1~R2C1.~R1C1_1"), killer);
}

#[test]
fn classic_puzzles_share_a_class_exactly_when_they_share_a_canonical_form() {
    let mut random = Random::new(2, 0);
    let mut forms = HashSet::new();
    let mut classes = Classes::default();
    for grid in full_grids(&Rules::classic(), 200) {
        let any = random.below(82);
        let givens = pick(&mut random, &[2, 3, 8, 17, 24, 24, 30, any, any, 81]);
        let puzzle = thinned(&grid, givens, &mut random);
        assert_eq!(classes.insert(Class::of(&puzzle)), forms.insert(canonical(&puzzle).unwrap()), "{puzzle}");
        for number in 0..4 {
            assert!(classes.contains(&Class::of(&random_isomorph(&puzzle, 5, number))), "{puzzle}");
        }
    }
    assert!((150..195).contains(&forms.len()));
}
