//! The records of a document one after another, each as the text of one value.

use std::ops::Range;
use std::sync::Arc;

use super::shape::{Holds, Judge, Shape, head};
use super::walk::{Node, Walker};
use crate::read::bytes::lines::text_of;
use crate::read::decoder::Position;
use crate::read::error::{Fault, ReadError, ReadErrorKind};
use crate::read::literal;
use crate::read::names::{names_any_answer, names_regions};
use crate::read::phrases::{Reach, variant_named};
use crate::read::rows::content::is_board_like;
use crate::read::rows::row::{Field, Row, Value};
use crate::read::rows::rule_fields::Bearing;

/// One record.
#[derive(Debug)]
pub struct Item {
    pub line: u64,
    /// Its bytes in the document, and where its value starts.
    pub span: Range<u64>,
    pub start: u64,
    /// Its key in an object of records.
    id: String,
    pub text: Vec<u8>,
    /// The members of the objects around it that speak of the rules of all their records.
    shared: Arc<[Node]>,
    fault: Option<Fault>,
}

impl Item {
    pub fn new(line: u64, text: Vec<u8>) -> Self {
        Self { line, span: 0..0, start: 0, id: String::new(), text, shared: Arc::default(), fault: None }
    }

    fn of(node: Node) -> Self {
        let fault = (!node.is_whole).then(|| "the record is longer than the limit of 1 MiB".into());
        Self { span: node.span, start: node.start, fault, ..Self::new(node.line, node.text) }
    }

    fn with_fault(self, cause: impl Into<Fault>) -> Self {
        Self { fault: Some(cause.into()), ..self }
    }

    /// Its fault, as the error of a document in which no record has a board.
    pub fn error(&self) -> Option<ReadError> {
        Some(ReadError::new(ReadErrorKind::Damaged, self.line, &*self.fault.as_ref()?.cause))
    }

    /// Makes a row its fields. The row's span is counted from `base`.
    #[inline]
    pub fn fill<'a>(&'a self, row: &mut Row<'a>, base: u64, has_no_tuples: bool) {
        let offset = |place: u64| place.saturating_sub(base) as usize;
        row.reset(
            Position { line: self.line, span: offset(self.span.start)..offset(self.span.end) },
            &self.text,
        );
        row.fault.clone_from(&self.fault);
        if has_no_tuples && self.text.starts_with(b"[") {
            row.push(b"", Value::of_literal(&self.text));
        } else if row.fault.is_none() {
            row.fault = row.take_literal(&self.text, has_no_tuples).err().map(|flaw| flaw.to_string().into());
        }
        let is_free = |row: &Row, name: &str| row.fields.iter().all(|field| *field.name != *name.as_bytes());
        if !self.id.is_empty() {
            let name =
                ["id", "index", "key"].into_iter().find(|name| is_free(row, name)).unwrap_or("record_key");
            row.fields.insert(
                0,
                Field { name: name.as_bytes().into(), value: Value::Text(self.id.as_bytes().into()) },
            );
        }
        for shared in self.shared.iter() {
            if is_free(row, &shared.key) {
                row.push(shared.key.as_bytes(), Value::of_literal(&shared.text));
            }
        }
    }
}

/// A collection that is being gone through.
enum Level {
    /// Each value has a shape of its own.
    Parts(Box<dyn Iterator<Item = Result<Node, ReadError>> + Send>),
    List(Walker),
    Object {
        members: Walker,
        are_objects: bool,
        is_indexed: bool,
    },
    Columns(Vec<(String, Walker)>),
    Split {
        names: Vec<Vec<u8>>,
        rows: Walker,
        index: Option<Walker>,
    },
}

struct Open {
    level: Level,
    shared: Arc<[Node]>,
    /// The steps of the path that led here.
    steps: usize,
}

/// Gives the records in order, holding only the collections that it is inside.
pub struct Items {
    open: Vec<Open>,
    path: Vec<String>,
    /// So many steps of the path have led to the first records.
    steps_taken: usize,
    /// Each record so far is one stretch of the text, and can be left out of it.
    pub is_verbatim: bool,
}

impl Items {
    /// Those of the values at the top of a document. `column` is the caller's name for the puzzle's field.
    pub fn new(top: Walker, column: Option<&str>) -> Self {
        let path = column.map_or(Vec::new(), |column| column.split('.').map(String::from).collect());
        let open = vec![Open { level: Level::Parts(Box::new(top)), shared: Arc::default(), steps: 0 }];
        Self { open, path, steps_taken: 0, is_verbatim: true }
    }

