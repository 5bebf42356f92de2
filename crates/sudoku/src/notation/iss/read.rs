//! From the items to a puzzle.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::pair_key;
use super::syntax::{BASE, MAX_SIDE, content_lines, diagonal_from};
use crate::board::{ConstraintKind, Grid, Relation, Variant};
use crate::notation::setting::{Pair, Setting, column_of, row_of, share_an_edge, square};

pub fn read(text: &str) -> Result<Grid<'static>, String> {
    let text: String = content_lines(text).flat_map(str::split_whitespace).collect();
    let mut items: Vec<Vec<&str>> =
        text.split('.').filter(|item| !item.is_empty()).map(|item| item.split('~').collect()).collect();
    // Lines need the boxes to be known, and the negative rules need the marks.
    items.sort_by_key(|item| match item[0] {
        "NoBoxes" | "Jigsaw" => 0,
        "StrictKropki" | "StrictXV" => 2,
        _ => 1,
    });
    let mut reader = Reader { setting: Setting::new(side_in(&items)?)?, dots: Vec::new(), sums: Vec::new() };
    for item in &items {
        let name = if item[0].is_empty() { "Given" } else { item[0] };
        reader.take(name, &item[1..]).map_err(|cause| format!("{name}: {cause}"))?;
    }
    reader.setting.finish()
}

fn side_in(items: &[Vec<&str>]) -> Result<usize, String> {
    let mut found = None;
    for item in items {
        let size = match item[..] {
            ["Shape", size] | ["Jigsaw", size, _] => size,
            ["Shape", ..] => return Err(format!("{}: only a size may follow Shape", item.join("~"))),
            _ => continue,
        };
        let square = size.split_once('x').filter(|(rows, columns)| rows == columns);
        let side = square.and_then(|(rows, _)| rows.parse().ok()).filter(|&side| side <= MAX_SIDE);
        let side =
            side.ok_or_else(|| format!("Shape: {size} is not a square of up to {MAX_SIDE}x{MAX_SIDE}"))?;
        if found.replace(side).is_some_and(|earlier| earlier != side) {
            return Err("Shape: two sizes are given".into());
        }
    }
    Ok(found.unwrap_or(9))
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{word:?} is not a number that fits"))
}

fn numbers<'a, T: FromStr>(words: impl IntoIterator<Item = &'a str>) -> Result<Vec<T>, String> {
    words.into_iter().map(number).collect()
}

fn coordinate(character: u8) -> Option<usize> {
    char::from(character).to_digit(BASE).map(|number| number as usize)
}

struct Reader {
    setting: Setting,
    /// The pairs that have a dot, and those that have an X or a V.
    dots: Vec<Pair>,
    sums: Vec<Pair>,
}

