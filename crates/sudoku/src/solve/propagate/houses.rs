//! What follows from a house holding every digit.

use super::board::{Consistent, Digits, Domains, is_settled};
use super::cell_set::CellId;

/// Each of the `required` digits is in one of the cells, which all differ. Puts those that have one place there.
#[inline(always)]
pub(super) fn place_hidden_singles(board: &mut Domains, cells: &[CellId], required: Digits) -> Consistent {
    let mut once = 0;
    let mut twice = 0;
    let mut settled = 0;
    for &cell in cells {
        let digits = board[cell];
        twice |= once & digits;
        once |= digits;
        settled |= if is_settled(digits) { digits } else { 0 };
    }
    if required & !once != 0 {
        return None;
    }
    let lone = required & !twice & !settled;
    if lone != 0 {
        for &cell in cells {
            let claims = board[cell] & lone;
            if claims != 0 {
                board.keep(cell, if is_settled(claims) { claims } else { 0 })?;
            }
        }
    }
    Some(())
}

/// The lines and blocks of a band or a stack.
pub(super) struct BandRule {
    /// There are as many lines as blocks.
    pub lines: usize,
}

impl BandRule {
    pub const MAX_LINES: usize = 8;

    /// A digit that a line confines to one block leaves the rest of the block, and the other way round. The cells go line
    /// by line.
    pub fn narrow(&self, board: &mut Domains, cells: &[CellId]) -> Consistent {
        match self.lines {
            3 if cells.len() == 27 => Self::narrow_as(board, cells, 3, 3),
            lines => Self::narrow_as(board, cells, lines, cells.len() / (lines * lines)),
        }
    }

    #[inline(always)]
    fn narrow_as(board: &mut Domains, cells: &[CellId], lines: usize, length: usize) -> Consistent {
        let cells = &cells[..lines * lines * length];
        let none = [0; Self::MAX_LINES];
        let piece = |line: usize, block: usize| &cells[(line * lines + block) * length..][..length];
        let mut present = [none; Self::MAX_LINES];
        let mut in_line = [none; 2];
        let mut in_block = [none; 2];
        for line in 0..lines {
            for block in 0..lines {
                let digits = board.digits_of(piece(line, block));
                present[line][block] = digits;
                for ([once, twice], house) in [(&mut in_line, line), (&mut in_block, block)] {
                    twice[house] |= once[house] & digits;
                    once[house] |= digits;
                }
            }
        }
        let [_, line_spread] = in_line;
        let [_, block_spread] = in_block;
        let mut line_claimed = none;
        let mut block_claimed = none;
        for line in 0..lines {
            for block in 0..lines {
                line_claimed[line] |= present[line][block] & !block_spread[block];
                block_claimed[block] |= present[line][block] & !line_spread[line];
            }
        }
        for line in 0..lines {
            for block in 0..lines {
                let lost =
                    line_claimed[line] & block_spread[block] | block_claimed[block] & line_spread[line];
                if present[line][block] & lost != 0 {
                    piece(line, block).iter().try_for_each(|&cell| board.keep(cell, !lost))?;
                }
            }
        }
        Some(())
    }
}
