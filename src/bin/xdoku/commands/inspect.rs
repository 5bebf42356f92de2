//! `xdoku inspect`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use xdoku::format::{Reader, Record};
use xdoku::{Grid, Symbols};
use xdoku_files::write::printable;
use xdoku_sudoku::notation::draw::draw_line;
use xdoku_sudoku::notation::rules_text::rules_text;

use crate::advice::advice;
use crate::args::ReadArgs;
use crate::input::Input;
use crate::output::Output;
use crate::status::Status;

/// A longer field is cut short.
const MAX_SHOWN: usize = 100;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  xdoku inspect train.jsonl\n  xdoku inspect pairs.csv --column start --answer end"
)]
pub struct Inspect {
    /// A file, - for standard input, or a puzzle itself
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Accepted, as by every command; there is no summary to drop
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl Inspect {
    pub fn run(&self) -> Result<Status> {
        let (input, mut options) = (Input::new(&self.file), self.read.options()?);
        options.keep_fields = true;
        let reader = input.open(&options).map_err(|error| input.locate(&error))?;
        let mut text = describe_plan(&reader)?;
        if let Some(first) = reader.sample().iter().next() {
            describe_record(&mut text, first)?;
        }
        Output::write_whole(None, text.as_bytes()).map(|()| Status::Positive)
    }
}

fn describe_plan(reader: &Reader) -> Result<String> {
    let (plan, mut text) = (reader.plan(), String::new());
    let (shape, records) = (plan.rules().shape(), || reader.sample().iter());
    let answer =
        plan.answer_name().or_else(|| records().find_map(|record| Some(record.answer_field()?.name())));
    // Text beside a puzzle on its line is named only in the records.
    let mut names: Vec<&str> = plan.field_names().collect();
    for field in records().flat_map(|record| record.fields()).filter(|_| plan.field_names().next().is_none())
    {
        names.extend((!names.contains(&field.name())).then_some(field.name()));
    }
    writeln!(text, "layout: {}", plan.format().name())?;
    writeln!(text, "size: {}, blocks of {shape}", shape.layout())?;
    writeln!(
        text,
        "symbols: {}",
        (1..=shape.side() as u8).map(|digit| plan.symbols().symbol(digit)).collect::<String>()
    )?;
    writeln!(text, "puzzle: {}", shown(plan.puzzle_name().unwrap_or("(no field)")))?;
    writeln!(text, "answer: {}", shown(answer.unwrap_or("(none)")))?;
    let names: Vec<String> = names.into_iter().map(shown).collect();
    writeln!(text, "fields: {}", if names.is_empty() { "(none)".into() } else { names.join(", ") })?;
    Ok(text)
}

fn describe_record(text: &mut String, record: Record) -> Result<()> {
    writeln!(text, "first record, at line {}:", record.line())?;
    match record.puzzle() {
        Err(cause) => writeln!(text, "  malformed: {}{}", printable(cause), advice(record.remedy()))?,
        Ok(puzzle) => {
            writeln!(text, "  puzzle = {}", line_of(&puzzle, record.symbols()))?;
            let rules = rules_text(puzzle.rules(), &Symbols::default());
            if !rules.is_empty() {
                writeln!(text, "  rules = {rules}")?;
            }
            if let Some(warning) = record.doubt() {
                writeln!(text, "  warning: {}", printable(warning))?;
            }
            match xdoku_files::record::Subject::from(record)
                .stored_answer()
                .map(|digits| Grid::new(puzzle.rules(), digits))
            {
                Some(Ok(answer)) => writeln!(text, "  answer = {}", line_of(&answer, record.symbols()))?,
                Some(Err(_)) => writeln!(text, "  answer = (unreadable)")?,
                None => {}
            }
        }
    }
    for field in record.fields() {
        writeln!(text, "  {} = {}", shown(field.name()), shown(field.text()))?;
    }
    Ok(())
}

fn line_of(grid: &Grid, symbols: &Symbols) -> String {
    let mut line = Vec::new();
    draw_line(&mut line, grid, symbols);
    String::from_utf8_lossy(&line).into()
}

fn shown(text: &str) -> String {
    let (start, rest) = text.split_at(text.char_indices().nth(MAX_SHOWN).map_or(text.len(), |(end, _)| end));
    printable(start).into_owned() + if rest.is_empty() { "" } else { "…" }
}
