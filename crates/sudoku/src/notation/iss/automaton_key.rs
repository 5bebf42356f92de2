//! The key of an `NFA`: an automaton as a stream of bits.
//!
//! | Bits | Field |
//! |---|---|
//! | 2 | 0 if the moves are listed, 1 if they are packed |
//! | 4, 4 | The width of a state's number, and the number of symbols, each less 1 |
//! | a state's width, twice | The number of starts, which come first; and of the other accepting states, which come next |
//! | one for each start | Whether it accepts, from the last start back |
//! | 4, if listed | The width of a count of moves |
//!
//! Then come the moves of each state. Listed, they are a count and that many pairs of a symbol and a state. Packed, they
//! are a set of symbols and a state for each, from the lowest bit up.

use xdoku_base::bits::ones;

use super::base64;
use crate::board::{Automaton, Move, State};

struct Bits<'a>(&'a [bool]);

impl Bits<'_> {
    fn take(&mut self, width: usize) -> Result<usize, String> {
        self.0.split_off(..width).map(base64::number_of).ok_or_else(|| "its key is cut short".into())
    }
}

pub fn read(key: &str) -> Result<Automaton, String> {
    let mut automaton = Automaton { source: key.into(), states: Vec::new() };
    if key.is_empty() {
        return Ok(automaton);
    }
    let bits = base64::read_bits(key)?;
    let mut bits = Bits(&bits);
    let format = bits.take(2)?;
    let state_width = bits.take(4)? + 1;
    let symbols = bits.take(4)? + 1;
    let symbol_width = symbols.next_power_of_two().ilog2() as usize;
    let starts = bits.take(state_width)?;
    let accepting = bits.take(state_width)?;
    for number in (0..starts).rev() {
        let is_accepting = bits.take(1)? == 1;
        *state(&mut automaton, number)? = State { is_start: true, is_accepting, moves: Vec::new() };
    }
    for number in starts..starts + accepting {
        state(&mut automaton, number)?.is_accepting = true;
    }
    let head_width = match format {
        0 => bits.take(4)?,
        1 => symbols,
        _ => return Err("its key is in an unknown format".into()),
    };

    let mut count = 0;
    // What follows the last state is zeros, which read as states without moves.
    for from in 0..bits.0.len().checked_div(head_width).unwrap_or(0) {
        let Ok(head) = bits.take(head_width) else { break };
        let mut moves = Vec::new();
        if format == 0 {
            for _ in 0..head {
                moves.push((bits.take(symbol_width)?, bits.take(state_width)?));
            }
        } else {
            for symbol in ones(head as u64) {
                moves.push((symbol, bits.take(state_width)?));
            }
        }
        count += moves.len();
        if count > Automaton::MAX_MOVES || from > 2 * Automaton::MAX_STATES {
            return Err(Automaton::too_large());
        }
        for (symbol, to) in moves {
            state(&mut automaton, to)?;
            state(&mut automaton, from)?.moves.push(Move { symbols: 1 << symbol, to: to as u16 });
        }
    }
    automaton.states.iter_mut().for_each(State::merge_moves);
    match bits.0.contains(&true) {
        true => Err("its key has bits left over".into()),
        false => Ok(automaton),
    }
}

/// The state with this number, which is added if it is new.
fn state(automaton: &mut Automaton, number: usize) -> Result<&mut State, String> {
    if number >= Automaton::MAX_STATES {
        return Err(Automaton::too_large());
    }
    automaton.states.resize(automaton.states.len().max(number + 1), State::default());
    Ok(&mut automaton.states[number])
}
