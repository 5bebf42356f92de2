//! A deduction in plain words.

mod clues;

use std::fmt::Display;

use super::Technique;
use super::board::Candidate;
use super::deduction::{Argument, Because, Deduction, Escape, Inference, Proof, Reason};
use crate::board::{Cell, House, Rules, Symbols};
use xdoku_base::bits::ones;

pub struct Wording<'a> {
    pub rules: &'a Rules,
    pub symbols: &'a Symbols,
}

impl Wording<'_> {
    pub fn step(&self, deduction: &Deduction) -> String {
        let why = self.reason(deduction);
        let effect = self.effect(deduction);
        match deduction.reason {
            Reason::FullHouse { .. } | Reason::HiddenSingle { .. } | Reason::NakedSingle => {
                format!("{why}, so {effect}.")
            }
            _ => format!("{why}. So {effect}."),
        }
    }

    /// As `r1c2 is 5`, or `r1c2 and r1c3 are not 5, and r1c3 is not 7`.
    fn effect(&self, deduction: &Deduction) -> String {
        if let Some(candidate) = deduction.place {
            return self.statement(candidate, true);
        }
        // Digits that the same cells lose are named together.
        let mut losses: Vec<(Vec<usize>, u64)> = Vec::new();
        for digit in ones(deduction.remove.iter().fold(0, |digits, lost| digits | 1 << lost.digit)) {
            let cells: Vec<usize> =
                deduction.remove.iter().filter(|lost| lost.digit == digit).map(|lost| lost.cell).collect();
            match losses.iter_mut().find(|(others, _)| *others == cells) {
                Some((_, digits)) => *digits |= 1 << digit,
                None => losses.push((cells, 1 << digit)),
            }
        }
        let clause = |(cells, digits): &(Vec<usize>, u64)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} not {}", self.cells(cells), self.digits(*digits, "or"))
        };
        joined(losses.iter().map(clause), ", and ")
    }

    fn reason(&self, deduction: &Deduction) -> String {
        let target = deduction.place.or(deduction.remove.first().copied());
        let its_digit = target.map_or('?', |target| self.digit(target.digit));
        match &deduction.reason {
            Reason::FullHouse { house } => format!("Only one cell of {} is blank", self.house(*house)),
            Reason::HiddenSingle { house } => {
                format!("There is only one place for {its_digit} in {}", self.house(*house))
            }
            Reason::NakedSingle => "Every other digit is ruled out of the cell".into(),
            Reason::Locked { source, target, single_in, cells, .. } => {
                let source = self.house(*source);
                let target = self.house(*target);
                let cells = self.cells_or(cells);
                let rest =
                    single_in.map(|house| format!(". That leaves one place for it in {}", self.house(house)));
                format!(
                    "The {its_digit} of {source} is in {cells}, which makes it the {its_digit} of {target} too{}",
                    rest.unwrap_or_default()
                )
            }
            Reason::NakedSet(set) => {
                let house = self.house(set.house);
                let cells = self.cells(&set.cells);
                let digits = self.digits(set.digits, "and");
                format!("In {house}, {cells} have only {digits} between them, and need them all")
            }
            Reason::HiddenSet(set) => {
                let house = self.house(set.house);
                let cells = self.cells(&set.cells);
                let digits = self.digits(set.digits, "and");
                let rest = deduction.place.map(|_| format!(". That leaves one place for {its_digit}"));
                format!(
                    "In {house}, the digits {digits} fit only in {cells}, and fill them{}",
                    rest.unwrap_or_default()
                )
            }
            Reason::Fish { bases, covers, .. } => {
                let [bases, covers] =
                    [bases, covers].map(|lines| list(lines.iter().map(|&line| self.house(line)), "and"));
                format!(
                    "In {bases}, the digit {its_digit} fits only in {covers}, which then have none elsewhere"
                )
            }
            Reason::Wing { pivot, wings } => {
                let pivot = self.cell(*pivot);
                let wings = self.cells_or(wings);
                match deduction.technique {
                    Technique::XyWing => {
                        format!("Whichever digit {pivot} takes, {wings} must be {its_digit}")
                    }
                    _ => format!("If {pivot} is not {its_digit}, then {wings} must be"),
                }
            }
            Reason::Loop { cells, digits, escape } => format!(
                "If {} were all {}, those could be swapped for a second solution{}",
                self.cells(cells),
                self.digits(*digits, "or"),
                self.escape(escape)
            ),
            Reason::Grave { surplus, escape } => format!(
                "Unless {}, every blank has two candidates and every digit two places in each house, which never \
                 gives a single solution{}",
                list(surplus.iter().map(|&extra| self.statement(extra, true)), "or"),
                self.escape(escape)
            ),
            Reason::Aligned { cells, witnesses } => format!(
                "However {} are filled, no digit may repeat in a house, and {} must each keep a candidate",
                self.cells(cells),
                self.cells(witnesses)
            ),
            Reason::Chain(proof) => self.proof(proof),
            Reason::Total(summing) => self.total(summing, &deduction.remove),
            Reason::Clue { constraint, cells, required } => self.clue(*constraint, cells, *required),
            Reason::Seen { house, cells, .. } => format!(
                "The {its_digit} of {} is in {}, and a cell that must differ from each of those can't have it",
                self.house(*house),
                self.cells_or(cells)
            ),
        }
    }

    fn escape(&self, escape: &Escape) -> String {
        match escape {
            Escape::OneRoof => String::new(),
            Escape::OneDigit(digit) => format!(". One of these cells must be {}", self.digit(*digit)),
            Escape::NakedSet(set) => format!(
                ". The cell that avoids this is in {}, and with {} it needs all of {}",
                self.house(set.house),
                self.cells(&set.cells),
                self.digits(set.digits, "and")
            ),
            Escape::HiddenSet(set) => format!(
                ". At most one of these cells in {} takes either digit, so {} must also fill {}",
                self.house(set.house),
                self.digits(set.digits, "and"),
                self.cells(&set.cells)
            ),
            Escape::Locked { house, digit } => format!(
                ". One of the two cells that can avoid this is {}, which has no other place in {}, and the other must avoid it",
                self.digit(*digit),
                self.house(*house)
            ),
        }
    }

    fn proof(&self, proof: &Proof) -> String {
        let cases = || proof.branches.iter().map(|branch| self.branch(branch)).collect::<Vec<_>>().join(". ");
        match proof.argument {
            Argument::Double => format!("{}. It follows either way", cases()),
            Argument::Chain => format!("{}, which is the opposite", cases()),
            Argument::Cycle => format!(
                "{}, which makes the first true again. These statements are all true or all false, and a cell that \
                 sees a digit's place in each case loses it",
                cases()
            ),
            Argument::Cell(cell) => {
                format!("{}. Those are all the candidates of {}", cases(), self.cell(cell))
            }
            Argument::House { house, digit } => {
                format!(
                    "{}. Those are all the places for {} in {}",
                    cases(),
                    self.digit(digit),
                    self.house(house)
                )
            }
            Argument::Contradiction => {
                let first = &proof.branches[0];
                let second = &proof.branches[1];
                let rest =
                    second.iter().filter(|link| !first.contains(link)).map(|link| self.inference(link));
                format!(
                    "{}. But then {}, which is a contradiction",
                    self.branch(first),
                    joined(rest, ", and ")
                )
            }
        }
    }

    fn branch(&self, branch: &[Inference]) -> String {
        let mut links = branch.iter().map(|link| self.inference(link));
        let assumed = links.next().unwrap_or_default();
        match joined(links, ", and ") {
            rest if rest.is_empty() => format!("It may be that {assumed}"),
            rest => format!("If {assumed}, then {rest}"),
        }
    }

    fn inference(&self, link: &Inference) -> String {
        let statement = self.statement(link.candidate, link.is_true);
        match link.because {
            Because::Assumed | Because::Rival => statement,
            Because::LastInCell => format!("{statement} (its last candidate)"),
            Because::LastInHouse(house) => format!("{statement} (the last place in {})", self.house(house)),
            Because::Technique(technique) => format!("{statement} ({technique})"),
        }
    }

    fn statement(&self, Candidate { cell, digit }: Candidate, is_true: bool) -> String {
        format!("{} is {}{}", self.cell(cell), if is_true { "" } else { "not " }, self.digit(digit))
    }

    fn cell(&self, cell: usize) -> Cell {
        self.rules.shape().cell(cell)
    }

    fn cells(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "and")
    }

    fn cells_or(&self, cells: &[usize]) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), "or")
    }

    fn digit(&self, digit: usize) -> char {
        self.symbols.symbol(digit as u8 + 1)
    }

    fn digits(&self, digits: u64, conjunction: &str) -> String {
        list(ones(digits).map(|digit| self.digit(digit)), conjunction)
    }

    fn house(&self, house: usize) -> &House {
        &self.rules.houses()[house]
    }
}

/// As `a, b and c`.
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    joined(items, &format!(" {conjunction} "))
}

/// With commas between, but `last` before the last.
fn joined(items: impl Iterator<Item = impl Display>, last: &str) -> String {
    match &items.map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [first @ .., end] if !first.is_empty() => format!("{}{last}{end}", first.join(", ")),
        few => few.concat(),
    }
}
