//! From the length of a proof to its rating.

use crate::rate::Technique;
use crate::rate::board::Candidate;
use crate::rate::deduction::{Deduction, Proof, Reason};

/// The greatest complexity for each tenth that it adds to a rating: 6, 8, 10, 14, 18, 26, 34, 50 and so on.
pub fn most_complex(tenths: usize) -> usize {
    2 + ([4, 6][tenths % 2] << (tenths / 2))
}

/// The tenths that a proof of this complexity adds to a rating.
pub fn tenths_for(complexity: usize) -> usize {
    (0..).take_while(|&tenths| most_complex(tenths) < complexity).count()
}

/// The step that a proof gives, which shows a candidate to be true or false.
pub fn conclude(technique: Technique, candidate: Candidate, is_true: bool, proof: Proof) -> Deduction {
    let difficulty = technique.base().plus(tenths_for(proof.complexity));
    let (place, remove) = if is_true { (Some(candidate), Vec::new()) } else { (None, vec![candidate]) };
    Deduction { technique, difficulty, place, remove, reason: Reason::Chain(proof) }
}
