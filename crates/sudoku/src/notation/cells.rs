//! From cells as they are written to digits. Every layout ends here, so all agree on what a symbol means.

use super::fault::{Fault, Remedy};
use super::marks::{Mark, is_blank, stray};
use crate::board::{BoardError, Cell, Elimination, Shape, Symbols};
use crate::notation::Puzzle;

/// The number of characters in a line of pencil marks.
pub const PENCIL_MARKS: usize = 729;

/// The side of a board with this many cells, if it is a side that has blocks.
pub fn side_for(count: usize) -> Option<usize> {
    let side =
        if count == PENCIL_MARKS { 9 } else { Some(count.isqrt()).filter(|side| side * side == count)? };
    Shape::with_side(side).is_ok_and(|shape| shape.block_rows() > 1).then_some(side)
}

/// A board that has been read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub cells: Vec<u8>,
    pub bans: Vec<Elimination>,
    pub symbols: Symbols,
    /// Its own cells show whether its symbols start at 0.
    pub shows_symbols: bool,
    /// All that its text says, if that is in a format with rules.
    pub variant: Option<Box<Puzzle>>,
}

impl Board {
    /// What a plan takes any puzzle with rules of its own for, since that says nothing about the input's other boards.
    pub fn stand_in(side: usize) -> Self {
        Self { cells: vec![0; side * side], shows_symbols: true, ..Self::default() }
    }

    pub fn side(&self) -> usize {
        self.cells.len().isqrt()
    }

    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// Whether its text holds more than the puzzle, such as a title.
    pub fn has_more(&self) -> bool {
        self.variant.as_ref().is_some_and(|variant| variant.has_more)
    }

    /// The answer that is stored inside its text.
    pub fn own_answer(&self) -> Option<Vec<u8>> {
        self.variant.as_ref()?.solution.clone()
    }

    /// Whether it is full, and keeps every given of the puzzle.
    pub fn completes(&self, puzzle: &Self) -> bool {
        let keeps = |(given, digit): (&u8, &u8)| *given == 0 || given == digit;
        self.is_full() && self.side() == puzzle.side() && puzzle.cells.iter().zip(&self.cells).all(keeps)
    }

    /// How well it speaks for the reading that found it, from 1 to 3. A wrong reading makes digits repeat, and
    /// makes nearly empty small boards out of ids and out of the rows of a sparse large board.
    pub fn credit(&self) -> usize {
        let side = self.side();
        let (mut rows, mut columns, mut givens) = (vec![0u64; side], vec![0u64; side], 0);
        for (index, &digit) in self.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            rows[index / side] |= 1 << digit;
            columns[index % side] |= 1 << digit;
            givens += 1;
        }
        let distinct = |sets: &[u64]| sets.iter().map(|set| set.count_ones() as usize).sum::<usize>();
        match () {
            _ if side < 9 && givens + 1 < side => 1,
            _ if distinct(&rows) < givens || distinct(&columns) < givens => 2,
            _ => 3,
        }
    }
}

/// Which boards may have another size than the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    Fixed,
    /// Those that state their shape, by being laid out in rows.
    Stated,
    Any,
}

/// How the boards of one input are written.
#[derive(Clone, Copy, Debug)]
pub struct Notation<'a> {
    pub side: usize,
    pub sizing: Sizing,
    /// The symbols that the user or the record gave.
    pub symbols: Option<&'a Symbols>,
    /// Whether the symbols start at 0, for a board that does not show it, if others in the input do.
    pub from_zero: Option<bool>,
}

impl Notation<'static> {
    /// Reads whatever could be a board.
    pub const OPEN: Self = Self { side: 9, sizing: Sizing::Any, symbols: None, from_zero: Some(true) };
}

impl<'a> Notation<'a> {
    pub fn of(board: &'a Board) -> Self {
        Self { side: board.side(), sizing: Sizing::Fixed, symbols: Some(&board.symbols), from_zero: None }
    }

    pub fn with_side(self, side: usize) -> Self {
        Self { side, ..self }
    }

    pub fn area(self) -> usize {
        self.side * self.side
    }

