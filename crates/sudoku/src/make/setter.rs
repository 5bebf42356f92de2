//! New puzzles with clues of their own: killers, thermos, kropkis and arrows.
//!
//! Clues are drawn on a random full grid, and a [`Judge`] says where they leave doubt. A killer's cages are then cut
//! again there. Any other puzzle gets a given there, and in the end loses each given that it can do without.

mod cages;
mod dots;
mod judge;
mod lines;

use std::ops::RangeInclusive;

use xdoku_base::random::Random;

use super::fill::Filler;
use super::{ClueKind, Draw, GenerateError, Generated, Generator, Symmetry};
use crate::board::{Constraint, Grid, Shape};
use crate::rate::{Band, Grade};
use crate::solve::Engine;
use cages::Cages;
use judge::Judge;

/// The full grids that are tried for one puzzle.
const MAX_GRIDS: usize = 200;
/// The same for a killer, times its cells, since a large grid is cut many times over.
const CELLS_FOR_A_KILLER: usize = 3200;
/// The grids that are tried for a kropki that needs no givens, before one with some will do.
const GRIDS_FOR_DOTS_ALONE: usize = 40;
/// The times that cages are cut again on one grid, for each cell.
const CUTS_PER_CELL: usize = 4;

/// One puzzle in the making.
struct Setter {
    random: Random,
    judge: Judge,
    symmetry: Symmetry,
    /// The ratings that it is to have, if that matters.
    band: Option<Band>,
}

impl Generator {
    /// The puzzle of one draw. With a band it is made with those ratings in mind, but may still miss them.
    pub(super) fn set(
        &self,
        kind: ClueKind,
        engine: &Engine,
        draw: Draw,
        band: Option<Band>,
    ) -> Result<Generated, GenerateError> {
        self.check_clues(kind)?;
        let counts = self.spread_counts()?;
        let givens = match self.count_of(draw, &counts) {
            Some(count) => count..=count,
            None => self.givens.clone(),
        };
        // With the kind and the band in the key, runs with one seed and other such settings have other grids.
        let purpose = [kind as u8 + 1, band.map_or(0, |band| band.max().tenths()), *givens.start() as u8, 1];
        let key = [self.seed, u32::from_le_bytes(purpose).into(), draw.round];
        let mut setter = Setter {
            random: Random::keyed(key, draw.number),
            judge: Judge::new(&self.rules, kind, band, engine),
            symmetry: self.symmetry,
            band,
        };
        let mut filler = Filler::new(&self.rules, engine);
        let most_grids = match kind {
            ClueKind::Killer => CELLS_FOR_A_KILLER / self.rules.shape().area(),
            _ => MAX_GRIDS,
        };
        for tried in 0..most_grids {
            let grid = self.full_grid(&mut setter.random, &mut filler)?;
            let may_need_givens = kind != ClueKind::Kropki || tried >= GRIDS_FOR_DOTS_ALONE;
            let Some(solution) = setter.add_clues(kind, &grid, may_need_givens)? else { continue };
            let (puzzle, is_minimal) = match kind {
                ClueKind::Killer => (Grid::empty(solution.rules()), true),
                _ => setter.add_givens(&solution)?,
            };
            let needed = puzzle.givens();
            if let Some(puzzle) = setter.filled_up(puzzle, &solution, &givens) {
                let is_minimal = is_minimal && puzzle.givens() == needed;
                return Ok(Generated::new(puzzle, solution, is_minimal));
            }
        }
        Err(GenerateError::NoClues(kind.name(), most_grids))
    }

    pub(super) fn check_clues(&self, kind: ClueKind) -> Result<(), GenerateError> {
        let shape = self.rules.shape();
        let refuse = |cause: String| {
            Err(GenerateError::Unfit(format!("no {} puzzles can be made: {cause}", kind.name())))
        };
        if self.pattern.is_some() {
            refuse("a pattern keeps its own rules".into())
        } else if !shape.is_ordinary() || shape.value_of(1) != 1 || !self.rules.has_houses() {
            refuse("clues are drawn only on one square grid with the digits from 1 to its side".into())
        } else if shape.side() > Constraint::MAX_SIDE {
            refuse(format!("constraints need a side of at most {}", Constraint::MAX_SIDE))
        } else {
            self.check_givens()
        }
    }
}

