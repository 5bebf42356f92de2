//! What went wrong, and the library's remedies in the words of the page.

use std::convert::Infallible;

use xdoku::BoardError;
use xdoku::format::ReadError;
use xdoku::pipeline::{Problem, Remark, RunError};
use xdoku_files::Remedy;
use xdoku_files::write::WriteError;

pub type Result<T> = std::result::Result<T, Failure>;

/// Why a job ended without a result.
pub struct Failure(pub String);

macro_rules! from_message {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self(error.to_string())
            }
        }
    )*};
}

from_message!(&str, String, Infallible, BoardError, WriteError, std::io::Error);

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let place = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
        Self(format!("{place}{error}{}", advice(error.remedy())))
    }
}

impl<R: Into<Self>, W: Into<Self>> From<RunError<R, W>> for Failure {
    fn from(error: RunError<R, W>) -> Self {
        match error {
            RunError::Source(error) => error.into(),
            RunError::Sink(error) => error.into(),
            RunError::Task(error) => error.into(),
            RunError::BadRecord | RunError::Cancelled => "the run was cut short".into(),
        }
    }
}

/// What is wrong with a record, to be shown beside its verdict.
pub fn reason(remark: &Remark) -> String {
    let reason = match remark.problem() {
        Problem::Malformed(cause, remedy) | Problem::Refused(cause, remedy) => {
            format!("{cause}{}", advice(remedy.as_ref()))
        }
        problem => problem.to_string(),
    };
    reason.strip_prefix("invalid: ").unwrap_or(&reason).into()
}

/// Text to follow a cause directly. It is empty if the page has no such setting.
pub fn advice(remedy: Option<&Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::NameColumn) => ": name the column in a data set's reading options",
        Some(Remedy::AnySize | Remedy::GiveSize) => ": choose the size in a data set's reading options",
        Some(Remedy::GiveEncoding) => ": for text, name the encoding in a data set's reading options",
        Some(Remedy::ReadAsCover) => ": paste it under Exact cover",
        _ => "",
    }
}
