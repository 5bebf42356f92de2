//! The flags that say how to read an input, and what board its puzzles are on.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::TypedValueParser;
use xdoku::format::{InputFormat, ReadOptions};
use xdoku::make::ClueKind;
use xdoku::{Layout, Shape, Symbols, Variant};

use super::parsers::one_of;

fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    let named = InputFormat::ALL.iter().map(|&format| (format.name(), format));
    one_of(named.chain([("matrix", InputFormat::Grid)]))
}

fn block(text: &str) -> Result<Shape> {
    let (rows, columns) = text.split_once(['x', 'X']).context("expected ROWSxCOLUMNS, such as 2x3")?;
    Ok(Shape::new(rows.parse()?, columns.parse()?)?)
}

#[derive(Clone, Copy)]
enum Size {
    Side(Shape),
    Any,
}

fn size(text: &str) -> Result<Size> {
    if text == "any" {
        return Ok(Size::Any);
    }
    Ok(Size::Side(Shape::with_side(text.parse().ok().context("expected a number, or any")?)?))
}

/// A value of `--variant`.
#[derive(Clone, Copy)]
enum VariantName {
    Rule(Variant),
    Clues(ClueKind),
}

fn variant() -> impl TypedValueParser<Value = VariantName> {
    let rules = Variant::ALL.iter().map(|&variant| (variant.name(), VariantName::Rule(variant)));
    one_of(rules.chain(ClueKind::ALL.iter().map(|&kind| (kind.name(), VariantName::Clues(kind)))))
}

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// The height and width of a block [default: as square as can be, wider than tall]
    #[arg(long = "box", value_name = "RxC", value_parser = block)]
    block: Option<Shape>,
    /// The side of the board, or any for a size to each record [default: recognised from the input]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
    /// Overlapping grids (samurai, butterfly, sohei, windmill), or the rows and columns of a rectangle, such as 4x6
    #[arg(long, value_name = "NAME", conflicts_with = "size")]
    layout: Option<Layout>,
    /// Rules for the whole board, beside any that a puzzle brings. For generate, killer, thermo, kropki or arrow draws such clues for each puzzle
    #[arg(long, value_delimiter = ',', value_parser = variant())]
    variant: Vec<VariantName>,
    /// A jigsaw's map: a file with a label for each cell, or the labels themselves. For generate, random makes a new one for each puzzle
    #[arg(long, value_name = "MAP")]
    regions: Option<String>,
    /// The characters for the digits, smallest first, such as 0-9A-F
    #[arg(long, value_name = "LIST")]
    pub symbols: Option<Symbols>,
}

impl BoardArgs {
    /// Whether `--regions` is the word `random`, and no file has that name.
    pub fn has_random_regions(&self) -> bool {
        self.regions.as_deref().is_some_and(|map| map == "random" && !Path::new(map).is_file())
    }

    /// The kind of clue that `--variant` names, if any.
    pub fn clues(&self) -> Result<Option<ClueKind>> {
        let mut kinds = self.variant.iter().filter_map(|name| match name {
            VariantName::Clues(kind) => Some(*kind),
            VariantName::Rule(_) => None,
        });
        let first = kinds.next();
        match first.zip(kinds.find(|&kind| Some(kind) != first)) {
            Some((one, other)) => {
                bail!("--variant takes one kind of clue, not both {} and {}", one.name(), other.name())
            }
            None => Ok(first),
        }
    }

    pub fn options(&self) -> Result<ReadOptions> {
        if self.has_random_regions() {
            bail!("--regions random is for generate, whose puzzles then bring their own maps");
        } else if let Some(kind) = self.clues()? {
            bail!(
                "--variant {} is for generate: such a puzzle brings its own clues, and needs no flag",
                kind.name()
            );
        }
        self.options_to_make()
    }

    /// The same for `generate`, which makes random regions and clues by itself.
    pub fn options_to_make(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.any_size = matches!(self.size, Some(Size::Any));
        options.shape = match (self.block, self.size) {
            (Some(block), Some(Size::Side(size))) if block.side() != size.side() => {
                bail!("--box {block} makes a side of {}, but --size is {}", block.side(), size.side())
            }
            (Some(block), Some(Size::Any)) => bail!("--box {block} fixes the size, so it can't be any"),
            (None, Some(Size::Side(size))) => Some(size),
            (block, _) => block,
        };
        options.layout = self.layout;
        options.variants.extend(self.variant.iter().filter_map(|name| match name {
            VariantName::Rule(variant) => Some(*variant),
            VariantName::Clues(_) => None,
        }));
        options.symbols.clone_from(&self.symbols);
        let map = self.regions.as_deref().filter(|_| !self.has_random_regions());
        options.regions = map.map(crate::input::read_map).transpose()?;
        Ok(options)
    }
}

#[derive(Args)]
pub struct ReadArgs {
    /// The column or key with the puzzles: its name, or its number from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
    /// The column or key with the stored answers, likewise
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub answer: Option<String>,
    /// The file in a zip archive, or the sheet of a workbook, where several hold puzzles
    #[arg(long, visible_alias = "sheet", value_name = "NAME", help_heading = "Input")]
    member: Option<String>,
    /// The encoding of a text that is not UTF-8 and has no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,
    /// The format [default: recognised from the content]
    #[arg(long, value_name = "FORMAT", help_heading = "Input", value_parser = input_format())]
    input_format: Option<InputFormat>,
    #[command(flatten)]
    board: BoardArgs,
}

impl ReadArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = self.board.options()?;
        (options.column, options.format) = (self.column.clone(), self.input_format);
        options.answer.clone_from(&self.answer);
        options.member.clone_from(&self.member);
        options.encoding.clone_from(&self.encoding);
        Ok(options)
    }
}
