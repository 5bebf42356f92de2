//! From a field or a stretch of text to a board, or to a fault. What there was to decide, the plan has decided.

pub mod board;
pub mod content;
pub mod field;
pub mod line;
pub mod names;
pub mod nested;
mod remains;
pub mod rows;
pub mod rule_fields;
mod run;
pub mod spelling;
pub mod text;
pub mod variant;
