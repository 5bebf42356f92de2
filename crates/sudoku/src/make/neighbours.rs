//! The unique puzzles that are left by removing some givens and adding others: the {-N+M} search.
//!
//! Givens are removed in every way, and added in reading order, so no board is reached twice. The last one or two
//! additions are never tried one by one: a [census](super::census) says which leave one solution.

use std::vec;

use super::census::{self, Census, Want};
use super::placements::{Placement, Placements};
use super::probe::{Prober, is_quick};
use crate::board::{Grid, Grids, Rules};
use crate::solve::Verdict;

/// On a larger board, the pairs that complete one stem would be too many to hold.
const MAX_SIDE_FOR_PAIRS: usize = 16;

/// A board that is still to get up to two givens.
pub struct Stem {
    census: Census,
    missing: usize,
}

/// How many givens to remove and to add, where none that is removed comes back as it was.
#[derive(Clone, Copy)]
pub struct Exchange {
    remove: usize,
    add: usize,
}

impl Exchange {
    /// Those that make up {-`remove`+`add`} for a puzzle, the smallest first. Putting a given back is a smaller exchange.
    pub fn all(puzzle: &Grid, remove: usize, add: usize) -> impl Iterator<Item = Self> + use<> {
        let fits = remove <= puzzle.givens() && add <= puzzle.shape().area() - puzzle.givens() + remove;
        let put_back = (0..=remove.min(add)).rev().take_while(move |_| fits);
        put_back
            .map(move |back| Self { remove: remove - back, add: add - back })
            .filter(|one| one.remove + one.add > 0)
    }

    /// The givens that its stems lack.
    fn missing(self, rules: &Rules) -> usize {
        self.add.min(if rules.shape().area() <= MAX_SIDE_FOR_PAIRS.pow(2) { 2 } else { 1 })
    }

    /// The fewest and the most stems that are worth completing together.
    pub fn batch_sizes(self, rules: &Rules) -> (usize, usize) {
        if is_quick(rules) && self.missing(rules) < 2 { (32, 1024) } else { (1, 8) }
    }
}

/// The stems of one exchange, in order.
pub struct Stems<'a> {
    prober: Prober<'a>,
    puzzle: &'a Grid<'a>,
    exchange: Exchange,
    givens: Vec<usize>,
    /// The givens to remove next, by their places in `givens`.
    removal: Option<Vec<usize>>,
    /// The boards on the way to the next stem, each with the placements that it has yet to try.
    path: Vec<(Census, vec::IntoIter<Placement>)>,
}

impl<'a> Stems<'a> {
    pub fn new(prober: Prober<'a>, puzzle: &'a Grid<'a>, exchange: Exchange) -> Self {
        let givens = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0).collect();
        Self {
            prober,
            puzzle,
            exchange,
            givens,
            removal: Some((0..exchange.remove).collect()),
            path: Vec::new(),
        }
    }

    fn next_removal(&mut self) -> Option<Census> {
        let mut places = self.removal.take()?;
        let mut board = self.puzzle.clone().into_owned();
        let removed = places.iter().map(|&place| self.givens[place]);
        removed.clone().for_each(|cell| board.put(cell, 0));
        let mut open = Placements::candidates(&board);
        removed.for_each(|cell| open.remove((cell, self.puzzle.cells()[cell])));

        let slack = self.givens.len() - places.len();
        if let Some(moving) = (0..places.len()).rfind(|&index| places[index] < index + slack) {
            let first = places[moving] + 1;
            places[moving..].iter_mut().zip(first..).for_each(|(place, next)| *place = next);
            self.removal = Some(places);
        }
        Some(Census::new(board, open))
    }
}

impl Iterator for Stems<'_> {
    type Item = Result<Stem, Verdict>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            while self.path.pop_if(|(_, untried)| untried.len() == 0).is_some() {}
            let mut census = match self.path.last_mut() {
                Some((parent, untried)) => parent.child(untried.next()?),
                None => self.next_removal()?,
            };
            let missing = self.exchange.add - self.path.len();
            if missing == self.exchange.missing(self.puzzle.rules()) {
                return Some(Ok(Stem { census, missing }));
            } else if let Err(verdict) =
                census::take(&self.prober, std::slice::from_mut(&mut census), Want::Possible)
            {
                return Some(Err(verdict));
            }
            let untried = first_of(&census.found, missing).into_iter();
            self.path.push((census, untried));
        }
    }
}

/// The placements that leave enough later cells to be the first of `count`.
fn first_of(possible: &Placements, count: usize) -> Vec<Placement> {
    let mut placements: Vec<Placement> = possible.iter().collect();
    let too_late = placements.chunk_by(|one, next| one.0 == next.0).rev().take(count - 1);
    placements.truncate(placements.len() - too_late.map(<[_]>::len).sum::<usize>());
    placements
}

/// For each stem: the unique puzzles that grow from it, in order. The stems share their rules.
pub fn complete(prober: &Prober, stems: Vec<Stem>) -> Result<Vec<Vec<Grid<'static>>>, Verdict> {
    let mut found = vec![Vec::new(); stems.len()];
    // By the givens that they lack: the stems' places, and their boards.
    let mut sorted: [(Vec<usize>, Vec<Census>); 3] = Default::default();
    stems
        .into_iter()
        .enumerate()
        .for_each(|(place, stem)| sorted[stem.missing].extend([(place, stem.census)]));
    let [whole, mut singles, mut pairs] = sorted;

    let boards: Grids = whole.1.iter().map(|census| census.board.borrowed()).collect();
    for ((&place, board), count) in whole.0.iter().zip(boards.iter()).zip(prober.count(&boards, 2)?) {
        found[place].extend((count == 1).then(|| board.into_owned()));
    }
    census::take(prober, &mut singles.1, Want::Once)?;
    for (&place, census) in singles.0.iter().zip(&singles.1) {
        found[place].extend(with_one_more(census));
    }
    census::take(prober, &mut pairs.1, Want::Possible)?;
    for (&place, parent) in pairs.0.iter().zip(&pairs.1) {
        let mut children: Vec<Census> =
            first_of(&parent.found, 2).into_iter().map(|first| parent.child(first)).collect();
        census::take(prober, &mut children, Want::Once)?;
        found[place].extend(children.iter().flat_map(with_one_more));
    }
    Ok(found)
}

fn with_one_more(census: &Census) -> impl Iterator<Item = Grid<'static>> {
    census.found.iter().map(|(cell, digit)| {
        let mut puzzle = census.board.clone();
        puzzle.put(cell, digit);
        puzzle
    })
}
