//! From the runs of cells in a text to its last board.

use super::coding::BLANK;
use super::cues;
use super::reason::NoAnswer;
use super::runs::{self, Alphabet, RunLine};
use crate::board::{Grid, House};
use crate::notation::cells::{Notation, Sizing};
use crate::notation::text::field::last_board_in;

/// A number for each cell.
type Numbers = Vec<i64>;

/// A run that has a cell for each column.
struct WrittenRow {
    /// The number that stands before its cells, as in `3. 876924351`.
    label: Option<usize>,
    /// The row that the words before it say it is, as in `Row 3: 876924351`.
    named: Option<usize>,
    cells: Numbers,
}

impl WrittenRow {
    fn follows(&self, above: &Self) -> bool {
        let is_named_later = self.named.is_none_or(|named| above.named.is_some_and(|above| above < named));
        is_named_later && self.label == above.label.map(|label| label + 1)
    }
}

/// The boards of a text, as far as it has been read.
struct BoardFinder<'a> {
    puzzle: &'a Grid<'a>,
    alphabet: Alphabet<'a>,
    /// The rows since the last line that had none.
    rows: Vec<WrittenRow>,
    /// The words since the last prose, whatever lines they are on.
    stretch: Vec<&'a str>,
    last: Option<Numbers>,
    /// The puzzle itself, if the text repeats it.
    echo: Option<Numbers>,
    /// What was wrong with something after the last board that was meant to replace it.
    damage: Option<NoAnswer>,
    /// The words since the last board announce a check of it.
    is_checking: bool,
    /// The number by which the text calls the top row.
    top_row: usize,
}

/// The numbers of the last board in a text. The puzzle itself counts only if nothing else is like a board.
pub(super) fn last_board(text: &str, puzzle: &Grid, alphabet: Alphabet) -> Result<Numbers, NoAnswer> {
    let text = runs::without_markup(text);
    if !puzzle.shape().is_ordinary() {
        let notation = Notation { sizing: Sizing::Fixed, symbols: Some(alphabet.symbols), ..Notation::OPEN };
        let board = last_board_in(&text, notation.with_shape(puzzle.shape())).or(Err(NoAnswer::NoBoard))?;
        return Ok(board.cells.iter().map(|&digit| if digit == 0 { BLANK } else { digit.into() }).collect());
    }
    let mut finder = BoardFinder {
        puzzle,
        alphabet,
        rows: Vec::new(),
        stretch: Vec::new(),
        last: None,
        echo: None,
        damage: None,
        is_checking: false,
        top_row: 1,
    };
    for line in runs::lines(&text, alphabet) {
        finder.read(&line);
    }
    finder.end_stretch();
    finder.end_rows();
    match (finder.last, finder.damage) {
        (_, Some(damage)) => Err(damage),
        (Some(board), None) => Ok(board),
        (None, None) => finder.echo.ok_or(NoAnswer::NoBoard),
    }
}

impl<'a> BoardFinder<'a> {
    fn read(&mut self, line: &RunLine<'a>) {
        if line.runs.iter().all(|run| self.row(run, || None).is_none()) {
            self.end_rows();
        }
        for (index, run) in line.runs.iter().enumerate() {
            if index > 0 {
                self.end_stretch();
                self.hear(&line.prose, index - 1);
            }
            if let Some(row) = self.row(run, || line.row_named(index)) {
                if self.rows.last().is_some_and(|above| !row.follows(above)) {
                    self.end_rows();
                }
                self.top_row = self.top_row.min(row.named.unwrap_or(1));
                self.rows.push(row);
            }
            self.stretch.extend(run);
            if let Some(board) = self.whole_board(run) {
                self.end_rows();
                self.stretch.clear();
                self.add(board);
            }
        }
    }

    /// Notes what one word of a line says of the last board and the next.
    fn hear(&mut self, prose: &[&str], place: usize) {
        if cues::speaks_of_check(prose[place]) {
            self.is_checking = true;
        } else if cues::has_second_thoughts(prose[place]) {
            self.is_checking = false;
        }
        if cues::retracts(prose, place) {
            self.end_rows();
            self.damage = self.last.as_ref().map_or(self.damage, |_| Some(NoAnswer::Withdrawn));
        }
    }

    /// Something that is nearly a board replaces the last one too, unless it only checks it.
    fn add_damaged(&mut self, damage: NoAnswer) {
        if self.last.is_none() || !self.is_checking {
            self.damage = Some(damage);
        }
    }

