//! The techniques that follow an assumption from candidate to candidate.
//!
//! A true candidate makes its *rivals* false: the others in its cell, and the same digit in its houses. A false one
//! makes another true if that is then the last in a cell or a house. Each family takes its least complex proof.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | Numbers the candidates, and lists the groups of which exactly one is true |
//! | `trail` | Follows one assumption, and remembers why each statement holds |
//! | `reach` | Follows all assumptions at once, without the why: it says which trails are worth following |
//! | `claims` | Draws conclusions from trails, and keeps the least complex |
//! | `fixed`, `cycles` | The families from 6.5 to 8.0, whose links are those of the board |
//! | `dynamic`, `lemmas` | Nishio and the families from 8.5, in which what is false makes new links |

mod claims;
mod cycles;
mod dynamic;
mod fixed;
mod graph;
mod lemmas;
mod reach;
mod trail;

pub use claims::Keep;
pub use dynamic::Dynamic;
pub use fixed::Fixed;

use super::Technique;
use super::board::Candidate;
use super::deduction::{Deduction, Proof, Reason};

/// Says whether time has run out. Long searches ask it often.
pub type MustStop<'a> = &'a dyn Fn() -> bool;

/// The greatest complexity for each tenth that it adds to a rating: 6, 8, 10, 14, 18, 26, 34, 50 and so on.
fn most_complex(tenths: usize) -> usize {
    2 + ([4, 6][tenths % 2] << (tenths / 2))
}

fn tenths_for(complexity: usize) -> usize {
    (0..).take_while(|&tenths| most_complex(tenths) < complexity).count()
}

/// The step that a proof gives, which shows a candidate to be true or false.
fn conclude(technique: Technique, candidate: Candidate, is_true: bool, proof: Proof) -> Deduction {
    let difficulty = technique.base().plus(tenths_for(proof.complexity));
    let (place, remove) = if is_true { (Some(candidate), Vec::new()) } else { (None, vec![candidate]) };
    Deduction { technique, difficulty, place, remove, reason: Reason::Chain(proof) }
}