    pub fn board(self, marks: &[Mark]) -> Result<Board, Fault> {
        let side = self.side;
        if marks.len() == PENCIL_MARKS && side == 9 {
            return pencil_line(marks).map(|cells| pencil_marks(&cells));
        } else if marks.len() != self.area() {
            return Err(BoardError::CellCount(marks.len(), self.area()).to_string().into());
        } else if side <= 9 && self.symbols.is_none_or(|symbols| *symbols == Symbols::FROM_ONE) {
            // Nearly every board is small, and all digits and dots.
            let digit = |mark: &Mark| match *mark {
                Mark::Number(number) => number.min(255) as u8,
                Mark::Empty | Mark::Char('.') => 0,
                _ => u8::MAX,
            };
            let cells: Vec<u8> = marks.iter().map(digit).collect();
            let largest = usize::from(cells.iter().copied().fold(0, u8::max));
            if largest < side && self.symbols.is_none() && counts_from_zero(marks, side) {
                let lists = vec![format!("0-{}", side - 1), format!("1-{side}")];
                let cause = format!("beside other blanks and with no {side}, 0 could be a digit");
                return Err(Fault::with_remedy(cause, Remedy::ListSymbols(lists)));
            } else if largest <= side {
                return Ok(Board { cells, shows_symbols: true, ..Board::default() });
            } else if let Some(cells) = pencil_grid(marks, side) {
                return Ok(pencil_marks(&cells));
            }
        }
        let (symbols, shows_symbols) = match self.symbols {
            Some(symbols) => (symbols.clone(), true),
            None => symbols_of(marks, side, self.from_zero)?,
        };
        Ok(Board { cells: digits(marks, side, &symbols)?, symbols, shows_symbols, ..Board::default() })
    }
}

/// Whether a board has a few zeros beside its empty cells.
fn counts_from_zero(marks: &[Mark], side: usize) -> bool {
    marks.contains(&Mark::Empty)
        && (1..=side).contains(&marks.iter().filter(|&&mark| mark == Mark::Number(0)).count())
}

fn digits(marks: &[Mark], side: usize, symbols: &Symbols) -> Result<Vec<u8>, String> {
    let in_numbers =
        side > 10 && !marks.iter().any(|mark| matches!(mark, Mark::Char(c) if c.is_alphabetic()));
    let from_zero = symbols.as_str().starts_with('0');
    let dotted = marks.contains(&Mark::Char('.')) || (!from_zero && marks.contains(&Mark::Number(0)));
    let digit = |(index, &mark): (usize, &Mark)| {
        let place = || Cell::new(index / side, index % side);
        match mark {
            Mark::Empty => Some(0),
            Mark::Number(number) if in_numbers || number > 9 => Some(number.saturating_add(from_zero.into()))
                .filter(|&digit| digit as usize <= side)
                .map(|digit| digit as u8),
            Mark::Number(number) => symbols.digit(b'0' + number as u8, side).or((number == 0).then_some(0)),
            // A lone `x` or `-` among dots is damage, not a blank.
            Mark::Char(c) => (u8::try_from(c).ok().and_then(|symbol| symbols.digit(symbol, side)))
                .or((is_blank(c, side) && (c == '.' || !dotted)).then_some(0)),
            Mark::Word | Mark::Candidates(_) => None,
        }
        .ok_or_else(|| match mark {
            Mark::Number(_) => format!("value {mark} at {} in a {side}x{side} grid", place()),
            _ => format!("{} at {}", stray(mark), place()),
        })
    };
    marks.iter().enumerate().map(digit).collect()
}

/// Whether the cells are meant as a jigsaw's map: no blank, many labels, and runs of equal ones.
pub fn is_map(marks: &[Mark]) -> bool {
    let side = marks.len().isqrt();
    let labelled =
        |mark: &Mark| matches!(mark, Mark::Number(_)) || matches!(mark, Mark::Char(c) if c.is_alphabetic());
    if marks.len() != side * side || Shape::with_side(side).is_err() || !marks.iter().all(labelled) {
        return false;
    }
    let repeats = |step: usize| marks.iter().zip(&marks[step..]).filter(|(a, b)| a == b).count();
    let is_rare = |a: &Mark| marks.iter().filter(|&b| a == b).count() < side * 3 / 2 + usize::from(side > 4);
    repeats(1) + repeats(side) >= marks.len() * 2 / 3 && marks.iter().all(is_rare)
}

