//! The items that say what the board is: its size, its digits, its boxes and its regions.

use std::collections::BTreeMap;

use super::items::Item;
use super::kinds::{UNKNOWN, number};
use super::syntax::{MAX_SIDE, largest_regions};
use crate::board::{BoardError, ConstraintKind, Shape, Variant};
use crate::notation::setting::Setting;

/// Those that [`setting_of`] reads.
pub const BOARD_ITEMS: [&str; 7] =
    ["Shape", "RegionSize", "NoBoxes", "Jigsaw", "Windoku", "DisjointSets", "RegionSameValues"];

/// The empty board.
pub fn setting_of(items: &[Item]) -> Result<Setting, String> {
    let is_on = |name: &str| match arguments_of(items, name).as_slice() {
        all if all.iter().all(|arguments| arguments.is_empty()) => Ok(!all.is_empty()),
        _ => Err(format!("{name}: {UNKNOWN}")),
    };
    let (mut shape, has_houses) = shape_of(items).map_err(|cause| format!("Shape: {cause}"))?;
    let stated_size = region_size_of(items).map_err(|cause| format!("RegionSize: {cause}"))?;
    if let Some(size) = stated_size {
        shape = shape.with_block_size(size).map_err(|error| format!("RegionSize: {error}"))?;
    }
    let region_size = stated_size.unwrap_or(shape.rows().max(shape.columns()));

    let mut setting = Setting::of_shape(shape);
    setting.has_houses = has_houses;
    setting.has_boxes &= has_houses & !is_on("NoBoxes")?;
    for arguments in arguments_of(items, "Jigsaw") {
        let regions =
            regions_in(arguments, shape, region_size).map_err(|cause| format!("Jigsaw: {cause}"))?;
        setting.regions.extend(regions);
    }
    if is_on("DisjointSets")? && shape.block_rows() > 1 {
        setting.variants.push(Variant::Disjoint);
    }
    if is_on("Windoku")? {
        let size = stated_size.unwrap_or(shape.digits());
        add_windows(&mut setting, size).map_err(|error| format!("Windoku: {error}"))?;
    }
    if is_on("RegionSameValues")? {
        let boxes = if setting.has_boxes { setting.boxes() } else { Vec::new() };
        let regions = largest_regions(shape, [boxes, setting.regions.clone()].concat());
        if regions[0].len() < shape.digits() {
            setting.add(ConstraintKind::SameDigits(regions.len()), regions.concat());
        }
    }
    Ok(setting)
}

/// Those of each item with this name.
fn arguments_of<'a>(items: &'a [Item], name: &str) -> Vec<&'a [&'a str]> {
    items.iter().filter(|item| item.name == name).map(|item| &item.arguments[..]).collect()
}

/// With whether the board has houses.
fn shape_of(items: &[Item]) -> Result<(Shape, bool), String> {
    let mut stated = arguments_of(items, "Shape");
    if stated.is_empty() {
        // An older jigsaw has the size before its map.
        let older = arguments_of(items, "Jigsaw").into_iter().filter(|arguments| arguments.len() == 2);
        stated.extend(older.map(|arguments| &arguments[..1]));
    }
    Ok(only(stated, shape_in)?.unwrap_or((Shape::CLASSIC, true)))
}

fn region_size_of(items: &[Item]) -> Result<Option<usize>, String> {
    only(arguments_of(items, "RegionSize"), |arguments| match arguments {
        [size] => number(size),
        _ => Err(UNKNOWN.into()),
    })
}

/// What some items say, which must all say the same.
fn only<T: PartialEq>(
    all: Vec<&[&str]>,
    read: impl Fn(&[&str]) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let mut meanings = all.into_iter().map(read).collect::<Result<Vec<T>, String>>()?;
    meanings.dedup();
    match meanings.len() {
        0 | 1 => Ok(meanings.pop()),
        _ => Err("two sizes are given".into()),
    }
}

/// Arguments such as `6x6`, `6x6~9` or `9x9~0-8~Raw`. The answer says whether the board has houses, as all but `Raw` do.
fn shape_in(arguments: &[&str]) -> Result<(Shape, bool), String> {
    let (size, range, has_houses) = match *arguments {
        [] => ("9x9", "", true),
        [size] => (size, "", true),
        [size, range] | [size, range, "" | "Sudoku"] => (size, range, true),
        [size, range, "Raw"] => (size, range, false),
        _ => {
            return Err(format!(
                "{} is not a size, a range of digits and a kind of grid",
                arguments.join("~")
            ));
        }
    };
    let side = |word: &str| word.parse().ok().filter(|&side: &usize| side <= MAX_SIDE);
    let sides = size.split_once('x').and_then(|(rows, columns)| side(rows).zip(side(columns)));
    let (rows, columns) =
        sides.ok_or_else(|| format!("{size} is not a size of up to {MAX_SIDE}x{MAX_SIDE}"))?;
    let (is_from_zero, digits) = match range.split_once('-') {
        None if range.is_empty() => (false, Some(rows.max(columns))),
        None => (false, side(range)),
        Some(("1", last)) => (false, side(last)),
        Some(("0", last)) => (true, side(last).map(|last| last + 1)),
        Some(_) => (false, None),
    };
    let digits = digits.filter(|&digits| digits <= MAX_SIDE);
    let digits =
        digits.ok_or_else(|| format!("{range} is not up to {MAX_SIDE} digits that start at 0 or 1"))?;
    let shape = Shape::rectangle(rows, columns, digits).map_err(|error| error.to_string())?;
    Ok((if is_from_zero { shape.from_zero() } else { shape }, has_houses))
}

/// The regions of a map. A partial map has one more label, for the cells that are in none.
fn regions_in(arguments: &[&str], shape: Shape, size: usize) -> Result<Vec<Vec<usize>>, String> {
    let ([map] | [_, map]) = arguments else { return Err(UNKNOWN.into()) };
    if map.chars().count() != shape.area() {
        return Err(BoardError::CellCount(map.chars().count(), shape.area()).to_string());
    }
    let mut by_label = BTreeMap::<char, Vec<usize>>::new();
    map.chars().enumerate().for_each(|(cell, label)| by_label.entry(label).or_default().push(cell));
    let may_be_a_region =
        |cells: &Vec<usize>| (shape.rows().max(shape.columns())..=shape.digits()).contains(&cells.len());
    let (regions, others): (Vec<_>, Vec<_>) = by_label.into_values().partition(may_be_a_region);
    match others.len() <= 1 && regions.iter().all(|cells| cells.len() == size) {
        true => Ok(regions),
        false => Err(format!("it needs regions of {size} cells, and one label at most for the other cells")),
    }
}

/// The windows have the shape of boxes with so many cells. They are one cell in from the edge, and one apart.
fn add_windows(setting: &mut Setting, size: usize) -> Result<(), BoardError> {
    let shape = setting.shape.with_block_size(size)?;
    let (height, width) = (shape.block_rows(), shape.block_columns());
    let starts = |length: usize, lines: usize| (1..lines.saturating_sub(length)).step_by(length + 1);
    for top in starts(height, shape.rows()) {
        for left in starts(width, shape.columns()) {
            let cell = |place: usize| (top + place / width) * shape.columns() + left + place % width;
            setting.add(ConstraintKind::ExtraRegion, (0..size).map(cell));
        }
    }
    Ok(())
}
