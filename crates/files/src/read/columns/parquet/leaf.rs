//! Some rows of one of a Parquet file's innermost columns.
//!
//! Each slot has a definition level, which says how far down the schema it is not null or empty, and a repetition
//! level, which says which list it continues. Only slots that are defined all the way down have a value.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType, FixedLenByteArray, Int96};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

use super::scalar::{self, Meaning};
use crate::read::columns::block::float;
use crate::read::rows::row::Value;
use crate::record::{FieldType, Scalar};

#[derive(Debug)]
enum Values {
    Bool(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int96(Vec<Int96>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Bytes(Vec<ByteArray>),
    Fixed(Vec<FixedLenByteArray>),
}

#[derive(Debug, Default)]
struct Levels {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    rows: usize,
    values: usize,
}

impl Levels {
    fn read<T: DataType>(&mut self, reader: &mut ColumnReaderImpl<T>, rows: usize) -> Result<Vec<T::T>> {
        let mut values = Vec::with_capacity(rows);
        (self.rows, self.values, _) = reader.read_records(
            rows,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            &mut values,
        )?;
        Ok(values)
    }
}

#[derive(Debug)]
pub struct Leaf {
    pub rows: usize,
    levels: Levels,
    values: Values,
    /// Each row's first slot and first value, and then the ends. Empty if each row is one value.
    starts: Vec<(usize, usize)>,
}

impl Leaf {
    pub fn read(reader: &mut ColumnReader, column: &ColumnDescriptor, rows: usize) -> Result<Self> {
        let mut levels = Levels::default();
        let values = match reader {
            ColumnReader::BoolColumnReader(reader) => Values::Bool(levels.read(reader, rows)?),
            ColumnReader::Int32ColumnReader(reader) => Values::Int32(levels.read(reader, rows)?),
            ColumnReader::Int64ColumnReader(reader) => Values::Int64(levels.read(reader, rows)?),
            ColumnReader::Int96ColumnReader(reader) => Values::Int96(levels.read(reader, rows)?),
            ColumnReader::FloatColumnReader(reader) => Values::Float(levels.read(reader, rows)?),
            ColumnReader::DoubleColumnReader(reader) => Values::Double(levels.read(reader, rows)?),
            ColumnReader::ByteArrayColumnReader(reader) => Values::Bytes(levels.read(reader, rows)?),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => Values::Fixed(levels.read(reader, rows)?),
        };
        if levels.definitions.iter().fold(0, |most, &level| (level as u16).max(most))
            > column.max_def_level() as u16
        {
            return Err(ParquetError::General(format!(
                "column {} has a level past its schema",
                column.path()
            )));
        }
        let (mut rows, mut starts) = (levels.rows, Vec::new());
        if !levels.repetitions.is_empty() || levels.values != rows {
            let (defined, mut value) = (column.max_def_level(), 0);
            for (slot, &definition) in levels.definitions.iter().enumerate() {
                if levels.repetitions.get(slot).is_none_or(|&level| level == 0) {
                    starts.push((slot, value));
                }
                value += usize::from(definition == defined);
            }
            rows = starts.len();
            starts.push((levels.definitions.len(), value));
        }
        Ok(Self { rows, levels, values, starts })
    }

    #[inline]
    pub fn cursor(&self, row: usize) -> Cursor<'_> {
        let (slot, value) = self.starts.get(row).copied().unwrap_or((row, row));
        Cursor { leaf: self, slot, value }
    }

    /// A row's value, if it is a list or a square of integers that each fit a byte.
    #[inline]
    pub fn numbers(&self, row: usize, field_type: FieldType) -> Option<Value<'static>> {
        if !matches!(field_type, FieldType { scalar: Scalar::Integer { .. }, depth: 1 | 2 }) {
            return None;
        }
        let (start, end) = (self.cursor(row), self.cursor(row + 1));
        let count =
            Some(end.value - start.value).filter(|&count| count > 0 && count == end.slot - start.slot)?;
        let side = count.isqrt();
        let is_row = |levels: &[i16]| levels[0] < 2 && levels[1..].iter().all(|&level| level == 2);
        let is_square = field_type.depth == 2;
        if is_square
            && !(side * side == count
                && self.levels.repetitions.get(start.slot..end.slot)?.chunks(side).all(is_row))
        {
            return None;
        }
        let numbers = match &self.values {
            Values::Int32(all) => as_bytes(all.get(start.value..end.value)?),
            Values::Int64(all) => as_bytes(all.get(start.value..end.value)?),
            _ => None,
        };
        Some(Value::Numbers { numbers: numbers?.into(), is_square })
    }
}

fn as_bytes(numbers: &[impl Copy + Into<i64>]) -> Option<Vec<u8>> {
    let all_fit = numbers.iter().fold(0, |all, &number| all | number.into()) >> 8 == 0;
    all_fit.then(|| numbers.iter().map(|&number| number.into() as u8).collect())
}

/// A slot of a leaf.
pub struct Cursor<'a> {
    leaf: &'a Leaf,
    slot: usize,
    value: usize,
}

impl<'a> Cursor<'a> {
    pub fn definition(&self) -> i16 {
        self.leaf.levels.definitions.get(self.slot).copied().unwrap_or(0)
    }

    pub fn repetition(&self) -> i16 {
        self.leaf.levels.repetitions.get(self.slot).copied().unwrap_or(0)
    }

    /// Passes a slot that has no value.
    pub fn skip(&mut self) {
        self.slot += 1;
    }

    #[inline]
    pub fn take(&mut self, meaning: Meaning) -> Option<Value<'a>> {
        let place = self.value;
        self.slot += 1;
        self.value += 1;
        Some(match &self.leaf.values {
            Values::Bool(values) => Value::word(values.get(place)?.to_string()),
            Values::Int32(values) => scalar::of_integer((*values.get(place)?).into(), meaning),
            Values::Int64(values) => scalar::of_integer((*values.get(place)?).into(), meaning),
            Values::Int96(values) => scalar::of_int96(values.get(place)?),
            Values::Float(values) => float(values.get(place)?),
            Values::Double(values) => float(values.get(place)?),
            Values::Bytes(values) => scalar::of_bytes(values.get(place)?.data(), meaning),
            Values::Fixed(values) => scalar::of_bytes(values.get(place)?.data(), meaning),
        })
    }
}
