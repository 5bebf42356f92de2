//! One board to and from text: as cells, as a drawing, and in the formats of variant Sudoku, in which a puzzle brings
//! its own size and rules.
//!
//! Each reader of variants fills a [`Setting`](setting::Setting), and refuses by name whatever it does not know.

pub mod answer;
pub mod cells;
pub mod draw;
pub mod export;
pub mod fault;
mod form;
pub mod fpuzzles;
pub mod iss;
mod killer;
pub mod link;
mod lz_string;
pub mod marks;
mod parse;
mod placing;
mod puzzle;
pub mod rules_text;
pub mod setting;
pub mod text;

pub use form::{Form, find_on, is_variant_text};
pub use puzzle::Puzzle;
