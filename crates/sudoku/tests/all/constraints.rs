//! The solver for cages, lines and dots against `backtrack`, which knows only the explicit checks.

use crate::common::*;
use xdoku_sudoku::make::{Generator, minimize, redundant_givens};

/// Writes random rules as the Interactive Sudoku Solver's text.
struct Setter {
    random: Random,
    side: usize,
}

impl Setter {
    fn name(&self, (row, column): (usize, usize)) -> String {
        format!("~R{}C{}", row + 1, column + 1)
    }

    /// A walk that does not cross itself. Its steps are along rows and columns unless it may go `diagonally`.
    fn walk(&mut self, length: usize, diagonally: bool) -> String {
        let mut cells = vec![(self.random.below(self.side), self.random.below(self.side))];
        while cells.len() < length {
            let (row, column) = cells[cells.len() - 1];
            let is_next = |&(r, c): &(usize, usize)| {
                let down = r.abs_diff(row);
                let across = c.abs_diff(column);
                !cells.contains(&(r, c))
                    && if diagonally { down.max(across) == 1 } else { down + across == 1 }
            };
            let next: Vec<_> =
                (0..self.side * self.side).map(|i| (i / self.side, i % self.side)).filter(is_next).collect();
            if next.is_empty() {
                return self.walk(length, diagonally);
            }
            cells.push(pick(&mut self.random, &next));
        }
        cells.into_iter().map(|cell| self.name(cell)).collect()
    }

    fn number(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most + 1 - least)
    }

    fn rule(&mut self, kind: &str) -> String {
        let side = self.side;
        let length = self.number(2, 4);
        let line = self.walk(length, true);
        let house = format!("{}{}", pick(&mut self.random, &["R", "C"]), self.number(1, side));
        let total = self.number(length * (length + 1) / 2, length * side - 1);
        let arguments = match kind {
            "Cage" => format!("~{}{line}", pick(&mut self.random, &[0, total, total, total])),
            "Sum" => format!("~{}_=_2_-1_1{}", self.number(1, 2 * side), self.walk(3, true)),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => self.walk(2, false),
            "Whisper" | "Lockout" => format!("~{}{}", self.number(1, 3), self.walk(length + 1, true)),
            "Modular" => format!("~{}{}", self.number(2, 3), self.walk(length + 1, true)),
            "Between" | "DoubleArrow" | "Zipper" | "Entropic" | "RegionSumLine" => {
                self.walk(length + 1, true)
            }
            // Neighbours mostly share a house, and so could not be equal.
            "Palindrome" => (0..length).map(|_| self.walk(1, true)).collect(),
            "PillArrow" => {
                let row = self.number(0, side - 2);
                let cells = [(row, 0), (row, 1), (row, 2), (row + 1, 2), (row + 1, 3), (row, 3)];
                format!("~2{}", cells.map(|cell| self.name(cell)).concat())
            }
            "SameValues" => format!("~2{}{}", self.walk(length - 1, true), self.walk(length - 1, true)),
            "ContainAtLeast" => {
                format!("~{}_{}{}", self.number(1, side), self.number(1, side), self.walk(4, true))
            }
            "LittleKiller" => {
                let row = self.number(1, side - 1);
                format!("~{}~R{row}C1", self.number(2, side - 1) * (side + 1 - row))
            }
            "Sandwich" => format!("~{}~{house}", self.number(0, side)),
            "XSum" => format!("~{house}~{}~", self.number(1, side * (side + 1) / 2)),
            "Skyscraper" => format!("~{house}~~{}", self.number(1, 4)),
            "Indexing" => format!("~{}{}", pick(&mut self.random, &["R", "C"]), self.walk(1, true)),
            "Pair" | "PairX" => {
                let letters = b"fv3-_9_7_";
                let key: String =
                    (0..side * side / 6).map(|_| char::from(pick(&mut self.random, letters))).collect();
                format!("~{key}~_{line}")
            }
            "Diagonal" => pick(&mut self.random, &["~1", "~-1"]).into(),
            "AntiKnight" | "AntiKing" | "AntiConsecutive" | "StrictXV" | "StrictKropki" => String::new(),
            _ => line,
        };
        format!(".{kind}{arguments}")
    }
}

const KINDS: &str = "Cage Sum AllDifferent WhiteDot BlackDot X V GreaterThan Thermo Arrow PillArrow DoubleArrow Whisper \
    Renban Palindrome Between Lockout RegionSumLine Zipper Entropic Modular ContainAtLeast SameValues LittleKiller \
    Sandwich XSum Skyscraper Indexing Pair PairX Diagonal AntiKnight AntiKing AntiConsecutive StrictXV StrictKropki";

/// Every solution, in order.
fn solutions(engine: &mut Engine, puzzle: &Grid) -> Vec<Grid<'static>> {
    let mut all: Vec<_> =
        engine.answer(puzzle, Goal::list(100_000)).solutions().map(Grid::into_owned).collect();
    all.sort();
    all
}

