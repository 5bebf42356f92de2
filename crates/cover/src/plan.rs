//! The choice of method, which counts, estimates and shares all follow.
//!
//! `stages` has the order in which the methods are tried. `trees`, `apart` and `cases` supply what it weighs, and
//! `counter` carries a plan out to the end.
//!
//! Every choice rests on *effort*: about the nanoseconds that some work takes, by a model and not by a clock. So it is
//! the same on every run and on every machine.

pub(crate) mod apart;
pub(crate) mod cases;
pub(crate) mod counter;
pub(crate) mod stages;
pub(crate) mod trees;
