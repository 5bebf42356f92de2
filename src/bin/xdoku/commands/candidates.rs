//! `xdoku candidates`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use xdoku::Grid;
use xdoku::batch::{Feed, Fill};
use xdoku::format::write::write_csv_row;
use xdoku::format::{Chunk, draw_matrix};
use xdoku::pipeline::Problem;

use crate::advice::advice;
use crate::args::ReadArgs;
use crate::console::describe;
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
    #[command(flatten)]
    read: ReadArgs,
}

impl Candidates {
    pub fn run(&self) -> Result<Status> {
        let input = Input::new(&self.file);
        let (line, board) = self.only_board(&input)?;
        let (shape, side) = (board.shape(), board.shape().side());
        let inside = |what, index: i64| {
            let outside =
                || anyhow!("{what} {index} is outside the board, whose {what}s count from 0 to {}", side - 1);
            usize::try_from(index).ok().filter(|&index| index < side).ok_or_else(outside)
        };
        let (row, column) = (inside("row", self.row)?, inside("column", self.column)?);
        if let Some(clash) = Problem::clash_in(&board) {
            say(format_args!("{}:{line}: {}", input.name, describe(&clash)));
            return Ok(Status::Negative);
        }

        let mut text = Vec::new();
        draw_matrix(&mut text, &board);
        let houses =
            board.rules().houses().iter().filter(|house| house.cells().contains(&(row * side + column)));
        for (name, house) in
            [format!("row {row}"), format!("column {column}"), "square".into()].iter().zip(houses)
        {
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
        let (mut chunk, mut board) = (Chunk::default(), None);
        while reader.fill(&mut chunk, 2, true).map_err(|error| input.locate(&error))? != Fill::Ended {
            for record in chunk.records().iter() {
                let puzzle = record.puzzle().map_err(|cause| {
                    anyhow!("{}:{}: {cause}{}", input.name, record.line(), advice(record.remedy()))
                })?;
                if let Some(warning) = record.doubt() {
                    say(format_args!("{}:{}: warning: {warning}", input.name, record.line()));
                }
                if board.replace((record.line(), puzzle.into_owned())).is_some() {
                    bail!("{}:{}: a second board, but candidates works on one", input.name, record.line());
                }
            }
        }
        board.ok_or_else(|| anyhow!("{}: no puzzles found", input.name))
    }
}
