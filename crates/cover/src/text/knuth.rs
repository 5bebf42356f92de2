//! The text format of Knuth's DLX1, DLX2, DLX3 and DLX5. The first line lists the items, and each later line is an option.

use std::collections::HashMap;
use std::fmt;

use crate::problem::numbered::{Entry, Problem};
use crate::text::draft::Draft;
use crate::text::error::TextError;
use crate::text::lines::{lines, words};
use crate::text::problem::TextProblem;

const COMMENT: &[u8] = b"//";

fn split_at(word: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    word.iter().position(|&byte| byte == separator).map(|at| (&word[..at], &word[at + 1..]))
}

impl TextProblem {
    /// Reads a problem in the text format of Knuth's DLX programs. Names and colours may be of any length.
    ///
    /// ```
    /// let text = xdoku_cover::TextProblem::parse(b"a b | x\na x:red\nb x:red\n")?;
    /// assert_eq!(text.problem().option_count(), 2);
    /// assert_eq!(text.option_text(1), b"b x:red");
    /// # Ok::<(), xdoku_cover::TextError>(())
    /// ```
    pub fn parse(text: &[u8]) -> Result<Self, TextError> {
        parse(text)
    }
}

/// Writes the problem in Knuth's text, with short names of its own. Options with no primary item are left out.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declare = |item: usize| match self.bounds.get(item) {
            Some(bounds) if *bounds.end() == u32::MAX => format!("{}:*|i{item}", bounds.start()),
            Some(bounds) if *bounds != (1..=1) => format!("{}:{}|i{item}", bounds.start(), bounds.end()),
            None if item == self.primary() => format!("| i{item}"),
            _ => format!("i{item}"),
        };
        writeln!(f, "{}", (0..self.item_count()).map(declare).collect::<Vec<_>>().join(" "))?;
        // Knuth's own programs take only colours of one character.
        let word = |entry: &Entry| match char::from_digit(entry.colour, 36) {
            Some('0') => format!("i{}", entry.item),
            Some(colour) => format!("i{}:{colour}", entry.item),
            None => format!("i{}:{}", entry.item, entry.colour),
        };
        for option in (0..self.option_count()).filter(|&option| self.primaries_in(option) > 0) {
            writeln!(f, "{}", self.option(option).iter().map(word).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

fn parse(text: &[u8]) -> Result<TextProblem, TextError> {
    let mut lines = lines(text).filter(|(_, line)| words(line).next().is_some_and(|word| word[0] != b'|'));
    let (line, items) = lines
        .find(|(_, line)| !line.trim_ascii_start().starts_with(COMMENT))
        .ok_or_else(|| TextError::new(1, "no line lists the items"))?;
    let mut draft = declare(line, items)?;
    let mut colours = HashMap::new();
    let mut items = Vec::new();
    let mut costs = Vec::new();
    for (line, option) in lines {
        items.clear();
        for word in words(option) {
            let (name, colour) = name_and_colour(word);
            if word.starts_with(COMMENT) && !draft.has_item(&name) {
                break;
            } else if word[0] == b'|' {
                costs.push(word);
            } else if colour == Some(b"") {
                return Err(TextError::blaming(line, word, "the colour is missing"));
            } else {
                items.push(word);
            }
        }
        if items.is_empty() {
            continue;
        }
        let entries = items.iter().map(|word| {
            let (name, colour) = name_and_colour(word);
            let next = colours.len() as u32;
            (name, colour.map(|colour| *colours.entry(colour).or_insert(next)))
        });
        draft
            .option(line, entries, items.iter().copied())
            .map_err(|error| TextError::refusing(line, items[error.position()], error))?;
        for word in costs.drain(..) {
            draft.add_cost(&word[1..]).map_err(|error| TextError::refusing(line, word, error))?;
        }
    }
    Ok(draft.finish())
}

fn name_and_colour(word: &[u8]) -> (&[u8], Option<&[u8]>) {
    split_at(word, b':').map_or((word, None), |(name, colour)| (name, Some(colour)))
}

fn declare(line: u64, items: &[u8]) -> Result<Draft<&[u8]>, TextError> {
    let mut draft = Draft::new();
    let mut secondary = false;
    for whole in words(items).take_while(|&word| word != COMMENT) {
        let mut word = whole;
        if let Some(rest) = word.strip_prefix(b"|") {
            if std::mem::replace(&mut secondary, true) {
                return Err(TextError::blaming(line, whole, "a second | among the items"));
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
            digits.iter().try_fold(0, add).ok_or_else(|| {
                TextError::blaming(line, whole, "bounds must be whole numbers, as in 1:3|name or 1:*|name")
            })
        };
        let declared = match bounds {
            _ if name.is_empty() || name.contains(&b':') || name.contains(&b'|') => {
                return Err(TextError::blaming(line, whole, "a name can't be empty, or hold : or |"));
            }
            Some(_) if secondary => {
                return Err(TextError::blaming(line, whole, "a secondary item can't have bounds"));
            }
            Some(bounds) => {
                let (least, most) = split_at(bounds, b':').unwrap_or((bounds, bounds));
                let least = number(least)?;
                draft.item(name, name, Some(least..=if most == b"*" { u32::MAX } else { number(most)? }))
            }
            None if secondary => draft.item(name, name, None),
            None => draft.item(name, name, Some(1..=1)),
        };
        declared.map_err(|error| TextError::refusing(line, whole, error))?;
    }
    Ok(draft)
}
