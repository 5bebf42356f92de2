//! The type that a field has in a typed container. Fields travel as text, and this lets them be typed again.

/// A scalar, inside this many levels of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldType {
    pub scalar: Scalar,
    pub depth: usize,
}

impl FieldType {
    pub const TEXT: Self = Self { scalar: Scalar::Text, depth: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Text,
    Bool,
    Integer {
        bits: u8,
        is_signed: bool,
    },
    Float,
    Double,
    Decimal {
        precision: i32,
        scale: i32,
    },
    Date,
    /// In ticks, of which a second has `per_second`.
    Time {
        per_second: i64,
    },
    Timestamp {
        per_second: i64,
        is_utc: bool,
    },
}

impl Scalar {
    pub const INTEGER: Self = Self::Integer { bits: 64, is_signed: true };
}
