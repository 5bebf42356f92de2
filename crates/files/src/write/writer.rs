//! The output as a whole: pages are encoded on any thread, and joined in order.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use super::columns::Header;
use super::layout::{Assembler, Framed, Layout};
use super::row::Row;
use super::same::{self, Seam};
use super::{Booklet, Columns, Finding, Format, Plain, Schema, Subject, variant};
use crate::Reader;
use crate::print::Pages;
use crate::record::FieldType;
use xdoku_sudoku::notation::export;

/// Why output can't take the form that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The question's answers have no form in this format.
    #[error("these answers can't be written in the format {0}")]
    Format(Format),
    /// The input's records do not stand apart as bytes, as in a pickle.
    #[error("its records can't be copied byte for byte")]
    NotVerbatim,
    /// The input's records can't follow those of the first in one file.
    #[error(
        "its records can't be joined to those of the first input: they need the same header or bare layout"
    )]
    NotJoinable,
}

/// Something that the format could not hold. Each is reported once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A field that the header has no column for, and the line where it first appears.
    Field(String, u64),
    /// A part of a puzzle's rules, such as its `variant`.
    Rules(&'static str),
    /// A stored answer that is no board, and so can't go into an array: why, and the line of the first.
    Answer(String, u64),
    /// A whole puzzle, for a rule that the format can't hold: that rule, and the line of the first.
    Puzzle(String, u64),
}

impl Loss {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(one, _), Self::Field(other, _)) | (Self::Puzzle(one, _), Self::Puzzle(other, _)) => {
                one == other
            }
            (Self::Answer(..), Self::Answer(..)) => true,
            _ => self == other,
        }
    }

    /// A few are enough to act on, and the limit bounds memory.
    fn add_to(self, losses: &mut Vec<Self>) {
        if losses.len() < 20 && !losses.iter().any(|known| known.is_like(&self)) {
            losses.push(self);
        }
    }
}

/// Some encoded records, on their way to the [`Writer`]. It can be used again once it is appended.
#[derive(Debug, Default)]
pub struct Page {
    pub(super) bytes: Vec<u8>,
    /// Of a copy: whether a record follows the last lead, if the page has either.
    pub(super) ends_in_record: Option<bool>,
    /// Of a copy: the bytes to leave out unless a record comes just before.
    pub(super) first_joint: Range<usize>,
    /// Of a copy: a record came without its bytes, and would vanish.
    pub(super) lacks_bytes: bool,
    lost_rules: Option<&'static str>,
    losses: Vec<Loss>,
}

/// Turns findings into the bytes of a format, on any thread.
#[derive(Clone, Debug)]
pub struct Encoder {
    format: Format,
    bold: bool,
    booklet: Arc<Booklet>,
    header: Arc<Header>,
    input: Arc<str>,
}

impl Encoder {
    /// Adds what was found about a record. A filter passes those that it drops too.
    #[inline(always)]
    pub fn encode(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        if self.format == Format::Line {
            self.show(page, Format::Line, subject, finding);
        } else {
            self.encode_otherwise(page, subject, finding);
        }
    }

    /// Adds the bytes that follow a chunk's last record.
    pub fn encode_tail(&self, page: &mut Page, tail: &[u8]) {
        if self.format == Format::Same {
            page.bytes.extend_from_slice(tail);
        }
    }

    #[inline(always)]
    fn show(&self, page: &mut Page, format: Format, subject: &Subject, finding: &Finding) {
        if !finding.is_dropped {
            let (out, lost) = (&mut page.bytes, &mut page.lost_rules);
            finding.show(&mut Plain { out, format, bold: self.bold, input: &self.input, subject, lost });
        }
    }