/// A board's symbols, and whether its own cells show them. The error says why they could be read two ways.
fn symbols_of(marks: &[Mark], side: usize, usual: Option<bool>) -> Result<(Symbols, bool), Fault> {
    if side <= 9 {
        return Ok((Symbols::FROM_ONE, true));
    }
    let letter =
        |mark: &Mark| if let Mark::Char(c @ ('a'..='z' | 'A'..='Z')) = mark { Some(*c) } else { None };
    let letters: Vec<char> = marks.iter().filter_map(letter).collect();
    let lower = side <= 26 && !letters.is_empty() && letters.iter().all(char::is_ascii_lowercase);
    let cased = |symbols: Symbols| if lower { symbols.lowered(side) } else { symbols };
    let starting = |from_zero| cased(if from_zero { Symbols::FROM_ZERO } else { Symbols::FROM_ONE });
    let zeros = marks.iter().filter(|&&mark| mark == Mark::Number(0)).count();
    let other_blanks =
        marks.iter().any(|&mark| mark == Mark::Empty || matches!(mark, Mark::Char(c) if is_blank(c, side)));
    let last = starting(false).symbol(side as u8);
    let ask = |doubt: String| {
        let lists = [false, true].map(|from_zero| starting(from_zero).as_str()[..side].into());
        Err(Fault::with_remedy(doubt, Remedy::ListSymbols(lists.into())))
    };
    if !letters.is_empty() && !marks.iter().any(|mark| matches!(mark, Mark::Number(1..))) {
        let has_all = |symbols: &Symbols| letters.iter().all(|&c| symbols.digit(c as u8, side).is_some());
        return Ok((usual.map(starting).filter(has_all).unwrap_or_else(|| cased(Symbols::LETTERS)), false));
    }
    match (zeros, usual) {
        _ if zeros > side || letters.contains(&last) || marks.contains(&Mark::Number(side as u32)) => {
            Ok((starting(false), true))
        }
        // Were 0 the blank, the absent last symbol alone would need a blank in every row.
        (1.., _) if other_blanks || zeros < side => Ok((starting(true), true)),
        (_, Some(from_zero)) => Ok((starting(from_zero), false)),
        // Only at 16 are symbols from 0 as common as those from 1.
        (0, None) if side != 16 || letters.is_empty() => Ok((starting(false), false)),
        (0, None) => ask(format!("neither 0 nor {last} is given, so the last symbol is unknown")),
        _ => ask("0 could be a blank or a digit".into()),
    }
}

/// Each cell's candidates, from a line where position `9 * cell + digit - 1` holds the digit if it is allowed.
fn pencil_line(marks: &[Mark]) -> Result<Vec<u16>, Fault> {
    let mut cells = vec![0; 81];
    for (position, &mark) in marks.iter().enumerate() {
        let (cell, digit) = (position / 9, position as u32 % 9 + 1);
        if mark == Mark::Number(digit) {
            cells[cell] |= 1 << digit;
        } else if !matches!(mark, Mark::Char('.') | Mark::Number(0)) {
            let (position, cell) = (position + 1, Shape::CLASSIC.cell(cell));
            let cause = format!("pencil mark {position} is '{mark}', where {cell} needs '{digit}' or '.'");
            return Err(Fault::with_remedy(cause, Remedy::GiveShape(3, 9)));
        }
    }
    Ok(cells)
}

/// The same from a grid. One cell alone with several digits is likelier a slip in an ordinary board.
fn pencil_grid(marks: &[Mark], side: usize) -> Option<Vec<u16>> {
    let candidates = |mark: &Mark| match *mark {
        Mark::Number(digit @ 1..=9) => Some(1 << digit),
        Mark::Candidates(set) => Some(set),
        _ => None,
    };
    let cells: Vec<u16> = marks.iter().map(candidates).collect::<Option<_>>()?;
    (cells.iter().all(|set| set >> side <= 1) && cells.iter().filter(|set| set.count_ones() > 1).count() > 1)
        .then_some(cells)
}

/// A cell with one candidate is a given.
fn pencil_marks(cells: &[u16]) -> Board {
    let mut board = Board { shows_symbols: true, ..Board::default() };
    for (cell, &allowed) in (0..).zip(cells) {
        let is_given = allowed.count_ones() == 1;
        board.cells.push(if is_given { allowed.trailing_zeros() as u8 } else { 0 });
        let banned = (1..=cells.len().isqrt() as u8).filter(|digit| !is_given && allowed >> digit & 1 == 0);
        board.bans.extend(banned.map(|digit| Elimination { cell, digit }));
    }
    board
}
