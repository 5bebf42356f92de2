//! From cells as they are written to digits. Every layout ends here, so all agree on what a symbol means.

use super::fault::{Fault, Remedy};
use super::marks::{Mark, is_blank, stray};
use super::placing;
use super::rules_text::StatedRules;
use crate::board::{BoardError, Elimination, Layout, Shape, Symbols};
use crate::notation::{Form, Puzzle};

/// The side of a board with this many cells, if it is a side that has blocks.
pub fn side_for(count: usize) -> Option<usize> {
    let side = count.isqrt();
    let has_blocks = Shape::with_side(side).is_ok_and(|shape| shape.block_rows() > 1);
    (side * side == count && has_blocks).then_some(side)
}

/// The side of the board that these marks are the cells of, or the pencil marks of. That of a samurai is 21.
pub fn side_of_marks(marks: &[Mark]) -> Option<usize> {
    let side = (Shape::MIN_SIDE..=Shape::MAX_SIDE).find(|side| side.pow(3) >= marks.len());
    // 729 characters are more often damaged pencil marks than a 27×27 board.
    let is_pencilled =
        |&side: &usize| marks.len() == side.pow(3) && (side == 9 || is_pencil_line(marks, side));
    let of_overlapping = || placing::are_without_holes(marks).then(|| Layout::Samurai.size().0);
    side.filter(is_pencilled).or_else(|| side_for(marks.len())).or_else(of_overlapping)
}

/// A board that has been read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub cells: Vec<u8>,
    pub eliminations: Vec<Elimination>,
    pub symbols: Symbols,
    /// Its shape, unless it is an ordinary one.
    pub shape: Option<Shape>,
    /// Its own cells show whether its symbols start at 0.
    pub shows_symbols: bool,
    /// All that its text says, if that is in a format with rules.
    pub variant: Option<Box<Puzzle>>,
}

impl Board {
    pub fn of_digits(digits: &[u8]) -> Self {
        Self { cells: digits.into(), shows_symbols: true, ..Self::default() }
    }

    /// The puzzle in a text that has rules of its own.
    pub fn of_variant(form: Form, text: &str) -> Result<Self, Fault> {
        let puzzle = form.read(text)?;
        let board =
            Self { eliminations: puzzle.grid.eliminations().into(), ..Self::of_digits(puzzle.grid.cells()) };
        let shape = Some(puzzle.grid.shape()).filter(|shape| !shape.is_ordinary());
        Ok(Self { symbols: puzzle.grid.shape().symbols(), shape, variant: Some(puzzle.into()), ..board })
    }

    /// The number of its rows.
    pub fn side(&self) -> usize {
        self.shape.map_or_else(|| self.cells.len().isqrt(), Shape::rows)
    }

    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    pub fn largest_digit(&self) -> u8 {
        self.cells.iter().copied().fold(0, u8::max)
    }

    /// Whether it is full, and keeps every given of the puzzle.
    pub fn completes(&self, puzzle: &Self) -> bool {
        let keeps = |(given, digit): (&u8, &u8)| *given == 0 || given == digit;
        self.is_full()
            && self.cells.len() == puzzle.cells.len()
            && puzzle.cells.iter().zip(&self.cells).all(keeps)
    }

    /// Whether a digit stands twice in a row or a column of a square, as one soon does in what was not meant as a board.
    pub fn has_repeats(&self) -> bool {
        if self.shape.is_some() {
            return false;
        }
        let side = self.side();
        let mut in_rows = vec![0_u64; side];
        let mut in_columns = vec![0_u64; side];
        self.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0).any(|(index, &digit)| {
            let seen = in_rows[index / side] | in_columns[index % side];
            in_rows[index / side] |= 1 << digit;
            in_columns[index % side] |= 1 << digit;
            seen >> digit & 1 == 1
        })
    }

    /// Whether it is surely a board. An id or a date of 16 digits can read as a small one.
    pub fn is_convincing(&self) -> bool {
        let givens = self.cells.iter().filter(|&&digit| digit != 0).count();
        self.side() >= 9 || self.variant.is_some() || (givens + 1 >= self.side() && !self.has_repeats())
    }
}

