//! Counting by a frontier sweep: take the items in order, and carry the number of ways to each state of the frontier.
//!
//! The *frontier* is the items that are in options already passed and in options still to come. A *state* says only
//! what later options need to know of them, so partial solutions that differ behind the frontier are merged. The time
//! grows with the states and not with the solutions. Dominoes on a strip of 2×3, swept a column at a time:
//!
//! ```text
//! state (cells of the next column that are covered)    none   both
//! ways before column 1                                    1      0
//! ways before column 2                                    1      1
//! ways before column 3                                    2      1
//! ways at the end                                         3      -
//! ```
//!
//! This is the transfer-matrix method, in the general form that Kawahara, Inoue, Iwashita and Minato call frontier-based
//! search ("Frontier-Based Search for Enumerating All Constrained Subgraphs with Compressed Representation", 2017).

pub(crate) mod count;
pub(crate) mod draw;
pub(crate) mod forward;
pub(crate) mod frontier;
pub(crate) mod layer;
pub(crate) mod order;
pub(crate) mod prospects;
pub(crate) mod schedule;
pub(crate) mod thinned;
pub(crate) mod transition;
