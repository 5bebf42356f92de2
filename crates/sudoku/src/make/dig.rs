//! Asking whether givens can go, for many puzzles in step, so that each question is one lane of a batch.
//!
//! A given can go if the puzzle has no solution with another digit in its cell. That is cheaper to ask than whether
//! the rest is still unique, since the known solution is not found again. And a given that is needed stays needed as
//! others go, so a "no" is final whenever it comes.

use std::hint::black_box;

use super::glance::Glance;
use crate::board::{Elimination, Grid, Grids};
use crate::solve::{Answer, Engine, Goal, Verdict};

/// [`redundant`] asks this many questions at a time, to bound memory.
const BATCH: usize = 8192;
/// With fewer questions than this many lanes are idle, so those that would come later are asked early.
const ENOUGH_QUESTIONS: usize = 1024;

/// Adds a board that has a solution exactly if the puzzle has one with these givens blanked, and with another digit in
/// the last of them.
#[inline]
pub(super) fn push_question(batch: &mut Grids, puzzle: &Grid, blanked: &[usize]) {
    let cells = batch.push_cells(puzzle.cells());
    for &cell in blanked {
        cells[cell] = 0;
    }
    for &elimination in puzzle.eliminations() {
        batch.eliminate_in_last(elimination);
    }
    let differing = blanked[blanked.len() - 1];
    batch.eliminate_in_last(Elimination { cell: differing as u16, digit: puzzle.cells()[differing] });
}

/// What a dig does with a group of givens that can go.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Removes it, but leaves at least this many givens.
    DownTo(usize),
    /// Only counts it, and stops once there are more than this many.
    CountTo(usize),
}

/// A puzzle with one solution, and the groups of its givens that are still to be tried.
pub(super) struct Dig {
    pub board: Glance,
    pub timed_out: bool,
    /// The groups that have been found able to go.
    pub spare: usize,
    /// The last group that a count found able to go. It is the likeliest to be so again.
    pub suspect: Option<usize>,
    aim: Aim,
    givens: usize,
    /// Indices of groups, the next last. Thousands of digs go in step, so they are small.
    untried: Vec<u16>,
    /// The groups that the batch asks about, in their order, each with its number of questions.
    asked: Vec<(u16, u8)>,
    /// The puzzle is unique without this many groups at the start of `untried`, for as long as no other goes.
    surplus: usize,
    /// Whether most groups are likely to be needed, so that little is lost by asking early.
    is_nearly_minimal: bool,
}

impl Dig {
    pub fn new(board: Glance, aim: Aim, untried: impl IntoIterator<Item = usize>) -> Self {
        Self {
            givens: board.puzzle().givens(),
            board,
            timed_out: false,
            spare: 0,
            suspect: None,
            aim,
            untried: untried.into_iter().map(|group| group as u16).collect(),
            asked: Vec::new(),
            surplus: 0,
            is_nearly_minimal: false,
        }
    }

    /// Starts again on a board that has been dug before. The last `surplus` groups to be tried were added since.
    pub fn restart(&mut self, aim: Aim, untried: impl IntoIterator<Item = usize>, surplus: Option<usize>) {
        self.givens = self.board.puzzle().givens();
        self.spare = 0;
        self.aim = aim;
        self.untried.clear();
        self.untried.extend(untried.into_iter().map(|group| group as u16));
        self.surplus = surplus.unwrap_or(0);
        self.is_nearly_minimal = surplus.is_some();
    }