    #[inline(never)]
    fn encode_otherwise(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        match self.format.layout() {
            Layout::Plain => {
                self.show(page, self.format, subject, finding);
                let puzzle = subject.puzzle().ok().filter(|_| self.format.is_export());
                if let Some(rule) = puzzle.and_then(|puzzle| export::beyond_houses(puzzle.rules())) {
                    Loss::Puzzle(rule, subject.line()).add_to(&mut page.losses);
                }
            }
            Layout::Fpuzzles if !finding.is_dropped => {
                let role = self.header.columns.schema.role();
                if let Err(rule) = variant::encode(self.format, role, subject, finding, &mut page.bytes) {
                    Loss::Puzzle(rule, subject.line()).add_to(&mut page.losses);
                }
            }
            Layout::Print if !finding.is_dropped => {
                self.booklet.encode(&self.input, subject, finding, &mut page.bytes);
            }
            Layout::Same => {
                let verbatim = subject.record().verbatim();
                same::copy(page, verbatim, !finding.is_dropped);
            }
            Layout::Table(table) if !finding.is_dropped => {
                self.with_row(page, subject, finding, &|row, out| table.encode(row, out));
            }
            Layout::Table(_) | Layout::Fpuzzles | Layout::Print => {}
            #[cfg(feature = "numpy")]
            Layout::Arrays => {
                if !finding.is_dropped {
                    let lost = super::arrays::encode(
                        self.format,
                        self.header.columns.schema,
                        subject,
                        finding,
                        &mut page.bytes,
                    );
                    page.lost_rules = page.lost_rules.or(lost);
                    if self.format == Format::Npz
                        && super::arrays::loses_answer(self.header.columns.schema, subject, finding)
                    {
                        Loss::Answer(
                            "is not a board of the puzzle's size and symbols".into(),
                            subject.line(),
                        )
                        .add_to(&mut page.losses);
                    }
                }
            }
        }
    }

    fn with_row(
        &self,
        page: &mut Page,
        subject: &Subject,
        finding: &Finding,
        encode: &dyn Fn(&Row, &mut Vec<u8>),
    ) {
        let row = Row::new(&self.header, &self.input, subject, finding);
        if !row.is_whole && !self.format.has_header() {
            // Where each record names its own fields, one may have more than the first few did.
            let mut columns = self.header.columns.clone();
            columns.learn(subject);
            return encode(&Row::new(&columns.into_header(), &self.input, subject, finding), &mut page.bytes);
        }
        if let Some(name) = row.left_out {
            Loss::Field(name.into(), subject.line()).add_to(&mut page.losses);
        }
        encode(&row, &mut page.bytes);
    }
}

/// Writes one output, from any number of inputs.
pub struct Writer<W> {
    out: W,
    format: Format,
    bold: bool,
    booklet: Arc<Booklet>,
    input: Arc<str>,
    columns: Columns,
    /// Those of the inputs so far, by the names of their fields.
    field_types: Vec<(String, FieldType)>,
    /// Fixed by the first encoder.
    header: Option<Arc<Header>>,
    /// Made when the first bytes are due, so that a run that fails at once writes nothing.
    assembler: Option<Box<dyn Assembler>>,
    is_first_shard: bool,
    is_last_shard: bool,
    /// Whether the next record needs its joint.
    ends_in_record: bool,
    seam: Seam,
    losses: Vec<Loss>,
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("format", &self.format).finish_non_exhaustive()
    }
}

impl<W: Write> Writer<W> {
    /// A writer of a question's answers. Read the input with [`Schema::read_options`].
    pub fn new(out: W, format: Format, schema: Schema) -> Result<Self, WriteError> {
        if !schema.allows(format) {
            return Err(WriteError::Format(format));
        }
        Ok(Self {
            out,
            format,
            bold: false,
            booklet: Arc::default(),
            input: "<input>".into(),
            columns: Columns::new(schema),
            field_types: Vec::new(),
            header: None,
            assembler: None,
            is_first_shard: true,
            is_last_shard: true,
            ends_in_record: false,
            seam: Seam::default(),
            losses: Vec::new(),
        })
    }

