//! The techniques, with their names and their least ratings.

use std::fmt;

use super::Difficulty;

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal,)*) => {
        /// A kind of step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("Written `", $name, "`.")] $variant,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The words that the command prints.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The rating of its easiest steps.
            pub const fn base(self) -> Difficulty {
                match self {
                    $(Self::$variant => Difficulty($tenths),)*
                }
            }
        }
    };
}

techniques! {
    FullHouse 10 "full house",
    CageRemainder 11 "cage remainder",
    HiddenSingle 12 "hidden single",
    CageCombination 13 "cage combination",
    Clue 13 "clue",
    CagePointing 16 "cage pointing",
    RuleOf45 16 "rule of 45",
    DirectPointing 17 "direct pointing",
    DirectClaiming 19 "direct claiming",
    DirectHiddenPair 20 "direct hidden pair",
    NakedSingle 23 "naked single",
    DirectHiddenTriple 25 "direct hidden triple",
    Pointing 26 "pointing",
    CluePointing 27 "clue pointing",
    Claiming 28 "claiming",
    ExtendedPointing 29 "extended pointing",
    NakedPair 30 "naked pair",
    XWing 32 "X-wing",
    HiddenPair 34 "hidden pair",
    ConfinedDigit 35 "confined digit",
    NakedTriple 36 "naked triple",
    Swordfish 38 "swordfish",
    HiddenTriple 40 "hidden triple",
    XyWing 42 "XY-wing",
    XyzWing 44 "XYZ-wing",
    UniqueRectangle 45 "unique rectangle",
    CageConflict 45 "cage conflict",
    UniqueLoop 46 "unique loop",
    NakedQuad 50 "naked quad",
    Jellyfish 52 "jellyfish",
    HiddenQuad 54 "hidden quad",
    BivalueGrave 56 "bivalue universal grave",
    AlignedPair 62 "aligned pair exclusion",
    XCycle 65 "X-cycle",
    YCycle 65 "Y-cycle",
    XChain 66 "X-chain",
    Cycle 70 "cycle",
    ForcingChain 70 "forcing chain",
    AlignedTriplet 75 "aligned triplet exclusion",
    Nishio 75 "Nishio",
    MultipleChain 80 "multiple chain",
    DynamicChain 85 "dynamic chain",
    DynamicChainPlus 90 "dynamic chain plus",
    NestedForcingChain 95 "nested forcing chain",
    NestedMultipleChain 100 "nested multiple chain",
    NestedDynamicChain 105 "nested dynamic chain",
    TwiceNestedChain 110 "twice nested chain",
}

impl Technique {
    /// Whether it is one of our own, which only a puzzle with constraints has.
    pub fn needs_constraints(self) -> bool {
        use Technique::*;
        matches!(
            self,
            CageRemainder | CageCombination | CagePointing | ConfinedDigit | CageConflict | RuleOf45
        ) || matches!(self, Clue | CluePointing | ExtendedPointing)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
