//! Records in memory: what reading gives, and what tasks and writing take. Nothing here knows a format.
//!
//! A chunk of input becomes [`Records`], which are one [`Batch`] for each stretch of puzzles with the same rules. A
//! batch keeps all its puzzles in one buffer and all its fields' text in another, so a record allocates nothing.

mod batch;
mod field;
mod field_type;
mod records;
mod subject;
mod verbatim;

pub use batch::{Batch, Record};
pub use field::{Field, FieldList, needs_guard};
pub use field_type::{FieldType, Scalar};
pub use records::Records;
pub use subject::Subject;
pub use verbatim::Verbatim;
