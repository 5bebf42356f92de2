//! From the items to a puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use super::items::{Item, items_in};
use super::kinds::{self, AT_BOTH_ENDS, UNKNOWN, number, numbers};
use super::read_board::{BOARD_ITEMS, setting_of};
use super::syntax::{BASE, content_lines, diagonal_from};
use super::{automaton_key, base64, pair_key, regex};
use crate::board::{Automaton, Constraint, ConstraintKind, Grid, Relation, Variant};
use crate::notation::link::percent_decoded;
use crate::notation::setting::{Pair, Setting, column_of, row_of, share_an_edge, square};

/// The most text that the copies made by `Replicate` may come to.
const MAX_COPIED: usize = 1 << 18;
/// The most that the moves of each line's automaton, times its cells, may come to over all lines.
const MAX_AUTOMATON_WORK: usize = 20_000_000;

/// These add cells or regions that are to be found.
const UNSUPPORTED: [&str; 6] =
    ["Var", "ChaosConstruction", "ChaosArrow", "ChaosCount", "Doppelganger", "ConnectedValues"];
/// With the clues [at both ends](AT_BOTH_ENDS), those that stand outside the board.
const OUTSIDE: [&str; 2] = ["LittleKiller", "Sandwich"];
/// With those and the board's own items, the ones that a `Raw` board can't have.
const NEED_HOUSES: [&str; 5] = ["Indexing", "FullRankTies", "Diagonal", "AntiKnight", "AntiKing"];

pub fn read(text: &str) -> Result<Grid<'static>, String> {
    let text: String = content_lines(text).flat_map(str::split_whitespace).collect();
    let mut items = items_in(&text)?;
    // Other items may name the cells that these add.
    if let Some(item) = items.iter().find(|item| UNSUPPORTED.contains(&item.name)) {
        return Err(format!("{}: this rule is not supported", item.name));
    }
    // The ranks need to know about ties, and the negative rules about the marks.
    items.sort_by_key(|item| match item.name {
        "FullRankTies" => 0,
        "StrictKropki" | "StrictXV" => 2,
        _ => 1,
    });
    let mut reader = Reader::new(setting_of(&items)?);
    for item in &items {
        let named = |cause: String| format!("{}: {cause}", item.name);
        reader.is_in_group = !item.parts.is_empty();
        reader.check_place(item.name).map_err(named)?;
        if !BOARD_ITEMS.contains(&item.name) && !reader.take_global(item).map_err(named)? {
            reader.take(item)?;
        }
    }
    reader.setting.finish()
}

fn coordinate(character: u8) -> Option<usize> {
    char::from(character).to_digit(BASE).map(|number| number as usize)
}

/// The pairs that have a mark of one sort, which a negative rule leaves out.
#[derive(Default)]
struct Marks {
    pairs: Vec<Pair>,
    are_in_doubt: bool,
}

struct Reader {
    setting: Setting,
    dots: Marks,
    sums: Marks,
    ranks_may_tie: bool,
    is_in_group: bool,
    /// Inside a `Replicate`: the rows down and the columns right that the copy in hand is moved by.
    shift: Option<(isize, isize)>,
    copied: usize,
    /// By where their keys stand in the text, so that copies share them.
    automata: HashMap<*const u8, Arc<Automaton>>,
    automaton_work: usize,
}

impl Reader {
    fn new(setting: Setting) -> Self {
        let (dots, sums, automata) = Default::default();
        Self {
            setting,
            dots,
            sums,
            ranks_may_tie: false,
            is_in_group: false,
            shift: None,
            copied: 0,
            automata,
            automaton_work: 0,
        }
    }

    fn check_place(&self, name: &str) -> Result<(), String> {
        let is_outside = OUTSIDE.contains(&name) || AT_BOTH_ENDS.contains(&name);
        let needs_houses = is_outside || NEED_HOUSES.contains(&name) || BOARD_ITEMS[1..].contains(&name);
        if is_outside && self.shift.is_some() {
            Err("a clue outside the board can't be copied".into())
        } else if needs_houses && !self.setting.has_houses {
            Err("a Raw board can't have it".into())
        } else {
            Ok(())
        }
    }

