//! The explicit checks, and the rules that they follow.

use crate::common::*;

#[test]
fn each_check_looks_at_its_own_house_only() {
    let mut grid = Grid::empty(&Rules::classic());
    grid.set(4, 4, 5);
    let checks = |row, column| {
        [
            grid.is_valid_row(row, column, 5),
            grid.is_valid_column(row, column, 5),
            grid.is_valid_block(row, column, 5),
        ]
    };
    assert_eq!(checks(4, 0), [false, true, true]);
    assert_eq!(checks(0, 4), [true, false, true]);
    assert_eq!(checks(3, 5), [true, true, false]);
    assert_eq!([checks(4, 4), checks(0, 0)], [[true; 3]; 2]);
}

#[test]
fn a_board_is_valid_exactly_when_each_of_its_cells_passes_the_checks() {
    let mut random = Random::new(1, 0);
    let with = |variant| Rules::classic().with_variant(variant).unwrap();
    for rules in
        [Rules::classic(), plain(2, 3), plain(7, 7), with(Variant::Diagonal), with(Variant::AntiKing)]
    {
        let side = rules.shape().side();
        let mut valid = 0;
        for _ in 0..1000 {
            let mut grid = Grid::empty(&rules);
            let places: Vec<_> =
                (0..random.below(2 * side)).map(|_| (random.below(side), random.below(side))).collect();
            for &(row, column) in &places {
                grid.set(row, column, random.below(side) as u8 + 1);
            }
            let passes =
                places.iter().all(|&(row, column)| grid.is_valid_placement(row, column, grid[(row, column)]));
            assert_eq!(grid.is_valid(), passes, "{grid}");
            assert_eq!(grid.clash().is_none() && grid.breach().is_none(), passes, "{grid}");
            valid += usize::from(passes);
        }
        assert!((100..900).contains(&valid), "{valid} boards are valid");
    }
    for digit in 1..=9 {
        assert!(!Grid::new(&Rules::classic(), &[digit; 81]).unwrap().is_valid());
    }
    let grid: Grid = format!("5.....5{}", ".".repeat(74)).parse().unwrap();
    assert_eq!(grid.clash().unwrap().to_string(), "digit 5 twice in row 1 (r1c1, r1c7)");
}

#[test]
fn variants_add_their_houses() {
    let rules =
        Rules::classic().with_variant(Variant::Windoku).unwrap().with_variant(Variant::Diagonal).unwrap();
    let firsts = |kind| {
        rules
            .houses()
            .iter()
            .filter(|house| house.kind() == kind)
            .map(|house| house.cells()[0])
            .collect::<Vec<_>>()
    };
    assert_eq!((firsts(HouseKind::Diagonal), firsts(HouseKind::Window)), (vec![0, 8], vec![10, 14, 46, 50]));
    let mut grid = Grid::empty(&rules);
    grid.set(0, 0, 1);
    assert!(!grid.is_valid_variant(8, 8, 1));
    assert!(grid.is_valid_variant(8, 7, 1));
    assert!(Rules::new(Shape::new(2, 3).unwrap()).with_variant(Variant::Windoku).is_err());
}

#[test]
fn a_bad_map_names_its_fault() {
    let cause = |map: &str| {
        Rules::new(Shape::new(2, 2).unwrap())
            .with_regions(&map.chars().collect::<Vec<_>>())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(cause("AAABABBBCCDDCCD"), "bad region map: 15 cells, 16 expected");
    assert_eq!(cause("AAAAAABBCCDDCCDD"), "bad region map: region A has 6 cells, 4 expected");
    assert_eq!(cause("ABABABABCCDDCCDD"), "bad region map: region A is in pieces");
    assert_eq!(cause("AAAAAAAACCDDCCDD"), "bad region map: 3 regions, 4 expected");
}

#[test]
fn cells_that_do_not_fit_are_rejected() {
    assert_eq!(Grid::new(&Rules::classic(), &[0; 80]), Err(BoardError::CellCount(80, 81)));
    assert_eq!(
        Grid::new(&Rules::classic(), &[10; 81]).unwrap_err().to_string(),
        "value 10 at r1c1 in a 9x9 grid"
    );
}

#[test]
fn symbols_take_ranges_and_refuse_repeats() {
    assert_eq!("0-9A-F".parse::<Symbols>(), "0123456789ABCDEF".parse());
    assert!(["1123", "12", "1.34"].iter().all(|text| text.parse::<Symbols>().is_err()));
}

#[test]
fn boards_are_ordered_hashed_and_gathered_by_value() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let solution: Grid = SOLUTION.parse().unwrap();
    let diagonal = Rules::classic().with_variant("diagonal".parse().unwrap()).unwrap();
    let same_cells = Grid::new(&diagonal, puzzle.cells()).unwrap();
    assert!(puzzle < solution);
    assert!(puzzle.cmp(&same_cells).is_ne());
    assert!(solution.is_full());
    assert!(!puzzle.is_full());
    assert_eq!(std::collections::HashSet::from([&puzzle, &solution, &puzzle.clone(), &same_cells]).len(), 3);

    let both: Grids = [puzzle.clone(), solution].into_iter().collect();
    assert_eq!(Grids::from_cells(&Rules::classic(), both.cells()).unwrap().get(0), puzzle);
    assert_eq!(
        Grids::from_cells(&Rules::classic(), &both.cells()[1..]).err(),
        Some(BoardError::CellCount(80, 81))
    );
    assert_eq!("killer".parse::<Variant>().unwrap_err().to_string(), "there is no variant killer");
}
