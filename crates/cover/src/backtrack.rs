//! What can be done with a search tree, whether it is on dancing links or on bitsets.
//!
//! A `spec` fixes a tree, and makes a `walker` on it for each thread. The walker passes over the subproblems in the
//! `memo`, by way of `counting`. With those the tree is counted, listed, drawn from, cut across and probed.

pub(crate) mod count;
pub(crate) mod counting;
pub(crate) mod cut;
pub(crate) mod draw;
pub(crate) mod list;
pub(crate) mod memo;
pub(crate) mod probe;
pub(crate) mod progress;
pub(crate) mod spec;
pub(crate) mod walker;
