//! What the tests share.

use std::path::Path;

pub use xdoku_base::random::Random;
pub use xdoku_base::simd::SimdLevel;
pub use xdoku_sudoku::board::*;
use xdoku_sudoku::make::Generator;
pub use xdoku_sudoku::solve::*;

pub const PUZZLE: &str = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736";
pub const SOLUTION: &str =
    "952684371743521698186793425835417269429368517617259843278136954364975182591842736";

pub fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())].clone()
}

/// The rules of a board with blocks of this height and width.
pub fn plain(rows: usize, columns: usize) -> Rules {
    Rules::new(Shape::new(rows, columns).unwrap())
}

/// The generator's first full grids.
pub fn full_grids(rules: &Rules, count: u64) -> Vec<Grid<'static>> {
    let area = rules.shape().area();
    let generator = Generator::new(rules, 1).with_givens(area..=area).with_spread(true);
    let made = generator.generate(&mut Engine::default(), 0..count).unwrap();
    made.iter().map(|made| made.solution().clone()).collect()
}

/// Boards that keep at least `percent` of a full grid. Each gets up to `most_changes` more digits, which may be wrong,
/// or pencil marks.
pub fn parts_of_grids(rules: &Rules, count: usize, percent: usize, most_changes: usize) -> Grids {
    let shape = rules.shape();
    let mut random = Random::new(1, 0);
    let full = full_grids(rules, 3);
    Grids::from_iter((0..count).map(|_| {
        let mut board = pick(&mut random, &full);
        let kept = percent + random.below(25);
        (0..shape.area()).filter(|_| random.below(100) >= kept).for_each(|cell| board.put(cell, 0));
        for _ in 0..random.below(most_changes + 1) {
            let cell = shape.cell(random.below(shape.area()));
            let (row, column) = (cell.row(), cell.column());
            let digit = random.below(shape.digits()) as u8 + 1;
            match random.below(8) {
                0 => board.set(row, column, digit),
                1..=4 => board.forbid(row, column, digit),
                _ if board.is_valid_placement(row, column, digit) => board.set(row, column, digit),
                _ => {}
            }
        }
        board
    }))
}

pub fn in_repository(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

/// The first lines of a bundled data set.
pub fn bundled(name: &str, count: usize) -> Vec<String> {
    in_repository(&format!("data/{name}")).lines().take(count).map(String::from).collect()
}

pub fn parsed(lines: &[impl AsRef<str>]) -> Grids {
    lines.iter().map(|line| line.as_ref().parse::<Grid>().unwrap()).collect()
}

/// A tuning for each SIMD level that the processor has.
pub fn tunings() -> impl Iterator<Item = Tuning> {
    SimdLevel::ALL.iter().filter_map(|&level| Tuning::default().with_simd(level))
}

/// Each puzzle's verdict, count and solutions.
pub fn outcomes(engine: &mut Engine, puzzles: &Grids, goal: Goal) -> Vec<(Verdict, u64, Vec<Grid<'static>>)> {
    let owned = |answer: Answer| {
        (answer.verdict(), answer.count(), answer.solutions().map(Grid::into_owned).collect())
    };
    engine.run(puzzles, goal).iter().map(owned).collect()
}

/// A solver that misreads the first cell.
pub struct Careless;

impl Solver for Careless {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let changed = puzzles.iter().map(|mut puzzle| {
            puzzle.set(0, 0, puzzle[(0, 0)] % 9 + 1);
            puzzle
        });
        Strategy::Dlx.solver(Tuning::default()).search(&changed.collect(), answers);
    }
}
