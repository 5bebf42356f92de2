//! The solvers that are raced.

use xdoku_files::write::printable;
use xdoku_sudoku::solve::{Solver, Strategy, Tuning};

/// A solver to check and time.
pub struct Contender {
    name: String,
    pub(super) source: Source,
}

pub(super) enum Source {
    Strategy(Strategy, Tuning),
    Solver(Box<dyn Fn() -> Box<dyn Solver> + Sync>),
    Command(String),
}

impl Contender {
    /// A Sudoku solver of your own. `make` is called for each thread. The solver must honour the goal's timeout, and
    /// work on the thread that calls it, since that thread's processor time is what is measured.
    pub fn new(name: impl Into<String>, make: impl Fn() -> Box<dyn Solver> + Sync + 'static) -> Self {
        Self::named(name.into(), Source::Solver(Box::new(make)))
    }

    /// One of xdoku's strategies. `Auto` and `Dlx` can race on exact-cover problems too.
    pub fn strategy(name: impl Into<String>, strategy: Strategy, tuning: Tuning) -> Self {
        Self::named(name.into(), Source::Strategy(strategy, tuning))
    }

    /// A shell command. It reads a puzzle on each line, and writes a line for each: a solution, a verdict or a count. A
    /// puzzle with constraints comes as ISS text. An exact-cover problem comes as Knuth's text, and the command writes
    /// its count.
    pub fn external(name: impl Into<String>, command: impl Into<String>) -> Self {
        Self::named(name.into(), Source::Command(command.into()))
    }

    fn named(name: String, source: Source) -> Self {
        Self { name: printable(&name).into(), source }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shell command, if it is an outside program.
    pub(super) fn command(&self) -> Option<&str> {
        match &self.source {
            Source::Command(command) => Some(command),
            Source::Strategy(..) | Source::Solver(_) => None,
        }
    }

    /// Those of the wanted numbers of threads that it can be told to use.
    pub(super) fn thread_counts(&self, wanted: &[usize]) -> Vec<usize> {
        if self.command().is_some() { vec![1] } else { wanted.iter().map(|&count| count.max(1)).collect() }
    }
}
