//! Asking whether givens can go, for many puzzles in step, so that each question is one lane of a batch.
//!
//! A given can go if the puzzle has no solution with another digit in its cell. That is cheaper to ask than whether
//! the rest is still unique, since the known solution is not found again. And a given that is needed stays needed as
//! others go, so a "no" is final whenever it comes.

use crate::board::{Elimination, Grid, Grids, HeldDigits};
use crate::solve::{Engine, Goal, Verdict};

/// Questions are asked this many at a time, to bound memory.
const BATCH: usize = 8192;
/// With fewer questions than this many lanes are idle, so those that would come later are asked early.
const ENOUGH_QUESTIONS: usize = 1024;

/// Does a puzzle with one solution have another, if these cells are blanked and the last of them takes another digit?
type Removal<'a> = (&'a Grid<'static>, &'a [usize]);

/// Adds a [question](Removal) to a batch, as a board that has a solution exactly if the answer is yes.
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

/// `Solved` for yes, `Unsolvable` for no, or `Timeout`.
fn ask<'a>(engine: &mut Engine, questions: impl IntoIterator<Item = Removal<'a>>) -> Vec<Verdict> {
    let mut questions = questions.into_iter().peekable();
    let mut verdicts = Vec::new();
    let Some(mut batch) = questions.peek().map(|(puzzle, _)| Grids::new(puzzle.rules())) else {
        return verdicts;
    };
    while questions.peek().is_some() {
        batch.clear();
        for (puzzle, blanked) in questions.by_ref().take(BATCH) {
            push_question(&mut batch, puzzle, blanked);
        }
        verdicts.extend(engine.search(&batch, Goal::count(1)).iter().map(|answer| answer.verdict()));
    }
    verdicts
}

/// A puzzle with one solution, and the order in which to try its givens.
pub(super) struct Dig {
    pub puzzle: Grid<'static>,
    pub timed_out: bool,
    /// Indices of groups, the next last. Thousands of digs go in step, so they are small.
    untried: Vec<u16>,
    held: HeldDigits,
    /// How many more givens may go.
    spare: usize,
    /// The puzzle is unique without this many groups at the start of `untried`, for as long as no other goes.
    surplus: usize,
    /// Whether most groups are likely to be needed.
    is_nearly_minimal: bool,
    /// Givens that [`keep_needed`] found to be needed.
    needed: Vec<usize>,
}

impl Dig {
    pub fn new(puzzle: Grid<'static>, untried: impl IntoIterator<Item = usize>) -> Self {
        Self {
            held: HeldDigits::of(&puzzle),
            is_nearly_minimal: false,
            puzzle,
            timed_out: false,
            untried: untried.into_iter().map(|group| group as u16).collect(),
            spare: usize::MAX,
            surplus: 0,
            needed: Vec::new(),
        }
    }

    /// Leaves at least this many givens.
    pub fn down_to(self, givens: usize) -> Self {
        Self { spare: self.puzzle.givens().saturating_sub(givens), ..self }
    }

    /// Says that the last `groups` to be tried were added to a puzzle that had been dug before.
    pub fn with_surplus(self, groups: Option<usize>) -> Self {
        Self { surplus: groups.unwrap_or(0), is_nearly_minimal: groups.is_some(), ..self }
    }

    /// Removes the groups that take no search, up to the next one that does. Returns whether there is one.
    fn advance(&mut self, groups: &[Vec<usize>]) -> bool {
        while let Some(&next) = self.untried.last() {
            let group = &groups[usize::from(next)][..];
            if group.len() <= self.spare {
                if self.untried.len() > self.surplus
                    && !matches!(group, &[cell] if self.sees_all_digits(cell))
                {
                    return true;
                }
                self.remove(group);
            }
            self.untried.pop();
        }
        false
    }

    /// Whether the cell's houses hold every other digit, so that its given is a naked single.
    fn sees_all_digits(&self, cell: usize) -> bool {
        self.held.left_for(self.puzzle.rules(), cell).is_empty()
    }

    /// Removes the group that is next in `untried`.
    fn remove(&mut self, group: &[usize]) {
        for &cell in group {
            self.held.remove(self.puzzle.rules(), cell, self.puzzle.cells()[cell]);
            self.puzzle.put(cell, 0);
        }
        self.spare -= group.len();
        if self.untried.len() > self.surplus {
            self.surplus = 0;
        }
    }

    /// The groups to ask about now, the next last.
    fn upcoming(&self, most: usize) -> &[u16] {
        let count = if self.is_nearly_minimal { most.min(self.untried.len() - self.surplus) } else { 1 };
        &self.untried[self.untried.len() - count..]
    }

