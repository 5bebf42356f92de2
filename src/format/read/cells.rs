//! From cells as they are written to digits. Every layout ends here, so all agree on what a symbol means.

use std::borrow::Cow;
use std::fmt;

use super::ReadOptions;
use crate::sudoku::{Ban, BoardError, Cell, Rules, Shape, Symbols};

/// A cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// An empty field, or a word for nothing.
    Empty,
    Number(u32),
    Char(char),
    /// Something longer that is no number.
    Word,
}

impl Mark {
    pub fn of_char(c: char) -> Self {
        c.to_digit(10).map_or(Self::Char(c), Self::Number)
    }

    /// A whole field or word as one cell.
    pub fn of_word(word: &str) -> Self {
        if let [byte] = word.as_bytes() {
            return Self::of_char(char::from(*byte));
        }
        let mut chars = word.chars();
        let whole =
            word.split_once('.').filter(|(_, zeros)| !zeros.is_empty() && zeros.bytes().all(|b| b == b'0'));
        let number = whole.map_or(word, |(whole, _)| whole);
        match (chars.next(), chars.next()) {
            (None, _) => Self::Empty,
            (Some(c), None) => Self::of_char(c),
            _ if (1..=3).contains(&number.len()) && number.bytes().all(|b| b.is_ascii_digit()) => {
                number.parse().map_or(Self::Word, Self::Number)
            }
            // As `numpy.savetxt` writes them.
            _ if word.ends_with("+00") || word.ends_with("+01") => match word.parse::<f32>() {
                Ok(-1.0) => Self::Empty,
                Ok(number) if number >= 0.0 && number.fract() == 0.0 => Self::Number(number as u32),
                _ => Self::Word,
            },
            _ if ["-1", "..", "__", "--", "none", "null", "nan"]
                .iter()
                .any(|w| number.eq_ignore_ascii_case(w)) =>
            {
                Self::Empty
            }
            _ => Self::Word,
        }
    }

    /// Could it be a cell of a board of this side?
    pub fn is_plausible(self, side: usize) -> bool {
        match self {
            Self::Empty | Self::Number(_) => true,
            Self::Char(c) => is_blank(c, side) || (side > 9 && c.is_ascii_alphabetic()),
            Self::Word => false,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("(blank)"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Char(c) => write!(f, "{}", c.escape_debug()),
            Self::Word => f.write_str("(text)"),
        }
    }
}

fn is_blank(c: char, side: usize) -> bool {
    matches!(c, '.' | '_' | '*' | '-' | '?' | ' ') || (side <= 9 && matches!(c, 'x' | 'X'))
}

/// Undoes what word processors, web pages and terminals do to plain text.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text.into();
    }
    let mut in_colour_code = false;
    let mapped = text.chars().filter_map(|c| match c {
        _ if c == '\x1B' || in_colour_code => {
            in_colour_code = !c.is_ascii_alphabetic();
            None
        }
        '\u{FEFF}' | '\u{200B}' | '\x1A' => None,
        '\u{A0}' | '\u{3000}' | '\u{2007}' | '\u{202F}' | '\0' | '\r' => Some(' '),
        '·' | '•' | '□' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some('|'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        _ => Some(c),
    });
    mapped.collect()
}

/// The digits of 81 characters that are all digits or dots: the common case, in a form that vectorises.
#[inline]
pub(super) fn classic_digits(text: &[u8; 81]) -> Option<[u8; 81]> {
    let (mut digits, mut largest) = ([0; 81], 0);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then_some(digits)
}

/// A board that has been read.
#[derive(Clone, Debug, Default)]
pub(super) struct Board {
    pub cells: Vec<u8>,
    pub bans: Vec<Ban>,
    pub symbols: Symbols,
}

impl Board {
    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }
}

/// The number of characters in a line of pencil marks.
pub(super) const PENCIL_MARKS: usize = 729;

/// The side of a board with this many cells, if it is a side that has blocks.
pub(super) fn side_for(count: usize) -> Option<usize> {
    let side =
        if count == PENCIL_MARKS { 9 } else { Some(count.isqrt()).filter(|side| side * side == count)? };
    Shape::with_side(side).is_ok_and(|shape| shape.block_rows() > 1).then_some(side)
}

/// What is known about every puzzle of one input.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub side: usize,
    pub rules: Rules,
    pub symbols: Option<Symbols>,
    pub keep_fields: bool,
    /// The side is prime and no option says what to do about blocks, so each puzzle must bring a map.
    pub needs_map: bool,
}