#[test]
fn every_rule_has_the_solutions_that_its_check_allows() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    let kinds: Vec<&str> = KINDS.split_whitespace().collect();
    let mut seldom_solved = Vec::new();
    for (seed, &kind) in (0..).zip(&kinds) {
        let mut solved = 0;
        for (round, (side, kept)) in
            [(4, 0), (6, 9), (6, 9), (6, 9), (9, 32)].repeat(4).into_iter().enumerate()
        {
            let mut setter = Setter { random: Random::new(100 * seed + round as u64, 0), side };
            let companion = if round % 2 == 0 { kind } else { pick(&mut setter.random, &kinds[..30]) };
            if side == 4 && [kind, companion].contains(&"Entropic") {
                continue;
            }
            let text = format!(".Shape~{side}x{side}{}{}", setter.rule(kind), setter.rule(companion));
            let mut puzzle: Grid = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
            // The givens come from a solution if one is found, and else from a plain grid, which the reference can refute.
            let plain = Grid::empty(&Rules::new(puzzle.shape()));
            let is_hard = side == 9 && ["StrictKropki", "AntiConsecutive"].contains(&kind);
            let full = [&puzzle, &plain][usize::from(is_hard)..]
                .iter()
                .find_map(|board| engine.answer(board, Goal::ANY).solution().map(Grid::into_owned));
            while puzzle.givens() < kept {
                let place = (setter.random.below(side), setter.random.below(side));
                puzzle.set(place.0, place.1, full.as_ref().unwrap()[place]);
            }
            let found = solutions(&mut engine, &puzzle);
            assert!(found == solutions(&mut reference, &puzzle), "{text} with {puzzle}");
            assert!(found.iter().all(|solution| solution.is_solution_of(&puzzle)), "{text}");
            solved += usize::from(!found.is_empty());
        }
        seldom_solved.extend((solved < 2 && !kind.starts_with("Strict")).then_some(kind));
    }
    assert!(seldom_solved.is_empty(), "hardly a board had a solution with {seldom_solved:?}");
}

#[test]
fn sums_that_follow_from_cages_lose_no_solution() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    let mut random = Random::new(1, 0);
    let rules = Rules::new(Shape::new(2, 3).unwrap());
    for made in Generator::new(&rules, 1).generate(&mut engine, 0..25).unwrap() {
        // Each cell joins the cage above it or to its left, if that does not hold its digit.
        let digits = made.solution().cells();
        let mut cages = Vec::<Vec<usize>>::new();
        for cell in 0..36 {
            let neighbour = cell - pick(&mut random, &[1, 6]).min(cell);
            let has_room = |cage: &&mut Vec<usize>| {
                cage.contains(&neighbour)
                    && cage.len() < 4
                    && cage.iter().all(|&other| digits[other] != digits[cell])
            };
            match cages.iter_mut().find(has_room) {
                Some(cage) => cage.push(cell),
                None => cages.push(vec![cell]),
            }
        }
        let written = |cage: &Vec<usize>| {
            let cells: String =
                cage.iter().map(|cell| format!("~R{}C{}", cell / 6 + 1, cell % 6 + 1)).collect();
            format!(".Cage~{}{cells}", cage.iter().map(|&cell| digits[cell]).sum::<u8>())
        };
        let text = ".Shape~6x6".to_owned() + &cages[2..].iter().map(written).collect::<String>();
        let puzzle: Grid = text.parse().unwrap();
        let found = solutions(&mut engine, &puzzle);
        assert!(found.iter().any(|solution| solution.cells() == digits), "{text}");
        assert!(found == solutions(&mut reference, &puzzle), "{text}");
    }
}

#[test]
fn a_restart_counts_no_solution_twice() {
    // Long little killers make contradictions early.
    let text = ".Shape~6x6.LittleKiller~12~R1C1.LittleKiller~25~R2C1.AntiKing.~R1C2_6";
    let puzzle: Grid = text.parse().unwrap();
    let mut engine = Engine::default();
    let mut found = solutions(&mut engine, &puzzle);
    let count = found.len();
    found.dedup();
    assert_eq!(found.len(), count);
    let with_first = |digit| {
        let mut part = puzzle.clone();
        part.set(5, 0, digit);
        engine.answer(&part, Goal::count(u64::MAX)).count() as usize
    };
    assert_eq!((1..=6).map(with_first).sum::<usize>(), count);
}

#[test]
fn no_strategy_ignores_a_constraint() {
    let puzzle: Grid = ".Shape~4x4.Thermo~R1C4~R1C3~R1C2~R1C1".parse().unwrap();
    let broken: Grid = ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C1_1~R1C2_3".parse().unwrap();
    for mut engine in
        Strategy::ALL.iter().map(|&strategy| strategy.into()).chain([Engine::new(Box::new(Careless))])
    {
        assert_eq!(engine.answer(&puzzle, Goal::count(1000)).count(), 288 / 24);
        assert_eq!(engine.answer(&puzzle, Goal::SOLVE).solution().unwrap().to_string(), "4321123421433412");
        assert_eq!(engine.answer(&broken, Goal::UNIQUE).verdict(), Verdict::Invalid);
    }
    assert_eq!(broken.breach().unwrap().to_string(), "cage r1c1 totals 4, not 3");
}

#[test]
fn puzzles_are_made_for_every_variant_of_the_whole_board() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    for variant in [Variant::AntiKnight, Variant::AntiKing, Variant::NonConsecutive, Variant::Disjoint] {
        let rules = Rules::new(Shape::new(2, 3).unwrap()).with_variant(variant).unwrap();
        let made = Generator::new(&rules, 1).generate(&mut engine, 0..4).unwrap();
        let puzzles: Grids = made.iter().map(|made| made.puzzle().clone()).collect();
        for made in &made {
            assert_eq!(solutions(&mut reference, made.puzzle()), [made.solution().clone()], "{variant:?}");
        }
        assert!(
            redundant_givens(&mut reference, &puzzles, None).into_iter().all(|spare| spare == Ok(Vec::new()))
        );
        let full: Grids = made.iter().map(|made| made.solution().clone()).collect();
        assert_eq!(minimize(&mut engine, &full, 1, None), minimize(&mut reference, &full, 1, None));
    }
}
