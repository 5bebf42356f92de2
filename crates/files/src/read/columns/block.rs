//! What Parquet and arrays have in common.

use std::fmt::Debug;
use std::sync::Arc;

use crate::read::error::ReadError;
use crate::read::rows::row::Value;
use crate::record::FieldType;

pub trait Columns: Send {
    fn heads(&self) -> Vec<Head>;

    fn rows(&self) -> u64;

    /// The next rows. Only the columns that are `wanted` need have their values.
    fn next_block(&mut self, wanted: &[bool]) -> Result<Option<Arc<dyn Block>>, ReadError>;

    /// Goes back to the first row, if it can. Any block that has been given is then given again.
    fn rewind(&mut self) -> bool {
        false
    }

    /// From the first row, passes over up to `most`, as far as that needs no reading. Returns their number.
    fn skip(&mut self, _most: u64) -> u64 {
        0
    }
}

/// What is known of a column before its values.
pub struct Head {
    pub name: String,
    /// `None` if it has records inside it.
    pub field_type: Option<FieldType>,
    /// The names of the fields of those.
    pub inner_names: Vec<String>,
    /// Its values are far longer than any puzzle, as pictures are.
    pub is_bulky: bool,
}

/// Some rows as they are stored, to be turned into values on any thread.
pub trait Block: Send + Sync {
    fn rows(&self) -> usize;

    /// `None` if the container is damaged there.
    fn value(&self, row: usize, column: usize) -> Option<Value<'_>>;
}

/// The rows in a block, if each takes about this many bytes.
pub fn rows_in_block(row_bytes: u64) -> u64 {
    ((1 << 20) / row_bytes.max(1)).clamp(1, 4096)
}

pub fn integer(number: i128) -> Value<'static> {
    Value::word(number.to_string())
}

/// The shortest text that reads back as the same float.
pub fn float(number: impl Debug) -> Value<'static> {
    Value::word(format!("{number:?}"))
}

/// A 16-bit float.
pub fn half(bits: u16) -> f32 {
    let exponent = i32::from(bits >> 10 & 31);
    let fraction = f32::from(bits & 1023);
    let size = match exponent {
        0 => fraction / (1 << 24) as f32,
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * (1_u32 << exponent) as f32 / (1 << 25) as f32,
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Text, or hexadecimal after `0x` if the bytes are not UTF-8.
#[inline]
pub fn text(bytes: &[u8]) -> Value<'_> {
    if bytes.is_ascii() || str::from_utf8(bytes).is_ok() {
        return Value::Text(bytes.into());
    }
    let digits = bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| b"0123456789abcdef"[usize::from(digit)]);
    Value::Text(b"0x".iter().copied().chain(digits).collect())
}