    /// Puts a row in its place in the last board. One with blanks, with its digits sorted, or that a check only repeats, is
    /// only working.
    fn correct(&mut self, row: &WrittenRow) {
        let side = self.alphabet.side;
        let is_repeat = self.is_checking
            && self.last.iter().flat_map(|last| last.chunks(side)).any(|old| old == row.cells);
        let old = self
            .last
            .as_mut()
            .zip(row.named)
            .and_then(|(last, named)| last.chunks_mut(side).nth(named.checked_sub(self.top_row)?));
        if let Some(old) = old
            && row.cells.iter().all(|&number| number > 0)
            && !counts_up(&row.cells)
        {
            if !is_repeat {
                old.copy_from_slice(&row.cells);
            }
            self.damage.take_if(|damage| *damage == NoAnswer::Withdrawn);
        }
    }

    fn row(&self, run: &[&str], named: impl Fn() -> Option<usize>) -> Option<WrittenRow> {
        let side = self.alphabet.side;
        let labelled = || {
            let (first, rest) = run.split_first()?;
            let label = first.trim_matches(['*', '.']).parse().ok().filter(|&label| label <= side)?;
            Some(WrittenRow { label: Some(label), cells: self.alphabet.cells(rest, side)?, named: named() })
        };
        let bare =
            || self.alphabet.cells(run, side).map(|cells| WrittenRow { label: None, cells, named: named() });
        labelled()
            .filter(|row| self.rows.last().is_some_and(|above| row.follows(above)))
            .or_else(bare)
            .or_else(labelled)
    }

    /// The board that is the whole run, or one word of it.
    fn whole_board(&self, run: &[&str]) -> Option<Numbers> {
        let area = self.puzzle.shape().area();
        let in_word = |word: &&str| {
            let joined_rows = || self.alphabet.cells(&word.split('-').collect::<Vec<_>>(), area);
            self.alphabet.cells(&[word], area).or_else(joined_rows)
        };
        let long_words = run.iter().rev().filter(|word| word.len() >= area);
        self.alphabet.cells(run, area).or_else(|| long_words.into_iter().find_map(in_word))
    }

    /// Takes a board whose lines are not its rows, as when a long list is wrapped.
    fn end_stretch(&mut self) {
        let words = std::mem::take(&mut self.stretch);
        let expected = self.puzzle.shape().area();
        let is_numbers = words.iter().all(|word| word.len() <= 2 || word.starts_with('-'));
        let joined = words.concat();
        let found = if is_numbers { words.len() } else { joined.len() };
        if 2 * found <= expected || !joined.contains(char::is_alphanumeric) {
            return;
        }
        let board = if is_numbers {
            self.alphabet.cells(&words, expected)
        } else {
            self.alphabet.cells(&[&joined], expected).filter(|_| self.is_wrapped_evenly(&words))
        };
        match board {
            // Any rows among the words are in this board.
            Some(board) if self.rows.len() <= self.alphabet.side => {
                self.rows.clear();
                self.add(board);
            }
            _ if matches!(self.damage, Some(NoAnswer::Rows { .. })) => {}
            _ => self.add_damaged(NoAnswer::Cells { found, expected }),
        }
    }

    /// Rows of unequal lengths are damaged, even if they have enough cells between them.
    fn is_wrapped_evenly(&self, words: &[&str]) -> bool {
        words.iter().rev().skip(1).all(|word| word.len() == words[0].len())
    }

    fn end_rows(&mut self) {
        let side = self.alphabet.side;
        let mut rows = std::mem::take(&mut self.rows);
        if rows.len() % side == 1 && counts_up(&rows[0].cells) {
            // It numbers the columns.
            rows.remove(0);
        }
        if !rows.len().is_multiple_of(side) {
            rows.iter().for_each(|row| self.correct(row));
            if 2 * rows.len() > side {
                self.add_damaged(NoAnswer::Rows { found: rows.len(), expected: side });
            }
            return;
        }
        for board in rows.chunks(side) {
            // The words so far were these rows, with their numbers.
            self.stretch.clear();
            self.add(board.iter().flat_map(|row| row.cells.iter().copied()).collect());
        }
    }

    fn add(&mut self, board: Numbers) {
        let is_echo =
            board.iter().zip(self.puzzle.cells()).all(|(&number, &given)| number.max(0) == i64::from(given));
        if is_echo {
            self.echo = Some(board);
            // Any damage since the last board may have been these very rows, with their numbers.
            self.damage = None;
        } else if !self.last.as_ref().is_some_and(|last| self.is_checking && self.checks(&board, last)) {
            self.last = Some(board);
            self.damage = None;
            self.is_checking = false;
        }
    }

    /// Whether `list` only checks `board`: it has its columns or its blocks, or all the digits in order each time.
    fn checks(&self, list: &[i64], board: &[i64]) -> bool {
        let side = self.alphabet.side;
        let lists =
            |houses: &[House]| houses.iter().flat_map(House::cells).map(|&cell| &board[cell]).eq(list);
        self.puzzle.rules().houses().chunks(side).take(3).any(lists) || list.chunks(side).all(counts_up)
    }
}

fn counts_up(numbers: &[i64]) -> bool {
    numbers.array_windows().all(|[before, after]| before + 1 == *after)
}
