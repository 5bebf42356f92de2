//! Standard error: messages, the progress bar and the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use xdoku::pipeline::Summary;
use xdoku_files::write::printable;

/// Messages about records after this many are only counted.
const MAX_NOTES: u64 = 20;
/// A run shorter than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(200);

/// Writes one line. Names and causes come from the input, so control characters are spelled out.
/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{}\n", printable(&message.to_string())).as_bytes());
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub struct Report {
    quiet: bool,
    started: Instant,
    wants_bar: bool,
    bar: Option<ProgressBar>,
    notes: u64,
}

impl Report {
    /// There is no bar when results go to the terminal too, since each would garble the other.
    pub fn new(quiet: bool, results_on_terminal: bool) -> Self {
        let wants_bar = !quiet && !results_on_terminal && io::stderr().is_terminal();
        Self { quiet, started: Instant::now(), wants_bar, bar: None, notes: 0 }
    }

    pub fn say(&self, message: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// A message about one record.
    pub fn note(&mut self, file: &str, line: u64, cause: impl FnOnce() -> String) {
        self.notes += 1;
        if self.notes <= MAX_NOTES {
            self.say(format_args!("{file}:{line}: {}", cause()));
        }
    }

    /// Shows what has been done, and what share of the whole that is, if known.
    pub fn progress(&mut self, share: Option<f64>, done: impl FnOnce() -> String) {
        if !self.wants_bar || self.started.elapsed() < BAR_DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = if share.is_some() {
                "{bar:30} {percent:>3}%  {msg}, about {eta} left"
            } else {
                "{spinner} {msg}"
            };
            ProgressBar::new(10_000).with_style(
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            )
        });
        bar.set_position((share.unwrap_or(0.0) * 10_000.0) as u64);
        bar.set_message(printable(&done()).into_owned());
    }

    /// Clears the bar, and gives a summary made from the seconds taken.
    pub fn close(mut self, summary: impl FnOnce(f64) -> Option<String>) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        if self.notes > MAX_NOTES {
            say(format_args!("and {} more bad records, {} in all", self.notes - MAX_NOTES, self.notes));
        }
        if let Some(summary) = summary(self.started.elapsed().as_secs_f64()).filter(|_| !self.quiet) {
            say(summary);
        }
    }

    /// The same, with the count of each verdict.
    pub fn close_with(self, summary: &Summary) {
        self.close(|seconds| {
            let counts: Vec<String> =
                summary.counts().map(|(word, count)| format!("{count} {word}")).collect();
            let (total, noun) = (summary.total(), if summary.total() == 1 { "puzzle" } else { "puzzles" });
            let full = match summary.full_boards() {
                0 => String::new(),
                count => format!("; {count} already full"),
            };
            let rate = grouped((total as f64 / seconds) as u64);
            (total > 0).then(|| {
                format!("{total} {noun}: {}{full}; {seconds:.3} s, {rate} puzzles/s", counts.join(", "))
            })
        });
    }
}
