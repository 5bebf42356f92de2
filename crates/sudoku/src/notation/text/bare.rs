//! The short way for a line that holds a board and nothing else, a character to a cell.
//!
//! It takes only lines that [`Notation::board`] could read in no other way, and gives what that gives.

use std::slice::ChunksExact;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::board::{Grids, Shape, Symbols};
use crate::notation::cells::{Notation, could_be_map};
use xdoku_base::simd::{Isa, SimdLevel, WithIsa, enter};

/// Stands for a byte that is no cell. It is above every digit, and is a bit of a word.
const NO_CELL: u8 = 63;
/// Few enough to stay in the nearest cache, and to waste little if the first is no board.
const LINES_AT_ONCE: usize = 64;

#[derive(Clone, Debug)]
pub struct Spelling {
    side: usize,
    pub symbols: Symbols,
    /// `None` for the digits from 1 to 9.
    table: Option<Table>,
    simd: SimdLevel,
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
        let simd = SimdLevel::detect();
        if notation.symbols.is_none() && side <= Shape::CLASSIC.side() {
            return Self { side, symbols: Symbols::FROM_ONE, table: None, simd };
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
        Self { side, symbols, table: Some(table), simd }
    }

    /// Whether a text starts with two lines that are nothing but a board each.
    pub fn starts_two_lines(&self, text: &[u8]) -> bool {
        let Some(ending) = self.ending_in(text) else { return false };
        let length = self.area() + ending.len();
        let is_board = |line: &[u8]| {
            let cells: Vec<u8> = line[..self.area()].iter().map(|&byte| self.digit(byte)).collect();
            line.ends_with(ending) && self.is_board(&cells)
        };
        text.get(..2 * length).is_some_and(|lines| lines.chunks(length).all(is_board))
    }

    /// Appends the boards on the lines that such a text starts with, but for the last. Returns the length of a line.
    pub fn push_all_but_last(&self, text: &[u8], boards: &mut Grids) -> usize {
        let ending = self.ending_in(text).unwrap_or(b"\n");
        let length = self.area() + ending.len();
        let mut count = 0;
        while let taken @ 1.. = self.push_lines(&text[count * length..], ending, boards) {
            count += taken;
        }
        boards.truncate(boards.len() - count.min(1));
        length
    }

    fn digit(&self, byte: u8) -> u8 {
        self.table.as_ref().map_or(classic_digit(byte), |table| table.digits[usize::from(byte)])
    }

    fn is_board(&self, cells: &[u8]) -> bool {
        let has_symbols =
            self.table.as_ref().map_or_else(|| fits(cells, self.side), |table| table.shows_symbols(cells));
        has_symbols && !could_be_map(cells, self.side, &0)
    }

    /// The line end that follows as many bytes as a board has cells, if one does.
    fn ending_in(&self, text: &[u8]) -> Option<&'static [u8]> {
        let after = text.get(self.area()..)?;
        [&b"\n"[..], b"\r\n"].into_iter().find(|ending| after.starts_with(ending))
    }

    fn area(&self) -> usize {
        self.side * self.side
    }

    /// Appends the boards on the first lines of a text, for as long as each line is just a board and then `ending`.
    /// Returns how many there were.
    fn push_lines(&self, text: &[u8], ending: &[u8], boards: &mut Grids) -> usize {
        match (self.area(), &self.table) {
            (81, None) => self.simd.dispatch(ClassicLines { text, ending, boards }),
            (_, None) => push_digit_lines(self.side, text, ending, boards),
            (area, Some(table)) => {
                let digit = |byte: u8| table.digits[usize::from(byte)];
                let fitting =
                    |cells: &[u8]| cells.chunks(area).take_while(|cells| self.is_board(cells)).count();
                push_lines(area, text, ending, boards, digit, fitting)
            }
        }
    }
}

impl Table {
    fn shows_symbols(&self, cells: &[u8]) -> bool {
        let seen = cells.iter().fold(0u64, |seen, &digit| seen | 1 << digit);
        seen >> NO_CELL == 0
            && self.signs.iter().all(|set| seen & set != 0)
            && cells.iter().filter(|&&digit| digit == 1).count() <= self.most_ones
    }
}

/// Lines of 9×9 boards, which are converted and checked in one pass, with the widest vectors.
struct ClassicLines<'a> {
    text: &'a [u8],
    ending: &'a [u8],
    boards: &'a mut Grids,
}

impl WithIsa for ClassicLines<'_> {
    type Output = usize;

    fn run<S: Isa>(self, isa: S) -> usize {
        let lines = self.text.chunks_exact(81 + self.ending.len());
        self.boards.push_written(lines.len().min(LINES_AT_ONCE), |cells| {
            enter!(isa, write_classic_boards(isa, lines, self.ending, cells.as_chunks_mut().0))
        })
    }
}

/// Returns how many of the lines were boards.
#[inline(always)]
fn write_classic_boards<S: Isa>(
    isa: S,
    lines: ChunksExact<u8>,
    ending: &[u8],
    boards: &mut [[u8; 81]],
) -> usize {
    let zero = u8x32::splat(isa, 0);
    for (count, (board, line)) in boards.iter_mut().zip(lines).enumerate() {
        let mut largest = zero;
        for start in [0, 32, 81 - 32] {
            let bytes = u8x32::from_slice(isa, &line[start..start + 32]);
            let digits = bytes.simd_eq(b'.').select(zero, bytes - b'0');
            digits.store_slice(&mut board[start..start + 32]);
            largest = largest.max(digits);
        }
        // As `could_be_map`, but a blank becomes a sign that equals no cell. A branch on it could not be foreseen.
        let first = b"#123456789######"[usize::from(board[0] % 16)];
        let may_be_map = line[1] == first || line[9] == first;
        // An ending has one byte or two.
        let has_ending = line[81] == ending[0] && line[line.len() - 1] == b'\n';
        if largest.simd_gt(9).any_true() || !has_ending || may_be_map {
            return count;
        }
    }
    boards.len()
}

#[inline(always)]
fn classic_digit(byte: u8) -> u8 {
    if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }
}

/// The maximum vectorises, where a search for the culprit would not.
#[inline(always)]
fn fits(cells: &[u8], side: usize) -> bool {
    usize::from(cells.iter().copied().fold(0, u8::max)) <= side
}

#[inline(always)]
fn push_digit_lines(side: usize, text: &[u8], ending: &[u8], boards: &mut Grids) -> usize {
    let fitting = |cells: &[u8]| {
        let all_fit = fits(cells, side);
        let is_board = |cells: &&[u8]| (all_fit || fits(cells, side)) && !could_be_map(cells, side, &0);
        cells.chunks_exact(side * side).take_while(is_board).count()
    };
    push_lines(side * side, text, ending, boards, classic_digit, fitting)
}

/// `fitting` says how many boards at the start of some are sound.
#[inline(always)]
fn push_lines(
    area: usize,
    text: &[u8],
    ending: &[u8],
    boards: &mut Grids,
    digit: impl Fn(u8) -> u8,
    fitting: impl Fn(&[u8]) -> usize,
) -> usize {
    let lines = text.chunks_exact(area + ending.len()).take(LINES_AT_ONCE);
    let count = lines.clone().take_while(|line| line[area..] == *ending).count();
    boards.push_written(count, |cells| {
        for (board, line) in cells.chunks_exact_mut(area).zip(lines) {
            board.iter_mut().zip(&line[..area]).for_each(|(cell, &byte)| *cell = digit(byte));
        }
        fitting(cells)
    })
}
