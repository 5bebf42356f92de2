//! The library's errors and remedies, in Python's terms.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use xdoku::format::ReadError;
use xdoku_files::{ReadErrorKind, Remedy};

pyo3::create_exception!(xdoku._native, NoPuzzlesError, PyValueError, "An input holds no puzzles.");

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An error in the input with this name, which is empty unless it is a file.
pub fn read_error(name: &str, error: &ReadError) -> PyErr {
    let place = match (name, error.line()) {
        ("", _) => String::new(),
        (_, Some(line)) => format!("{name}:{line}: "),
        (_, None) => format!("{name}: "),
    };
    let message = format!("{place}{error}{}", advice(error.remedy()));
    match error.kind() {
        ReadErrorKind::Io => PyOSError::new_err(message),
        ReadErrorKind::NoPuzzles => NoPuzzlesError::new_err(message),
        _ => value_error(message),
    }
}

/// Text to follow a cause directly. It is empty if there is no remedy.
pub fn advice(remedy: Option<&Remedy>) -> String {
    match remedy {
        Some(Remedy::NameColumn) => ": choose the puzzles' field with the column option".into(),
        Some(Remedy::ListSymbols(lists)) => format!(": give symbols=\"{}\"", lists.join("\" or symbols=\"")),
        Some(Remedy::GiveLayout(names)) => format!(": give layout=\"{}\"", names.join("\" or \"")),
        Some(Remedy::GiveRegions(side)) => format!(": give regions, or box=(1, {side})"),
        Some(Remedy::GiveShape(rows, columns)) => {
            format!(" (for a {0}x{0} puzzle, give box=({rows}, {columns}))", rows * columns)
        }
        Some(Remedy::NameAnswer) => ": choose the answers' field with the answer option".into(),
        Some(Remedy::GiveSize) => ": give size".into(),
        Some(Remedy::GiveEncoding) => ": save it as UTF-8, or give encoding, such as \"windows-1252\"".into(),
        Some(Remedy::AnySize) => " (for boards of several sizes, give size=\"any\")".into(),
        Some(Remedy::AsRead) => " (to answer it as read, give as_read=True)".into(),
        _ => String::new(),
    }
}
