//! Records in each output format.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
use xdoku::format::{
    Field, Record, draw_bordered, draw_line, draw_matrix, draw_regions, write_cnf, write_dlx,
};
use xdoku::{Grid, Rules, Symbols};

use crate::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line for each puzzle
    Line,
    /// The bordered board
    Grid,
    /// Rows of numbers, 0 for blank
    Matrix,
    /// A table with the puzzle, verdict and solution, and the input's own fields
    Csv,
    /// The same, as a JSON object on each line
    Jsonl,
    /// DIMACS clauses (convert only)
    Cnf,
    /// Knuth's exact-cover text (convert only)
    Dlx,
}

impl Format {
    /// The one that a file's extension asks for, under any compression.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_ascii_lowercase();
        match name.trim_end_matches(".gz").trim_end_matches(".zst").rsplit_once('.')?.1 {
            "json" | "ndjson" => Some(Self::Jsonl),
            extension => Self::from_str(extension, false).ok(),
        }
    }

    pub fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }

    pub fn is_export(self) -> bool {
        matches!(self, Self::Cnf | Self::Dlx)
    }
}

/// The record that an answer is about.
#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub puzzle: Option<Grid<'a>>,
    pub symbols: Cow<'a, Symbols>,
    pub fields: Cow<'a, [Field]>,
    pub brought_map: bool,
}

impl<'a> From<Record<'a>> for Subject<'a> {
    #[inline]
    fn from(record: Record<'a>) -> Self {
        let (symbols, fields) = (Cow::Borrowed(record.symbols()), Cow::Borrowed(record.fields()));
        Self { puzzle: record.puzzle().ok(), symbols, fields, brought_map: record.brought_map() }
    }
}

impl Subject<'_> {
    pub fn into_owned(self) -> Subject<'static> {
        Subject {
            puzzle: self.puzzle.map(Grid::into_owned),
            symbols: Cow::Owned(self.symbols.into_owned()),
            fields: Cow::Owned(self.fields.into_owned()),
            brought_map: self.brought_map,
        }
    }

    pub fn line_of(&self, grid: &Grid) -> String {
        let mut line = Vec::new();
        draw_line(&mut line, grid, &self.symbols);
        String::from_utf8(line).unwrap_or_default()
    }
}

/// The solution that came with a record, if it is readable as a board of these rules.
pub fn stored_solution<'a>(record: Record<'a>, rules: &'a Rules) -> Option<Grid<'a>> {
    Grid::new(rules, record.solution()?).ok()
}

/// The value of a field.
pub enum Value<'a> {
    Missing,
    /// Ours, and so never a formula.
    Own(Cow<'a, str>),
    Number(u64),
    Carried(&'a Field),
}

pub struct Printer {
    pub format: Format,
    bold: bool,
    /// The command's own fields, which follow the three that all have.
    results: &'static [&'static str],
    /// The input's fields that have a column.
    carried: Vec<String>,
    maps: bool,
}

const COMMON: [&str; 3] = ["puzzle", "verdict", "solution"];

