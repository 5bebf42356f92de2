//! The questions, one to a file: a batch of puzzles in, typed outcomes out.
//!
//! A [`Task`] neither prints nor starts threads. A [`Pipeline`](crate::pipeline::Pipeline) runs it over a source,
//! and passes its outcomes to a sink. It describes each outcome as a finding, which any format can write.

mod audit;
mod canonical;
mod compare;
mod context;
mod convert;
mod count;
mod direct;
mod distinct;
mod estimate;
mod exclusions;
mod explain;
mod fingerprint;
mod generate;
mod generate_rated;
mod marks;
mod minimal;
mod minimize;
mod neighbours;
mod only;
mod puzzles;
mod question;
mod rate;
mod repair;
mod score;
mod shuffle;
mod solutions;
mod solve;
mod unique;
mod validate;

pub use audit::{Audit, AuditReport, Audited, Issue, Mention, Place};
pub use canonical::{Canonical, Form};
pub use compare::{Agreement, Compare, Compared, Comparison};
pub use context::Context;
pub use convert::{Convert, Converted};
pub use count::{Count, Counted};
pub use direct::ask_directly;
pub use distinct::{Distinct, Novelty, Sighting};
pub use estimate::Estimate;
pub use exclusions::Exclusions;
pub use explain::{Explain, Explained};
pub use generate::Generate;
pub use generate_rated::{GenerateRated, RatedPuzzle};
pub use marks::{PencilMarks, Pencilled};
pub use minimal::{Minimal, Minimality};
pub use minimize::{Minimize, Minimized};
pub use neighbours::{Neighbour, Neighbours};
pub use only::{Only, Selection};
pub use puzzles::Puzzles;
pub(crate) use question::{Later, Line, Receiver};
pub use question::{Outcomes, Pace, Task};
pub use rate::{Rate, Rated};
pub use repair::{Repair, Repaired};
pub use score::{Accuracy, Mark, Score, Scored, Scores};
pub use shuffle::{Shuffle, Shuffled};
pub use solutions::{Listed, Solutions};
pub use solve::{Solve, Solved};
pub use unique::{Unique, Uniqueness};
pub use validate::{Validate, Validity};
pub use xdoku_sudoku::make::Estimated;
pub use xdoku_sudoku::notation::answer::NoAnswer;
