//! What every container is split into: scalars, lists and maps.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::ReadError;

/// A list or map with more bytes than this of its own is not held, but read again when it is wanted.
pub const MAX_HELD: usize = super::MAX_LINE + 16;
/// What one that is not held counts for, so that there is a bound on how many of them are.
pub const LONG_WEIGHT: usize = 1 << 10;
/// A long list or map is judged by this many of its items.
const HEAD: usize = 32;

#[derive(Clone, Debug)]
pub enum Value {
    /// A small whole number. Most cells are one, and so need no memory of their own.
    Number(u32),
    /// Any other number, or a word such as `null`.
    Word(String),
    Text(String),
    List(Vec<Item>),
    Map(Vec<Item>),
    Long(Arc<dyn Long>),
}

pub type Items = Box<dyn Iterator<Item = Result<Item, ReadError>> + Send>;

/// A list or map that is too long to hold.
pub trait Long: Debug + Send + Sync + RefUnwindSafe {
    fn is_map(&self) -> bool;
    fn items(self: Arc<Self>) -> Items;
}

/// A value in its place.
#[derive(Clone, Debug)]
pub struct Item {
    /// Empty unless it is in a map.
    pub key: String,
    pub value: Value,
    /// Where it starts, or 0 if it comes from no line.
    pub line: u64,
    /// Its bytes, with its key.
    pub span: Range<u64>,
    /// The input broke off inside it.
    pub is_cut: bool,
}

impl Item {
    pub fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, line: 0, span: 0..0, is_cut: false }
    }
}

impl Value {
    pub fn null() -> Self {
        Self::Word("null".into())
    }

    /// A number or a word, as it is written.
    pub fn of_word(word: &str) -> Self {
        match *word.as_bytes() {
            [units @ b'0'..=b'9'] => Self::Number((units - b'0').into()),
            [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
                Self::Number(((tens - b'0') * 10 + units - b'0').into())
            }
            _ => Self::Word(word.into()),
        }
    }

    /// The text of a scalar.
    pub fn as_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Number(number) => Some(number.to_string().into()),
            Self::Word(text) | Self::Text(text) => Some(text.into()),
            _ => None,
        }
    }

    /// Whether it stands for nothing.
    pub fn is_missing(&self) -> bool {
        match self {
            Self::Word(word) => {
                ["", "null", "none", "nan"].iter().any(|none| word.eq_ignore_ascii_case(none))
            }
            Self::Text(text) => text.trim().is_empty(),
            _ => false,
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_)) || matches!(self, Self::Long(long) if long.is_map())
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Word(_) | Self::Text(_))
    }

    /// Its items, or the first few if it is long. A scalar has none.
    pub fn head(&self) -> Cow<'_, [Item]> {
        match self {
            Self::List(items) | Self::Map(items) => items.into(),
            Self::Long(long) => {
                let mut held = 0;
                let fits = |item: &Item| {
                    let before = held;
                    held += item.span.end - item.span.start;
                    before < MAX_HELD as u64
                };
                long.clone().items().map_while(Result::ok).take(HEAD).take_while(fits).collect()
            }
            _ => Cow::Borrowed(&[]),
        }
    }

    pub fn into_items(self) -> Items {
        match self {
            Self::List(items) | Self::Map(items) => Box::new(items.into_iter().map(Ok)),
            Self::Long(long) => long.items(),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// The number of its items.
    pub fn count(&self) -> usize {
        match self {
            Self::Long(long) => long.clone().items().map_while(Result::ok).count(),
            _ => self.head().len(),
        }
    }

    pub fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let member = |item: &Item| match self.is_map() {
            true => format!("{}:{}", quoted(&item.key), item.value.to_json()),
            false => item.value.to_json(),
        };
        let members: Vec<String> = match self {
            Self::Number(number) => return number.to_string(),
            Self::Text(text) => return quoted(text),
            Self::Word(word) => {
                return match word.as_str() {
                    "None" | "" => "null".into(),
                    "True" | "False" => word.to_lowercase(),
                    _ if serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok() => word.clone(),
                    _ => quoted(word),
                };
            }
            Self::List(items) | Self::Map(items) => items.iter().map(member).collect(),
            Self::Long(long) => {
                long.clone().items().map_while(Result::ok).map(|item| member(&item)).collect()
            }
        };
        if self.is_map() { format!("{{{}}}", members.join(",")) } else { format!("[{}]", members.join(",")) }
    }
}
