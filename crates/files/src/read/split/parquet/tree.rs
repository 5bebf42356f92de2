//! A Parquet schema as lists and records, and the values that its leaves make together.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::leaf::Cursor;
use super::scalar::Meaning;
use crate::read::split::MAX_DEPTH;
use crate::read::split::value::{Item, Value};
use crate::record::FieldType;

#[derive(Debug)]
pub struct Node {
    /// The places of the innermost columns under it. There is at least one.
    pub leaves: Range<usize>,
    /// Below this definition level it is null.
    defined: i16,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Scalar(Meaning),
    Record(Vec<(String, Node)>),
    /// It has items from the definition level `filled` on, and `repetition` continues it.
    List {
        item: Box<Node>,
        filled: i16,
        repetition: i16,
    },
}

/// The file's columns, with their names.
pub fn columns(schema: &SchemaDescriptor) -> Result<Vec<(String, Node)>, &'static str> {
    Builder { schema, next_leaf: 0 }.fields(schema.root_schema(), Level::default())
}

#[derive(Clone, Copy, Default)]
struct Level {
    definition: i16,
    repetition: i16,
    depth: usize,
}

struct Builder<'a> {
    schema: &'a SchemaDescriptor,
    next_leaf: usize,
}

impl Builder<'_> {
    fn fields(&mut self, group: &Type, level: Level) -> Result<Vec<(String, Node)>, &'static str> {
        if group.get_fields().is_empty() || level.depth > 2 * MAX_DEPTH {
            return Err("its schema is empty or nested too deeply");
        }
        let level = Level { depth: level.depth + 1, ..level };
        group.get_fields().iter().map(|field| Ok((field.name().into(), self.field(field, level)?))).collect()
    }

    fn field(&mut self, field: &Type, outer: Level) -> Result<Node, &'static str> {
        let definition = outer.definition + 1;
        match field.get_basic_info().repetition() {
            Repetition::REQUIRED => self.content(field, outer),
            Repetition::OPTIONAL => self.content(field, Level { definition, ..outer }),
            Repetition::REPEATED => {
                let repetition = outer.repetition + 1;
                let item = Box::new(self.content(field, Level { definition, repetition, ..outer })?);
                let (leaves, defined) = (item.leaves.clone(), outer.definition);
                Ok(Node { leaves, defined, kind: Kind::List { item, filled: definition, repetition } })
            }
        }
    }

    fn content(&mut self, field: &Type, level: Level) -> Result<Node, &'static str> {
        let first = self.next_leaf;
        let kind = if field.is_primitive() {
            self.next_leaf += 1;
            Kind::Scalar(Meaning::of(&self.schema.column(first)))
        } else {
            let fields = self.fields(field, level)?;
            match field.get_basic_info().converted_type() {
                ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE => unwrapped(fields),
                _ => Kind::Record(fields),
            }
        };
        Ok(Node { leaves: first..self.next_leaf, defined: level.definition, kind })
    }
}

/// A list is stored as a group around a repeated group around its item. Old writers leave out the second, and name
/// what is repeated `array` or `…_tuple`.
fn unwrapped(mut fields: Vec<(String, Node)>) -> Kind {
    let [(name, Node { kind: Kind::List { item, .. }, .. })] = &mut fields[..] else {
        return Kind::Record(fields);
    };
    if let Kind::Record(inner) = &mut item.kind
        && inner.len() == 1
        && name != "array"
        && !name.ends_with("_tuple")
    {
        **item = inner.remove(0).1;
    }
    fields.remove(0).1.kind
}

impl Node {
    #[inline]
    pub fn field_type(&self) -> Option<FieldType> {
        let (mut node, mut depth) = (self, 0);
        loop {
            match &node.kind {
                Kind::Scalar(meaning) => return Some(FieldType { scalar: meaning.scalar, depth }),
                Kind::Record(_) => return None,
                Kind::List { item, .. } => (node, depth) = (item, depth + 1),
            }
        }
    }

    /// Takes the next value, given a cursor in each of its leaves. `None` if those disagree.
    pub fn value(&self, cursors: &mut [Cursor]) -> Option<Value> {
        let definition = cursors[0].definition();
        let nothing = match &self.kind {
            _ if definition < self.defined => Value::null(),
            Kind::List { filled, .. } if definition < *filled => Value::List(Vec::new()),
            Kind::Scalar(meaning) => return cursors[0].take(*meaning),
            Kind::Record(fields) => {
                let first = self.leaves.start;
                let field = |(name, node): &(String, Node)| {
                    let own = &mut cursors[node.leaves.start - first..node.leaves.end - first];
                    Some(Item::new(name, node.value(own)?))
                };
                return fields.iter().map(field).collect::<Option<_>>().map(Value::Map);
            }
            Kind::List { item, repetition, .. } => {
                let mut items = Vec::new();
                while items.is_empty() || cursors[0].repetition() == *repetition {
                    items.push(Item::new("", item.value(cursors)?));
                }
                return Some(Value::List(items));
            }
        };
        cursors.iter_mut().for_each(Cursor::skip);
        Some(nothing)
    }
}
