//! The steps of cages, lines and dots in plain words.

use super::{Wording, joined, list};
use crate::board::{ConstraintKind, Relation};
use crate::rate::board::Candidate;
use crate::rate::deduction::{FortyFive, Limit, Origin, Sum, Summing};
use xdoku_base::bits::{count, ones};

/// More combinations than this are counted, and not listed.
const MAX_LISTED: usize = 6;

impl Wording<'_> {
    /// As `The 3 in two cells at r1c1 is 1 and 2`.
    pub(super) fn total(&self, summing: &Summing, removed: &[Candidate]) -> String {
        let Summing { origin, whole, blank, uses_candidates, limits, combinations, required } = summing;
        let is_untouched = whole.cells().eq(blank.cells());
        let (mut text, joint) = match origin {
            Origin::Cage if is_untouched => (self.cage(whole), ""),
            Origin::Cage => (format!("{} still needs {}", self.cage(whole), in_cells(blank)), ", which"),
            Origin::Houses(houses) if is_untouched => (self.forty_five(houses, whole), ". That"),
            Origin::Houses(houses) => (
                format!("{}. With the digits placed, {}", self.forty_five(houses, whole), self.sum(blank)),
                ". That",
            ),
        };
        if blank.cells().count() == 1 {
            return if joint.is_empty() { format!("{text} is that cell's digit") } else { text };
        } else if combinations.is_empty() {
            return format!("{text}. Only some of their candidates can make that");
        }

        let options = self.combinations(combinations);
        let limits = list(limits.iter().map(|limit| self.limit(limit)), "and");
        text += &match (limits.is_empty(), uses_candidates) {
            (true, false) => format!("{joint} is {options}"),
            (true, true) => format!("{joint} is {options}, by its candidates"),
            (false, _) => format!("{joint} {limits}, so it is {options}"),
        };
        let is_misplaced = |lost: &Candidate| {
            blank.added.contains(&lost.cell)
                && combinations.iter().any(|digits| digits >> lost.digit & 1 == 1)
        };
        if removed.iter().any(is_misplaced) {
            text += ". Not every order of those fits";
        }
        text + &self.requirement(*required)
    }

    fn cage(&self, cage: &Sum) -> String {
        format!("The {} at {}", in_cells(cage), self.cell(cage.added[0]))
    }

    /// As `The digits of row 1 total 45, and three cages inside it total 38, which leaves 7 for r1c9`.
    fn forty_five(&self, rule: &FortyFive, sum: &Sum) -> String {
        let leaves = format!("which leaves {} for {}", sum.total, self.cells(&sum.added));
        let (place, outcome) = match (rule.has_innies, sum.subtracted.is_empty()) {
            (true, true) => ("inside", leaves),
            (true, false) => ("overlapping", format!("so {}", self.sum(sum))),
            (false, _) => ("covering", format!("{leaves} outside")),
        };
        let it = if rule.houses.len() == 1 { "it" } else { "them" };
        let cages = match rule.cages {
            1 => format!("a cage {place} {it} totals"),
            cages => format!("{} cages {place} {it} total", number_in_words(cages)),
        };
        let houses = list(rule.houses.iter().map(|&house| self.house(house)), "and");
        format!("The digits of {houses} total {}, and {cages} {}, {outcome}", rule.of_houses, rule.of_cages)
    }

    /// As `r1c1 + r1c2 = 7`, or `r1c1 - r2c5 = -3`.
    fn sum(&self, Sum { added, subtracted, total }: &Sum) -> String {
        let names =
            |cells: &[usize]| cells.iter().map(|&cell| self.cell(cell).to_string()).collect::<Vec<_>>();
        match (added.is_empty(), subtracted.is_empty()) {
            (true, _) => format!("{} = {}", names(subtracted).join(" + "), -total),
            (false, true) => format!("{} = {total}", names(added).join(" + ")),
            (false, false) => {
                format!("{} - {} = {total}", names(added).join(" + "), names(subtracted).join(" - "))
            }
        }
    }

    fn limit(&self, limit: &Limit) -> String {
        match *limit {
            Limit::Confined { house, digit } => {
                format!("has every place for {} in {}", self.digit(digit), self.house(house))
            }
            Limit::Cell(cell) => format!("must leave a candidate to {}", self.cell(cell)),
            Limit::Cage(cell) => format!("must leave a combination to the cage at {}", self.cell(cell)),
        }
    }

    /// As `1 and 2`, or `1+4 or 2+3`. These are numbers, whatever the board's symbols are.
    fn combinations(&self, combinations: &[u64]) -> String {
        let values =
            |digits: u64| ones(digits).map(|digit| self.rules.shape().value_of(digit as u8 + 1).to_string());
        match combinations {
            &[digits] => list(values(digits), "and"),
            many if many.len() > MAX_LISTED => format!("one of {} combinations", many.len()),
            few => joined(few.iter().map(|&digits| values(digits).collect::<Vec<_>>().join("+")), " or "),
        }
    }

    /// A further sentence, if there are any such digits.
    fn requirement(&self, digits: u64) -> String {
        let named = self.digits(digits, "and");
        match count(digits) {
            0 => String::new(),
            1 => format!(". It must hold {named}, so a cell that sees all its places for that does not"),
            _ => {
                format!(". It must hold {named}, so a cell that sees all its places for one of them does not")
            }
        }
    }

    /// As `The thermometer at r1c1 rises from its bulb`.
    pub(super) fn clue(&self, constraint: usize, cells: &[usize], required: u64) -> String {
        let constraint = &self.rules.constraints()[constraint];
        let kind = &constraint.kind;
        let at = self.cell(constraint.cells[0]);
        let rule = match kind {
            ConstraintKind::Pairs(relation) => {
                let mark = if constraint.is_clue() { kind.to_string() } else { format!("{kind} rule") };
                format!("By the {mark}, the pair {} {}", self.cells(cells), relation_in_words(*relation))
            }
            ConstraintKind::Odd => format!("The digit at {at} is odd"),
            ConstraintKind::Even => format!("The digit at {at} is even"),
            _ => format!("The {kind} at {at} {}", rule_in_words(kind)),
        };
        rule + &self.requirement(required)
    }
}

