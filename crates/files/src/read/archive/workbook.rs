//! The sheets of an `.xlsx` or `.ods` workbook, each as the CSV that a spreadsheet would save.

use std::error::Error;
use std::io::{self, BufRead, BufReader};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::zip::Member;
use crate::read::bytes::guard::guarded;
use crate::read::bytes::limits::MAX_WHOLE;
use crate::read::bytes::section::Section;
use crate::read::error::{ReadError, ReadErrorKind};

/// The most cells of a workbook, counting the empty ones between the others.
const MAX_CELLS: u64 = 1 << 24;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub csv: Vec<u8>,
}

fn too_large(limit: &str) -> ReadError {
    ReadError::new(
        ReadErrorKind::TooLarge,
        None,
        format!("the workbook is larger than the limit of {limit}: save it as CSV"),
    )
}

/// What is left of the limits.
struct Budget {
    cells: u64,
    bytes: u64,
}

impl Budget {
    fn new() -> Self {
        Self { cells: MAX_CELLS, bytes: MAX_WHOLE as u64 }
    }

    fn spend(&mut self, cells: u64, bytes: u64) -> Result<(), ReadError> {
        self.cells = self.cells.checked_sub(cells).ok_or_else(|| too_large("16 million cells"))?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(|| too_large("256 MiB unpacked"))?;
        Ok(())
    }
}

pub fn sheets(whole: Section, members: &[Member]) -> Result<Vec<Sheet>, ReadError> {
    let mut budget = Budget::new();
    members.iter().try_for_each(|member| budget.spend(0, member.size))?;
    guarded("workbook", None, || {
        // The limit holds only if the stated sizes are true.
        for member in members {
            io::copy(&mut member.open()?, &mut io::sink())?;
        }
        let mut sheets = match members.iter().find(|member| member.name == "content.xml") {
            Some(content) => {
                check_repeats(BufReader::new(content.open()?))?;
                of_ods(whole)
            }
            None => of_xlsx(whole),
        }?;
        sheets.retain(|sheet| !sheet.csv.is_empty());
        Ok(sheets)
    })
}

fn of_xlsx(whole: Section) -> Result<Vec<Sheet>, Box<dyn Error>> {
    let (mut book, mut budget, mut sheets) = (Xlsx::new(BufReader::new(whole))?, Budget::new(), Vec::new());
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        // Cell by cell, since a whole range takes room for every empty cell in it.
        let (mut reader, mut cells) = (book.worksheet_cells_reader(&sheet.name)?, Cells::default());
        while let Some(cell) = reader.next_cell()? {
            cells.add(cell.get_position(), &cell.get_value().clone().into(), &mut budget)?;
        }
        sheets.push(Sheet {
            name: sheet.name,
            is_hidden: sheet.visible != SheetVisible::Visible,
            csv: cells.into_csv(&mut budget)?,
        });
    }
    Ok(sheets)
}

fn of_ods(whole: Section) -> Result<Vec<Sheet>, Box<dyn Error>> {
    let (mut book, mut budget, mut sheets) = (Ods::new(BufReader::new(whole))?, Budget::new(), Vec::new());
    for calamine::Sheet { name, visible, .. } in book.sheets_metadata().to_vec() {
        let (range, mut cells) = (book.worksheet_range(&name)?, Cells::default());
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            cells.add((top + row as u32, left + column as u32), data, &mut budget)?;
        }
        sheets.push(Sheet {
            name,
            is_hidden: visible != SheetVisible::Visible,
            csv: cells.into_csv(&mut budget)?,
        });
    }
    Ok(sheets)
}