impl Reader {
    fn take(&mut self, name: &str, arguments: &[&str]) -> Result<(), String> {
        let shape = self.setting.shape;
        match (name, arguments) {
            ("Shape", _) => {}
            ("NoBoxes", []) => self.setting.has_boxes = false,
            ("Jigsaw", [layout] | [_, layout]) => self.take_jigsaw(layout)?,
            ("Given", clues) => clues.iter().try_for_each(|clue| self.take_clue(clue))?,
            ("Diagonal", ["-1"]) => self.setting.diagonals[0] = true,
            ("Diagonal", ["1"]) => self.setting.diagonals[1] = true,
            ("Windoku", []) => self.setting.variants.push(Variant::Windoku),
            ("DisjointSets", []) => self.setting.variants.push(Variant::Disjoint),
            ("AntiKnight", []) => self.setting.variants.push(Variant::AntiKnight),
            ("AntiKing", []) => self.setting.variants.push(Variant::AntiKing),
            ("AntiConsecutive", []) => self.setting.relate_unmarked(Relation::NonConsecutive, &[]),
            ("StrictKropki", []) => {
                self.setting.relate_unmarked(Relation::NonConsecutive, &self.dots);
                self.setting.relate_unmarked(Relation::NoRatio(2), &self.dots);
            }
            ("StrictXV", []) => self.setting.relate_unmarked(Relation::NoXv, &self.sums),
            ("WhiteDot", cells) => self.take_marks(Relation::Difference(1), cells)?,
            ("BlackDot", cells) => self.take_marks(Relation::Ratio(2), cells)?,
            ("X", cells) => self.take_marks(Relation::Total(10), cells)?,
            ("V", cells) => self.take_marks(Relation::Total(5), cells)?,
            ("GreaterThan", cells) => self.take_marks(Relation::Greater, cells)?,
            ("RegionSumLine", cells) => self.setting.add_region_sum(self.cells(cells)?)?,
            ("Pair" | "PairX" | "Binary" | "BinaryX", [key, groups @ ..]) => {
                let allowed = pair_key::read(key, shape.side(), name.starts_with('B'))?;
                let kind = pair_key::named(allowed, name.ends_with('X'));
                let groups = groups.split(|word| word.is_empty() || word.starts_with('_'));
                groups
                    .filter(|cells| !cells.is_empty())
                    .try_for_each(|cells| self.take_line(kind.clone(), cells))?;
            }
            ("Quad", [corner, digits @ ..]) => {
                let cells = square(shape, self.cell(corner)?).ok_or("its cells are off the board")?;
                self.setting.add(ConstraintKind::Quadruple(numbers(digits.iter().copied())?), cells);
            }
            ("Indexing", [way @ ("C" | "R"), cells @ ..]) => {
                let house = if *way == "C" { row_of } else { column_of };
                self.cells(cells)?
                    .into_iter()
                    .for_each(|cell| self.setting.add_indexer(cell, house(shape, cell)));
            }
            ("LittleKiller", [total, start]) => {
                let cells = diagonal_from(shape, self.cell(start)?).ok_or("it must start at the edge")?;
                self.setting.add(ConstraintKind::LittleKiller(number(total)?), cells);
            }
            ("Sandwich", [total, line]) => {
                self.setting.add(ConstraintKind::Sandwich(number(total)?), self.line(line)?)
            }
            ("XSum" | "Skyscraper", [line, clues @ ..]) if clues.len() <= 2 => {
                let mut cells = self.line(line)?;
                for clue in clues {
                    match (name, *clue) {
                        (_, "") => {}
                        ("XSum", _) => self.setting.add(ConstraintKind::XSum(number(clue)?), cells.clone()),
                        _ => self.setting.add(ConstraintKind::Skyscraper(number(clue)?), cells.clone()),
                    }
                    cells.reverse();
                }
            }
            _ => {
                let (kind, cells) = kind_of(name, arguments)?;
                self.take_line(kind, cells)?;
            }
        }
        Ok(())
    }

    fn cell(&self, word: &str) -> Result<usize, String> {
        let cell = || match *word.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => {
                self.setting.cell(coordinate(row)?, coordinate(column)?)
            }
            _ => None,
        };
        cell().ok_or_else(|| format!("{word:?} is not a cell of the board"))
    }

    fn cells(&self, words: &[&str]) -> Result<Vec<usize>, String> {
        words.iter().map(|word| self.cell(word)).collect()
    }

    /// The cells of a row or a column, such as `R3`.
    fn line(&self, word: &str) -> Result<Vec<usize>, String> {
        let shape = self.setting.shape;
        let cells = || match *word.as_bytes() {
            [b'R' | b'r', row] => Some(row_of(shape, self.setting.cell(coordinate(row)?, 1)?)),
            [b'C' | b'c', column] => Some(column_of(shape, self.setting.cell(1, coordinate(column)?)?)),
            _ => None,
        };
        cells().ok_or_else(|| format!("{word:?} is not a row or a column of the board"))
    }

    fn take_clue(&mut self, clue: &str) -> Result<(), String> {
        let (cell, digits) = clue.split_once('_').ok_or_else(|| format!("{clue:?} has no digit"))?;
        self.setting.limit(self.cell(cell)?, &numbers(digits.split('_'))?)
    }

    fn take_jigsaw(&mut self, layout: &str) -> Result<(), String> {
        let shape = self.setting.shape;
        let mut regions = BTreeMap::<u8, Vec<usize>>::new();
        layout.bytes().enumerate().for_each(|(cell, label)| regions.entry(label).or_default().push(cell));
        if regions.len() != shape.side() || regions.values().any(|cells| cells.len() != shape.side()) {
            return Err(format!("it needs {0} regions of {0} cells", shape.side()));
        } else if !self.setting.regions.is_empty() {
            return Err("there are two".into());
        }
        self.setting.regions = regions.into_values().collect();
        Ok(())
    }

    /// A mark binds every two of its cells that share an edge.
    fn take_marks(&mut self, relation: Relation, words: &[&str]) -> Result<(), String> {
        let shape = self.setting.shape;
        let cells = self.cells(words)?;
        if cells.len() > shape.area() {
            return Err("it has more cells than the board".into());
        }
        let all = cells.iter().enumerate().flat_map(|(i, &a)| cells[i + 1..].iter().map(move |&b| [a, b]));
        let pairs: Vec<Pair> = all.filter(|&pair| share_an_edge(shape, pair)).collect();
        if pairs.is_empty() {
            return Err("no two of its cells share an edge".into());
        } else if let Some(&alone) = cells.iter().find(|cell| !pairs.as_flattened().contains(cell)) {
            return Err(format!("{} shares no edge with its other cells", shape.cell(alone)));
        }
        match relation {
            Relation::Greater => {}
            Relation::Total(_) => self.sums.extend(&pairs),
            _ => self.dots.extend(&pairs),
        }
        self.setting.relate(relation, pairs);
        Ok(())
    }

    fn take_line(&mut self, kind: ConstraintKind, words: &[&str]) -> Result<(), String> {
        let cells = self.cells(words)?;
        match kind {
            ConstraintKind::Pairs(relation) => self.setting.relate(relation, cells.array_windows().copied()),
            _ => self.setting.add(kind, cells),
        }
        Ok(())
    }
}

