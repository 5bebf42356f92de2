//! `xdoku bench`, and the check of an outside program that `compare` borrows from it.

mod command;
pub mod external;
mod load;
pub mod solvers;

pub use command::Bench;
