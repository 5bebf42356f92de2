//! Boards among lists, strings and maps, whether those came from JSON, program text or a pickle.

use super::cells::{Context, Mark, side_for};
use super::fields::{Content, Roles, names_puzzle, names_solution};
use super::records::{Draft, Field, Records};
use super::rows::{board_cells, cell_share, diagnose};
use super::{ReadError, ReadOptions};
use crate::sudoku::{Grid, Shape};

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A number, or a word such as `null`.
    Word(String),
    Text(String),
    List(Vec<Item>),
    Map(Vec<(String, Item)>),
}

/// A value and the line where it starts, or 0 if it comes from no line.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub line: u64,
    pub value: Value,
}

impl Value {
    /// The cell that it is, if it could be one.
    pub fn as_cell(&self) -> Option<Mark> {
        match self {
            Self::Word(word) if word.len() < 16 => {
                Some(Mark::of_word(word.strip_suffix('.').filter(|w| !w.is_empty()).unwrap_or(word)))
            }
            Self::Text(text) if text.chars().count() <= 3 => Some(Mark::of_word(text.trim())),
            _ => None,
        }
    }

    /// Its cells, if it is a string or a list of cells.
    fn as_row(&self) -> Option<Vec<Mark>> {
        match self {
            Self::Word(text) | Self::Text(text) => {
                let is_prose = text.len() < 100
                    && 2 * text.bytes().filter(|&byte| byte.is_ascii_lowercase() && byte != b'x').count()
                        > text.len();
                (!is_prose).then(|| board_cells(text)).filter(|marks| marks.len() >= 4)
            }
            Self::List(items) => {
                let marks: Vec<Mark> =
                    items.iter().map(|item| item.value.as_cell().unwrap_or(Mark::Word)).collect();
                (2 * items.iter().filter(|item| item.value.as_cell().is_some()).count() > items.len())
                    .then_some(marks)
            }
            Self::Map(_) => None,
        }
    }

    /// Its cells if it is meant as one board, or what is wrong with its rows.
    fn as_board(&self) -> Option<Result<Vec<Mark>, String>> {
        let Self::List(items) = self else { return self.as_row().map(Ok) };
        if let Some(marks) = nine_rows(items) {
            return Some(Ok(marks));
        }
        if let Some(marks) = self.as_row() {
            return Some(Ok(marks));
        }
        // Sixteen cells that go no higher than 4 are a board, not a row.
        let is_row = |marks: &Vec<Mark>| {
            let small = |side| {
                marks.iter().all(|&mark| {
                    mark.is_plausible(side) && !matches!(mark, Mark::Number(n) if n as usize > side)
                })
            };
            marks.len() <= Shape::MAX_SIDE && !(side_for(marks.len()).is_some_and(small))
        };
        let rows: Vec<Option<Vec<Mark>>> = items.iter().map(|item| item.value.as_row()).collect();
        let short = rows.iter().flatten().filter(|marks| marks.len() <= Shape::MAX_SIDE).count();
        let true_rows = rows.iter().flatten().filter(|marks| is_row(marks)).count();
        let side = rows.len();
        let square = rows.iter().flatten().all(|marks| marks.len() == side);
        let filled = rows.iter().flatten().flatten().filter(|mark| matches!(mark, Mark::Number(1..))).count();
        if 2 * short <= side || !(2 * true_rows > side || (square && (true_rows > 1 || filled < 3 * side))) {
            return None;
        }
        let usual = rows
            .iter()
            .flatten()
            .map(Vec::len)
            .max_by_key(|&n| rows.iter().flatten().filter(|row| row.len() == n).count())?;
        Some(match rows.iter().position(|row| row.as_ref().is_none_or(|marks| marks.len() != usual)) {
            Some(r) => Err(format!(
                "row {} has {} cells, {usual} expected",
                r + 1,
                rows[r].as_ref().map_or(0, Vec::len)
            )),
            None if usual != side => Err(format!("{side} rows of {usual} cells")),
            None => Ok(rows.into_iter().flatten().flatten().collect()),
        })
    }

    /// Whether there is a board, or the remains of one, anywhere in it.
    pub fn holds_boards(&self) -> bool {
        match (self.as_board(), self) {
            (Some(Ok(marks)), Self::Text(text) | Self::Word(text)) => {
                marks.len() >= 16
                    && cell_share(text, marks.len().isqrt()) >= 0.9
                    && (marks.len() > 40 || side_for(marks.len()).is_some())
            }
            (Some(Ok(marks)), _) => {
                // A list of ids goes far higher than any board of its length.
                let is_large = |mark: &&Mark| matches!(mark, Mark::Number(number) if *number as usize > marks.len().isqrt() + 1);
                marks.len() >= 16 && 2 * marks.iter().filter(is_large).count() < marks.len()
            }
            (Some(Err(_)), _) => true,
            (None, Self::List(items)) => items.iter().any(|item| item.value.holds_boards()),
            (None, Self::Map(entries)) => entries.iter().any(|(_, item)| item.value.holds_boards()),
            (None, _) => false,
        }
    }

    fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Word(word) => match word.as_str() {
                "None" => "null".into(),
                "True" | "False" => word.to_lowercase(),
                _ if serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok() => word.clone(),
                _ => quoted(word),
            },
            Self::Text(text) => quoted(text),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.value.to_json()).collect::<Vec<_>>().join(","))
            }
            Self::Map(entries) => {
                let entries: Vec<String> = entries
                    .iter()
                    .map(|(key, item)| format!("{}:{}", quoted(key), item.value.to_json()))
                    .collect();
                format!("{{{}}}", entries.join(","))
            }
        }
    }
}

/// The cells of nine lists of nine cells, as most boards are. Those need none of the weighing in `as_board`.
fn nine_rows(items: &[Item]) -> Option<Vec<Mark>> {
    let mut marks = Vec::with_capacity(81);
    for row in <&[Item; 9]>::try_from(items).ok()? {
        let Value::List(cells) = &row.value else { return None };
        for cell in <&[Item; 9]>::try_from(&cells[..]).ok()? {
            marks.push(cell.value.as_cell()?);
        }
    }
    Some(marks)
}

/// Turns values into records. The first readable board settles the size of the rest.
#[derive(Clone, Debug)]
pub(super) struct Harvester {
    options: ReadOptions,
    context: Context,
    settled: bool,
    /// Records so far, which stands in for a line where there are none.
    count: u64,
}

impl Harvester {
    pub fn new(options: &ReadOptions) -> Result<Self, ReadError> {
        let context = Context::new(options.side().unwrap_or(9), options)
            .map_err(|error| ReadError::new(crate::format::ReadErrorKind::Damaged, None, error))?;
        Ok(Self { options: options.clone(), context, settled: options.side().is_some(), count: 0 })
    }

    /// Takes whatever boards a value holds, and passes over the rest.
    pub fn search(&mut self, item: &Item, records: &mut Records) {
        if item.value.holds_boards()
            || matches!(&item.value, Value::Map(entries) if entries.iter().any(|(key, _)| key == "puzzle"))
        {
            self.take(item, false, records);
        }
    }

    /// Takes a value that stands where a record should, so that anything else is malformed.
    pub fn record(&mut self, item: &Item, records: &mut Records) {
        self.take(item, true, records);
    }

    pub fn fault(&mut self, line: u64, cause: String, records: &mut Records) {
        self.push(Draft::new(line, Err(cause)), records);
    }

    /// Whether the value under this key is passed over when it holds many boards.
    pub fn skips(&self, key: &str) -> bool {
        self.options
            .column
            .as_ref()
            .map_or(names_solution(key), |wanted| names_solution(key) && key != wanted)
    }

    /// Whether a key says that its value is the puzzles, so that its neighbours are only facts about them.
    pub fn prefers(&self, key: &str) -> bool {
        self.options.column.as_ref().map_or(names_puzzle(key), |wanted| key == wanted)
    }

    fn take(&mut self, item: &Item, is_record: bool, records: &mut Records) {
        match &item.value {
            Value::Map(entries) => self.take_map(item.line, entries, is_record, records),
            Value::List(items) if !items.is_empty() && item.value.as_board().is_none() => {
                match self.as_tuple(items).filter(|_| is_record) {
                    Some(entries) => self.take_map(item.line, &entries, true, records),
                    None if items.len() == 1 => self.record(&items[0], records),
                    None if !item.value.holds_boards() => {
                        self.fault(item.line, "not a board".into(), records)
                    }
                    None => items.iter().for_each(|item| self.record(item, records)),
                }
            }
            value => {
                let draft = self.draft(item.line, value);
                self.push(draft, records);
            }
        }
    }

    /// A short list such as `(id, puzzle, solution)`, as a map.
    fn as_tuple(&mut self, items: &[Item]) -> Option<Vec<(String, Item)>> {
        let contents: Vec<Content> = items.iter().take(8).map(|item| self.content(&item.value)).collect();
        let count = |content| contents.iter().filter(|&&other| other == content).count();
        let puzzles: Vec<usize> = (0..contents.len())
            .filter(|&i| contents[i] != Content::Full && items[i].value.holds_boards())
            .collect();
        let flat = items.iter().all(|item| item.value.as_board().is_some() || !item.value.holds_boards());
        let one_puzzle = puzzles.len() == 1 && count(Content::Full) <= 1;
        let board = |content| {
            self.context
                .board(&items[contents.iter().position(|&c| c == content)?].value.as_board()?.ok()?)
                .ok()
        };
        let agree = board(Content::Unfinished).zip(board(Content::Full)).is_none_or(|(puzzle, full)| {
            let kept = puzzle.cells.iter().zip(&full.cells).filter(|(given, digit)| given == digit).count();
            2 * kept >= Grid::trusted(&self.context.rules, &puzzle.cells).givens()
        });
        let name = |i: usize| if puzzles == [i] { "puzzle".into() } else { format!("column{}", i + 1) };
        let named = || items.iter().enumerate().map(|(i, item)| (name(i), item.clone())).collect();
        (items.len() <= 8 && flat && one_puzzle && agree).then(named)
    }

