//! One run's figures, and the forms that they are written in.

mod canvas;
mod charts;
mod machine;
mod page;
mod records;
pub(super) mod rows;
pub(super) mod saved;
mod table;
mod words;
