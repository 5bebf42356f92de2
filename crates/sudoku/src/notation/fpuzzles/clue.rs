//! One object in the list under a rule's key.

use std::str::FromStr;

use serde_json::{Map, Value};

use super::syntax::DIRECTIONS;
use crate::board::{ConstraintKind, Relation};
use crate::notation::setting::{Pair, Setting, column_of, ray, row_of};

/// What says only how a clue looks, or where it came from.
const LOOKS: [&str; 11] = [
    "outlineC",
    "fontC",
    "baseC",
    "width",
    "height",
    "angle",
    "size",
    "fromConstraint",
    "fromRangskSolver",
    "isNewConstraint",
    "isLLConstraint",
];

/// A number, which may be written as a string. `None` if it is absent or empty.
pub fn number<T: FromStr>(value: Option<&Value>) -> Result<Option<T>, String> {
    let parsed =
        |text: &str| text.parse().map(Some).map_err(|_| format!("{text:?} is not a number that fits"));
    match value {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) if text.trim().is_empty() => Ok(None),
        Some(Value::String(text)) => parsed(text.trim()),
        Some(other) => parsed(&other.to_string()),
    }
}

pub fn list(value: Option<&Value>) -> Result<&[Value], String> {
    match value {
        None | Some(Value::Null) => Ok(&[]),
        Some(Value::Array(items)) => Ok(items),
        Some(_) => Err("a list is expected".into()),
    }
}

pub fn numbers<T: FromStr>(value: Option<&Value>) -> Result<Vec<T>, String> {
    list(value)?.iter().filter_map(|item| number(Some(item)).transpose()).collect()
}

/// The clues so far, with what the rules about other cells need to know of them.
pub struct Clues {
    pub setting: Setting,
    /// The pairs that have a dot, and those that have an X or a V.
    pub dots: Vec<Pair>,
    pub sums: Vec<Pair>,
    pub ratios: Vec<u8>,
    pub extremes: Vec<(ConstraintKind, usize)>,
}

/// An object that notes which of its keys have been asked for, so that no other goes unheeded.
struct Clue<'a> {
    fields: &'a Map<String, Value>,
    asked: Vec<&'static str>,
}

impl<'a> Clue<'a> {
    fn get(&mut self, key: &'static str) -> Option<&'a Value> {
        self.asked.push(key);
        self.fields.get(key)
    }

    fn value<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        number(self.get("value"))
    }

    /// A `?` is a total that the solver is not told.
    fn total<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        number(self.get("value").filter(|value| value.as_str().is_none_or(|text| text.trim() != "?")))
    }
}

impl Clues {
    pub fn new(setting: Setting) -> Self {
        Self { setting, dots: Vec::new(), sums: Vec::new(), ratios: Vec::new(), extremes: Vec::new() }
    }

    pub fn take(&mut self, key: &str, clue: &Value) -> Result<(), String> {
        let mut clue = Clue { fields: clue.as_object().ok_or("unknown rule")?, asked: Vec::new() };
        self.take_fields(key, &mut clue)?;
        let is_known = |name: &str| clue.asked.contains(&name) || LOOKS.contains(&name);
        match clue.fields.iter().find(|(name, value)| !is_known(name) && !value.is_null() && *value != "") {
            Some((name, _)) => Err(format!("unknown argument {name}")),
            None => Ok(()),
        }
    }

    fn take_fields(&mut self, key: &str, clue: &mut Clue) -> Result<(), String> {
        let shape = self.setting.shape;
        match key {
            "killercage" => {
                let total = clue.total()?.filter(|&total| total != 0);
                self.setting.add(ConstraintKind::Cage(total), self.cells(clue.get("cells"))?);
            }
            "extraregion" => self.setting.add(ConstraintKind::ExtraRegion, self.cells(clue.get("cells"))?),
            "quadruple" => self
                .setting
                .add(ConstraintKind::Quadruple(numbers(clue.get("values"))?), self.cells(clue.get("cells"))?),
            "odd" => self.setting.add(ConstraintKind::Odd, [self.cell(clue.get("cell"))?]),
            "even" => self.setting.add(ConstraintKind::Even, [self.cell(clue.get("cell"))?]),
            "minimum" => self.extremes.push((ConstraintKind::Minimum, self.cell(clue.get("cell"))?)),
            "maximum" => self.extremes.push((ConstraintKind::Maximum, self.cell(clue.get("cell"))?)),
            "difference" | "ratio" | "xv" => self.take_mark(key, clue)?,
            "clone" => {
                let cells = self.cells(clue.get("cells"))?;
                let clones = self.cells(clue.get("cloneCells"))?;
                if cells.len() != clones.len() {
                    return Err(format!("{} cells have {} clones", cells.len(), clones.len()));
                }
                self.setting.relate(Relation::Clone, cells.into_iter().zip(clones).map(Pair::from));
            }
            "columnindexer" | "rowindexer" | "boxindexer" => {
                for cell in self.cells(clue.get("cells"))? {
                    let house = match key {
                        "columnindexer" => row_of(shape, cell),
                        "rowindexer" => column_of(shape, cell),
                        _ => self.setting.box_of(cell)?,
                    };
                    self.setting.add_indexer(cell, house);
                }
            }
            "arrow" => {
                let circle = self.cells(clue.get("cells"))?;
                let lines = self.lines(clue)?;
                if circle.len() > 1 && shape.side() > 9 {
                    return Err("a pill needs a board of up to 9x9".into());
                }
                for line in lines {
                    if !circle.contains(&line[0]) {
                        return Err(format!(
                            "its line starts outside its circle, at {}",
                            shape.cell(line[0])
                        ));
                    } else if line.len() > 1 {
                        self.setting.add(
                            ConstraintKind::Arrow { circle: circle.len() },
                            [&circle, &line[1..]].concat(),
                        );
                    }
                }
            }
            "regionsumline" => {
                self.lines(clue)?.into_iter().for_each(|line| self.setting.add_region_sum(line))
            }
            "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper" => self.take_outside_clue(key, clue)?,
            _ => {
                let kind = kind_of_line(key, clue, shape.side() as u8)?;
                self.lines(clue)?.into_iter().for_each(|line| self.setting.add(kind.clone(), line));
            }
        }
        Ok(())
    }

