//! Answers that stand apart from their puzzles, and belong to them by position.
//!
//! A puzzle reader skips lines that hold no board, which here would shift every later answer. So an input is read as
//! records only if it plainly has them. In any other, each line is one answer.

use xdoku_sudoku::notation::answer::NoAnswer;

use super::answer_text::read_answer;
use super::bytes::lines::{lines_of, text_of};
use super::chunk::Chunk;
use super::error::{ReadError, ReadErrorKind};
use super::names::names_any_answer;
use super::options::{InputFormat, ReadOptions};
use super::reader::Reader;
use crate::record::Record;
use xdoku_sudoku::board::{Grid, Symbols};

/// A model's answers, in order. Each is free text, whose last board is taken once its puzzle is known.
///
/// ```
/// # use xdoku_files::{Predictions, ReadOptions};
/// let answers = Predictions::from_bytes("I give up.\n\nSo it is 1234341223414123\n", &ReadOptions::default())?;
/// assert_eq!(answers.len(), 3);
/// # Ok::<(), xdoku_files::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Predictions(Vec<Prediction>);

#[derive(Clone, Debug)]
enum Prediction {
    Text(String),
    Digits(Vec<u8>),
    /// A text from a record that repeats its puzzle.
    ForPuzzle {
        text: String,
        puzzle: String,
    },
}

/// `None` is a missing answer.
impl<T: Into<String>> FromIterator<Option<T>> for Predictions {
    fn from_iter<I: IntoIterator<Item = Option<T>>>(texts: I) -> Self {
        Self(
            texts
                .into_iter()
                .map(|text| Prediction::Text(text.map(Into::into).unwrap_or_default()))
                .collect(),
        )
    }
}