/// In `.ods` a few bytes can repeat a row or a cell a million times, and all are unfolded when the file is opened.
fn check_repeats(content: impl BufRead) -> Result<(), Box<dyn Error>> {
    let repeats = |tag: &BytesStart, name: &str| -> Result<u64, Box<dyn Error>> {
        Ok(tag.try_get_attribute(name)?.map_or(Ok(1), |count| count.value.parse::<u32>())?.into())
    };
    let (mut reader, mut buffer, mut budget) =
        (quick_xml::Reader::from_reader(content), Vec::new(), Budget::new());
    // Of the present sheet: how far the cells so far reach, and how far those with something in them do.
    let (mut row, mut column, mut height, mut width) = (0_u64, 0_u64, 0_u64, 0_u64);
    let (mut row_repeats, mut copies) = (1, 1);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(budget.spend(height.saturating_mul(width), 0)?),
            Event::Text(text) if !text.trim().is_empty() => {
                budget.spend(0, (text.len() as u64).saturating_mul(copies))?;
            }
            Event::Start(tag) | Event::Empty(tag) => match tag.name().into_inner() {
                "table:table" => {
                    budget.spend(height.saturating_mul(width), 0)?;
                    (row, height, width, copies) = (0, 0, 0, 1);
                }
                "table:table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated")?;
                    (row, column) = (row + row_repeats, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let count = repeats(&tag, "table:number-columns-repeated")?;
                    (column, copies) = (column + count, row_repeats * count);
                    if tag.attributes_raw().contains("value") || tag.attributes_raw().contains("formula") {
                        (height, width) = (row, width.max(column));
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// The cells of a sheet that are not empty, by row and column.
#[derive(Default)]
struct Cells(Vec<((u32, u32), String)>);

impl Cells {
    fn add(&mut self, place: (u32, u32), data: &Data, budget: &mut Budget) -> Result<(), ReadError> {
        let text = text_of(data);
        budget.spend(0, text.len() as u64)?;
        self.0.extend((!text.is_empty()).then_some((place, text)));
        Ok(())
    }

    /// Empty columns at the sides are left out. Empty rows at the top stay, so that lines have their rows' numbers.
    fn into_csv(mut self, budget: &mut Budget) -> Result<Vec<u8>, Box<dyn Error>> {
        self.0.sort_by_key(|&(place, _)| place);
        let columns = || self.0.iter().map(|&((_, column), _)| column as usize);
        let (Some(left), Some(right)) = (columns().min(), columns().max()) else { return Ok(Vec::new()) };
        let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut next_row = 0;
        let width = right - left + 1;
        let has_cells = |row: u64| self.0.binary_search_by_key(&row, |((row, _), _)| (*row).into()).is_ok();
        let mut square_end = 0;
        for cells in self.0.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
            let row = u64::from(cells[0].0.0);
            // An empty row is one of blank cells only inside a square. At its edge it could as well be a gap, and
            // a guess would shift the board.
            let empty_width = if row < square_end { width } else { 1 };
            let end = row + width as u64;
            if row >= square_end && has_cells(end - 1) && !has_cells(end) {
                square_end = end;
            }
            budget
                .spend((row - next_row).saturating_mul(empty_width as u64).saturating_add(width as u64), 0)?;
            for _ in next_row..row {
                // The crate would write a row of one empty field as two quotes, and a space is as blank.
                csv.write_record(vec![if empty_width == 1 { " " } else { "" }; empty_width])?;
            }
            let mut fields = vec![""; width];
            cells.iter().for_each(|((_, column), text)| fields[*column as usize - left] = text);
            csv.write_record(fields)?;
            next_row = row + 1;
        }
        Ok(csv.into_inner().map_err(|error| error.into_error())?)
    }
}

fn text_of(data: &Data) -> String {
    match data {
        // A spreadsheet keeps 15 digits. Spelled out, the rest would pass for cells.
        Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        Data::DateTime(moment) if moment.is_datetime() && (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, second, millis) = moment.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let fraction = if millis == 0 { String::new() } else { format!(".{millis:03}") };
            let time = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
            match moment.as_f64() {
                ..1.0 => time,
                days if days.fract() == 0.0 => date,
                _ => format!("{date}T{time}"),
            }
        }
        _ => data.to_string(),
    }
}
