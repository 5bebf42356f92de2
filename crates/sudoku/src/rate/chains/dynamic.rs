//! Dynamic chains: a candidate that an assumption makes false leaves the board, which may give new links.
//!
//! A cell `{258}` has no link on the board, since it has three candidates. If an assumption rules out its 2 by one path
//! and its 5 by another, a dynamic chain goes on with its being 8. Nishio does the same with the places of one digit.

use super::claims::{Basis, Claims, Keep};
use super::fixed::Fixed;
use super::graph::{LinkGraph, LinkScope, OpenMembers, refill};
use super::lemmas::Lemmas;
use super::trail::Trail;
use crate::rate::Technique;
use crate::rate::board::Candidates;
use crate::rate::clues::Clues;
use crate::rate::deduction::{Deduction, Reason};
use xdoku_base::bits::BitSet;

/// Says whether time has run out. Long searches ask it often.
pub type MustStop<'a> = &'a dyn Fn() -> bool;

/// With clues, an assumption mostly leads on and on. So it is first followed through few rounds of lemmas, and through
/// more only if that gives no step.
const ROUNDS_WITH_CLUES: [usize; 6] = [1, 2, 4, 8, 16, usize::MAX];

/// The inner chains that a family tries once no pattern is left.
fn inner_chains(family: Technique) -> &'static [Technique] {
    match family {
        Technique::NestedForcingChain => &[Technique::ForcingChain],
        Technique::NestedMultipleChain => &[Technique::ForcingChain, Technique::MultipleChain],
        Technique::NestedDynamicChain => &[Technique::DynamicChain],
        Technique::TwiceNestedChain => &[Technique::DynamicChain, Technique::NestedForcingChain],
        _ => &[],
    }
}

/// The working memory for inner chains.
#[derive(Default)]
struct Nested<const W: usize> {
    fixed: Fixed<W>,
    dynamic: Dynamic<W>,
}

impl<const W: usize> Nested<W> {
    /// Every chain of one kind.
    fn find(&mut self, board: &Candidates<W>, kind: Technique, must_stop: MustStop) -> Vec<Deduction> {
        match kind {
            Technique::ForcingChain => self.fixed.all_chains(board),
            Technique::MultipleChain => self.fixed.multiple(board, Keep::All),
            _ => self.dynamic.find(board, &Clues::default(), kind, Keep::All, must_stop),
        }
    }
}

#[derive(Default)]
pub struct Dynamic<const W: usize> {
    graph: LinkGraph,
    claims: Claims,
    /// One for each statement.
    trails: Vec<Trail>,
    tallies: Vec<OpenMembers>,
    lemmas: Option<Box<Lemmas<W>>>,
    nested: Option<Box<Nested<W>>>,
    /// For each digit, the places with which it last had no Nishio.
    sound: Vec<BitSet<W>>,
}

impl<const W: usize> Dynamic<W> {
    /// Starts on another puzzle.
    pub fn forget(&mut self, side: usize) {
        refill(&mut self.sound, side, BitSet::EMPTY);
    }

    /// The least complex contradiction within one digit.
    pub fn nishio(&mut self, board: &Candidates<W>, must_stop: MustStop) -> Option<Deduction> {
        let mut found = Vec::new();
        for digit in 0..board.geometry.side {
            if board.cells(digit) == self.sound[digit] || !has_nishio(board, digit) {
                self.sound[digit] = board.cells(digit);
                continue;
            }
            self.graph.build(board, LinkScope::Digit(digit));
            self.claims.start(&self.graph, Technique::Nishio, Keep::BestStep);
            self.contradictions(board, &Clues::default(), Technique::Nishio, 0, must_stop);
            found.extend(self.claims.finish(&self.graph, &self.trails).pop());
        }
        found.into_iter().min_by_key(|step| match &step.reason {
            Reason::Chain(proof) => Some((proof.complexity, proof.branches[0][0].candidate)),
            _ => None,
        })
    }

