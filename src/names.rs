//! Parsing the enums whose values have names.

use std::str::FromStr;

use crate::format::write::{Format, Paper};
use crate::format::{InputFormat, ProblemFormat};
use crate::make::Symmetry;
use crate::rate::Grade;
use crate::{SimdLevel, Strategy, Variant, Verdict};

/// A word that names no value of its kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {name}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
}

/// Implements `FromStr` for enums that have `ALL` and `name`.
macro_rules! parse_by_name {
    ($($type:ty: $kind:literal),*) => {$(
        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                let known = Self::ALL.iter().copied().find(|known| known.name() == name);
                known.ok_or_else(|| UnknownName { kind: $kind, name: name.into() })
            }
        }
    )*};
}

parse_by_name!(Format: "format", Grade: "grade", InputFormat: "layout", Paper: "paper", ProblemFormat: "problem format", SimdLevel: "SIMD level", Strategy: "strategy", Symmetry: "symmetry", Variant: "variant", Verdict: "verdict");
