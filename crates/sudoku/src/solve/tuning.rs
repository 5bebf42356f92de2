//! Settings for speed.

use xdoku_base::simd::SimdLevel;
use xdoku_cover::ItemChoice;

/// Settings that change a search's speed and never its verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    simd: Option<SimdLevel>,
    item_choice: ItemChoice,
}

impl Tuning {
    /// Uses this level instead of the widest. `None` if the processor lacks it.
    pub fn with_simd(self, level: SimdLevel) -> Option<Self> {
        level.is_available().then_some(Self { simd: Some(level), ..self })
    }

    /// Sets how [`Strategy::Dlx`](super::Strategy::Dlx) branches.
    #[must_use]
    pub fn with_item_choice(self, item_choice: ItemChoice) -> Self {
        Self { item_choice, ..self }
    }

    /// How [`Strategy::Dlx`](super::Strategy::Dlx) branches.
    pub fn item_choice(self) -> ItemChoice {
        self.item_choice
    }

    /// The level that will be used.
    pub fn simd(self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::detect)
    }
}
