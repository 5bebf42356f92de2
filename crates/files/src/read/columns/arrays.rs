//! NumPy arrays as columns: which axis counts the records, and which arrays belong together.

use std::sync::Arc;

use super::block::{Block, Columns, Head, rows_in_block};
use super::npy::{Array, Element, subject};
use crate::read::bytes::unpack::Stream;
use crate::read::error::ReadErrorKind::{Ambiguous, NoPuzzles};
use crate::read::error::{ReadError, Remedy};
use crate::read::options::ReadOptions;
use crate::read::rows::row::Value;
use crate::read::rows::rule_fields::Bearing;
use crate::record::FieldType;
use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::cells::side_for;

/// An array with no more elements than this, and no row for each record, is a field of them all.
const MAX_SHARED: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

/// How an array divides into records.
#[derive(Clone, Debug)]
struct Form {
    rows: usize,
    /// The fields in a row, such as a puzzle and its solution.
    fields: usize,
    /// The shape of a field.
    shape: Vec<usize>,
}

impl Form {
    fn new(rows: usize, fields: usize, shape: &[usize]) -> Self {
        Self { rows, fields, shape: shape.into() }
    }

    /// That of an array that could hold boards. `first` is its first few numbers.
    fn of_boards(array: &Array, first: &[f64], options: &ReadOptions) -> Option<Self> {
        let is_side = |side| Shape::with_side(side).is_ok();
        let asked = options.notation().shape;
        let is_board = |shape: &[usize]| match *shape {
            [area] if asked.is_some_and(|asked| asked.area() == area) => true,
            [rows, columns] if asked.is_some_and(|asked| asked.layout().size() == (rows, columns)) => true,
            [area] => side_for(area).is_some() || options.side().is_some_and(|side| side * side == area),
            [rows, columns] => rows == columns && is_side(rows),
            _ => false,
        };
        // Sixteen rows of sixteen are one board, unless they go no higher than 4.
        let is_one_board = |side: usize| match options.side() {
            Some(asked) => asked == side,
            None => side_for(side).is_none_or(|small| first.iter().any(|&number| number > small as f64)),
        };
        let shape = without_unit_axes(&array.shape);
        Some(match (array.element.characters().filter(|&count| count > 2), &shape[..]) {
            (Some(count), &[rows]) if count == rows && count < 16 => Self::new(1, 1, &shape),
            (Some(count), &[rows, side]) if count == side && count < 16 => Self::new(rows, 1, &[side]),
            (Some(..16), _) => return None,
            (Some(_), []) => Self::new(1, 1, &[]),
            (Some(_), &[rows]) => Self::new(rows, 1, &[]),
            (Some(_), &[rows, fields @ 1..=64]) => Self::new(rows, fields, &[]),
            (Some(_), _) => return None,
            (None, [_]) if is_board(&shape) => Self::new(1, 1, &shape),
            (None, &[side, _]) if is_board(&shape) && is_one_board(side) => Self::new(1, 1, &shape),
            (None, [rows, board @ ..]) if is_board(board) => Self::new(*rows, 1, board),
            (None, [rows, 2, board @ ..]) if is_board(board) => Self::new(*rows, 2, board),
            (None, &[rows, both]) if both % 2 == 0 && is_board(&[both / 2]) => {
                Self::new(rows, 2, &[both / 2])
            }
            (None, _) => return None,
        })
    }

    fn elements_in_field(&self) -> usize {
        self.shape.iter().product()
    }
}

/// Axes of length 1, such as a network's one channel, say nothing. The first may count the records.
fn without_unit_axes(shape: &[usize]) -> Vec<usize> {
    shape
        .iter()
        .enumerate()
        .filter(|&(axis, &count)| axis == 0 || count != 1)
        .map(|(_, &count)| count)
        .collect()
}

/// Whether it has a zero or a one for each digit of each cell, alone or in each row.
fn is_one_hot(shape: &[usize], first: &[f64]) -> bool {
    let is_cube = |shape: &[usize]| {
        let count = shape.iter().fold(1_usize, |product, &count| product.saturating_mul(count));
        (Shape::MIN_SIDE..=Shape::MAX_SIDE)
            .any(|side| [side, side + 1].map(|depth| side * side * depth).contains(&count))
    };
    let is_one_board = shape.len() == 3 && shape[0] == shape[1] && is_cube(shape);
    (is_one_board || is_cube(shape.get(1..).unwrap_or_default()))
        && first.contains(&1.0)
        && first.iter().all(|&number| number == 0.0 || number == 1.0)
}

fn described(array: &Array) -> String {
    let shape: Vec<String> = array.shape.iter().map(usize::to_string).collect();
    format!("{} is an array of shape ({})", subject(&array.name), shape.join(", "))
}

/// Opens the arrays of an `.npz`. One of a type that is not read is passed over if it holds no puzzles and no rules,
/// and either no field is kept or the caller has chosen among the arrays.
pub fn open_all(streams: Vec<(&str, Stream)>, options: &ReadOptions) -> Result<Vec<Array>, ReadError> {
    let count = streams.len();
    let mut arrays = Vec::new();
    for (name, stream) in streams {
        let is_asked = [&options.column, &options.answer].into_iter().flatten().any(|asked| asked == name);
        let is_aside = count > 1 && !is_asked && Bearing::of(name) == Bearing::None;
        match Array::open(name, stream) {
            Err(error)
                if error.kind() == NoPuzzles
                    && is_aside
                    && (options.column.is_some() || !options.keep_fields) => {}
            opened => arrays.push(opened?),
        }
    }
    Ok(arrays)
}

