//! The puzzles in the order that every contender meets them, and the judging of answers.

use std::ops::Range;

use xdoku_base::random::{Random, random_order};
use xdoku_sudoku::board::{Grid, Grids, Shape, Symbols};
use xdoku_sudoku::make::random_isomorph;
use xdoku_sudoku::notation::draw::{draw_iss, draw_line};
use xdoku_sudoku::solve::{Engine, Goal, Strategy, Verdict};

use super::controls::controls;
use crate::bench::fault::{Fault, FaultKind};
use crate::bench::settings::{Mode, Settings};

/// The cells of 65,536 classic puzzles. A small file gets this many in isomorphs, and no more are solved at a time.
pub(super) const CELLS: usize = 81 << 16;
/// The controls lie among this many first places, so that even a check that is cut short meets them.
const PLACES_WITH_CONTROLS: usize = 100;

#[derive(Clone, Copy)]
enum Origin {
    File(usize),
    Control(usize),
}

/// A ring of puzzles: after the last *place* comes the first again.
pub(super) struct Workload<'a> {
    file: &'a Grids,
    controls: Vec<Grid<'static>>,
    settings: &'a Settings,
    /// For each place: where its puzzle comes from.
    origins: Vec<Origin>,
    /// For as many places as have been needed so far: the puzzle, and its verdict by `auto`.
    placed: Grids,
    truths: Vec<Verdict>,
    /// For each of those places: the last solution that passed the checks, so that it need not pass them again.
    verified: Vec<u8>,
    referee: Engine,
}

impl<'a> Workload<'a> {
    /// The file in its own order, or a sample of it, with controls mixed in.
    pub fn for_checking(file: &'a Grids, settings: &'a Settings) -> Self {
        let mut sample = random_order(file.len(), settings.seed);
        sample.truncate(settings.check.max(1));
        sample.sort_unstable();
        let mut origins: Vec<Origin> = sample.into_iter().map(Origin::File).collect();
        let controls = controls(file, settings);
        let mut random = Random::new(settings.seed, 2);
        for control in 0..controls.len() {
            origins
                .insert(1 + random.below(origins.len().min(PLACES_WITH_CONTROLS)), Origin::Control(control));
        }
        Self::new(file, controls, origins, settings)
    }

    /// The file in a random order, so that every stretch is a fair sample.
    pub fn for_timing(file: &'a Grids, settings: &'a Settings) -> Self {
        let copies = if settings.shuffle { CELLS.div_ceil(file.cells().len()) } else { 1 };
        let origins =
            random_order(file.len(), settings.seed).repeat(copies).into_iter().map(Origin::File).collect();
        Self::new(file, Vec::new(), origins, settings)
    }

    fn new(
        file: &'a Grids,
        controls: Vec<Grid<'static>>,
        origins: Vec<Origin>,
        settings: &'a Settings,
    ) -> Self {
        Self {
            file,
            controls,
            settings,
            origins,
            placed: Grids::new(file.rules()),
            truths: Vec::new(),
            verified: Vec::new(),
            referee: Engine::default(),
        }
    }

    /// The number of places.
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn shape(&self) -> Shape {
        self.file.rules().shape()
    }

    /// What each solver is asked.
    pub fn goal(&self) -> Goal {
        let goal = if self.settings.mode == Mode::First { Goal::ANY } else { Goal::UNIQUE };
        goal.with_timeout(Some(self.settings.puzzle_timeout()))
    }

    /// The index in the file of the puzzle at a place. `None` for a control.
    pub fn index(&self, place: usize) -> Option<usize> {
        match self.origins[place % self.len()] {
            Origin::File(index) => Some(index),
            Origin::Control(_) => None,
        }
    }

    /// The puzzles at these places. Only places that have been asked for here can be judged.
    pub fn batch(&mut self, places: Range<usize>) -> Grids {
        let mut fresh = Grids::new(self.file.rules());
        for place in self.placed.len()..places.end.min(self.len()) {
            let puzzle = match self.origins[place] {
                Origin::File(index) => self.file.get(index),
                Origin::Control(control) => self.controls[control].borrowed(),
            };
            let puzzle = if self.settings.shuffle {
                random_isomorph(&puzzle, self.settings.seed, place as u64)
            } else {
                puzzle
            };
            fresh.push(&puzzle);
            self.placed.push(&puzzle);
        }
        self.verified.resize(self.placed.cells().len(), 0);
        let goal = self.thorough_goal();
        self.truths.extend(self.referee.run(&fresh, goal).iter().map(|answer| answer.verdict()));

        let mut batch = Grids::new(self.file.rules());
        places.for_each(|place| batch.push(&self.placed.get(place % self.len())));
        batch
    }

