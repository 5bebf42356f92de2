//! A Parquet schema as lists and records, and the values that its leaves make together.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::leaf::Cursor;
use super::scalar::Meaning;
use crate::read::bytes::limits::MAX_DEPTH;
use crate::read::literal::write_string;
use crate::read::rows::row::Value;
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
        if group.get_fields().is_empty() || level.depth >= MAX_DEPTH {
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
                Kind::Scalar(meaning) if meaning.is_json => return None,
                Kind::Scalar(meaning) => return Some(FieldType { scalar: meaning.scalar, depth }),
                Kind::Record(_) => return None,
                Kind::List { item, .. } => (node, depth) = (item, depth + 1),
            }
        }
    }

    /// The names of the fields of the records in it.
    pub fn inner_names(&self) -> Vec<String> {
        match &self.kind {
            // Nothing is known of what is inside JSON, so it must be looked at as if it had rules.
            Kind::Scalar(meaning) => Vec::from_iter(meaning.is_json.then(|| "rules".into())),
            Kind::List { item, .. } => item.inner_names(),
            Kind::Record(fields) => fields
                .iter()
                .flat_map(|(name, node)| [vec![name.clone()], node.inner_names()].concat())
                .collect(),
        }
    }

    /// Takes the next value, given a cursor in each of its leaves. `None` if those disagree.
    #[inline]
    pub fn value<'a>(&self, cursors: &mut [Cursor<'a>]) -> Option<Value<'a>> {
        let definition = cursors[0].definition();
        let nothing = match &self.kind {
            _ if definition < self.defined => Value::NULL,
            Kind::List { filled, .. } if definition < *filled => Value::Literal(b"[]".into()),
            Kind::Scalar(meaning) => return cursors[0].take(*meaning),
            Kind::Record(fields) => return self.record(fields, cursors),
            Kind::List { item, repetition, .. } => {
                let mut list = Vec::new();
                while list.is_empty() || cursors[0].repetition() == *repetition {
                    list.push(if list.is_empty() { b'[' } else { b',' });
                    item.value(cursors)?.write_literal(&mut list);
                }
                list.push(b']');
                return Some(Value::Literal(list.into()));
            }
        };
        cursors.iter_mut().for_each(Cursor::skip);
        Some(nothing)
    }

    fn record(&self, fields: &[(String, Node)], cursors: &mut [Cursor]) -> Option<Value<'static>> {
        let first = self.leaves.start;
        let mut object = Vec::new();
        for (name, node) in fields {
            object.push(if object.is_empty() { b'{' } else { b',' });
            write_string(name.as_bytes(), &mut object);
            object.push(b':');
            node.value(&mut cursors[node.leaves.start - first..node.leaves.end - first])?
                .write_literal(&mut object);
        }
        object.push(b'}');
        Some(Value::Literal(object.into()))
    }
}
