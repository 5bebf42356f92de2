//! The files of Beasley's OR-Library, whose *rows* are our items and whose *columns* are our options.
//!
//! A file is only numbers, and its lines may wrap anywhere. It starts with the numbers of rows and of columns.
//!
//! - Set partitioning then has, for each column: its cost, its number of rows, and those rows from 1.
//! - Set covering has every column's cost and then, for each row: its number of columns, and those columns from 1.

use std::ops::RangeInclusive;

use xdoku_cover::text::{Draft, lines, words};
use xdoku_cover::{TextError, TextProblem};

/// A word and its line.
type Word<'a> = (u64, &'a [u8]);

/// Whether a text starts with two numbers on a line of their own, and goes on with numbers.
pub fn is_likely(text: &[u8]) -> bool {
    let is_number = |word: &[u8]| word.iter().all(|byte| b"0123456789.-".contains(byte));
    let first_length = lines(text).map(|(_, line)| words(line).count()).find(|&length| length > 0);
    first_length == Some(2) && words(text).take(20).all(is_number)
}

pub fn read(text: &[u8]) -> Result<TextProblem, TextError> {
    let mut words = lines(text).flat_map(|(line, text)| words(text).map(move |word| (line, word)));
    let mut numbers = Numbers { words: &mut words.clone(), line: 1, most: text.len() };
    let as_partitioning = numbers.partitioning();
    let as_covering = Numbers { words: &mut words, line: 1, most: text.len() }.covering();
    match (as_partitioning, as_covering) {
        (Ok(_), Ok(_)) => {
            Err(TextError::new(1, "this could be set partitioning or set covering: write it as Knuth's text"))
        }
        (Ok(problem), _) | (_, Ok(problem)) => Ok(problem),
        // The reading that got further is likelier to be the right one.
        (Err(first), Err(second)) => Err(if second.line() > first.line() { second } else { first }),
    }
}

struct Numbers<'a, 'w> {
    words: &'w mut dyn Iterator<Item = Word<'a>>,
    /// The line of the last word.
    line: u64,
    /// More rows or columns than any text of this length could use.
    most: usize,
}

impl<'a> Numbers<'a, '_> {
    fn partitioning(&mut self) -> Result<TextProblem, TextError> {
        let (rows, columns) = self.size()?;
        let mut draft = with_rows(rows, 1..=1)?;
        for _ in 0..columns {
            let cost = self.word("a column's cost")?;
            let length = self.number("a column's number of rows", rows)?;
            let covered: Result<Vec<usize>, _> = (0..length).map(|_| self.number("a row", rows)).collect();
            add_column(&mut draft, cost, &covered?)?;
        }
        self.end().map(|()| draft.finish())
    }

    fn covering(&mut self) -> Result<TextProblem, TextError> {
        let (rows, columns) = self.size()?;
        let costs: Vec<Word> =
            (0..columns).map(|_| self.word("a column's cost")).collect::<Result<_, _>>()?;
        let mut covered = vec![Vec::new(); columns];
        for row in 1..=rows {
            for _ in 0..self.number("a row's number of columns", columns)? {
                covered[self.number("a column", columns)? - 1].push(row);
            }
        }
        self.end()?;
        let mut draft = with_rows(rows, 1..=u32::MAX)?;
        costs.into_iter().zip(covered).try_for_each(|(cost, rows)| add_column(&mut draft, cost, &rows))?;
        Ok(draft.finish())
    }

    fn size(&mut self) -> Result<(usize, usize), TextError> {
        Ok((self.number("the number of rows", self.most)?, self.number("the number of columns", self.most)?))
    }

    fn word(&mut self, meaning: &str) -> Result<Word<'a>, TextError> {
        let missing = || TextError::new(self.line, format!("the OR-Library file ends before {meaning}"));
        let word = self.words.next().ok_or_else(missing)?;
        self.line = word.0;
        Ok(word)
    }

    fn number(&mut self, meaning: &str, most: usize) -> Result<usize, TextError> {
        let (line, word) = self.word(meaning)?;
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        number.filter(|number| (1..=most).contains(number)).ok_or_else(|| {
            TextError::blaming(line, word, format!("an OR-Library file has {meaning} here, from 1 to {most}"))
        })
    }

    fn end(&mut self) -> Result<(), TextError> {
        let cause = "the OR-Library file goes on after the rows and columns that it starts by counting";
        self.words.next().map_or(Ok(()), |(line, word)| Err(TextError::blaming(line, word, cause)))
    }
}

fn with_rows(rows: usize, bounds: RangeInclusive<u32>) -> Result<Draft<usize>, TextError> {
    let mut draft = Draft::new();
    for row in 1..=rows {
        let declared = draft.item(row, row.to_string().as_bytes(), Some(bounds.clone()));
        declared.map_err(|error| TextError::refusing(1, b"", error))?;
    }
    Ok(draft)
}

fn add_column(draft: &mut Draft<usize>, (line, cost): Word, rows: &[usize]) -> Result<(), TextError> {
    let names: Vec<String> = rows.iter().map(usize::to_string).collect();
    draft.option(line, rows.iter().map(|&row| (row, None)), names.iter().map(String::as_bytes)).map_err(
        |error| TextError::refusing(line, names.get(error.position()).map_or(b"", String::as_bytes), error),
    )?;
    draft.add_cost(cost).map_err(|error| TextError::refusing(line, cost, error))
}
