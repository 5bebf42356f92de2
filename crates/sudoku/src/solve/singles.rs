//! One puzzle of any rules in scalar code, for searches whose order matters. It deduces what dancing links does, on a
//! word for each item of the matrix, and copies those words at a guess instead of undoing its steps.

use crate::board::{Grid, Rules};
use xdoku_base::simd::ones;

/// On a larger board the copies would take too much memory.
const MAX_SIDE: usize = 25;

/// Where to guess.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The first blank, so that solutions come smallest first.
    Reading,
    /// The first item with fewest options, so that solutions come in the order of dancing links.
    Fewest,
}

/// The items are the cells, then each digit in each house.
pub(crate) struct Singles {
    rules: Rules,
    /// `[cell]`: for each of its houses, the item of the first digit, and the cell's bit there.
    houses_of: Vec<Vec<(usize, u64)>>,
    /// `[item]`: its digit, if it is a house's.
    digits: Vec<usize>,
    /// From the first item of each house on: the house's cells.
    members: Vec<usize>,
    items: Items,
    /// The items' words before each guess that is still being tried.
    saved: Vec<u64>,
    cells: Vec<u8>,
    blanks: usize,
}

struct Items {
    /// A bit for each option left: for a cell, its digits; for a house, its cells. 0 once the item is covered.
    words: Vec<u64>,
    /// Items that were left with one option. Only `forced_count` of them are real.
    forced: Vec<usize>,
    forced_count: usize,
    /// Some item has lost its last option.
    starved: bool,
}

impl Items {
    /// Takes an option, which must be there, out of all its items. Digits count from 0.
    #[inline(always)]
    fn remove(&mut self, cell: usize, digit: usize, houses: &[(usize, u64)]) {
        let (words, forced, mut count) = (&mut self.words[..], &mut self.forced[..], self.forced_count);
        let mut least = u64::MAX;
        let mut strike = |item: usize, bit: u64| {
            let word = words[item] ^ bit;
            (words[item], forced[count], least) = (word, item, least.min(word));
            count += usize::from(is_single(word));
        };
        strike(cell, 1 << digit);
        houses.iter().for_each(|&(first, bit)| strike(first + digit, bit));
        self.forced_count = count;
        self.starved |= least == 0;
    }
}

/// Without a population count, which not every processor has.
#[inline(always)]
fn is_single(word: u64) -> bool {
    word ^ word.wrapping_sub(1) > word.wrapping_sub(1)
}

/// A choice whose other options are still to be tried.
struct Guess {
    item: usize,
    untried: u64,
    blanks: usize,
}

impl Singles {
    pub fn new(rules: &Rules) -> Self {
        let (side, area) = (rules.shape().side(), rules.shape().area());
        let (mut houses_of, mut digits, mut members) = (vec![Vec::new(); area], vec![0; area], vec![0; area]);
        for house in rules.houses() {
            for (place, &cell) in house.cells().iter().enumerate() {
                houses_of[cell].push((members.len(), 1 << place));
            }
            members.extend(house.cells());
            digits.extend(0..side);
        }
        let items = Items {
            words: vec![0; digits.len()],
            forced: vec![0; digits.len() + 1],
            forced_count: 0,
            starved: false,
        };
        Self {
            rules: rules.clone(),
            houses_of,
            digits,
            members,
            items,
            saved: Vec::new(),
            cells: vec![0; area],
            blanks: area,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Passes solutions to `listener` until that returns false or there are no more.
    ///
    /// Returns false if it gave up. It does so no later than dancing links would take `patience` nodes without a
    /// solution, whatever the order in which that makes its forced moves.
    pub fn search(
        &mut self,
        puzzle: &Grid,
        order: Order,
        patience: usize,
        mut listener: impl FnMut(&[u8]) -> bool,
    ) -> bool {
        if puzzle.shape().side() > MAX_SIDE {
            return false;
        }
        self.load(puzzle);
        let (mut guesses, mut nodes, mut blanks_before) = (Vec::new(), 0, self.cells.len());
        loop {
            let is_alive = self.make_forced_moves();
            nodes += 1 + blanks_before - if is_alive { self.blanks } else { 0 };
            if nodes >= patience {
                return false;
            } else if is_alive && self.blanks == 0 {
                if !listener(&self.cells) {
                    return true;
                }
                nodes = 0;
            }
            let guess = if is_alive && self.blanks > 0 {
                let item = self.choose(order);
                Guess { item, untried: self.items.words[item], blanks: self.blanks }
            } else if let Some(guess) = guesses.pop() {
                self.restore(&guess);
                guess
            } else {
                return true;
            };
            if !is_single(guess.untried) {
                self.saved.extend_from_slice(&self.items.words);
                guesses.push(Guess { untried: guess.untried & (guess.untried - 1), ..guess });
            }
            blanks_before = self.blanks;
            self.take(guess.item, guess.untried);
        }
    }

    fn load(&mut self, puzzle: &Grid) {
        self.items.words.fill(self.rules.shape().all_digits() >> 1);
        self.saved.clear();
        (self.items.starved, self.items.forced_count, self.blanks) = (false, 0, self.cells.len());
        for elimination in puzzle.eliminations() {
            let (cell, digit) = (usize::from(elimination.cell), usize::from(elimination.digit) - 1);
            if self.items.words[cell] >> digit & 1 == 1 {
                self.items.remove(cell, digit, &self.houses_of[cell]);
            }
        }
        for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
            self.items.starved |= self.items.words[cell] >> (given - 1) & 1 == 0;
            if !self.items.starved {
                self.place(cell, usize::from(given) - 1);
            }
        }
    }

    fn restore(&mut self, guess: &Guess) {
        let start = self.saved.len() - self.items.words.len();
        self.items.words.copy_from_slice(&self.saved[start..]);
        self.saved.truncate(start);
        (self.items.starved, self.items.forced_count, self.blanks) = (false, 0, guess.blanks);
    }

    /// Returns false at a contradiction.
    fn make_forced_moves(&mut self) -> bool {
        while self.items.forced_count > 0 && !self.items.starved {
            self.items.forced_count -= 1;
            let item = self.items.forced[self.items.forced_count];
            if self.items.words[item] != 0 {
                self.take(item, self.items.words[item]);
            }
        }
        !self.items.starved
    }

    fn choose(&self, order: Order) -> usize {
        let words = &self.items.words;
        let is_enough = |&word: &u64| {
            if order == Order::Reading { word != 0 } else { is_single(word & word.wrapping_sub(1)) }
        };
        let fewest =
            || (0..words.len()).min_by_key(|&item| words[item].count_ones().wrapping_sub(1)).unwrap_or(0);
        words.iter().position(is_enough).unwrap_or_else(fewest)
    }

    /// Takes the first of these options of an item.
    fn take(&mut self, item: usize, options: u64) {
        let (first, digit) = (options.trailing_zeros() as usize, self.digits[item]);
        if item < self.cells.len() {
            self.place(item, first);
        } else {
            self.place(self.members[item - digit + first], digit);
        }
    }

    fn place(&mut self, cell: usize, digit: usize) {
        let (items, houses) = (&mut self.items, &self.houses_of[cell]);
        for other in ones(items.words[cell] ^ 1 << digit) {
            items.remove(cell, other, houses);
        }
        for &(first, bit) in houses {
            for place in ones(items.words[first + digit] ^ bit) {
                let peer = self.members[first + place];
                items.remove(peer, digit, &self.houses_of[peer]);
            }
            items.words[first + digit] = 0;
        }
        (items.words[cell], self.cells[cell]) = (0, digit as u8 + 1);
        self.blanks -= 1;
    }
}