/// The rule of an item that ends in a list of cells, and that list.
fn kind_of<'a>(name: &str, arguments: &'a [&'a str]) -> Result<(ConstraintKind, &'a [&'a str]), String> {
    Ok(match (name, arguments) {
        ("AllDifferent", cells) => (ConstraintKind::ExtraRegion, cells),
        ("Thermo", cells) => (ConstraintKind::Thermometer, cells),
        ("Renban", cells) => (ConstraintKind::Renban, cells),
        ("Palindrome", cells) => (ConstraintKind::Palindrome, cells),
        ("Between", cells) => (ConstraintKind::Between, cells),
        ("Entropic", cells) => (ConstraintKind::Entropic, cells),
        ("Zipper", cells) => (ConstraintKind::Zipper, cells),
        ("DoubleArrow", cells) => (ConstraintKind::DoubleArrow, cells),
        ("Arrow", cells) => (ConstraintKind::Arrow { circle: 1 }, cells),
        ("PillArrow", [size, cells @ ..]) => (ConstraintKind::Arrow { circle: number(size)? }, cells),
        ("Cage", [total, cells @ ..]) => {
            (ConstraintKind::Cage(Some(number(total)?).filter(|&total| total != 0)), cells)
        }
        ("Whisper", [first, ..]) if first.starts_with(['R', 'r']) => (ConstraintKind::Whisper(5), arguments),
        ("Whisper", [least, cells @ ..]) => (ConstraintKind::Whisper(number(least)?), cells),
        ("Lockout", [least, cells @ ..]) => (ConstraintKind::Lockout(number(least)?), cells),
        ("Modular", [modulus, cells @ ..]) => (ConstraintKind::Modular(number(modulus)?), cells),
        ("ContainAtLeast", [digits, cells @ ..]) => {
            (ConstraintKind::Quadruple(numbers(digits.split('_'))?), cells)
        }
        ("SameValues", [parts, cells @ ..]) => match number(parts)? {
            parts if parts == cells.len() => (ConstraintKind::Pairs(Relation::Clone), cells),
            parts => (ConstraintKind::SameDigits(parts), cells),
        },
        ("Sum", [total, cells @ ..]) => {
            let (total, factors) = match total.split_once("_=_") {
                Some((total, factors)) => (total, numbers(factors.split('_'))?),
                None => (*total, vec![1; cells.len()]),
            };
            (ConstraintKind::Sum { total: number(total)?, factors }, cells)
        }
        _ => return Err("unknown rule, or unknown arguments".into()),
    })
}