impl Context {
    pub fn new(side: usize, options: &ReadOptions) -> Result<Self, BoardError> {
        let shape = options.shape.map_or_else(|| Shape::with_side(side), Ok)?;
        let mut rules = if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) };
        for &variant in &options.variants {
            rules = rules.with_variant(variant)?;
        }
        if let Some(map) = &options.regions {
            rules = rules.with_regions(&super::rows::map_cells(map))?;
        }
        let symbols = options.symbols.clone();
        if let Some(count) =
            symbols.as_ref().map(|symbols| symbols.as_str().len()).filter(|&count| count != side)
        {
            return Err(BoardError::Text(format!("--symbols lists {count} symbols, but the side is {side}")));
        }
        let needs_map = shape.block_rows() == 1 && options.shape.is_none() && options.regions.is_none();
        Ok(Self { side, rules, symbols, keep_fields: options.keep_fields, needs_map })
    }

    pub fn area(&self) -> usize {
        self.side * self.side
    }

    /// Whether [`classic_digits`] is all that a record needs.
    pub fn is_quick(&self) -> bool {
        self.side == 9 && self.symbols.is_none() && !self.keep_fields
    }

    /// Reads a whole board. The error is the cause, in words.
    pub fn board(&self, marks: &[Mark]) -> Result<Board, String> {
        let side = self.side;
        if marks.len() == PENCIL_MARKS && side == 9 {
            return pencil_marks(marks);
        } else if marks.len() != self.area() {
            return Err(BoardError::CellCount(marks.len(), self.area()).to_string());
        }
        if side <= 9 && self.symbols.as_ref().is_none_or(|symbols| *symbols == Symbols::FROM_ONE) {
            // Nearly every board is small, and all digits and dots.
            let digit = |mark: &Mark| match *mark {
                Mark::Number(number) => number.min(255) as u8,
                Mark::Empty | Mark::Char('.') => 0,
                _ => u8::MAX,
            };
            let cells: Vec<u8> = marks.iter().map(digit).collect();
            if usize::from(cells.iter().copied().fold(0, u8::max)) <= side {
                return Ok(Board { cells, ..Board::default() });
            }
        }
        let symbols = self.symbols.clone().map_or_else(|| symbols_of(marks, side), Ok)?;
        let in_numbers =
            side > 10 && !marks.iter().any(|mark| matches!(mark, Mark::Char(c) if c.is_alphabetic()));
        let from_zero = symbols.as_str().starts_with('0');
        let dotted = marks.iter().any(|mark| matches!(mark, Mark::Char('.')))
            || (!from_zero && marks.contains(&Mark::Number(0)));
        let digit = |(index, &mark): (usize, &Mark)| {
            let place = || Cell::new(index / side, index % side);
            match mark {
                Mark::Empty => Some(0),
                Mark::Number(number) if in_numbers || number > 9 => Some(number + u32::from(from_zero))
                    .filter(|&digit| digit as usize <= side)
                    .map(|digit| digit as u8),
                Mark::Number(number) => {
                    symbols.digit(b'0' + number as u8, side).or((number == 0).then_some(0))
                }
                // A lone `x` or `-` among dots is damage, not a blank.
                Mark::Char(c) => (u8::try_from(c).ok().and_then(|symbol| symbols.digit(symbol, side)))
                    .or((is_blank(c, side) && (c == '.' || !dotted)).then_some(0)),
                Mark::Word => None,
            }
            .ok_or_else(|| match mark {
                Mark::Number(_) => format!("value {mark} at {} in a {side}x{side} grid", place()),
                _ => format!("{} at {}", stray(mark), place()),
            })
        };
        let cells = marks.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
        Ok(Board { cells, bans: Vec::new(), symbols })
    }

    /// Reads a stored solution, which is written in its puzzle's symbols. Empty if it is unreadable.
    pub fn solution(&self, marks: &[Mark], puzzle: &Board) -> Vec<u8> {
        let as_puzzle = Self { symbols: Some(puzzle.symbols.clone()), ..self.clone() };
        as_puzzle.board(marks).map(|board| board.cells).unwrap_or_default()
    }

    /// Whether the cells are meant as a jigsaw's map: no blank, many labels, and runs of equal ones.
    pub fn is_map(&self, marks: &[Mark]) -> bool {
        let labelled = |mark: &Mark| {
            matches!(mark, Mark::Number(_)) || matches!(mark, Mark::Char(c) if c.is_alphabetic())
        };
        if marks.len() != self.area() || !marks.iter().all(labelled) {
            return false;
        }
        let repeats = |step: usize| marks.iter().zip(&marks[step..]).filter(|(a, b)| a == b).count();
        let commonest = || marks.iter().map(|a| marks.iter().filter(|&b| a == b).count()).max().unwrap_or(0);
        repeats(1) + repeats(self.side) >= self.area() * 2 / 3
            && commonest() < self.side * 3 / 2 + usize::from(self.side > 4)
    }
}

