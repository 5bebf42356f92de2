//! What a solver did wrong.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use xdoku_files::write::printable;

/// The way in which a solver failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It gave a wrong answer, or none.
    Wrong,
    /// It ended abnormally.
    Crashed,
    /// It had to be stopped.
    Hung,
}

impl FaultKind {
    /// `wrong`, `crashed` or `hung`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Hung => "hung",
        }
    }
}

/// Why a solver is not ranked. It displays as all that is needed to see the fault again, a fact to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The way in which it failed.
    pub kind: FaultKind,
    /// The puzzle's index among those that were given, or 0 for an exact-cover problem. `None` for a control.
    pub index: Option<usize>,
    /// The puzzle as the solver got it, after any shuffle. For exact cover it is the text of a control, or else empty.
    pub puzzle: String,
    /// The right answer.
    pub expected: String,
    /// The answer that came, or how the solver ended.
    pub received: String,
    /// The end of what an outside program wrote to standard error.
    pub stderr: String,
}

impl Fault {
    /// A few words, such as `wrong on line 7`. `lines` has the line of each puzzle, if there are puzzles.
    pub fn summary(&self, lines: &[u64]) -> String {
        let kind = self.kind.name();
        match self.index.map(|index| lines.get(index)) {
            Some(Some(line)) => format!("{kind} on line {line}"),
            Some(None) => kind.into(),
            None => format!("{kind} on a control"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [
            ("input:", &self.puzzle),
            ("expected:", &self.expected),
            ("got:", &self.received),
            ("stderr:", &self.stderr),
        ];
        for (label, text) in facts {
            for (number, line) in text.lines().enumerate() {
                writeln!(f, "  {:10}{}", if number == 0 { label } else { "" }, printable(line))?;
            }
        }
        Ok(())
    }
}

/// Does some work of a solver in this process. The error is the words for its panic.
pub(super) fn unless_it_panics<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        format!("a panic: {}", formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message"))
    })
}
