//! Cards in rows on numbered pages, and the file round them.

use std::io::{self, BufRead, BufReader, Write};

use super::booklet::Booklet;
use super::canvas::{BLACK, Canvas, Point, stroke};
use super::card::{Card, NUMBER};
use super::paper::{CORNER, FOOT, GAP, Paper};
use super::text::{escaped, shortened, width_of};
use crate::spool::Spool;

const MAX_TITLE: usize = 80;
const FONT: &str = r#"font-family="Helvetica, Arial, 'Liberation Sans', sans-serif""#;

/// Takes the cards of every record, and holds back those of solutions.
pub struct Pages {
    dealer: Dealer,
    solutions: Spool,
    /// An SVG must state its height first, so all its pages wait.
    held: Option<Spool>,
}

/// Puts each card in the next free place.
struct Dealer {
    title: String,
    paper: Paper,
    is_svg: bool,
    pages: u64,
    /// The cards of this section so far.
    cards: u64,
    /// If a page is open: the top right corner of its last card, and the bottom of that one's row.
    last: Option<(Point, i32)>,
}

fn card_in(line: &str) -> io::Result<Card<&str>> {
    Card::read(line)
        .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "the page is of another format"))
}

fn millimetres(tenths: u64) -> String {
    format!("{}.{}mm", tenths / 10, tenths % 10)
}

impl Pages {
    pub fn new(booklet: &Booklet, is_svg: bool) -> Self {
        let title = shortened(&booklet.title, MAX_TITLE);
        let dealer = Dealer { title, paper: booklet.paper, is_svg, pages: 0, cards: 0, last: None };
        Self { dealer, solutions: Spool::new(), held: is_svg.then(Spool::new) }
    }

    /// Writes what comes before the first page.
    pub fn open(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.dealer.is_svg {
            return Ok(());
        }
        let (title, page) = (self.dealer.file_title(), self.dealer.page_rule());
        writeln!(
            out,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width"/>
<title>{title}</title>
<style>
{page}
body {{ margin: 0 }}
svg {{ display: block; break-inside: avoid }}
svg + svg {{ break-before: page }}
@media screen {{
  body {{ background: #888 }}
  svg {{ background: #fff; margin: 1em auto; max-width: 100%; height: auto }}
}}
</style>
</head>
<body>"#
        )
    }

    /// Takes the cards of some records.
    pub fn add(&mut self, records: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let out = self.held.as_mut().map_or(out, |held| held);
        for line in str::from_utf8(records).map_err(io::Error::other)?.split_inclusive('\n') {
            match card_in(line)? {
                card if card.is_solution => self.solutions.write_all(line.as_bytes())?,
                card => self.dealer.deal(&card, out)?,
            }
        }
        Ok(())
    }

    /// Writes all that was held back, and ends the file.
    pub fn close(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Self { dealer, solutions, held } = self;
        let pages: &mut dyn Write = if let Some(held) = held { held } else { out };
        if dealer.pages == 0 {
            dealer.open_page("", pages)?;
        }
        dealer.close_page(pages)?;
        dealer.cards = 0;
        for line in BufReader::new(solutions.read_from(0)?).lines() {
            dealer.deal(&card_in(&line?)?, pages)?;
        }
        dealer.close_page(pages)?;
        let Some(held) = held else { return out.write_all(b"</body>\n</html>\n") };

        let [width, height] = dealer.paper.size().map(|length| length as u64);
        let height = height * dealer.pages;
        let size = format!(r#"width="{}" height="{}""#, millimetres(width), millimetres(height));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {FONT}>"#
        )?;
        writeln!(out, "<title>{}</title>\n<style>{}</style>", dealer.file_title(), dealer.page_rule())?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        io::copy(&mut held.read_from(0)?, out)?;
        out.write_all(b"</svg>\n")
    }
}

impl Dealer {
    fn file_title(&self) -> String {
        escaped(if self.title.is_empty() { "Sudoku" } else { &self.title })
    }

    fn page_rule(&self) -> String {
        format!("@page {{ size: {}; margin: 0 }}", self.paper.name())
    }

    fn deal(&mut self, card: &Card<&str>, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = card.size;
        let room = self.paper.content_size();
        let spots = self.last.map(|([right, top], bottom)| [[right + GAP[0], top], [0, bottom + GAP[1]]]);
        let spot = spots.into_iter().flatten().find(|[x, y]| x + width <= room[0] && y + height <= room[1]);
        if spot.is_none() {
            self.close_page(out)?;
            self.open_page(if card.is_solution { "Solutions" } else { "" }, out)?;
        }
        let [x, y] = spot.unwrap_or_default();
        let bottom = self.last.map_or(0, |(_, bottom)| bottom).max(y + height);
        (self.last, self.cards) = (Some(([x + width, y], bottom)), self.cards + 1);
        let markup = card.markup.trim_end().replace(NUMBER, &self.cards.to_string());
        let class = if card.is_solution { "solution" } else { "puzzle" };
        let placed = format!(
            r#"<g class="{class}" transform="translate({} {})">{markup}</g>"#,
            CORNER[0] + x,
            CORNER[1] + y
        );
        out.write_all((placed + "\n").as_bytes())
    }

    fn open_page(&mut self, section: &str, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.paper.size();
        let mut canvas = Canvas(match self.is_svg {
            true => format!(r#"<g class="page" transform="translate(0 {})">"#, self.pages * height as u64),
            false => {
                let [across, down] = [width, height].map(|length| millimetres(length as u64));
                format!(
                    r#"<svg class="page" width="{across}" height="{down}" viewBox="0 0 {width} {height}" {FONT}>"#
                )
            }
        });
        (self.pages, self.last) = (self.pages + 1, Some(([-GAP[0], 0], 0)));
        let (left, right, baseline) = (CORNER[0], width - CORNER[0], CORNER[1] - 70);
        let (head, beside) = if self.title.is_empty() { (section, "") } else { (&self.title[..], section) };
        if !head.is_empty() {
            // Bold type is a tenth wider, and the section needs its room.
            let size = (100 * (right - left - 300) / width_of(head, 110).max(1)).min(52);
            canvas.text([left, baseline], size, r#" font-weight="bold""#, head);
            canvas.line(&[[left, baseline + 24], [right, baseline + 24]], stroke(BLACK, 3));
        }
        if !beside.is_empty() {
            canvas.text([right, baseline], 40, r#" text-anchor="end""#, beside);
        }
        canvas.text([width / 2, height - FOOT + 80], 30, r#" text-anchor="middle""#, &self.pages.to_string());
        writeln!(out, "{}", canvas.0)
    }

    fn close_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.last.take().map_or(Ok(()), |_| out.write_all(if self.is_svg { b"</g>\n" } else { b"</svg>\n" }))
    }
}
