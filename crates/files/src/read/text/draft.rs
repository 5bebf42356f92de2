//! A record of plain text, while lines may still add to it.

use std::sync::Arc;

use xdoku_sudoku::board::Rules;
use xdoku_sudoku::notation::cells::{Held, could_be_map, is_map};
use xdoku_sudoku::notation::marks::Mark;

use crate::read::decoder::{Decoder, Position};
use crate::read::error::Fault;
use crate::read::names::Label;
use crate::read::phrases::{Reach, doubt_in};
use crate::record::{FieldList, Records};

/// The places of the usual fields in [`field_names`].
pub const ID: usize = 0;
pub const COMMENT: usize = 1;
pub const SOLUTION: usize = 2;

pub fn field_names() -> FieldList {
    let mut names = FieldList::default();
    ["id", "comment", "solution", "puzzle", "title"].into_iter().for_each(|name| _ = names.push(name, None));
    names
}

#[derive(Debug)]
pub struct Draft {
    pub at: Position,
    pub puzzle: Result<Held, Fault>,
    /// Its cells as they are written, if it could be the map or the answer of the record before.
    pub marks: Vec<Mark>,
    /// What its title, or the text before it on its line, says that it is.
    pub label: Label,
    pub is_line: bool,
    pub answer: Option<String>,
    /// The puzzle as it is written, if that is more than a board.
    pub source: Option<String>,
    pub fields: Vec<(String, String)>,
    /// The last title before it that names a variant.
    pub heading: Option<Arc<str>>,
}

impl Draft {
    pub fn new(at: Position, puzzle: Result<Held, Fault>, is_line: bool) -> Self {
        Self {
            at,
            puzzle,
            marks: Vec::new(),
            label: Label::None,
            is_line,
            answer: None,
            source: None,
            fields: Vec::new(),
            heading: None,
        }
    }

    pub fn add_field(&mut self, name: &str, text: String) {
        if !text.is_empty() {
            self.fields.push((name.into(), text));
        }
    }

    pub fn is_full(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|held| held.board.is_full())
    }

    /// Whether it is a jigsaw's map alone. On a line, that shows in its first corner too: see [`could_be_map`].
    pub fn is_map(&self) -> bool {
        let side = self.marks.len().isqrt();
        is_map(&self.marks) && (!self.is_line || could_be_map(&self.marks, side, &Mark::Number(0)))
    }

    /// Its cells as one line of text.
    pub fn written(&self) -> String {
        let cell = |mark: &Mark| if *mark == Mark::Empty { ".".into() } else { mark.to_string() };
        let is_wide = self.marks.iter().any(|mark| matches!(mark, Mark::Number(10..)));
        self.marks.iter().map(cell).collect::<Vec<_>>().join(if is_wide { " " } else { "" })
    }

    /// Appends its record. Its span is one of this text.
    pub fn push(mut self, text: &[u8], decoder: &Decoder, records: &mut Records) {
        let bytes = &text[self.at.span.clone()];
        let ruled = self
            .puzzle
            .as_ref()
            .map_err(Fault::clone)
            .and_then(|held| Ok((held, decoder.rulebook.rules_of(held)?)));
        let batch = match ruled {
            Ok((held, rules)) => {
                decoder.push_puzzle(self.at.clone(), held, &rules, self.doubt(&rules), records)
            }
            Err(fault) => decoder.push_malformed(self.at.clone(), fault, bytes, records),
        };
        if let Some(answer) = &self.answer {
            decoder.set_answer(answer.as_bytes(), batch);
        }
        if !decoder.options().keep_fields {
            return;
        }
        if !self.fields.is_empty() {
            // This notes any byte in them that is not UTF-8.
            decoder.carried(bytes, self.at.line);
        }
        // The doubt must outlast a conversion.
        if let Some(heading) = self.heading.take().filter(|_| batch.record(batch.len() - 1).doubt().is_some())
            && self.fields.iter().all(|(_, text)| **text != *heading)
        {
            self.add_field("title", heading.to_string());
        }
        for (name, text) in &self.fields {
            let column = batch.column_named(name);
            batch.add_field(column, text, false);
        }
        if let Some(answer) = &self.answer {
            batch.set_answer_field(SOLUTION, answer, false);
        }
        if let Some(source) = &self.source {
            let column = batch.column_named("puzzle");
            batch.set_puzzle_field(column, source, false);
        }
    }

    fn doubt(&self, rules: &Rules) -> Option<String> {
        let in_heading =
            self.heading.as_ref().and_then(|title| doubt_in(title, Reach::Title, rules, "a title"));
        let in_field =
            |(_, text): &(String, String)| doubt_in(text, Reach::Title, rules, "the text beside the board");
        in_heading.or_else(|| self.fields.iter().find_map(in_field))
    }
}
