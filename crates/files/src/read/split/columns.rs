//! What Parquet and arrays have in common: named columns, which come a block of rows at a time.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::value::Value;
use crate::ReadError;
use crate::record::FieldType;

pub trait Columns: Send {
    fn heads(&self) -> Vec<Head>;

    fn rows(&self) -> u64;

    /// The next rows. Their number depends on the file alone, so that damage ends every run at the same row.
    fn next_block(&mut self) -> Result<Option<Arc<dyn Block>>, ReadError>;
}

/// What is known of a column before its values.
pub struct Head {
    pub name: String,
    /// `None` if it has records inside it.
    pub field_type: Option<FieldType>,
}

/// Some rows as they are stored, to be turned into values on any thread.
pub trait Block: Debug + Send + Sync + RefUnwindSafe {
    fn rows(&self) -> usize;

    /// `None` if the container is damaged there.
    fn value(&self, row: usize, column: usize) -> Option<Value>;

    /// The value without building it, if it is simple enough. Numbers are put in `room`.
    fn plain<'a>(&'a self, row: usize, column: usize, room: &'a mut Vec<u8>) -> Option<Plain<'a>>;
}

pub enum Plain<'a> {
    Text(&'a [u8]),
    /// A list, or a square of lists, of whole numbers that each fit a byte.
    Numbers(&'a [u8]),
}

/// The rows in a block, if each takes about this many bytes.
pub fn rows_in_block(row_bytes: u64) -> u64 {
    ((1 << 20) / row_bytes.max(1)).clamp(1, 4096)
}

pub fn integer(number: i128) -> Value {
    match number {
        0..100 => Value::Number(number as u32),
        _ => Value::Word(number.to_string()),
    }
}

/// The shortest text that reads back as the same float.
pub fn float(number: impl Debug) -> Value {
    Value::Word(format!("{number:?}"))
}

/// A 16-bit float.
pub fn half(bits: u16) -> f32 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023));
    let size = match exponent {
        0 => fraction / (1 << 24) as f32,
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * (1 << exponent) as f32 / (1 << 25) as f32,
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Text, or hexadecimal after `0x` if the bytes are not UTF-8.
pub fn text(bytes: &[u8]) -> Value {
    let in_hex = || bytes.iter().fold("0x".to_owned(), |text, byte| text + &format!("{byte:02x}"));
    Value::Text(str::from_utf8(bytes).map_or_else(|_| in_hex(), String::from))
}
