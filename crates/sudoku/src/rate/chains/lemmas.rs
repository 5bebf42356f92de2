//! Where a dynamic chain runs dry, the families from 9.0 go on with a pattern on the board that it has left, and the
//! nested families with an inner chain.
//!
//! Say that an assumption has turned the cells `{127}` and `{279}` of a row into `{27}` and `{27}`. That naked pair is a
//! *lemma*: the rest of the row loses 2 and 7, and the chain goes on from there. So is the step of a cage or a line.

use std::ops::ControlFlow::{Break, Continue};

use super::graph::{LinkGraph, Statement};
use super::trail::{Cause, Implication, Lemma, Trail};
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates, Changes};
use crate::rate::clues::Clues;
use crate::rate::deduction::{Argument, Because, Deduction, Proof, Reason};
use crate::rate::patterns::{fish, locked, sets};
use xdoku_base::bits::BitSet;
use xdoku_base::bits::ones;

/// The patterns, in the order in which they are tried. The first stands for the steps of all clues.
const PATTERNS: [Technique; 5] =
    [Technique::Clue, Technique::Pointing, Technique::HiddenPair, Technique::NakedPair, Technique::XWing];

pub struct Lemmas<const W: usize> {
    /// The board without what is false among the trail's first `seen` entries.
    left: Candidates<W>,
    seen: usize,
    /// For each pattern, what has changed since it last found nothing.
    unscanned: [Changes<W>; PATTERNS.len()],
}

impl<const W: usize> Lemmas<W> {
    pub fn new(board: &Candidates<W>) -> Self {
        let unscanned = [Changes::NONE; PATTERNS.len()];
        Self { left: board.clone(), seen: 0, unscanned }
    }

    /// Starts on a new trail. The board itself has none of the patterns, or an easier family would have been taken.
    pub fn start(&mut self, board: &Candidates<W>) {
        self.left.copy_from(board);
        self.seen = 0;
        self.unscanned = [Changes::NONE; PATTERNS.len()];
    }

    /// Adds to the trail all that the first pattern to find anything removes. Returns whether there was any.
    pub fn add_patterns(
        &mut self,
        board: &Candidates<W>,
        clues: &Clues<W>,
        graph: &LinkGraph,
        trail: &mut Trail,
    ) -> bool {
        for entry in trail.entries[self.seen..].iter().filter(|entry| !entry.statement.is_true()) {
            self.left.remove(graph.candidates[entry.statement.number()]);
        }
        self.seen = trail.entries.len();
        let changes = self.left.take_changes();
        self.unscanned.iter_mut().for_each(|unscanned| unscanned.add(changes));

        let left = &self.left;
        for (pattern, unscanned) in PATTERNS.into_iter().zip(&mut self.unscanned) {
            let mut add = |step| {
                add_lemma(board, left, graph, trail, &step);
                if trail.has_clash { Break(step) } else { Continue(()) }
            };
            _ = match pattern {
                Technique::Clue => clues.scan(left, *unscanned, &mut add),
                Technique::Pointing => locked::scan(left, *unscanned, &mut add),
                Technique::HiddenPair => sets::hidden(left, *unscanned, 2, &mut add),
                Technique::NakedPair => sets::naked(left, *unscanned, 2, &mut add),
                _ => fish::scan(left, *unscanned, 2, &mut add),
            };
            // Whatever it found is about to be removed.
            *unscanned = Changes::NONE;
            if trail.entries.len() > self.seen {
                return true;
            }
        }
        false
    }

    /// The board without what the trail had made false when the patterns were last looked for.
    pub fn left(&self) -> &Candidates<W> {
        &self.left
    }

    /// Adds to the trail what some inner chains on [that board](Self::left) remove. Returns whether any of it is new.
    pub fn add_chains(
        &self,
        board: &Candidates<W>,
        graph: &LinkGraph,
        trail: &mut Trail,
        chains: &[Deduction],
    ) -> bool {
        for chain in chains {
            add_lemma(board, &self.left, graph, trail, chain);
        }
        trail.entries.len() > self.seen
    }
}

