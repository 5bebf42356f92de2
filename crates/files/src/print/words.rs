//! The rules in words, for someone who has only the printed page.

use std::collections::BTreeSet;

use xdoku_sudoku::board::{
    Constraint, ConstraintKind, DigitSet, House, HouseKind, Layout, Relation, Rules, Shape, third_of,
};
use xdoku_sudoku::notation::setting::Pair;

pub const ROW_INDEXER: &str =
    "Red cell: its digit names the column where its row holds the number of its own column.";
pub const COLUMN_INDEXER: &str =
    "Blue square: its digit names the row where its column holds the number of its own row.";

/// What a solver of the ordinary puzzle would have to be told about the houses.
pub fn of_houses(rules: &Rules, name: &dyn Fn(u8) -> String) -> Vec<String> {
    let (shape, side) = (rules.shape(), rules.shape().side() as u8);
    let has = |kind| rules.houses().iter().any(|house| house.kind() == kind);
    let block = if rules.is_jigsaw() { Some("region") } else { (shape.block_rows() > 1).then_some("box") };
    let extras = [
        has(HouseKind::Diagonal).then_some("marked diagonal"),
        has(HouseKind::Window).then_some("shaded window"),
    ];
    let houses: Vec<&str> =
        ["row", "column"].into_iter().chain(block).chain(extras.into_iter().flatten()).collect();
    let is_counting = (1..=side).all(|digit| name(digit) == digit.to_string());
    let symbols: Vec<String> = (1..=side).map(name).collect();
    let follows = |one: &String, next: &String| is_counting || one.as_bytes()[0] + 1 == next.as_bytes()[0];
    let ranges = symbols.chunk_by(follows).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.to_vec(),
    });
    let digits = listed(&ranges.collect::<Vec<_>>(), "and");
    let mut key = Vec::new();
    if !rules.has_houses() {
        key.push(format!("Use {digits}. Digits may repeat in rows and columns."));
    } else if rules.has_short_houses() {
        key.push(format!("Use {digits}. No {} holds a digit twice.", listed(&houses, "or")));
    } else if shape.is_overlapping() {
        key.push(format!("In every 9×9 grid, each row, column and box holds {digits}."));
        key.push(match shape.layout() {
            Layout::Butterfly => "There are four grids, one from each corner.".into(),
            _ => "Shaded boxes belong to two grids.".into(),
        });
    } else if houses != ["row", "column", "box"] || !is_counting {
        key.push(format!("Each {} holds {digits}.", listed(&houses, "and")));
    }
    if has(HouseKind::DisjointGroup) {
        key.push(format!("Cells at the same place in any two {shape} boxes differ."));
    }
    key
}

fn listed(words: &[impl ToString], last_joint: &str) -> String {
    match &words.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {last_joint} {last}", first.join(", ")),
        words => words.concat(),
    }
}

/// The rule, if the pairs are all of their sort on the board, or all that have no mark.
pub fn of_whole_board(relation: Relation, cells: &[usize], rules: &Rules) -> Option<String> {
    let pairs_in = |cells: &[usize]| cells.as_chunks().0.iter().copied().collect::<BTreeSet<Pair>>();
    let (mark, is_mark): (_, fn(Relation) -> bool) = match relation {
        Relation::AntiKnight => return Some("Cells a knight's move apart differ.".into()),
        Relation::AntiKing => return Some("Cells a king's move apart differ.".into()),
        Relation::NonConsecutive | Relation::NoRatio(_) => {
            ("a dot", |other| matches!(other, Relation::Difference(_) | Relation::Ratio(_)))
        }
        Relation::NoXv => ("an X or a V", |other| matches!(other, Relation::Total(_))),
        _ => return None,
    };
    let (bound, mut edges) =
        (pairs_in(cells), pairs_in(&Constraint::on_all_edges(relation, rules.shape()).cells));
    let rule = format!("Cells that share an edge {}", between(relation));
    if bound == edges {
        return Some(rule + ".");
    }
    let marks = rules
        .constraints()
        .iter()
        .filter(|other| matches!(other.kind, ConstraintKind::Pairs(other) if is_mark(other)));
    marks.flat_map(|marks| pairs_in(&marks.cells)).for_each(|pair| _ = edges.remove(&pair));
    (bound == edges).then(|| format!("{rule}, unless {mark} joins them."))
}

