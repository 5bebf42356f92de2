//! The candidates of a board, numbered in reading order, and the groups of which exactly one is true.

use std::ops::Not;

use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::Argument;
use xdoku_base::bits::BitSet;
use xdoku_base::bits::ones;

/// That a numbered candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement(u16);

impl Statement {
    #[inline]
    pub fn new(number: usize, is_true: bool) -> Self {
        Self((2 * number) as u16 | u16::from(is_true))
    }

    #[inline]
    pub fn number(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its place in the order in which the scale assumes statements.
    pub fn turn(self) -> usize {
        (!self).index()
    }

    /// Its place in a table with two entries for each candidate.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Statement {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Which candidates and links a graph has.
#[derive(Clone, Copy)]
pub enum LinkScope<const W: usize> {
    All,
    /// One digit, and so only links in houses.
    Digit(usize),
    /// These cells. A false candidate makes another true only within its cell.
    Cells(BitSet<W>),
}

/// The members of a group that are not known to be false.
#[derive(Clone, Copy, Default)]
pub struct OpenMembers {
    pub count: u16,
    /// Their numbers, combined by exclusive or. When one is left, this is it.
    pub numbers: u16,
}

/// A group is a cell, or a digit in a house. Cells are numbered first.
#[derive(Default)]
pub struct LinkGraph {
    pub candidates: Vec<Candidate>,
    /// For each group. Those that make nothing true have a count that never comes down to one.
    pub tallies: Vec<OpenMembers>,
    /// The groups with several members.
    pub groups: Vec<u16>,
    /// For each group, `side` places of which `sizes` are used.
    members: Vec<u16>,
    sizes: Vec<u8>,
    /// The groups of each candidate: its cell, block, row and column. `ends` has where each list ends.
    memberships: Vec<u16>,
    ends: Vec<u32>,
    /// For each cell and digit, its number if it is in the graph.
    numbers: Vec<u16>,
    side: usize,
    area: usize,
}

impl LinkGraph {
    pub fn build<const W: usize>(&mut self, board: &Candidates<W>, links: LinkScope<W>) {
        let geometry = &*board.geometry;
        let side = geometry.side;
        let area = geometry.area;
        let group_count = area + geometry.houses.len() * side;
        self.side = side;
        self.area = area;
        self.members.resize(group_count * side, 0);
        self.numbers.resize(area * side, 0);
        refill(&mut self.sizes, group_count, 0);
        refill(&mut self.tallies, group_count, OpenMembers::default());
        refill(&mut self.ends, 1, 0);
        self.candidates.clear();
        self.memberships.clear();
        self.groups.clear();

        let (cells, digits) = match links {
            LinkScope::All => (board.cells_with_more_than()[1], u64::MAX),
            LinkScope::Digit(digit) => (board.cells(digit), 1 << digit),
            LinkScope::Cells(cells) => (cells, u64::MAX),
        };
        if let LinkScope::Cells(_) = links {
            self.tallies[area..].fill(OpenMembers { count: 2 * side as u16, numbers: 0 });
        }
        for cell in cells {
            for digit in ones(board.digits(cell) & digits) {
                let number = self.candidates.len() as u16;
                self.candidates.push(Candidate { cell, digit });
                self.numbers[cell * side + digit] = number;
                if !matches!(links, LinkScope::Digit(_)) {
                    self.join(cell, number);
                }
                geometry.positions[cell]
                    .iter()
                    .for_each(|position| self.join(area + position.house * side + digit, number));
                self.ends.push(self.memberships.len() as u32);
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, group: usize, number: u16) {
        let size = self.sizes[group];
        self.members[group * self.side + usize::from(size)] = number;
        self.sizes[group] = size + 1;
        self.tallies[group].count += 1;
        self.tallies[group].numbers ^= number;
        self.memberships.push(group as u16);
        // Pushed and taken back, since a branch here could not be predicted.
        self.groups.push(group as u16);
        self.groups.truncate(self.groups.len() - usize::from(size != 1));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// Every statement, by its turn.
    pub fn assumptions(&self) -> impl Iterator<Item = Statement> + use<> {
        (0..2 * self.len()).map(|turn| !Statement(turn as u16))
    }

    /// The number of a candidate that is in the graph.
    #[inline]
    pub fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.cell * self.side + candidate.digit].into()
    }

    #[inline]
    pub fn members(&self, group: u16) -> &[u16] {
        &self.members[usize::from(group) * self.side..][..self.sizes[usize::from(group)].into()]
    }

    #[inline]
    pub fn groups_of(&self, number: usize) -> &[u16] {
        &self.memberships[self.ends[number] as usize..self.ends[number + 1] as usize]
    }

    /// Whether either member of the group is true if the other is false.
    #[inline]
    pub fn is_link(&self, group: u16) -> bool {
        self.tallies[usize::from(group)].count == 2
    }

    /// The candidates that are true if this one is false.
    #[inline]
    pub fn partners(&self, number: usize) -> impl Iterator<Item = usize> {
        let links = self.groups_of(number).iter().filter(|&&group| self.is_link(group));
        links.map(move |&group| usize::from(self.tallies[usize::from(group)].numbers) ^ number)
    }

    /// The house of a group that is not a cell.
    #[inline]
    pub fn house(&self, group: u16) -> Option<usize> {
        usize::from(group).checked_sub(self.area).map(|place| place / self.side)
    }

    /// The argument that takes each member of the group in turn.
    pub fn by_cases(&self, group: u16) -> Argument {
        let Candidate { cell, digit } = self.candidates[usize::from(self.members(group)[0])];
        self.house(group).map_or(Argument::Cell(cell), |house| Argument::House { house, digit })
    }

    /// The groups with several members, in the scale's order: by their first member, and then as in `groups_of`.
    pub fn groups_in_order(&self) -> impl Iterator<Item = u16> {
        (0..self.len()).flat_map(move |number| {
            let starts_here = move |&group: &u16| matches!(*self.members(group), [first, _, ..] if usize::from(first) == number);
            self.groups_of(number).iter().copied().filter(starts_here)
        })
    }
}

/// Makes `len` copies of a value the whole of a vector, in the memory that it has.
pub fn refill<T: Clone>(vector: &mut Vec<T>, len: usize, value: T) {
    vector.clear();
    vector.resize(len, value);
}
