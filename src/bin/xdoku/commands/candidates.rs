//! `xdoku candidates`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use xdoku::format::write::Subject;
use xdoku::pipeline::{Pipeline, Problem, RunError};
use xdoku::task::{Convert, Converted};
use xdoku::{Cell, Grid};
use xdoku_files::write::write_csv_row;
use xdoku_sudoku::board::HouseKind;
use xdoku_sudoku::notation::draw::draw_matrix;

use crate::advice::{advice, describe};
use crate::args::ReadArgs;
use crate::input::Input;
use crate::output::Output;
use crate::report::say;
use crate::status::Status;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  xdoku candidates board.txt 3 5\n  xdoku candidates board.p1 0 0 answer.csv"
)]
pub struct Candidates {
    /// A file with one board, - for standard input, or the board itself
    file: PathBuf,
    /// From 0
    #[arg(allow_negative_numbers = true)]
    row: i64,
    /// From 0
    #[arg(id = "cell_column", value_name = "COLUMN", allow_negative_numbers = true)]
    column: i64,
    /// Write the candidates of every blank cell here
    #[arg(id = "answer_file", value_name = "ANSWER.csv")]
    answer: Option<PathBuf>,
    /// Accepted, as by every command; there is no summary to drop
    #[arg(short, long)]
    quiet: bool,
    /// Answer under the rules that were read, whatever the record's text or drawings may add
    #[arg(long, help_heading = "Input")]
    as_read: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl Candidates {
    pub fn run(&self) -> Result<Status> {
        let input = Input::new(&self.file);
        let (line, board) = self.only_board(&input)?;
        let shape = board.shape();
        let inside = |what, index: i64, side: usize| {
            let outside =
                || anyhow!("{what} {index} is outside the board, whose {what}s count from 0 to {}", side - 1);
            usize::try_from(index).ok().filter(|&index| index < side).ok_or_else(outside)
        };
        let (row, column) =
            (inside("row", self.row, shape.rows())?, inside("column", self.column, shape.columns())?);
        let Some(cell) = shape.index_of(Cell::new(row, column)) else {
            bail!("({row}, {column}) is outside the grids of {}", shape.description());
        };
        if let Some(clash) = Problem::clash_in(&board) {
            say(format_args!("{}:{line}: {}", input.name, describe(&clash)));
            return Ok(Status::Negative);
        }

        let mut text = Vec::new();
        draw_matrix(&mut text, &board);
        for house in board.rules().houses().iter().filter(|house| house.cells().contains(&cell)) {
            let name = match house.kind() {
                HouseKind::Row => format!("row {row}"),
                HouseKind::Column => format!("column {column}"),
                HouseKind::Block => "square".into(),
                _ => continue,
            };
            writeln!(
                text,
                "{name}: {:?}",
                house.cells().iter().map(|&cell| board.cells()[cell]).collect::<Vec<_>>()
            )?;
        }
        writeln!(text, "({row}, {column}) {:?}", board.candidates(row, column))?;
        if let Some(path) = &self.answer {
            let mut table = b"row,column,numbers\n".to_vec();
            for cell in
                (0..shape.area()).filter(|&index| board.cells()[index] == 0).map(|index| shape.cell(index))
            {
                let numbers = format!("{:?}", board.candidates(cell.row(), cell.column()));
                write_csv_row(&mut table, [cell.row().to_string(), cell.column().to_string(), numbers]);
            }
            Output::write_whole(Some(path), &table)?;
        }
        Output::write_whole(None, &text).map(|()| Status::Positive)
    }

    fn only_board(&self, input: &Input) -> Result<(u64, Grid<'static>)> {
        let mut reader = input.open(&self.read.options()?).map_err(|error| input.locate(&error))?;
        let keep = |subject: &Subject, _: Result<Converted, xdoku::Verdict>| {
            let record = subject.record();
            let puzzle = record.puzzle().map(Grid::into_owned);
            (record.line(), puzzle.map_err(|cause| format!("{cause}{}", advice(record.remedy()))))
        };
        let mut board = None;
        let take = |(line, puzzle): (u64, Result<Grid<'static>, String>)| {
            let puzzle = puzzle.map_err(|cause| anyhow!("{}:{line}: {cause}", input.name))?;
            if board.replace((line, puzzle)).is_some() {
                bail!("{}:{line}: a second board, but candidates works on one", input.name);
            }
            Ok(())
        };
        let pipeline = Pipeline::default().with_threads(1).with_as_read(self.as_read);
        pipeline.for_each(&mut reader, &Convert, keep, take).map_err(|error| match error {
            RunError::Source(error) => input.locate(&error),
            RunError::Sink(error) => error,
            error => anyhow!("{}: {error}", input.name),
        })?;
        board.ok_or_else(|| anyhow!("{}: no puzzles found", input.name))
    }
}
