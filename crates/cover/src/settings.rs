//! How a search is to be made.

use xdoku_base::simd::SimdLevel;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever method promises to be quickest.
    #[default]
    Auto,
    /// Dancing links, on the problem as it is given.
    Dlx,
}

/// Which item dancing links branches on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ItemChoice {
    /// One with the fewest options left.
    #[default]
    Fewest,
    /// The first that is not covered.
    First,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    pub choice: ItemChoice,
    pub simd: SimdLevel,
    pub memo_bytes: usize,
}

impl Settings {
    /// Whether the method is ours to choose.
    pub fn is_auto(self) -> bool {
        self.method == Method::Auto && self.choice == ItemChoice::Fewest
    }
}
