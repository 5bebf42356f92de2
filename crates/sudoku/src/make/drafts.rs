//! Puzzles that are dug out of random full grids.
//!
//! A grid is dug down to a minimal puzzle. If that misses what was asked for, a few givens are put back and it is dug
//! again, keeping whichever is nearer. With a spread, the digging stops at the puzzle's own count.

use std::ops::RangeInclusive;

use xdoku_base::random::Random;

use super::dig::{Aim, Dig, givens_of};
use super::fill::{Filler, check_deadline};
use super::glance::{Glance, HouseMasks};
use super::{Draw, GenerateError, Generated, Generator, Symmetry, random_isomorph};
use crate::board::{Grid, Grids};
use crate::solve::{Engine, Goal};

/// Tries before settling for a puzzle that is not minimal, and before giving up on one with few enough givens.
const TRIES_FOR_MINIMAL: usize = 400;
const TRIES_FOR_FEW: usize = 20_000;
/// The drafts that are brought into the cache together.
const PRELOADED: usize = 16;

/// What the drafts of one run share.
struct Workshop<'a> {
    generator: &'a Generator,
    /// The orbits of the symmetry, and then each cell alone.
    groups: Vec<Vec<usize>>,
    orbits: usize,
    houses: HouseMasks,
    filler: Filler,
}

/// One puzzle in the making.
struct PuzzleDraft {
    random: Random,
    givens: RangeInclusive<usize>,
    solution: Grid<'static>,
    dig: Dig,
    tries: usize,
    /// The nearest puzzle on this solution so far, and by how much it misses.
    best: Option<(Grid<'static>, usize)>,
    result: Option<Generated>,
}

impl Generator {
    /// Digs puzzles that share their rules. Each has a question or more in every batch, however far along it is.
    pub(super) fn dig_out(
        &self,
        engine: &mut Engine,
        draws: &[Draw],
    ) -> Result<Vec<Generated>, GenerateError> {
        self.check_givens()?;
        let mut shop = Workshop::new(self, engine);
        let counts = self.spread_counts()?;
        let start = |&draw: &Draw| {
            let count = self.count_of(draw, &counts);
            // With the count in the key, runs with one seed and different counts have different grids.
            let random = Random::keyed([self.seed, count.unwrap_or(0) as u64, draw.round], draw.number);
            shop.start(random, count.map_or(self.givens.clone(), |count| count..=count))
        };
        let mut drafts = draws.iter().map(start).collect::<Result<Vec<_>, _>>()?;
        // Learning from other solutions pays only if a grid is dug many times.
        let goal = if self.is_choosy() { Goal::list_any(1) } else { Goal::count(1) };
        let mut batch = Grids::new(&self.rules);
        let mut open: Vec<&mut PuzzleDraft> = drafts.iter_mut().collect();
        while !open.is_empty() {
            let mut answers = engine.search(&batch, goal).iter();
            batch.clear();
            let count = open.len();
            for index in 0..count {
                if index.is_multiple_of(PRELOADED) {
                    open[index..].iter().take(PRELOADED).for_each(|draft| draft.dig.preload());
                }
                let draft = &mut *open[index];
                draft.dig.hear(&shop.groups, &mut answers, Some(&draft.solution));
                while draft.result.is_none() {
                    if self.random_regions {
                        batch.reset(draft.solution.rules());
                    }
                    if draft.dig.ask(&shop.groups, count, &mut batch) {
                        break;
                    }
                    shop.go_on(draft)?;
                }
            }
            drop(answers);
            check_deadline(engine)?;
            open.retain(|draft| draft.result.is_none());
        }
        Ok(drafts.into_iter().filter_map(|draft| draft.result).collect())
    }

    /// The one of a spread's counts that a puzzle has. `None` if there is no spread.
    pub(super) fn count_of(&self, draw: Draw, counts: &[usize]) -> Option<usize> {
        let turn = draw.number.checked_rem(counts.len() as u64)? as usize;
        // Were the first count always the least, short runs would never have the greater ones.
        let first = Random::new(self.seed, u64::MAX).below(counts.len());
        Some(counts[(first + turn) % counts.len()])
    }

