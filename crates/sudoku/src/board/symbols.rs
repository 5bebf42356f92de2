//! How digits are written when each takes one character.

use std::borrow::Cow;
use std::str::FromStr;

use super::{BoardError, Shape};

/// The characters that stand for the digits, smallest first. The default is `1`–`9`, `A`–`Z`, `a`–`n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Cow<'static, str>);

impl Symbols {
    /// `1`–`9`, `A`–`Z`, `a`–`n`.
    pub const FROM_ONE: Self = Self::listed("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn");
    /// `0`–`9`, `A`–`Z`, `a`–`m`.
    pub const FROM_ZERO: Self = Self::listed("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklm");
    /// `A`–`Z`, `a`–`w`.
    pub const LETTERS: Self = Self::listed("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvw");

    const fn listed(symbols: &'static str) -> Self {
        Self(Cow::Borrowed(symbols))
    }

    /// The character for a digit; `.` for 0, and `?` for a digit that has none.
    pub fn symbol(&self, digit: u8) -> char {
        let Some(index) = digit.checked_sub(1) else { return '.' };
        self.0.as_bytes().get(usize::from(index)).map_or('?', |&symbol| symbol.into())
    }

    /// The digit that a character stands for on a board of this side.
    pub fn digit(&self, symbol: u8, side: usize) -> Option<u8> {
        self.0.bytes().take(side).position(|known| known == symbol).map(|index| index as u8 + 1)
    }

    /// The characters, smallest digit first.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The first `side` symbols with their letters in lower case.
    pub(crate) fn lowered(&self, side: usize) -> Self {
        Self(self.0[..side].to_ascii_lowercase().into())
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self::FROM_ONE
    }
}

impl FromStr for Symbols {
    type Err = BoardError;

    /// Reads a list such as `0123456789ABCDEF`, or with ranges, `0-9A-F`.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let bad = |cause: &str| Err(BoardError::Symbols(cause.into()));
        let mut symbols = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, tail @ ..] = rest {
            let (last, tail) = if let [b'-', last, tail @ ..] = tail { (last, tail) } else { (first, tail) };
            symbols.extend(*first..=*last);
            rest = tail;
        }
        if !symbols.iter().all(u8::is_ascii_alphanumeric) {
            return bad("symbols must be ASCII letters and digits");
        }
        if (0..symbols.len()).any(|i| symbols[..i].contains(&symbols[i])) {
            return bad("a symbol is listed twice");
        }
        Shape::with_side(symbols.len())?;
        Ok(Self(symbols.into_iter().map(char::from).collect()))
    }
}
