//! Documents of lists and objects. XML and pickles are turned into JSON, so that all are read alike.

mod items;
mod pickle;
pub mod shape;
mod stdlib;
pub mod supply;
mod unfold;
pub mod walk;
mod xml;

pub use pickle::is_pickle;
