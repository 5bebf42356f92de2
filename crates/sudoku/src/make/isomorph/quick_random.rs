//! Random orders for a disguise, where starting a `Random` would take longer than moving the cells.

use xdoku_base::random::scramble;

/// A linear congruential generator with Knuth's constants, of which only the high bits are used.
pub struct QuickRandom(u64);

impl QuickRandom {
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        // Neighbouring seeds and streams must start far apart.
        Self(scramble(scramble(seed).wrapping_add(stream)))
    }

    /// A number below `bound`.
    #[inline(always)]
    pub fn draw(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// Fills `places` with the numbers from `first` on, shuffled.
    #[inline(always)]
    pub fn deal(&mut self, first: u8, places: &mut [u8]) {
        static ORDERS_OF_THREE: [[u8; 3]; 6] =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        if places.len() == 3 {
            places.copy_from_slice(&ORDERS_OF_THREE[self.draw(6)].map(|number| first + number));
            return;
        }
        places[0] = first;
        for number in 1..places.len() {
            let place = self.draw(number + 1);
            places[number] = places[place];
            places[place] = first + number as u8;
        }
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
                QuickRandom::new(0, stream).deal(1, &mut places);
                (0..count).for_each(|place| seen[place * count + usize::from(places[place]) - 1] += 1);
            }
            assert!(seen.iter().all(|times| (850..1150).contains(times)), "{seen:?}");
        }
    }
}
