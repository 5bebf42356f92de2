//! The rules of each record: those of the options, with whatever the record brings.

use std::sync::{Mutex, OnceLock, PoisonError};

use xdoku_sudoku::board::{Rules, Shape};
use xdoku_sudoku::notation::cells::{Held, Notation};
use xdoku_sudoku::notation::rules_text::StatedRules;
use xdoku_sudoku::notation::text::row::map_cells;

use super::error::{Fault, ReadError, ReadErrorKind, Remedy};
use super::options::ReadOptions;

/// Rules take long to build, so those of each side are kept, and the last that a record stated.
#[derive(Debug)]
pub struct Rulebook {
    pub options: ReadOptions,
    /// Those of a board of the input's size that brings none.
    pub usual: Rules,
    by_side: Vec<OnceLock<Result<Rules, Fault>>>,
    last_stated: Mutex<Option<(StatedRules, Rules)>>,
}

impl Rulebook {
    pub fn new(options: &ReadOptions, side: usize, shape: Option<Shape>) -> Result<Self, ReadError> {
        let usual = shape.map_or_else(|| options.rules_for(side), |shape| options.rules_on(shape));
        Ok(Self {
            options: options.clone(),
            usual: usual.map_err(|error| ReadError::new(ReadErrorKind::Options, None, error))?,
            by_side: vec![OnceLock::new(); Shape::MAX_SIDE + 1],
            last_stated: Mutex::default(),
        })
    }

    /// That of the usual board.
    pub fn notation(&self) -> Notation<'_> {
        self.options.notation().with_shape(self.usual.shape())
    }

    pub fn rules_of(&self, held: &Held) -> Result<Rules, Fault> {
        let side = held.board.side();
        let stated = held.stated.as_ref();
        let layout = held.board.shape.map(Shape::layout);
        let usual = self.usual.shape();
        let is_usual =
            held.board.shape.map_or(usual.is_ordinary() && side == usual.side(), |shape| shape == usual);
        let rules = match (&held.board.variant, stated) {
            (Some(variant), _) => self.beside_own(variant.grid.rules(), stated)?,
            (None, None) if is_usual => self.usual.clone(),
            (None, None) if layout.is_none() => {
                self.by_side[side].get_or_init(|| built(&self.options, side)).clone()?
            }
            (None, Some(stated)) if layout.is_none() || stated.layout.is_some() => {
                self.as_stated(stated, side)?
            }
            (None, _) => {
                self.as_stated(&StatedRules { layout, ..stated.cloned().unwrap_or_default() }, side)?
            }
        };
        let shape = rules.shape();
        let is_as_read = match held.board.shape {
            Some(own) => (own.layout(), own.digits()) == (shape.layout(), shape.digits()),
            None => shape.is_ordinary() && shape.side() == side,
        };
        if !is_as_read {
            return Err(
                format!("its rules are those of {}, but its cells are not", shape.description()).into()
            );
        }
        let stated_map = stated.and_then(|stated| stated.map.as_deref()).map(map_cells);
        let has_shape = self.options.shape.or(stated.and_then(|stated| stated.shape)).is_some();
        let lacks_blocks = shape.is_ordinary()
            && shape.block_rows() == 1
            && !rules.is_jigsaw()
            && held.board.variant.is_none();
        match held.map.as_ref().or(stated_map.as_ref()) {
            Some(map) => rules.with_regions(map).map_err(|error| error.to_string().into()),
            None if lacks_blocks && !has_shape => {
                Err(Fault::with_remedy(format!("a side of {side} has no blocks"), Remedy::GiveRegions(side)))
            }
            None => Ok(rules),
        }
    }

    fn as_stated(&self, stated: &StatedRules, side: usize) -> Result<Rules, Fault> {
        if let Some(shape) = stated.shape.filter(|shape| shape.side() != side && stated.layout.is_none()) {
            return Err(format!("its rules have blocks of {shape}, but its side is {side}").into());
        }
        let mut last = self.last_stated.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, rules)) =
            last.as_ref().filter(|(known, rules)| known == stated && rules.shape().rows() == side)
        {
            return Ok(rules.clone());
        }
        let rules = built(&self.joined_with(stated)?, side)?;
        *last = Some((stated.clone(), rules.clone()));
        Ok(rules)
    }

    /// The rules that a puzzle brings, with those that are asked for or stated beside it.
    fn beside_own(&self, own: &Rules, stated: Option<&StatedRules>) -> Result<Rules, Fault> {
        let joined = stated.map(|stated| self.joined_with(stated)).transpose()?;
        let options = joined.as_ref().unwrap_or(&self.options);
        let shape = own.shape();
        let is_other_shape = |&asked: &Shape| asked != shape && Shape::with_side(shape.side()) != Ok(asked);
        if let Some(asked) = options.layout.filter(|&layout| layout != shape.layout()) {
            return Err(format!("its layout is {}, not {asked}", shape.layout()).into());
        } else if let Some(side) = options.side().filter(|&side| side != shape.side() && side != shape.rows())
        {
            return Err(format!("its side is {}, not {side}", shape.rows()).into());
        } else if let Some(asked) = options.shape.filter(is_other_shape) {
            return Err(format!("its rules have blocks of {shape}, not {asked}").into());
        }
        let mut rules = own.clone();
        if let Some(map) = options.regions.as_deref().filter(|_| !own.is_jigsaw()) {
            rules = rules.with_regions(&map_cells(map)).map_err(|error| error.to_string())?;
        }
        for &variant in &options.variants {
            rules = rules.with_variant(variant).map_err(|error| error.to_string())?;
        }
        Ok(rules)
    }

    fn joined_with(&self, stated: &StatedRules) -> Result<ReadOptions, Fault> {
        let mut options = self.options.clone();
        if let Some((own, asked)) =
            stated.shape.zip(options.shape).filter(|(own, asked)| own.side() != asked.side())
        {
            return Err(format!("its rules have blocks of {own}, not {asked}").into());
        }
        if let Some((own, asked)) = stated.layout.zip(options.layout).filter(|(own, asked)| own != asked) {
            return Err(format!("its layout is {own}, not {asked}").into());
        } else if stated.layout.is_some() {
            options.layout = stated.layout;
            // On a rectangle, the symbols count the digits.
            options.symbols = stated.symbols.clone().or(options.symbols);
        }
        options.shape = stated.shape.or(options.shape);
        options.variants.extend(&stated.variants);
        Ok(options)
    }
}

fn built(options: &ReadOptions, side: usize) -> Result<Rules, Fault> {
    options.rules_for(side).map_err(|error| error.to_string().into())
}