    /// Takes a rule of the whole board, which no group may hold. Returns whether it is one.
    fn take_global(&mut self, item: &Item) -> Result<bool, String> {
        let Self { setting, dots, sums, .. } = self;
        let everywhere = 0..setting.shape.area();
        match (item.name, &item.arguments[..]) {
            ("Diagonal", _) if setting.shape.rows() != setting.shape.columns() => {
                return Err("it needs a square board".into());
            }
            ("Diagonal", ["-1"]) => setting.diagonals[0] = true,
            ("Diagonal", ["1"]) => setting.diagonals[1] = true,
            ("AntiKnight", []) => setting.variants.push(Variant::AntiKnight),
            ("AntiKing", []) => setting.variants.push(Variant::AntiKing),
            ("AntiConsecutive", []) => setting.relate_unmarked(Relation::NonConsecutive, &[]),
            ("AntiTaxicab", []) => setting.add(ConstraintKind::AntiTaxicab, everywhere),
            ("GlobalEntropy", []) => setting.add(ConstraintKind::GlobalEntropy, everywhere),
            ("GlobalMod", []) => setting.add(ConstraintKind::GlobalModular, everywhere),
            ("DutchFlatmates", []) => setting.add(ConstraintKind::DutchFlatmates, everywhere),
            ("FullRankTies", ["none"]) => setting.add(ConstraintKind::NoRankTies, everywhere),
            ("FullRankTies", [ties @ ("any" | "only-unclued")]) => self.ranks_may_tie = *ties == "any",
            ("StrictKropki", []) if !dots.are_in_doubt => {
                setting.relate_unmarked(Relation::NonConsecutive, &dots.pairs);
                setting.relate_unmarked(Relation::NoRatio(2), &dots.pairs);
            }
            ("StrictXV", []) if !sums.are_in_doubt => setting.relate_unmarked(Relation::NoXv, &sums.pairs),
            ("StrictKropki" | "StrictXV", []) => {
                return Err("it is not defined while an Or holds such a mark".into());
            }
            // It is advice to that program's own search.
            ("SearchPriority", [_, cells @ ..]) => _ = self.cells(cells)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn take(&mut self, item: &Item) -> Result<(), String> {
        if self.shift.is_some() {
            let copied_words = item.arguments.iter().skip(usize::from(item.name == "NFA"));
            self.copied += item.name.len() + copied_words.map(|word| 1 + word.len()).sum::<usize>();
            if self.copied > MAX_COPIED {
                return Err(format!("its copies come to more than {} KiB of text", MAX_COPIED >> 10));
            }
        }
        let taken = self.check_place(item.name).and_then(|()| match (item.name, &item.arguments[..]) {
            ("And", []) => item.parts.iter().try_for_each(|part| self.take(part)),
            ("Or", []) => self.take_alternatives(&item.parts),
            ("Replicate", []) => Ok(()),
            ("Replicate", [targets] | [targets, ""]) => self.take_copies(&item.parts, targets, "R1C1"),
            ("Replicate", [targets, origin]) => self.take_copies(&item.parts, targets, origin),
            (name, arguments) => self.take_clue(name, arguments),
        });
        taken.map_err(|cause| format!("{}: {cause}", item.name))
    }

    fn take_alternatives(&mut self, parts: &[Item]) -> Result<(), String> {
        let mut alternatives = Vec::new();
        for part in parts {
            let outer = self.setting.begin_alternative();
            self.take(part)?;
            alternatives.push(self.setting.end_alternative(outer));
        }
        let Constraint { kind, cells } = Constraint::either(alternatives);
        self.setting.add(kind, cells);
        Ok(())
    }

    /// Each target is a number of cells after the origin, and gets a copy that moves the origin there.
    fn take_copies(&mut self, parts: &[Item], targets: &str, origin: &str) -> Result<(), String> {
        let shape = self.setting.shape;
        let outer = self.shift.take();
        let origin = self.cell(origin)?;
        let (down, right) = outer.unwrap_or_default();
        for target in base64::read_set(targets)? {
            if origin + target >= shape.area() {
                return Err("a target is off the board".into());
            }
            let (from, to) = (shape.cell(origin), shape.cell(origin + target));
            self.shift = Some((
                down + to.row() as isize - from.row() as isize,
                right + to.column() as isize - from.column() as isize,
            ));
            parts.iter().try_for_each(|part| self.take(part))?;
        }
        self.shift = outer;
        Ok(())
    }

    fn take_clue(&mut self, name: &str, arguments: &[&str]) -> Result<(), String> {
        let shape = self.setting.shape;
        match (name, arguments) {
            ("Given", clues) => clues.iter().try_for_each(|clue| self.take_given(clue))?,
            ("WhiteDot", cells) => self.take_marks(Relation::Difference(1), cells)?,
            ("BlackDot", cells) => self.take_marks(Relation::Ratio(2), cells)?,
            ("X", cells) => self.take_marks(Relation::Total(10), cells)?,
            ("V", cells) => self.take_marks(Relation::Total(5), cells)?,
            ("GreaterThan", cells) => self.take_marks(Relation::Greater, cells)?,
            ("RegionSumLine", cells) => self.setting.add_region_sum(self.cells(cells)?),
            ("EqualSum", words) => {
                let (mut lengths, cells) = self.segments(words)?;
                lengths.retain(|&length| length > 0);
                self.setting.add(ConstraintKind::EqualSum(lengths), cells);
            }
            ("Pair" | "PairX" | "Binary" | "BinaryX", [key, words @ ..]) => {
                let allowed = pair_key::read(key, shape.digits(), name.starts_with('B'))?;
                let kind = pair_key::named(allowed, name.ends_with('X'), shape);
                named_lines(words).try_for_each(|(_, cells)| self.take_line(kind.clone(), cells))?;
            }
            ("Regex" | "NFA", [key, words @ ..]) => {
                let automaton = self.automaton(name, key)?;
                named_lines(words).next().ok_or("it has no cells")?;
                named_lines(words)
                    .try_for_each(|(title, words)| self.take_walk(name, &automaton, title, words))?;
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
            (_, [line, clues @ ..]) if AT_BOTH_ENDS.contains(&name) && clues.len() <= 2 => {
                let mut cells = self.line(line)?;
                for clue in clues {
                    if !clue.is_empty() {
                        self.setting.add(kinds::at_an_end(name, clue, self.ranks_may_tie)?, cells.clone());
                    }
                    cells.reverse();
                }
            }
            _ => {
                let in_group = |cause: String| match cause == UNKNOWN && self.is_in_group {
                    true => "unknown rule or arguments, or a rule of the whole board".into(),
                    false => cause,
                };
                let (kind, cells) = kinds::with_cells(name, arguments).map_err(in_group)?;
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
        let cell = cell().ok_or_else(|| format!("{word:?} is not a cell of the board"))?;
        let copy = self.shift.map_or(Some(cell), |shift| self.setting.moved(cell, shift));
        copy.ok_or_else(|| format!("a copy of {word} is off the board"))
    }

    fn cells(&self, words: &[&str]) -> Result<Vec<usize>, String> {
        words.iter().map(|word| self.cell(word)).collect()
    }

    /// The lengths of the runs of cells that have a `-` between them, and all the cells.
    fn segments(&self, words: &[&str]) -> Result<(Vec<usize>, Vec<usize>), String> {
        let segments = words.split(|&word| word == "-").map(|words| self.cells(words));
        let segments = segments.collect::<Result<Vec<_>, _>>()?;
        Ok((segments.iter().map(Vec::len).collect(), segments.concat()))
    }

    /// The cells of a row or a column, such as `R3` or `C12`. The number may also be a coordinate, as in a cell.
    fn line(&self, word: &str) -> Result<Vec<usize>, String> {
        let shape = self.setting.shape;
        let cells = || {
            let (way, number) = word.split_at_checked(1)?;
            let number = if let &[character] = number.as_bytes() {
                coordinate(character)?
            } else {
                number.parse().ok()?
            };
            match way {
                "R" | "r" => Some(row_of(shape, self.setting.cell(number, 1)?)),
                "C" | "c" => Some(column_of(shape, self.setting.cell(1, number)?)),
                _ => None,
            }
        };
        cells().ok_or_else(|| format!("{word:?} is not a row or a column of the board"))
    }

    fn take_given(&mut self, clue: &str) -> Result<(), String> {
        let (cell, digits) = clue.split_once('_').ok_or_else(|| format!("{clue:?} has no digit"))?;
        self.setting.limit(self.cell(cell)?, &numbers(digits.split('_'))?)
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
        if relation != Relation::Greater {
            let marks = if let Relation::Total(_) = relation { &mut self.sums } else { &mut self.dots };
            marks.pairs.extend(&pairs);
            marks.are_in_doubt |= self.setting.is_in_alternative();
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

    fn automaton(&mut self, name: &str, key: &str) -> Result<Arc<Automaton>, String> {
        if let Some(known) = self.automata.get(&key.as_ptr()) {
            return Ok(Arc::clone(known));
        }
        let automaton = Arc::new(match name {
            "NFA" => automaton_key::read(key)?,
            // An older pattern is escaped as in an address.
            _ if key.contains('%') => regex::compile(&percent_decoded(key), self.setting.shape)?,
            _ => regex::compile(&base64::read_text(key)?, self.setting.shape)?,
        });
        self.add_work(automaton.size())?;
        self.automata.insert(key.as_ptr(), Arc::clone(&automaton));
        Ok(automaton)
    }

    fn add_work(&mut self, work: usize) -> Result<(), String> {
        self.automaton_work = self.automaton_work.saturating_add(work);
        match self.automaton_work > MAX_AUTOMATON_WORK {
            true => {
                Err(format!("the automata's sizes times their cells come to more than {MAX_AUTOMATON_WORK}"))
            }
            false => Ok(()),
        }
    }

    /// One line of a `Regex` or an `NFA`.
    fn take_walk(
        &mut self,
        name: &str,
        automaton: &Arc<Automaton>,
        title: &str,
        words: &[&str],
    ) -> Result<(), String> {
        self.add_work(automaton.size().saturating_mul(words.len()))?;
        let automaton = Arc::clone(automaton);
        if name == "Regex" {
            return self.take_line(ConstraintKind::Regex(automaton), words);
        }
        let (lengths, cells) = self.segments(words)?;
        let mut moves = automaton.states.iter().flat_map(|state| &state.moves);
        if lengths.len() > 1 && moves.all(|step| u32::from(step.symbols) >> self.setting.shape.digits() == 0)
        {
            return Err("its line has segments, and its automaton has no move between them".into());
        }
        self.setting
            .add(ConstraintKind::Automaton { automaton, name: percent_decoded(title), lengths }, cells);
        Ok(())
    }
}

/// An empty word starts another line, and so does a `_name`, which holds for all up to the next.
fn named_lines<'a>(words: &'a [&'a str]) -> impl Iterator<Item = (&'a str, &'a [&'a str])> {
    let is_break = |word: &&str| word.is_empty() || word.starts_with('_');
    let mut name = "";
    let names = [&""].into_iter().chain(words.iter().filter(move |word| is_break(word))).map(move |word| {
        name = word.strip_prefix('_').unwrap_or(name);
        name
    });
    names.zip(words.split(is_break)).filter(|(_, cells)| !cells.is_empty())
}
