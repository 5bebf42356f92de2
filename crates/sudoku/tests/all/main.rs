//! The tests of this crate, in one program.

mod answers;
