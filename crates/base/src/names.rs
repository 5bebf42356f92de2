//! Parsing the enums whose values have names.

/// A word that names no value of its kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} {name}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
}

impl UnknownName {
    /// The error for a word that was meant as a value of this kind, such as a `strategy`.
    pub fn new(kind: &'static str, name: &str) -> Self {
        Self { kind, name: name.into() }
    }
}

/// Implements `FromStr` for an enum that has `ALL` and `name`.
#[macro_export]
macro_rules! parse_by_name {
    ($type:ty, $kind:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::names::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let known = Self::ALL.iter().copied().find(|known| known.name() == name);
                known.ok_or_else(|| Self::Err::new($kind, name))
            }
        }
    };
}
