//! The flags of the formats for printing.

use anyhow::{Result, bail};
use clap::Args;
use xdoku::format::write::{Booklet, Format, Paper};

use super::parsers::one_of;

#[derive(Args)]
#[command(next_help_heading = "Printing (html and svg)")]
pub struct PrintArgs {
    /// The words at the head of each page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// [default: a4]
    #[arg(long, value_parser = one_of(Paper::ALL.iter().map(|&paper| (paper.name(), paper))))]
    paper: Option<Paper>,
    /// Puzzles to a page [default: as many as leave room to write in, up to 6]
    #[arg(long, value_name = "N", value_parser = one_of([("1", 1usize), ("2", 2), ("4", 4), ("6", 6), ("12", 12)]))]
    per_page: Option<usize>,
    /// Leave out the solutions at the back
    #[arg(long)]
    no_solutions: bool,
}

impl PrintArgs {
    /// Refuses these flags for a format that would ignore them.
    pub fn check(&self, format: Option<Format>) -> Result<()> {
        let is_given =
            self.title.is_some() || self.paper.is_some() || self.per_page.is_some() || self.no_solutions;
        if is_given && !format.is_some_and(Format::is_printed) {
            bail!("--title, --paper, --per-page and --no-solutions are for --format html and svg");
        }
        Ok(())
    }

    pub fn booklet(&self) -> Booklet {
        Booklet::default()
            .with_title(self.title.as_deref().unwrap_or_default())
            .with_paper(self.paper.unwrap_or_default())
            .with_per_page(self.per_page)
            .with_solutions(!self.no_solutions)
    }
}
