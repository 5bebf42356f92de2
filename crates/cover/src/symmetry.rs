//! Counting only one of the options that a symmetry makes alike.
//!
//! The mirror image of a solution of the eight queens is a solution. So as many have the first row's queen in the first
//! column as in the last, and only one of the two need be searched. `labels` finds such renamings of the items, and
//! `orbits` puts them to use. `group` finds all of them, for solutions that are to differ by more than a symmetry.

pub(crate) mod group;
pub(crate) mod labels;
pub(crate) mod orbits;
