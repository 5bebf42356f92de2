//! The shape of a document: one record, a list or an object of records, parallel columns, pandas' `split`, or one of
//! those under a key.

use xdoku_sudoku::notation::cells::Notation;
use xdoku_sudoku::notation::text::list::board_in_list;

use super::walk::Node;
use crate::read::bytes::lines::text_of;
use crate::read::error::{ReadError, ReadErrorKind, Remedy};
use crate::read::literal;
use crate::read::names::{names_any_answer, names_fact, names_puzzle, names_regions, plainly_names_puzzle};
use crate::read::rows::content::{Content, is_board_like};
use crate::read::rows::row::{is_chat, is_fpuzzles};

/// A list or an object is judged by so many of its members.
const HEAD: usize = 256;

/// What a value has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    /// One full board, alone or in an object.
    Answer,
    ManyAnswers,
    /// One unfinished board, or the remains of one.
    Puzzle,
    /// An object with one puzzle in it.
    Record,
    ManyPuzzles,
    /// An object with a puzzle that no name vouches for, beside a collection of others.
    Mixed,
}

impl Holds {
    fn is_many(self) -> bool {
        matches!(self, Self::ManyAnswers | Self::ManyPuzzles | Self::Mixed)
    }
}

pub enum Shape {
    Record,
    /// Each member is a record.
    List,
    /// Each member is a record under its id. With `are_objects`, a scalar among them is none.
    Object {
        are_objects: bool,
        is_indexed: bool,
    },
    /// Each member has one of these shapes.
    Parts,
    /// These members have a field of each record. The first has the puzzles.
    Columns(Vec<Node>),
    /// The names of the columns, the rows, and their index.
    Split {
        names: Box<Node>,
        rows: Box<Node>,
        index: Option<Box<Node>>,
    },
    /// The records are in this member.
    Under(Box<Node>),
}

/// Judges values. `path` is what is left of the caller's name for the puzzle's field.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub path: &'a [String],
}

/// The first members of a value.
pub fn head(node: &Node) -> Vec<Node> {
    node.members().map_while(Result::ok).take(HEAD).collect()
}

