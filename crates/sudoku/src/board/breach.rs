//! The explicit check of each constraint. It shares no code with any search, so it can vouch for one.
//!
//! A check judges the filled cells. It passes whatever some digits in the blanks could mend, and is exact on a full board.

use std::fmt;

use super::{Cell, Shape};
use super::{Constraint, ConstraintKind, Relation};

/// A constraint that the filled cells break. `Display` says how, as in `cage r1c1 totals 17, not 15`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    rule: String,
    cell: Cell,
    how: String,
}

impl Breach {
    /// The kind of constraint, such as `cage`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The constraint's first cell; for a relation between two cells, the first of the two.
    pub fn cell(&self) -> Cell {
        self.cell
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.rule, self.cell, self.how)
    }
}

impl Constraint {
    /// How the board breaks it, if it does. `board` has a digit for each cell, or 0 for a blank.
    pub fn breach(&self, board: &[u8], shape: Shape) -> Option<Breach> {
        let digits: Vec<i32> = self.cells.iter().map(|&cell| board[cell].into()).collect();
        let line = ConstraintCells { cells: &self.cells, digits: &digits, shape };
        let (place, how) = match &self.kind {
            ConstraintKind::Pairs(relation) => (0..digits.len())
                .step_by(2)
                .find_map(|i| Some((i, line.check_pair(i, i + 1, |a, b| relation.holds(a, b)).err()?)))?,
            kind => (0, line.check(kind).err()?),
        };
        Some(Breach { rule: self.kind.to_string(), cell: shape.cell(self.cells[place]), how })
    }
}

impl Relation {
    pub fn holds(self, a: i32, b: i32) -> bool {
        let in_ratio = |ratio: u8| a == b * i32::from(ratio) || b == a * i32::from(ratio);
        match self {
            Self::AntiKnight | Self::AntiKing => a != b,
            Self::Difference(difference) => a.abs_diff(b) == u32::from(difference),
            Self::Ratio(ratio) => in_ratio(ratio),
            Self::Total(total) => a + b == i32::from(total),
            Self::Greater => a > b,
            Self::Clone => a == b,
            Self::NonConsecutive => a.abs_diff(b) != 1,
            Self::NoRatio(ratio) => !in_ratio(ratio),
            Self::NoXv => a + b != 5 && a + b != 10,
        }
    }
}

/// The error says how a rule is broken.
type Kept = Result<(), String>;

/// A constraint's cells and their digits.
struct ConstraintCells<'a> {
    cells: &'a [usize],
    digits: &'a [i32],
    shape: Shape,
}

