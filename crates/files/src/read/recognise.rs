//! Which layout an input has.

mod foreign;
mod iss;
mod order;
mod values;

pub use order::{Layout, recognise};
