//! Standard error: messages, the progress bar and the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Messages about records after this many are only counted.
const MAX_NOTES: u64 = 20;
/// A run shorter than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(200);

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// How often each word was the answer, in the order that they first came.
#[derive(Default)]
pub struct Tally(Vec<(&'static str, u64)>);

impl Tally {
    #[inline]
    pub fn add(&mut self, word: &'static str, count: u64) {
        match self.0.iter_mut().find(|(known, _)| std::ptr::eq(*known, word) || *known == word) {
            Some((_, total)) => *total += count,
            None => self.0.push((word, count)),
        }
    }

    /// Moves the other's counts into this one.
    pub fn absorb(&mut self, other: &mut Self) {
        other.0.drain(..).for_each(|(word, count)| self.add(word, count));
    }

    pub fn of(&self, word: &str) -> u64 {
        self.0.iter().find(|(known, _)| *known == word).map_or(0, |&(_, count)| count)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }
}

pub struct Report {
    pub tally: Tally,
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
        Self { tally: Tally::default(), quiet, started: Instant::now(), wants_bar, bar: None, notes: 0 }
    }

    pub fn say(&self, message: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// A message about one record.
    pub fn note(&mut self, file: &str, line: u64, cause: &str) {
        self.notes += 1;
        if self.notes <= MAX_NOTES {
            self.say(format_args!("{file}:{line}: {cause}"));
        }
    }

    /// Shows what has been done, and what share of the whole that is, if known.
    pub fn progress(&mut self, share: Option<f64>, done: impl FnOnce(&Tally) -> String) {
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
        bar.set_message(done(&self.tally));
    }

    /// Shows the puzzles done so far.
    pub fn puzzles_done(&mut self, share: Option<f64>) {
        self.progress(share, |tally| format!("{} puzzles", grouped(tally.total())));
    }

    /// Clears the bar, and gives a summary made from the seconds taken.
    pub fn close(mut self, summary: impl FnOnce(&Tally, f64) -> Option<String>) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        if self.notes > MAX_NOTES {
            say(format_args!("and {} more bad records, {} in all", self.notes - MAX_NOTES, self.notes));
        }
        if let Some(summary) =
            summary(&self.tally, self.started.elapsed().as_secs_f64()).filter(|_| !self.quiet)
        {
            say(summary);
        }
    }

    /// The same, with the count of each verdict.
    pub fn close_with_verdicts(self) {
        self.close(|tally, seconds| {
            let counts: Vec<String> = tally.0.iter().map(|(word, count)| format!("{count} {word}")).collect();
            let (total, noun) = (tally.total(), if tally.total() == 1 { "puzzle" } else { "puzzles" });
            let rate = grouped((total as f64 / seconds) as u64);
            (total > 0)
                .then(|| format!("{total} {noun}: {}; {seconds:.3} s, {rate} puzzles/s", counts.join(", ")))
        });
    }
}
