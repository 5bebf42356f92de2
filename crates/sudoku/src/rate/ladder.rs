//! The solve that a rating is read from: take one step from the first family that has any, and begin again.

use std::ops::ControlFlow::{self, Break};
use std::sync::Arc;

use super::board::{Candidates, Changes};
use super::chains::{Dynamic, Fixed, Keep, MustStop};
use super::clues::Clues;
use super::deduction::Deduction;
use super::geometry::Geometry;
use super::patterns::{aligned, fish, grave, locked, loops, sets, singles, wings};
use super::scout::Scout;
use super::{Difficulty, Rating, Technique};
use crate::board::{Grid, Rules, Shape};
use xdoku_base::bits::{BitSet, count};

/// The families in the order in which they are tried, each under the name of its easiest technique.
#[rustfmt::skip]
const FAMILIES: [Technique; 31] = {
    use Technique::*;
    [
        FullHouse, HiddenSingle, DirectPointing, DirectHiddenPair, NakedSingle, DirectHiddenTriple, Pointing,
        NakedPair, XWing, HiddenPair, NakedTriple, Swordfish, HiddenTriple, XyWing, XyzWing, UniqueRectangle,
        NakedQuad, Jellyfish, HiddenQuad, BivalueGrave, AlignedPair, XCycle, AlignedTriplet, Nishio, MultipleChain,
        DynamicChain, DynamicChainPlus, NestedForcingChain, NestedMultipleChain, NestedDynamicChain, TwiceNestedChain,
    ]
};

/// Their place among the families. A sweep must also look wherever that family has yet to.
const HIDDEN_SINGLES: usize = 1;

/// The hardest family that is tried on a board. Those beyond would take hours there.
fn last_family(shape: Shape) -> Technique {
    match shape.side() {
        _ if shape.is_overlapping() => Technique::DynamicChainPlus,
        ..=9 => Technique::TwiceNestedChain,
        10..=16 => Technique::DynamicChainPlus,
        17..=25 => Technique::MultipleChain,
        _ => Technique::AlignedPair,
    }
}

/// Is shown each step. It breaks to end the solve.
pub type StepWatcher<'a> = &'a mut dyn FnMut(&Deduction) -> ControlFlow<()>;

/// A puzzle with one solution, and how far to go with it.
pub struct Ascent<'a> {
    pub puzzle: Grid<'a>,
    /// Debug builds check each step against it.
    pub solution: Option<Grid<'a>>,
    pub ceiling: Difficulty,
    pub must_stop: MustStop<'a>,
}

/// Why a puzzle has no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrated {
    /// It is harder than the ceiling.
    TooHard,
    Timeout,
}

/// The working memory for puzzles of one set of rules.
pub struct Ladder<const W: usize> {
    board: Candidates<W>,
    /// For each family, what has changed since it last found nothing.
    unscanned: [Changes<W>; FAMILIES.len()],
    on_rings: BitSet<W>,
    fixed: Fixed<W>,
    dynamic: Dynamic<W>,
    scout: Scout<W>,
    clues: Clues<W>,
    /// Steps of a nested family that were found together, the easiest last.
    waiting: Vec<Deduction>,
}

impl<const W: usize> Ladder<W> {
    pub fn new(rules: &Rules) -> Self {
        let board = Candidates::new(Arc::new(Geometry::new(rules)));
        Self {
            scout: Scout::new(&board),
            clues: Clues::new(&board.geometry),
            board,
            unscanned: [Changes::NONE; FAMILIES.len()],
            on_rings: BitSet::EMPTY,
            fixed: Fixed::default(),
            dynamic: Dynamic::default(),
            waiting: Vec::new(),
        }
    }

    /// Rates a puzzle. With no watcher, steps that can't change the rating are taken by shorter ways.
    pub fn climb(&mut self, climb: &Ascent, mut watcher: Option<StepWatcher>) -> Result<Rating, Unrated> {
        self.board.load(&climb.puzzle);
        self.unscanned.fill(Changes::NONE);
        self.fixed.forget(self.board.geometry.side, watcher.is_some());
        self.dynamic.forget(self.board.geometry.side);
        self.scout.forget();
        self.clues.forget();
        self.waiting.clear();
        // The step of a clue may get harder as other steps are taken, so there the order always matters.
        let may_hurry = watcher.is_none() && !self.has_constraints();
        let mut rating = Rating::default();
        loop {
            let free = if may_hurry && rating.has_placed() { rating.hardest } else { Difficulty(0) };
            let mut changes = self.board.take_changes();
            if free >= Technique::HiddenSingle.base() {
                changes.add(self.unscanned[HIDDEN_SINGLES]);
                changes = singles::sweep(&mut self.board, free, changes);
            }
            if self.board.blanks().is_empty() || self.scout.can_finish(&self.board, free) {
                return Ok(rating);
            }
            self.unscanned.iter_mut().for_each(|unscanned| unscanned.add(changes));
            self.clues.notice(&self.board, changes);

            let Some(step) = self.next_step(climb, rating.hardest, free)? else {
                rating.add(None, Difficulty::BEYOND, true);
                return if climb.ceiling < Difficulty::BEYOND { Err(Unrated::TooHard) } else { Ok(rating) };
            };
            debug_assert!(
                climb.solution.iter().all(|solution| step.agrees_with(solution)),
                "{step:?} is wrong for {}",
                climb.puzzle
            );
            if step.difficulty > climb.ceiling {
                return Err(Unrated::TooHard);
            }
            rating.add(Some(step.technique), step.difficulty, step.place.is_some());
            if watcher.as_mut().is_some_and(|watcher| watcher(&step).is_break()) {
                return Ok(rating);
            }
            step.apply(&mut self.board);
            self.scout.follow(&step);
        }
    }

