//! One puzzle of any rules in scalar code, for searches whose order matters: smallest first, or at random. It deduces what dancing links does, on a
//! word for each item of the matrix, and copies those words at a guess instead of undoing its steps.

use crate::board::{Grid, Rules};
use xdoku_base::bits::{count, has_one, has_two, ones};
use xdoku_base::random::Random;

/// On a larger board the copies would take too much memory.
const MAX_SIDE: usize = 25;

/// Bits of no cell, which the items of a short house keep. Those then never seem forced, starved or worth a guess.
const SLACK: u64 = u64::MAX << 32;

/// Where to guess, and what.
pub(crate) enum Guessing<'a> {
    /// The smallest digit of the first blank, so that solutions come smallest first.
    InOrder,
    /// Any option of the first item with fewest.
    AtRandom(&'a mut Random),
}

impl Guessing<'_> {
    /// The bit of one of the options.
    fn pick(&mut self, options: u64) -> u64 {
        let skipped = match self {
            Self::InOrder => 0,
            Self::AtRandom(random) => random.below(count(options)),
        };
        ones(options).nth(skipped).map_or(0, |bit| 1 << bit)
    }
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
    /// The items' words on an empty board.
    start: Vec<u64>,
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
        let words = &mut self.words[..];
        let forced = &mut self.forced[..];
        let mut count = self.forced_count;
        let mut least = u64::MAX;
        let mut strike = |item: usize, bit: u64| {
            let word = words[item] ^ bit;
            words[item] = word;
            forced[count] = item;
            least = least.min(word);
            count += usize::from(has_one(word));
        };
        strike(cell, 1 << digit);
        houses.iter().for_each(|&(first, bit)| strike(first + digit, bit));
        self.forced_count = count;
        self.starved |= least == 0;
    }
}

/// A choice whose other options are still to be tried.
struct ChoicePoint {
    item: usize,
    untried: u64,
    blanks: usize,
}

impl Singles {
    pub fn new(rules: &Rules) -> Self {
        let side = rules.shape().digits();
        let area = rules.shape().area();
        let mut houses_of = vec![Vec::new(); area];
        let mut digits = vec![0; area];
        let mut members = vec![0; area];
        let mut start = vec![rules.shape().all_digits().bits(); area];
        for house in rules.houses() {
            for (place, &cell) in house.cells().iter().enumerate() {
                houses_of[cell].push((members.len(), 1 << place));
            }
            members.extend(house.cells());
            digits.extend(0..side);
            members.resize(digits.len(), 0);
            let slack = if rules.is_complete(house) { 0 } else { SLACK };
            start.resize(digits.len(), slack | ((1 << house.cells().len()) - 1));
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
            start,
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
    /// Returns false if it gave up, which it does after `patience` guesses in a row without a solution.
    pub fn search(
        &mut self,
        puzzle: &Grid,
        mut guessing: Guessing,
        patience: usize,
        mut listener: impl FnMut(&[u8]) -> bool,
    ) -> bool {
        if puzzle.shape().digits() > MAX_SIDE {
            return false;
        }
        self.load(puzzle);
        let mut guesses = Vec::new();
        let mut guesses_left = patience;
        while guesses_left > 0 {
            guesses_left -= 1;
            let is_alive = self.make_forced_moves();
            if is_alive && self.blanks == 0 {
                if !listener(&self.cells) {
                    return true;
                }
                guesses_left = patience;
            }
            let guess = if is_alive && self.blanks > 0 {
                let item = self.choose(&guessing);
                ChoicePoint { item, untried: self.items.words[item], blanks: self.blanks }
            } else if let Some(guess) = guesses.pop() {
                self.restore(&guess);
                guess
            } else {
                return true;
            };
            let option = guessing.pick(guess.untried);
            if option != guess.untried {
                self.saved.extend_from_slice(&self.items.words);
                guesses.push(ChoicePoint { untried: guess.untried ^ option, ..guess });
            }
            self.take(guess.item, option);
        }
        false
    }

    /// A random full grid, if one is found in so many guesses.
    pub fn random_grid(&mut self, patience: usize, random: &mut Random) -> Option<Grid<'static>> {
        let empty = Grid::empty(&self.rules);
        let mut found = None;
        self.search(&empty, Guessing::AtRandom(random), patience, |cells| {
            found = Some(Grid::trusted(empty.rules(), cells).into_owned());
            false
        });
        found
    }

    fn load(&mut self, puzzle: &Grid) {
        self.items.words.copy_from_slice(&self.start);
        self.saved.clear();
        self.items.starved = false;
        self.items.forced_count = 0;
        self.blanks = self.cells.len();
        for elimination in puzzle.eliminations() {
            let cell = usize::from(elimination.cell);
            let digit = usize::from(elimination.digit) - 1;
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

    fn restore(&mut self, guess: &ChoicePoint) {
        let start = self.saved.len() - self.items.words.len();
        self.items.words.copy_from_slice(&self.saved[start..]);
        self.saved.truncate(start);
        self.items.starved = false;
        self.items.forced_count = 0;
        self.blanks = guess.blanks;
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

    fn choose(&self, guessing: &Guessing) -> usize {
        let words = &self.items.words;
        let is_enough = |&word: &u64| {
            if matches!(guessing, Guessing::InOrder) { word != 0 } else { has_two(word) }
        };
        let fewest =
            || (0..words.len()).min_by_key(|&item| words[item].count_ones().wrapping_sub(1)).unwrap_or(0);
        words.iter().position(is_enough).unwrap_or_else(fewest)
    }

    /// Takes the option of an item that has this bit.
    fn take(&mut self, item: usize, option: u64) {
        debug_assert!(has_one(option & self.items.words[item]), "the option is still there");
        let first = option.trailing_zeros() as usize;
        let digit = self.digits[item];
        if item < self.cells.len() {
            self.place(item, first);
        } else {
            self.place(self.members[item - digit + first], digit);
        }
    }

    fn place(&mut self, cell: usize, digit: usize) {
        let items = &mut self.items;
        let houses = &self.houses_of[cell];
        for other in ones(items.words[cell] ^ 1 << digit) {
            items.remove(cell, other, houses);
        }
        for &(first, bit) in houses {
            for place in ones((items.words[first + digit] ^ bit) & !SLACK) {
                let peer = self.members[first + place];
                items.remove(peer, digit, &self.houses_of[peer]);
            }
            items.words[first + digit] = 0;
        }
        items.words[cell] = 0;
        self.cells[cell] = digit as u8 + 1;
        self.blanks -= 1;
    }
}
