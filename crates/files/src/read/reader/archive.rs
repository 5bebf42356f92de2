//! Opening a zip archive: arrays, a workbook, or a data file among other files.

use super::Reader;
use super::container::Packed;
use super::open::Origin;
use crate::read::ReadErrorKind::{Ambiguous, NoPuzzles, Options, TooLarge};
use crate::read::container::Container;
use crate::read::split::zip::{Member, members};
use crate::read::{ReadError, ReadOptions, Remedy};

/// An archive that holds itself must not hang.
const MAX_NESTING: usize = 2;
/// No more files or sheets than this are searched for the one with the puzzles.
const MAX_SEARCHED: usize = 64;

pub(super) fn open(mut packed: Packed, options: &ReadOptions) -> Result<Reader, ReadError> {
    let whole = packed.whole()?;
    let members = members(&whole)?;
    let has = |name: &str| members.iter().any(|member| member.name == name);
    let depth = packed.origin.depth + 1;
    if has("xl/workbook.xml") || (has("content.xml") && has("mimetype")) {
        #[cfg(feature = "spreadsheets")]
        return open_workbook(crate::read::split::workbook::sheets(whole, &members)?, depth, options);
        #[cfg(not(feature = "spreadsheets"))]
        return Err(Container::Zip.refusal());
    } else if has("xl/workbook.bin") {
        return Err(ReadError::new(NoPuzzles, None, "this is an .xlsb workbook: save it as .xlsx or CSV"));
    } else if options.member.is_none() && !members.is_empty() && members.iter().all(is_array) {
        #[cfg(feature = "numpy")]
        {
            let open = |member: &Member| {
                let name = member.name.strip_suffix(".npy").unwrap_or(&member.name);
                crate::read::split::npy::Array::open(name, member.open()?)
            };
            let arrays = members.iter().map(open).collect::<Result<_, _>>()?;
            return packed.into_arrays(arrays, crate::InputFormat::Npz, options);
        }
        #[cfg(not(feature = "numpy"))]
        return Err(Container::Npy.refusal());
    } else if depth > MAX_NESTING {
        return Err(ReadError::new(TooLarge, None, "archives are nested more than two deep"));
    }
    let has_data = !members.iter().all(is_notice);
    let is_wanted =
        |member: &&Member| !has_data || !is_notice(member) || options.member.as_ref() == Some(&member.name);
    let files: Vec<&Member> = members.iter().filter(is_wanted).collect();
    let names: Vec<&str> = files.iter().map(|member| member.name.as_str()).collect();
    open_one("file", &names, options, &|place, options| {
        let origin = Origin { stored: Some(files[place].size), file: None, depth };
        Reader::start(files[place].open()?, origin, options)
    })
}

fn is_array(member: &Member) -> bool {
    let mut head = [0; 4];
    member.open().is_ok_and(|mut stream| stream.read_exact(&mut head).is_ok())
        && Container::of(&head) == Some(Container::Npy)
}

/// A README may well show a puzzle, but is not the data.
fn is_notice(member: &Member) -> bool {
    let name = member.name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    ["readme", "license", "licence", "copying"].contains(&name.split('.').next().unwrap_or_default())
}

#[cfg(feature = "spreadsheets")]
fn open_workbook(
    mut sheets: Vec<crate::read::split::workbook::Sheet>,
    depth: usize,
    options: &ReadOptions,
) -> Result<Reader, ReadError> {
    sheets.retain(|sheet| !sheet.csv.is_empty());
    let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    open_one("sheet", &names, options, &|place, options| {
        let csv = sheets[place].csv.clone();
        let origin = Origin { stored: Some(csv.len() as u64), file: None, depth };
        Reader::start(Box::new(std::io::Cursor::new(csv)), origin, options)
    })
}

/// Opens the file or sheet that is asked for, or else the only one with puzzles.
fn open_one(
    noun: &str,
    names: &[&str],
    options: &ReadOptions,
    open: &dyn Fn(usize, &ReadOptions) -> Result<Reader, ReadError>,
) -> Result<Reader, ReadError> {
    let listed = |places: &[usize]| {
        let shown: Vec<&str> = places.iter().take(20).map(|&place| names[place]).collect();
        shown.join(", ") + if shown.len() < places.len() { ", …" } else { "" }
    };
    let all: Vec<usize> = (0..names.len()).collect();
    let mut inner = ReadOptions { member: None, keep_verbatim: false, ..options.clone() };
    // Only what is known to hold no puzzles is passed over: not what is damaged or can't be opened.
    let bare = ReadOptions { column: None, answer: None, keep_fields: false, ..inner.clone() };
    let may_hold_puzzles = |place: &usize| match open(*place, &bare) {
        Ok(reader) => !reader.sample().is_empty(),
        Err(error) => error.kind() != NoPuzzles,
    };
    let chosen = match &options.member {
        Some(wanted) => match names.iter().position(|name| name == wanted) {
            Some(place) => vec![place],
            // It may name a sheet of the one workbook in an archive.
            None if noun == "file"
                && names.len() == 1
                && [".xlsx", ".ods", ".zip"].iter().any(|end| names[0].ends_with(end)) =>
            {
                inner.member = Some(wanted.clone());
                all.clone()
            }
            None => {
                let cause = format!("no {noun} is named {wanted}; there are {}", listed(&all));
                return Err(ReadError::new(Options, None, cause));
            }
        },
        None if (2..=MAX_SEARCHED).contains(&names.len()) => {
            all.iter().copied().filter(may_hold_puzzles).collect()
        }
        None => all.clone(),
    };
    match chosen[..] {
        [place] => {
            open(place, &inner).map(Reader::into_unpacked).map_err(|error| error.within(noun, names[place]))
        }
        [] if names.is_empty() => {
            Err(ReadError::new(NoPuzzles, None, "no puzzles found: the input is empty"))
        }
        [] => {
            Err(ReadError::new(NoPuzzles, None, format!("no puzzles found in the {noun}s {}", listed(&all))))
        }
        _ => {
            let cause = format!("several {noun}s may hold puzzles ({})", listed(&chosen));
            Err(ReadError::new(Ambiguous, None, cause).with_remedy(Remedy::NameMember))
        }
    }
}

impl Reader {
    /// Marks its bytes as not those of the input.
    fn into_unpacked(mut self) -> Self {
        std::sync::Arc::get_mut(&mut self.plan).into_iter().for_each(|plan| plan.is_unpacked = true);
        self
    }
}
