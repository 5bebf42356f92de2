//! Mending a draft: the givens that would make it unique.
//!
//! Givens are added where they leave fewest solutions, and any that later ones have made needless are taken out again.
//! Every choice rests on counts and on sorted solutions, so it does not depend on the order in which a solver finds them.

use std::cmp::Reverse;

use super::Symmetry;
use super::placements::Placements;
use super::probe::{Prober, is_quick};
use super::thin::thin;
use crate::board::{Grid, Grids, Rules};
use crate::solve::{Goal, Verdict};
use xdoku_base::random::Random;
use xdoku_base::sort;

/// With fewer solutions than this, they are listed and the best givens are read off: on a small board, and on any other.
const FEW_IF_SMALL: usize = 4096;
const FEW: usize = 256;
/// With more, givens are tried out, and their solutions are counted this far.
const TRIAL_LIMIT: u64 = 128;
/// The givens that are tried out for one step, on a board where a search is slow.
const SLOW_TRIALS: usize = 8;
/// From a list, this many first choices are each followed to the end.
const OPENINGS: usize = 32;

/// Blank cells that are filled together, to keep a symmetry.
struct Orbit {
    cells: Vec<usize>,
    /// The draft has a given in one of their images.
    is_required: bool,
}

/// The groups to choose from next: the required ones while any is blank, and then the rest.
fn choices<'a>(groups: &'a [Orbit], board: &Grid) -> Vec<&'a Orbit> {
    let blank = groups.iter().filter(|group| board.cells()[group.cells[0]] == 0);
    let must = blank.clone().any(|group| group.is_required);
    blank.filter(|group| group.is_required == must).collect()
}

fn filled(board: &Grid<'static>, group: &Orbit, solution: &[u8]) -> Grid<'static> {
    let mut board = board.clone();
    group.cells.iter().for_each(|&cell| board.put(cell, solution[cell]));
    board
}

fn is_small(rules: &Rules) -> bool {
    is_quick(rules) && !rules.shape().is_large()
}

/// A draft that has several solutions, with givens added until it has one.
pub fn make_unique(prober: &Prober, draft: &Grid, symmetry: Symmetry) -> Result<Grid<'static>, Verdict> {
    let group = |orbit: Vec<usize>| {
        let cells: Vec<usize> = orbit.iter().copied().filter(|&cell| draft.cells()[cell] == 0).collect();
        (!cells.is_empty()).then_some(Orbit { is_required: cells.len() < orbit.len(), cells })
    };
    let groups: Vec<Orbit> = symmetry.orbits(draft.shape()).into_iter().filter_map(group).collect();
    let few = if is_small(draft.rules()) { FEW_IF_SMALL } else { FEW };
    let area = draft.shape().area();
    let mut board = draft.clone().into_owned();
    loop {
        let listed = prober.list(&Grids::from(&board), Goal::list_any(few as u64))?.concat();
        if listed.len() < few * area {
            let mut solutions: Vec<&[u8]> = listed.chunks(area).collect();
            sort::ascending(&mut solutions);
            board = single_out(board, &solutions, &groups, OPENINGS);
            break;
        }
        let trials = match symmetry == Symmetry::None && is_small(board.rules()) {
            true => every_given(&board),
            false => givens_from_witness(prober, &board, &groups)?,
        };
        let counts = prober.count(&trials, TRIAL_LIMIT)?;
        let best = (0..trials.len()).filter(|&index| counts[index] > 0).min_by_key(|&index| counts[index]);
        board = trials.get(best.ok_or(Verdict::Unsolvable)?).into_owned();
    }
    let added = groups.iter().filter(|group| !group.is_required && board.cells()[group.cells[0]] != 0);
    let without = |groups: &[&Orbit]| {
        let mut trial = board.clone();
        groups.iter().flat_map(|group| &group.cells).for_each(|&cell| trial.put(cell, 0));
        trial
    };
    Ok(without(&thin(added, |groups| Ok(prober.count(&Grids::from(&without(groups)), 2)?[0] == 1))?))
}

/// The board with each candidate filled in. Those in the loosest cells come first, since they rule out most.
fn every_given(board: &Grid<'static>) -> Grids {
    let candidates = Placements::candidates(board);
    let mut placements: Vec<_> = candidates.iter().collect();
    Random::new(0, board.givens() as u64).shuffle(&mut placements);
    sort::by_key(&mut placements, |&(cell, _)| Reverse(candidates.digits(cell).len()));
    let with = |(cell, digit)| {
        let mut trial = board.borrowed();
        trial.put(cell, digit);
        trial
    };
    placements.into_iter().map(with).collect()
}

/// The board with a group filled in from one of two solutions, where those differ or the group is required.
fn givens_from_witness(prober: &Prober, board: &Grid<'static>, groups: &[Orbit]) -> Result<Grids, Verdict> {
    let two = prober.witness(board)?;
    let differs = |&cell: &usize| two.iter().any(|other| other.cells()[cell] != two[0].cells()[cell]);
    let mut useful = choices(groups, board);
    useful.retain(|group| group.is_required || group.cells.iter().any(differs));
    Random::new(0, board.givens() as u64).shuffle(&mut useful);
    let trials =
        useful.iter().flat_map(|group| two.iter().map(|solution| filled(board, group, solution.cells())));
    Ok(trials.take(if is_small(board.rules()) { usize::MAX } else { SLOW_TRIALS }).collect())
}

/// Adds givens until one of the board's solutions is left, each time those that leave fewest. Of the first choices,
/// `openings` are tried, and the one that needs fewest givens in all is taken.
fn single_out(board: Grid<'static>, solutions: &[&[u8]], groups: &[Orbit], openings: usize) -> Grid<'static> {
    let digits = |group: &Orbit, solution: &[u8]| {
        group.cells.iter().fold(0, |key, &cell| key << 8 | u32::from(solution[cell]))
    };
    // Each way to fill a group: the solutions that it leaves, the group, and its digits.
    let mut ways: Vec<(usize, &Orbit, u32)> = Vec::new();
    for group in choices(groups, &board) {
        let mut keys: Vec<u32> = solutions.iter().map(|solution| digits(group, solution)).collect();
        keys.sort_unstable();
        let useful = keys.chunk_by(u32::eq).filter(|same| group.is_required || same.len() < solutions.len());
        ways.extend(useful.map(|same| (same.len(), group, same[0])));
    }
    sort::by_key(&mut ways, |&(left, group, _)| (left, group.cells.len()));
    let follow = |&(_, group, key): &(usize, &Orbit, u32)| {
        let left: Vec<&[u8]> =
            solutions.iter().copied().filter(|solution| digits(group, solution) == key).collect();
        single_out(filled(&board, group, left[0]), &left, groups, 1)
    };
    ways.iter().take(openings).map(follow).min_by_key(Grid::givens).unwrap_or(board)
}