/// A board, and what came with it in its field or on its line.
#[derive(Clone, Debug)]
pub struct Held {
    pub board: Board,
    /// A jigsaw's map.
    pub map: Option<Vec<Mark>>,
    /// Our words for its rules.
    pub stated: Option<StatedRules>,
    /// The solution that another form of the same puzzle has in it.
    pub solution: Option<Vec<u8>>,
    /// There are other words around it.
    pub is_in_prose: bool,
}

impl From<Board> for Held {
    fn from(board: Board) -> Self {
        Self { board, map: None, stated: None, solution: None, is_in_prose: false }
    }
}

/// Which boards may have another size than the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sizing {
    Fixed,
    /// Those that state their size, by being laid out in rows.
    Stated,
    Any,
}

/// How the boards of one input are written.
#[derive(Clone, Copy, Debug)]
pub struct Notation<'a> {
    /// The number of rows.
    pub side: usize,
    /// The board, unless it is an ordinary one.
    pub shape: Option<Shape>,
    pub sizing: Sizing,
    /// The symbols that the user or the record gave.
    pub symbols: Option<&'a Symbols>,
    /// Whether the symbols start at 0, for a board that does not show it, if others in the input do.
    pub from_zero: Option<bool>,
}

impl Notation<'static> {
    /// Reads a board of any size that shows its own symbols.
    pub const OPEN: Self = Self { side: 9, shape: None, sizing: Sizing::Any, symbols: None, from_zero: None };
}

impl<'a> Notation<'a> {
    /// That of an answer to this board.
    pub fn of(board: &'a Board) -> Self {
        Self {
            side: board.side(),
            shape: board.shape,
            sizing: Sizing::Fixed,
            symbols: Some(&board.symbols),
            from_zero: None,
        }
    }

    #[must_use]
    pub fn with_side(self, side: usize) -> Self {
        Self { side, shape: self.shape.filter(|_| side == self.side), ..self }
    }