struct Member {
    array: Array,
    form: Form,
    /// All of it, if it is a field of every record.
    shared: Option<Arc<Vec<u8>>>,
}

pub struct Arrays {
    members: Vec<Member>,
    rows: usize,
    next_row: usize,
}

impl Arrays {
    pub fn new(arrays: Vec<Array>, options: &ReadOptions) -> Result<Self, ReadError> {
        let is_asked = |array: &Array| {
            options.column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&array.name))
        };
        let (is_one_asked, mut judged) = (arrays.iter().any(is_asked), Vec::new());
        for mut array in arrays {
            let first =
                if array.element.characters() > Some(2) { Vec::new() } else { array.peek(MAX_SHARED)? };
            if is_one_hot(&array.shape, &first) && (is_asked(&array) || !is_one_asked) {
                let cause =
                    "with one-hot boards, which are not read: save their digits, as argmax gives them";
                return Err(ReadError::new(NoPuzzles, None, format!("{} {cause}", described(&array))));
            }
            judged.push((Form::of_boards(&array, &first, options), array));
        }
        let with_boards = judged.iter().filter_map(|(form, array)| Some((form.as_ref()?.rows, array)));
        let Some((rows, main)) = with_boards.min_by_key(|&(rows, array)| (!is_asked(array), rows == 1))
        else {
            let found: Vec<String> = judged.iter().take(8).map(|(_, array)| described(array)).collect();
            let wanted = "boards are N×side×side, N×area or strings";
            return Err(ReadError::new(
                NoPuzzles,
                None,
                format!("no puzzles found: {}; {wanted}", found.join(", ")),
            ));
        };
        let (main, mut members) = (described(main), Vec::new());
        for (boards, mut array) in judged {
            let elements = array.shape.iter().fold(1_usize, |product, &count| product.saturating_mul(count));
            let (form, shared) = match boards {
                Some(form) if form.rows == rows => (form, None),
                _ if array.shape.first() == Some(&rows) => (Form::new(rows, 1, &array.shape[1..]), None),
                form if form.as_ref().is_none_or(|form| form.rows == 1)
                    && elements <= MAX_SHARED
                    && elements * array.element.bytes <= 1 << 20 =>
                {
                    (Form::new(1, 1, &array.shape), Some(Arc::new(array.read(elements, 1)?)))
                }
                // It belongs to another set, as `x_train` does beside `x_test`.
                _ if is_one_asked => continue,
                _ => {
                    let cause = format!("the arrays differ in length: {main}, and {}", described(&array));
                    return Err(ReadError::new(Ambiguous, None, cause).with_remedy(Remedy::NameColumn));
                }
            };
            members.push(Member { array, form, shared });
        }
        Ok(Self { members, rows, next_row: 0 })
    }
}

impl Columns for Arrays {
    fn heads(&self) -> Vec<Head> {
        let head = |Member { array, form, .. }: &Member, field: usize| Head {
            name: match (form.fields, array.name.as_str()) {
                (1, name) => name.into(),
                (_, "") => format!("column{}", field + 1),
                (_, name) => format!("{name}{}", field + 1),
            },
            field_type: Some(FieldType { scalar: array.element.scalar(), depth: form.shape.len() }),
            inner_names: Vec::new(),
            is_bulky: false,
        };
        self.members
            .iter()
            .flat_map(|member| (0..member.form.fields).map(move |field| head(member, field)))
            .collect()
    }

    fn rows(&self) -> u64 {
        self.rows as u64
    }

    fn next_block(&mut self, _: &[bool]) -> Result<Option<Arc<dyn Block>>, ReadError> {
        if self.next_row == self.rows {
            return self.members.iter_mut().try_for_each(|member| member.array.check_end()).map(|()| None);
        }
        let field_bytes = |member: &Member| member.form.elements_in_field() * member.array.element.bytes;
        let row_bytes =
            self.members.iter().map(|member| (member.form.fields * field_bytes(member)) as u64).sum();
        let (rows, mut columns) =
            ((self.rows - self.next_row).min(rows_in_block(row_bytes) as usize), Vec::new());
        for member in &mut self.members {
            let (size, form) = (field_bytes(member), &member.form);
            let (bytes, stride) = match &member.shared {
                Some(bytes) => (bytes.clone(), 0),
                None => {
                    let count = rows * form.fields * form.elements_in_field();
                    (Arc::new(member.array.read(count, self.next_row as u64 + 1)?), form.fields * size)
                }
            };
            columns.extend((0..form.fields).map(|field| Column {
                bytes: bytes.clone(),
                start: field * size,
                size,
                stride,
                element: member.array.element,
                shape: form.shape.clone(),
            }));
        }
        self.next_row += rows;
        Ok(Some(Arc::new(Rows { rows, columns })))
    }
}

#[derive(Debug)]
struct Column {
    bytes: Arc<Vec<u8>>,
    start: usize,
    size: usize,
    stride: usize,
    element: Element,
    shape: Vec<usize>,
}

impl Column {
    fn bytes(&self, row: usize) -> &[u8] {
        &self.bytes[self.start + row * self.stride..][..self.size]
    }
}

#[derive(Debug)]
struct Rows {
    rows: usize,
    columns: Vec<Column>,
}

impl Block for Rows {
    fn rows(&self) -> usize {
        self.rows
    }

    fn value(&self, row: usize, column: usize) -> Option<Value<'_>> {
        let column = &self.columns[column];
        Some(column.element.value(column.bytes(row), &column.shape))
    }
}