    /// Whether an answer is right. `None` if the solver or the referee gave up, so that there is no telling.
    ///
    /// A solution must pass the `is_valid_*` checks. A verdict must be that of `auto` or, failing that, of a strategy
    /// that shares no search with it.
    pub fn is_right(&mut self, place: usize, verdict: Verdict, solution: Option<&[u8]>) -> Option<bool> {
        let place = place % self.len();
        let wants_solution = self.settings.mode == Mode::First;
        match solution {
            Some(cells) if !self.is_solution(place, cells) => return Some(false),
            None if wants_solution && verdict.is_solvable() => return Some(false),
            _ => {}
        }
        if verdict == Verdict::Timeout || self.truths[place] == Verdict::Timeout {
            return None;
        }
        let agrees = |truth: Verdict| {
            if wants_solution || !truth.is_solvable() {
                verdict.is_solvable() == truth.is_solvable()
            } else {
                verdict == truth
            }
        };
        if agrees(self.truths[place]) {
            return Some(true);
        }
        let other = if self.file.rules().has_constraints() { Strategy::Backtrack } else { Strategy::Dlx };
        let second_opinion =
            Engine::from(other).answer(&self.placed.get(place), self.thorough_goal()).verdict();
        Some(second_opinion != Verdict::Timeout && agrees(second_opinion))
    }

    fn is_solution(&mut self, place: usize, cells: &[u8]) -> bool {
        let puzzle = self.placed.get(place);
        let area = puzzle.shape().area();
        let verified = &mut self.verified[place * area..][..area];
        if cells == verified && cells[0] != 0 {
            return true;
        }
        let is_solution = Grid::new(puzzle.rules(), cells).is_ok_and(|grid| grid.is_solution_of(&puzzle));
        if is_solution {
            verified.copy_from_slice(cells);
        }
        is_solution
    }

    /// A solver's fault on the puzzle at a place.
    pub fn fault(&mut self, kind: FaultKind, place: usize, received: String) -> Fault {
        let goal = Goal::SOLVE.with_timeout(self.thorough_goal().timeout());
        let puzzle = self.placed.get(place % self.origins.len());
        let truth = self.referee.answer(&puzzle, goal);
        let expected = match (truth.verdict(), truth.solution()) {
            (Verdict::Unique, Some(solution)) => format!("unique, with the solution {solution}"),
            (Verdict::Multiple, Some(solution)) => format!("multiple, with solutions such as {solution}"),
            (verdict, _) => verdict.to_string(),
        };
        let mut text = Vec::new();
        if write_puzzle(&mut text, &puzzle).is_err() {
            text = puzzle.to_string().into();
        }
        let puzzle = String::from_utf8_lossy(&text).into();
        Fault { kind, index: self.index(place), puzzle, expected, received, stderr: String::new() }
    }

    /// The referee has ten times as long as a contender.
    fn thorough_goal(&self) -> Goal {
        self.goal().with_timeout(Some(self.settings.puzzle_timeout().saturating_mul(10)))
    }
}

/// Writes a puzzle as an outside program gets it, without a line end. The error says why ISS text can't hold it.
pub(super) fn write_puzzle(out: &mut Vec<u8>, puzzle: &Grid) -> Result<(), String> {
    if puzzle.rules().has_constraints() {
        return draw_iss(out, puzzle).map_err(|error| error.to_string());
    }
    draw_line(out, puzzle, &Symbols::default());
    Ok(())
}

/// What a solver did with some places.
#[derive(Default)]
pub(super) struct Judged {
    /// The puzzles of the file, and the controls, that it is known to have got right.
    pub checked: usize,
    pub controls: usize,
    pub timeouts: usize,
    pub guesses: u64,
    pub unguessed: u64,
}

impl Judged {
    pub fn count_right(&mut self, workload: &Workload, place: usize) {
        match workload.index(place) {
            Some(_) => self.checked += 1,
            None => self.controls += 1,
        }
    }
}
