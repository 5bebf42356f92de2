//! Where results go. A file is replaced only when the run completes.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// The file being written, held where the handler of Ctrl-C can delete it.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

fn draft() -> MutexGuard<'static, Option<TempPath>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Sink {
    Standard(BufWriter<io::StdoutLock<'static>>),
    Plain(BufWriter<File>),
    Gzip(Box<flate2::write::GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

/// Dropping it unfinished leaves the target as it was.
pub struct Output {
    sink: Option<Sink>,
    name: String,
    /// The file that the draft will replace.
    target: Option<PathBuf>,
    /// The next byte is a blank line that would part the first record from one before it.
    skip_gap: bool,
}

impl Output {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let sink = Sink::Standard(BufWriter::new(io::stdout().lock()));
            return Ok(Self {
                sink: Some(sink),
                name: "standard output".into(),
                target: None,
                skip_gap: false,
            });
        };
        let name = path.display().to_string();
        let (file, target) = create(path).with_context(|| name.clone())?;
        let sink = match path.extension().and_then(|extension| extension.to_str()) {
            Some("gz") => {
                Sink::Gzip(Box::new(flate2::write::GzEncoder::new(file, flate2::Compression::new(3))))
            }
            Some("zst") => Sink::Zstd(zstd::Encoder::new(file, 0)?),
            _ => Sink::Plain(BufWriter::new(file)),
        };
        Ok(Self { sink: Some(sink), name, target, skip_gap: false })
    }

    /// Writes all of a small result.
    pub fn write_whole(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        let mut output = Self::new(path)?;
        output.write(bytes)?;
        output.finish()
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Some(Sink::Standard(_))) && io::stdout().is_terminal()
    }

    /// Whether finishing will replace a file.
    pub fn replaces(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    /// Every record will start with a blank line, which the first must do without.
    pub fn skip_first_gap(&mut self) {
        self.skip_gap = true;
    }

    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        if !bytes.is_empty() && std::mem::take(&mut self.skip_gap) {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        let written = match &mut self.sink {
            Some(Sink::Standard(writer)) => writer.write_all(bytes),
            Some(Sink::Plain(writer)) => writer.write_all(bytes),
            Some(Sink::Gzip(writer)) => writer.write_all(bytes),
            Some(Sink::Zstd(writer)) => writer.write_all(bytes),
            None => Ok(()),
        };
        written.with_context(|| self.name.clone())
    }

    /// Lets a reader at the other end of a pipe see the results so far.
    pub fn flush(&mut self) -> Result<()> {
        let flushed = match &mut self.sink {
            Some(Sink::Standard(writer)) => writer.flush(),
            Some(Sink::Plain(writer)) => writer.flush(),
            _ => Ok(()),
        };
        flushed.with_context(|| self.name.clone())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let file = match self.sink.take() {
            Some(Sink::Plain(writer)) => writer.into_inner().map_err(io::IntoInnerError::into_error),
            Some(Sink::Gzip(writer)) => writer.finish(),
            Some(Sink::Zstd(writer)) => writer.finish(),
            _ => return Ok(()),
        };
        let replace = |file: File| {
            let Some((target, draft)) =
                self.target.as_ref().and_then(|target| Some((target, draft().take()?)))
            else {
                return Ok(());
            };
            // Old contents give way only to new ones that are on the disk.
            if target.exists() {
                file.sync_data()?;
            }
            Ok(draft.persist(target)?)
        };
        file.and_then(replace).with_context(|| self.name.clone())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.target.is_some() {
            draft().take();
        }
    }
}

/// Opens a device or a pipe as it is, and for a file, a draft beside it.
fn create(path: &Path) -> io::Result<(File, Option<PathBuf>)> {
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
    let mut held = draft();
    #[cfg(unix)]
    delete_draft_on_signals();
    let (file, draft) = tempfile::Builder::new()
        .prefix(".xdoku-")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    *held = Some(draft);
    Ok((file, Some(target)))
}

/// A hang-up is left alone, since handling it would undo `nohup`.
#[cfg(unix)]
fn delete_draft_on_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // The lock is kept to the end, so that the run can't finish without its draft.
                let mut draft = draft();
                draft.take();
                std::process::exit(128 + signal);
            }
        });
    });
}
