//! What can be told about a puzzle's givens without a search. That settles more than half the questions of a dig.
//!
//! A given can go if it would be a single. It is needed if it is the last given of an *unavoidable set*: cells of the
//! solution that can be filled in another way. The smallest is a rectangle in two blocks:
//!
//! ```text
//! 1 . . | 2 . .                            2 . . | 1 . .
//! 2 . . | 1 . .       could as well be     1 . . | 2 . .
//! ```
//!
//! The sets within two lines are found at the start. Others are learnt whenever a search finds a second solution. None of
//! this changes an answer, so it does not matter which solution that is.

use std::hint::black_box;
use std::rc::Rc;

use crate::board::{DigitSet, Grid, Rules};

/// A bit for each cell. On a board too large for that, or not an ordinary one, only naked singles are seen.
type CellMask = u128;
const MAX_SIDE: usize = 11;

/// Sets that take more places than this in each line seldom come down to one given.
const LONGEST_TRADE: usize = 4;
/// With more unavoidable sets than this, looking through them would cost as much as a search.
const MAX_SETS: usize = 256;

/// For each cell: the cells of its row, its column and its block, and all its peers. Puzzles of the same rules share it.
#[derive(Clone)]
pub(super) struct HouseMasks(Rc<[[CellMask; 4]]>);

impl HouseMasks {
    pub fn of(rules: &Rules) -> Self {
        if rules.shape().side() > MAX_SIDE || !rules.shape().is_ordinary() || !rules.has_houses() {
            return Self(Rc::new([]));
        }
        let mask = |cells: &[usize]| cells.iter().map(|&cell| 1 << cell).sum();
        let houses: Vec<CellMask> = rules.houses().iter().map(|house| mask(house.cells())).collect();
        let of_cell = |cell: usize| {
            let own = rules.houses_of(cell);
            let peers = own.iter().fold(0, |peers, &house| peers | houses[house]) ^ 1 << cell;
            [houses[own[0]], houses[own[1]], houses[own[2]], peers]
        };
        Self((0..rules.shape().area()).map(of_cell).collect())
    }
}

/// A puzzle with one solution, whose givens come and go.
pub(super) struct Glance {
    puzzle: Grid<'static>,
    houses: HouseMasks,
    givens: CellMask,
    /// `[digit - 1]`: the cells that had it at the start.
    places: [CellMask; MAX_SIDE],
    unavoidable: Vec<CellMask>,
}

