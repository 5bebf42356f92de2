//! What the page asks for. A field that is left out is empty, false or 0.

use std::fmt::Display;
use std::str::FromStr;

use serde_json::Value;
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::{Pipeline, Shard};
use xdoku::{Shape, Variant};

use crate::failure::Result;
use crate::host::Input;

pub struct Request(Value);

impl Request {
    pub fn parse(json: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(json).map_err(|error| error.to_string())?))
    }

    pub fn text(&self, name: &str) -> &str {
        self.0[name].as_str().unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> u64 {
        self.0[name].as_u64().unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.0[name] == true
    }

    pub fn list(&self, name: &str) -> &[Value] {
        self.0[name].as_array().map_or(&[], Vec::as_slice)
    }

    /// A text field as the thing that it names, unless it is empty.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        match self.text(name) {
            "" => Ok(None),
            text => Ok(Some(text.parse().map_err(|error| format!("{name}: {error}"))?)),
        }
    }

    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = self.options_without_variant()?;
        options.variants.extend(self.parsed::<Variant>("variant")?);
        Ok(options)
    }

    pub fn options_without_variant(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        match self.text("size") {
            "any" => options.any_size = true,
            size => match size.parse() {
                Ok(side) => options.shape = Some(Shape::with_side(side)?),
                Err(_) => options.layout = self.parsed("size")?,
            },
        }
        options.column = self.parsed("column")?;
        options.encoding = self.parsed("encoding")?;
        Ok(options)
    }

    /// Reads the input from its start.
    pub fn open(&self, options: &ReadOptions) -> Result<Reader> {
        Ok(Reader::of_length(Input::open(), self.number("length"), options)?)
    }

    /// This worker's share of the `total` records, unless it has them all.
    pub fn shard(&self) -> Option<Shard> {
        Shard::new(self.number("shard"), self.number("shards")).filter(|&shard| shard != Shard::default())
    }

    /// Reads that share.
    pub fn open_share(&self, options: &ReadOptions) -> Result<Reader> {
        let reader = self.open(options)?;
        Ok(match self.shard() {
            Some(shard) => reader.keeping_only(shard.of(self.number("total"))),
            None => reader,
        })
    }

    pub fn pipeline(&self) -> Pipeline {
        Pipeline::default().with_threads(1).with_as_read(self.flag("asRead"))
    }
}
