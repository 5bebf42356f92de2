//! Cycles: a true candidate leads back to itself. The candidates on the way are then true and false by turns, one way
//! round or the other. So a cell outside the cycle loses a digit if it sees that digit on both turns.
//!
//! An X-cycle on 4, where `═` joins the only two places of a house and `─` any two that see each other:
//!
//! ```text
//! r1c1 ═══ r1c5      Either r1c1 and r6c5 are 4, or r1c5 and r6c1 are.
//!  │        │        Both ways, columns 1 and 5 have their 4 on the cycle,
//! r6c1 ═══ r6c5      so their other cells lose it.
//! ```
//!
//! A Y-cycle goes through cells with two candidates instead, and a general cycle takes links of both kinds.

use super::complexity::tenths_for;
use super::graph::{LinkGraph, Statement};
use super::trail::Trail;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Argument, Because, Deduction, Inference, Proof, Reason};
use xdoku_base::bits::BitSet;
use xdoku_base::bits::ones;
use xdoku_base::sort;

/// The shortest cycle from `start` that removes something, if it has at most `longest` statements.
pub fn find<const W: usize>(
    board: &Candidates<W>,
    graph: &LinkGraph,
    trail: &mut Trail,
    technique: Technique,
    start: usize,
    longest: usize,
) -> Option<Deduction> {
    trail.assume(graph, Statement::new(start, true));
    trail.follow_fixed(graph, |_, entry| usize::from(entry.depth) + 2 > longest);
    // A cycle closes where the trail has a rival of one of the start's partners.
    let mut closings = Vec::new();
    for last in graph.partners(start) {
        let rivals = graph
            .groups_of(last)
            .iter()
            .flat_map(|&group| graph.members(group))
            .map(|&rival| usize::from(rival));
        let places = rivals
            .filter(|&rival| rival != last && rival != start)
            .filter_map(|rival| trail.find(Statement::new(rival, true)));
        closings.extend(places.map(|place| (place, last)));
    }
    closings.sort_unstable();
    closings.dedup();
    closings.into_iter().find_map(|(place, last)| {
        if trail.line(graph, place).any(|place| trail.entries[place].statement.number() == last) {
            return None;
        }
        let mut ring = trail.inferences(graph, place);
        ring.push(Inference { candidate: graph.candidates[last], is_true: false, because: Because::Rival });
        let remove = victims(board, &ring);
        let complexity = ring.len();
        let reason = || Reason::Chain(Proof { argument: Argument::Cycle, complexity, branches: vec![ring] });
        Some(Deduction::removing(technique, remove, reason)?.harder_by(tenths_for(complexity)))
    })
}

/// The pairs of candidates with one digit that a third place of the digit sees. A useful cycle passes through one.
pub fn pincers<const W: usize>(board: &Candidates<W>, graph: &LinkGraph) -> impl Iterator<Item = [usize; 2]> {
    let peers = &board.geometry.peers;
    let cells = graph.candidates.iter().map(|candidate| candidate.cell);
    let in_graph: BitSet<W> = cells.collect();
    graph.candidates.iter().enumerate().flat_map(move |(number, &Candidate { cell, digit })| {
        let earlier = (in_graph & board.cells(digit)).take_while(move |&other| other < cell);
        let pincers = earlier.filter(move |&other| (peers[cell] & peers[other]).meets(board.cells(digit)));
        pincers.map(move |cell| [graph.number(Candidate { cell, digit }), number])
    })
}

fn victims<const W: usize>(board: &Candidates<W>, ring: &[Inference]) -> Vec<Candidate> {
    let turn = |is_true| ring.iter().filter(move |link| link.is_true == is_true).map(|link| link.candidate);
    let inside: BitSet<W> = ring.iter().map(|link| link.candidate.cell).collect();
    let mut victims = Vec::new();
    for Candidate { cell, digit } in turn(true) {
        for other in turn(false).filter(|other| other.digit == digit) {
            let seeing = (board.geometry.seeing_all([cell, other.cell]) & board.cells(digit)) - inside;
            victims.extend(seeing.map(|cell| Candidate { cell, digit }));
        }
    }
    sort::ascending(&mut victims);
    victims.dedup();
    victims
}

/// The cells that may be on a cycle of cells with two candidates: each digit must lead on to another such cell.
pub fn bivalue_core<const W: usize>(board: &Candidates<W>) -> BitSet<W> {
    let mut core = board.bivalue_cells();
    loop {
        let before = core;
        for cell in before {
            let near = core & board.geometry.peers[cell];
            if !near.has_several() || !ones(board.digits(cell)).all(|digit| near.meets(board.cells(digit))) {
                core.remove(cell);
            }
        }
        if core == before {
            return core;
        }
    }
}