/// Names a character that is no cell.
pub(super) fn stray(mark: Mark) -> String {
    match mark {
        Mark::Char(c @ ('O' | 'o')) => format!("letter {c} (meant as zero?)"),
        Mark::Char('…') => "ellipsis character U+2026 (a word processor replaced three dots)".into(),
        Mark::Char(c) if c.is_ascii_alphabetic() => format!("letter {c}"),
        Mark::Char(c) => format!("unexpected character '{mark}' (U+{:04X})", u32::from(c)),
        _ => "text that is not a cell".into(),
    }
}

/// Decides a board's symbols from the whole of it, or says why they could be read two ways.
fn symbols_of(marks: &[Mark], side: usize) -> Result<Symbols, String> {
    if side <= 9 {
        return Ok(Symbols::FROM_ONE);
    }
    let letters = || {
        marks
            .iter()
            .filter_map(|mark| if let Mark::Char(c) = mark { Some(*c) } else { None })
            .filter(char::is_ascii_alphabetic)
    };
    let lower = side <= 26 && letters().next().is_some() && letters().all(|c| c.is_ascii_lowercase());
    let cased = |symbols: Symbols| if lower { symbols.lowered(side) } else { symbols };
    let zeros = marks.iter().filter(|&&mark| mark == Mark::Number(0)).count();
    let other_blanks =
        marks.iter().any(|&mark| mark == Mark::Empty || matches!(mark, Mark::Char(c) if is_blank(c, side)));
    let digits = marks.iter().any(|mark| matches!(mark, Mark::Number(1..)));
    let from_one = cased(Symbols::FROM_ONE);
    let last = from_one.symbol(side as u8);
    let has_last = marks.contains(&Mark::Char(last)) || marks.contains(&Mark::Number(side as u32));
    let ask = |doubt: String| {
        let (one, zero) = (&Symbols::FROM_ONE, &Symbols::FROM_ZERO);
        Err(format!(
            "{doubt}: give --symbols {} or --symbols {}",
            &one.as_str()[..side],
            &zero.as_str()[..side]
        ))
    };
    match zeros {
        _ if !digits && letters().next().is_some() => Ok(cased(Symbols::LETTERS)),
        _ if has_last || zeros > side => Ok(from_one),
        0 if letters().next().is_none() => Ok(from_one),
        0 => ask(format!("neither 0 nor {last} is given, so the last symbol is unknown")),
        // Were 0 the blank, the absent last symbol alone would need a blank in every row.
        _ if other_blanks || zeros < side => Ok(cased(Symbols::FROM_ZERO)),
        _ => ask("0 could be a blank or a digit".into()),
    }
}

/// Position `9 * cell + digit - 1` holds the digit if it is allowed. A cell with one digit is a given.
fn pencil_marks(marks: &[Mark]) -> Result<Board, String> {
    let mut board = Board::default();
    for (cell, places) in marks.chunks(9).enumerate() {
        let mut allowed = Vec::new();
        for (digit, &mark) in (1..).zip(places) {
            match mark {
                Mark::Char('.') | Mark::Number(0) => {}
                _ if mark == Mark::Number(digit.into()) => allowed.push(digit),
                _ => {
                    let (position, cell) = (9 * cell + usize::from(digit), Shape::CLASSIC.cell(cell));
                    return Err(format!(
                        "pencil mark {position} is '{mark}', where {cell} needs '{digit}' or '.' (for a 27x27 puzzle, give --box 3x9)"
                    ));
                }
            }
        }
        if let [given] = allowed[..] {
            board.cells.push(given);
        } else {
            board.cells.push(0);
            board.bans.extend(
                (1..=9)
                    .filter(|digit| !allowed.contains(digit))
                    .map(|digit| Ban { cell: cell as u16, digit }),
            );
        }
    }
    Ok(board)
}
