//! The short way for a line that holds a board and nothing else, a character to a cell.
//!
//! It takes only lines that [`Notation::board`] could read in no other way, and gives what that gives.

use super::board::Notation;
use crate::sudoku::{Grids, Shape, Symbols};

/// Stands for a byte that is no cell. It is above every digit, and is a bit of a word.
const NO_CELL: u8 = 63;

#[derive(Clone, Debug)]
pub struct Spelling {
    side: usize,
    pub symbols: Symbols,
    /// `None` for the digits from 1 to 9.
    table: Option<Table>,
}

#[derive(Clone, Debug)]
struct Table {
    /// `[byte]`: its digit.
    digits: [u8; 256],
    /// A line shows these symbols if it has a digit from each of these sets,
    signs: Vec<u64>,
    /// and no more ones than this. A line with more zeros than a digit can have has them for blanks.
    most_ones: usize,
}

impl Spelling {
    pub fn of(notation: Notation) -> Self {
        let side = notation.side;
        if notation.symbols.is_none() && side <= Shape::CLASSIC.side() {
            return Self { side, symbols: Symbols::FROM_ONE, table: None };
        }
        let from_zero = notation.symbols.is_none() && notation.from_zero == Some(true);
        let usual = if from_zero { Symbols::FROM_ZERO } else { Symbols::FROM_ONE };
        let symbols = notation.symbols.cloned().unwrap_or(usual);
        let digit = |byte: u8| {
            symbols.digit(byte, side).unwrap_or(if matches!(byte, b'.' | b'0') { 0 } else { NO_CELL })
        };
        let set_of = |bytes: &mut dyn Iterator<Item = u8>| {
            bytes.filter_map(|byte| symbols.digit(byte, side)).fold(0, |set, digit| set | 1 << digit)
        };
        let (numbers, letters) = (set_of(&mut (b'1'..=b'9')), set_of(&mut (b'A'..=b'z')));
        let signs = match notation.symbols {
            Some(_) if side <= 10 => vec![],
            // With no letter, the line would be read as numbers.
            Some(_) => vec![letters],
            None if from_zero => vec![numbers, letters],
            None => vec![numbers, 1 << side],
        };
        let most_ones = if from_zero { side - 1 } else { usize::MAX };
        let table = Table { digits: std::array::from_fn(|byte| digit(byte as u8)), signs, most_ones };
        Self { side, symbols, table: Some(table) }
    }

    pub fn area(&self) -> usize {
        self.side * self.side
    }

    /// Appends the board that these characters spell, if they do. There are as many as it has cells.
    #[inline(always)]
    pub fn push(&self, text: &[u8], boards: &mut Grids) -> bool {
        let Some(table) = &self.table else {
            let digits = text.iter().map(|&byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
            return boards
                .push_if(digits, |cells| usize::from(cells.iter().copied().fold(0, u8::max)) <= self.side);
        };
        boards.push_if(text.iter().map(|&byte| table.digits[usize::from(byte)]), |cells| {
            let seen = cells.iter().fold(0u64, |seen, &digit| seen | 1 << digit);
            seen >> NO_CELL == 0
                && table.signs.iter().all(|set| seen & set != 0)
                && cells.iter().filter(|&&digit| digit == 1).count() <= table.most_ones
        })
    }
}
