//! Binary containers, as their first bytes show them.

use super::{ReadError, ReadErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Parquet,
    Npy,
    /// Also `.npz`, `.xlsx` and `.ods`, which only their members tell apart.
    Zip,
}

impl Container {
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            b"PAR1" => Some(Self::Parquet),
            b"\x93NUM" => Some(Self::Npy),
            b"PK\x03\x04" | b"PK\x05\x06" => Some(Self::Zip),
            _ => None,
        }
    }

    /// The error where only text will do, or where the container's feature is off.
    pub fn refusal(self) -> ReadError {
        let what = match self {
            Self::Parquet => "a Parquet file: save it as CSV",
            Self::Npy => "a NumPy file: save it as text",
            Self::Zip => "a zip archive or a spreadsheet: unpack it, or save it as CSV",
        };
        ReadError::new(ReadErrorKind::Io, None, format!("this is {what}"))
    }
}
