//! Boards as NumPy arrays of bytes, N×side×side: one in an `.npy`, or `puzzles` and `solutions` in an `.npz`.

use std::io::{self, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::layout::Assembler;
use super::spool::Spool;
use super::{Finding, Format, Schema, Subject};
use xdoku_sudoku::board::{Grid, RuleFamily, Shape};

/// Fills the puzzle of a malformed record, which so keeps its row and can't pass for an empty board.
const MALFORMED: u8 = 255;

/// Appends the side and then the record's board for each array, or a lone 0 if it is malformed. Returns a part of
/// its rules that arrays can't hold.
pub(super) fn encode(
    format: Format,
    schema: Schema,
    subject: &Subject,
    finding: &Finding,
    out: &mut Vec<u8>,
) -> Option<&'static str> {
    let Some(puzzle) = finding.puzzle().or_else(|| subject.puzzle().ok()) else {
        out.push(0);
        return None;
    };
    out.push(puzzle.shape().side() as u8);
    for &part in Part::all(format, schema) {
        let stored = || subject.answer_board().filter(|_| schema.keeps_solution());
        match part {
            Part::Puzzles => out.extend_from_slice(puzzle.cells()),
            Part::Solutions => match finding.solution().or_else(stored) {
                Some(solution) => out.extend_from_slice(solution.cells()),
                None => out.resize(out.len() + puzzle.cells().len(), 0),
            },
        }
    }
    lost_rules(&puzzle).filter(|_| Part::all(format, schema).contains(&Part::Puzzles))
}

/// Whether zeros stand for a stored answer that should have passed through.
pub(super) fn loses_answer(schema: Schema, subject: &Subject, finding: &Finding) -> bool {
    schema.keeps_solution()
        && subject.index().is_ok()
        && subject.has_answer()
        && finding.solution().or_else(|| subject.answer_board()).is_none()
}

fn lost_rules(puzzle: &Grid) -> Option<&'static str> {
    let (rules, shape) = (puzzle.rules(), puzzle.shape());
    match rules.family() {
        RuleFamily::Constrained(_) => Some("constraints"),
        _ if puzzle.has_pencil_marks() => Some("pencil marks"),
        _ if rules.is_classic() => None,
        _ if rules.is_jigsaw() => Some("regions"),
        _ if Shape::with_side(shape.side()) != Ok(shape) => Some("shape of the blocks"),
        RuleFamily::Plain | RuleFamily::Houses => {
            (shape.side() == 9 || rules.houses().len() > 3 * shape.side()).then_some("variant")
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Puzzles,
    Solutions,
}

impl Part {
    fn all(format: Format, schema: Schema) -> &'static [Self] {
        match format {
            Format::Npz => &[Self::Puzzles, Self::Solutions],
            _ if schema.is_of_solutions() => &[Self::Solutions],
            _ => &[Self::Puzzles],
        }
    }
}

/// Holds the boards back, since a header must count them.
pub(super) struct Arrays {
    parts: Vec<(Part, Spool)>,
    /// Unknown until a record is readable. The rows before that one are not in `parts` yet.
    side: Option<usize>,
    rows: u64,
}

impl Arrays {
    pub fn new(format: Format, schema: Schema) -> Self {
        Self {
            parts: Part::all(format, schema).iter().map(|&part| (part, Spool::new())).collect(),
            side: None,
            rows: 0,
        }
    }

    fn settle_side(&mut self, first: usize) -> io::Result<usize> {
        if self.side.is_none() {
            for (part, held) in &mut self.parts {
                io::copy(&mut io::repeat(filler(*part)).take(self.rows * (first * first) as u64), held)?;
            }
        }
        Ok(*self.side.get_or_insert(first))
    }
}

fn filler(part: Part) -> u8 {
    if part == Part::Puzzles { MALFORMED } else { 0 }
}

impl Assembler for Arrays {
    fn start(&mut self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn push(&mut self, mut records: &[u8], _: &mut dyn Write) -> io::Result<()> {
        let mut boards = vec![Vec::new(); self.parts.len()];
        while let Some(own) = records.split_off_first().map(|&side| usize::from(side)) {
            if own > 0 && self.settle_side(own)? != own {
                let row = self.rows + 1;
                let cause = format!("an array has boards of one size, but that of row {row} is {own}×{own}");
                return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
            }
            let area = self.side.unwrap_or(0).pow(2);
            for (cells, (part, _)) in boards.iter_mut().zip(&self.parts) {
                match own {
                    0 => cells.resize(cells.len() + area, filler(*part)),
                    _ => cells.extend_from_slice(records.split_off(..area).unwrap_or_default()),
                }
            }
            self.rows += 1;
        }
        boards.iter().zip(&mut self.parts).try_for_each(|(cells, (_, held))| held.write_all(cells))
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let side = self.settle_side(Shape::CLASSIC.side())?;
        let (header, bytes) = (header(self.rows, side), self.rows * (side * side) as u64);
        let write = |held: &mut Spool, out: &mut dyn Write| {
            out.write_all(&header)?;
            io::copy(&mut held.read_back()?, out).map(drop)
        };
        let [(_, puzzles), (_, solutions)] = &mut self.parts[..] else {
            return write(&mut self.parts[0].1, out);
        };
        // As `numpy.savez` does it, but with no date, so that every run gives the same bytes.
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .last_modified_time(DateTime::default())
            .large_file(bytes >= 1 << 31);
        let mut archive = ZipWriter::new_stream(out);
        for (name, held) in [("puzzles.npy", puzzles), ("solutions.npy", solutions)] {
            archive.start_file(name, options)?;
            write(held, &mut archive)?;
        }
        Ok(archive.finish().map(drop)?)
    }
}

/// Version 1.0, padded to 128 bytes so that the elements are aligned.
fn header(rows: u64, side: usize) -> Vec<u8> {
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {side}, {side}), }}");
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{fields:117}\n").as_bytes()].concat()
}