impl Setter {
    /// The grid with clues among its rules. `None` if no good ones were found for it.
    fn add_clues(
        &mut self,
        kind: ClueKind,
        grid: &Grid,
        may_need_givens: bool,
    ) -> Result<Option<Grid<'static>>, GenerateError> {
        let clues = match kind {
            ClueKind::Killer => return self.cut_cages(grid),
            ClueKind::Thermo => lines::thermometers(grid, &mut self.random),
            ClueKind::Arrow => lines::arrows(grid, &mut self.random),
            ClueKind::Kropki => dots::all_of(grid, &mut self.random),
        };
        if clues.is_empty() {
            return Ok(None);
        }
        let solution = with_clues(grid, &clues);
        if may_need_givens {
            return Ok(Some(solution));
        } else if self.judge.doubt(&Grid::empty(solution.rules()), &solution)?.is_some() {
            return Ok(None);
        }
        self.thin_out(grid, clues).map(Some)
    }

    /// Cuts the grid into cages, and cuts them again where the judge is in doubt.
    fn cut_cages(&mut self, grid: &Grid) -> Result<Option<Grid<'static>>, GenerateError> {
        let sizes = cage_sizes(grid.shape(), self.band);
        let mut cages = Cages::new(grid, self.symmetry, sizes, &mut self.random);
        let mut best: Option<(Cages, judge::Doubt)> = None;
        for _ in 0..CUTS_PER_CELL * grid.shape().area() {
            let solution = with_clues(grid, &cages.constraints());
            let Some(doubt) = self.judge.doubt(&Grid::empty(solution.rules()), &solution)? else {
                return Ok(Some(solution));
            };
            best.take_if(|(_, least)| doubt.candidates <= least.candidates);
            let (nearest, doubt) = best.get_or_insert((cages, doubt));
            cages = nearest.cut_again(&doubt.cells, doubt.rival.as_deref(), &mut self.random);
        }
        Ok(None)
    }

    /// Takes clues away from a puzzle that needs no givens, for as long as it is too easy for the band.
    fn thin_out(&mut self, grid: &Grid, mut clues: Vec<Constraint>) -> Result<Grid<'static>, GenerateError> {
        self.random.shuffle(&mut clues);
        for index in (0..clues.len()).rev() {
            if clues.len() == 1 || self.band.is_none_or(|band| self.judge.has_reached(band)) {
                break;
            }
            let clue = clues.remove(index);
            let solution = with_clues(grid, &clues);
            if self.judge.doubt(&Grid::empty(solution.rules()), &solution)?.is_some() {
                clues.push(clue);
            }
        }
        Ok(with_clues(grid, &clues))
    }

    /// Givens that leave the judge in no doubt, and whether they are known to be minimal.
    fn add_givens(&mut self, solution: &Grid) -> Result<(Grid<'static>, bool), GenerateError> {
        let orbits = self.symmetry.orbits(solution.shape());
        let mut puzzle = Grid::empty(solution.rules());
        let mut added: Vec<&[usize]> = Vec::new();
        while let Some(doubt) = self.judge.doubt(&puzzle, solution)? {
            let cell = doubt.cells[self.random.below(doubt.cells.len())];
            let orbit = orbits.iter().find(|orbit| orbit.contains(&cell)).expect("each cell has an orbit");
            orbit.iter().for_each(|&cell| puzzle.put(cell, solution.cells()[cell]));
            added.push(orbit);
        }
        let mut is_minimal = true;
        for orbit in added {
            let mut trial = puzzle.clone();
            orbit.iter().for_each(|&cell| trial.put(cell, 0));
            match self.judge.doubt(&trial, solution)? {
                None => puzzle = trial,
                Some(doubt) => is_minimal &= doubt.rival.is_some() && orbit.len() == 1,
            }
        }
        Ok((puzzle, is_minimal))
    }

    /// The puzzle with givens added until there are enough. `None` if there are too many.
    fn filled_up(
        &mut self,
        mut puzzle: Grid<'static>,
        solution: &Grid,
        givens: &RangeInclusive<usize>,
    ) -> Option<Grid<'static>> {
        if puzzle.givens() < *givens.start() {
            let mut orbits = self.symmetry.orbits(solution.shape());
            orbits.retain(|orbit| puzzle.cells()[orbit[0]] == 0);
            self.random.shuffle(&mut orbits);
            for orbit in orbits {
                if puzzle.givens() < *givens.start() && puzzle.givens() + orbit.len() <= *givens.end() {
                    orbit.iter().for_each(|&cell| puzzle.put(cell, solution.cells()[cell]));
                }
            }
        }
        givens.contains(&puzzle.givens()).then_some(puzzle)
    }
}

fn with_clues(grid: &Grid, clues: &[Constraint]) -> Grid<'static> {
    grid.under(&grid.rules().with_pieces(grid.rules().constraints().iter().chain(clues)))
}

/// The sizes that a cage is grown to, each as often as it is listed. Larger cages make a harder puzzle.
fn cage_sizes(shape: Shape, band: Option<Band>) -> &'static [usize] {
    match (band.map(|band| band.max().grade()), shape.side()) {
        (Some(Grade::Easy), _) | (_, ..=4) => &[2, 2, 2, 3],
        (Some(Grade::Medium), _) | (None, ..=6 | 10..) => &[2, 2, 2, 3, 3, 4],
        (Some(Grade::Hard) | None, _) | (_, ..=6) => &[2, 2, 2, 3, 3, 3, 4, 4, 5],
        (Some(Grade::Expert | Grade::Extreme), _) => &[2, 2, 3, 3, 3, 4, 4, 4, 5, 5],
    }
}
