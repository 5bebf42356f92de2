//! Where results go. A file is replaced only when the run completes.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xdoku::format::write::Format;
use xdoku_files::write::printable;

use crate::extension::check_writable;
use crate::scratch::Scratch;

enum Stream {
    Standard(BufWriter<io::StdoutLock<'static>>),
    Plain(BufWriter<File>),
    Gzip(Box<flate2::write::GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

/// Dropping it unfinished leaves the target as it was.
pub struct Output {
    stream: Stream,
    name: String,
    /// The file being written, and the one that it will replace.
    draft: Option<(Scratch, PathBuf)>,
    /// Control characters are spelled out, since a terminal would obey them.
    escapes: bool,
}

impl Output {
    /// An output for text.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        Self::in_format(path, None)
    }

    pub fn in_format(path: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let output = Self::open(path, format)?;
        match format.filter(|format| format.is_binary() && output.escapes) {
            Some(format) => bail!("the format {format} is not for a terminal: give -o FILE, or a pipe"),
            None => Ok(output),
        }
    }

    fn open(path: Option<&Path>, format: Option<Format>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let stream = Stream::Standard(BufWriter::new(io::stdout().lock()));
            return Ok(Self {
                stream,
                name: "standard output".into(),
                draft: None,
                escapes: io::stdout().is_terminal(),
            });
        };
        check_writable(path, format)?;
        let name = path.display().to_string();
        let (file, draft) = create(path).with_context(|| name.clone())?;
        let escapes = file.is_terminal();
        let stream = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gz") => {
                Stream::Gzip(Box::new(flate2::write::GzEncoder::new(file, flate2::Compression::new(3))))
            }
            Some("zst") => {
                let mut encoder = zstd::Encoder::new(file, 0)?;
                encoder.include_checksum(true)?;
                Stream::Zstd(encoder)
            }
            _ => Stream::Plain(BufWriter::new(file)),
        };
        Ok(Self { stream, name, draft, escapes })
    }

    /// Writes all of a small result.
    pub fn write_whole(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        let mut output = Self::new(path)?;
        output.write_all(bytes)?;
        output.finish()
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.stream, Stream::Standard(_)) && io::stdout().is_terminal()
    }

    /// Lets escape sequences through to a terminal, for output that has no text from an input.
    pub fn allow_styles(&mut self) {
        self.escapes = false;
    }

    /// The file that finishing will replace.
    pub fn replaces(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(_, target)| target.as_path())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let file = match self.stream {
            Stream::Standard(_) => return Ok(()),
            Stream::Plain(writer) => writer.into_inner().map_err(io::IntoInnerError::into_error),
            Stream::Gzip(writer) => writer.finish(),
            Stream::Zstd(writer) => writer.finish(),
        };
        let replace = |file: File| {
            let Some((draft, target)) = self.draft else { return Ok(()) };
            // Old contents give way only to new ones that are on the disk.
            if target.exists() {
                file.sync_data()?;
            }
            draft.persist(&target)
        };
        file.and_then(replace).context(self.name)
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let escaped = self.escapes.then(|| for_terminal(bytes));
        let safe = escaped.as_ref().map_or(bytes, String::as_bytes);
        let written = match &mut self.stream {
            Stream::Standard(writer) => writer.write_all(safe),
            Stream::Plain(writer) => writer.write_all(safe),
            Stream::Gzip(writer) => writer.write_all(safe),
            Stream::Zstd(writer) => writer.write_all(safe),
        };
        written.map(|()| bytes.len()).map_err(|error| self.named(error))
    }

    /// Lets a reader at the other end of a pipe see the results so far. Compressed output would only grow by it.
    fn flush(&mut self) -> io::Result<()> {
        let flushed = match &mut self.stream {
            Stream::Standard(writer) => writer.flush(),
            Stream::Plain(writer) => writer.flush(),
            Stream::Gzip(_) | Stream::Zstd(_) => Ok(()),
        };
        flushed.map_err(|error| self.named(error))
    }
}

/// The text with no control characters but tabs and line ends.
fn for_terminal(bytes: &[u8]) -> String {
    let (text, mut safe) = (String::from_utf8_lossy(bytes).replace("\r\n", "\n"), String::new());
    for piece in text.split_inclusive(['\n', '\t']) {
        let words = piece.trim_end_matches(['\n', '\t']);
        safe.extend([&printable(words), &piece[words.len()..]]);
    }
    safe
}

/// Opens a device or a pipe as it is, and for a file, a draft beside it.
fn create(path: &Path) -> io::Result<(File, Option<(Scratch, PathBuf)>)> {
    let existing = fs::metadata(path).ok();
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Ok((File::options().append(true).open(path)?, None));
    }
    // A symbolic link stays one.
    let linked = || fs::read_link(path).map(|link| path.with_file_name("").join(link));
    let target = path.canonicalize().or_else(|_| linked()).unwrap_or_else(|_| path.into());
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
    fs::metadata(folder)?;
    let (file, draft) = Scratch::beside(folder)?;
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some((draft, target))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_no_controls_but_tabs_and_line_ends() {
        let shown = super::for_terminal("é\x1B]0;title\x07\ta\rb\u{9B}\r\n\n".as_bytes());
        assert_eq!(shown, "é\\u{1b}]0;title\\u{7}\ta\\rb\\u{9b}\n\n");
    }
}
