//! Choosing one way to shuffle a board.

use xdoku_base::random::Random;

use crate::board::{RuleFamily, Rules, Shape};

/// A place for each line or digit. Its length is a power of two, so that an index needs no check.
pub(super) type Permutation = [u8; 64];

pub(super) const IN_ORDER: Permutation = {
    let mut table = [0; 64];
    let mut index = 0;
    while index < table.len() {
        table[index] = index as u8;
        index = index + 1;
    }
    table
};

/// One way to disguise boards, which can be applied to a puzzle and to its solution alike.
pub struct Disguise {
    /// The new name of each digit, and 0 for the blank.
    pub(super) names: Permutation,
    /// Where each row and each column comes from.
    pub(super) rows: Permutation,
    pub(super) columns: Permutation,
    /// Whether rows and columns then trade places.
    pub(super) is_transposed: bool,
}

impl Disguise {
    /// The disguise that changes nothing.
    pub const NONE: Self = Self { names: IN_ORDER, rows: IN_ORDER, columns: IN_ORDER, is_transposed: false };

    /// Becomes the disguise that `seed` and `number` stand for. The rules must be the same each time.
    pub fn change(&mut self, rules: &Rules, seed: u64, number: u64) {
        let shape = rules.shape();
        let random = &mut Random::new(seed, number);
        // With a known shape, the loops unroll.
        match (shape.block_rows(), shape.block_columns(), rules.family()) {
            (2, 2, RuleFamily::Plain) => self.draw(2, 2, random),
            (2, 3, RuleFamily::Plain) => self.draw(2, 3, random),
            (3, 3, RuleFamily::Plain) => self.draw(3, 3, random),
            (4, 4, RuleFamily::Plain) => self.draw(4, 4, random),
            (height, width, RuleFamily::Plain) => self.draw(height, width, random),
            (.., RuleFamily::Houses) => deal(1, &mut self.names[1..=shape.digits()], random),
            (.., RuleFamily::Constrained(_)) => {}
        }
    }

    #[inline(always)]
    fn draw(&mut self, height: usize, width: usize, random: &mut Random) {
        deal(1, &mut self.names[1..=height * width], random);
        self.is_transposed = height == width && random.below(2) == 1;
        shuffle_lines(&mut self.rows, height, width, random);
        shuffle_lines(&mut self.columns, width, height, random);
    }
}

/// Shuffles `count` bands or stacks, and the `size` lines within each.
#[inline(always)]
fn shuffle_lines(lines: &mut Permutation, size: usize, count: usize, random: &mut Random) {
    let mut groups = [0; Shape::MAX_SIDE];
    deal(0, &mut groups[..count], random);
    for place in 0..count {
        deal(groups[place] * size as u8, &mut lines[place * size..][..size], random);
    }
}

/// Fills `places` with the numbers from `first` on, shuffled.
#[inline(always)]
fn deal(first: u8, places: &mut [u8], random: &mut Random) {
    static ORDERS_OF_THREE: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    if places.len() == 3 {
        places.copy_from_slice(&ORDERS_OF_THREE[random.below(6)].map(|number| first + number));
        return;
    }
    places[0] = first;
    for number in 1..places.len() {
        let place = random.below(number + 1);
        places[number] = places[place];
        places[place] = first + number as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_as_likely_in_every_place() {
        for count in [2, 3, 9, 16, 25] {
            let mut seen = vec![0; count * count];
            let mut places = vec![0; count];
            for stream in 0..1000 * count as u64 {
                deal(1, &mut places, &mut Random::new(0, stream));
                (0..count).for_each(|place| seen[place * count + usize::from(places[place]) - 1] += 1);
            }
            assert!(seen.iter().all(|times| (850..1150).contains(times)), "{seen:?}");
        }
    }
}