    /// That of a board whose rows show its side. It may yet be the frame of overlapping grids.
    #[must_use]
    pub fn of_square(self, side: usize) -> Self {
        let sizing = if self.sizing == Sizing::Fixed { Sizing::Fixed } else { Sizing::Any };
        Self { sizing, ..self.with_side(side) }
    }

    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { side: shape.rows(), shape: (!shape.is_ordinary()).then_some(shape), ..self }
    }

    /// That of a record with these words for its rules, which may give its size and its symbols.
    #[must_use]
    pub fn as_stated(self, stated: &'a StatedRules) -> Self {
        let symbols = stated.symbols.as_ref().or(self.symbols);
        if let Some(shape) = stated.board().filter(|_| self.sizing != Sizing::Fixed) {
            return Self { symbols, sizing: Sizing::Fixed, ..self.with_shape(shape) };
        }
        match stated.side().filter(|side| (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(side)) {
            Some(side) if self.sizing != Sizing::Fixed => {
                Self { side, shape: None, symbols, sizing: Sizing::Fixed, ..self }
            }
            _ => Self { symbols, ..self },
        }
    }

    pub fn area(self) -> usize {
        self.shape.map_or(self.side * self.side, Shape::area)
    }

    /// The boards that are not ordinary, and that cells may be on.
    pub fn shapes(self) -> impl Iterator<Item = Shape> {
        let is_open = match self.shape {
            Some(shape) => shape.is_overlapping() && self.sizing != Sizing::Fixed,
            None => self.sizing == Sizing::Any,
        };
        placing::overlapping(self.side).filter(move |_| is_open).chain(self.shape.filter(|_| !is_open))
    }

    /// The fewest cells that a board may have.
    pub fn least_area(self) -> usize {
        self.shapes().map(Shape::area).fold(self.area(), usize::min)
    }

    /// Whether the marks are as many as a board's cells. Their pencil marks are not meant.
    pub fn takes(self, marks: &[Mark]) -> bool {
        let may_be_shaped = || self.shape.is_some() || placing::are_without_holes(marks);
        marks.len() == self.area()
            || (self.shapes().any(|shape| placing::takes(shape, marks.len())) && may_be_shaped())
    }

    /// The number of marks with one for each digit of each cell.
    pub fn pencil_length(self) -> usize {
        self.area() * self.shape.map_or(self.side, Shape::digits)
    }

    /// Whether 81 digits and dots are a board.
    #[inline]
    pub fn takes_classic_digits(self) -> bool {
        ((self.side == 9 && self.shape.is_none()) || self.sizing == Sizing::Any)
            && self.symbols.is_none_or(|symbols| *symbols == Symbols::FROM_ONE)
    }

    /// The board with a mark for each cell, or for each digit of each cell.
    pub fn board(self, marks: &[Mark]) -> Result<Board, Fault> {
        let side = self.side;
        if marks.len() == self.pencil_length() {
            return match self.shape {
                Some(shape) => shaped_pencil_line(marks, shape, self.symbols.unwrap_or(&Symbols::FROM_ONE)),
                None => pencil_line(marks, side, self.symbols),
            };
        } else if let Some((shape, cells)) = self.placed(marks)? {
            let symbols = self.symbols.cloned().unwrap_or_default();
            let cells = digits(&cells, shape, &symbols)?;
            return Ok(Board { cells, symbols, shape: Some(shape), shows_symbols: true, ..Board::default() });
        } else if marks.len() != self.area() {
            return Err(BoardError::CellCount(marks.len(), self.area()).to_string().into());
        } else if side <= 9 && self.symbols.is_none_or(|symbols| *symbols == Symbols::FROM_ONE) {
            // Nearly every board is small, and all digits and dots.
            let digit = |mark: &Mark| match *mark {
                Mark::Number(number) => number.min(255) as u8,
                Mark::Empty | Mark::Char('.') => 0,
                _ => u8::MAX,
            };
            let board =
                Board { cells: marks.iter().map(digit).collect(), shows_symbols: true, ..Board::default() };
            let largest = usize::from(board.largest_digit());
            if largest < side && self.symbols.is_none() && counts_from_zero(marks, side) {
                let lists = vec![format!("0-{}", side - 1), format!("1-{side}")];
                let cause = format!("beside other blanks and with no {side}, 0 could be a digit");
                return Err(Fault::with_remedy(cause, Remedy::ListSymbols(lists)));
            } else if largest <= side {
                return Ok(board);
            } else if let Some(candidates) = pencil_grid(marks, side) {
                return Ok(of_candidates(&candidates, side));
            }
        }
        let (symbols, shows_symbols) = match self.symbols {
            Some(symbols) => (symbols.clone(), true),
            None => symbols_of(marks, side, self.from_zero)?,
        };
        let shape = Shape::with_side(side).map_err(|error| error.to_string())?;
        Ok(Board { cells: digits(marks, shape, &symbols)?, symbols, shows_symbols, ..Board::default() })
    }

    /// The board that the marks are on and those of its cells, unless it is an ordinary one.
    fn placed(self, marks: &[Mark]) -> Result<Option<(Shape, Vec<Mark>)>, Fault> {
        match self.shape {
            Some(shape) if self.sizing == Sizing::Fixed || !shape.is_overlapping() => {
                Ok(Some((shape, placing::cells_on(shape, marks)?)))
            }
            None if self.sizing != Sizing::Any => Ok(None),
            usual => placing::recognise(self.side, usual, marks),
        }
    }
}

/// Whether a board has a few zeros beside its empty cells.
fn counts_from_zero(marks: &[Mark], side: usize) -> bool {
    marks.contains(&Mark::Empty) && (1..=side).contains(&count_of(Mark::Number(0), marks))
}

fn count_of(wanted: Mark, marks: &[Mark]) -> usize {
    marks.iter().filter(|&&mark| mark == wanted).count()
}

