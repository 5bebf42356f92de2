//! The output as a whole: pages are encoded on any thread, and joined in order.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use xdoku_sudoku::board::Rules;

use super::assembler::{Assembler, Export, Framed};
use super::cells::Cells;
use super::columns::Columns;
use super::csv::write_text_row;
use super::encoder::Encoder;
use super::error::{Loss, WriteError};
use super::format::Format;
use super::header::Header;
use super::page::Page;
use super::plain::Style;
use super::same::{Outline, Seam};
use super::schema::Schema;
use crate::print::{Booklet, Pages};
use crate::record::Batch;

/// Writes one output, from any number of inputs.
pub struct Writer<W> {
    out: W,
    style: Style,
    booklet: Arc<Booklet>,
    columns: Columns,
    /// Fixed by the first encoder.
    header: Option<Arc<Header>>,
    /// Made when the first bytes are due, so that a run that fails at once writes nothing.
    assembler: Option<Box<dyn Assembler>>,
    part: Part,
    has_any_size: bool,
    seam: Seam,
    losses: Vec<Loss>,
}

/// Where the output stands in the whole file.
#[derive(Clone, Copy)]
struct Part {
    is_first: bool,
    is_last: bool,
    follows_records: bool,
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("format", &self.style.format).finish_non_exhaustive()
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
            style: Style {
                format,
                bold: false,
                input: "<input>".into(),
                given_rules: None,
                usual_layout: None,
            },
            booklet: Arc::default(),
            columns: Columns::new(schema),
            header: None,
            assembler: None,
            part: Part { is_first: true, is_last: true, follows_records: false },
            has_any_size: false,
            seam: Seam::default(),
            losses: Vec::new(),
        })
    }

    /// Whether the givens of a bordered board are bold, for a terminal.
    #[must_use]
    pub fn with_bold(mut self, bold: bool) -> Self {
        self.style.bold = bold;
        self
    }

    /// Whether the caller takes boards of any size, so that a line need not state its shape for differing from the first.
    #[must_use]
    pub fn with_any_size(self, has_any_size: bool) -> Self {
        Self { has_any_size, ..self }
    }

    /// Sets the pages of the formats for printing.
    #[must_use]
    pub fn with_booklet(self, booklet: Booklet) -> Self {
        Self { booklet: booklet.into(), ..self }
    }

    /// Writes only a part of a file, to be joined to the others: see [`Schema::allows_shards`].
    pub fn into_part(self, is_first: bool, is_last: bool, follows_records: bool) -> Self {
        Self { part: Part { is_first, is_last, follows_records }, ..self }
    }

    /// Gives these fields a column. It has no effect once an encoder has been made.
    pub fn expect(&mut self, columns: &Columns) {
        self.columns.merge(columns);
    }

    /// The same for the fields of some records.
    pub fn expect_like(&mut self, sample: &Batch) {
        if self.header.is_none() {
            self.columns.learn(sample);
        }
    }

    /// Keeps only these columns of a table, in this order. Beside those that it would have, there are `file`, `line`,
    /// `givens` and `guesses`. Call it after [`Self::expect`], which makes the input's fields known.
    pub fn select(&mut self, names: &[impl AsRef<str>]) -> Result<(), WriteError> {
        let format = self.format();
        if !format.has_fields() {
            return Err(WriteError::Format(format));
        }
        self.header = Some(Header::selecting(names, &self.columns, format)?.into());
        Ok(())
    }

    pub(crate) fn name_input(&mut self, name: &str, given_rules: &Rules) {
        self.style.input = name.into();
        self.style.given_rules = Some(given_rules.clone());
    }

    pub(crate) fn begin_copy(&mut self, outline: Outline) -> Result<(), WriteError> {
        self.seam.begin(outline)
    }

    /// An encoder for the records of the present input.
    pub fn encoder(&mut self) -> Encoder {
        let header = self.header();
        let usual_layout = header.usual_layout.filter(|_| !self.has_any_size);
        let style = Style { usual_layout, ..self.style.clone() };
        Encoder { style, booklet: Arc::clone(&self.booklet), header }
    }

    fn header(&mut self) -> Arc<Header> {
        Arc::clone(self.header.get_or_insert_with(|| Header::new(&self.columns, self.style.format).into()))
    }

    /// Writes the page and empties it.
    pub fn append(&mut self, page: &mut Page) -> io::Result<()> {
        if let Some(failure) = page.failure.take() {
            return Err(failure.into());
        }
        if self.format() == Format::Same {
            self.seam.mend(page);
        }
        page.losses.drain(..).for_each(|loss| loss.add_to(&mut self.losses));
        let (assembler, out) = self.started()?;
        assembler.push(page, out)?;
        page.bytes.clear();
        page.columns.iter_mut().for_each(Cells::clear);
        page.exports = 0;
        Ok(())
    }

    fn started(&mut self) -> io::Result<(&mut dyn Assembler, &mut W)> {
        let assembler = match self.assembler.take() {
            Some(assembler) => assembler,
            None => {
                let mut assembler =
                    assembler_for(self.style.format, &self.header(), &self.booklet, self.part);
                if self.part.is_first {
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
        self.style.format
    }

    /// The stream underneath.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Ends the output, and gives back the stream.
    pub fn finish(mut self) -> io::Result<W> {
        let is_last = self.part.is_last;
        let (assembler, out) = self.started()?;
        if is_last {
            assembler.finish(out)?;
        }
        self.out.flush().map(|()| self.out)
    }
}

fn assembler_for(format: Format, header: &Header, booklet: &Booklet, part: Part) -> Box<dyn Assembler> {
    let needless_joint = if part.follows_records { b"" } else { format.joint() };
    match format {
        Format::Csv | Format::Tsv => {
            let mut opening = Vec::new();
            write_text_row(
                &mut opening,
                format.delimiter(),
                header.headings.iter().map(|heading| &heading.name),
            );
            Box::new(Framed { opening, ..Framed::default() })
        }
        Format::Json => Box::new(Framed { opening: b"[".into(), closing: b"\n]\n", needless_joint }),
        Format::Cnf | Format::Dlx => Box::new(Export::new(format)),
        Format::Html | Format::Svg => Box::new(Pages::new(booklet, format == Format::Svg)),
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(super::parquet::Parquet::new(header)),
        #[cfg(feature = "numpy")]
        Format::Npy | Format::Npz => Box::new(super::arrays::Arrays::new(header, format)),
        _ => Box::new(Framed { needless_joint, ..Framed::default() }),
    }
}
