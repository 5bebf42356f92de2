//! Inputs whose records are split before they go into chunks, unlike text, which is only cut at line ends.

use super::Work;
use crate::read::{Plan, ReadError};

/// What is left of such an input once its plan is made.
pub(super) trait Supply: Send {
    /// At most `size` more records.
    fn take(&mut self, size: usize, plan: &Plan) -> Result<Portion, ReadError>;

    /// How many records are left, if that is known.
    fn remaining(&self) -> Option<usize> {
        None
    }
}

/// What goes into one chunk.
pub(super) struct Portion {
    pub work: Work,
    pub count: usize,
    /// The records' own bytes, if they are kept.
    pub text: Vec<u8>,
    /// How the input ended, if it has.
    pub end: Option<Result<(), ReadError>>,
}