/// The rule, if it says that all the largest houses have the same digits.
pub fn of_alike_houses(Constraint { kind, cells }: &Constraint, rules: &Rules) -> Option<String> {
    let &ConstraintKind::SameDigits(parts) = kind else { return None };
    let size = cells.len() / parts;
    let houses = rules.houses()[..rules.houses().len() - rules.extra_houses().len()].iter().map(House::cells);
    let are_all =
        cells.chunks(size).collect::<BTreeSet<_>>() == houses.filter(|cells| cells.len() == size).collect();
    are_all.then(|| format!("Every row, column and region of {size} cells holds the same {size} digits."))
}

/// The cells by name, and the rest of the sentence.
pub fn of_cells(kind: &ConstraintKind, cells: &[usize], shape: Shape) -> (String, String) {
    let names = cells.iter().map(|&cell| shape.cell(cell).to_string());
    if let ConstraintKind::Sum { total, factors } = kind {
        let term = |(place, (name, &factor)): (usize, (String, &i32))| {
            let sign = match place {
                _ if factor < 0 => "− ",
                0 => "",
                _ => "+ ",
            };
            if factor.abs() == 1 {
                format!("{sign}{name}")
            } else {
                format!("{sign}{}×{name}", factor.abs())
            }
        };
        return (
            format!("{} = {total}", names.zip(factors).enumerate().map(term).collect::<Vec<_>>().join(" ")),
            ".".into(),
        );
    }
    let names =
        names.take(if let ConstraintKind::FullRank { .. } = kind { shape.rows() } else { cells.len() });
    if let ConstraintKind::Or(alternatives) = kind {
        return (String::new(), of_alternatives(alternatives, shape) + ".");
    } else if let (ConstraintKind::OneOf(digits), [cell]) = (kind, cells) {
        return (shape.cell(*cell).to_string(), format!(" is {}.", listed(digits, "or")));
    }
    (names.collect::<Vec<_>>().join(" "), format!(": {}.", meaning(kind, false, shape)))
}

fn of_alternatives(alternatives: &[Vec<Constraint>], shape: Shape) -> String {
    let clauses = |Constraint { kind, cells }: &Constraint| -> Vec<String> {
        let groups = cells.chunks(if let ConstraintKind::Pairs(_) = kind { 2 } else { cells.len() });
        let sentences = groups.map(|cells| of_cells(kind, cells, shape));
        sentences.map(|(names, rest)| names + rest.trim_end_matches('.')).collect()
    };
    let of_parts = |parts: &Vec<Constraint>| {
        format!("({})", parts.iter().flat_map(clauses).collect::<Vec<_>>().join("; and "))
    };
    format!("One or more of: {}", listed(&alternatives.iter().map(of_parts).collect::<Vec<_>>(), "or"))
}

/// What follows "two digits".
fn between(relation: Relation) -> String {
    match relation {
        Relation::AntiKnight | Relation::AntiKing => "differ".into(),
        Relation::Difference(difference) => format!("differ by {difference}"),
        Relation::Ratio(ratio) => format!("are in the ratio 1:{ratio}"),
        Relation::Total(total) => format!("add up to {total}"),
        Relation::Greater => "have the greater first".into(),
        Relation::Clone => "are equal".into(),
        Relation::NonConsecutive => "never differ by 1".into(),
        Relation::NoRatio(ratio) => format!("are never in the ratio 1:{ratio}"),
        Relation::NoXv => "never add up to 5 or 10".into(),
    }
}