    fn take_map(&mut self, line: u64, entries: &[(String, Item)], is_record: bool, records: &mut Records) {
        let contents: Vec<(&str, Content)> =
            entries.iter().map(|(key, item)| (key.as_str(), self.content(&item.value))).collect();
        let is_collection = |item: &Item| item.value.as_board().is_none() && item.value.holds_boards();
        let roles = match Roles::assign(&contents, self.options.column.as_deref()) {
            Ok(Some(roles)) if !is_collection(&entries[roles.puzzle].1) => roles,
            Ok(Some(roles)) => return self.take(&entries[roles.puzzle].1, false, records),
            Err(cause) if is_record => return self.fault(line, cause, records),
            // A wrapper around boards, or boards by name.
            _ => {
                let (before, named) =
                    (self.count, entries.iter().any(|(key, item)| self.prefers(key) && is_collection(item)));
                for (key, item) in entries {
                    if self.skips(key)
                        || !item.value.holds_boards()
                        || (named && !is_collection(item) && !self.prefers(key))
                    {
                    } else if is_collection(item) {
                        self.take(item, false, records);
                    } else {
                        let draft = Draft {
                            fields: vec![Field::new("id", key)],
                            ..self.draft(item.line, &item.value)
                        };
                        self.push(draft, records);
                    }
                }
                if is_record && self.count == before {
                    self.fault(line, "the record holds no puzzle".into(), records);
                }
                return;
            }
        };
        let marks = |index: usize| {
            entries[index]
                .1
                .value
                .as_board()
                .map(Result::unwrap_or_default)
                .filter(|_| entries[index].1.value.as_cell().is_none())
        };
        let mut draft = self.draft(line, &entries[roles.puzzle].1.value);
        (draft.solution, draft.map) = (roles.solution.and_then(marks), roles.regions.and_then(marks));
        let carried =
            entries.iter().enumerate().filter(|&(i, _)| self.options.keep_fields && !roles.includes(i));
        draft.fields.extend(carried.map(|(_, (key, item))| match &item.value {
            Value::Text(text) => Field::new(key, text),
            value => Field { name: key.clone(), text: value.to_json(), is_json: true },
        }));
        self.push(draft, records);
    }

    fn content(&mut self, value: &Value) -> Content {
        match (value.as_board(), value.as_cell()) {
            (_, Some(Mark::Empty)) => Content::Ruined,
            (Some(Ok(marks)), None) => {
                self.settle(&marks);
                match Content::of(&marks, &self.context) {
                    Content::Other if value.holds_boards() => Content::Ruined,
                    content => content,
                }
            }
            (Some(Err(_)), None) => Content::Ruined,
            _ => Content::Other,
        }
    }

    fn settle(&mut self, marks: &[Mark]) {
        if !self.settled
            && let Some(context) = side_for(marks.len()).and_then(|side| Context::new(side, &self.options).ok())
            // A string of small digits may be an id, or what is left of a larger puzzle; a clash gives it away.
            && context.board(marks).is_ok_and(|board| context.side >= 9 || Grid::trusted(&context.rules, &board.cells).givens() < marks.len() || Grid::trusted(&context.rules, &board.cells).clash().is_none())
        {
            (self.context, self.settled) = (context, true);
        }
    }

    fn draft(&mut self, line: u64, value: &Value) -> Draft {
        let board = value.as_board().unwrap_or_else(|| Err("not a board".into())).and_then(|marks| {
            self.settle(&marks);
            self.context.board(&marks).map_err(|cause| match value {
                Value::Text(text) | Value::Word(text) => diagnose(text, 0, self.context.side, cause),
                _ if marks.len() > Shape::MAX_SIDE && marks.len() != self.context.area() => {
                    format!("{cause} (as a row, it is over the limit of 49)")
                }
                _ => cause,
            })
        });
        Draft::new(line, board)
    }

    fn push(&mut self, draft: Draft, records: &mut Records) {
        self.count += 1;
        records.push(
            &self.context,
            Draft { line: if draft.line == 0 { self.count } else { draft.line }, ..draft },
        );
    }
}
