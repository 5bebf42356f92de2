//! One Parquet column of some type, filled from the text of its cells.

use std::borrow::Cow;
use std::fmt::Debug;
use std::str::FromStr;

use bytes::Bytes;
use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use parquet::basic::{LogicalType as Logical, Repetition, TimeUnit, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::writer::SerializedColumnWriter;
use parquet::schema::types::Type;

use crate::record::{FieldType, Scalar};

/// The bytes of a decimal, and the digits that those hold.
const DECIMAL_BYTES: i32 = 16;
const DECIMAL_DIGITS: i32 = 38;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Null,
    Text(&'a str),
    Json(&'a str),
}

/// Every list and every value may be null, so each list adds two definition levels: not null, and not empty.
pub struct Column {
    pub field_type: FieldType,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The values, in whichever of these suits the type.
    integers: Vec<i64>,
    floats: Vec<f64>,
    bytes: Vec<u8>,
    /// Where each value ends among the bytes.
    ends: Vec<usize>,
}

impl Column {
    pub fn new(field_type: FieldType) -> Self {
        let (definitions, repetitions, integers, floats, bytes, ends) = Default::default();
        Self { field_type, definitions, repetitions, integers, floats, bytes, ends }
    }

    pub fn schema(&self, name: &str) -> Result<Type> {
        let unit = |per_second| match per_second {
            1000 => TimeUnit::MILLIS,
            1_000_000 => TimeUnit::MICROS,
            _ => TimeUnit::NANOS,
        };
        let (physical, logical) = match self.field_type.scalar {
            Scalar::Text => (Physical::BYTE_ARRAY, Some(Logical::String)),
            Scalar::Bool => (Physical::BOOLEAN, None),
            Scalar::Integer { bits, is_signed } => (
                if bits == 64 { Physical::INT64 } else { Physical::INT32 },
                Some(Logical::integer(bits as i8, is_signed)),
            ),
            Scalar::Float => (Physical::FLOAT, None),
            Scalar::Double => (Physical::DOUBLE, None),
            Scalar::Decimal { precision, scale } => (
                Physical::FIXED_LEN_BYTE_ARRAY,
                Some(Logical::decimal(scale.min(DECIMAL_DIGITS), precision.min(DECIMAL_DIGITS))),
            ),
            Scalar::Date => (Physical::INT32, Some(Logical::Date)),
            Scalar::Time { per_second } => (
                if per_second == 1000 { Physical::INT32 } else { Physical::INT64 },
                Some(Logical::time(false, unit(per_second))),
            ),
            Scalar::Timestamp { per_second, is_utc } => {
                (Physical::INT64, Some(Logical::timestamp(is_utc, unit(per_second))))
            }
        };
        let name_at = |level| if level == 0 { name } else { "element" };
        let mut leaf = Type::primitive_type_builder(name_at(self.field_type.depth), physical);
        if let Some(Logical::Decimal(decimal)) = &logical {
            leaf =
                leaf.with_length(DECIMAL_BYTES).with_precision(decimal.precision).with_scale(decimal.scale);
        }
        (0..self.field_type.depth).rev().try_fold(leaf.with_logical_type(logical).build()?, |item, level| {
            let group = |name, repetition, inner: Type| {
                Type::group_type_builder(name).with_repetition(repetition).with_fields(vec![inner.into()])
            };
            let items = group("list", Repetition::REPEATED, item).build()?;
            group(name_at(level), Repetition::OPTIONAL, items).with_logical_type(Some(Logical::List)).build()
        })
    }

    /// Tries a cell on an empty column, and leaves that empty.
    pub fn could_hold(&mut self, cell: Cell) -> bool {
        let fits = self.push(cell).is_some();
        self.clear();
        fits
    }

    fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.integers.clear();
        self.floats.clear();
        self.bytes.clear();
        self.ends.clear();
    }

    /// `None` if the type can't hold it exactly.
    pub fn push(&mut self, cell: Cell) -> Option<()> {
        match cell {
            Cell::Json(text) if self.field_type == FieldType::TEXT => self.push_at(Cell::Text(text), 0, 0),
            _ => self.push_at(cell, 0, 0),
        }
    }

    /// The same inside `level` lists.
    fn push_at(&mut self, cell: Cell, level: i16, repetition: i16) -> Option<()> {
        let is_innermost = level as usize == self.field_type.depth;
        let definition = match cell {
            Cell::Null | Cell::Json("null") => 2 * level,
            _ if is_innermost => self.push_scalar(cell).map(|()| 2 * level + 1)?,
            Cell::Json("[]") => 2 * level + 1,
            Cell::Json(list) => {
                let repetitions = [repetition].into_iter().chain(std::iter::repeat(level + 1));
                return items(list.strip_prefix('[')?.strip_suffix(']')?).zip(repetitions).try_for_each(
                    |(item, repetition)| self.push_at(Cell::Json(item), level + 1, repetition),
                );
            }
            Cell::Text(_) => return None,
        };
        self.definitions.push(definition);
        self.repetitions.push(repetition);
        Some(())
    }

    fn push_scalar(&mut self, cell: Cell) -> Option<()> {
        let word = if let Cell::Json(word) = cell { Some(word) } else { None };
        let text = || match cell {
            Cell::Text(text) => Some(Cow::Borrowed(text)),
            _ => serde_json::from_str::<String>(word?).ok().map(Cow::Owned),
        };
        match self.field_type.scalar {
            Scalar::Text => self.push_bytes(text()?.as_bytes()),
            Scalar::Bool => self.integers.push(word?.parse::<bool>().ok()?.into()),
            Scalar::Integer { bits, is_signed } => {
                let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1_i128 << bits };
                self.integers.push(word?.parse().ok().filter(|number| range.contains(number))? as i64);
            }
            Scalar::Float => self.floats.push(float::<f32>(word?, 6)?.into()),
            Scalar::Double => self.floats.push(float(word?, 15)?),
            Scalar::Decimal { precision, scale } => {
                let (whole, fraction) = word?.split_once('.').unwrap_or((word?, ""));
                let number: i128 = [whole, fraction].concat().parse().ok()?;
                let fits =
                    precision <= DECIMAL_DIGITS && number.unsigned_abs() < 10_u128.pow(precision as u32);
                (fits && fraction.len() == scale as usize).then(|| self.push_bytes(&number.to_be_bytes()))?;
            }
            Scalar::Date => self.integers.push(text()?.parse::<NaiveDate>().ok()?.to_epoch_days().into()),
            Scalar::Time { per_second } => {
                let time: NaiveTime = text()?.parse().ok()?;
                self.integers.push(ticks(
                    time.num_seconds_from_midnight().into(),
                    time.nanosecond(),
                    per_second,
                )?);
            }
            Scalar::Timestamp { per_second, is_utc } => {
                let moment: NaiveDateTime =
                    text()?.strip_suffix(if is_utc { "Z" } else { "" })?.parse().ok()?;
                self.integers.push(ticks(moment.and_utc().timestamp(), moment.nanosecond(), per_second)?);
            }
        }
        Some(())
    }

    fn push_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.ends.push(self.bytes.len());
    }

    fn byte_arrays<T: From<ByteArray>>(&self) -> Vec<T> {
        let (all, starts) = (Bytes::copy_from_slice(&self.bytes), [&0].into_iter().chain(&self.ends));
        starts.zip(&self.ends).map(|(&start, &end)| ByteArray::from(all.slice(start..end)).into()).collect()
    }

    pub fn drain_into(&mut self, mut writer: SerializedColumnWriter) -> Result<()> {
        fn each<T: Copy, U>(values: &[T], narrowed: fn(T) -> U) -> Vec<U> {
            values.iter().copied().map(narrowed).collect()
        }
        let (defined, repeated) = (Some(&self.definitions[..]), Some(&self.repetitions[..]));
        match writer.untyped() {
            ColumnWriter::BoolColumnWriter(to) => {
                to.write_batch(&each(&self.integers, |n| n != 0), defined, repeated)
            }
            ColumnWriter::Int32ColumnWriter(to) => {
                to.write_batch(&each(&self.integers, |n| n as i32), defined, repeated)
            }
            ColumnWriter::Int64ColumnWriter(to) => to.write_batch(&self.integers, defined, repeated),
            ColumnWriter::FloatColumnWriter(to) => {
                to.write_batch(&each(&self.floats, |x| x as f32), defined, repeated)
            }
            ColumnWriter::DoubleColumnWriter(to) => to.write_batch(&self.floats, defined, repeated),
            ColumnWriter::ByteArrayColumnWriter(to) => to.write_batch(&self.byte_arrays(), defined, repeated),
            ColumnWriter::FixedLenByteArrayColumnWriter(to) => {
                to.write_batch(&self.byte_arrays(), defined, repeated)
            }
            ColumnWriter::Int96ColumnWriter(_) => {
                Err(ParquetError::General("no type is stored as INT96".into()))
            }
        }?;
        self.clear();
        writer.close()
    }
}

/// The items between a JSON list's brackets, as they are written: a parser would round the numbers.
fn items(inside: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    inside.split(move |character| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    })
}

/// A float that gives its text back, as any of no more than `digits` digits does. JSON has NaN and `inf` in quotes.
fn float<T: FromStr + Debug>(word: &str, digits: usize) -> Option<T> {
    let word =
        if [r#""NaN""#, r#""inf""#, r#""-inf""#].contains(&word) { word.trim_matches('"') } else { word };
    let is_short = word.len() <= digits && !word.contains(['e', 'E']);
    word.parse().ok().filter(|number| is_short || format!("{number:?}") == word)
}

fn ticks(seconds: i64, nanos: u32, per_second: i64) -> Option<i64> {
    let (nanos, tick) =
        (i128::from(seconds) * 1_000_000_000 + i128::from(nanos), 1_000_000_000 / i128::from(per_second));
    (nanos / tick).try_into().ok().filter(|_| nanos % tick == 0)
}
