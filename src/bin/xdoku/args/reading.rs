//! The flags that say how to read an input, and what board its puzzles are on.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::TypedValueParser;
use xdoku::format::{InputFormat, ReadOptions};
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
    /// Rules for the whole board, beside any that a puzzle brings
    #[arg(long, value_delimiter = ',', value_parser = one_of(Variant::ALL.iter().map(|&variant| (variant.name(), variant))))]
    variant: Vec<Variant>,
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

    pub fn options(&self) -> Result<ReadOptions> {
        if self.has_random_regions() {
            bail!("--regions random is for generate, whose puzzles then bring their own maps");
        }
        self.options_to_make()
    }

    /// The same for `generate`, which makes random regions by itself.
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
        options.variants.clone_from(&self.variant);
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
