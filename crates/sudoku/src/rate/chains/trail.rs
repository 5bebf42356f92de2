//! All that follows from one assumption. The search is breadth-first, and a statement keeps its first cause.

use std::ops::Range;

use super::graph::{LinkGraph, OpenMembers, Statement, refill};
use crate::rate::Technique;
use crate::rate::deduction::{Because, Inference};

const ABSENT: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub struct Implication {
    pub statement: Statement,
    /// How many statements lead to it in a line, with itself and the assumption. It rests on at least that many.
    pub depth: u16,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// The entry of a true rival.
    Rival(u16),
    /// A group whose other members are all false.
    Last(u16),
    /// One of the trail's lemmas.
    Lemma(u16),
}

/// A pattern or an inner chain, which appears once some candidates are false.
pub struct Lemma {
    pub technique: Technique,
    /// What it adds to a proof's complexity. Lemmas with the same fingerprint add it once.
    pub complexity: usize,
    pub fingerprint: u64,
    /// Its part of [`Trail::premises`].
    pub premises: Range<usize>,
}

#[derive(Default)]
pub struct Trail {
    pub entries: Vec<Implication>,
    pub lemmas: Vec<Lemma>,
    /// The entries that the lemmas rest on.
    pub premises: Vec<u16>,
    /// Whether the last entry contradicts an earlier one. It is then not among those that [`Self::find`] finds.
    pub has_clash: bool,
    /// For each statement, its entry.
    places: Vec<u16>,
    /// The consequences of the entries before this one have been drawn.
    next: usize,
}

impl Trail {
    pub fn assume(&mut self, graph: &LinkGraph, statement: Statement) {
        refill(&mut self.places, 2 * graph.len(), ABSENT);
        self.entries.clear();
        self.lemmas.clear();
        self.premises.clear();
        self.has_clash = false;
        self.next = 0;
        self.add::<false>(Implication { statement, depth: 1, cause: Cause::Assumed });
        if statement.is_true() {
            self.rule_out_rivals::<false>(graph, 0);
        }
    }

    #[inline]
    pub fn find(&self, statement: Statement) -> Option<usize> {
        Some(self.places[statement.index()]).filter(|&place| place != ABSENT).map(usize::from)
    }

    /// Adds a statement if it is new. With `STOPS`, a contradiction ends the trail, and the result is then false.
    #[inline(always)]
    pub fn add<const STOPS: bool>(&mut self, entry: Implication) -> bool {
        if self.places[entry.statement.index()] == ABSENT {
            let place = self.entries.len() as u16;
            self.entries.push(entry);
            if STOPS && self.places[(!entry.statement).index()] != ABSENT {
                self.has_clash = true;
                return false;
            }
            self.places[entry.statement.index()] = place;
        }
        true
    }

    /// Follows the links that the board has, through any contradiction, until `is_done` says so of an entry.
    pub fn follow_fixed(&mut self, graph: &LinkGraph, is_done: impl Fn(&Self, Implication) -> bool) {
        while let Some(entry) = self.next_false()
            && !is_done(self, entry)
        {
            let number = entry.statement.number();
            let first_new = self.entries.len();
            for &group in graph.groups_of(number).iter().filter(|&&group| graph.is_link(group)) {
                let partner = usize::from(graph.tallies[usize::from(group)].numbers) ^ number;
                let statement = Statement::new(partner, true);
                self.add::<false>(Implication {
                    statement,
                    depth: entry.depth + 1,
                    cause: Cause::Last(group),
                });
            }
            (first_new..self.entries.len()).for_each(|place| _ = self.rule_out_rivals::<false>(graph, place));
        }
    }

    /// Follows every link, counting false candidates off in `tallies`, up to the first contradiction.
    pub fn follow_dynamic(&mut self, graph: &LinkGraph, tallies: &mut [OpenMembers]) {
        while let Some(entry) = self.next_false() {
            let number = entry.statement.number();
            let first_new = self.entries.len();
            for &group in graph.groups_of(number) {
                let tally = &mut tallies[usize::from(group)];
                *tally = OpenMembers { count: tally.count - 1, numbers: tally.numbers ^ number as u16 };
                let statement = Statement::new(tally.numbers.into(), true);
                if tally.count == 1
                    && !self.add::<true>(Implication {
                        statement,
                        depth: entry.depth + 1,
                        cause: Cause::Last(group),
                    })
                {
                    return;
                }
            }
            if !(first_new..self.entries.len()).all(|place| self.rule_out_rivals::<true>(graph, place)) {
                return;
            }
        }
    }

    /// True statements are followed as soon as they are found, so only false ones wait.
    #[inline(always)]
    fn next_false(&mut self) -> Option<Implication> {
        loop {
            let entry = *self.entries.get(self.next)?;
            self.next += 1;
            if !entry.statement.is_true() {
                return Some(entry);
            }
        }
    }

    #[inline(always)]
    fn rule_out_rivals<const STOPS: bool>(&mut self, graph: &LinkGraph, place: usize) -> bool {
        let Implication { statement, depth, .. } = self.entries[place];
        for &group in graph.groups_of(statement.number()) {
            for &rival in
                graph.members(group).iter().filter(|&&rival| usize::from(rival) != statement.number())
            {
                let statement = Statement::new(rival.into(), false);
                if !self.add::<STOPS>(Implication {
                    statement,
                    depth: depth + 1,
                    cause: Cause::Rival(place as u16),
                }) {
                    return false;
                }
            }
        }
        true
    }

    /// Visits the entries that one follows from directly.
    #[inline]
    pub fn each_parent(&self, graph: &LinkGraph, place: usize, mut visit: impl FnMut(usize)) {
        let Implication { statement, cause, .. } = self.entries[place];
        match cause {
            Cause::Assumed => {}
            Cause::Rival(parent) => visit(parent.into()),
            Cause::Last(group) => {
                for &other in
                    graph.members(group).iter().filter(|&&other| usize::from(other) != statement.number())
                {
                    visit(self.places[Statement::new(other.into(), false).index()].into());
                }
            }
            Cause::Lemma(lemma) => {
                let premises = self.lemmas[usize::from(lemma)].premises.clone();
                self.premises[premises].iter().for_each(|&premise| visit(premise.into()));
            }
        }
    }

    pub fn inference(&self, graph: &LinkGraph, place: usize) -> Inference {
        let Implication { statement, cause, .. } = self.entries[place];
        let because = match cause {
            Cause::Assumed => Because::Assumed,
            Cause::Rival(_) => Because::Rival,
            Cause::Last(group) => graph.house(group).map_or(Because::LastInCell, Because::LastInHouse),
            Cause::Lemma(lemma) => Because::Technique(self.lemmas[usize::from(lemma)].technique),
        };
        Inference { candidate: graph.candidates[statement.number()], is_true: statement.is_true(), because }
    }

    /// The entries from one back to the assumption, in a trail of fixed links.
    pub fn line(&self, graph: &LinkGraph, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), move |&place| {
            let mut before = None;
            self.each_parent(graph, place, |parent| before = Some(parent));
            before
        })
    }

    /// The inferences from the assumption to an entry, in a trail of fixed links.
    pub fn inferences(&self, graph: &LinkGraph, place: usize) -> Vec<Inference> {
        let mut line: Vec<Inference> =
            self.line(graph, place).map(|place| self.inference(graph, place)).collect();
        line.reverse();
        line
    }
}
