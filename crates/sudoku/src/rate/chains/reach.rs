//! For all candidates at once: which others each makes false, by how many of the board's links.
//!
//! Level 0 has a row of bits for each candidate, with its rivals. A candidate makes false whatever the partners of
//! its rivals do, so each further level is one pass of ORs over the level before.

use super::graph::{LinkGraph, Statement, refill};
use xdoku_base::bits::BitSet;

/// A stretch of a row. One holds the candidates of nearly any 9×9 board; more are worked on apart, as *sheets*.
type ReachRow = BitSet<4>;

/// Each row with one bit. ORing these keeps a row in registers, where setting a bit would not.
static ALONE: [ReachRow; ReachRow::CAPACITY] = {
    let mut rows = [ReachRow::EMPTY; ReachRow::CAPACITY];
    let mut bit = 0;
    while bit < ReachRow::CAPACITY {
        rows[bit].insert(bit);
        bit += 1;
    }
    rows
};

/// Two chains that join end to end. They are a cycle unless they overlap.
pub struct Round {
    /// In statements.
    pub length: usize,
    /// For each: the candidate that it starts from as true, and the one that it makes false.
    arcs: [[usize; 2]; 2],
}

#[derive(Default)]
pub struct Reach {
    len: usize,
    sheets: usize,
    levels: usize,
    /// By level, sheet and candidate.
    rows: Vec<ReachRow>,
    /// Each candidate with each of its partners.
    links: Vec<[u16; 2]>,
    /// Each candidate with each of its rivals that has a partner.
    rivals: Vec<[u16; 2]>,
    /// Each candidate that has several partners, with each two of them.
    forks: Vec<[u16; 3]>,
    /// For each candidate, how many links it has.
    link_counts: Vec<u8>,
    /// For each group, its members on the sheet in hand. All are empty between calls.
    members: Vec<ReachRow>,
    /// What each candidate makes false by being false.
    if_false: Vec<ReachRow>,
}

impl Reach {
    /// Works out level 0.
    pub fn start(&mut self, graph: &LinkGraph) {
        self.len = graph.len();
        self.sheets = graph.len().div_ceil(ReachRow::CAPACITY);
        self.levels = 1;
        refill(&mut self.rows, self.sheets * self.len, ReachRow::EMPTY);
        refill(&mut self.link_counts, self.len, 0);
        self.links.clear();
        self.rivals.clear();
        self.forks.clear();
        for &group in &graph.groups {
            let &[a, b, ..] = graph.members(group) else { continue };
            // Added and taken back, since a branch here could not be predicted.
            let is_link = graph.is_link(group);
            self.links.extend([[a, b], [b, a]]);
            self.links.truncate(self.links.len() - 2 * usize::from(!is_link));
            self.link_counts[usize::from(a)] += u8::from(is_link);
            self.link_counts[usize::from(b)] += u8::from(is_link);
        }
        self.members.resize(graph.tallies.len(), ReachRow::EMPTY);
        for (sheet, rows) in self.rows.chunks_exact_mut(self.len.max(1)).enumerate() {
            let first = sheet * ReachRow::CAPACITY;
            // By candidates and not by groups, since nearly all candidates have equally many groups.
            let groups_of = |number: usize| graph.groups_of(number).iter().map(|&group| usize::from(group));
            for (number, &alone) in (first..self.len).zip(&ALONE) {
                groups_of(number).for_each(|group| self.members[group] |= alone);
            }
            for (number, row) in rows.iter_mut().enumerate() {
                *row = groups_of(number).fold(ReachRow::EMPTY, |row, group| row | self.members[group]);
            }
            (first..self.len).flat_map(groups_of).for_each(|group| self.members[group] = ReachRow::EMPTY);
            rows[first..].iter_mut().zip(0..ReachRow::CAPACITY).for_each(|(row, own)| row.remove(own));
            for (linked, row) in rows.iter().enumerate().filter(|&(number, _)| self.link_counts[number] > 0) {
                row.for_each(|bit| self.rivals.push([(first + bit) as u16, linked as u16]));
            }
        }
        for number in (0..self.len).filter(|&number| self.link_counts[number] > 1) {
            for (index, first) in graph.partners(number).enumerate().skip(1) {
                let lasts = graph.partners(number).take(index).filter(|&last| last != first);
                self.forks.extend(lasts.map(|last| [number, first, last].map(|each| each as u16)));
            }
        }
    }

    /// Adds a level. Returns false if it has nothing new.
    pub fn deepen(&mut self) -> bool {
        let size = self.sheets * self.len;
        let start = self.rows.len() - size;
        self.rows.extend_from_within(start..);
        for rows in self.rows[start + size..].chunks_exact_mut(self.len.max(1)) {
            refill(&mut self.if_false, self.len, ReachRow::EMPTY);
            let if_false = &mut self.if_false[..rows.len()];
            self.links.iter().for_each(|&[from, to]| if_false[usize::from(from)] |= rows[usize::from(to)]);
            self.rivals.iter().for_each(|&[from, to]| rows[usize::from(from)] |= if_false[usize::from(to)]);
        }
        self.levels += 1;
        self.rows[start..start + size] != self.rows[start + size..]
    }

