//! New puzzles' grids have the statistics of all grids.

use crate::common::*;

/// The rectangles of two digits in two blocks.
fn rectangles(grid: &Grid) -> usize {
    let shape = grid.shape();
    let side = shape.side();
    let cells = grid.cells();
    let mut count = 0;
    for (group, apart, along) in [(shape.block_rows(), side, 1), (shape.block_columns(), 1, side)] {
        for line in 0..side {
            for other in line / group * group..line {
                let mut under = [0; 17];
                for place in 0..side {
                    let [upper, lower] =
                        [line, other].map(|line| usize::from(cells[line * apart + place * along]));
                    under[upper] = lower;
                    count += usize::from(under[lower] == upper);
                }
            }
        }
    }
    count
}

/// Whether the three blocks of a band, or of a stack, have the same sets of digits in their lines.
fn is_pure(grid: &Grid, band: usize, [apart, along]: [usize; 2]) -> bool {
    let triad = |line: usize, block: usize| -> DigitSet {
        (0..3).map(|place| grid.cells()[(3 * band + line) * apart + (3 * block + place) * along]).collect()
    };
    triad(0, 0) == triad(1, 1) || triad(0, 0) == triad(2, 1)
}

fn mean(grids: &[Grid], measure: impl Fn(&Grid) -> usize) -> f64 {
    grids.iter().map(measure).sum::<usize>() as f64 / grids.len() as f64
}

/// The margins are four standard errors, and the rounding of the known figures.
#[test]
fn classic_grids_have_the_pure_bands_and_the_rectangles_of_all_grids() {
    let grids = full_grids(&Rules::classic(), 100_000);
    assert!(grids.iter().step_by(50).all(|grid| grid.is_full() && grid.is_valid()));
    for steps in [[9, 1], [1, 9]] {
        for band in 0..3 {
            let share = mean(&grids, |grid| is_pure(grid, band, steps).into());
            assert!((share - 0.036).abs() < 0.0029, "{share} of band {band} are pure");
        }
    }
    let average = mean(&grids, rectangles);
    assert!((average - 11.58).abs() < 0.05, "{average} rectangles");
    // No digit favours a cell.
    for cell in [0, 40, 80] {
        assert!((mean(&grids, |grid| grid.cells()[cell].into()) - 5.0).abs() < 0.035);
    }
}

#[test]
fn small_grids_have_the_rectangles_of_all_grids() {
    for (rules, first_row) in [(plain(2, 2), "1234"), (plain(2, 3), "123456")] {
        let start: Grid = format!("{first_row:.<0$}", rules.shape().area()).parse().unwrap();
        let mut engine = Engine::default();
        let all: Vec<Grid> = engine.answer(&start, Goal::list(100_000)).solutions().collect();
        let ours = mean(&full_grids(&rules, 10_000), rectangles);
        assert!((ours - mean(&all, rectangles)).abs() < 0.2, "{ours} rectangles");
    }
}