    pub(super) fn check_givens(&self) -> Result<(), GenerateError> {
        self.symmetry.check(self.rules.shape()).map_err(|error| GenerateError::Unfit(error.to_string()))?;
        let area = self.rules.shape().area();
        let fewest = self.fewest_givens();
        let needed = if self.spread { self.givens.start() } else { self.givens.end() };
        if self.givens.is_empty() || *needed < fewest || *self.givens.start() > area {
            return Err(GenerateError::Givens(fewest, area));
        }
        Ok(())
    }

    /// The counts of givens that a spread takes: those in the range that whole orbits can add up to.
    pub(super) fn spread_counts(&self) -> Result<Vec<usize>, GenerateError> {
        if !self.spread {
            return Ok(Vec::new());
        }
        self.check_givens()?;
        let mut is_sum = vec![false; self.rules.shape().area() + 1];
        is_sum[0] = true;
        for orbit in self.symmetry.orbits(self.rules.shape()) {
            (orbit.len()..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - orbit.len()]);
        }
        let counts: Vec<usize> =
            (0..is_sum.len()).filter(|sum| is_sum[*sum] && self.givens.contains(sum)).collect();
        if counts.is_empty() {
            return Err(GenerateError::AsymmetricGivens);
        }
        Ok(counts)
    }
}

impl<'a> Workshop<'a> {
    fn new(generator: &'a Generator, engine: &Engine) -> Self {
        let rules = &generator.rules;
        let mut groups = generator.symmetry.orbits(rules.shape());
        let orbits = groups.len();
        groups.extend((0..rules.shape().area()).map(|cell| vec![cell]));
        Self { generator, groups, orbits, houses: HouseMasks::of(rules), filler: Filler::new(rules, engine) }
    }

    fn is_symmetric(&self) -> bool {
        self.generator.symmetry != Symmetry::None
    }

    /// Some grids have no puzzle of the kind. The fewer orbits there are to choose from, the more often that is so.
    fn tries_on_a_grid(&self) -> usize {
        match self.orbits {
            _ if !self.is_symmetric() => 512,
            ..30 => 12,
            _ => 80,
        }
    }

    fn aim(&self, givens: &RangeInclusive<usize>) -> Aim {
        Aim::DownTo(if self.generator.spread { *givens.start() } else { 0 })
    }

    fn start(
        &mut self,
        mut random: Random,
        givens: RangeInclusive<usize>,
    ) -> Result<PuzzleDraft, GenerateError> {
        let solution = self.generator.full_grid(&mut random, &mut self.filler)?;
        let dig = self.first_dig(&solution, self.aim(&givens), &mut random);
        Ok(PuzzleDraft { random, givens, solution, dig, tries: 0, best: None, result: None })
    }

    fn first_dig(&mut self, solution: &Grid<'static>, aim: Aim, random: &mut Random) -> Dig {
        if self.generator.random_regions {
            self.houses = HouseMasks::of(solution.rules());
        }
        Dig::new(Glance::new(solution.clone(), &self.houses), aim, random.order(self.orbits))
    }

    /// Gives a draft whose dig is over its result, or else its next dig.
    fn go_on(&mut self, draft: &mut PuzzleDraft) -> Result<(), GenerateError> {
        let generator = self.generator;
        let Some(miss) = self.miss_of(draft) else { return Ok(()) };
        let is_last_try =
            draft.tries >= TRIES_FOR_MINIMAL || !generator.seeks_minimal(*generator.givens.start());
        if (miss == 0 || is_last_try)
            && let Some(filled) = draft.filled_up(&self.groups[..self.orbits])
        {
            draft.result =
                Some(Generated::new(filled, draft.solution.clone(), miss == 0 && !generator.spread));
            return Ok(());
        }
        if draft.best.as_ref().is_none_or(|&(_, least)| miss <= least) {
            draft.best = Some((draft.dig.board.puzzle().clone(), miss));
        }
        draft.tries += 1;
        if draft.tries == TRIES_FOR_FEW {
            return Err(GenerateError::TooFewGivens(TRIES_FOR_FEW));
        } else if draft.tries.is_multiple_of(self.tries_on_a_grid()) {
            self.renew(draft)?;
        } else {
            let most_added = if self.is_symmetric() && *draft.givens.start() == 0 { 2 } else { 4 };
            draft.dig_near_best(&self.groups[..self.orbits], self.aim(&draft.givens), most_added);
        }
        Ok(())
    }

