//! Reading an exact-cover problem in whatever form it comes. `docs/cover.md` lists the forms.

mod format;
mod json;
mod matrix;
#[cfg(feature = "numpy")]
mod npy;
mod or_library;
mod rows;
mod sets;

use std::io::Read;

use super::bytes::source::Source;
use super::error::ReadError;
use super::error::ReadErrorKind::{Damaged, NoPuzzles, TooLarge};
use xdoku_cover::{TextError, TextProblem};

pub use format::ProblemFormat;

/// Reads an exact-cover problem of up to 256 MiB, which may be compressed. With no `format` it is recognised from the
/// content. A problem with no option is refused, since that is how a file of some other kind would look.
pub fn read_problem(
    stream: impl Read + Send + 'static,
    format: Option<ProblemFormat>,
) -> Result<TextProblem, ReadError> {
    let mut source = Source::new(Box::new(stream), false, None)?;
    let problem = match source.container {
        #[cfg(feature = "numpy")]
        Some(super::bytes::unpack::Container::Npy)
            if format.is_none_or(|format| format == ProblemFormat::Matrix) =>
        {
            npy::read(source.read_whole("file")?)?
        }
        Some(container) => return Err(container.refusal()),
        None => read_text(&source.read_whole("file")?, format)?,
    };
    match problem.problem().option_count() {
        0 => Err(ReadError::new(NoPuzzles, None, "the problem has no options")),
        _ => Ok(problem),
    }
}

fn read_text(text: &[u8], format: Option<ProblemFormat>) -> Result<TextProblem, TextError> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let may_be_json = matches!(text.trim_ascii_start().first(), Some(b'[' | b'{'));
    match format {
        Some(ProblemFormat::Dlx) => TextProblem::parse(text),
        Some(ProblemFormat::Matrix) if may_be_json => {
            json::read(text, format).or_else(|error| rows::read(text).or(Err(error)))
        }
        Some(ProblemFormat::Matrix) => rows::read(text),
        Some(ProblemFormat::Sets) if may_be_json => json::read(text, format),
        Some(ProblemFormat::Sets) => sets::read_lines(text),
        Some(ProblemFormat::OrLibrary) => or_library::read(text),
        None => recognise(text, may_be_json),
    }
}

/// Knuth's text comes first, as its names may look like anything.
fn recognise(text: &[u8], may_be_json: bool) -> Result<TextProblem, TextError> {
    let as_dlx = match TextProblem::parse(text) {
        Ok(dlx) if dlx.problem().option_count() > 0 => {
            // The rows of a very narrow matrix can pass for the items and options.
            let as_matrix = (dlx.problem().item_count() <= 2).then(|| rows::read(text).ok()).flatten();
            return Ok(as_matrix.filter(|matrix| matrix.problem().item_count() > 1).unwrap_or(dlx));
        }
        Err(error) if error.is_too_large() => return Err(error),
        as_dlx => as_dlx,
    };
    let head = &text[..text.len().min(256)];
    if head.starts_with(b"%%MatrixMarket") {
        return Err(TextError::new(
            1,
            "this is a Matrix Market file: save it as a dense matrix, or as sets in JSON",
        ));
    } else if head.starts_with(b"MATLAB") || head.starts_with(b"\x80") || head.contains(&0) {
        return Err(TextError::new(1, "this is a binary file: save the matrix as text, JSON or .npy"));
    }
    let as_json = may_be_json.then(|| json::read(text, None));
    match as_json {
        Some(Ok(problem)) => Ok(problem),
        // NumPy prints a matrix with brackets and no commas.
        Some(Err(error)) => rows::read(text).or(Err(error)),
        None if rows::is_likely(text) => {
            rows::read(text).or_else(|error| or_library::read(text).or(Err(error)))
        }
        None if or_library::is_likely(text) => or_library::read(text),
        None => {
            as_dlx.map_err(|error| error.with_hint_for_unknown_item("the first line must list every item"))
        }
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        Self::new(if error.is_too_large() { TooLarge } else { Damaged }, error.line(), error)
    }
}
