//! The exit status.

/// How a run ends. Later ones outrank earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Positive = 0,
    Negative = 1,
    Trouble = 2,
}

impl Status {
    pub fn of(positive: bool) -> Self {
        if positive { Self::Positive } else { Self::Negative }
    }
}
