//! Why a problem is refused.

/// Why an item or option was rejected. A position counts the option's items from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CoverError {
    /// The item has been declared before.
    #[error("the item is declared twice")]
    Redeclared,
    /// The bounds are empty, or allow no use at all.
    #[error("the upper bound must be at least 1, and at least the lower bound")]
    Bounds,
    /// The item at this position has not been declared.
    #[error("the item is not declared")]
    Unknown(usize),
    /// The item at this position is in the option already.
    #[error("the item is in the option twice")]
    Repeated(usize),
    /// The item at this position is primary, and has a colour.
    #[error("a primary item can't have a colour")]
    ColouredPrimary(usize),
    /// There is no option with this number, or it has no primary item.
    #[error("option {0} can't be chosen")]
    NoSuchOption(usize),
    /// A cost is no number, or is too large to be added up exactly.
    #[error("a cost must be a number from -1e15 to 1e15")]
    Cost,
    /// Beside the largest cost, the decimals of another would be lost.
    #[error(
        "the costs are too far apart to be added up in 15 digits: lower the largest, or round the others"
    )]
    CostRange,
    /// There are more or fewer costs than options.
    #[error("there must be one cost for each option")]
    CostCount,
    /// The links are 32 bits wide.
    #[error("the problem is larger than the limit of 2^30 items and entries")]
    TooLarge,
    /// A file holds a problem that the system has no room to search.
    #[error("the problem needs more memory than the system will give")]
    OutOfMemory,
}

impl CoverError {
    /// The position of the item at fault, or 0.
    pub fn position(self) -> usize {
        match self {
            Self::Unknown(at) | Self::Repeated(at) | Self::ColouredPrimary(at) => at,
            _ => 0,
        }
    }
}
