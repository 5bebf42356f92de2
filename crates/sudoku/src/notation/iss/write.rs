//! From a puzzle to items. Every rule can be written, though some only as a table of pairs or as sums.

use std::fmt::{Display, Write};

use super::pair_key;
use super::syntax::{BASE, diagonal_from};
use crate::board::{
    Constraint, ConstraintKind, DigitSet, Grid, House, HouseKind, Relation, Rules, Shape, Symbols,
};
use crate::notation::setting::{allowed_in, column_of, row_of, share_an_edge, square};

/// The puzzle on one line. Its side must be at most [`MAX_SIDE`](super::MAX_SIDE).
pub fn text_of(puzzle: &Grid) -> String {
    let rules = puzzle.rules();
    let shape = puzzle.shape();
    // The size comes first even if it is the default, so that lines of these are never taken for one puzzle.
    let mut writer = IssWriter { rules, text: format!(".Shape~{0}x{0}", shape.side()) };
    writer.houses();
    let mut clues = String::new();
    for (cell, allowed) in allowed_in(puzzle).into_iter().enumerate() {
        let name = writer.name(cell);
        match allowed {
            DigitSet::EMPTY => _ = write!(clues, "~{name}_1~{name}_2"),
            _ if allowed == shape.all_digits() => {}
            _ => _ = write!(clues, "~{name}_{}", joined(allowed.iter(), "_")),
        }
    }
    if !clues.is_empty() {
        writer.item(clues, &[]);
    }
    rules.constraints().iter().for_each(|constraint| writer.constraint(constraint));
    writer.text
}

/// Just the items of some of these rules' constraints.
pub fn constraints_text<'a>(rules: &Rules, constraints: impl Iterator<Item = &'a Constraint>) -> String {
    let mut writer = IssWriter { rules, text: String::new() };
    constraints.for_each(|constraint| writer.constraint(constraint));
    writer.text
}

fn joined(parts: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(between)
}

fn coordinate(line: usize) -> char {
    char::from_digit(line as u32 + 1, BASE).unwrap_or('?')
}

struct IssWriter<'a> {
    rules: &'a Rules,
    text: String,
}