impl ConstraintCells<'_> {
    fn check(&self, kind: &ConstraintKind) -> Kept {
        let digits = self.digits;
        let count = self.digits.len();
        let side = self.shape.side() as i32;
        let last = count - 1;
        let inner = digits.get(1..count - 1).unwrap_or_default();
        match kind {
            ConstraintKind::Cage(total) => {
                self.check_distinct().and(total.map_or(Ok(()), |total| self.check_total(digits, total)))
            }
            ConstraintKind::ExtraRegion | ConstraintKind::Diagonal => self.check_distinct(),
            ConstraintKind::Odd => self.check_each(0..count, |digit| digit % 2 == 1),
            ConstraintKind::Even => self.check_each(0..count, |digit| digit % 2 == 0),
            ConstraintKind::Pairs(_) => Ok(()),
            ConstraintKind::Minimum => (1..count).try_for_each(|i| self.check_pair(0, i, |a, b| a < b)),
            ConstraintKind::Maximum => (1..count).try_for_each(|i| self.check_pair(0, i, |a, b| a > b)),
            ConstraintKind::Thermometer => self.check_within(count, |steps, a, b| b - a >= steps as i32),
            ConstraintKind::SlowThermometer => self.check_within(count, |_, a, b| a <= b),
            ConstraintKind::Whisper(least) => {
                self.check_within(1, |_, a, b| a.abs_diff(b) >= (*least).into())
            }
            ConstraintKind::Renban => {
                self.check_within(count, |_, a, b| a != b && (a.abs_diff(b) as usize) < count)
            }
            ConstraintKind::Nabner => self.check_within(count, |_, a, b| a.abs_diff(b) >= 2),
            ConstraintKind::Palindrome => {
                (0..count / 2).try_for_each(|i| self.check_pair(i, last - i, |a, b| a == b))
            }
            ConstraintKind::Between | ConstraintKind::Lockout(_) if digits[0] == 0 || digits[last] == 0 => {
                Ok(())
            }
            ConstraintKind::Between => {
                self.check_each(1..last, |digit| (digit - digits[0]) * (digit - digits[last]) < 0)
            }
            ConstraintKind::Lockout(least) => self
                .check_pair(0, last, |a, b| a.abs_diff(b) >= (*least).into())
                .and(self.check_each(1..last, |digit| (digit - digits[0]) * (digit - digits[last]) > 0)),
            ConstraintKind::Entropic => {
                self.check_within(2, |_, a, b| (a - 1) * 3 / side != (b - 1) * 3 / side)
            }
            ConstraintKind::Modular(modulus) => {
                self.check_within(usize::from(*modulus) - 1, |_, a, b| (a - b) % i32::from(*modulus) != 0)
            }
            ConstraintKind::Table { allowed, all_pairs } => self
                .check_within(if *all_pairs { count } else { 1 }, |_, a, b| {
                    allowed[a as usize - 1] >> (b - 1) & 1 == 1
                }),
            ConstraintKind::Arrow { circle } => {
                let number = |blank| {
                    digits[..*circle]
                        .iter()
                        .fold(0, |number, &digit| 10 * number + if digit == 0 { blank } else { digit })
                };
                agree(self.totals(&digits[*circle..]), [number(1), number(side)])
            }
            ConstraintKind::DoubleArrow => agree(self.totals(inner), self.totals(&[digits[0], digits[last]])),
            ConstraintKind::RegionSum(lengths) => {
                let mut rest = digits;
                all_agree(
                    lengths
                        .iter()
                        .map(|&length| self.totals(rest.split_off(..length).unwrap_or_default()))
                        .collect(),
                )
            }
            ConstraintKind::Zipper => {
                let pairs = (0..count / 2).map(|i| self.totals(&[digits[i], digits[last - i]]));
                all_agree(
                    (count % 2 == 1)
                        .then(|| self.totals(&[digits[count / 2]]))
                        .into_iter()
                        .chain(pairs)
                        .collect(),
                )
            }
            ConstraintKind::Sum { total, factors } => {
                let ends = |(&digit, &factor): (&i32, &i32)| self.totals(&[digit]).map(|end| end * factor);
                let add = |[least, most]: [i32; 2], [a, b]: [i32; 2]| [least + a.min(b), most + a.max(b)];
                agree(digits.iter().zip(factors).map(ends).fold([0, 0], add), [*total; 2])
            }
            ConstraintKind::Quadruple(listed) => {
                let listed: Vec<i32> = listed.iter().map(|&digit| digit.into()).collect();
                check_holds(digits, &listed)
            }
            ConstraintKind::SameDigits(parts) => {
                let parts = || digits.chunks(count / parts);
                parts().try_for_each(|part| parts().try_for_each(|other| check_holds(part, other)))
            }
            ConstraintKind::Indexer(_) if digits[0] == 0 => Ok(()),
            ConstraintKind::Indexer(wanted) => {
                self.check_pair(0, digits[0] as usize, |_, digit| digit == i32::from(*wanted))
            }
            ConstraintKind::LittleKiller(total) => self.check_total(digits, *total),
            ConstraintKind::Sandwich(total) => {
                match [1, side].map(|crust| digits.iter().position(|&digit| digit == crust)) {
                    [Some(a), Some(b)] => self.check_total(&digits[a.min(b) + 1..a.max(b)], *total),
                    _ => Ok(()),
                }
            }
            ConstraintKind::XSum(_) if digits[0] == 0 => Ok(()),
            ConstraintKind::XSum(total) => self.check_total(&digits[..digits[0] as usize], *total),
            ConstraintKind::Skyscraper(wanted) => {
                let known = &digits[..digits.iter().take_while(|&&digit| digit != 0).count()];
                let seen =
                    (0..known.len()).filter(|&i| known[..i].iter().all(|&before| before < known[i])).count();
                let is_final = known.len() == count || known.contains(&side);
                match seen.cmp(&usize::from(*wanted)) {
                    std::cmp::Ordering::Equal => Ok(()),
                    _ if is_final => Err(format!("sees {seen}, not {wanted}")),
                    std::cmp::Ordering::Greater => Err(format!("sees more than {wanted}")),
                    std::cmp::Ordering::Less => Ok(()),
                }
            }
        }
    }

    fn named(&self, i: usize) -> String {
        format!("{} at {}", self.digits[i], self.shape.cell(self.cells[i]))
    }

    fn check_each(&self, mut places: std::ops::Range<usize>, holds: impl Fn(i32) -> bool) -> Kept {
        let wrong = places.find(|&i| self.digits[i] != 0 && !holds(self.digits[i]));
        wrong.map_or(Ok(()), |i| Err(format!("can't have {}", self.named(i))))
    }

    fn check_pair(&self, i: usize, j: usize, holds: impl Fn(i32, i32) -> bool) -> Kept {
        match (self.digits[i], self.digits[j]) {
            (a @ 1.., b @ 1..) if !holds(a, b) => {
                Err(format!("can't have {} with {}", self.named(i), self.named(j)))
            }
            _ => Ok(()),
        }
    }

    /// Checks every two cells that are at most `reach` steps apart, given those steps and both digits.
    fn check_within(&self, reach: usize, holds: impl Fn(usize, i32, i32) -> bool) -> Kept {
        let count = self.digits.len();
        let mut pairs = (0..count).flat_map(|i| (i + 1..count.min(i + 1 + reach)).map(move |j| (i, j)));
        pairs.try_for_each(|(i, j)| self.check_pair(i, j, |a, b| holds(j - i, a, b)))
    }

    fn check_distinct(&self) -> Kept {
        let mut pairs = (0..self.cells.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        pairs.try_for_each(|(i, j)| self.check_pair(i, j, |a, b| a != b || self.cells[i] == self.cells[j]))
    }

    fn check_total(&self, digits: &[i32], total: i32) -> Kept {
        agree(self.totals(digits), [total; 2])
    }

    /// The least and the most that these cells can total, whatever goes in the blanks.
    fn totals(&self, digits: &[i32]) -> [i32; 2] {
        let total = digits.iter().sum::<i32>();
        let blanks = digits.iter().filter(|&&digit| digit == 0).count() as i32;
        [total + blanks, total + blanks * self.shape.side() as i32]
    }
}

/// Whether two ranges of totals overlap.
fn agree(found: [i32; 2], wanted: [i32; 2]) -> Kept {
    let shown = |[least, most]: [i32; 2]| {
        if least == most { least.to_string() } else { format!("{least} to {most}") }
    };
    if found[0] <= wanted[1] && wanted[0] <= found[1] {
        Ok(())
    } else {
        Err(format!("totals {}, not {}", shown(found), shown(wanted)))
    }
}

fn all_agree(totals: Vec<[i32; 2]>) -> Kept {
    (0..totals.len()).try_for_each(|j| (0..j).try_for_each(|i| agree(totals[j], totals[i])))
}

/// Whether the blanks are enough for the `wanted` digits that are not there yet.
fn check_holds(digits: &[i32], wanted: &[i32]) -> Kept {
    let mut unused = digits.to_vec();
    let mut blanks = digits.iter().filter(|&&digit| digit == 0).count();
    for &digit in wanted.iter().filter(|&&digit| digit != 0) {
        match unused.iter().position(|&held| held == digit) {
            Some(place) => _ = unused.swap_remove(place),
            None => blanks = blanks.checked_sub(1).ok_or_else(|| format!("has no room for {digit}"))?,
        }
    }
    Ok(())
}
