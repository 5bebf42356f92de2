//! What a question's output looks like, whatever the input.

use super::format::Format;

/// What a [`Column`] holds, for containers that must know before the first value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    /// [`Value::Text`](super::Value::Text) or [`Value::Place`](super::Value::Place).
    Text,
    /// [`Value::Number`](super::Value::Number) or [`Value::AtLeast`](super::Value::AtLeast).
    Number,
    /// [`Value::Board`](super::Value::Board) or [`Value::Form`](super::Value::Form), or text where there is no board.
    Board,
    /// [`Value::Cells`](super::Value::Cells).
    Cells,
    /// [`Value::Tenths`](super::Value::Tenths).
    Tenths,
    /// [`Value::Json`](super::Value::Json).
    Json,
}

/// One of a question's own columns, which follow `puzzle`, `verdict` and `solution`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    name: &'static str,
    kind: ColumnKind,
}

impl Column {
    /// A column of this name and kind.
    pub const fn new(name: &'static str, kind: ColumnKind) -> Self {
        Self { name, kind }
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it holds.
    pub fn kind(self) -> ColumnKind {
        self.kind
    }
}

/// What a question's output is to its input. That settles the formats, and whose the `solution` column is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An answer for each record. A stored `solution` makes way for ours.
    Answer,
    /// Words about some records and their stored answers, with no board to draw.
    Report,
    /// Some of the records, each with its own `solution`.
    Filter,
    /// Every record, with its own `solution`.
    Convert,
    /// Another puzzle for each record. The old one is kept as `input_puzzle`.
    Rewrite,
    /// Other puzzles for each record, with other solutions. The old ones get the prefix `input_`.
    Transform,
    /// New puzzles.
    Make,
}

/// What a question's output looks like, whatever the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schema {
    role: Role,
    columns: &'static [Column],
    has_verdict: bool,
    is_of_solutions: bool,
    grades_answers: bool,
    is_printable: bool,
    has_new_maps: bool,
    is_sparse: bool,
}

impl Schema {
    /// Output with `puzzle`, `verdict` and `solution`, and then these columns.
    pub const fn new(role: Role, columns: &'static [Column]) -> Self {
        Self {
            role,
            columns,
            has_verdict: true,
            is_of_solutions: false,
            grades_answers: false,
            is_printable: !matches!(role, Role::Answer | Role::Report) || columns.is_empty(),
            has_new_maps: false,
            is_sparse: matches!(role, Role::Filter | Role::Report),
        }
    }

    /// The same for a question that judges nothing, and so leaves the `verdict` column to the input.
    #[must_use]
    pub const fn without_verdict(self) -> Self {
        Self { has_verdict: false, ..self }
    }

    /// The same for a question whose answer is the solution, so that a lone array holds that and not the puzzle.
    pub const fn of_solutions(self) -> Self {
        Self { is_of_solutions: true, ..self }
    }

    pub(super) fn is_of_solutions(self) -> bool {
        self.is_of_solutions
    }

    /// The same for a question about a model's answers, which the reader must keep whatever the format.
    #[must_use]
    pub const fn grading_answers(self) -> Self {
        Self { grades_answers: true, ..self }
    }

    /// Whether a record's answer is a model's, and so proves nothing about its puzzle.
    pub fn grades_answers(self) -> bool {
        self.grades_answers
    }

    /// The same for a question whose columns a printed page shows in its own way, as it does a rating by its grade.
    #[must_use]
    pub const fn printable(self) -> Self {
        Self { is_printable: true, ..self }
    }

    /// Says whether each puzzle is a jigsaw with a map of its own, which a header must make room for.
    pub const fn with_new_maps(self, has_new_maps: bool) -> Self {
        Self { has_new_maps, ..self }
    }

    pub(super) fn has_new_maps(self) -> bool {
        self.has_new_maps
    }

    /// The same for a question that may write nothing about a record, as a filter does.
    pub const fn sparse(self) -> Self {
        Self { is_sparse: true, ..self }
    }

    /// What the output is to the input.
    pub fn role(self) -> Role {
        self.role
    }

    /// The question's own columns.
    pub fn columns(self) -> &'static [Column] {
        self.columns
    }

    /// Whether the question gives a verdict of its own.
    pub fn has_verdict(self) -> bool {
        self.has_verdict
    }

    /// Whether the output can take this format.
    pub fn allows(self, format: Format) -> bool {
        match format {
            Format::Same => self.role == Role::Filter,
            Format::Cnf | Format::Dlx => matches!(self.role, Role::Convert | Role::Make),
            Format::Fpuzzles | Format::FpuzzlesLink => self.is_of_solutions || self.writes_puzzles(),
            Format::Html | Format::Svg => self.is_printable && self.role != Role::Report,
            Format::Grid | Format::Matrix => self.role != Role::Report,
            Format::Parquet => cfg!(feature = "parquet"),
            Format::Npz => cfg!(feature = "numpy") && self.role != Role::Report,
            Format::Npy => {
                // It holds only boards, so an answer that is in its columns would be lost whole.
                let is_in_columns = self.role == Role::Answer && !self.columns.is_empty();
                cfg!(feature = "numpy") && self.role != Role::Report && !is_in_columns
            }
            _ => true,
        }
    }

    /// Whether shards in this format can be joined. A shard can't know whether those before it left every record
    /// out, so nothing may stand between records then.
    pub fn allows_shards(self, format: Format) -> bool {
        format != Format::Same
            && !format.is_binary()
            && !format.is_printed()
            && !format.is_export()
            && (!self.is_sparse || format.joint().is_empty())
    }

    /// Whether a format without fields shows puzzles, and not answers about them.
    pub(crate) fn writes_puzzles(self) -> bool {
        !matches!(self.role, Role::Answer | Role::Report)
    }

    /// Whether the records pass through, so that a stored `solution` keeps its column.
    pub(super) fn keeps_solution(self) -> bool {
        matches!(self.role, Role::Filter | Role::Convert | Role::Rewrite)
    }
}