/// What follows the name of a drawing, or else a list of the cells.
pub fn meaning(kind: &ConstraintKind, is_drawn: bool, shape: Shape) -> String {
    let (lowest, highest) = shape.values().into_inner();
    let either = |drawn: &'static str, listed: &'static str| if is_drawn { drawn } else { listed };
    let number = |number: i32| if is_drawn { "the number".into() } else { number.to_string() };
    let but_zero = if lowest == 0 { ", not counting a 0" } else { "" };
    let (start, ends) =
        (either("the bulb", "the first cell"), either("the two ends", "the first and the last"));
    match kind {
        ConstraintKind::Cage(_) if is_drawn => {
            "the digits differ, and add up to the number in its corner, if it has one".into()
        }
        ConstraintKind::Cage(Some(total)) => format!("the digits differ, and add up to {total}"),
        ConstraintKind::Cage(None) | ConstraintKind::ExtraRegion | ConstraintKind::Diagonal => {
            "the digits differ".into()
        }
        ConstraintKind::Sum { total, .. } => {
            format!("the digits may repeat, and add up to {}", number(*total))
        }
        ConstraintKind::Odd => "the digit is odd".into(),
        ConstraintKind::Even => "the digit is even".into(),
        ConstraintKind::Pairs(Relation::Greater) if is_drawn => "it points to the smaller digit".into(),
        ConstraintKind::Pairs(Relation::Clone) if is_drawn => {
            "cells with the same letter hold the same digit".into()
        }
        ConstraintKind::Pairs(relation) => format!("the two digits {}", between(*relation)),
        ConstraintKind::Minimum => either(
            "its digit is less than those beyond them",
            "the first digit is the least, and no other equals it",
        )
        .into(),
        ConstraintKind::Maximum => either(
            "its digit is greater than those beyond them",
            "the first digit is the greatest, and no other equals it",
        )
        .into(),
        ConstraintKind::Thermometer => format!("the digits rise from {start}"),
        ConstraintKind::SlowThermometer => format!("the digits never fall from {start} on"),
        ConstraintKind::Whisper(least) => format!("successive digits differ by at least {least}"),
        ConstraintKind::Renban => "the digits are consecutive, in any order, and none repeats".into(),
        ConstraintKind::Nabner => "any two of the digits differ by at least 2".into(),
        ConstraintKind::Palindrome => "the digits read the same from either end".into(),
        ConstraintKind::Between => format!("the inner digits lie strictly between {ends}"),
        ConstraintKind::Lockout(least) => {
            format!("{ends} differ by at least {least}, and each inner digit is above both or below both")
        }
        ConstraintKind::Entropic => {
            let outer = shape.values().filter(|&digit| third_of(digit, shape) == 0).count() as i32;
            let (low, high) = (lowest + outer - 1, highest - outer + 1);
            format!(
                "any three successive digits are a low one ({lowest}–{low}), a middle one and a high one ({high}–{highest})"
            )
        }
        ConstraintKind::Modular(modulus) => {
            format!("any {modulus} successive digits leave different remainders when divided by {modulus}")
        }
        ConstraintKind::Table { allowed, all_pairs } => {
            let row = |(digit, &later): (i32, &u16)| {
                let later: Vec<i32> = DigitSet::from_bits(later.into()).iter().map(|digit| shape.value_of(digit)).collect();
                (!later.is_empty()).then(|| format!("{digit} then {}", listed(&later, "or")))
            };
            let rows: Vec<String> = shape.values().zip(allowed).filter_map(row).collect();
            let which = if *all_pairs { "any earlier and later" } else { "successive" };
            format!(
                "from {} on, {which} digits may only be {}",
                either("the dot", "the first"),
                if rows.is_empty() { "absent".into() } else { rows.join("; ") }
            )
        }
        ConstraintKind::Arrow { circle: 1 } => either(
            "the digits along it add up to the one in its circle",
            "the first digit is the sum of the others",
        )
        .into(),
        ConstraintKind::Arrow { .. } if is_drawn => {
            "the digits along it add up to the number in the pill, read rightwards or down".into()
        }
        ConstraintKind::Arrow { circle } => format!("the first {circle} digits spell the sum of the others"),
        ConstraintKind::DoubleArrow => format!("the inner digits have the same sum as {ends}"),
        ConstraintKind::RegionSum(_) if is_drawn => {
            "the thick borders cut it into parts with equal sums".into()
        }
        ConstraintKind::RegionSum(lengths) | ConstraintKind::EqualSum(lengths) => {
            format!("successive parts of {} cells have equal sums", listed(lengths, "and"))
        }
        ConstraintKind::Zipper => {
            "digits equally far from the middle have one sum, which is the middle digit if there is one"
                .into()
        }
        ConstraintKind::Quadruple(_) if is_drawn => "its digits are all in the four cells round it".into(),
        ConstraintKind::Quadruple(digits) => format!("the digits include {}", listed(digits, "and")),
        ConstraintKind::SameDigits(parts) => {
            format!("cut into {parts} parts of one length, each has the same digits in some order")
        }
        ConstraintKind::Indexer(digit) => {
            format!("if the first digit is N, the Nth of the other cells holds {digit}")
        }
        ConstraintKind::LittleKiller(total) => {
            format!("the digits {}add up to {}", either("along its diagonal ", ""), number(*total))
        }
        ConstraintKind::Sandwich(total) => format!(
            "the digits between {} {}add up to {}",
            if shape.is_ordinary() { format!("{lowest} and {highest}") } else { "the smallest and the largest".into() },
            either("in its line ", ""),
            number(*total)
        ),
        ConstraintKind::XSum(total) => format!(
            "the first X digits {}add up to {}, where X is the first",
            either("from it ", ""),
            number(*total)
        ),
        ConstraintKind::Skyscraper(_) if is_drawn => {
            format!("so many digits, seen from it, are greater than all before them{but_zero}")
        }
        ConstraintKind::Skyscraper(count) => {
            format!("{count} of the digits are greater than all before them{but_zero}")
        }
        &ConstraintKind::HiddenSkyscraper(digit) => {
            format!("the first digit {}that is less than one before it is {}", either("from it ", ""), number(digit.into()))
        }
        &ConstraintKind::NumberedRoom(digit) => {
            format!("the Nth digit {}is {}, where N is the first", either("from it ", ""), number(digit.into()))
        }
        &ConstraintKind::FullRank { rank, may_tie } => format!(
            "of all rows and columns, read as numbers from both ends and put in rising order, {} comes at {}{}",
            either("the one from it", "this one"),
            if is_drawn { "that place".into() } else { format!("place {rank}") },
            if may_tie { ", which equal numbers share" } else { ", and equals no other" },
        ),
        ConstraintKind::Lunchbox(total) => {
            format!("the digits differ, and those between the smallest and the largest add up to {total}")
        }
        ConstraintKind::SumLine { total, is_loop } => {
            format!("{} can be cut into parts that each add up to {total}", if *is_loop { "the loop" } else { "the line" })
        }
        ConstraintKind::ValueIndexing => {
            format!("the digit in {} comes again N cells after the second, which holds N", either("its dot", "the first cell"))
        }
        ConstraintKind::RellikCage(total) => format!("the digits differ, and no one or more of them add up to {total}"),
        ConstraintKind::EqualityCage => {
            "the digits differ, half are odd and half even, and half are below the middle of their range and half above".into()
        }
        ConstraintKind::ContainExact(digits) => {
            format!("the digits include {}, and no more of those", listed(digits, "and"))
        }
        ConstraintKind::LookAndSay(clues) => {
            let counts: Vec<String> = clues.iter().map(|[count, digit]| format!("{count} of the digit {digit}")).collect();
            format!("there are exactly {}", listed(&counts, "and"))
        }
        ConstraintKind::CountDistinct => "the first digit says how many different digits the other cells hold".into(),
        ConstraintKind::CountingCircles => {
            format!("each digit says how many of {} hold it", either("the circles", "these cells"))
        }
        ConstraintKind::AntiTaxicab => "No digit N is exactly N steps along rows and columns from another N".into(),
        ConstraintKind::GlobalEntropy => "Every 2×2 square has one of 1–3, one of 4–6 and one of 7–9".into(),
        ConstraintKind::GlobalModular => "Every 2×2 square has all three remainders of a division by 3".into(),
        ConstraintKind::DutchFlatmates => "Every 5 has a 1 just above it or a 9 just below it".into(),
        ConstraintKind::NoRankTies => "No two rows or columns are the same, read from either end".into(),
        ConstraintKind::Regex(automaton) => {
            format!("from {} on, the digits match the regular expression “{}”", either("the dot", "the first"), automaton.source)
        }
        ConstraintKind::Automaton { name, lengths, .. } => format!(
            "from the first on, the digits{} follow {}",
            if lengths.len() > 1 { format!(", in parts of {} cells,", listed(lengths, "and")) } else { String::new() },
            if name.is_empty() { "a rule that only the puzzle's automaton states".into() } else { format!("the rule “{name}”") },
        ),
        ConstraintKind::OneOf(digits) => format!("the digit is {}", listed(digits, "or")),
        ConstraintKind::Or(alternatives) => of_alternatives(alternatives, shape),
    }
}