    /// Those of a program's text, in which one value must have all the boards.
    pub fn of_program(top: Walker, column: Option<&str>) -> Result<Self, ReadError> {
        let mut items = Self::new(Walker::new(Arc::default()), column);
        let mut with_boards: Option<Node> = None;
        let mut others = Vec::new();
        let mut failure = None;
        for node in top {
            match node {
                Err(error) => failure = Some(error),
                Ok(mut node)
                    if !names_regions(&node.key)
                        && (Judge { path: &[] }).holds(&node, node.is_nested()) != Holds::Nothing =>
                {
                    if with_boards.is_some() {
                        let cause = "a second value in the program has boards: put them all in one list";
                        return Err(ReadError::new(ReadErrorKind::Ambiguous, node.line, cause));
                    }
                    node.key.clear();
                    with_boards = Some(node);
                }
                Ok(node) => {
                    others.extend(speaks_of_rules(&node).then_some(node).filter(|_| others.len() < 64))
                }
            }
        }
        let parts = with_boards.map(Ok).into_iter().chain(failure.map(Err));
        items.open = vec![Open { level: Level::Parts(Box::new(parts)), shared: others.into(), steps: 0 }];
        items.is_verbatim = false;
        Ok(items)
    }

    /// The caller's name for the puzzle's field, less the steps that led to its records.
    pub fn column_left(&self) -> Option<String> {
        Some(self.path[self.steps_taken..].join(".")).filter(|column| !column.is_empty())
    }

    /// Goes one member further. `Ok(None)` if that gave no record.
    fn step(&mut self) -> Result<Option<Item>, ReadError> {
        let Some(open) = self.open.last_mut() else { return Ok(None) };
        let item = match &mut open.level {
            Level::Parts(parts) => match parts.next().transpose()? {
                Some(node) => return self.enter(node),
                None => None,
            },
            Level::List(members) => members.find(|node| !is_cut(node)).transpose()?.map(Item::of),
            Level::Object { members, are_objects, is_indexed } => {
                let is_record = |node: &Node| match *are_objects {
                    _ if *is_indexed => true,
                    _ if speaks_of_rules(node) => false,
                    true => node.is_nested() || node.text == b"null",
                    false => node.text == b"null" || is_board_like(&text_of(&literal::key_of(&node.text))),
                };
                members
                    .find(|node| !is_cut(node) && node.as_ref().map_or(true, is_record))
                    .transpose()?
                    .map(under_its_key)
            }
            Level::Columns(columns) => next_across(columns)?,
            Level::Split { names, rows, index } => {
                let label = index.as_mut().and_then(Iterator::next).transpose()?;
                rows.find(|node| !is_cut(node)).transpose()?.map(|row| named_row(names, row, label))
            }
        };
        let shared = Arc::clone(&open.shared);
        self.open.pop_if(|_| item.is_none());
        Ok(item.map(|item| Item { shared, ..item }))
    }

    /// Starts on a value by its shape. Returns it if it is one record.
    fn enter(&mut self, mut node: Node) -> Result<Option<Item>, ReadError> {
        let Some(outer) = self.open.last() else { return Ok(None) };
        let mut shared = outer.shared.to_vec();
        let mut steps = outer.steps;
        if !node.is_nested() && !is_board_like(&text_of(&literal::key_of(&node.text))) {
            return Ok(None);
        } else if names_any_answer(&node.key) {
            return Ok(Some(
                Item::of(node).with_fault("an answer that stands apart can't be paired with its puzzle"),
            ));
        }
        let level = loop {
            let judge = Judge { path: &self.path[steps..] };
            let shape = judge.shape(&node)?;
            let is_sibling = |member: &Node| match &shape {
                Shape::Under(inner) => member.start != inner.start,
                Shape::Columns(columns) => columns.iter().all(|column| column.start != member.start),
                Shape::Object { .. } | Shape::Split { .. } => true,
                _ => false,
            };
            if !matches!(shape, Shape::Record | Shape::List | Shape::Parts) {
                shared.extend(
                    head(&node).into_iter().filter(|member| is_sibling(member) && speaks_of_rules(member)),
                );
            }
            match &shape {
                Shape::Under(inner) => shared.extend(variant_in_key(inner)),
                Shape::Columns(columns) => shared.extend(variant_in_key(&columns[0])),
                _ => {}
            }
            match shape {
                Shape::Under(inner) => {
                    steps += usize::from(judge.is_asked(&inner.key));
                    node = *inner;
                }
                Shape::Record => {
                    self.steps_taken = steps;
                    return Ok((!node.is_cut).then(|| Item { shared: shared.into(), ..Item::of(node) }));
                }
                Shape::Parts => break Level::Parts(Box::new(node.members())),
                Shape::List => break Level::List(node.members()),
                Shape::Object { are_objects, is_indexed } => {
                    break Level::Object { members: node.members(), are_objects, is_indexed };
                }
                Shape::Columns(columns) => {
                    self.is_verbatim &= columns.len() == 1;
                    break Level::Columns(
                        columns.iter().map(|column| (column.key.clone(), column.members())).collect(),
                    );
                }
                Shape::Split { names, rows, index } => {
                    self.is_verbatim = false;
                    let names = names
                        .members()
                        .map_while(Result::ok)
                        .map(|name| literal::key_of(&name.text).into())
                        .collect();
                    break Level::Split {
                        names,
                        rows: rows.members(),
                        index: index.map(|index| index.members()),
                    };
                }
            }
        };
        self.steps_taken = steps;
        self.open.push(Open { level, shared: shared.into(), steps });
        Ok(None)
    }
}

