//! A puzzle for other solvers. Both encodings are written straight from the rules, with nothing deduced, so that a
//! verdict checked on them owes nothing to our own.

use std::io::Write;

use crate::board::{Elimination, Grid, RuleFamily, Rules};

/// The name of a rule that neither encoding can hold, if there is one.
pub fn beyond_houses(rules: &Rules) -> Option<String> {
    match rules.family() {
        RuleFamily::Plain | RuleFamily::Houses => None,
        RuleFamily::Constrained(constraints) => Some(constraints[0].kind.to_string()),
    }
}

/// DIMACS CNF. Variable `cell * side + digit` says that the cell, counted from 0, holds the digit.
///
/// A puzzle with constraints gets only a comment, which names one.
pub fn write_cnf(out: &mut Vec<u8>, puzzle: &Grid) {
    if let Some(rule) = beyond_houses(puzzle.rules()) {
        return out.extend(format!("c refused: {rule}\n").bytes());
    }
    let side = puzzle.shape().side();
    let area = puzzle.shape().area();
    let houses = puzzle.rules().houses();
    let variable = |cell: usize, digit: usize| cell * side + digit;
    let in_cells = (0..area).map(|cell| (1..=side).map(|digit| variable(cell, digit)).collect::<Vec<_>>());
    let in_houses = houses.iter().flat_map(|house| {
        (1..=side).map(move |digit| house.cells().iter().map(|&cell| variable(cell, digit)).collect())
    });
    let clauses = (area + houses.len() * side) * (1 + side * (side - 1) / 2)
        + puzzle.givens()
        + puzzle.eliminations().len();
    _ = writeln!(
        out,
        "c {side}x{side} Sudoku: variable cell * {side} + digit, with cells from 0 in reading order"
    );
    _ = writeln!(out, "p cnf {} {clauses}", area * side);
    for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
        _ = writeln!(out, "{} 0", variable(cell, given.into()));
    }
    for elimination in puzzle.eliminations() {
        _ = writeln!(out, "-{} 0", variable(elimination.cell.into(), elimination.digit.into()));
    }
    for exactly_one in in_cells.chain(in_houses) {
        exactly_one.iter().for_each(|variable| _ = write!(out, "{variable} "));
        out.extend(b"0\n");
        for (i, a) in exactly_one.iter().enumerate() {
            exactly_one[i + 1..].iter().for_each(|b| _ = writeln!(out, "-{a} -{b} 0"));
        }
    }
}

/// Knuth's DLX text. Item `r4c6` is a cell, and `h12d5` is digit 5 in the twelfth of the rules' houses.
///
/// A puzzle with constraints gets only a comment, which names one.
pub fn write_dlx(out: &mut Vec<u8>, puzzle: &Grid) {
    if let Some(rule) = beyond_houses(puzzle.rules()) {
        return out.extend(format!("| refused: {rule}\n").bytes());
    }
    let shape = puzzle.shape();
    let rules = puzzle.rules();
    let digits = || 1..=shape.side() as u8;
    _ = writeln!(
        out,
        "| {0}x{0} Sudoku: the houses are rows, columns, blocks, then those of variants",
        shape.side()
    );
    let cells = (0..shape.area()).map(|cell| shape.cell(cell).to_string());
    let houses =
        (1..=rules.houses().len()).flat_map(|house| digits().map(move |digit| format!("h{house}d{digit}")));
    _ = writeln!(out, "{}", cells.chain(houses).collect::<Vec<_>>().join(" "));
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        let allowed = |&digit: &u8| {
            (given == 0 || given == digit)
                && !puzzle.eliminations().contains(&Elimination { cell: cell as u16, digit })
        };
        for digit in digits().filter(allowed) {
            _ = write!(out, "{}", shape.cell(cell));
            rules.houses_of(cell).iter().for_each(|house| _ = write!(out, " h{}d{digit}", house + 1));
            out.push(b'\n');
        }
    }
}
