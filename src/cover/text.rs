//! The text format of Knuth's DLX1, DLX2 and DLX3. `docs/cover.md` describes it.

use std::collections::HashMap;

use super::{Builder, CoverError, Problem};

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
}

/// A problem, and how its options were written.
#[derive(Clone, Debug)]
pub struct TextProblem {
    problem: Problem,
    /// Each option's words, with single spaces between.
    options: Vec<Box<[u8]>>,
    idle_lines: Vec<u64>,
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0B).filter(|word| !word.is_empty())
}

fn split_at(word: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    memchr::memchr(separator, word).map(|at| (&word[..at], &word[at + 1..]))
}

fn blame(line: u64, word: &[u8], cause: impl std::fmt::Display) -> TextError {
    let word = String::from_utf8_lossy(&word[..word.len().min(60)]);
    TextError { line, cause: format!("{}: {cause}", word.escape_debug()), source: None }
}

fn refuse(line: u64, word: &[u8], error: CoverError) -> TextError {
    TextError { source: Some(error), ..blame(line, word, error) }
}

impl TextProblem {
    /// Reads a problem. Names and colours may be of any length.
    pub fn parse(text: &[u8]) -> Result<Self, TextError> {
        let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
        // To Knuth's programs a CR is a space, so it ends lines only where nothing else does.
        let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let mut lines = (1..)
            .zip(text.split(|&byte| byte == line_end))
            .filter(|(_, line)| words(line).next().is_some_and(|word| word[0] != b'|'));
        let (line, items) = lines.next().ok_or(TextError {
            line: 1,
            cause: "no line lists the items".into(),
            source: None,
        })?;
        let mut builder = declare(line, items)?;
        let (mut colours, mut options, mut numbers) = (HashMap::new(), Vec::new(), Vec::new());
        for (line, option) in lines {
            let option: Vec<&[u8]> = words(option).collect();
            if let Some(word) =
                option.iter().find(|word| split_at(word, b':').is_some_and(|(_, colour)| colour.is_empty()))
            {
                return Err(blame(line, word, "the colour is missing"));
            }
            let entries = option.iter().map(|&word| {
                let next = colours.len() as u32;
                split_at(word, b':').map_or((word, None), |(name, colour)| {
                    (name, Some(*colours.entry(colour).or_insert(next)))
                })
            });
            builder.coloured_option(entries).map_err(|error| match error {
                CoverError::Unknown(at) | CoverError::Repeated(at) | CoverError::ColouredPrimary(at) => {
                    refuse(line, option[at], error)
                }
                _ => refuse(line, option[0], error),
            })?;
            options.push(option.join(&b' ').into());
            numbers.push(line);
        }
        let problem = builder.build();
        let idle_lines = (0..options.len())
            .filter(|&option| problem.primaries_in(option) == 0)
            .map(|option| numbers[option])
            .collect();
        Ok(Self { problem, options, idle_lines })
    }

    /// The problem. Its options are in the order of the text.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// An option as it was written, with single spaces.
    ///
    /// # Panics
    /// If there is no option with this number.
    pub fn option_text(&self, option: usize) -> &[u8] {
        &self.options[option]
    }

    /// The lines whose options have no primary item, and so are never chosen.
    pub fn idle_lines(&self) -> &[u64] {
        &self.idle_lines
    }
}

fn declare(line: u64, items: &[u8]) -> Result<Builder<&[u8]>, TextError> {
    let (mut builder, mut secondary) = (Builder::new(), false);
    for whole in words(items) {
        let mut word = whole;
        if let Some(rest) = word.strip_prefix(b"|") {
            if std::mem::replace(&mut secondary, true) {
                return Err(blame(line, whole, "a second | among the items"));
            } else if rest.is_empty() {
                continue;
            }
            word = rest;
        }
        let (bounds, name) = split_at(word, b'|').map_or((None, word), |(bounds, name)| (Some(bounds), name));
        let number = |digits: &[u8]| {
            let add = |number: u32, &digit: &u8| {
                number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
            };
            digits
                .iter()
                .try_fold(0, add)
                .ok_or_else(|| blame(line, whole, "bounds must be whole numbers, as in 1:3|name"))
        };
        let declared = match bounds {
            _ if name.is_empty() || name.contains(&b':') || name.contains(&b'|') => {
                return Err(blame(line, whole, "a name can't be empty, or hold : or |"));
            }
            Some(_) if secondary => return Err(blame(line, whole, "a secondary item can't have bounds")),
            Some(bounds) => {
                let (least, most) = split_at(bounds, b':').unwrap_or((bounds, bounds));
                builder.primary_between(name, number(least)?..=number(most)?)
            }
            None if secondary => builder.secondary(name),
            None => builder.primary(name),
        };
        declared.map_err(|error| refuse(line, whole, error))?;
    }
    Ok(builder)
}
