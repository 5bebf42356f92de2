//! Dancing links: Knuth, "Dancing Links" (2000), and *The Art of Computer Programming*, Volume 4B, Section 7.2.2.1.
//!
//! `links` is the matrix. `plain` searches it as in Knuth's Algorithm C, which has colours, and `bounded` as in his
//! Algorithm M, which has multiplicities too. `weighted` learns which items to branch on.
//! xdoku's Sudoku solver uses [`Dlx`] directly.

pub(crate) mod bounded;
pub(crate) mod links;
pub(crate) mod plain;
pub(crate) mod weighted;

pub use plain::Dlx;