/// Adds what a step on the board that is `left` removes, as following from the false candidates that it needs.
fn add_lemma<const W: usize>(
    board: &Candidates<W>,
    left: &Candidates<W>,
    graph: &LinkGraph,
    trail: &mut Trail,
    step: &Deduction,
) {
    let falsity = |candidate| Statement::new(graph.number(candidate), false);
    let crowded_out = step.place.into_iter().flat_map(|Candidate { cell, digit }| {
        ones(left.digits(cell) ^ 1 << digit).map(move |digit| Candidate { cell, digit })
    });
    let removed = step.remove.iter().copied().chain(crowded_out).map(falsity);
    let new: Vec<Statement> = removed.filter(|&statement| trail.find(statement).is_none()).collect();
    if new.is_empty() {
        return;
    }
    let first_premise = trail.premises.len();
    each_gap(left, &step.reason, |cells, digits| {
        for digit in ones(digits & ((1 << board.geometry.side) - 1)) {
            for cell in (cells & board.cells(digit)) - left.cells(digit) {
                let place = trail.find(falsity(Candidate { cell, digit }));
                trail.premises.extend(place.map(|place| place as u16));
            }
        }
    });
    let premises = first_premise..trail.premises.len();
    let depths =
        trail.premises[premises.clone()].iter().map(|&place| trail.entries[usize::from(place)].depth);
    let Some(depth) = depths.max() else { return };
    let (complexity, fingerprint) = match &step.reason {
        Reason::Chain(proof) => (proof.complexity, fingerprint(proof)),
        _ => (0, 0),
    };
    let cause = Cause::Lemma(trail.lemmas.len() as u16);
    trail.lemmas.push(Lemma { technique: step.technique, complexity, fingerprint, premises });
    for statement in new {
        let implication = Implication { statement, depth: depth + 1, cause };
        // A clue can rule out a cell's last candidate, and no link would then show the contradiction.
        if !step.technique.needs_constraints() {
            trail.add::<false>(implication);
        } else if !trail.add::<true>(implication) {
            return;
        }
    }
}

/// Visits the cells and digits where a pattern or a chain needs there to be no further candidate.
fn each_gap<const W: usize>(left: &Candidates<W>, reason: &Reason, mut visit: impl FnMut(BitSet<W>, u64)) {
    let houses = &left.geometry.houses;
    let cells_of = |lines: &[usize]| lines.iter().fold(BitSet::EMPTY, |cells, &line| cells | houses[line]);
    match reason {
        Reason::Locked { digit, source, target, .. } => visit(houses[*source] - houses[*target], 1 << digit),
        Reason::NakedSet(set) => visit(set.cells.iter().copied().collect(), !set.digits),
        Reason::HiddenSet(set) => visit(houses[set.house] - set.cells.iter().copied().collect(), set.digits),
        Reason::Fish { digit, bases, covers, .. } => visit(cells_of(bases) - cells_of(covers), 1 << digit),
        Reason::Total(summing) => visit(summing.blank.cells().collect(), u64::MAX),
        Reason::Clue { cells, .. } => visit(cells.iter().copied().collect(), u64::MAX),
        Reason::Seen { house, digit, .. } => visit(houses[*house], 1 << digit),
        Reason::Chain(proof) => {
            match proof.argument {
                Argument::Cell(cell) => visit(BitSet::from_iter([cell]), u64::MAX),
                Argument::House { house, digit } => visit(houses[house], 1 << digit),
                _ => {}
            }
            for inference in proof.branches.iter().flatten() {
                match inference.because {
                    Because::LastInCell => visit(BitSet::from_iter([inference.candidate.cell]), u64::MAX),
                    Because::LastInHouse(house) => visit(houses[house], 1 << inference.candidate.digit),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// A number that is the same for the same chain under different assumptions.
fn fingerprint(proof: &Proof) -> u64 {
    proof.branches.iter().flatten().fold(1, |print, inference| {
        let Candidate { cell, digit } = inference.candidate;
        (print ^ (cell << 7 | digit << 1 | usize::from(inference.is_true)) as u64)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}