fn relation_in_words(relation: Relation) -> String {
    match relation {
        Relation::Difference(difference) => format!("differs by {difference}"),
        Relation::Ratio(ratio) => format!("is in the ratio 1:{ratio}"),
        Relation::Total(total) => format!("totals {total}"),
        Relation::Greater => "has its order".into(),
        Relation::Clone => "has one digit twice".into(),
        Relation::NonConsecutive => "does not differ by 1".into(),
        Relation::NoRatio(ratio) => format!("is not in the ratio 1:{ratio}"),
        Relation::NoXv => "totals neither 5 nor 10".into(),
        Relation::AntiKnight | Relation::AntiKing => "differs".into(),
    }
}

/// What the commoner kinds ask, after their name and place.
fn rule_in_words(kind: &ConstraintKind) -> String {
    use ConstraintKind::*;
    match kind {
        Cage(None) | ExtraRegion | Diagonal => "repeats no digit".into(),
        Thermometer => "rises from its bulb".into(),
        SlowThermometer => "never falls from its bulb".into(),
        Whisper(least) => format!("steps by {least} or more"),
        Renban => "has consecutive digits in some order".into(),
        Palindrome => "reads the same from either end".into(),
        Between => "has digits between those of its ends".into(),
        Arrow { .. } => "has a shaft that totals its circle".into(),
        RegionSum(_) => "has the same total in each block".into(),
        LittleKiller(total) | Sandwich(total) | XSum(total) | Sum { total, .. } => format!("totals {total}"),
        _ => "allows only some of its candidates".into(),
    }
}

/// As `3 in two cells`.
fn in_cells(sum: &Sum) -> String {
    let cells = sum.added.len();
    format!("{} in {} {}", sum.total, number_in_words(cells), if cells == 1 { "cell" } else { "cells" })
}

fn number_in_words(number: usize) -> String {
    const WORDS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(number).map_or_else(|| number.to_string(), |word| word.to_string())
}
