//! From a puzzle to items that the Interactive Sudoku Solver accepts. Every rule can be written, though some only as a
//! table of pairs or as sums.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::syntax::{diagonal_from, largest_regions};
use super::writer::{IssWriter, joined};
use super::{base64, pair_key};
use crate::board::{Constraint, ConstraintKind, Grid, Relation, Rules, third_of};
use crate::notation::link::percent_encoded;
use crate::notation::setting::{column_of, moved, row_of, square};

/// The largest factor that a `Sum` may have.
const MAX_FACTOR: i32 = 100;

/// The puzzle on one line. Its side must be at most [`MAX_SIDE`](super::MAX_SIDE).
pub fn text_of(puzzle: &Grid) -> String {
    let mut writer = IssWriter::new(puzzle.rules());
    // The size comes first even if it is the default, so that lines of these are never taken for one puzzle.
    writer.size();
    writer.houses();
    writer.givens(puzzle);
    writer.text + &constraints_text(puzzle.rules(), puzzle.rules().constraints().iter())
}

/// Just the items of some of these rules' constraints.
pub fn constraints_text<'a>(rules: &Rules, constraints: impl Iterator<Item = &'a Constraint>) -> String {
    let constraints: Vec<&Constraint> = constraints.collect();
    let mut writer = IssWriter::new(rules);
    if constraints.iter().copied().any(has_tied_rank) {
        writer.item("FullRankTies~any", &[]);
    }
    let accounted = writer.strict_items(&constraints);
    for constraint in constraints {
        match constraint.kind {
            ConstraintKind::Pairs(relation) => writer.pairs(relation, &constraint.cells, &accounted),
            _ => writer.constraint(constraint),
        }
    }
    writer.text
}

fn has_tied_rank(constraint: &Constraint) -> bool {
    match &constraint.kind {
        ConstraintKind::Or(alternatives) => alternatives.iter().flatten().any(has_tied_rank),
        kind => matches!(kind, ConstraintKind::FullRank { may_tie: true, .. }),
    }
}