fn digits(marks: &[Mark], shape: Shape, symbols: &Symbols) -> Result<Vec<u8>, String> {
    let side = shape.digits();
    let in_numbers = side > 10 && !marks.iter().any(|mark| mark.is_letter());
    let from_zero = symbols.as_str().starts_with('0');
    let is_dotted = marks.contains(&Mark::Char('.')) || (!from_zero && marks.contains(&Mark::Number(0)));
    let digit_of = |mark: Mark| match mark {
        Mark::Empty => Some(0),
        Mark::Number(number) if in_numbers || number > 9 => {
            let digit = number.saturating_add(from_zero.into());
            (digit as usize <= side).then_some(digit as u8)
        }
        Mark::Number(number) => symbols.digit(b'0' + number as u8, side).or((number == 0).then_some(0)),
        Mark::Char(c) => {
            // A lone `x` or `-` among dots is damage, not a blank.
            let blank = (is_blank(c, side) && (c == '.' || !is_dotted)).then_some(0);
            u8::try_from(c).ok().and_then(|symbol| symbols.digit(symbol, side)).or(blank)
        }
        Mark::Word | Mark::Candidates(_) => None,
    };
    let fault = |index: usize, mark: Mark| {
        let place = shape.cell(index);
        match mark {
            Mark::Number(_) if !shape.is_ordinary() => {
                format!("value {mark} at {place} on {}", shape.description())
            }
            Mark::Number(_) => format!("value {mark} at {place} in a {side}x{side} grid"),
            _ => format!("{} at {place}", stray(mark)),
        }
    };
    marks.iter().enumerate().map(|(index, &mark)| digit_of(mark).ok_or_else(|| fault(index, mark))).collect()
}

/// Whether the cells are meant as a jigsaw's map: no blank, many labels, and runs of equal ones.
pub fn is_map(marks: &[Mark]) -> bool {
    let side = marks.len().isqrt();
    let is_label = |mark: &Mark| matches!(mark, Mark::Number(_)) || mark.is_letter();
    let is_rare = |&label: &Mark| count_of(label, marks) < side * 3 / 2 + usize::from(side > 4);
    let repeats = |step: usize| marks.iter().zip(&marks[step..]).filter(|(a, b)| a == b).count();
    marks.len() == side * side
        && Shape::with_side(side).is_ok()
        && is_rare(&Mark::Number(0))
        && marks.iter().all(is_label)
        && repeats(1) + repeats(side) >= marks.len() * 2 / 3
        && marks.iter().all(is_rare)
}

/// A board's symbols, and whether its own cells show them. The error says why they could be read two ways.
fn symbols_of(marks: &[Mark], side: usize, usual: Option<bool>) -> Result<(Symbols, bool), Fault> {
    if side <= 9 {
        return Ok((Symbols::FROM_ONE, true));
    }
    let letter =
        |mark: &Mark| if let Mark::Char(c @ ('a'..='z' | 'A'..='Z')) = mark { Some(*c) } else { None };
    let letters: Vec<char> = marks.iter().filter_map(letter).collect();
    let is_lower = side <= 26 && !letters.is_empty() && letters.iter().all(char::is_ascii_lowercase);
    let cased = |symbols: Symbols| if is_lower { symbols.lowered(side) } else { symbols };
    let starting = |from_zero| cased(if from_zero { Symbols::FROM_ZERO } else { Symbols::FROM_ONE });
    let zeros = count_of(Mark::Number(0), marks);
    let is_other_blank =
        |&mark: &Mark| mark == Mark::Empty || matches!(mark, Mark::Char(c) if is_blank(c, side));
    let last = starting(false).symbol(side as u8);
    let ask = |doubt: String| {
        let lists = [false, true].map(|from_zero| starting(from_zero).as_str()[..side].into());
        Err(Fault::with_remedy(doubt, Remedy::ListSymbols(lists.into())))
    };
    if !letters.is_empty() && !marks.iter().any(|mark| matches!(mark, Mark::Number(1..))) {
        let has_all = |symbols: &Symbols| letters.iter().all(|&c| symbols.digit(c as u8, side).is_some());
        return Ok((usual.map(starting).filter(has_all).unwrap_or_else(|| cased(Symbols::LETTERS)), false));
    } else if zeros > side || letters.contains(&last) || marks.contains(&Mark::Number(side as u32)) {
        return Ok((starting(false), true));
    }
    match (zeros, usual) {
        // Were 0 the blank, the absent last symbol alone would need a blank in every row.
        (1.., _) if zeros < side || marks.iter().any(is_other_blank) => Ok((starting(true), true)),
        (_, Some(from_zero)) => Ok((starting(from_zero), false)),
        // Only at 16 are symbols from 0 as common as those from 1.
        (0, None) if side != 16 || letters.is_empty() => Ok((starting(false), false)),
        (0, None) => ask(format!("neither 0 nor {last} is given, so the last symbol is unknown")),
        _ => ask("0 could be a blank or a digit".into()),
    }
}

