//! Exact cover on bitsets, for problems with few items or dense ones.
//!
//! The live options are a bitset. Choosing one clears those that it conflicts with, in a copy, so there is nothing to
//! undo. In scalar terms:
//!
//! ```text
//! search(live):
//!     if no item is uncovered: this is a solution
//!     for each uncovered item: count the bits of live AND column[item]
//!     if some count is 0: this is a dead end
//!     for each option in live AND column[the item with the least count]:
//!         search(live AND NOT conflicts[option])
//! ```
//!
//! The counting is done for a vector of items at a time.
//!
//! Most nodes are deep, where few options live. So when the live ones would fit in half the words, and the subtree
//! promises to repay the work, the search moves to a new *frame* that holds only them.
//!
//! `search` is that tree, and `bounded` is the one with multiplicities and weights.

pub(crate) mod bounded;
pub(crate) mod frame;
pub(crate) mod search;
pub(crate) mod tables;