    /// Whether `from`, if true, makes `to` false by at most `level` links.
    #[inline]
    fn rules_out(&self, level: usize, from: usize, to: usize) -> bool {
        self.rows[(level * self.sheets + to / ReachRow::CAPACITY) * self.len + from]
            .contains(to % ReachRow::CAPACITY)
    }

    /// The statements of the longest chains that the levels so far hold: two for each link, and the two ends.
    pub fn longest_chain(&self) -> usize {
        2 * self.levels
    }

    /// Deepens until there is nothing new.
    pub fn complete(&mut self) {
        while self.deepen() {}
    }

    /// The assumptions that lead to their opposites within the levels so far, which have two statements each:
    /// first the true ones, then the false. Some may come twice.
    pub fn refuted(&self) -> impl Iterator<Item = Statement> {
        let level = self.levels - 1;
        let if_true = (0..self.len).filter(move |&number| self.rules_out(level, number, number));
        let forks = self.forks.iter().map(|fork| fork.map(usize::from));
        let if_false = forks.filter(move |&[_, first, last]| self.rules_out(level - 1, first, last));
        let if_false = if_false.map(|[number, ..]| Statement::new(number, false));
        if_true.map(|number| Statement::new(number, true)).chain(if_false)
    }

    /// Starts, and deepens until some assumption leads to its opposite. Returns the first such.
    pub fn shortest_chain(&mut self, graph: &LinkGraph) -> Option<Statement> {
        self.start(graph);
        loop {
            let has_grown = self.deepen();
            let found = self.refuted().min_by_key(|assumed| assumed.turn());
            if found.is_some() || !has_grown {
                return found;
            }
        }
    }

    /// How many links it takes `from`, if true, to make `to` false.
    #[inline]
    fn distance(&self, from: usize, to: usize) -> Option<usize> {
        let is_reached = |&level: &usize| self.rules_out(level, from, to);
        Some(self.levels - 1).filter(is_reached).and_then(|_| (0..).find(is_reached))
    }

    /// The shortest ways round on which one of a pair is true and the other false, shortest first.
    pub fn rounds(&self, graph: &LinkGraph, pairs: impl IntoIterator<Item = [usize; 2]>) -> Vec<Round> {
        let mut rounds = Vec::new();
        for [a, b] in pairs {
            let Some(out) = self.distance(a, b) else { continue };
            for first in graph.partners(a) {
                for last in graph.partners(b) {
                    let round = |back| Round { length: 2 * (out + back + 2), arcs: [[a, b], [first, last]] };
                    rounds.extend(self.distance(first, last).map(round));
                }
            }
        }
        rounds.sort_unstable_by_key(|round| round.length);
        rounds
    }

    /// The candidates on these rounds, in order.
    pub fn on_rounds(&self, rounds: &[Round]) -> Vec<usize> {
        let mut is_on = vec![false; self.len];
        for [from, to] in rounds.iter().flat_map(|round| round.arcs) {
            is_on[from] = true;
            is_on[to] = true;
            let Some(level) = self.distance(from, to).and_then(|links| links.checked_sub(1)) else {
                continue;
            };
            for [near, far] in self.links.iter().map(|link| link.map(usize::from)) {
                if self.rules_out(level, from, near) & self.rules_out(level, to, far)
                    && self.distance(from, near).is_some_and(|links| self.rules_out(level - links, to, far))
                {
                    is_on[near] = true;
                    is_on[far] = true;
                }
            }
        }
        (0..self.len).filter(|&number| is_on[number]).collect()
    }

    /// The pairs of linked candidates that share a house with a third place for their digit.
    pub fn crowded_pairs(&self, graph: &LinkGraph) -> Vec<[usize; 2]> {
        let mut pairs = Vec::with_capacity(self.len);
        let mut linked = Vec::new();
        for &group in
            graph.groups.iter().filter(|&&group| !graph.is_link(group) && graph.house(group).is_some())
        {
            linked.clear();
            for member in graph.members(group).iter().map(|&member| usize::from(member)) {
                if self.link_counts[member] > 0 {
                    pairs.extend(linked.iter().map(|&earlier| [earlier, member]));
                    linked.push(member);
                }
            }
        }
        pairs
    }

    /// For each candidate that every one of these makes false: the links that this takes in all.
    pub fn shared(&self, members: &[u16]) -> impl Iterator<Item = usize> {
        let shared = (0..self.sheets).flat_map(move |sheet| {
            let rows = &self.rows[((self.levels - 1) * self.sheets + sheet) * self.len..];
            let all = members.iter().map(|&member| rows[usize::from(member)]).reduce(|all, row| all & row);
            all.unwrap_or(ReachRow::EMPTY).map(move |bit| sheet * ReachRow::CAPACITY + bit)
        });
        shared.map(move |to| members.iter().filter_map(|&from| self.distance(from.into(), to)).sum())
    }
}