    /// How many candidates each cell had left when the last climb ended.
    pub fn candidates_left(&self) -> Vec<usize> {
        (0..self.board.geometry.area).map(|cell| count(self.board.digits(cell))).collect()
    }

    fn has_constraints(&self) -> bool {
        self.board.geometry.rules.has_constraints()
    }

    /// `reached` is the rating so far. Families that are needless once the rating is `free` are passed over.
    fn next_step(
        &mut self,
        climb: &Ascent,
        reached: Difficulty,
        free: Difficulty,
    ) -> Result<Option<Deduction>, Unrated> {
        let hardest = last_family(self.board.geometry.rules.shape()).base().min(climb.ceiling);
        // An inner chain would not know the clues.
        let hardest =
            if self.has_constraints() { hardest.min(Technique::DynamicChainPlus.base()) } else { hardest };
        for (index, family) in
            FAMILIES.into_iter().enumerate().take_while(|(_, family)| family.base() <= hardest)
        {
            let step = if let found @ Some(_) = self.clues.easiest_below(&self.board, family.base()) {
                found
            } else if is_needless(family, free) {
                None
            } else {
                self.find(family, self.unscanned[index], reached, climb.must_stop)
            };
            // A search that was cut short may have missed the easiest step.
            let is_slow = family.base() >= Technique::XCycle.base();
            if (is_slow || step.is_some()) && (climb.must_stop)() {
                return Err(Unrated::Timeout);
            } else if step.is_some() {
                return Ok(step);
            }
            self.unscanned[index] = Changes::NONE;
        }
        Ok(self.clues.easiest_below(&self.board, hardest.plus(1)))
    }

    fn find(
        &mut self,
        family: Technique,
        changes: Changes<W>,
        reached: Difficulty,
        must_stop: MustStop,
    ) -> Option<Deduction> {
        use Technique::*;
        let board = &self.board;
        let first = &mut Break;
        match family {
            // Digits that could be swapped within their houses may still be told apart by a constraint.
            UniqueRectangle | BivalueGrave if self.has_constraints() => None,
            DynamicChainPlus if self.has_constraints() => self.nested(family, reached, must_stop),
            FullHouse => singles::full_house(board),
            HiddenSingle => singles::hidden(board, changes),
            DirectPointing => locked::direct(board, changes).break_value(),
            DirectHiddenPair => sets::direct(board, changes, 2).break_value(),
            NakedSingle => singles::naked(board, changes),
            DirectHiddenTriple => sets::direct(board, changes, 3).break_value(),
            Pointing => locked::scan(board, changes, first).break_value(),
            NakedPair => sets::naked(board, changes, 2, first).break_value(),
            XWing => fish::scan(board, changes, 2, first).break_value(),
            HiddenPair => sets::hidden(board, changes, 2, first).break_value(),
            NakedTriple => sets::naked(board, changes, 3, first).break_value(),
            Swordfish => fish::scan(board, changes, 3, first).break_value(),
            HiddenTriple => sets::hidden(board, changes, 3, first).break_value(),
            XyWing | XyzWing => wings::find(board, changes, family),
            UniqueRectangle => loops::find(board, changes, &mut self.on_rings),
            NakedQuad => sets::naked(board, changes, 4, first).break_value(),
            Jellyfish => fish::scan(board, changes, 4, first).break_value(),
            HiddenQuad => sets::hidden(board, changes, 4, first).break_value(),
            BivalueGrave => grave::find(board),
            AlignedPair => aligned::pair(board, changes),
            XCycle => self.fixed.single(board),
            AlignedTriplet => aligned::triplet(board, changes),
            Nishio => self.dynamic.nishio(board, must_stop),
            MultipleChain => self.fixed.multiple(board, Keep::BestStep).pop(),
            DynamicChain | DynamicChainPlus => {
                self.dynamic.find(board, &self.clues, family, Keep::BestStep, must_stop).pop()
            }
            _ => self.nested(family, reached, must_stop),
        }
    }

    /// A search for nested chains, or for chains through clues, is so long that all the steps it finds within the rating
    /// are used, while they apply.
    fn nested(&mut self, family: Technique, reached: Difficulty, must_stop: MustStop) -> Option<Deduction> {
        self.waiting
            .retain(|step| step.place.iter().chain(&step.remove).all(|&candidate| self.board.has(candidate)));
        if self.waiting.is_empty() {
            self.waiting =
                self.dynamic.find(&self.board, &self.clues, family, Keep::AsEasyAs(reached), must_stop);
            self.waiting.reverse();
        }
        self.waiting.pop()
    }
}

/// Whether the sweep of singles, or families that are within the rating too, do all that this one does.
fn is_needless(family: Technique, free: Difficulty) -> bool {
    match family {
        Technique::FullHouse | Technique::HiddenSingle => free >= singles::IN_A_LINE,
        Technique::DirectPointing => free >= Technique::Claiming.base(),
        Technique::DirectHiddenPair | Technique::DirectHiddenTriple => free >= Technique::HiddenTriple.base(),
        _ => false,
    }
}
