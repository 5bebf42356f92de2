//! Opening an input, and reading enough of it to make its plan.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bytes::source::Source;
use super::bytes::stored::StoredFile;
use super::bytes::unpack::{Container, Stream};
use super::error::{ReadError, ReadErrorKind};
use super::options::ReadOptions;
use super::plan::Opened;
use super::recognise::{Layout, recognise};
use super::{document, line_supply};

/// How far the stored bytes of an input have been read.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Their number, if they are all there and so can't pause.
    pub stored: Option<u64>,
    pub position: Arc<AtomicU64>,
}

/// Where a stream comes from.
#[derive(Default)]
pub struct Origin {
    pub progress: Progress,
    /// The same bytes, where any part can be read.
    pub file: Option<File>,
    #[cfg(feature = "zip")]
    pub is_in_archive: bool,
}

impl Origin {
    pub fn of_length(stored: u64) -> Self {
        Self { progress: Progress { stored: Some(stored), ..Progress::default() }, ..Self::default() }
    }
}

/// Counts the bytes that are read.
struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}

/// Opens a file, which may be a pipe or a device.
pub fn file(path: &Path, options: &ReadOptions) -> Result<(Opened, Progress), ReadError> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
    let (metadata, file) = opened.map_err(|error| ReadError::new(ReadErrorKind::Io, None, error))?;
    let origin = match metadata.is_file() {
        true => Origin { file: file.try_clone().ok(), ..Origin::of_length(metadata.len()) },
        false => Origin::default(),
    };
    let progress = origin.progress.clone();
    Ok((stream(Box::new(file), origin, options)?, progress))
}

pub fn stream(stream: Stream, origin: Origin, options: &ReadOptions) -> Result<Opened, ReadError> {
    let unfit = |error| ReadError::new(ReadErrorKind::Options, None, error);
    options.side().map(|side| options.rules_for(side)).transpose().map_err(unfit)?;
    let counted = Box::new(Counted(stream, Arc::clone(&origin.progress.position)));
    let mut source = Source::new(counted, origin.progress.stored.is_none(), options.text_encoding()?)?;
    match source.container {
        #[cfg(feature = "parquet")]
        Some(Container::Parquet) => {
            let file = super::columns::parquet::Parquet::open(source.into_section(origin.file)?)?;
            super::columns::supply::open(
                Box::new(file),
                super::InputFormat::Parquet,
                options,
                origin.progress.position,
                origin.progress.stored,
            )
        }
        #[cfg(feature = "numpy")]
        Some(Container::Npy) => {
            let bytes = Box::new(io::BufReader::new(source.into_section(origin.file)?));
            let array = super::columns::npy::Array::open("", bytes)?;
            arrays(vec![array], super::InputFormat::Npy, origin.progress, options)
        }
        #[cfg(feature = "zip")]
        Some(Container::Zip) => archive(source, origin, options),
        #[allow(unreachable_patterns, reason = "it is reached where a feature is off")]
        Some(container) => Err(Container::refusal(container)),
        None => match recognise(&mut source, options)? {
            Layout::Lines { plan, lines, .. } => {
                let file = origin.file.and_then(|file| StoredFile::new(file, origin.progress.position));
                Ok(line_supply::open(source, file, *plan, lines))
            }
            Layout::Document(format) => document::supply::open(source, origin.file, format, options),
        },
    }
}

#[cfg(feature = "numpy")]
fn arrays(
    arrays: Vec<super::columns::npy::Array>,
    format: super::InputFormat,
    progress: Progress,
    options: &ReadOptions,
) -> Result<Opened, ReadError> {
    let arrays = super::columns::arrays::Arrays::new(arrays, options)?;
    super::columns::supply::open(Box::new(arrays), format, options, progress.position, progress.stored)
}

/// Opens a zip archive: a workbook, arrays, or a data file among other files.
#[cfg(feature = "zip")]
fn archive(source: Source, origin: Origin, options: &ReadOptions) -> Result<Opened, ReadError> {
    use super::archive::one::{Part, open_one};
    use super::archive::zip::{Member, members};
    use super::choice::is_notice;

    let whole = source.into_section(origin.file)?;
    let members = members(&whole)?;
    let has = |name: &str| members.iter().any(|member| member.name == name);
    let inner = |length| Origin { is_in_archive: true, ..Origin::of_length(length) };
    if has("xl/workbook.xml") || (has("content.xml") && has("mimetype")) {
        #[cfg(not(feature = "spreadsheets"))]
        return Err(Container::Zip.refusal());
        #[cfg(feature = "spreadsheets")]
        {
            let sheets = super::archive::workbook::sheets(whole, &members)?;
            let parts: Vec<Part> =
                sheets.iter().map(|sheet| Part { name: &sheet.name, is_aside: sheet.is_hidden }).collect();
            return open_one("sheet", &parts, options, &|place, options| {
                let csv = &sheets[place].csv;
                let options = &ReadOptions { encoding: None, ..options.clone() };
                stream(Box::new(io::Cursor::new(csv.clone())), inner(csv.len() as u64), options)
            });
        }
    } else if has("xl/workbook.bin") {
        return Err(ReadError::new(
            ReadErrorKind::Io,
            None,
            "this is an .xlsb workbook: save it as .xlsx or CSV",
        ));
    } else if options.member.is_none() && !members.is_empty() && members.iter().all(Member::is_array) {
        #[cfg(not(feature = "numpy"))]
        return Err(Container::Npy.refusal());
        #[cfg(feature = "numpy")]
        {
            let named =
                members.iter().map(|member| Ok((member.name.trim_end_matches(".npy"), member.open()?)));
            let opened = super::columns::arrays::open_all(named.collect::<Result<_, ReadError>>()?, options)?;
            return arrays(opened, super::InputFormat::Npz, origin.progress, options);
        }
    } else if origin.is_in_archive {
        return Err(ReadError::new(
            ReadErrorKind::TooLarge,
            None,
            "an archive inside an archive is not read: unpack the outer one",
        ));
    }
    let parts: Vec<Part> =
        members.iter().map(|member| Part { name: &member.name, is_aside: is_notice(&member.name) }).collect();
    open_one("file", &parts, options, &|place, options| {
        stream(members[place].open()?, inner(members[place].size), options)
    })
}