impl Predictions {
    /// Reads a table with a header, JSON, another container of records, boards laid out in rows, or else an answer on
    /// each line. [`ReadOptions::answer`] names the field, and the other options describe the board.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = bytes.into();
        let mut options =
            ReadOptions { format: None, keep_fields: true, holds_answers: true, ..options.clone() };
        options.column = options.answer.take();
        let is_json = matches!(bytes.trim_ascii_start(), [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\""));
        let is_binary = bytes.iter().take(4096).any(|&byte| byte < b'\x08');
        let must_have_records = options.column.is_some() || is_json || is_binary;
        if let Some(answers) = options.column.is_none().then(|| Self::of_unnamed_columns(&bytes)).flatten() {
            return answers;
        }
        match Reader::from_bytes(bytes.clone(), &options) {
            Ok(reader) if must_have_records || has_records(&reader, &bytes) => Self::of_records(reader),
            Err(error) if must_have_records || error.kind() == ReadErrorKind::Ambiguous => Err(error),
            _ => {
                let lines = lines_of(&bytes).map(text_of).enumerate();
                Ok(lines
                    .filter(|(place, line)| *place > 0 || !is_heading(line))
                    .map(|(_, line)| Some(line))
                    .collect())
            }
        }
    }

    /// Reads a table whose header only numbers its columns, as pandas and Polars do for those that have no name.
    fn of_unnamed_columns(bytes: &[u8]) -> Option<Result<Self, ReadError>> {
        let header = text_of(lines_of(bytes).next()?);
        let delimiter =
            [b'\t', b';'].into_iter().find(|&byte| header.contains(char::from(byte))).unwrap_or(b',');
        let names: Vec<&str> =
            header.split(char::from(delimiter)).map(|name| name.trim().trim_matches('"')).collect();
        // The columns of pandas' index come first, and have no names at all.
        let index = names.iter().take_while(|name| name.is_empty()).count();
        let is_numbered =
            |(place, name): (usize, &&str)| name.trim_start_matches("column_") == place.to_string();
        if index == names.len() || !names[index..].iter().enumerate().all(is_numbered) {
            return None;
        }
        let answer = |row: csv::Result<csv::ByteRecord>| match row {
            Ok(row) if row.iter().skip(index).all(<[u8]>::is_empty) => Ok(None),
            Ok(row) => {
                Ok(Some(row.iter().skip(index).map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")))
            }
            Err(error) => {
                let line = error.position().map(csv::Position::line);
                Err(ReadError::new(
                    ReadErrorKind::Damaged,
                    line,
                    "the row has not as many fields as the header",
                ))
            }
        };
        Some(
            csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .from_reader(bytes)
                .byte_records()
                .map(answer)
                .collect(),
        )
    }

    fn of_records(reader: Reader) -> Result<Self, ReadError> {
        let has_fields = !matches!(reader.plan().format(), InputFormat::Line | InputFormat::Grid);
        let read = |record: Record| match (record.answer_field(), record.puzzle()) {
            (_, Err(cause)) if has_fields && !cause.is_empty() => {
                Err(ReadError::new(ReadErrorKind::Damaged, record.line(), cause))
            }
            (Some(answer), _) if has_fields => {
                let text = answer.text().into();
                Ok(match record.puzzle_field() {
                    Some(puzzle) => Prediction::ForPuzzle { text, puzzle: puzzle.text().into() },
                    None => Prediction::Text(text),
                })
            }
            (_, Ok(board)) => Ok(Prediction::Digits(board.cells().into())),
            _ => Ok(Prediction::Digits(Vec::new())),
        };
        let mut answers = Vec::new();
        reader.for_each(|records| answers.extend(records.iter().map(read)))?;
        answers.into_iter().collect::<Result<_, _>>().map(Self)
    }

    /// The number of answers, missing ones too.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that there is one for each of this many puzzles.
    pub fn check_count(&self, puzzles: u64) -> Result<(), ReadError> {
        if self.len() as u64 == puzzles {
            return Ok(());
        }
        let cause = format!("{} answers for {puzzles} puzzles: they are paired by position", self.len());
        Err(ReadError::new(ReadErrorKind::Options, None, cause))
    }

    /// The digits of the answer at this place, read as a board like the puzzle.
    pub fn answer(&self, place: usize, puzzle: &Grid, symbols: &Symbols) -> Result<Vec<u8>, NoAnswer> {
        match self.0.get(place) {
            Some(Prediction::ForPuzzle { puzzle: own, .. }) if is_another(own, puzzle, symbols) => {
                Err(NoAnswer::OtherPuzzle)
            }
            Some(Prediction::Text(text) | Prediction::ForPuzzle { text, .. }) => {
                read_answer(text.as_bytes(), puzzle, symbols)
            }
            Some(Prediction::Digits(digits)) if digits.len() == puzzle.cells().len() => Ok(digits.clone()),
            Some(Prediction::Digits(_)) => Err(NoAnswer::NoBoard),
            None => Err(NoAnswer::Empty),
        }
    }
}

impl Chunk {
    /// Gives its records the answers from place `first` on, in place of any that are stored with them.
    pub fn set_answers(&mut self, answers: &Predictions, first: usize) {
        let mut places = first..;
        for batch in self.batches_mut() {
            for (position, place) in (0..batch.len()).zip(&mut places) {
                let Ok(puzzle) = batch.record(position).puzzle() else { continue };
                let answer = answers.answer(place, &puzzle, batch.symbols());
                batch.set_answer(position, answer.as_deref().map_err(|&reason| reason));
            }
        }
    }
}

/// Whether a text is a line or a list of as many cells as the puzzle has, with other givens.
fn is_another(text: &str, puzzle: &Grid, symbols: &Symbols) -> bool {
    let digit = |byte: u8| symbols.digit(byte, puzzle.shape().side()).or(b".0".contains(&byte).then_some(0));
    let cells: Option<Vec<u8>> =
        text.bytes().filter(|byte| !b"[],\" \r\n".contains(byte)).map(digit).collect();
    cells.is_some_and(|cells| cells.len() == puzzle.cells().len() && cells != puzzle.cells())
}

fn is_heading(line: &str) -> bool {
    let word = line.trim().trim_matches('"');
    word.chars().all(|c| c.is_ascii_alphabetic() || c == '_') && names_any_answer(word)
}

/// Whether the layout is beyond doubt. Sentences with commas would pass for a table, and so would a line of lists for
/// a document.
fn has_records(reader: &Reader, bytes: &[u8]) -> bool {
    let (plan, first) = (reader.plan(), lines_of(bytes).next().unwrap_or_default());
    match plan.format() {
        InputFormat::Line | InputFormat::Xml => false,
        InputFormat::Grid => reader.sample().iter().any(|record| record.puzzle().is_ok()),
        InputFormat::Csv => {
            // In one column without quotes, a blank line is a missing answer.
            let is_table = plan.columns().len() > 1 || bytes.contains(&b'"');
            is_table && !plan.header().is_empty() && plan.field_names().any(is_heading)
        }
        InputFormat::Json | InputFormat::JsonLines => {
            let is_one_value = serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok();
            let has_a_list_alone = first.starts_with(b"[") && first.trim_ascii_end().ends_with(b"]");
            is_one_value || (first.starts_with(b"[") && !has_a_list_alone)
        }
        _ => true,
    }
}