impl Glance {
    pub fn new(puzzle: Grid<'static>, houses: &HouseMasks) -> Self {
        let mut places = [0; MAX_SIDE];
        let mut unavoidable = Vec::new();
        if !houses.0.is_empty() {
            for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
                places[usize::from(digit) - 1] |= 1 << cell;
            }
            if puzzle.rules().is_plain() && puzzle.is_full() && !puzzle.has_pencil_marks() {
                unavoidable = line_trades(&puzzle);
            }
        }
        Self { puzzle, houses: houses.clone(), givens: places.iter().sum(), places, unavoidable }
    }

    pub fn puzzle(&self) -> &Grid<'static> {
        &self.puzzle
    }

    /// Reads from each of its cache lines.
    #[inline]
    pub fn preload(&self) {
        self.puzzle.cells().iter().step_by(40).for_each(|&digit| _ = black_box(digit));
        self.unavoidable.iter().step_by(4).for_each(|&set| _ = black_box(set as u64));
        black_box([self.places[0], self.places[4], self.places[8], self.givens].map(|mask| mask as u64));
    }

    fn has_masks(&self) -> bool {
        !self.houses.0.is_empty()
    }

    /// Blanks a cell with 0, or gives it back the digit that it had at the start.
    #[inline]
    pub fn put(&mut self, cell: usize, digit: u8) {
        self.puzzle.put(cell, digit);
        if self.has_masks() {
            self.givens = self.givens & !(1 << cell) | CellMask::from(digit != 0) << cell;
        }
    }

    /// Becomes another puzzle of the same solution.
    pub fn return_to(&mut self, puzzle: &Grid<'static>) {
        self.puzzle.clone_from(puzzle);
        if self.has_masks() {
            self.givens = differences(puzzle.cells(), &[0; CellMask::BITS as usize]);
        }
    }

    /// Remembers where another full grid differs from the solution.
    pub fn learn(&mut self, solution: &Grid, other: &Grid) {
        if self.has_masks() && self.unavoidable.len() < MAX_SETS {
            self.unavoidable.push(differences(solution.cells(), other.cells()));
        }
    }

    /// Whether these givens are the last of an unavoidable set.
    #[inline]
    pub fn are_needed(&mut self, cells: &[usize]) -> bool {
        if self.unavoidable.is_empty() {
            return false;
        }
        let rest = self.without(cells);
        let found = self.unavoidable.iter().position(|set| set & rest == 0);
        // The same set is likely to be wanted again.
        found.inspect(|&place| self.unavoidable.swap(place, place / 2)).is_some()
    }

    /// Whether the last of these givens would be a naked or a hidden single, were they all blank.
    #[inline]
    pub fn ends_in_single(&self, cells: &[usize]) -> bool {
        let cell = cells[cells.len() - 1];
        let Some(&[row, column, block, peers]) = self.houses.0.get(cell) else {
            return self.ends_in_naked_single(cells);
        };
        let rest = self.without(cells);
        let side = self.puzzle.shape().side();
        let seen = rest & peers;
        if self.places.iter().filter(|&places| places & seen != 0).count() == side - 1 {
            return true;
        }
        let mut others = self.places[usize::from(self.puzzle.cells()[cell]) - 1] & rest;
        let mut barred = rest | 1 << cell;
        while others != 0 {
            barred |= self.houses.0[others.trailing_zeros() as usize][3];
            others &= others - 1;
        }
        (row & !barred == 0) | (column & !barred == 0) | (block & !barred == 0)
    }

    fn ends_in_naked_single(&self, cells: &[usize]) -> bool {
        let rules = self.puzzle.rules();
        let houses =
            rules.houses_of(cells[cells.len() - 1]).iter().map(|&house| rules.houses()[house].cells());
        let peers = houses.flatten().filter(|peer| !cells.contains(peer));
        peers.map(|&peer| self.puzzle.cells()[peer]).collect::<DigitSet>().len() == rules.shape().side() - 1
    }

    #[inline]
    fn without(&self, cells: &[usize]) -> CellMask {
        cells.iter().fold(self.givens, |rest, &cell| rest & !(1 << cell))
    }
}

/// The cells in which a board differs from another, which may be longer.
fn differences(ours: &[u8], theirs: &[u8]) -> CellMask {
    let mut flags = [0; CellMask::BITS as usize];
    flags.iter_mut().zip(ours.iter().zip(theirs)).for_each(|(flag, (a, b))| *flag = u8::from(a != b));
    // The product moves the lowest bit of each of eight bytes into the top byte.
    let packed =
        |&eight: &[u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    CellMask::from_le_bytes(std::array::from_fn(|byte| packed(&flags.as_chunks().0[byte])))
}

/// The small sets in which two rows of a band, or two columns of a stack, have the same digits.
fn line_trades(grid: &Grid) -> Vec<CellMask> {
    let shape = grid.shape();
    let side = shape.side();
    let digit = |cell: usize| usize::from(grid.cells()[cell]);
    let mut sets = Vec::with_capacity(3 * side);
    for (group, apart, along) in [(shape.block_rows(), side, 1), (shape.block_columns(), 1, side)] {
        for line in (0..side).filter(|line| line % group != 0) {
            let mut place_of = [0; MAX_SIDE + 1];
            (0..side).for_each(|place| place_of[digit(line * apart + place * along)] = place);
            for earlier in line / group * group..line {
                let first_pair: CellMask = 1 << (line * apart) | 1 << (earlier * apart);
                let mut unvisited = (1u32 << side) - 1;
                while unvisited != 0 {
                    let mut place = unvisited.trailing_zeros() as usize;
                    let mut set = 0;
                    let mut length = 0;
                    while unvisited >> place & 1 == 1 {
                        unvisited ^= 1 << place;
                        set |= first_pair << (place * along);
                        length += 1;
                        place = place_of[digit(earlier * apart + place * along)];
                    }
                    sets.extend((length <= LONGEST_TRADE).then_some(set));
                }
            }
        }
    }
    sets
}
