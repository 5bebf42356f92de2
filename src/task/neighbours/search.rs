//! How the work is shared out. Small neighbourhoods are searched in their batch, many in step. A large one is streamed
//! through all the threads by itself.

use std::iter::Peekable;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::task::Context;
use xdoku_base::threads::{Feed, Fill};
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::make::{Class, Classes, Exchange, Prober, Stem, Stems, are_minimal, complete, is_quick};
use xdoku_sudoku::solve::{Goal, Verdict};

/// A neighbourhood is small if there are no more ways than this to remove its givens, and at most one is added.
const FEW_REMOVALS: usize = 512;
/// The removals that go in step.
const GROUP: usize = 2048;
/// Once a batch has this many neighbours, its other puzzles are streamed, to bound memory.
const MOST_HELD: usize = 50_000;

/// A neighbour that is wanted, unless it proves to be a repeat.
#[derive(Debug)]
pub struct Find {
    pub(super) puzzle: Grid<'static>,
    pub(super) solution: Vec<u8>,
    pub(super) class: Option<Class>,
}

/// Which neighbours are wanted.
#[derive(Debug, Default)]
pub struct Search {
    pub remove: usize,
    pub add: usize,
    pub minimal: bool,
    /// Whether each find needs its class, so that repeats can be dropped.
    pub wants_classes: bool,
    pub excluded: Option<Classes>,
}

impl Search {
    /// The neighbours of the first puzzles of a batch, as far as they are quick to find and few.
    pub(super) fn light(&self, puzzles: &Grids, context: &Context) -> Vec<Result<Vec<Find>, Verdict>> {
        let (rules, grids): (_, Vec<Grid>) = (puzzles.rules(), puzzles.iter().collect());
        let removals = ways(grids.iter().map(Grid::givens).max().unwrap_or(0), self.remove);
        let (mut found, mut held) = (Vec::new(), 0);
        if self.add > 1 || removals > FEW_REMOVALS || !is_quick(rules) || rules.shape().is_large() {
            return found;
        }
        for group in grids.chunks(GROUP / removals) {
            let lists = context.in_step(group, |prober, group| self.search_together(prober, group));
            held += lists.iter().flatten().map(Vec::len).sum::<usize>();
            found.extend(lists);
            if held >= MOST_HELD {
                break;
            }
        }
        found
    }

    fn search_together(&self, prober: &Prober, puzzles: &[Grid]) -> Result<Vec<Vec<Find>>, Verdict> {
        let (mut stems, mut owners) = (Vec::new(), Vec::new());
        for (owner, puzzle) in puzzles.iter().enumerate() {
            for exchange in Exchange::all(puzzle, self.remove, self.add) {
                stems.extend(Stems::new(prober.clone(), puzzle, exchange).collect::<Result<Vec<_>, _>>()?);
            }
            owners.resize(stems.len(), owner);
        }
        let mut lists: Vec<Vec<Find>> = puzzles.iter().map(|_| Vec::new()).collect();
        self.harvest(prober, stems)?.into_iter().for_each(|(stem, find)| lists[owners[stem]].push(find));
        Ok(lists)
    }

    /// Passes one puzzle's neighbours to `sink` in order, a stretch at a time, until that breaks.
    pub(super) fn heavy(
        &self,
        puzzle: &Grid,
        context: &Context,
        mut sink: impl FnMut(Vec<Find>) -> ControlFlow<()>,
    ) -> ControlFlow<(), Result<(), Verdict>> {
        let prober = Prober::new(context.crew(), context.timeout());
        let work = |stems: &mut Vec<Stem>, found: &mut Option<_>| {
            *found = Some(self.harvest(&prober, std::mem::take(stems)))
        };
        // The error is `None` if the sink has had enough.
        let mut pass_on = |found: &mut Option<Result<Vec<(usize, Find)>, Verdict>>| {
            let finds = found.take().transpose()?.into_iter().flatten().map(|(_, find)| find);
            sink(finds.collect()).continue_value().ok_or(None)
        };
        for exchange in Exchange::all(puzzle, self.remove, self.add) {
            let (least, most) = exchange.batch_sizes(puzzle.rules());
            let mut feed = StemFeed {
                stems: Stems::new(prober.clone(), puzzle, exchange).peekable(),
                most,
                has_ended: false,
            };
            match context.crew().threads().stream(&mut feed, least, work, &mut pass_on) {
                Ok(Ok(())) => {}
                Ok(Err(verdict)) | Err(Some(verdict)) => return Continue(Err(verdict)),
                Err(None) => return Break(()),
            }
        }
        Continue(Ok(()))
    }

    /// The wanted neighbours that grow from some stems, each with its stem's place.
    fn harvest(&self, prober: &Prober, stems: Vec<Stem>) -> Result<Vec<(usize, Find)>, Verdict> {
        let grown = complete(prober, stems)?.into_iter().enumerate();
        let unsolved = |puzzle| Find { puzzle, solution: Vec::new(), class: None };
        let mut finds: Vec<(usize, Find)> = grown
            .flat_map(|(stem, puzzles)| puzzles.into_iter().map(move |puzzle| (stem, unsolved(puzzle))))
            .collect();
        let boards =
            |finds: &[(usize, Find)]| finds.iter().map(|(_, find)| find.puzzle.borrowed()).collect::<Grids>();
        if self.minimal {
            let mut is_minimal = are_minimal(prober, &boards(&finds))?.into_iter();
            finds.retain(|_| is_minimal.next() == Some(true));
        }
        if self.wants_classes || self.excluded.is_some() {
            finds.retain_mut(|(_, find)| {
                let class = find.class.insert(Class::of(&find.puzzle));
                !self.excluded.as_ref().is_some_and(|excluded| excluded.contains(class))
            });
        }
        let solutions = prober.list(&boards(&finds), Goal::ANY)?;
        finds.iter_mut().zip(solutions).for_each(|((_, find), solution)| find.solution = solution);
        Ok(finds)
    }
}

/// About the number of ways to choose some of the givens, and at least that for any smaller choice.
fn ways(givens: usize, chosen: usize) -> usize {
    (0..chosen.min(givens / 2))
        .fold(1, |ways: usize, taken| ways.saturating_mul(givens - taken) / (taken + 1))
}

struct StemFeed<'a> {
    stems: Peekable<Stems<'a>>,
    /// Stems that have no solution are quick, and must not make a later chunk huge.
    most: usize,
    has_ended: bool,
}

impl Feed for StemFeed<'_> {
    type Chunk = Vec<Stem>;
    type Error = Verdict;

    fn fill(&mut self, chunk: &mut Vec<Stem>, size: usize, _: bool) -> Result<Fill, Verdict> {
        *chunk = self.stems.by_ref().take(size.min(self.most)).collect::<Result<_, _>>()?;
        self.has_ended = self.stems.peek().is_none();
        Ok(if chunk.is_empty() { Fill::Ended } else { Fill::Filled(chunk.len()) })
    }

    fn remaining(&self) -> Option<usize> {
        self.has_ended.then_some(0)
    }
}