    fn take_mark(&mut self, key: &str, clue: &mut Clue) -> Result<(), String> {
        let pair = Pair::try_from(self.cells(clue.get("cells"))?).map_err(|_| "it needs two cells")?;
        let relation = match key {
            "difference" => Relation::Difference(clue.value()?.unwrap_or(1)),
            "ratio" => Relation::Ratio(clue.value()?.unwrap_or(2)),
            _ => match clue.value::<String>()?.as_deref() {
                // The setter has placed it, and not yet chosen its letter.
                None => return Ok(()),
                Some("X" | "x") => Relation::Total(10),
                Some("V" | "v") => Relation::Total(5),
                _ => return Err("its value must be X or V".into()),
            },
        };
        if let Relation::Ratio(ratio) = relation
            && !self.ratios.contains(&ratio)
        {
            self.ratios.push(ratio);
        }
        if key == "xv" { &mut self.sums } else { &mut self.dots }.push(pair);
        self.setting.relate(relation, [pair]);
        Ok(())
    }

    fn take_outside_clue(&mut self, key: &str, clue: &mut Clue) -> Result<(), String> {
        let (row, column) = place(clue.get("cell"))?;
        let beyond = self.setting.shape.side() + 1;
        let inwards = |line| isize::from(line == 0) - isize::from(line == beyond);
        let step = match key {
            "littlekillersum" => {
                let name = clue.get("direction").and_then(Value::as_str);
                DIRECTIONS.into_iter().find(|&(known, _)| Some(known) == name).ok_or("it has no direction")?.1
            }
            _ if (inwards(row) == 0) == (inwards(column) == 0) => {
                return Err("it is beside no row or column".into());
            }
            _ => (inwards(row), inwards(column)),
        };
        let start = self.setting.cell(row.wrapping_add_signed(step.0), column.wrapping_add_signed(step.1));
        let cells = ray(self.setting.shape, start.ok_or("it points off the board")?, step);
        let listed = self.cells(clue.get("cells"))?;
        if !listed.is_empty()
            && (listed.len() != cells.len() || !cells.iter().all(|cell| listed.contains(cell)))
        {
            return Err("its cells are not those that it points at".into());
        }
        let kind = match key {
            "littlekillersum" => clue.total()?.map(ConstraintKind::LittleKiller),
            "sandwichsum" => clue.total()?.map(ConstraintKind::Sandwich),
            "xsum" => clue.total()?.map(ConstraintKind::XSum),
            _ => clue.total()?.map(ConstraintKind::Skyscraper),
        };
        kind.into_iter().for_each(|kind| self.setting.add(kind, cells.clone()));
        Ok(())
    }

    fn cell(&self, name: Option<&Value>) -> Result<usize, String> {
        let (row, column) = place(name)?;
        self.setting.cell(row, column).ok_or_else(|| format!("R{row}C{column} is off the board"))
    }

    fn cells(&self, names: Option<&Value>) -> Result<Vec<usize>, String> {
        list(names)?.iter().map(|name| self.cell(Some(name))).collect()
    }

    /// Those that have any cells.
    fn lines(&self, clue: &mut Clue) -> Result<Vec<Vec<usize>>, String> {
        let lines = list(clue.get("lines"))?.iter().map(|line| self.cells(Some(line)));
        lines.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty)).collect()
    }
}

/// The row and column in a name such as `R10C3`.
fn place(name: Option<&Value>) -> Result<(usize, usize), String> {
    let parsed = || {
        let (row, column) = name?.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse().ok()?, column.parse().ok()?))
    };
    parsed().ok_or_else(|| format!("{} is not a cell", name.unwrap_or(&Value::Null)))
}

fn kind_of_line(key: &str, clue: &mut Clue, side: u8) -> Result<ConstraintKind, String> {
    Ok(match key {
        "thermometer" => ConstraintKind::Thermometer,
        "slowthermometer" => ConstraintKind::SlowThermometer,
        "whispers" => ConstraintKind::Whisper(clue.value()?.unwrap_or(side.div_ceil(2))),
        "renban" => ConstraintKind::Renban,
        "nabner" => ConstraintKind::Nabner,
        "palindrome" => ConstraintKind::Palindrome,
        "betweenline" => ConstraintKind::Between,
        "lockout" => ConstraintKind::Lockout(clue.value()?.unwrap_or(side / 2)),
        "doublearrow" => ConstraintKind::DoubleArrow,
        "zipperline" => ConstraintKind::Zipper,
        "entropicline" => ConstraintKind::Entropic,
        "modularline" => ConstraintKind::Modular(3),
        _ => return Err("unknown rule".into()),
    })
}
