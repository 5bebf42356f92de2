//! Problems that are read from text. The names that only this module exports are for xdoku's file readers.

pub(crate) mod draft;
pub(crate) mod error;
pub(crate) mod knuth;
pub(crate) mod lines;
pub(crate) mod problem;

pub use draft::{Draft, check_memory};
pub use lines::{lines, words};
