//! One Parquet column of some type, filled from the text of its cells.

use bytes::Bytes;
use parquet::basic::{LogicalType as Logical, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;

use super::scalar::{Item, Stored, decimal_length, store, types_of};
use crate::record::FieldType;
use crate::write::cells::CellKind;

/// How a column holds its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Typed(FieldType),
    /// As JSON text that is marked as such, for nested records and for values of several types.
    Json,
}

/// Every list and every value may be null, so each list adds two definition levels: not null, and not empty.
pub struct Column {
    pub storage: Storage,
    values: Values,
}

#[derive(Default)]
struct Values {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The values are in whichever of these suits the type.
    integers: Vec<i64>,
    floats: Vec<f64>,
    bytes: Vec<u8>,
    /// Where each value ends among the bytes.
    ends: Vec<usize>,
}

impl Column {
    pub fn new(storage: Storage) -> Self {
        Self { storage, values: Values::default() }
    }

    pub fn schema(&self, name: &str) -> Result<Type> {
        let ((physical, logical), depth) = match self.storage {
            Storage::Typed(FieldType { scalar, depth }) => (types_of(scalar), depth),
            Storage::Json => ((Physical::BYTE_ARRAY, Some(Logical::Json)), 0),
        };
        let name_at = |level| if level == 0 { name } else { "element" };
        let mut leaf = Type::primitive_type_builder(name_at(depth), physical);
        if let Some(Logical::Decimal(decimal)) = &logical {
            leaf = leaf
                .with_length(decimal_length(decimal.precision))
                .with_precision(decimal.precision)
                .with_scale(decimal.scale);
        }
        (0..depth).rev().try_fold(leaf.with_logical_type(logical).build()?, |item, level| {
            let group = |name, repetition, inner: Type| {
                Type::group_type_builder(name).with_repetition(repetition).with_fields(vec![inner.into()])
            };
            let items = group("list", Repetition::REPEATED, item).build()?;
            group(name_at(level), Repetition::OPTIONAL, items).with_logical_type(Some(Logical::List)).build()
        })
    }

    /// Tries a cell on an empty column, and leaves that empty.
    pub fn could_hold(&mut self, kind: CellKind, bytes: &[u8]) -> bool {
        let fits = self.push(kind, bytes).is_some();
        self.values.clear();
        fits
    }

    /// `None` if the type can't hold it exactly.
    pub fn push(&mut self, kind: CellKind, bytes: &[u8]) -> Option<()> {
        let text = || str::from_utf8(bytes).ok();
        match (self.storage, kind) {
            (_, CellKind::Missing) => self.values.push_levels(0, 0),
            (Storage::Typed(FieldType::TEXT), _) | (Storage::Json, CellKind::Json) => {
                self.values.push_bytes(bytes);
                self.values.push_levels(1, 0);
            }
            (Storage::Json, _) => return self.push(CellKind::Json, &serde_json::to_vec(text()?).ok()?),
            (Storage::Typed(field_type), CellKind::Json) => {
                self.values.push(field_type, Item::Json(text()?), 0, 0)?
            }
            (Storage::Typed(field_type), _) => self.values.push(field_type, Item::Text(text()?), 0, 0)?,
        }
        Some(())
    }

    pub fn drain_into(&mut self, writer: &mut ColumnWriter) -> Result<()> {
        fn each<T: Copy, U>(values: &[T], narrowed: fn(T) -> U) -> Vec<U> {
            values.iter().copied().map(narrowed).collect()
        }
        let values = &self.values;
        let defined = Some(&values.definitions[..]);
        let repeated = Some(&values.repetitions[..]);
        match writer {
            ColumnWriter::BoolColumnWriter(to) => {
                to.write_batch(&each(&values.integers, |n| n != 0), defined, repeated)
            }
            ColumnWriter::Int32ColumnWriter(to) => {
                to.write_batch(&each(&values.integers, |n| n as i32), defined, repeated)
            }
            ColumnWriter::Int64ColumnWriter(to) => to.write_batch(&values.integers, defined, repeated),
            ColumnWriter::FloatColumnWriter(to) => {
                to.write_batch(&each(&values.floats, |x| x as f32), defined, repeated)
            }
            ColumnWriter::DoubleColumnWriter(to) => to.write_batch(&values.floats, defined, repeated),
            ColumnWriter::ByteArrayColumnWriter(to) => {
                to.write_batch(&values.byte_arrays(), defined, repeated)
            }
            ColumnWriter::FixedLenByteArrayColumnWriter(to) => {
                to.write_batch(&values.byte_arrays(), defined, repeated)
            }
            ColumnWriter::Int96ColumnWriter(_) => {
                Err(ParquetError::General("no type is stored as INT96".into()))
            }
        }?;
        self.values.clear();
        Ok(())
    }
}

impl Values {
    fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.integers.clear();
        self.floats.clear();
        self.bytes.clear();
        self.ends.clear();
    }

    /// Adds an item that is inside `level` lists. `None` if the type can't hold it exactly.
    fn push(&mut self, field_type: FieldType, item: Item, level: i16, repetition: i16) -> Option<()> {
        match item {
            Item::Json("null") => self.push_levels(2 * level, repetition),
            _ if level as usize == field_type.depth => {
                match store(field_type.scalar, item)? {
                    Stored::Integer(number) => self.integers.push(number),
                    Stored::Float(number) => self.floats.push(number),
                    Stored::Bytes(bytes) => self.push_bytes(&bytes),
                }
                self.push_levels(2 * level + 1, repetition);
            }
            Item::Json("[]") => self.push_levels(2 * level + 1, repetition),
            Item::Json(list) => {
                let repetitions = [repetition].into_iter().chain(std::iter::repeat(level + 1));
                for (item, repetition) in items(list.strip_prefix('[')?.strip_suffix(']')?).zip(repetitions) {
                    self.push(field_type, Item::Json(item.trim()), level + 1, repetition)?;
                }
            }
            Item::Text(_) => return None,
        }
        Some(())
    }

    fn push_levels(&mut self, definition: i16, repetition: i16) {
        self.definitions.push(definition);
        self.repetitions.push(repetition);
    }

    fn push_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.ends.push(self.bytes.len());
    }

    fn byte_arrays<T: From<ByteArray>>(&self) -> Vec<T> {
        let all = Bytes::copy_from_slice(&self.bytes);
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| ByteArray::from(all.slice(start..end)).into()).collect()
    }
}

/// The items between a JSON list's brackets, as they are written: a parser would round the numbers.
fn items(inside: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut is_quoted = false;
    let mut is_escaped = false;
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
