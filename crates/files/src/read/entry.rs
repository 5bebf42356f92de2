//! A record of named fields, and where in such records the puzzle, the answer and the map are.

use std::ops::Range;

use super::decode::variant::is_fpuzzles;
use super::error::Fault;
use super::split::value::{Item, Value};

/// A row of a table, or an object. A board that stands alone is a field with no name.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: u64,
    pub span: Range<u64>,
    pub fields: Vec<Item>,
    /// Its container is damaged here.
    pub fault: Option<Fault>,
    /// It is a row, whose fields are known by their places, since names may repeat.
    pub is_row: bool,
}

impl Entry {
    pub fn new(line: u64, span: Range<u64>, fields: Vec<Item>) -> Self {
        Self { line, span, fields, fault: None, is_row: false }
    }

    pub fn damaged(line: u64, span: Range<u64>, cause: impl Into<Fault>) -> Self {
        Self { fault: Some(cause.into()), ..Self::new(line, span, Vec::new()) }
    }

    /// Each field, and each value inside objects and chat messages.
    pub fn values(&self) -> Vec<(Address, &Value)> {
        fn descend<'a>(address: Address, value: &'a Value, found: &mut Vec<(Address, &'a Value)>) {
            let inner = members(value);
            if inner.is_empty() {
                return found.push((address, value));
            }
            for (step, value) in inner {
                descend(
                    Address { steps: [&address.steps[..], &[step]].concat(), position: None },
                    value,
                    found,
                );
            }
        }
        let mut found = Vec::new();
        for (position, field) in self.fields.iter().enumerate() {
            let address =
                Address { steps: vec![field.key.clone()], position: self.is_row.then_some(position) };
            descend(address, &field.value, &mut found);
        }
        found
    }

    /// The place of the field that the address leads through, and the value at its end.
    pub fn find(&self, address: &Address) -> Option<(usize, &Value)> {
        let (first, deeper) = address.steps.split_first()?;
        let position =
            address.position.or_else(|| self.fields.iter().position(|field| field.key == *first))?;
        let mut value = &self.fields.get(position)?.value;
        for step in deeper {
            value = members(value).into_iter().find(|(name, _)| name == step)?.1;
        }
        Some((position, value))
    }
}

/// A field, or a value inside one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub steps: Vec<String>,
    pub position: Option<usize>,
}

impl Address {
    /// Its steps with dots between them.
    pub fn name(&self) -> String {
        self.steps.iter().filter(|step| !step.is_empty()).cloned().collect::<Vec<_>>().join(".")
    }

    pub fn is_nested(&self) -> bool {
        self.steps.len() > 1
    }

    /// Whether it is that of a board that stands alone.
    pub fn is_bare(&self) -> bool {
        self.steps == [""]
    }

    pub fn has_step(&self, test: impl Fn(&str) -> bool) -> bool {
        self.steps.iter().any(|step| test(step))
    }
}

/// Who speaks, if the value is a chat message.
pub fn speaker(message: &Value) -> Option<&str> {
    let Value::Map(fields) = message else { return None };
    match fields.iter().find(|field| field.key == "role" || field.key == "from").map(|field| &field.value) {
        Some(Value::Text(role)) => Some(role),
        _ => None,
    }
}

/// An object's values by their keys, a chat's messages by who speaks, and a few other objects by their numbers.
fn members(value: &Value) -> Vec<(String, &Value)> {
    const FEW: usize = 64;
    match value {
        Value::Map(items) if items.len() <= FEW && !is_fpuzzles(value) => {
            items.iter().map(|item| (item.key.clone(), &item.value)).collect()
        }
        Value::List(items) if items.len() <= FEW && items.iter().all(|item| item.value.is_map()) => {
            let name = |place: usize| {
                let Some(role) = speaker(&items[place].value) else { return (place + 1).to_string() };
                match items[..place].iter().filter(|earlier| speaker(&earlier.value) == Some(role)).count() {
                    0 => role.into(),
                    earlier => format!("{role}{}", earlier + 1),
                }
            };
            items.iter().enumerate().map(|(place, item)| (name(place), &item.value)).collect()
        }
        _ => Vec::new(),
    }
}

/// Which field is which.
#[derive(Clone, Debug)]
pub struct Roles {
    pub puzzle: Address,
    pub answer: Option<Address>,
    pub map: Option<Address>,
    /// Another field holds unfinished boards, and could slide into the puzzle's place.
    pub has_rivals: bool,
    /// The name of every field that was seen, in order.
    pub names: Vec<String>,
    /// Those that say nothing about the rules, sorted.
    pub plain_names: Vec<String>,
}

impl Roles {
    /// Whether a record's puzzle is all that needs to be looked at.
    pub fn is_simple(&self) -> bool {
        self.map.is_none() && !self.puzzle.is_nested() && self.plain_names.len() == self.names.len()
    }
}
