//! The explicit check of each constraint. It shares no code with any search, so it can vouch for one.
//!
//! A check judges the filled cells. It passes whatever some digits in the blanks could mend, and is exact on a full board.

mod cells;
mod counts;
mod lines;
mod whole_board;

use std::fmt;

use super::{Cell, Constraint, ConstraintKind, Relation, Shape, third_of};
use cells::{ConstraintCells, Kept, agree, all_agree};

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
    /// How the board breaks it, if it does. `board` has a digit for each cell as a [`Grid`](super::Grid) keeps them: from 1,
    /// or 0 for a blank.
    pub fn breach(&self, board: &[u8], shape: Shape) -> Option<Breach> {
        let line = ConstraintCells::new(&self.cells, board, shape);
        let (place, how) = match &self.kind {
            ConstraintKind::Pairs(relation) => (0..self.cells.len())
                .step_by(2)
                .find_map(|i| Some((i, line.check_pair(i, i + 1, |a, b| relation.holds(a, b)).err()?)))?,
            ConstraintKind::Or(alternatives) => {
                let holds = |parts: &Vec<Self>| parts.iter().all(|part| part.breach(board, shape).is_none());
                (!alternatives.iter().any(holds)).then(|| (0, "are all broken".into()))?
            }
            kind => (0, check(kind, &line).err()?),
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

fn check(kind: &ConstraintKind, line: &ConstraintCells) -> Kept {
    use ConstraintKind::*;
    let digits = &line.digits[..];
    let count = digits.len();
    let last = count - 1;
    let shape = line.shape;
    match *kind {
        Pairs(_) | Or(_) => Ok(()),
        Cage(total) => {
            line.check_distinct().and(total.map_or(Ok(()), |total| line.check_total(digits, total)))
        }
        ExtraRegion | Diagonal => line.check_distinct(),
        Odd => line.check_each(0..count, |digit| digit % 2 == 1),
        Even => line.check_each(0..count, |digit| digit % 2 == 0),
        OneOf(ref allowed) => line.check_each(0..count, |digit| allowed.contains(&(digit as u8))),
        Minimum => (1..count).try_for_each(|i| line.check_pair(0, i, |a, b| a < b)),
        Maximum => (1..count).try_for_each(|i| line.check_pair(0, i, |a, b| a > b)),

        Thermometer => line.check_within(count, |steps, a, b| b - a >= steps as i32),
        SlowThermometer => line.check_within(count, |_, a, b| a <= b),
        Whisper(least) => line.check_within(1, |_, a, b| a.abs_diff(b) >= least.into()),
        Renban => line.check_within(count, |_, a, b| a != b && (a.abs_diff(b) as usize) < count),
        Nabner => line.check_within(count, |_, a, b| a.abs_diff(b) >= 2),
        Palindrome => (0..count / 2).try_for_each(|i| line.check_pair(i, last - i, |a, b| a == b)),
        Between => line.check_inner(|first, digit, last| (digit - first) * (digit - last) < 0),
        Lockout(least) => line
            .check_pair(0, last, |a, b| a.abs_diff(b) >= least.into())
            .and(line.check_inner(|first, digit, last| (digit - first) * (digit - last) > 0)),
        Entropic => line.check_within(2, |_, a, b| third_of(a, shape) != third_of(b, shape)),
        Modular(modulus) => {
            line.check_within(usize::from(modulus) - 1, |_, a, b| (a - b) % i32::from(modulus) != 0)
        }
        Table { ref allowed, all_pairs } => {
            let allows = |_, a, b| allowed[line.index_of(a)] >> line.index_of(b) & 1 == 1;
            line.check_within(if all_pairs { count } else { 1 }, allows)
        }
        Regex(ref automaton) => line.check_accepted(automaton, &[count]),
        Automaton { ref automaton, ref lengths, .. } => line.check_accepted(automaton, lengths),

        Arrow { circle } => {
            let append = |number: [i32; 2], digit: &Option<i32>| {
                let [least, most] = line.totals(&[*digit]);
                [10 * number[0] + least, 10 * number[1] + most]
            };
            line.check_each(1..circle, |digit| digit <= 9)?;
            agree(line.totals(&digits[circle..]), digits[..circle].iter().fold([0, 0], append))
        }
        DoubleArrow => agree(line.totals(&digits[1..last]), line.totals(&[digits[0], digits[last]])),
        RegionSum(ref lengths) | EqualSum(ref lengths) => {
            all_agree(line.parts(lengths).map(|part| line.totals(part)).collect())
        }
        Zipper => {
            let middle = (count % 2 == 1).then(|| line.totals(&[digits[count / 2]]));
            let pairs = (0..count / 2).map(|i| line.totals(&[digits[i], digits[last - i]]));
            all_agree(middle.into_iter().chain(pairs).collect())
        }
        Sum { total, ref factors } => {
            let ends =
                |(&digit, &factor): (&Option<i32>, &i32)| line.totals(&[digit]).map(|end| end * factor);
            let add = |[least, most]: [i32; 2], [a, b]: [i32; 2]| [least + a.min(b), most + a.max(b)];
            agree(digits.iter().zip(factors).map(ends).fold([0, 0], add), [total; 2])
        }
        LittleKiller(total) => line.check_total(digits, total),
        SumLine { total, is_loop } => line.check_sum_line(total.into(), is_loop),
        Sandwich(total) => line.check_filling(total),
        Lunchbox(total) => line.check_distinct().and(line.check_filling(total)),
        XSum(total) => match line.pointer(0, count)? {
            Some(length) => line.check_total(&digits[..length], total),
            None => Ok(()),
        },

        Indexer(wanted) => line.check_pointed_at(0, 1, Some(wanted.into())),
        NumberedRoom(wanted) => line.check_pointed_at(0, 0, Some(wanted.into())),
        ValueIndexing => line.check_pointed_at(1, 2, digits[0]),
        Skyscraper(wanted) => line.check_seen(wanted.into()),
        HiddenSkyscraper(wanted) => line.check_first_hidden(wanted.into()),

        Quadruple(ref listed) => counts::check_holds(digits, listed.iter().map(|&digit| digit.into())),
        SameDigits(parts) => {
            let parts = || digits.chunks(count / parts);
            let holds_all = |part| {
                parts().try_for_each(|other| counts::check_holds(part, other.iter().flatten().copied()))
            };
            parts().try_for_each(holds_all)
        }
        ContainExact(ref listed) => {
            let times = |digit: u8| listed.iter().filter(|&&other| other == digit).count();
            listed.iter().try_for_each(|&digit| counts::check_count(digits, digit.into(), times(digit)))
        }
        LookAndSay(ref clues) => clues
            .iter()
            .try_for_each(|&[times, digit]| counts::check_count(digits, digit.into(), times.into())),
        CountingCircles => {
            digits.iter().flatten().try_for_each(|&digit| counts::check_count(digits, digit, digit as usize))
        }
        CountDistinct => counts::check_different(&digits[1..], digits[0]),
        RellikCage(total) => line.check_distinct().and(counts::check_no_selection(digits, total)),
        EqualityCage => line.check_distinct().and(counts::check_balance(digits, shape)),

        AntiTaxicab => line.check_taxicab(),
        GlobalEntropy => line.check_squares(|digit| third_of(digit, shape)),
        GlobalModular => line.check_squares(|digit| digit % 3),
        DutchFlatmates => line.check_flatmates(),
        FullRank { rank, may_tie } => line.check_rank(rank.into(), may_tie),
        NoRankTies => line.check_no_ties(),
    }
}
