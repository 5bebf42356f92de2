//! How `xdoku cover` writes solutions, counts and estimates.

use std::io::Write;

use clap::ValueEnum;
use xdoku::cover::{Count, End, Estimate, Guess, TextProblem};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Listing {
    /// A solution on each line: its options' text, with " | " between
    Line,
    /// An option on each line, and a blank line after each solution
    Text,
    /// A solution on each line: its options' numbers, from 1
    Numbers,
    /// A JSON object on each line, with both
    Jsonl,
    /// No solutions, but the problem as clauses for a SAT solver
    Cnf,
}

impl Listing {
    pub fn solution(self, out: &mut Vec<u8>, text: &TextProblem, options: &[usize]) {
        let mut joined = |between: &[u8], write: &dyn Fn(&mut Vec<u8>, usize), end: &[u8]| {
            for (index, &option) in options.iter().enumerate() {
                out.extend_from_slice(if index > 0 { between } else { b"" });
                write(out, option);
            }
            out.extend_from_slice(end);
        };
        let as_text = |out: &mut Vec<u8>, option| out.extend_from_slice(text.option_text(option));
        let as_number = |out: &mut Vec<u8>, option: usize| _ = write!(out, "{}", option + 1);
        match self {
            Self::Line => joined(b" | ", &as_text, b"\n"),
            Self::Text => joined(b"\n", &as_text, b"\n\n"),
            Self::Numbers | Self::Cnf => joined(b" ", &as_number, b"\n"),
            Self::Jsonl => _ = writeln!(out, "{}", json_solution(text, options)),
        }
    }

    pub fn count(self, count: &Count, end: End) -> String {
        match end {
            _ if self == Self::Jsonl => {
                format!("{{\"count\":{count},\"exact\":{}}}\n", end == End::Exhausted)
            }
            End::Exhausted => format!("{count}\n"),
            End::Timeout => self.timeout().into(),
            _ => format!(">={count}\n"),
        }
    }

    /// What stands in for a solution that was not found in time.
    pub fn timeout(self) -> &'static str {
        if self == Self::Jsonl { "{\"timeout\":true}\n" } else { "timeout\n" }
    }

    pub fn estimate(self, estimate: Estimate) -> String {
        let guesses =
            [("solutions", estimate.solutions), ("nodes", estimate.nodes), ("seconds", estimate.seconds)];
        if self == Self::Jsonl {
            let fields = guesses.map(|(word, Guess { value, error, .. })| {
                (word.to_owned(), serde_json::json!({ "value": value, "error": error }))
            });
            return format!("{}\n", serde_json::Value::Object(fields.into_iter().collect()));
        }
        let line = |(word, Guess { value, error, .. })| {
            format!("{word} {} {}\n", figure(value, error == 0.0), figure(error, false))
        };
        guesses.map(line).concat()
    }
}

pub fn json_solution(text: &TextProblem, options: &[usize]) -> serde_json::Value {
    let numbers: Vec<usize> = options.iter().map(|option| option + 1).collect();
    let texts: Vec<_> =
        options.iter().map(|&option| String::from_utf8_lossy(text.option_text(option))).collect();
    serde_json::json!({ "numbers": numbers, "options": texts })
}

/// A number to three figures, or to all that are known.
fn figure(number: f64, is_exact: bool) -> String {
    let rounded = if is_exact { format!("{number:e}") } else { format!("{number:.2e}") };
    match rounded.parse::<f64>() {
        Ok(plain) if plain == 0.0 || (1e-4..if is_exact { 9e15 } else { 1e7 }).contains(&plain) => {
            plain.to_string()
        }
        _ => rounded,
    }
}
