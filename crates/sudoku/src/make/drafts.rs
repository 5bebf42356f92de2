//! Puzzles that are dug out of random full grids.
//!
//! A grid is dug down to a minimal puzzle. If that misses what was asked for, a few givens are put back and it is dug
//! again, keeping whichever is nearer. With a spread, the digging stops at the puzzle's own count.

use std::ops::{Range, RangeInclusive};

use xdoku_base::random::Random;

use super::dig::{self, Dig};
use super::fill::{Filler, check_deadline};
use super::{GenerateError, Generated, Generator, Symmetry};
use crate::board::Grid;
use crate::solve::Engine;

/// Tries before settling for a puzzle that is not minimal, and before giving up on one with few enough givens.
const TRIES_FOR_MINIMAL: usize = 400;
const TRIES_FOR_FEW: usize = 20_000;

/// One puzzle in the making.
struct PuzzleDraft {
    random: Random,
    givens: RangeInclusive<usize>,
    solution: Grid<'static>,
    /// The nearest puzzle on this solution so far, and by how much it misses.
    best: Option<(Grid<'static>, usize)>,
    result: Option<Generated>,
}

impl Generator {
    /// Digs puzzles that share their rules, in step.
    pub(super) fn dig_out(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
        round: u64,
    ) -> Result<Vec<Generated>, GenerateError> {
        let shape = self.rules.shape();
        let fewest = self.fewest_givens();
        let needed = if self.spread { self.givens.start() } else { self.givens.end() };
        if self.givens.is_empty() || *needed < fewest || *self.givens.start() > shape.area() {
            return Err(GenerateError::Givens(fewest, shape.area()));
        }
        let orbits = self.symmetry.orbits(shape.side());
        let symmetric = self.symmetry != Symmetry::None;
        let tries_for_minimal = if self.seeks_minimal(*self.givens.start()) { TRIES_FOR_MINIMAL } else { 0 };
        let mut counts = if self.spread { self.counts(&orbits)? } else { Vec::new() };
        // Were the first count always the least, short runs would never have the greater ones.
        let first = Random::new(self.seed, u64::MAX).below(counts.len());
        counts.rotate_left(first);
        let start = |number: u64| {
            let count = number.checked_rem(counts.len() as u64).map(|place| counts[place as usize]);
            PuzzleDraft {
                // With the count in the key, runs with one seed and different counts have different grids.
                random: Random::keyed([self.seed, count.unwrap_or(0) as u64, round], number),
                givens: count.map_or(self.givens.clone(), |count| count..=count),
                solution: Grid::empty(&self.rules),
                best: None,
                result: None,
            }
        };
        let mut drafts: Vec<PuzzleDraft> = numbers.map(start).collect();
        let mut filler = Filler::new(&self.rules, engine);
        for attempt in 0..TRIES_FOR_FEW {
            let mut open: Vec<&mut PuzzleDraft> =
                drafts.iter_mut().filter(|draft| draft.result.is_none()).collect();
            if open.is_empty() {
                return Ok(drafts.into_iter().filter_map(|draft| draft.result).collect());
            }
            // Some grids have no puzzle of the kind, above all with a symmetry.
            if attempt % if symmetric { 32 } else { 512 } == 0 {
                self.renew(&mut open, &mut filler)?;
            }
            let mut digs: Vec<Dig> =
                open.iter_mut().map(|draft| draft.next_dig(&orbits, self.spread)).collect();
            if symmetric {
                dig::keep_needed(engine, &mut digs, &orbits);
            }
            dig::dig(engine, &mut digs, &orbits);
            // A dig that ends where it began can't improve on the best puzzle, nor finish before its last try.
            let is_news = |draft: &PuzzleDraft, dig: &Dig| {
                attempt >= tries_for_minimal
                    || draft.best.as_ref().is_none_or(|(best, _)| *best != dig.puzzle)
            };
            let news: Vec<(&mut PuzzleDraft, Dig)> =
                open.into_iter().zip(digs).filter(|(draft, dig)| is_news(draft, dig)).collect();
            let redundant = match symmetric && !self.spread {
                true => dig::count_redundant(engine, &news.iter().map(|(_, dig)| dig).collect::<Vec<_>>()),
                false => vec![0; news.len()],
            };
            check_deadline(engine)?;
            for ((draft, Dig { puzzle, .. }), redundant) in news.into_iter().zip(redundant) {
                let givens = puzzle.givens();
                let outside =
                    draft.givens.start().saturating_sub(givens) + givens.saturating_sub(*draft.givens.end());
                let miss = outside + redundant;
                if miss == 0 || attempt >= tries_for_minimal {
                    let filled = draft.fill_up(puzzle.clone(), &orbits);
                    draft.result = filled.map(|puzzle| {
                        Generated::new(puzzle, draft.solution.clone(), miss == 0 && !self.spread)
                    });
                }
                if draft.result.is_none() && draft.best.as_ref().is_none_or(|&(_, least)| miss <= least) {
                    draft.best = Some((puzzle, miss));
                }
            }
        }
        Err(GenerateError::TooFewGivens(TRIES_FOR_FEW))
    }

