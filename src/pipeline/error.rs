//! Why a run ended early.

use xdoku_sudoku::board::BoardError;

/// Why a run ended early. The sink has had everything before that point.
#[derive(Debug, thiserror::Error)]
pub enum RunError<R, W> {
    /// The source can't be read any further.
    #[error(transparent)]
    Source(R),
    /// The task is not defined for these puzzles, or can't be done.
    #[error(transparent)]
    Task(BoardError),
    /// The sink failed.
    #[error(transparent)]
    Sink(W),
    /// There was a bad record, and the pipeline was told to fail fast.
    #[error("stopped at the first bad record")]
    BadRecord,
    /// The cancel flag was set. The sink has had no answer that this cut short.
    #[error("cancelled")]
    Cancelled,
}