    /// The givens that a dug puzzle has too many or too few, and those that are redundant. It is `usize::MAX` for one
    /// that is not worth a closer look, and `None` if the draft must first count them.
    fn miss_of(&self, draft: &mut PuzzleDraft) -> Option<usize> {
        let puzzle = draft.dig.board.puzzle();
        let givens = puzzle.givens();
        let wanted = *draft.givens.start();
        let outside = wanted.saturating_sub(givens) + givens.saturating_sub(*draft.givens.end());
        // With no least number of givens, having few of them leads to a minimal puzzle as soon as having few redundant.
        let most_counted = if wanted == 0 { 1 } else { usize::MAX };
        if let Aim::CountTo(_) = draft.dig.aim() {
            return Some(outside + draft.dig.spare.min(most_counted));
        } else if !self.is_symmetric() || self.generator.spread {
            return Some(outside);
        }
        // An orbit may be needed for just one of its givens. That is the rarer, the fewer givens there are.
        let tolerated = match &draft.best {
            None => usize::MAX,
            Some((best, least))
                if outside > *least || puzzle == best || givens > best.givens().max(wanted) =>
            {
                return Some(usize::MAX);
            }
            Some((_, least)) => least - outside,
        };
        let mut cells = Vec::with_capacity(givens);
        cells.extend(givens_of(puzzle).map(|cell| self.orbits + cell));
        if let Some(place) = cells.iter().position(|&cell| Some(cell) == draft.dig.suspect) {
            cells[place..].rotate_left(1);
        }
        draft.dig.restart(Aim::CountTo(tolerated.min(most_counted - 1)), cells, Some(0));
        None
    }

    /// Starts a draft again on a new full grid.
    fn renew(&mut self, draft: &mut PuzzleDraft) -> Result<(), GenerateError> {
        let generator = self.generator;
        // An isomorph pairs other cells, so it is as good as a new grid, and no kind of grid is then passed over.
        let is_isomorph_enough =
            generator.rules.is_classic() && !generator.random_regions && generator.givens == (0..=usize::MAX);
        draft.solution = match is_isomorph_enough {
            true => random_isomorph(&draft.solution, draft.random.number(), 0),
            false => generator.full_grid(&mut draft.random, &mut self.filler)?,
        };
        draft.dig = self.first_dig(&draft.solution, self.aim(&draft.givens), &mut draft.random);
        draft.best = None;
        Ok(())
    }
}

impl PuzzleDraft {
    /// Starts on a neighbour of the best puzzle, which has from two to `most_added` more orbits.
    fn dig_near_best(&mut self, orbits: &[Vec<usize>], aim: Aim, most_added: usize) {
        let (best, _) = self.best.as_ref().expect("a first dig is the best so far");
        let mut added = self.random.order(orbits.len());
        let mut given = Vec::with_capacity(orbits.len());
        given.extend(added.extract_if(.., |index| best.cells()[orbits[*index][0]] != 0));
        let has_too_few = best.givens() < *self.givens.start();
        if !has_too_few {
            added.truncate(2 + self.random.below(most_added - 1));
        }
        let board = &mut self.dig.board;
        board.return_to(best);
        added
            .iter()
            .flat_map(|&index| &orbits[index])
            .for_each(|&cell| board.put(cell, self.solution.cells()[cell]));
        if has_too_few {
            // One given goes first, in the hope that it takes two others to replace it.
            let first = given.pop();
            self.dig.restart(aim, given.into_iter().chain(added).chain(first), None);
        } else {
            // A few new givens are tried last, in the hope that they push more of the old ones out.
            let surplus = added.len();
            self.dig.restart(aim, added.into_iter().chain(given), Some(surplus));
        }
    }

    /// The dug puzzle, with givens added until there are enough. `None` if there are then too many.
    fn filled_up(&mut self, orbits: &[Vec<usize>]) -> Option<Grid<'static>> {
        let mut puzzle = self.dig.board.puzzle().clone();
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