/// Whether the marks are a line of pencil marks. An 8×8 board is as long as that of a 4×4, but can have its digits in
/// those places only if it has very few.
fn is_pencil_line(marks: &[Mark], side: usize) -> bool {
    marks.len() - count_of(Mark::Char('.'), marks) > 2 * side && pencil_line(marks, side, None).is_ok()
}

/// The board of a line where position `side * cell + digit - 1` holds the digit if it is allowed.
fn pencil_line(marks: &[Mark], side: usize, stated: Option<&Symbols>) -> Result<Board, Fault> {
    let shape = Shape::with_side(side).map_err(|error| error.to_string())?;
    let read = |symbols: &Symbols| pencilled(marks, shape, symbols);
    let others = [Symbols::FROM_ZERO, Symbols::LETTERS];
    read(stated.unwrap_or(&Symbols::FROM_ONE)).or_else(|cause| match side {
        9 => Err(Fault::with_remedy(cause, Remedy::GiveShape(3, 9))),
        10.. if stated.is_none() => others.iter().find_map(|symbols| read(symbols).ok()).ok_or(cause.into()),
        _ => Err(cause.into()),
    })
}

fn shaped_pencil_line(marks: &[Mark], shape: Shape, symbols: &Symbols) -> Result<Board, Fault> {
    Ok(Board { shape: Some(shape), ..pencilled(marks, shape, symbols)? })
}

fn pencilled(marks: &[Mark], shape: Shape, symbols: &Symbols) -> Result<Board, String> {
    let digits = shape.digits();
    let mut candidates = vec![0; shape.area()];
    for (position, &mark) in marks.iter().enumerate() {
        let digit = position % digits + 1;
        let symbol = symbols.symbol(digit as u8);
        if mark == Mark::of_char(symbol) {
            candidates[position / digits] |= 1 << digit;
        } else if !matches!(mark, Mark::Char('.') | Mark::Number(0)) {
            let cell = shape.cell(position / digits);
            return Err(format!(
                "pencil mark {} is '{mark}', where {cell} needs '{symbol}' or '.'",
                position + 1
            ));
        }
    }
    Ok(Board { symbols: symbols.clone(), ..of_candidates(&candidates, digits) })
}

/// Each cell's candidates in a grid of them. One cell alone with several digits is likelier a slip in a plain board.
fn pencil_grid(marks: &[Mark], side: usize) -> Option<Vec<u64>> {
    let candidates = |mark: &Mark| match *mark {
        Mark::Number(digit @ 1..=9) => Some(1 << digit),
        Mark::Candidates(set) => Some(set.into()),
        _ => None,
    };
    let cells: Vec<u64> = marks.iter().map(candidates).collect::<Option<_>>()?;
    let open_cells = cells.iter().filter(|set| set.count_ones() > 1).count();
    (open_cells > 1 && cells.iter().all(|set| set >> side <= 1)).then_some(cells)
}

/// A cell with one candidate is a given.
fn of_candidates(cells: &[u64], digits: usize) -> Board {
    let mut board = Board::of_digits(&[]);
    for (cell, &allowed) in (0..).zip(cells) {
        let is_given = allowed.count_ones() == 1;
        board.cells.push(if is_given { allowed.trailing_zeros() as u8 } else { 0 });
        let ruled_out = (1..=digits as u8).filter(|digit| !is_given && allowed >> digit & 1 == 0);
        board.eliminations.extend(ruled_out.map(|digit| Elimination { cell, digit }));
    }
    board
}

/// Whether the first cell is no blank and has an equal neighbour, as in every map and in no sound puzzle.
#[inline]
pub fn could_be_map<T: PartialEq>(cells: &[T], side: usize, blank: &T) -> bool {
    // No branch is taken, since whether the cell is blank can't be foreseen.
    (cells[0] != *blank) & ((cells[0] == cells[1]) | (cells[0] == cells[side]))
}
