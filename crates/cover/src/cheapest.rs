//! The cheapest solutions of a part, by branch and bound on its linear relaxation.
//!
//! `branching` divides a node in two, `dive` searches depth first from one node, and `rounds` deals the open nodes out
//! to the threads. `listing` races them. Costs are whole numbers here.

pub(crate) mod branching;
pub(crate) mod dive;
pub(crate) mod listing;
pub(crate) mod rounds;
