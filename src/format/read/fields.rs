//! Telling the puzzle from a record's other fields, for tables and for JSON objects alike.

use super::cells::{Context, Mark};

const PUZZLE: [&str; 14] = [
    "puzzle", "quiz", "quizze", "question", "sudoku", "problem", "board", "grid", "input", "unsolved",
    "given", "initial", "mission", "task",
];
const SOLUTION: [&str; 8] = ["solution", "answer", "solved", "target", "output", "label", "completed", "sol"];
/// Words that make a name that of a fact about the puzzle, as in `puzzle_id`.
const FACT: [&str; 12] =
    ["id", "no", "nr", "number", "name", "count", "size", "rating", "time", "type", "level", "length"];

/// The words of a name in lower case and the singular.
fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
}

fn names_one_of(name: &str, known: &[&str]) -> bool {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    words.len() <= 3 && has(known) && !has(&FACT)
}

pub(super) fn names_puzzle(name: &str) -> bool {
    names_one_of(name, &PUZZLE) && !names_solution(name)
}

pub(super) fn names_solution(name: &str) -> bool {
    names_one_of(name, &SOLUTION)
}

pub(super) fn names_regions(name: &str) -> bool {
    names_one_of(name, &["region"])
}

/// What a field holds, going by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Unfinished,
    Full,
    Map,
    /// Nothing, or what is left of a board.
    Ruined,
    Other,
}

impl Content {
    pub fn of(marks: &[Mark], context: &Context) -> Self {
        match context.board(marks) {
            _ if context.is_map(marks) => Self::Map,
            Ok(board) if board.is_full() => Self::Full,
            Ok(_) => Self::Unfinished,
            Err(_) => Self::Other,
        }
    }
}

/// Which field is which.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roles {
    pub puzzle: usize,
    pub solution: Option<usize>,
    pub regions: Option<usize>,
}

impl Roles {
    /// `None` if no field is a puzzle, and an error if that takes a choice by the user.
    pub fn assign(fields: &[(&str, Content)], wanted: Option<&str>) -> Result<Option<Self>, String> {
        let all = |test: &dyn Fn(&str, Content) -> bool| -> Vec<usize> {
            (0..fields.len()).filter(|&i| test(fields[i].0, fields[i].1)).collect()
        };
        let listed =
            |indices: &[usize], glue| indices.iter().map(|&i| fields[i].0).collect::<Vec<_>>().join(glue);
        let regions = all(&|name, content| {
            content == Content::Map || (names_regions(name) && content != Content::Other)
        });
        let puzzle = if let Some(wanted) = wanted {
            let by_name =
                [all(&|name, _| name == wanted), all(&|name, _| name.eq_ignore_ascii_case(wanted.trim()))]
                    .concat();
            let by_number = wanted
                .parse()
                .ok()
                .filter(|number| (1..=fields.len()).contains(number))
                .map(|number| number - 1);
            let missing =
                || format!("no column is named {wanted}; there are {}", listed(&all(&|_, _| true), ", "));
            by_name.first().copied().or(by_number).ok_or_else(missing)?
        } else {
            let unfinished = all(&|name, content| {
                content == Content::Unfinished && !names_solution(name) && !names_regions(name)
            });
            let ranks = [
                all(&|name, content| content == Content::Unfinished && names_puzzle(name)),
                all(&|name, content| {
                    content != Content::Other
                        && content != Content::Full
                        && names_puzzle(name)
                        && unfinished.is_empty()
                }),
                unfinished.clone(),
                all(&|name, content| content == Content::Full && names_puzzle(name)),
                all(&|name, _| name.eq_ignore_ascii_case("puzzle")),
                all(&|name, content| content == Content::Full && !names_solution(name))
                    .into_iter()
                    .take(1)
                    .collect(),
            ];
            match ranks.into_iter().find(|rank| !rank.is_empty()).as_deref() {
                None => return Ok(None),
                Some(&[only]) => only,
                Some(several) => {
                    return Err(format!(
                        "columns {} each hold puzzles: choose one with --column",
                        listed(several, " and ")
                    ));
                }
            }
        };
        let named = all(&|name, content| {
            names_solution(name) && (content != Content::Other || name.eq_ignore_ascii_case("solution"))
        });
        let solution =
            [named, all(&|_, content| content == Content::Full)].concat().into_iter().find(|&i| i != puzzle);
        Ok(Some(Self { puzzle, solution, regions: regions.into_iter().find(|&i| i != puzzle) }))
    }

    pub fn includes(self, field: usize) -> bool {
        [Some(self.puzzle), self.solution, self.regions].contains(&Some(field))
    }
}