    /// Brings it into the cache. The digs in step do not fit there, and the misses of many overlap if nothing comes between.
    #[inline]
    pub fn preload(&self) {
        black_box((self.untried.last().copied(), self.asked.first().copied()));
        self.board.preload();
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// Settles the groups that take no search, and adds the questions about the next that do. Returns whether there are
    /// any: if not, the dig is over. It is one of `open` digs that go in step.
    pub fn ask(&mut self, groups: &[Vec<usize>], open: usize, batch: &mut Grids) -> bool {
        let most = if self.is_nearly_minimal { ENOUGH_QUESTIONS.div_ceil(open) } else { 1 };
        while self.asked.len() < most
            && let Some(&next) = self.untried.last()
        {
            let is_surplus = self.untried.len() <= self.surplus;
            if is_surplus && !self.asked.is_empty() {
                break;
            }
            self.untried.pop();
            let group = &groups[usize::from(next)];
            match self.aim {
                Aim::DownTo(least) if self.givens < least + group.len() => {}
                _ if is_surplus => self.remove(group),
                _ if self.board.are_needed(group) => {}
                _ => match self.ask_about(group, batch) {
                    0 if self.asked.is_empty() => self.let_go(groups, next),
                    questions => self.asked.push((next, questions)),
                },
            }
        }
        !self.asked.is_empty()
    }

    /// Adds the questions about a group, and returns their number. Another solution differs in some first cell of the
    /// group, so each cell is asked about with the later ones given.
    fn ask_about(&self, group: &[usize], batch: &mut Grids) -> u8 {
        let starts = (1..=group.len()).map(|count| &group[..count]);
        let in_doubt = starts.filter(|blanked| !self.board.ends_in_single(blanked));
        in_doubt.map(|blanked| push_question(batch, self.board.puzzle(), blanked)).count() as u8
    }

    /// Takes the answers to its questions. With the `solution`, it learns from any others that they have.
    pub fn hear<'a>(
        &mut self,
        groups: &[Vec<usize>],
        answers: &mut impl Iterator<Item = Answer<'a>>,
        solution: Option<&Grid>,
    ) {
        let mut asked = std::mem::take(&mut self.asked);
        asked.retain(|&(_, questions)| {
            let mut can_go = true;
            for answer in answers.by_ref().take(questions.into()) {
                can_go &= answer.verdict() == Verdict::Unsolvable;
                self.timed_out |= answer.verdict() == Verdict::Timeout;
                if let (Some(other), Some(solution)) = (answer.solution(), solution) {
                    self.board.learn(solution, &other);
                }
            }
            can_go
        });
        match (self.aim, &asked[..]) {
            _ if self.timed_out => self.untried.clear(),
            (Aim::CountTo(_), all) => all.iter().for_each(|&(index, _)| self.let_go(groups, index)),
            (Aim::DownTo(_), []) => {}
            // The first group that can go does. The later ones were asked about too early, and are tried again.
            (Aim::DownTo(_), [(first, _), later @ ..]) => {
                self.let_go(groups, *first);
                self.untried.extend(later.iter().rev().map(|&(index, _)| index));
            }
        }
        asked.clear();
        self.asked = asked;
    }

    fn let_go(&mut self, groups: &[Vec<usize>], index: u16) {
        self.spare += 1;
        self.surplus = 0;
        match self.aim {
            Aim::DownTo(_) => self.remove(&groups[usize::from(index)]),
            Aim::CountTo(most) => {
                self.suspect = Some(index.into());
                if self.spare > most {
                    self.untried.clear();
                }
            }
        }
    }

    fn remove(&mut self, group: &[usize]) {
        group.iter().for_each(|&cell| self.board.put(cell, 0));
        self.givens -= group.len();
    }
}

/// Takes each dig to its end.
pub(super) fn dig(engine: &mut Engine, digs: &mut [Dig], groups: &[Vec<usize>]) {
    let Some(mut batch) = digs.first().map(|dig| Grids::new(dig.board.puzzle().rules())) else { return };
    let mut open: Vec<&mut Dig> = digs.iter_mut().collect();
    while !open.is_empty() {
        let count = open.len();
        let mut answers = engine.search(&batch, Goal::count(1)).iter();
        batch.clear();
        open.retain_mut(|dig| {
            dig.hear(groups, &mut answers, None);
            dig.ask(groups, count, &mut batch)
        });
    }
}

/// For each puzzle with one solution: the givens that could each go alone. `None` after a timeout.
pub(super) fn redundant(engine: &mut Engine, puzzles: &[Grid<'static>]) -> Vec<Option<Vec<usize>>> {
    let Some(mut batch) = puzzles.first().map(|puzzle| Grids::new(puzzle.rules())) else { return Vec::new() };
    let mut found = vec![Some(Vec::new()); puzzles.len()];
    let all = puzzles
        .iter()
        .enumerate()
        .flat_map(|(index, puzzle)| givens_of(puzzle).map(move |cell| (index, cell)));
    for questions in all.collect::<Vec<_>>().chunks(BATCH) {
        batch.clear();
        for &(index, cell) in questions {
            push_question(&mut batch, &puzzles[index], &[cell]);
        }
        for (&(index, cell), answer) in questions.iter().zip(engine.search(&batch, Goal::count(1)).iter()) {
            match (answer.verdict(), &mut found[index]) {
                (Verdict::Timeout, spare) => *spare = None,
                (Verdict::Unsolvable, Some(spare)) => spare.push(cell),
                _ => {}
            }
        }
    }
    found
}

pub(super) fn givens_of(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0)
}