    /// The steps of one of the families from 8.5 up. There are none if it must stop.
    pub fn find(
        &mut self,
        board: &Candidates<W>,
        clues: &Clues<W>,
        technique: Technique,
        keep: Keep,
        must_stop: MustStop,
    ) -> Vec<Deduction> {
        self.graph.build(board, LinkScope::All);
        let has_clues = board.geometry.rules.has_constraints() && technique == Technique::DynamicChainPlus;
        for &rounds in if has_clues { &ROUNDS_WITH_CLUES[..] } else { &[usize::MAX] } {
            self.claims.start(&self.graph, technique, keep);
            if !self.contradictions(board, clues, technique, rounds, must_stop) {
                break;
            }
            let steps = self.conclusions(board);
            if !steps.is_empty() {
                return steps;
            }
        }
        Vec::new()
    }

    /// Weighs what several trails agree on too, and gives the steps that are kept.
    fn conclusions(&mut self, board: &Candidates<W>) -> Vec<Deduction> {
        let graph = &self.graph;
        for number in (0..graph.len()).filter(|&number| !board.is_bivalue(graph.candidates[number].cell)) {
            self.claims.weigh(graph, &self.trails, Basis::Double(number), number);
        }
        for (turn, group) in graph.groups_in_order().enumerate() {
            self.claims.weigh(graph, &self.trails, Basis::Group(group), turn);
        }
        self.claims.finish(graph, &self.trails)
    }

    /// Follows every assumption through up to so many rounds of lemmas, and weighs the contradictions. Returns false if
    /// it must stop.
    fn contradictions(
        &mut self,
        board: &Candidates<W>,
        clues: &Clues<W>,
        technique: Technique,
        most_rounds: usize,
        must_stop: MustStop,
    ) -> bool {
        let graph = &self.graph;
        self.trails.resize_with(self.trails.len().max(2 * graph.len()), Trail::default);
        let has_lemmas = technique.base() >= Technique::DynamicChainPlus.base();
        for (turn, assumed) in graph.assumptions().enumerate() {
            let trail = &mut self.trails[assumed.index()];
            self.tallies.clone_from(&graph.tallies);
            trail.assume(graph, assumed);
            trail.follow_dynamic(graph, &mut self.tallies);
            if has_lemmas {
                let lemmas = self.lemmas.get_or_insert_with(|| Box::new(Lemmas::new(board)));
                lemmas.start(board);
                let mut rounds = 0..most_rounds;
                while !trail.has_clash && rounds.next().is_some() {
                    let has_grown = lemmas.add_patterns(board, clues, graph, trail)
                        || inner_chains(technique).iter().take_while(|_| !must_stop()).any(|&kind| {
                            let chains =
                                self.nested.get_or_insert_default().find(lemmas.left(), kind, must_stop);
                            lemmas.add_chains(board, graph, trail, &chains)
                        });
                    if !has_grown || trail.has_clash {
                        break;
                    }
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

/// Whether some place of a digit leaves a house without one, which mostly none does. This is far quicker than trails.
///
/// A false candidate leads only to a true one that makes it false again, so the true ones are enough to try.
fn has_nishio<const W: usize>(board: &Candidates<W>, digit: usize) -> bool {
    let geometry = &*board.geometry;
    let places = board.cells(digit);
    let houses: Vec<BitSet<W>> =
        geometry.houses.iter().map(|&house| house & places).filter(|house| !house.is_empty()).collect();
    let mut untried = places;
    while let Some(start) = untried.next() {
        let mut left = places - geometry.peers[start];
        let mut placed = BitSet::from_iter([start]);
        loop {
            let mut alone = BitSet::EMPTY;
            for &house in &houses {
                let own = house & left;
                if own.is_empty() {
                    return true;
                }
                alone |= if own.has_several() { BitSet::EMPTY } else { own };
            }
            if (alone - placed).is_empty() {
                break;
            }
            // Two that see each other both go, and that empties a house.
            (alone - placed).for_each(|cell| left = left - geometry.peers[cell]);
            placed |= alone;
        }
        // What follows from a sound place is sound too.
        untried = untried - placed;
    }
    false
}
