//! Conclusions from trails, of which the least complex are kept.

use xdoku_base::sort;

use super::complexity::{conclude, most_complex, tenths_for};
use super::graph::{LinkGraph, Statement, refill};
use super::trail::{Cause, Trail};
use crate::rate::deduction::{Argument, Deduction, Proof};
use crate::rate::{Difficulty, Technique};

/// Which steps a search gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The least complex.
    BestStep,
    /// That one, and every other that is rated no higher than it or than this.
    AsEasyAs(Difficulty),
    /// The least complex for each conclusion.
    All,
}

/// The assumptions that a conclusion is drawn from. Of two equally complex claims, the one listed first is taken.
#[derive(Clone, Copy)]
pub enum Basis {
    /// A candidate, true and false.
    Double(usize),
    /// One that leads to its opposite.
    Chain(Statement),
    /// Each member of a group: a cell before a house.
    Group(u16),
    Contradiction(Statement),
}

#[derive(Clone, Copy)]
struct Claim {
    conclusion: Statement,
    basis: Basis,
    /// Its complexity, its kind of basis, and its turn in the scale's scan.
    rank: (usize, u8, usize),
}

/// `trails`, in all methods, has a trail for each statement. Those that a basis assumes must have been followed.
#[derive(Default)]
pub struct Claims {
    /// The best for each conclusion.
    claims: Vec<Option<Claim>>,
    /// No claim that is more complex will be kept.
    pub limit: usize,
    keep: Option<(Keep, Technique)>,
    /// The trails and entries that a claim ends in.
    ends: Vec<(Statement, usize)>,
    support: Premises,
}

impl Claims {
    pub fn start(&mut self, graph: &LinkGraph, technique: Technique, keep: Keep) {
        refill(&mut self.claims, 2 * graph.len(), None);
        self.limit = usize::MAX;
        self.keep = Some((keep, technique));
    }

    /// Weighs all that follows from a basis. `turn` is its place in the scan of its kind.
    pub fn weigh(&mut self, graph: &LinkGraph, trails: &[Trail], basis: Basis, turn: usize) {
        let first = match basis {
            Basis::Chain(assumed) | Basis::Contradiction(assumed) => {
                return self.offer(graph, trails, basis, !assumed, turn);
            }
            Basis::Double(number) => [true, false].map(|is_true| Statement::new(number, is_true)),
            Basis::Group(group) => {
                [0, 1].map(|member| Statement::new(graph.members(group)[member].into(), true))
            }
        };
        let [first, second] = first.map(|assumed| &trails[assumed.index()]);
        let shorter =
            if first.entries.len() <= second.entries.len() { [first, second] } else { [second, first] };
        for entry in shorter[0].entries.iter().filter(|entry| shorter[1].find(entry.statement).is_some()) {
            if let Some(place) = first.find(entry.statement) {
                // Within a basis true conclusions come first, and then the order is that of its first trail.
                let turn = (2 * turn + usize::from(!entry.statement.is_true())) << 16 | place;
                self.offer(graph, trails, basis, entry.statement, turn);
            }
        }
    }

    fn offer(
        &mut self,
        graph: &LinkGraph,
        trails: &[Trail],
        basis: Basis,
        conclusion: Statement,
        turn: usize,
    ) {
        if self.find_ends(graph, trails, basis, conclusion).is_none() {
            return;
        }
        let rival = self.claims[conclusion.index()].map(|claim| claim.rank);
        let limit = rival.map_or(self.limit, |rank| rank.0.min(self.limit));
        let Some(complexity) = self.support.complexity(graph, trails, &self.ends, limit) else { return };
        let kind = match basis {
            Basis::Double(_) => 0,
            Basis::Chain(_) => 1,
            Basis::Group(group) => 2 + u8::from(graph.house(group).is_some()),
            Basis::Contradiction(_) => 4,
        };
        let rank = (complexity, kind, turn);
        if rival.is_none_or(|rival| rank < rival) {
            self.claims[conclusion.index()] = Some(Claim { conclusion, basis, rank });
        }
        self.limit = self.limit.min(match self.keep {
            Some((Keep::BestStep, _)) => complexity,
            Some((Keep::AsEasyAs(reached), technique)) => {
                let free = reached.tenths().saturating_sub(technique.base().tenths());
                most_complex(tenths_for(complexity).max(free.into()))
            }
            _ => usize::MAX,
        });
    }

