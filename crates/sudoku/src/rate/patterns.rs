//! The techniques that look for a fixed pattern, one to a file.
//!
//! Of several steps the first found is taken, and that can change a rating. So each scans in the scale's own order.

pub mod aligned;
pub mod fish;
pub mod grave;
pub mod locked;
pub mod loops;
pub mod sets;
pub mod singles;
mod subsets;
pub mod wings;
