//! Whether a value is one record or many, and how many are laid out.

use crate::read::decode::board::{Board, Notation};
use crate::read::decode::content::{Content, holds_boards, is_board_like};
use crate::read::decode::field::puzzle_in;
use crate::read::decode::names::{
    names_answer, names_attempt, names_fact, names_puzzle, names_regions, plainly_names_puzzle,
};
use crate::read::decode::variant::{has_variant_member, is_fpuzzles};
use crate::read::entry::speaker;
use crate::read::split::value::{Item, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// It has no board in it.
    Nothing,
    /// A board that stands alone, or a chat.
    Bare,
    /// An object, or a list such as `(id, puzzle, solution)`.
    Record,
    /// Its members are records, or lead to them.
    Members,
    /// Its members are columns, which have a field of each record.
    Columns,
    /// It has the names of the columns in one list, and the rows in another.
    NamesAndRows,
}

/// Judges values. `column` is the name that the caller gave for the puzzle's field.
#[derive(Clone, Debug)]
pub struct Judge {
    pub column: Option<String>,
}

impl Judge {
    pub fn is_named(&self, key: &str) -> bool {
        self.column.as_ref().map_or_else(|| names_puzzle(key), |wanted| key.eq_ignore_ascii_case(wanted))
    }

    /// `is_record` says that the value stands where a record should.
    pub fn structure(&self, value: &Value, is_record: bool) -> Structure {
        let members = value.head();
        let structure = match value.is_map() {
            true if is_fpuzzles(value) => Structure::Bare,
            true => self.of_map(&members, matches!(value, Value::Long(_)), is_record),
            false if is_board_like(value) => Structure::Bare,
            false => self.of_list(&members, matches!(value, Value::Long(_)), is_record),
        };
        match structure {
            Structure::Nothing if is_record && value.is_scalar() => Structure::Bare,
            Structure::Nothing if is_record => Structure::Record,
            _ => structure,
        }
    }

    pub fn is_collection(&self, value: &Value) -> bool {
        !value.is_scalar()
            && matches!(
                self.structure(value, false),
                Structure::Members | Structure::Columns | Structure::NamesAndRows
            )
    }

    /// Whether it is a collection of boards that stand alone.
    pub fn is_column(&self, value: &Value) -> bool {
        let is_single = |member: &Item| {
            member.value.is_scalar()
                || is_board_like(&member.value)
                || !holds_boards(&member.value)
                || is_chat(&member.value.head())
        };
        self.is_collection(value) && value.head().iter().take(32).all(is_single)
    }

    fn of_list(&self, members: &[Item], is_long: bool, is_record: bool) -> Structure {
        let is_few = !is_long && members.len() <= 64;
        if !members.iter().any(|member| holds_boards(&member.value)) {
            let may_have_some = is_long && members.iter().all(|member| member.value.is_missing());
            return if may_have_some { Structure::Members } else { Structure::Nothing };
        } else if is_chat(members) {
            return Structure::Bare;
        } else if !is_few {
            return Structure::Members;
        }
        let puzzles = members.iter().filter(|member| holds_puzzles(&member.value)).count();
        let boards = members.iter().filter(|member| holds_boards(&member.value)).count();
        let is_flat =
            || members.iter().all(|member| is_board_like(&member.value) || !holds_boards(&member.value));
        let is_tuple = match (puzzles, boards < members.len()) {
            _ if self.column.is_some() => true,
            (0..=2, true) => boards <= 4,
            (1, false) => (2..=3).contains(&boards),
            _ => false,
        };
        match () {
            _ if is_record && is_tuple && is_flat() => Structure::Record,
            _ if !is_record
                && puzzles == 1
                && boards == 2
                && members.len() == 2
                && self.are_parallel(members) =>
            {
                Structure::Columns
            }
            _ => Structure::Members,
        }
    }

    /// As in the pair of all puzzles and all solutions.
    fn are_parallel(&self, members: &[Item]) -> bool {
        members
            .iter()
            .all(|member| self.is_column(&member.value) && member.value.count() == members[0].value.count())
    }

