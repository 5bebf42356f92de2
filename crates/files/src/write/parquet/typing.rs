//! The search for a type that holds every value of a column exactly.

use xdoku_sudoku::board::Shape;

use super::column::{Column, Storage};
use crate::record::{FieldType, Scalar};
use crate::write::cells::{CellKind, Cells};
use crate::write::header::Stated;
use crate::write::schema::ColumnKind;

/// JSON values get a type if they are scalars in at most so many levels of lists.
const MAX_DEPTH: usize = 2;

pub struct Typing {
    stated: Stated,
    /// The types that hold every value so far, the best first.
    candidates: Vec<Column>,
    has_values: bool,
    /// Whether some value is more than text.
    has_json: bool,
    /// Whether it is our own column of boards, or its first value looks like one.
    pub holds_boards: bool,
}

impl Typing {
    pub fn new(stated: Stated) -> Self {
        let scalars = [Scalar::INTEGER, Scalar::Double, Scalar::Bool, Scalar::Text];
        let of_json = (0..=MAX_DEPTH).flat_map(|depth| scalars.map(|scalar| FieldType { scalar, depth }));
        let types: Vec<FieldType> = match stated {
            Stated::Ours(ColumnKind::Number) => vec![FieldType { scalar: Scalar::INTEGER, depth: 0 }],
            Stated::Ours(ColumnKind::Tenths) => vec![FieldType { scalar: Scalar::Double, depth: 0 }],
            Stated::Ours(_) | Stated::Carried(Some(FieldType::TEXT)) => Vec::new(),
            Stated::Carried(own) => {
                own.into_iter().chain(of_json.filter(|&other| other != FieldType::TEXT)).collect()
            }
        };
        let candidates =
            types.into_iter().map(|field_type| Column::new(Storage::Typed(field_type))).collect();
        let holds_boards = stated == Stated::Ours(ColumnKind::Board);
        Self { stated, candidates, has_values: false, has_json: false, holds_boards }
    }

    pub fn learn(&mut self, cells: &Cells) {
        for (kind, bytes) in cells.iter().filter(|&(kind, _)| kind != CellKind::Missing) {
            if !std::mem::replace(&mut self.has_values, true) {
                let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
                self.holds_boards |= bytes.len() >= Shape::CLASSIC.area() && bytes.iter().all(is_cell);
            }
            self.has_json |= kind == CellKind::Json;
            if !self.candidates.is_empty() {
                self.candidates.retain_mut(|candidate| candidate.could_hold(kind, bytes));
            }
        }
    }

    /// An empty column of the best type.
    pub fn column(&self) -> Column {
        let best =
            self.candidates.first().filter(|_| self.has_values || self.stated != Stated::Carried(None));
        Column::new(match (best, self.stated) {
            (Some(best), _) => best.storage,
            (None, Stated::Ours(ColumnKind::Json)) => Storage::Json,
            (None, Stated::Carried(_)) if self.has_json => Storage::Json,
            (None, _) => Storage::Typed(FieldType::TEXT),
        })
    }
}
