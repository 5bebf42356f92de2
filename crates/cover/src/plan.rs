//! The choice of method, which counts, estimates and shares all follow.
//!
//! `stages` has the order in which the methods are tried. `trees`, `apart` and `cases` supply what it weighs, and
//! `counter` carries a plan out to the end. Meanwhile `rivals` gives turns to the methods whose cost can't be foreseen:
//! restarts, and the `provers`.
//!
//! Every choice rests on *effort*: about the nanoseconds that some work takes, by a model and not by a clock. So it is
//! the same on every run and on every machine.

pub(crate) mod apart;
pub(crate) mod cases;
pub(crate) mod counter;
pub(crate) mod provers;
pub(crate) mod rivals;
pub(crate) mod stages;
pub(crate) mod trees;