    /// Whether the givens of a bordered board are bold, for a terminal.
    #[must_use]
    pub fn with_bold(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    /// Sets the pages of the formats for printing.
    #[must_use]
    pub fn with_booklet(self, booklet: Booklet) -> Self {
        Self { booklet: booklet.into(), ..self }
    }

    /// Writes only a part of a file, to be joined to the others: see [`Schema::allows_shards`].
    pub fn into_part(self, is_first: bool, is_last: bool, follows_records: bool) -> Self {
        Self { is_first_shard: is_first, is_last_shard: is_last, ends_in_record: follows_records, ..self }
    }

    /// Gives these fields a column. It has no effect once an encoder has been made.
    pub fn expect(&mut self, columns: &Columns) {
        self.columns.merge(columns);
    }

    /// The same for the fields of some records.
    pub fn expect_like<'a>(&mut self, sample: impl IntoIterator<Item = Subject<'a>>) {
        if self.format.has_fields() && self.header.is_none() {
            sample.into_iter().for_each(|subject| self.columns.learn(&subject));
        }
    }

    /// Says which input comes next. For [`Format::Same`], checks that it can be copied and joined to the first.
    pub fn begin_input(&mut self, name: &str, reader: &Reader) -> Result<(), WriteError> {
        self.input = name.into();
        if self.assembler.is_none() {
            let columns = reader.plan().columns();
            let typed = |place| Some((columns.name(place).to_owned(), columns.field_type(place)?));
            self.field_types.extend((0..columns.len()).filter_map(typed));
        }
        if self.format == Format::Same { self.seam.begin(reader) } else { Ok(()) }
    }

    /// An encoder for the records of the present input.
    pub fn encoder(&mut self) -> Encoder {
        Encoder {
            format: self.format,
            bold: self.bold,
            booklet: Arc::clone(&self.booklet),
            header: self.header(),
            input: Arc::clone(&self.input),
        }
    }

    fn header(&mut self) -> Arc<Header> {
        Arc::clone(self.header.get_or_insert_with(|| Arc::new(self.columns.clone().into_header())))
    }

    /// Writes the page and empties it.
    pub fn append(&mut self, page: &mut Page) -> io::Result<()> {
        let mut start = 0;
        if page.lacks_bytes {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, WriteError::NotVerbatim));
        } else if self.format == Format::Same {
            let joint = std::mem::take(&mut page.first_joint);
            page.bytes.drain(if self.ends_in_record { 0..0 } else { joint });
            self.ends_in_record = page.ends_in_record.take().unwrap_or(self.ends_in_record);
            self.seam.mend(&mut page.bytes);
        } else if !page.bytes.is_empty() && !std::mem::replace(&mut self.ends_in_record, true) {
            let joint = self.format.joint();
            start = if page.bytes.starts_with(joint) { joint.len() } else { 0 };
        }
        for loss in page.losses.drain(..).chain(page.lost_rules.take().map(Loss::Rules)) {
            loss.add_to(&mut self.losses);
        }
        let (assembler, out) = self.started()?;
        assembler.push(&page.bytes[start..], out)?;
        page.bytes.clear();
        Ok(())
    }

    fn started(&mut self) -> io::Result<(&mut dyn Assembler, &mut W)> {
        let assembler = match self.assembler.take() {
            Some(assembler) => assembler,
            None => {
                let mut assembler = match self.format.layout() {
                    Layout::Table(table) => table.assembler(&self.header().names().collect::<Vec<_>>()),
                    Layout::Plain | Layout::Same | Layout::Fpuzzles => Box::new(Framed::default()),
                    Layout::Print => Box::new(Pages::new(self.format, &self.booklet)),
                    #[cfg(feature = "numpy")]
                    Layout::Arrays => Box::new(super::arrays::Arrays::new(self.format, self.columns.schema)),
                };
                assembler.expect_types(&self.header().types(&self.field_types));
                if self.is_first_shard {
                    assembler.start(&mut self.out)?;
                }
                assembler
            }
        };
        Ok((self.assembler.insert(assembler).as_mut(), &mut self.out))
    }

    /// What the format could not hold so far. Look before calling the output complete.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// Its format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The stream underneath.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Ends the output, and gives back the stream.
    pub fn finish(mut self) -> io::Result<W> {
        let is_last = self.is_last_shard;
        let (assembler, out) = self.started()?;
        if is_last {
            assembler.finish(out)?;
        }
        self.out.flush().map(|()| self.out)
    }
}
