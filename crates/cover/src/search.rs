//! The public questions, one to a file. Each adds its methods to the `Search` of `setup`.

pub(crate) mod any;
pub(crate) mod cheapest;
pub(crate) mod distinct;
pub(crate) mod estimate;
pub(crate) mod identity;
pub(crate) mod list;
pub(crate) mod sample;
pub(crate) mod setup;
pub(crate) mod share;
pub(crate) mod shortage;
pub(crate) mod solutions;
pub(crate) mod tally;