impl IssWriter<'_> {
    fn name(&self, cell: usize) -> String {
        let cell = self.rules.shape().cell(cell);
        format!("R{}C{}", coordinate(cell.row()), coordinate(cell.column()))
    }

    fn item(&mut self, head: impl Display, cells: &[usize]) {
        let cells: String = cells.iter().map(|&cell| format!("~{}", self.name(cell))).collect();
        _ = write!(self.text, ".{head}{cells}");
    }

    fn houses(&mut self) {
        let rules = self.rules;
        let shape = self.rules.shape();
        let has_usual_shape = Shape::with_side(shape.side()) == Ok(shape);
        if rules.is_jigsaw() || !has_usual_shape {
            self.item("NoBoxes", &[]);
        }
        if rules.is_jigsaw() || (!has_usual_shape && shape.block_rows() > 1) {
            let label = |cell| Symbols::FROM_ONE.symbol(rules.block_of(cell) as u8 + 1);
            self.item(format!("Jigsaw~{}", (0..shape.area()).map(label).collect::<String>()), &[]);
        }
        for houses in rules.houses().chunk_by(|a, b| a.kind() == b.kind()) {
            match houses[0].kind() {
                HouseKind::Row | HouseKind::Column | HouseKind::Block => {}
                HouseKind::Diagonal => self.item("Diagonal~1.Diagonal~-1", &[]),
                HouseKind::Window => self.item("Windoku", &[]),
                HouseKind::DisjointGroup if has_usual_shape && shape.block_rows() > 1 => {
                    self.item("DisjointSets", &[])
                }
                HouseKind::DisjointGroup => {
                    houses.iter().map(House::cells).for_each(|cells| self.item("AllDifferent", cells))
                }
            }
        }
    }

    fn constraint(&mut self, Constraint { kind, cells }: &Constraint) {
        let shape = self.rules.shape();
        let side = self.rules.shape().side();
        let first = cells[0];
        let key = |allows: fn(i32, i32) -> bool| pair_key::write(&pair_key::table(side, allows));
        match kind {
            ConstraintKind::Cage(Some(0)) => self.item("Sum~0", cells),
            ConstraintKind::Cage(total) => self.item(format!("Cage~{}", total.unwrap_or(0)), cells),
            ConstraintKind::ExtraRegion => self.item("AllDifferent", cells),
            ConstraintKind::Diagonal => self.item(if first == 0 { "Diagonal~-1" } else { "Diagonal~1" }, &[]),
            ConstraintKind::Odd | ConstraintKind::Even => {
                let digits =
                    joined((if *kind == ConstraintKind::Odd { 1 } else { 2 }..=side).step_by(2), "_");
                cells.iter().for_each(|&cell| self.item(format!("~{}_{digits}", self.name(cell)), &[]));
            }
            ConstraintKind::Pairs(relation) => self.pairs(*relation, cells),
            ConstraintKind::Minimum => {
                cells[1..].iter().for_each(|&other| self.pairs(Relation::Greater, &[other, first]))
            }
            ConstraintKind::Maximum => {
                cells[1..].iter().for_each(|&other| self.pairs(Relation::Greater, &[first, other]))
            }
            ConstraintKind::Thermometer => self.item("Thermo", cells),
            ConstraintKind::SlowThermometer => {
                self.item(format!("Pair~{}~_Slow", key(pair_key::never_falls)), cells)
            }
            ConstraintKind::Whisper(least) => self.item(format!("Whisper~{least}"), cells),
            ConstraintKind::Renban => self.item("Renban", cells),
            ConstraintKind::Nabner => self.item(format!("PairX~{}~_Nabner", key(pair_key::are_apart)), cells),
            ConstraintKind::Palindrome => self.item("Palindrome", cells),
            ConstraintKind::Between => self.item("Between", cells),
            ConstraintKind::Lockout(least) => self.item(format!("Lockout~{least}"), cells),
            ConstraintKind::Entropic => self.item("Entropic", cells),
            ConstraintKind::Modular(modulus) => self.item(format!("Modular~{modulus}"), cells),
            ConstraintKind::Table { allowed, all_pairs } => self.item(
                format!("Pair{}~{}~", if *all_pairs { "X" } else { "" }, pair_key::write(allowed)),
                cells,
            ),
            ConstraintKind::Arrow { circle: 1 } => self.item("Arrow", cells),
            ConstraintKind::Arrow { circle } => self.item(format!("PillArrow~{circle}"), cells),
            ConstraintKind::DoubleArrow => self.item("DoubleArrow", cells),
            ConstraintKind::RegionSum(lengths) => self.region_sum(lengths, cells),
            ConstraintKind::Zipper => self.item("Zipper", cells),
            ConstraintKind::Sum { total, factors } => self.sum(*total, factors, cells),
            ConstraintKind::Quadruple(digits) if digits.is_empty() => {}
            ConstraintKind::Quadruple(digits) if square(shape, first).as_ref() == Some(cells) => {
                self.item(format!("Quad~{}~{}", self.name(first), joined(digits, "~")), &[])
            }
            ConstraintKind::Quadruple(digits) => {
                self.item(format!("ContainAtLeast~{}", joined(digits, "_")), cells)
            }
            ConstraintKind::SameDigits(parts) => self.item(format!("SameValues~{parts}"), cells),
            ConstraintKind::Indexer(_) if cells[1..] == row_of(shape, first) => {
                self.item("Indexing~C", &[first])
            }
            ConstraintKind::Indexer(_) if cells[1..] == column_of(shape, first) => {
                self.item("Indexing~R", &[first])
            }
            ConstraintKind::Indexer(digit) => {
                for (index, &other) in (1..).zip(&cells[1..]) {
                    let allowed = pair_key::table(side, |a, b| a != index || b == i32::from(*digit));
                    // Its own place is always right for the first cell.
                    if other != first {
                        self.item(format!("Pair~{}~_Indexer", pair_key::write(&allowed)), &[first, other]);
                    }
                }
            }
            ConstraintKind::LittleKiller(total) => {
                let backwards: Vec<usize> = cells.iter().rev().copied().collect();
                match [cells, &backwards]
                    .into_iter()
                    .find(|way| diagonal_from(shape, way[0]).as_ref() == Some(way))
                {
                    Some(way) => self.item(format!("LittleKiller~{total}"), &way[..1]),
                    None => self.item(format!("Sum~{total}"), cells),
                }
            }
            ConstraintKind::Sandwich(total) => {
                self.item(format!("Sandwich~{total}~{}", self.line(cells)), &[])
            }
            ConstraintKind::XSum(total) => self.outside_clue("XSum", total, cells),
            ConstraintKind::Skyscraper(count) => self.outside_clue("Skyscraper", count, cells),
        }
    }

    fn pairs(&mut self, relation: Relation, cells: &[usize]) {
        let shape = self.rules.shape();
        let pairs = cells.as_chunks().0;
        let are_marks = pairs.iter().all(|&pair| share_an_edge(shape, pair));
        let name = match relation {
            Relation::AntiKnight => return self.item("AntiKnight", &[]),
            Relation::AntiKing => return self.item("AntiKing", &[]),
            Relation::NonConsecutive if Constraint::on_all_edges(relation, shape).cells == cells => {
                return self.item("AntiConsecutive", &[]);
            }
            Relation::Clone => "SameValues~2",
            Relation::Difference(1) if are_marks => "WhiteDot",
            Relation::Ratio(2) if are_marks => "BlackDot",
            Relation::Total(10) if are_marks => "X",
            Relation::Total(5) if are_marks => "V",
            Relation::Greater if are_marks => "GreaterThan",
            _ => {
                let key = pair_key::write(&pair_key::table(shape.side(), |a, b| relation.holds(a, b)));
                let groups = pairs.iter().map(|&[a, b]| format!("~~{}~{}", self.name(a), self.name(b)));
                return self.item(format!("Pair~{key}{}", groups.collect::<String>()), &[]);
            }
        };
        pairs.iter().for_each(|pair| self.item(name, pair));
    }

    fn sum(&mut self, total: i32, factors: &[i32], cells: &[usize]) {
        match factors.iter().all(|&factor| factor == 1) {
            true => self.item(format!("Sum~{total}"), cells),
            false => self.item(format!("Sum~{total}_=_{}", joined(factors, "_")), cells),
        }
    }

    /// A line that is not cut by the blocks is written as equations between its stretches.
    fn region_sum(&mut self, lengths: &[usize], cells: &[usize]) {
        let rules = self.rules;
        let by_blocks = cells.chunk_by(|&a, &b| rules.block_of(a) == rules.block_of(b)).map(<[_]>::len);
        if (rules.is_jigsaw() || rules.shape().block_rows() > 1) && by_blocks.eq(lengths.iter().copied()) {
            return self.item("RegionSumLine", cells);
        }
        let mut start = 0;
        for &[one, next] in lengths.array_windows() {
            self.sum(0, &[vec![1; one], vec![-1; next]].concat(), &cells[start..start + one + next]);
            start += one;
        }
    }

    /// The name of a row or a column.
    fn line(&self, cells: &[usize]) -> String {
        let [first, second] = [cells[0], cells[1]].map(|cell| self.rules.shape().cell(cell));
        match first.row() == second.row() {
            true => format!("R{}", coordinate(first.row())),
            false => format!("C{}", coordinate(first.column())),
        }
    }

    fn outside_clue(&mut self, name: &str, clue: impl Display, cells: &[usize]) {
        let clues = if cells[0] < cells[1] { format!("{clue}~") } else { format!("~{clue}") };
        self.item(format!("{name}~{}~{clues}", self.line(cells)), &[]);
    }
}
