//! The figures as a table for people.

use xdoku_files::write::printable;

use super::rows::{Report, Row};
use super::words::{duration, figure, grouped};
use crate::bench::interval::Interval;

/// A heading, and the cell of a row if it has one.
type Column = (&'static str, fn(&Row) -> Option<String>);

/// The columns before this are words, and the rest are numbers.
pub(super) const FIRST_NUMBER: usize = 3;

const NAMES: &[Column] = &[
    ("data set", |row| Some(printable(&row.set.short_name()).into())),
    ("solver", |row| Some(row.measurement.name.clone())),
    ("status", status),
    ("threads", |row| Some(row.measurement.threads.to_string())),
];
const PUZZLE_RATES: &[Column] = &[
    ("checked", checked),
    ("puzzles/s", |row| Some(bounded(row, row.measurement.rate()?))),
    ("±", |row| margin(row.measurement.rate_interval())),
];
const COVER_TIMES: &[Column] = &[
    ("solutions", |row| row.measurement.solutions.clone()),
    ("time", |row| Some(duration(1.0 / row.measurement.rate()?))),
    ("±", |row| margin(row.measurement.rate_interval())),
];
const RATIOS: &[Column] = &[
    ("ratio", |row| Some(bounded(row, row.ratio?.value))),
    ("±", |row| margin(row.ratio.filter(|_| !row.is_baseline))),
];
const CHANGES: &[Column] = &[
    ("change", |row| Some(format!("{:+.0}%", 100.0 * (row.change?.factor?.value - 1.0)))),
    ("at best", |row| Some(format!("{:+.0}%", 100.0 * (row.change?.factor?.high() - 1.0)))),
];
const PUZZLE_DETAILS: &[Column] = &[
    ("sample", |row| Some(grouped(row.sample()? as u64))),
    ("guesses", |row| row.measurement.mean(|lap| lap.guesses).map(figure)),
    ("no guess", |row| Some(format!("{:.0}%", 100.0 * row.measurement.mean(|lap| lap.unguessed)?))),
    ("alone p50 µs", |row| row.latency(0.5).map(figure)),
    ("p99", |row| row.latency(0.99).map(figure)),
    ("worst", |row| row.latency(1.0).map(figure)),
    ("on line", |row| Some(row.worst_line()?.to_string())),
];
const COVER_DETAILS: &[Column] = &[
    ("nodes", |row| Some(grouped(row.measurement.mean(|lap| lap.nodes)?.round() as u64))),
    ("updates", |row| Some(grouped(row.measurement.mean(|lap| lap.updates)?.round() as u64))),
];

fn status(row: &Row) -> Option<String> {
    let regressed = if row.is_regression() { ", regressed" } else { "" };
    let noisy = if row.is_noisy() { ", noisy" } else { "" };
    Some(format!("{}{regressed}{noisy}", row.status()))
}

fn checked(row: &Row) -> Option<String> {
    let checked = row.measurement.fault.is_none().then_some(row.measurement.checked)?;
    let all = row.set.lines.len();
    let of_all = if checked < all { format!(" of {}", grouped(all as u64)) } else { String::new() };
    Some(grouped(checked as u64) + &of_all)
}

fn bounded(row: &Row, value: f64) -> String {
    format!("{}{}", if row.is_a_bound() { "≤ " } else { "" }, figure(value))
}

fn margin(interval: Option<Interval>) -> Option<String> {
    Some(format!("{:.1}%", 100.0 * interval?.margin))
}

impl Report {
    /// The caption, a table in aligned columns, and the findings.
    pub fn to_text(&self) -> String {
        let lines =
            padded(self.cells()).into_iter().map(|cells| cells.join("  ").trim_end().to_owned() + "\n");
        let parts = [self.caption().join("\n") + "\n", lines.collect(), self.noise_note(), self.findings()];
        paragraphs(&parts)
    }

    /// The caption, a table and the findings, as Markdown.
    pub fn to_markdown(&self) -> String {
        let escaped = |row: Vec<String>| row.iter().map(|cell| in_markdown(cell)).collect();
        let mut table = padded(self.cells().into_iter().map(escaped).collect());
        let rule = |(column, heading): (usize, &String)| {
            "-".repeat(heading.chars().count() - 1) + if column < FIRST_NUMBER { "-" } else { ":" }
        };
        table.insert(1, table[0].iter().enumerate().map(rule).collect());
        let lines = table.iter().map(|cells| format!("| {} |\n", cells.join(" | ")));
        // An indented block is shown as it is, whatever a program wrote.
        let findings = self.findings().lines().map(|line| format!("    {line}\n")).collect();
        paragraphs(&[
            in_markdown(&self.caption().join(" ")) + "\n",
            lines.collect(),
            self.noise_note(),
            findings,
        ])
    }

    /// The headings, and then the cells of each row.
    pub(super) fn cells(&self) -> Vec<Vec<String>> {
        let changes = if self.against.is_some() { CHANGES } else { &[] };
        let columns = if self.is_of_covers() {
            [NAMES, COVER_TIMES, RATIOS, changes, COVER_DETAILS].concat()
        } else {
            [NAMES, PUZZLE_RATES, RATIOS, changes, PUZZLE_DETAILS].concat()
        };
        let mut table = vec![columns.iter().map(|&(heading, _)| heading.into()).collect()];
        for row in self.rows() {
            table.push(columns.iter().map(|(_, cell)| cell(&row).unwrap_or("-".into())).collect());
        }
        table
    }

    /// What `noisy` means, if any row is.
    pub(super) fn noise_note(&self) -> String {
        let note = "Noisy: the interval stayed wider than 5% either way, or threads had to wait for cores. \
                    Raise the budget, or find a quieter machine.\n";
        if self.rows().any(|row| row.is_noisy()) { note.into() } else { String::new() }
    }
}

/// Pads the cells so that the columns line up.
fn padded(mut table: Vec<Vec<String>>) -> Vec<Vec<String>> {
    for column in 0..table[0].len() {
        let width = table.iter().map(|row| row[column].chars().count()).fold(2, usize::max);
        for cell in table.iter_mut().map(|row| &mut row[column]) {
            *cell = if column < FIRST_NUMBER { format!("{cell:width$}") } else { format!("{cell:>width$}") };
        }
    }
    table
}

fn paragraphs(parts: &[String]) -> String {
    parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn in_markdown(text: &str) -> String {
    text.chars().flat_map(|c| "\\|*_`<>[]&".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
