//! Dancing links: Knuth, "Dancing Links" (2000), and *The Art of Computer Programming*, Volume 4B, Section 7.2.2.1.
//!
//! `links` is the matrix. `plain` searches it as in Knuth's Algorithm C, which has colours, and `bounded` as in his
//! Algorithm M, which has multiplicities too. xdoku's Sudoku solver uses [`Dlx`] directly.

pub(crate) mod bounded;
pub(crate) mod links;
pub(crate) mod plain;

pub use plain::Dlx;