impl Printer {
    /// A table's columns are those of a sample of the records.
    pub fn new<'a>(
        format: Format,
        results: &'static [&'static str],
        sample: impl Iterator<Item = Record<'a>>,
        output: &Output,
    ) -> Self {
        let bold = output.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let mut printer = Self { format, bold, results, carried: Vec::new(), maps: false };
        for record in sample {
            printer.maps |= record.brought_map();
            for (name, _) in printer.renamed(record.fields()) {
                printer.carried.extend((!printer.carried.contains(&name)).then_some(name));
            }
        }
        printer
    }

    /// Writes any header. Of the shards of a run, the first has that, and those before any record need no gap.
    pub fn start(
        &self,
        output: &mut Output,
        is_first_shard: bool,
        records_before: u64,
    ) -> anyhow::Result<()> {
        match self.format {
            Format::Grid | Format::Matrix if records_before == 0 => output.skip_first_gap(),
            Format::Csv if is_first_shard => {
                let own = COMMON
                    .iter()
                    .chain(self.results)
                    .chain(self.maps.then_some(&"regions"))
                    .map(|&name| name.into());
                let mut header = Vec::new();
                write_csv(&mut header, own.chain(self.carried.iter().map(|name| as_text(name))));
                output.write(&header)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The input's fields under names that differ from ours and from each other. An old verdict is dropped.
    fn renamed<'a>(&self, fields: &'a [Field]) -> Vec<(String, &'a Field)> {
        let mut renamed: Vec<(String, &Field)> = Vec::new();
        for field in fields.iter().filter(|field| field.name() != "verdict") {
            let mut name = field.name().to_owned();
            while COMMON.iter().chain(self.results).any(|own| *own == name)
                || renamed.iter().any(|(other, _)| *other == name)
            {
                name.insert_str(0, "input_");
            }
            renamed.push((name, field));
        }
        renamed
    }

    /// A record that is some text, or in a format with fields, a row with this verdict and nothing else.
    #[inline]
    pub fn verdict(&self, out: &mut Vec<u8>, subject: &Subject, verdict: &str) {
        match self.format {
            Format::Csv | Format::Jsonl => self.row(out, subject, verdict, None, []),
            _ => self.text(out, verdict),
        }
    }

    /// A record that is some text, in a format without fields.
    #[inline]
    pub fn text(&self, out: &mut Vec<u8>, text: &str) {
        match self.format {
            Format::Grid | Format::Matrix => out.push(b'\n'),
            Format::Cnf => out.extend(b"c "),
            Format::Dlx => out.extend(b"| "),
            _ => {}
        }
        out.extend_from_slice(text.as_bytes());
        out.push(b'\n');
    }

    /// A record that is a solution of its puzzle.
    #[inline]
    pub fn solution(&self, out: &mut Vec<u8>, subject: &Subject, verdict: &str, solution: &Grid) {
        match self.format {
            Format::Csv | Format::Jsonl => self.row(out, subject, verdict, Some(solution), []),
            _ => self.board(out, subject, solution, |_| false),
        }
    }

    /// A record that is the puzzle itself, with its map if it brought one.
    pub fn puzzle(&self, out: &mut Vec<u8>, subject: &Subject, verdict: &str, solution: Option<&Grid>) {
        let Some(puzzle) = subject.puzzle.as_ref().filter(|_| !self.format.has_fields()) else {
            return if self.format.has_fields() {
                self.row(out, subject, verdict, solution, [])
            } else {
                self.text(out, verdict)
            };
        };
        self.board(out, subject, puzzle, |_| false);
        if subject.brought_map && !self.format.is_export() {
            let mut map = Vec::new();
            draw_regions(&mut map, puzzle.rules());
            if self.format == Format::Line {
                out.pop();
                _ = writeln!(out, " {}", map.escape_ascii());
            } else {
                out.push(b'\n');
                map.chunks(puzzle.shape().side()).for_each(|row| _ = writeln!(out, "{}", row.escape_ascii()));
            }
        }
    }

    /// The same, and on a line too the fields that it came with.
    pub fn puzzle_with_fields(
        &self,
        out: &mut Vec<u8>,
        subject: &Subject,
        verdict: &str,
        solution: Option<&Grid>,
    ) {
        if self.format != Format::Line || subject.fields.is_empty() {
            return self.puzzle(out, subject, verdict, solution);
        }
        let flat = |field: &Field| field.text().replace(['\r', '\n'], " ");
        // An id that looks like a comment would hide the puzzle.
        let leads = |field: &&Field| {
            field.name() == "id" && !field.text().contains(['#', '%', '/', '[', '{', '(', '='])
        };
        let leading = subject
            .fields
            .iter()
            .take(1)
            .filter(leads)
            .inspect(|field| _ = write!(out, "{} ", flat(field)))
            .count();
        self.puzzle(out, subject, verdict, solution);
        out.pop();
        subject.fields[leading..]
            .iter()
            .filter(|field| !field.text().is_empty())
            .for_each(|field| _ = write!(out, " {}", flat(field)));
        out.push(b'\n');
    }

    /// A board, in a format without fields. The bordered one puts the `marked` cells in brackets.
    #[inline]
    pub fn board(&self, out: &mut Vec<u8>, subject: &Subject, grid: &Grid, marked: impl Fn(usize) -> bool) {
        match self.format {
            Format::Cnf => write_cnf(out, grid),
            Format::Dlx => write_dlx(out, grid),
            Format::Grid if !grid.has_pencil_marks() => {
                let is_given =
                    |cell: usize| subject.puzzle.as_ref().is_some_and(|puzzle| puzzle.cells()[cell] != 0);
                let style = |cell| {
                    marked(cell)
                        .then_some(["[", "]"])
                        .or((self.bold && is_given(cell)).then_some([" \x1B[1m", "\x1B[0m "]))
                };
                out.push(b'\n');
                draw_bordered(out, grid, &subject.symbols, style);
            }
            Format::Matrix if !grid.has_pencil_marks() => {
                out.push(b'\n');
                draw_matrix(out, grid);
            }
            _ => {
                draw_line(out, grid, &subject.symbols);
                out.push(b'\n');
            }
        }
    }

    /// A record in a format with fields. `results` are the values of the command's own, in order.
    pub fn row<'a>(
        &self,
        out: &mut Vec<u8>,
        subject: &'a Subject,
        verdict: &'a str,
        solution: Option<&Grid>,
        results: impl IntoIterator<Item = Value<'a>>,
    ) {
        let line = |grid: Option<&Grid>| {
            grid.map_or(Value::Missing, |grid| Value::Own(subject.line_of(grid).into()))
        };
        let verdict = if verdict.is_empty() { Value::Missing } else { Value::Own(verdict.into()) };
        let values = [line(subject.puzzle.as_ref()), verdict, line(solution)].into_iter().chain(results);
        let names = COMMON.iter().chain(self.results).map(|&name| Cow::from(name));
        let mut own: Vec<_> = names.zip(values.chain(std::iter::repeat_with(|| Value::Missing))).collect();
        if self.maps || subject.brought_map {
            let mut map = Vec::new();
            subject
                .puzzle
                .iter()
                .filter(|_| subject.brought_map)
                .for_each(|puzzle| draw_regions(&mut map, puzzle.rules()));
            own.push(("regions".into(), Value::Own(map.escape_ascii().to_string().into())));
        }
        let mut carried = self.renamed(&subject.fields);
        if self.format == Format::Jsonl {
            return write_json(
                out,
                own.into_iter()
                    .chain(carried.into_iter().map(|(name, field)| (name.into(), Value::Carried(field)))),
            );
        }
        let mut values: Vec<Value> = own.into_iter().map(|(_, value)| value).collect();
        for column in &self.carried {
            let place = carried.iter().position(|(name, _)| name == column);
            values.push(place.map_or(Value::Missing, |place| Value::Carried(carried.remove(place).1)));
        }
        // A field that the sample did not show has no column, and goes last so as not to be lost.
        values.extend(carried.into_iter().map(|(_, field)| Value::Carried(field)));
        write_csv(
            out,
            values.into_iter().map(|value| match value {
                Value::Missing => "".into(),
                Value::Own(text) => text,
                Value::Number(number) => number.to_string().into(),
                Value::Carried(field) => as_text(field.text()),
            }),
        );
    }
}

/// Puts an apostrophe before anything that a spreadsheet would run as a formula.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{text}").into() } else { text.into() }
}

pub fn write_csv<'a>(out: &mut Vec<u8>, fields: impl Iterator<Item = Cow<'a, str>>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
    // Writing to memory does not fail.
    _ = writer.write_record(fields.map(|field| match field {
        Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
        Cow::Owned(text) => Cow::Owned(text.into_bytes()),
    }));
}

fn write_json<'a>(out: &mut Vec<u8>, fields: impl Iterator<Item = (Cow<'a, str>, Value<'a>)>) {
    for (index, (name, value)) in fields.enumerate() {
        out.push(if index == 0 { b'{' } else { b',' });
        _ = serde_json::to_writer(&mut *out, &name);
        out.push(b':');
        match value {
            Value::Missing => out.extend(b"null"),
            Value::Number(number) => _ = write!(out, "{number}"),
            Value::Carried(field) if field.is_json() => out.extend(field.text().as_bytes()),
            Value::Carried(field) => _ = serde_json::to_writer(&mut *out, field.text()),
            Value::Own(text) => _ = serde_json::to_writer(&mut *out, &text),
        }
    }
    out.extend(b"}\n");
}
