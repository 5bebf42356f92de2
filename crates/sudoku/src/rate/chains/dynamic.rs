//! Dynamic chains: a candidate that an assumption makes false leaves the board, which may give new links.

use super::MustStop;
use super::claims::{Basis, Claims, Keep};
use super::graph::{Graph, Links, Tally, refill};
use super::lemmas::Lemmas;
use super::trail::Trail;
use crate::rate::Technique;
use crate::rate::bits::Bits;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Reason};

#[derive(Default)]
pub struct Dynamic<const W: usize> {
    graph: Graph,
    claims: Claims,
    /// One for each statement.
    trails: Vec<Trail>,
    tallies: Vec<Tally>,
    lemmas: Option<Box<Lemmas<W>>>,
    /// For each digit, the places with which it last had no Nishio.
    sound: Vec<Bits<W>>,
}

impl<const W: usize> Dynamic<W> {
    /// Starts on another puzzle.
    pub fn forget(&mut self, side: usize) {
        refill(&mut self.sound, side, Bits::EMPTY);
    }

    /// The least complex contradiction within one digit.
    pub fn nishio(&mut self, board: &Board<W>, must_stop: MustStop) -> Option<Deduction> {
        let mut found = Vec::new();
        for digit in 0..board.geometry.side {
            if board.cells(digit) != self.sound[digit] {
                self.graph.build(board, Links::Digit(digit));
                self.contradictions(board, Technique::Nishio, Keep::Best, must_stop);
                match self.claims.finish(&self.graph, &self.trails).pop() {
                    Some(step) => found.push(step),
                    None => self.sound[digit] = board.cells(digit),
                }
            }
        }
        found.into_iter().min_by_key(|step| match &step.reason {
            Reason::Chain(proof) => Some((proof.complexity, proof.branches[0][0].candidate)),
            _ => None,
        })
    }

    /// The steps of one of the families from 8.5 up. There are none if it must stop.
    pub fn find(
        &mut self,
        board: &Board<W>,
        technique: Technique,
        keep: Keep,
        must_stop: MustStop,
    ) -> Vec<Deduction> {
        self.graph.build(board, Links::All);
        if !self.contradictions(board, technique, keep, must_stop) {
            return Vec::new();
        }
        let graph = &self.graph;
        for number in (0..graph.len()).filter(|&number| !board.is_bivalue(graph.candidates[number].cell)) {
            self.claims.weigh(graph, &self.trails, Basis::Double(number), number);
        }
        for (turn, group) in graph.groups_in_order().enumerate() {
            self.claims.weigh(graph, &self.trails, Basis::Group(group), turn);
        }
        self.claims.finish(graph, &self.trails)
    }

    /// Follows every assumption, and weighs the contradictions. Returns false if it must stop.
    fn contradictions(
        &mut self,
        board: &Board<W>,
        technique: Technique,
        keep: Keep,
        must_stop: MustStop,
    ) -> bool {
        let graph = &self.graph;
        self.trails.resize_with(self.trails.len().max(2 * graph.len()), Trail::default);
        self.claims.start(graph, technique, keep);
        let has_lemmas = technique.base() >= Technique::DynamicChainPlus.base();
        for (turn, assumed) in graph.assumptions().enumerate() {
            let trail = &mut self.trails[assumed.index()];
            self.tallies.clone_from(&graph.tallies);
            trail.assume(graph, assumed);
            trail.follow_dynamic(graph, &mut self.tallies);
            if has_lemmas {
                let lemmas = self.lemmas.get_or_insert_with(|| Box::new(Lemmas::new(board)));
                lemmas.start(board);
                while !trail.has_clash && lemmas.extend(board, graph, trail, technique, must_stop) {
                    trail.follow_dynamic(graph, &mut self.tallies);
                }
                if must_stop() {
                    return false;
                }
            }
            if trail.has_clash {
                self.claims.weigh(graph, &self.trails, Basis::Contradiction(assumed), turn);
            }
        }
        true
    }
}
