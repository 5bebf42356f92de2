//! The techniques that follow an assumption from candidate to candidate.
//!
//! A true candidate makes its *rivals* false: the others in its cell, and the same digit in its houses. A false one
//! makes another true if that is then the last in a cell or a house. Each family takes its least complex proof.
//!
//! ```text
//! Suppose that r1c1 is 5.
//!   Then r1c7 is not 5,    as its rival in row 1.
//!   Then r1c7 is 8,        as the last candidate of its cell.
//!   Then r2c8 is not 8,    as its rival in block 3.
//!   Then r2c2 is 8,        as the last place in row 2.
//!   Then r2c2 is not 2,    as its rival in the cell.
//!   Then r1c1 is 2,        as the last place in block 1.
//! So r1c1 is not 5.
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `graph` | Numbers the candidates, and lists the groups of which exactly one is true |
//! | `trail` | Follows one assumption, and remembers why each statement holds |
//! | `reach` | Follows all assumptions at once, without the why: it says which trails are worth following |
//! | `claims` | Draws conclusions from trails, and keeps the least complex |
//! | `complexity` | From the length of a proof to its rating |
//! | `fixed`, `cycles` | The families from 6.5 to 8.0, whose links are those of the board |
//! | `dynamic`, `lemmas` | Nishio and the families from 8.5, in which what is false makes new links |

mod claims;
mod complexity;
mod cycles;
mod dynamic;
mod fixed;
mod graph;
mod lemmas;
mod reach;
mod trail;

pub use claims::Keep;
pub use dynamic::{Dynamic, MustStop};
pub use fixed::Fixed;
