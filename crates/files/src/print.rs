//! Pages for printing, as HTML or SVG: several boards to a page, and their solutions at the back.
//!
//! Any thread draws a card of an [`Entry`]'s puzzle and one of its solution. [`Pages`] numbers
//! the cards and deals them out. Each page is one SVG picture, so both formats look the same.

mod board;
mod booklet;
mod canvas;
mod card;
mod clues;
mod entry;
mod lines;
mod pages;
mod paper;
mod text;
mod words;

pub use board::{Picture, digit_label, draw as draw_board, draw_pencil_marks};
pub use booklet::Booklet;
pub use entry::Entry;
pub use pages::Pages;
pub use paper::Paper;
