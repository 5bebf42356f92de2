//! A puzzle that brings its own rules, as a board among the others.

use std::borrow::Cow;

use super::line::{boards_on, fields_beside};
use super::names::names_puzzle;
use crate::read::decode::board::{Board, Draft, Notation};
use crate::read::error::Fault;
use crate::read::field::Field;
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::notation::{Form, find_on};

/// The text of a field that is meant as such a puzzle, and its format.
pub fn variant_in(value: &Value) -> Option<(Form, Cow<'_, str>)> {
    match value {
        Value::Text(text) => Some((Form::of(text)?, text.into())),
        _ => is_fpuzzles(value).then(|| (Form::Fpuzzles, value.to_json().into())),
    }
}

/// Whether a field has such a puzzle in it, readable or not.
pub fn holds_variant(value: &Value) -> bool {
    match value {
        Value::Text(text) => Form::holding_puzzle(text).is_some(),
        _ => is_fpuzzles(value),
    }
}

/// Whether it is an object with such a field. Asking this first spares a search of its titles for boards.
pub fn has_variant_member(value: &Value) -> bool {
    let is_puzzle = |member: &Item| names_puzzle(&member.key) && holds_variant(&member.value);
    matches!(value, Value::Map(members) if members.iter().any(is_puzzle))
}

/// Whether it is an object with a size, and a grid whose cells are objects.
pub fn is_fpuzzles(value: &Value) -> bool {
    fn first(list: &Value) -> Option<&Value> {
        if let Value::List(items) = list { items.first().map(|item| &item.value) } else { None }
    }
    let Value::Map(members) = value else { return false };
    let member = |key: &str| members.iter().find(|member| member.key == key).map(|member| &member.value);
    member("size").is_some() && member("grid").and_then(first).and_then(first).is_some_and(Value::is_map)
}

pub fn board_of(form: Form, text: &str) -> Result<Board, Fault> {
    let puzzle = form.read(text)?;
    let (cells, bans) = (puzzle.grid.cells().into(), puzzle.grid.eliminations().into());
    Ok(Board { cells, bans, shows_symbols: true, variant: Some(puzzle.into()), ..Board::default() })
}

/// The record on a line that has such a puzzle.
pub fn read_variant_line(line: &str, number: u64, notation: Notation) -> Option<Draft> {
    let (form, place) = find_on(line)?;
    let (text, before, after) = (&line[place.clone()], &line[..place.start], &line[place.end..]);
    // The short way takes what is this brief for a comment.
    if text.len() < 80 && !boards_on(before, notation).is_empty() {
        return None;
    }
    let puzzle = match form == Form::Iss && (before.contains('~') || after.contains('~')) {
        true => Err("a part of the line is no item of the puzzle".into()),
        false => board_of(form, text),
    };
    let mut draft = Draft::new(number, puzzle);
    let beside = draft.puzzle.as_ref().map_or(Vec::new(), |puzzle| boards_on(after, Notation::of(puzzle)));
    let mut taken = vec![place.clone()];
    if let [(answer, marks)] = &beside[..] {
        draft.set_answer(marks, Field::new("solution", &after[answer.clone()]));
        taken.push(place.end + answer.start..place.end + answer.end);
    }
    draft.fields = fields_beside(line, taken.iter());
    draft.puzzle_field =
        draft.puzzle.as_ref().map_or(true, Board::has_more).then(|| Field::new("puzzle", text));
    Some(draft)
}
