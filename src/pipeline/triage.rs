//! What a run over several inputs leaves for whoever cleans them: counts for each, and a table of the rejects.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use xdoku_files::write::{Format, WriteError, write_text_row};

use super::remark::Remark;
use super::summary::Summary;

const REJECT_COLUMNS: [&str; 5] = ["file", "line", "verdict", "reason", "text"];

/// The counts of each input, and of all together.
#[derive(Clone, Debug, Default)]
pub struct Summaries {
    total: Summary,
    inputs: Vec<InputSummary>,
}

#[derive(Clone, Debug)]
struct InputSummary {
    name: String,
    summary: Summary,
    error: Option<String>,
}

impl Summaries {
    /// Says which input the next counts are of.
    pub fn begin_input(&mut self, name: &str) {
        self.inputs.push(InputSummary { name: name.into(), summary: Summary::default(), error: None });
    }

    /// Adds the counts of some more of its records.
    pub fn add(&mut self, summary: &Summary) {
        self.total.merge(summary);
        if let Some(input) = self.inputs.last_mut() {
            input.summary.merge(summary);
        }
    }

    /// Says why it was not read to its end.
    pub fn fail(&mut self, error: String) {
        if let Some(input) = self.inputs.last_mut() {
            input.error = Some(error);
        }
    }

    /// The counts of all inputs.
    pub fn total(&self) -> &Summary {
        &self.total
    }

    /// An object with `records` and `verdicts`, and in `inputs` the same for each `file`, with its `error` if any.
    pub fn to_json(&self) -> String {
        let verdicts = |summary: &Summary| -> Map<String, Value> {
            summary.counts().map(|(word, count)| (word.into(), count.into())).collect()
        };
        let of_input = |InputSummary { name, summary, error }: &InputSummary| {
            let mut object = json!({"file": name, "records": summary.total(), "verdicts": verdicts(summary)});
            if let Some(error) = error {
                object["error"] = json!(error);
            }
            object
        };
        let inputs: Vec<Value> = self.inputs.iter().map(of_input).collect();
        format!(
            "{:#}",
            json!({"records": self.total.total(), "verdicts": verdicts(&self.total), "inputs": inputs})
        )
    }
}

/// A table of `file`, `line`, `verdict`, `reason` and `text`, with a row for each [`Remark`] of a pipeline
/// [with rejects](super::Pipeline::with_rejects).
#[derive(Debug)]
pub struct Rejects<W> {
    out: W,
    format: Format,
}

impl<W: Write> Rejects<W> {
    /// The formats that it can have.
    pub const FORMATS: &'static [Format] = &[Format::Csv, Format::Tsv, Format::JsonLines];

    /// Starts the table.
    pub fn new(mut out: W, format: Format) -> io::Result<Self> {
        if !Self::FORMATS.contains(&format) {
            return Err(WriteError::Format(format).into());
        }
        if format.has_header() {
            let mut header = Vec::new();
            write_text_row(&mut header, format.delimiter(), REJECT_COLUMNS);
            out.write_all(&header)?;
        }
        Ok(Self { out, format })
    }

    /// Adds a record of this input. The reason is its [problem](Remark::problem), in the caller's words.
    pub fn add(&mut self, input: &str, remark: &Remark, reason: &str) -> io::Result<()> {
        let reason = reason.strip_prefix(&format!("{}: ", remark.verdict())).unwrap_or(reason);
        let line = remark.line().to_string();
        let values = [input, &line, remark.verdict(), reason, remark.text()];
        let mut row = Vec::new();
        if self.format.has_header() {
            write_text_row(&mut row, self.format.delimiter(), values);
        } else {
            let mut object: Value = REJECT_COLUMNS.into_iter().zip(values).collect();
            object["line"] = remark.line().into();
            writeln!(row, "{object}")?;
        }
        self.out.write_all(&row)
    }

    /// The stream underneath.
    pub fn into_inner(self) -> W {
        self.out
    }
}