impl Judge<'_> {
    pub fn is_asked(self, key: &str) -> bool {
        self.path.first().is_some_and(|step| step.eq_ignore_ascii_case(key))
            || (self.path.len() > 1 && self.path.join(".") == key)
    }

    /// In `{"puzzle1": …, "puzzle2": …}` the keys are ids.
    fn is_named(self, key: &str) -> bool {
        self.is_asked(key) || (self.path.is_empty() && names_puzzle(key) && !key.contains(char::is_numeric))
    }

    /// `is_expected` says that a board belongs here, so that a small one need not be sound to be taken for one.
    pub fn holds(self, node: &Node, is_expected: bool) -> Holds {
        if let Some(board) = one_board(node, is_expected) {
            return board;
        }
        let mut members = node.members().map_while(Result::ok).peekable();
        if members.peek().is_some_and(|first| !first.key.is_empty()) {
            return self.in_object(&self.judged(node), is_expected);
        }
        let mut found = Holds::Nothing;
        for member in members.take(HEAD) {
            match self.holds(&member, true) {
                Holds::Nothing => {}
                Holds::Answer | Holds::ManyAnswers => found = Holds::ManyAnswers,
                _ => return Holds::ManyPuzzles,
            }
        }
        found
    }

    /// The first members of an object, and what each holds.
    fn judged(self, node: &Node) -> Vec<(Node, Holds)> {
        let judged = |member: Node| {
            let holds = self.holds(&member, self.is_named(&member.key));
            let is_beside_puzzle = names_any_answer(&member.key) || names_regions(&member.key);
            match holds {
                _ if self.is_asked(&member.key) => (member, holds),
                Holds::Puzzle if names_fact(&member.key) && member.text.len() < 64 => {
                    (member, Holds::Nothing)
                }
                Holds::Puzzle | Holds::Record if is_beside_puzzle => (member, Holds::Answer),
                Holds::ManyPuzzles if is_beside_puzzle => (member, Holds::ManyAnswers),
                _ => (member, holds),
            }
        };
        let mut members: Vec<(Node, Holds)> = head(node).into_iter().map(judged).collect();
        // A list of numbers that is as long as a list of puzzles has one for each, and is no board.
        let boards =
            members.iter().find(|(_, holds)| *holds == Holds::ManyPuzzles).map(|(node, _)| node.clone());
        let Some(boards) = boards else { return members };
        for (member, holds) in &mut members {
            if *holds == Holds::Puzzle
                && member.text.starts_with(b"[")
                && !self.is_named(&member.key)
                && member.members().count() == boards.members().count()
            {
                *holds = Holds::Nothing;
            }
        }
        members
    }

    fn in_object(self, members: &[(Node, Holds)], is_expected: bool) -> Holds {
        let count = |test: &dyn Fn(&Node, Holds) -> bool| {
            members.iter().filter(|(node, holds)| test(node, *holds)).count()
        };
        let is_field = |node: &Node, holds: Holds| match holds {
            Holds::Nothing => {
                plainly_names_puzzle(&node.key) && !node.key.ends_with('s') && !node.is_nested()
            }
            _ => !holds.is_many() && self.is_named(&node.key),
        };
        let has_named_collection = count(&|node, holds| {
            holds.is_many() && (self.is_asked(&node.key) || plainly_names_puzzle(&node.key))
        }) > 0;
        let has_plain_field =
            count(&|node, holds| is_field(node, holds) && plainly_names_puzzle(&node.key)) > 0;
        let puzzles = count(&|_, holds| matches!(holds, Holds::Puzzle | Holds::Record));
        let answers = count(&|_, holds| holds == Holds::Answer);
        let collections = count(&|_, holds| holds >= Holds::ManyPuzzles);
        let is_indexed = is_indexed(members.iter().map(|(node, _)| node));
        if has_named_collection && (!has_plain_field || !self.path.is_empty()) {
            Holds::ManyPuzzles
        } else if count(&is_field) > 0 {
            Holds::Record
        } else if collections > 0 {
            if puzzles > 0 { Holds::Mixed } else { Holds::ManyPuzzles }
        } else if puzzles > 1 || (puzzles == 1 && is_indexed && (answers == 0 || is_expected)) {
            Holds::ManyPuzzles
        } else if puzzles == 1 {
            Holds::Record
        } else if count(&|_, holds| holds.is_many()) > 0 || (answers > 0 && is_indexed) {
            Holds::ManyAnswers
        } else {
            if answers > 0 { Holds::Answer } else { Holds::Nothing }
        }
    }

    /// The first shape that fits a value.
    pub fn shape(self, node: &Node) -> Result<Shape, ReadError> {
        if !node.is_nested() || one_board(node, true).is_some() {
            return Ok(Shape::Record);
        }
        let first = node.members().map_while(Result::ok).next();
        if first.as_ref().is_none_or(|first| first.key.is_empty()) {
            return Ok(self.of_list(node));
        }
        let members = self.judged(node);
        let list = |key: &str| {
            members
                .iter()
                .map(|(node, _)| node)
                .find(|node| node.key == key && node.text.starts_with(b"["))
                .cloned()
                .map(Box::new)
        };
        if let (Some(names), Some(rows)) = (list("columns"), list("data"))
            && one_board(&rows, false).is_none()
        {
            return Ok(Shape::Split { names, rows, index: list("index") });
        }
        match self.in_object(&members, self.is_named(&node.key)) {
            Holds::Mixed => Err(several(
                node,
                members.iter().filter(|(_, holds)| *holds >= Holds::Puzzle).map(|(node, _)| node),
            )),
            holds if holds.is_many() && members.iter().any(|(_, holds)| holds.is_many()) => {
                self.of_collections(node, &members)
            }
            holds if holds.is_many() => {
                let are_objects = members
                    .iter()
                    .any(|(node, holds)| *holds != Holds::Nothing && node.text.starts_with(b"{"));
                let is_indexed = is_indexed(members.iter().map(|(node, _)| node));
                let with_boards = || members.iter().filter(|(_, holds)| *holds != Holds::Nothing);
                // These are the fields of records, and not their ids.
                let has_both = with_boards().any(|(_, holds)| *holds == Holds::Answer)
                    && with_boards().any(|(_, holds)| *holds == Holds::Puzzle);
                if has_both && !is_indexed {
                    return Err(several(node, with_boards().map(|(node, _)| node)));
                }
                Ok(Shape::Object { are_objects, is_indexed })
            }
            _ => match &members[..] {
                [(only, Holds::Record)] if self.path.is_empty() => Ok(Shape::Under(only.clone().into())),
                _ => Ok(Shape::Record),
            },
        }
    }

    /// A list is one of records, unless it has collections in it: all puzzles and all answers, or batches of them.
    fn of_list(self, list: &Node) -> Shape {
        let mut first: Vec<Node> = list.members().map_while(Result::ok).take(3).collect();
        if first.first().is_none_or(|member| self.holds(member, false) != Holds::ManyPuzzles) {
            return Shape::List;
        } else if first[0].text.starts_with(b"{") {
            return if self.has_collection(&first[0]) { Shape::Parts } else { Shape::List };
        }
        // A tuple has other things beside its puzzle.
        let members = head(&first[0]);
        let is_batch =
            members.len() > 1 && members.iter().all(|member| self.holds(member, true) >= Holds::Puzzle);
        match &mut first[..] {
            _ if !is_batch || !self.path.is_empty() => Shape::List,
            [puzzles, answers] if self.holds(answers, false) == Holds::ManyAnswers => {
                puzzles.key = "puzzle".into();
                answers.key = "solution".into();
                Shape::Columns(first)
            }
            _ => Shape::Parts,
        }
    }

    fn has_collection(self, object: &Node) -> bool {
        self.judged(object).iter().any(|(_, holds)| holds.is_many())
    }

    /// The shape of an object with collections in it. The puzzles are in those of the first group that has any.
    fn of_collections(self, object: &Node, members: &[(Node, Holds)]) -> Result<Shape, ReadError> {
        let collections = || members.iter().filter(|(_, holds)| holds.is_many());
        type Test<'t> = &'t dyn Fn(&Node, Holds) -> bool;
        let groups: [Test; 5] = [
            &|node, _| self.is_asked(&node.key),
            &|node, _| plainly_names_puzzle(&node.key),
            &|node, _| self.is_named(&node.key),
            &|_, holds| holds >= Holds::ManyPuzzles,
            &|_, _| true,
        ];
        let in_group = |test: &&dyn Fn(&Node, Holds) -> bool| -> Vec<&Node> {
            collections().filter(|(node, holds)| test(node, *holds)).map(|(node, _)| node).collect()
        };
        let chosen = groups.iter().map(in_group).find(|group| !group.is_empty()).unwrap_or_default();
        let Some(&main) = chosen.first() else { return Ok(Shape::Record) };
        if !self.is_column(main) {
            return if chosen.len() == 1 {
                Ok(Shape::Under(main.clone().into()))
            } else {
                Err(several(object, chosen.into_iter()))
            };
        }
        let length = std::cell::LazyCell::new(|| main.members().count());
        // A column of answers that is too short or too long must show as missing fields.
        let is_parallel = |&(node, holds): &&(Node, Holds)| {
            let is_one_map = names_regions(&node.key) && !holds.is_many() && *holds != Holds::Nothing;
            let is_answers = holds.is_many() && names_any_answer(&node.key) && collections().count() == 2;
            node.text.first() == main.text.first()
                && node.start != main.start
                && !is_one_map
                && (is_answers || node.members().count() == *length)
        };
        let columns: Vec<Node> = [main]
            .into_iter()
            .chain(members.iter().filter(is_parallel).map(|(node, _)| node))
            .cloned()
            .collect();
        match chosen.iter().all(|one| columns.iter().any(|column| column.start == one.start)) {
            true => Ok(Shape::Columns(columns)),
            false => Err(several(object, chosen.into_iter())),
        }
    }

    /// Whether the members of a collection are boards that stand alone.
    fn is_column(self, collection: &Node) -> bool {
        let first = collection
            .members()
            .map_while(Result::ok)
            .take(HEAD)
            .find(|member| self.holds(member, true) != Holds::Nothing);
        let has_names = || {
            collection.text.starts_with(b"{")
                && !is_indexed(head(collection).iter())
                && !self.is_named(&collection.key)
        };
        first.is_some_and(|first| one_board(&first, true).is_some()) && !has_names()
    }
}

