//! The moves of an automaton with few states, as tables that follow all its states and four symbols at once.
//!
//! A set of states takes 16 bits, so a word has four *lanes* of them, one for each of four symbols.

use super::board::Digits;
use crate::board::State;

/// A bit for each state.
type States = u16;

/// The lowest and the highest bit of every lane.
const LOWEST: u64 = 0x0001_0001_0001_0001;
const HIGHEST: u64 = LOWEST << 15;

/// `[four symbols]`: the whole lanes of those in the set.
const LANES_OF: [u64; 16] = {
    let mut lanes = [0; 16];
    let mut symbols = 1usize;
    while symbols < 16 {
        lanes[symbols] = lanes[symbols & (symbols - 1)] | 0xFFFF << (16 * symbols.trailing_zeros());
        symbols += 1;
    }
    lanes
};

/// `[quarter][some states of that quarter]`: where each symbol leads from them.
pub(super) struct MoveTable([[[u64; 4]; 16]; 4]);

impl MoveTable {
    pub const MAX_STATES: usize = States::BITS as usize;

    /// The moves as they are, and reversed.
    pub fn both_ways(states: &[State]) -> [Self; 2] {
        let mut forwards = [[0; 4]; Self::MAX_STATES];
        let mut backwards = forwards;
        for (from, state) in states.iter().enumerate() {
            for step in &state.moves {
                for word in 0..4 {
                    let lanes = LANES_OF[quarter(step.symbols, word)] & LOWEST;
                    forwards[from][word] |= lanes << step.to;
                    backwards[usize::from(step.to)][word] |= lanes << from;
                }
            }
        }
        [forwards, backwards].map(|by_state| Self::new(&by_state))
    }

    fn new(by_state: &[[u64; 4]; Self::MAX_STATES]) -> Self {
        let mut tables = [[[0; 4]; 16]; 4];
        for (table, by_state) in tables.iter_mut().zip(by_state.chunks(4)) {
            for states in 1..16usize {
                let (rest, lowest) =
                    (table[states & (states - 1)], by_state[states.trailing_zeros() as usize]);
                table[states] = std::array::from_fn(|word| rest[word] | lowest[word]);
            }
        }
        Self(tables)
    }

    /// The `wanted` states that some symbols lead to, and the symbols that lead to any. The states and the symbols are all
    /// in their first `QUARTERS` quarters.
    #[inline(always)]
    pub fn follow<const QUARTERS: usize>(
        &self,
        from: States,
        symbols: Digits,
        wanted: States,
    ) -> (States, Digits) {
        let wanted = u64::from(wanted) * LOWEST;
        let mut reached = 0;
        let mut used = 0;
        for word in 0..QUARTERS {
            let by_symbol = (0..QUARTERS).fold(0, |all, part| all | self.0[part][quarter(from, part)][word]);
            let lanes = by_symbol & wanted & LANES_OF[quarter(symbols, word)];
            reached |= lanes;
            // The highest bit of a lane is set if the lane is not empty, and moves to the word's place in the lane.
            used |= ((lanes | ((lanes & !HIGHEST) + !HIGHEST)) & HIGHEST) >> (15 - 4 * word);
        }
        reached |= reached >> 32;
        used |= used >> 30;
        ((reached | reached >> 16) as States, (used | used >> 15) as Digits)
    }
}

/// Four of the bits.
#[inline(always)]
fn quarter(bits: u16, number: usize) -> usize {
    usize::from(bits >> (4 * number)) % 16
}
