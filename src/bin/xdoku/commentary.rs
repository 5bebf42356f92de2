//! What a command says beyond its records.

use xdoku::format::Reader;
use xdoku::pipeline::{Remark, Summary};

/// What a command says beyond its records and the usual messages. `()` says nothing more.
pub trait Commentary {
    /// Messages about an input that has just been opened.
    fn warnings(&self, _reader: &Reader) -> Vec<String> {
        Vec::new()
    }

    /// Whether a bad record needs a message.
    fn mentions(&self, _remark: &Remark) -> bool {
        true
    }

    /// Text to follow the last record, in the `line` format.
    fn footer(&self, _summary: &Summary) -> String {
        String::new()
    }

    /// A line to go with the summary, in any other.
    fn postscript(&self) -> Option<String> {
        None
    }
}

impl Commentary for () {}