/// What a value is if it stands for one field: a scalar, a board in brackets, an f-puzzles document or a chat.
fn one_board(node: &Node, is_expected: bool) -> Option<Holds> {
    if !node.is_whole {
        return None;
    } else if is_fpuzzles(&node.text) || is_chat(&node.text) {
        return Some(Holds::Puzzle);
    }
    let bytes = literal::key_of(&node.text);
    let text = text_of(&bytes);
    if node.is_nested() && board_in_list(&text).is_none() {
        return None;
    } else if !is_board_like(&text) {
        return (!node.is_nested()).then_some(Holds::Nothing);
    }
    Some(match Content::of(&text, Notation::OPEN) {
        Content::Board(held) if !is_expected && !held.board.is_convincing() => Holds::Nothing,
        Content::Board(held) if held.board.is_full() => Holds::Answer,
        Content::Map { .. } | Content::Mask => Holds::Answer,
        _ => Holds::Puzzle,
    })
}

/// Whether the keys are ids, each with a number in it.
fn is_indexed<'a>(mut members: impl Iterator<Item = &'a Node>) -> bool {
    members.all(|member| member.key.contains(char::is_numeric))
}

fn several<'a>(object: &Node, members: impl Iterator<Item = &'a Node>) -> ReadError {
    let keys: Vec<&str> = members.take(20).map(|member| member.key.as_str()).collect();
    let cause = format!("the keys {} each hold puzzles", keys.join(" and "));
    ReadError::new(ReadErrorKind::Ambiguous, object.line, cause).with_remedy(Remedy::NameColumn)
}
