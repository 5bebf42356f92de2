//! A problem from the names in each option. Every name is a primary item.

use std::borrow::Cow;
use std::collections::HashSet;

use xdoku_cover::text::{Draft, lines, words};
use xdoku_cover::{TextError, TextProblem};

/// A name as the output gives it: in JSON's quotes if it could be taken for several names, or for none.
pub fn plain_name(name: &[u8]) -> Cow<'_, [u8]> {
    if !name.is_empty() && !name.iter().any(|byte| byte.is_ascii_control() || b" |\"".contains(byte)) {
        return name.into();
    }
    serde_json::Value::from(String::from_utf8_lossy(name)).to_string().into_bytes().into()
}

pub struct Sets {
    draft: Draft<Box<[u8]>>,
    known: HashSet<Box<[u8]>>,
}

impl Sets {
    pub fn new() -> Self {
        Self { draft: Draft::new(), known: HashSet::new() }
    }

    /// The option is shown as its label, if it has one.
    pub fn option<'a>(
        &mut self,
        line: u64,
        label: Option<&'a [u8]>,
        names: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Result<(), TextError> {
        for name in names.clone() {
            if !self.known.contains(name) {
                self.draft
                    .item(name.into(), name, Some(1..=1))
                    .map_err(|error| TextError::refusing(line, name, error))?;
                self.known.insert(name.into());
            }
        }
        let shown = label.into_iter().chain(names.clone().filter(|_| label.is_none()));
        self.draft.option(line, names.clone().map(|name| (name.into(), None)), shown).map_err(|error| {
            TextError::refusing(line, names.clone().nth(error.position()).unwrap_or_default(), error)
        })
    }

    pub fn finish(self) -> Result<TextProblem, TextError> {
        if self.known.is_empty() {
            Err(TextError::new(1, "no option has an item"))
        } else {
            Ok(self.draft.finish())
        }
    }
}

/// An option on each line, with white space between its names. Punctuation could be part of a name or not, and is refused.
pub fn read_lines(text: &[u8]) -> Result<TextProblem, TextError> {
    let mut sets = Sets::new();
    let is_comment = |word: &[u8]| word[0] == b'#' || word.starts_with(b"//");
    for (line, option) in
        lines(text).filter(|(_, option)| words(option).next().is_some_and(|word| !is_comment(word)))
    {
        if let Some(word) = words(option).find(|word| word.iter().any(|byte| b",;()[]{}\"'|".contains(byte)))
        {
            let cause = "names on a line have only spaces between them: write any others as JSON";
            return Err(TextError::blaming(line, word, cause));
        }
        sets.option(line, None, words(option))?;
    }
    sets.finish()
}