impl IssWriter<'_> {
    fn constraint(&mut self, Constraint { kind, cells }: &Constraint) {
        use ConstraintKind::*;
        let shape = self.shape;
        let first = cells[0];
        let none = &BTreeSet::new();
        match *kind {
            // That program has no word for these, or can't open them.
            XSum(..=0) | Skyscraper(0) | Sandwich(..0) | Lunchbox(..0) => self.item("Or.End", &[]),
            Skyscraper(count) if usize::from(count) > cells.len() => self.item("Or.End", &[]),
            Between if cells.len() == 2 => {}
            Quadruple(ref digits) if digits.is_empty() => {}
            Cage(Some(0)) => {
                self.item("AllDifferent", cells);
                self.item("Sum~0", cells);
            }

            Cage(total) => self.item(format!("Cage~{}", total.unwrap_or(0)), cells),
            ExtraRegion => self.item("AllDifferent", cells),
            Diagonal => self.item(if first == 0 { "Diagonal~-1" } else { "Diagonal~1" }, &[]),
            Odd => self.candidates(cells, shape.values().filter(|digit| digit % 2 == 1)),
            Even => self.candidates(cells, shape.values().filter(|digit| digit % 2 == 0)),
            OneOf(ref digits) => self.candidates(cells, digits.iter().map(|&digit| digit.into())),

            Pairs(relation) => self.pairs(relation, cells, none),
            Minimum => {
                cells[1..].iter().for_each(|&other| self.pairs(Relation::Greater, &[other, first], none))
            }
            Maximum => {
                cells[1..].iter().for_each(|&other| self.pairs(Relation::Greater, &[first, other], none))
            }
            Thermometer => self.item("Thermo", cells),
            SlowThermometer => {
                self.table_line("Pair", &pair_key::of(shape, pair_key::never_falls), "Slow", cells)
            }
            Whisper(least) => self.item(format!("Whisper~{least}"), cells),
            Renban => self.item("Renban", cells),
            Nabner => self.table_line("PairX", &pair_key::of(shape, pair_key::are_apart), "Nabner", cells),
            Palindrome => self.item("Palindrome", cells),
            Between => self.item("Between", cells),
            Lockout(least) => self.item(format!("Lockout~{least}"), cells),
            Entropic if shape.values() == (1..=9) => self.item("Entropic", cells),
            Entropic => {
                let key = pair_key::of(shape, |a, b| third_of(a, shape) != third_of(b, shape));
                cells
                    .windows(cells.len().min(3))
                    .for_each(|three| self.table_line("PairX", &key, "Entropic", three));
            }
            Modular(modulus) => self.item(format!("Modular~{modulus}"), cells),
            Table { ref allowed, all_pairs } => self.table(allowed, all_pairs, cells),

            Arrow { circle: 1 } => self.item("Arrow", cells),
            Arrow { circle } => self.pill_arrow(circle, cells),
            DoubleArrow => self.item("DoubleArrow", cells),
            RegionSum(ref lengths) if self.is_cut_by_blocks(cells, lengths) => {
                self.item("RegionSumLine", cells)
            }
            RegionSum(ref lengths) | EqualSum(ref lengths) => {
                self.item(format!("EqualSum{}", self.segments(cells, lengths)), &[])
            }
            Zipper => self.item("Zipper", cells),
            Sum { total, ref factors } => self.sum(total, factors, cells),
            SumLine { total, is_loop } => self.item(
                format!("SumLine~{total}{}{}", self.names(cells), if is_loop { "~LOOP" } else { "" }),
                &[],
            ),
            Lunchbox(total) => self.item(format!("Lunchbox~{total}"), cells),
            RellikCage(total) => self.item(format!("RellikCage~{total}"), cells),
            EqualityCage => self.item("EqualityCage", cells),

            Quadruple(ref digits)
                if square(shape, first).as_ref() == Some(cells) && self.takes_place("Quad", cells) =>
            {
                self.item(format!("Quad~{}~{}", self.name(first), joined(digits, "~")), &[])
            }
            Quadruple(ref digits) => self.item(format!("ContainAtLeast~{}", joined(digits, "_")), cells),
            ContainExact(ref digits) => self.item(format!("ContainExact~{}", joined(digits, "_")), cells),
            LookAndSay(ref clues) => {
                self.item(format!("LookAndSay~{}", joined(clues.as_flattened(), "")), cells)
            }
            SameDigits(parts) if self.are_largest_regions(cells, parts) => self.item("RegionSameValues", &[]),
            SameDigits(parts) => self.item(format!("SameValues~{parts}"), cells),
            CountDistinct => self.item("CountDistinct", cells),
            CountingCircles => self.item("CountingCircles", cells),
            Indexer(digit) => self.indexer(digit.into(), first, &cells[1..]),
            ValueIndexing => self.item("ValueIndexing", cells),

            LittleKiller(total) => self.little_killer(total, cells),
            Sandwich(total) => {
                let line = [cells[0].min(cells[cells.len() - 1]), cells[0].max(cells[cells.len() - 1])];
                self.placed("Sandwich", &line, format!("{total}~{}", self.line_name(cells)))
            }
            XSum(total) => self.outside_clue("XSum", total, cells),
            Skyscraper(count) => self.outside_clue("Skyscraper", count, cells),
            HiddenSkyscraper(digit) => self.outside_clue("HiddenSkyscraper", digit, cells),
            NumberedRoom(digit) => self.outside_clue("NumberedRoom", digit, cells),
            FullRank { rank, .. } => self.outside_clue("FullRank", rank, cells),

            AntiTaxicab => self.item("AntiTaxicab", &[]),
            GlobalEntropy => self.item("GlobalEntropy", &[]),
            GlobalModular => self.item("GlobalMod", &[]),
            DutchFlatmates => self.item("DutchFlatmates", &[]),
            NoRankTies => self.item("FullRankTies~none", &[]),

            Regex(ref automaton) => {
                self.line(format!("Regex~{}", base64::write_text(&automaton.source)), &self.names(cells))
            }
            Automaton { ref automaton, ref name, ref lengths } => self.line(
                format!("NFA~{}~_{}", automaton.source, percent_encoded(name)),
                &self.segments(cells, lengths),
            ),
            Or(ref alternatives) => {
                let alternatives: String = alternatives.iter().map(|parts| self.alternative(parts)).collect();
                self.item(format!("Or{alternatives}.End"), &[]);
            }
        }
    }

    /// The constraints as one item.
    fn alternative(&self, parts: &[Constraint]) -> String {
        let mut inner = IssWriter::new(self.rules);
        inner.is_strict = self.is_strict;
        inner.is_in_alternative = true;
        parts.iter().for_each(|part| inner.constraint(part));
        if inner.text.matches('.').count() == 1 { inner.text } else { format!(".And{}.End", inner.text) }
    }

    fn candidates(&mut self, cells: &[usize], digits: impl Iterator<Item = i32>) {
        let digits = joined(digits, "_");
        self.item(joined(cells.iter().map(|&cell| format!("~{}_{digits}", self.name(cell))), ""), &[]);
    }

    /// A `PairX` must be the same either way round.
    fn table(&mut self, allowed: &[u16], all_pairs: bool, cells: &[usize]) {
        let key = pair_key::write(allowed);
        let is_symmetric =
            (0..allowed.len()).all(|a| (0..a).all(|b| allowed[a] >> b & 1 == allowed[b] >> a & 1));
        if !all_pairs || is_symmetric {
            return self.table_line(if all_pairs { "PairX" } else { "Pair" }, &key, "", cells);
        }
        for later in 1..cells.len() {
            cells[..later]
                .iter()
                .for_each(|&earlier| self.table_line("Pair", &key, "", &[earlier, cells[later]]));
        }
    }

    /// A `PillArrow` has two or three cells, each right of the last, below it or both.
    fn pill_arrow(&mut self, circle: usize, cells: &[usize]) {
        let shape = self.shape;
        let follows = |&[one, next]: &[usize; 2]| {
            [(0, 1), (1, 0), (1, 1)].iter().any(|&step| moved(shape, one, step) == Some(next))
        };
        if circle <= 3 && cells[..circle].array_windows().all(follows) {
            return self.item(format!("PillArrow~{circle}"), cells);
        }
        self.sum(0, &[&[-1000, -100, -10, -1][4 - circle..], &vec![1; cells.len() - circle]].concat(), cells);
        if *shape.values().end() > 9 {
            self.candidates(&cells[1..circle], shape.values().filter(|&digit| digit <= 9));
        }
    }

    fn sum(&mut self, total: i32, factors: &[i32], cells: &[usize]) {
        if factors.iter().all(|&factor| factor == 1) {
            return self.item(format!("Sum~{total}"), cells);
        }
        // A cell with too large a factor is listed again.
        let (mut small_factors, mut listed) = (Vec::new(), Vec::new());
        for (&cell, mut rest) in cells.iter().zip(factors.iter().copied()) {
            loop {
                let factor = rest.clamp(-MAX_FACTOR, MAX_FACTOR);
                small_factors.push(factor);
                listed.push(cell);
                rest -= factor;
                if rest == 0 {
                    break;
                }
            }
        }
        self.item(format!("Sum~{total}_=_{}", joined(small_factors, "_")), &listed);
    }

    fn is_cut_by_blocks(&self, cells: &[usize], lengths: &[usize]) -> bool {
        let stretches = cells.chunk_by(|&a, &b| self.rules.block_of(a) == self.rules.block_of(b));
        self.names_blocks() && stretches.map(<[_]>::len).eq(lengths.iter().copied())
    }

    fn are_largest_regions(&self, cells: &[usize], parts: usize) -> bool {
        let regions = largest_regions(self.shape, self.blocks());
        let may_be_named = self.rules.has_houses() && !self.is_in_alternative;
        may_be_named
            && regions[0].len() < self.shape.digits()
            && regions.len() == parts
            && regions.concat() == cells
    }

    fn indexer(&mut self, digit: i32, pointer: usize, targets: &[usize]) {
        let shape = self.shape;
        if targets == row_of(shape, pointer) {
            return self.item("Indexing~C", &[pointer]);
        } else if targets == column_of(shape, pointer) {
            return self.item("Indexing~R", &[pointer]);
        }
        // Its own place is always right for the pointer.
        for (number, &target) in (1..).zip(targets).filter(|&(_, &target)| target != pointer) {
            self.table_line(
                "Pair",
                &pair_key::of(shape, |a, b| a != number || b == digit),
                "Indexer",
                &[pointer, target],
            );
        }
    }

    /// A diagonal must have two cells, and start from the left or the top edge if it can.
    fn little_killer(&mut self, total: i32, cells: &[usize]) {
        let shape = self.shape;
        let backwards: Vec<usize> = cells.iter().rev().copied().collect();
        let last_cell = shape.area() - 1;
        let is_named = |way: &&[usize]| {
            way.len() > 1 && way[0] != last_cell && diagonal_from(shape, way[0]).as_deref() == Some(way)
        };
        match [cells, &backwards].into_iter().filter(is_named).min_by_key(|way| way[0]) {
            Some(way) => self.placed("LittleKiller", way, format!("{total}~{}", self.name(way[0]))),
            None => self.item(format!("Sum~{total}"), cells),
        }
    }

    /// The name of the row or the column that the cells start along.
    fn line_name(&self, cells: &[usize]) -> String {
        let [first, second] = [cells[0], cells[1]].map(|cell| self.shape.cell(cell));
        match first.row() == second.row() {
            true => format!("R{}", first.row() + 1),
            false => format!("C{}", first.column() + 1),
        }
    }

    fn outside_clue(&mut self, name: &'static str, clue: impl Display, cells: &[usize]) {
        let clues = if cells[0] < cells[1] { format!("{clue}~") } else { format!("~{clue}") };
        self.placed(name, cells, format!("{}~{clues}", self.line_name(cells)));
    }

    /// A second clue at one place goes in a group of its own, where it does not replace the first.
    fn placed(&mut self, name: &'static str, place: &[usize], arguments: String) {
        match self.takes_place(name, place) {
            true => self.item(format!("{name}~{arguments}"), &[]),
            false => self.item(format!("And.{name}~{arguments}.End"), &[]),
        }
    }
}
