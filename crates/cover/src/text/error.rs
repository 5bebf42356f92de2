//! Why a text is refused, with the line to blame.

use crate::problem::error::CoverError;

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

    #[doc(hidden)]
    pub fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), source: None }
    }

    #[doc(hidden)]
    pub fn blaming(line: u64, word: &[u8], cause: impl std::fmt::Display) -> Self {
        let word = String::from_utf8_lossy(&word[..word.len().min(60)]);
        Self::new(line, format!("{}: {cause}", word.escape_debug()))
    }

    /// Names the option too, for a file whose lines hold many.
    #[doc(hidden)]
    pub fn in_option(self, number: u64) -> Self {
        Self { cause: format!("option {number}: {}", self.cause), ..self }
    }

    #[doc(hidden)]
    pub fn with_hint_for_unknown_item(self, hint: &str) -> Self {
        match self.source {
            Some(CoverError::Unknown(_)) => Self { cause: format!("{}: {hint}", self.cause), ..self },
            _ => self,
        }
    }

    /// Whether the problem was refused for its size.
    #[doc(hidden)]
    pub fn is_too_large(&self) -> bool {
        matches!(self.source, Some(CoverError::TooLarge | CoverError::OutOfMemory))
    }

    #[doc(hidden)]
    pub fn refusing(line: u64, word: &[u8], error: CoverError) -> Self {
        let refusal = Self { source: Some(error), ..Self::new(line, error.to_string()) };
        if refusal.is_too_large() || word.is_empty() {
            refusal
        } else {
            Self { cause: Self::blaming(line, word, error).cause, ..refusal }
        }
    }
}