/// A member that gives the key of a collection as the type of its puzzles, if that names a variant.
fn variant_in_key(collection: &Node) -> Option<Node> {
    let name = variant_named(&collection.key, Reach::Prose, None)?;
    let mut member = collection.clone();
    member.key = "type".into();
    member.text.clear();
    literal::write_string(name.as_bytes(), &mut member.text);
    Some(member)
}

impl Iterator for Items {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.open.is_empty() {
            if let Some(next) = self.step().inspect_err(|_| self.open.clear()).transpose() {
                return Some(next);
            }
        }
        None
    }
}

/// A record that the document breaks off in is left to the error that follows it.
fn is_cut(node: &Result<Node, ReadError>) -> bool {
    node.as_ref().is_ok_and(|node| node.is_cut)
}

/// Whether a member beside a collection bears on all its records.
fn speaks_of_rules(member: &Node) -> bool {
    let is_object = member.text.starts_with(b"{");
    let has_rules_inside = || {
        head(member).iter().any(speaks_of_rules)
            && (Judge { path: &[] }).holds(member, false) == Holds::Nothing
    };
    member.is_whole
        && match Bearing::of(&member.key) {
            Bearing::None | Bearing::Puzzle => is_object && has_rules_inside(),
            Bearing::Words(reach) => variant_named(&text_of(&member.text), reach, None).is_some(),
            _ => true,
        }
}

fn under_its_key(node: Node) -> Item {
    let item = Item { id: node.key.clone(), ..Item::of(node) };
    match names_any_answer(&item.id) {
        true => item.with_fault("an answer that stands apart can't be paired with its puzzle"),
        false => item,
    }
}

/// An object with these members.
fn object_of<'a>(members: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let mut text = vec![b'{'];
    for (key, value) in members {
        text.extend((text.len() > 1).then_some(b','));
        literal::write_string(key, &mut text);
        text.push(b':');
        text.extend_from_slice(value);
    }
    text.push(b'}');
    text
}

/// The record of the next field of each column.
fn next_across(columns: &mut [(String, Walker)]) -> Result<Option<Item>, ReadError> {
    let next = |(_, members): &mut (String, Walker)| members.find(|node| !is_cut(node)).transpose();
    let fields: Vec<Option<Node>> = columns.iter_mut().map(next).collect::<Result<_, _>>()?;
    let Some(first) = fields.iter().flatten().next() else { return Ok(None) };
    let values = fields.iter().map(|field| field.as_ref().map_or(&b"null"[..], |node| &node.text));
    let text = object_of(columns.iter().map(|(name, _)| name.as_bytes()).zip(values));
    let item = Item {
        id: first.key.clone(),
        span: first.span.clone(),
        start: first.start,
        ..Item::new(first.line, text)
    };
    Ok(Some(if fields.iter().flatten().any(|field| field.key != first.key) {
        item.with_fault(format!("the columns don't line up at {}", first.key))
    } else if fields.iter().any(Option::is_none) {
        item.with_fault("the columns are not all as long, so they can't be paired")
    } else if fields.iter().flatten().any(|field| !field.is_whole) {
        item.with_fault("a field is longer than the limit of 1 MiB")
    } else {
        item
    }))
}

fn named_row(names: &[Vec<u8>], row: Node, label: Option<Node>) -> Item {
    let values: Vec<&[u8]> = literal::members(&row.text).flatten().map(|member| member.value).collect();
    let label = label
        .as_ref()
        .filter(|_| !names.iter().any(|name| name == b"index"))
        .map(|label| (&b"index"[..], &label.text[..]));
    // A frame may have a column for each cell.
    let text = if values.len() >= 16 && values.iter().all(|value| value.len() < 16) {
        object_of([(&b"puzzle"[..], &row.text[..])].into_iter().chain(label))
    } else if values.len() == names.len() {
        object_of(names.iter().map(Vec::as_slice).zip(values).chain(label))
    } else {
        let cause = format!("{} fields, {} expected", values.len(), names.len());
        return Item::of(row).with_fault(cause);
    };
    Item { text, ..Item::of(row) }
}
