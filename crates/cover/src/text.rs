//! A problem as a file has it: with the text of its options, and the lines to blame.

mod dlx;

use std::hash::Hash;
use std::ops::RangeInclusive;

use super::{Builder, CoverError, Problem};

/// About the most bytes that reading and searching take for each entry, option and item.
const BYTES_FOR_AN_ENTRY: usize = 96;
const BYTES_FOR_AN_OPTION: usize = 48;
const BYTES_FOR_AN_ITEM: usize = 320;
/// Memory is checked whenever the need has doubled, or grown by this much. It is asked for that much ahead.
const MOST_BYTES_BETWEEN_CHECKS: usize = 32 << 20;

/// Why a text is not a problem. If it is well formed and breaks a rule of exact cover, its `source` is that
/// [`CoverError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct TextError {
    line: u64,
    cause: String,
    source: Option<CoverError>,
}

impl TextError {
    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), source: None }
    }

    pub fn blaming(line: u64, word: &[u8], cause: impl std::fmt::Display) -> Self {
        let word = String::from_utf8_lossy(&word[..word.len().min(60)]);
        Self::new(line, format!("{}: {cause}", word.escape_debug()))
    }

    /// Names the option too, for a file whose lines hold many.
    pub fn in_option(self, number: u64) -> Self {
        Self { cause: format!("option {number}: {}", self.cause), ..self }
    }

    pub fn with_hint_for_unknown_item(self, hint: &str) -> Self {
        match self.source {
            Some(CoverError::Unknown(_)) => Self { cause: format!("{}: {hint}", self.cause), ..self },
            _ => self,
        }
    }

    /// Whether the problem was refused for its size.
    pub fn is_too_large(&self) -> bool {
        matches!(self.source, Some(CoverError::TooLarge | CoverError::OutOfMemory))
    }

    pub fn refusing(line: u64, word: &[u8], error: CoverError) -> Self {
        let refusal = Self { source: Some(error), ..Self::new(line, error.to_string()) };
        if refusal.is_too_large() {
            refusal
        } else {
            Self { cause: Self::blaming(line, word, error).cause, ..refusal }
        }
    }
}

/// Many short texts in one buffer.
#[derive(Clone, Debug, Default)]
struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    fn push<'a>(&mut self, words: impl Iterator<Item = &'a [u8]>) {
        for (index, word) in words.enumerate() {
            self.bytes.extend((index > 0).then_some(b' '));
            self.bytes.extend_from_slice(word);
        }
        self.ends.push(self.bytes.len());
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// A problem, and how its options were written.
#[derive(Clone, Debug)]
pub struct TextProblem {
    problem: Problem,
    primary_names: Texts,
    options: Texts,
    idle_lines: Vec<u64>,
}

impl TextProblem {
    /// Reads a problem in the text format of Knuth's DLX programs. Names and colours may be of any length.
    /// [`read_problem`](crate::format::read_problem) reads matrices and lists of sets too.
    pub fn parse(text: &[u8]) -> Result<Self, TextError> {
        dlx::parse(text)
    }

    /// The problem. Its options are in the order of the text.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// An option as it was written, with single spaces. For a row of a matrix it is the row's label, or else the names
    /// of its columns.
    ///
    /// # Panics
    /// If there is no option with this number.
    pub fn option_text(&self, option: usize) -> &[u8] {
        self.options.get(option)
    }

    /// The lines whose options have no primary item, and so are never chosen.
    pub fn idle_lines(&self) -> &[u64] {
        &self.idle_lines
    }

    /// The names of the items that must be covered, and are in no option. If there is any, there is no solution.
    pub fn items_in_no_option(&self) -> Vec<&[u8]> {
        let lengths = self.problem.lengths();
        let is_lacking = |&item: &usize| lengths[item] == 0 && *self.problem.bounds[item].start() > 0;
        (0..self.problem.primary()).filter(is_lacking).map(|item| self.primary_names.get(item)).collect()
    }
}

/// A [`TextProblem`] that is being read. It refuses one that the system would have no memory to search.
pub struct Draft<N> {
    builder: Builder<N>,
    primary_names: Texts,
    options: Texts,
    idle_lines: Vec<u64>,
    /// About the bytes that the problem so far will take, and those that the last check allowed for.
    needed: usize,
    checked: usize,
}

impl<N: Hash + Eq> Draft<N> {
    pub fn new() -> Self {
        let (primary_names, options) = Default::default();
        Self {
            builder: Builder::new(),
            primary_names,
            options,
            idle_lines: Vec::new(),
            needed: 0,
            checked: 0,
        }
    }

    /// Declares a primary item, or with no bounds a secondary one.
    pub fn item(
        &mut self,
        key: N,
        name: &[u8],
        bounds: Option<RangeInclusive<u32>>,
    ) -> Result<(), CoverError> {
        self.need(BYTES_FOR_AN_ITEM + 2 * name.len())?;
        let Some(bounds) = bounds else { return self.builder.secondary(key) };
        self.builder.primary_between(key, bounds).map(|()| self.primary_names.push([name].into_iter()))
    }

    pub fn option<'a>(
        &mut self,
        line: u64,
        items: impl Iterator<Item = (N, Option<u32>)>,
        words: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), CoverError> {
        let (mut entries, text_before) = (0, self.options.bytes.len());
        self.builder.coloured_option(items.inspect(|_| entries += 1))?;
        self.idle_lines.extend(self.builder.is_last_option_idle().then_some(line));
        self.options.push(words);
        self.need(
            BYTES_FOR_AN_OPTION + BYTES_FOR_AN_ENTRY * entries + 2 * (self.options.bytes.len() - text_before),
        )
    }

    pub fn finish(self) -> TextProblem {
        let Self { builder, primary_names, options, idle_lines, .. } = self;
        TextProblem { problem: builder.build(), primary_names, options, idle_lines }
    }

    fn need(&mut self, bytes: usize) -> Result<(), CoverError> {
        self.needed = self.needed.saturating_add(bytes);
        if self.needed > self.checked {
            self.checked = self.needed.saturating_add(self.needed.min(MOST_BYTES_BETWEEN_CHECKS));
            check_memory(self.checked.saturating_add(self.needed.min(MOST_BYTES_BETWEEN_CHECKS)))?;
        }
        Ok(())
    }
}

/// Asks the system for memory and gives it back untouched. Running out later would end the process without a word.
pub fn check_memory(bytes: usize) -> Result<(), CoverError> {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(bytes).map_err(|_| CoverError::OutOfMemory);
    std::hint::black_box(&probe);
    result
}

/// The numbered lines of a text. A CR is a space to Knuth's programs, so it ends lines only where nothing else does.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    (1..).zip(text.split(move |&byte| byte == line_end))
}

pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0B).filter(|word| !word.is_empty())
}