    /// The counts in the range that whole orbits can add up to.
    fn counts(&self, orbits: &[Vec<usize>]) -> Result<Vec<usize>, GenerateError> {
        let mut is_sum = vec![false; self.rules.shape().area() + 1];
        is_sum[0] = true;
        for orbit in orbits {
            (orbit.len()..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - orbit.len()]);
        }
        let counts: Vec<usize> =
            (0..is_sum.len()).filter(|sum| is_sum[*sum] && self.givens.contains(sum)).collect();
        if counts.is_empty() {
            return Err(GenerateError::AsymmetricGivens);
        }
        Ok(counts)
    }

    /// Starts each draft again on a new full grid.
    fn renew(&self, drafts: &mut [&mut PuzzleDraft], filler: &mut Filler) -> Result<(), GenerateError> {
        for draft in drafts {
            draft.solution = self.full_grid(&mut draft.random, filler)?;
            draft.best = None;
        }
        Ok(())
    }
}

impl PuzzleDraft {
    /// At first the full grid. Then a neighbour of the best puzzle, which is dug to the end unless
    /// `stops_at_count`.
    fn next_dig(&mut self, orbits: &[Vec<usize>], stops_at_count: bool) -> Dig {
        let wanted = *self.givens.start();
        let mut untried = self.random.order(orbits.len());
        let mut puzzle = self.solution.clone();
        let mut added = None;
        if let Some((best, _)) = &self.best {
            let (mut blank, mut given): (Vec<usize>, Vec<usize>) =
                untried.iter().partition(|&&index| best.cells()[orbits[index][0]] == 0);
            untried = if best.givens() < wanted {
                // One given goes first, in the hope that it takes two others to replace it.
                let first = given.pop();
                given.into_iter().chain(blank).chain(first).collect()
            } else {
                // A few new givens are tried last, in the hope that they push more of the old ones out.
                let kept_blank = blank.split_off(blank.len().min(2 + self.random.below(3)));
                kept_blank.iter().flat_map(|&index| &orbits[index]).for_each(|&cell| puzzle.put(cell, 0));
                added = Some(blank.len());
                blank.into_iter().chain(given).collect()
            };
        }
        Dig::new(puzzle, untried).down_to(if stops_at_count { wanted } else { 0 }).with_surplus(added)
    }

    /// Adds givens until there are enough. `None` if there are then too many.
    fn fill_up(&mut self, mut puzzle: Grid<'static>, orbits: &[Vec<usize>]) -> Option<Grid<'static>> {
        if puzzle.givens() < *self.givens.start() {
            for orbit in self.random.order(orbits.len()).into_iter().map(|index| &orbits[index]) {
                if puzzle.givens() < *self.givens.start()
                    && puzzle.givens() + orbit.len() <= *self.givens.end()
                {
                    orbit.iter().for_each(|&cell| puzzle.put(cell, self.solution.cells()[cell]));
                }
            }
        }
        self.givens.contains(&puzzle.givens()).then_some(puzzle)
    }
}