    /// Takes the verdicts on the cells of the [upcoming](Self::upcoming) groups, in their order.
    fn hear(&mut self, groups: &[Vec<usize>], most: usize, verdicts: &mut &[Verdict]) {
        let first = self.untried.len() - self.upcoming(most).len();
        let mut kept = first;
        for place in first..self.untried.len() {
            let group = &groups[usize::from(self.untried[place])];
            let own;
            (own, *verdicts) = verdicts.split_at(group.len());
            self.timed_out |= own.contains(&Verdict::Timeout);
            self.untried[kept] = self.untried[place];
            kept += usize::from(!own.contains(&Verdict::Solved));
        }
        self.untried.truncate(if self.timed_out { 0 } else { kept });
        // The first group that can go does. The later ones were asked too early, and are asked again.
        if self.untried.len() > first {
            let group = &groups[usize::from(self.untried[kept - 1])];
            if group.len() <= self.spare {
                self.remove(group);
            }
            self.untried.pop();
        }
    }
}

/// Removes each group of givens that can go, in each puzzle's order.
pub(super) fn dig(engine: &mut Engine, digs: &mut [Dig], groups: &[Vec<usize>]) {
    let mut open: Vec<&mut Dig> =
        digs.iter_mut().filter_map(|dig| dig.advance(groups).then_some(dig)).collect();
    while !open.is_empty() {
        let most = ENOUGH_QUESTIONS.div_ceil(open.len());
        // Another solution differs in some first cell of the group, so each cell is asked with the later ones given.
        let questions = open.iter().flat_map(|dig| {
            let upcoming = dig.upcoming(most).iter().map(|&index| &groups[usize::from(index)]);
            upcoming.flat_map(|group| (1..=group.len()).map(|count| (&dig.puzzle, &group[..count])))
        });
        let mut verdicts = &ask(engine, questions)[..];
        // One pass, since the digs do not fit the cache.
        open.retain_mut(|dig| {
            dig.hear(groups, most, &mut verdicts);
            dig.advance(groups)
        });
    }
}

/// Asks about single givens of the digs that are nearly minimal, and keeps every group that has a needed one. That is
/// less work than asking about the groups, and most of what [`count_redundant`] has to know.
pub(super) fn keep_needed(engine: &mut Engine, digs: &mut [Dig], groups: &[Vec<usize>]) {
    let mut digs: Vec<&mut Dig> = digs.iter_mut().filter(|dig| dig.is_nearly_minimal).collect();
    let cells_of =
        |untried: &[u16]| untried.iter().flat_map(|&index| groups[usize::from(index)].clone()).collect();
    let asked: Vec<Vec<usize>> = digs.iter().map(|dig| cells_of(&dig.untried[dig.surplus..])).collect();
    let spare = redundant_among(engine, digs.iter().map(|dig| &dig.puzzle).zip(&asked));
    for ((dig, mut needed), spare) in digs.iter_mut().zip(asked).zip(spare) {
        needed.retain(|cell| spare.as_ref().is_some_and(|spare| !spare.contains(cell)));
        dig.untried.retain(|&index| !groups[usize::from(index)].iter().any(|cell| needed.contains(cell)));
        dig.needed = needed;
    }
}

/// For each finished dig: how many givens could each go alone.
pub(super) fn count_redundant(engine: &mut Engine, digs: &[&Dig]) -> Vec<usize> {
    let in_doubt = |dig: &&Dig| givens_of(&dig.puzzle).filter(|cell| !dig.needed.contains(cell)).collect();
    let asked: Vec<Vec<usize>> = digs.iter().map(in_doubt).collect();
    let spare = redundant_among(engine, digs.iter().map(|dig| &dig.puzzle).zip(&asked));
    spare.into_iter().map(|cells| cells.map_or(0, |cells| cells.len())).collect()
}

/// For each puzzle with one solution: the givens that could each go alone. `None` after a timeout.
pub(super) fn redundant(engine: &mut Engine, puzzles: &[Grid<'static>]) -> Vec<Option<Vec<usize>>> {
    let givens: Vec<Vec<usize>> = puzzles.iter().map(|puzzle| givens_of(puzzle).collect()).collect();
    redundant_among(engine, puzzles.iter().zip(&givens))
}

fn redundant_among<'a>(
    engine: &mut Engine,
    asked: impl Iterator<Item = (&'a Grid<'static>, &'a Vec<usize>)> + Clone,
) -> Vec<Option<Vec<usize>>> {
    let questions = asked.clone().flat_map(|(puzzle, cells)| cells.chunks(1).map(move |cell| (puzzle, cell)));
    let mut verdicts = &ask(engine, questions)[..];
    let of_puzzle = |(_, cells): (_, &Vec<usize>)| {
        let own = verdicts.split_off(..cells.len())?;
        let spare = cells.iter().zip(own).filter(|(_, verdict)| **verdict == Verdict::Unsolvable);
        (!own.contains(&Verdict::Timeout)).then(|| spare.map(|(&cell, _)| cell).collect())
    };
    asked.map(of_puzzle).collect()
}

pub(super) fn givens_of(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0)
}