    /// Fills `ends`. `None` if the basis does not lead to the conclusion.
    fn find_ends(
        &mut self,
        graph: &LinkGraph,
        trails: &[Trail],
        basis: Basis,
        conclusion: Statement,
    ) -> Option<()> {
        self.ends.clear();
        let mut reach = |assumed: Statement, statement| {
            trails[assumed.index()].find(statement).map(|place| self.ends.push((assumed, place)))
        };
        match basis {
            Basis::Chain(assumed) => reach(assumed, conclusion),
            Basis::Double(number) => [true, false]
                .iter()
                .try_for_each(|&is_true| reach(Statement::new(number, is_true), conclusion)),
            Basis::Group(group) => graph
                .members(group)
                .iter()
                .try_for_each(|&member| reach(Statement::new(member.into(), true), conclusion)),
            Basis::Contradiction(assumed) => {
                let trail = &trails[assumed.index()];
                let last = trail.has_clash.then(|| trail.entries.len() - 1)?;
                reach(assumed, !trail.entries[last].statement)?;
                self.ends.push((assumed, last));
                Some(())
            }
        }
    }

    /// The steps that are kept, least complex first.
    pub fn finish(&mut self, graph: &LinkGraph, trails: &[Trail]) -> Vec<Deduction> {
        let Some((keep, technique)) = self.keep else { return Vec::new() };
        let mut kept: Vec<Claim> =
            self.claims.iter().flatten().filter(|claim| claim.rank.0 <= self.limit).copied().collect();
        sort::by_key(&mut kept, |claim| claim.rank);
        kept.truncate(if keep == Keep::BestStep { 1 } else { kept.len() });
        let step = |Claim { conclusion, basis, rank }| {
            self.find_ends(graph, trails, basis, conclusion);
            let branch = |&(assumed, end): &(Statement, usize)| {
                let trail = &trails[assumed.index()];
                self.support.gather(graph, trail, end).sort_unstable();
                self.support.places.iter().map(|&place| trail.inference(graph, place)).collect()
            };
            let argument = match basis {
                Basis::Double(_) => Argument::Double,
                Basis::Chain(_) => Argument::Chain,
                Basis::Group(group) => graph.by_cases(group),
                Basis::Contradiction(_) => Argument::Contradiction,
            };
            let proof =
                Proof { argument, complexity: rank.0, branches: self.ends.iter().map(branch).collect() };
            conclude(technique, graph.candidates[conclusion.number()], conclusion.is_true(), proof)
        };
        kept.into_iter().map(step).collect()
    }
}

/// Working memory to find what an entry rests on.
#[derive(Default)]
struct Premises {
    places: Vec<usize>,
    is_gathered: Vec<bool>,
    /// The fingerprints of the inner chains that have been counted.
    counted: Vec<u64>,
}

impl Premises {
    /// An entry, and all that it rests on.
    fn gather(&mut self, graph: &LinkGraph, trail: &Trail, end: usize) -> &mut [usize] {
        refill(&mut self.is_gathered, end + 1, false);
        refill(&mut self.places, 1, end);
        let mut next = 0;
        while let Some(&place) = self.places.get(next) {
            trail.each_parent(graph, place, |parent| {
                if !std::mem::replace(&mut self.is_gathered[parent], true) {
                    self.places.push(parent);
                }
            });
            next += 1;
        }
        &mut self.places
    }

    /// The statements of each branch, even those that they share, and each inner chain once. `None` above `limit`.
    fn complexity(
        &mut self,
        graph: &LinkGraph,
        trails: &[Trail],
        ends: &[(Statement, usize)],
        limit: usize,
    ) -> Option<usize> {
        let depth =
            |&(assumed, end): &(Statement, usize)| usize::from(trails[assumed.index()].entries[end].depth);
        // Each branch's depth stands in for its size until that is known.
        let mut total: usize = ends.iter().map(depth).sum();
        self.counted.clear();
        for end in ends {
            if total > limit {
                return None;
            }
            let trail = &trails[end.0.index()];
            total += self.gather(graph, trail, end.1).len() - depth(end);
            for &place in self.places.iter().filter(|_| !trail.lemmas.is_empty()) {
                if let Cause::Lemma(lemma) = trail.entries[place].cause
                    && let lemma = &trail.lemmas[usize::from(lemma)]
                    && !self.counted.contains(&lemma.fingerprint)
                {
                    self.counted.push(lemma.fingerprint);
                    total += lemma.complexity;
                }
            }
        }
        (total <= limit).then_some(total)
    }
}