    fn of_map(&self, members: &[Item], is_long: bool, is_record: bool) -> Structure {
        let list_named = |key: &str| {
            members
                .iter()
                .any(|member| member.key == key && !member.value.is_scalar() && !member.value.is_map())
        };
        let named = || members.iter().filter(|member| self.is_named(&member.key));
        let is_one_board =
            || members.iter().any(|member| member.key == "data" && is_board_like(&member.value));
        if list_named("columns") && list_named("data") && !is_one_board() {
            return Structure::NamesAndRows;
        } else if is_record
            && !is_long
            && named().any(|member| member.value.is_scalar() && holds_boards(&member.value))
        {
            return Structure::Record;
        }
        let holders: Vec<&Item> = members.iter().filter(|member| holds_boards(&member.value)).collect();
        let collections: Vec<&Item> =
            holders.iter().copied().filter(|member| self.is_collection(&member.value)).collect();
        // Sixteen missing values beside sixteen boards are a column, not an empty board.
        let is_empty_column = |member: &Item| {
            matches!(&member.value, Value::List(cells) if cells.iter().all(|cell| cell.value.is_missing())
                && collections.iter().any(|collection| collection.value.count() == cells.len()))
        };
        let is_single = |member: &Item| {
            !is_empty_column(member)
                && !collections.iter().any(|collection| std::ptr::eq(*collection, member))
        };
        let singles: Vec<&Item> = holders.iter().copied().filter(|member| is_single(member)).collect();
        let has_named_collection = collections.iter().any(|member| self.is_named(&member.key));
        let named_singles = named()
            .filter(|member| {
                is_single(member) && (holds_boards(&member.value) || plainly_names_puzzle(&member.key))
            })
            .count();
        let puzzles = singles.iter().filter(|member| is_puzzle_field(member)).count();
        let is_record = match () {
            _ if is_long => false,
            _ if is_record => {
                !has_named_collection
                    && (named_singles > 0
                        || !singles.is_empty()
                        || !collections.iter().any(|member| is_puzzle_field(member)))
            }
            _ if is_indexed(members)
                || has_named_collection
                || matches!(members, [only] if only.value.is_map()) =>
            {
                false
            }
            _ if named_singles == 1 => true,
            _ if puzzles == 0 => {
                collections.is_empty()
                    && singles.iter().filter(|member| !is_beside_puzzle(&member.key)).count() <= 1
                    && !holders.is_empty()
            }
            _ => collections.is_empty() && (puzzles == 1 || (singles.len() <= 8 && has_a_pair(&singles))),
        };
        match () {
            _ if is_record => Structure::Record,
            _ if holders.is_empty() && named_singles == 0 => Structure::Nothing,
            _ if !is_long && self.are_columns(members, &collections) => Structure::Columns,
            _ => Structure::Members,
        }
    }

    /// Collections side by side are columns, unless they are like `easy` and `hard`, and follow each other.
    fn are_columns(&self, members: &[Item], collections: &[&Item]) -> bool {
        let columns: Vec<&Item> =
            collections.iter().copied().filter(|member| self.is_column(&member.value)).collect();
        let of_puzzles = columns.iter().filter(|column| is_puzzle_field(column)).count();
        let Some(first) = columns.first() else { return false };
        if is_indexed(members) {
            // With numbers for the columns and for the rows, only the boards tell which are which.
            let cells = first.value.head();
            return is_indexed(&cells) && cells.iter().filter(|cell| holds_puzzles(&cell.value)).count() > 1;
        }
        columns.iter().filter(|column| self.is_named(&column.key)).count() == 1
            || (columns.len() == collections.len()
                && (of_puzzles <= 1 || of_puzzles < columns.len() || is_indexed(&first.value.head())))
    }
}

/// Whether one of the boards is the solution of another, though its name does not say so.
fn has_a_pair(members: &[&Item]) -> bool {
    let board = |member: &&Item| puzzle_in(&member.value, Notation::OPEN).ok().map(|held| held.board);
    let boards: Vec<Board> =
        members.iter().filter(|member| !is_beside_puzzle(&member.key)).filter_map(board).collect();
    boards.iter().any(|puzzle| !puzzle.is_full() && boards.iter().any(|full| full.completes(puzzle)))
}

fn is_chat(members: &[Item]) -> bool {
    !members.is_empty()
        && members.iter().all(|member| member.key.is_empty() && speaker(&member.value).is_some())
}

/// Whether its keys are numbers, as a data frame's index is.
pub fn is_indexed(members: &[Item]) -> bool {
    !members.is_empty() && members.iter().all(|member| member.key.parse::<i64>().is_ok())
}

/// Whether the key is that of something which goes with puzzles.
pub fn is_beside_puzzle(key: &str) -> bool {
    names_answer(key) || names_attempt(key) || names_regions(key)
}

pub fn is_puzzle_field(member: &Item) -> bool {
    !is_beside_puzzle(&member.key) && !names_fact(&member.key) && holds_puzzles(&member.value)
}

/// Whether there is an unfinished board in it, or the remains of one.
fn holds_puzzles(value: &Value) -> bool {
    match is_board_like(value) {
        _ if has_variant_member(value) => true,
        true => match Content::of(value, Notation::OPEN) {
            Content::Other => true,
            // An id or a date can read as a small board.
            content => {
                !content.is_full()
                    && (content.is_convincing()
                        || (!value.is_scalar() && matches!(content, Content::Board(_))))
            }
        },
        false => value.head().iter().any(is_puzzle_field),
    }
}
