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
    let in_cells =
        (0..area).map(|cell| ((1..=side).map(|digit| variable(cell, digit)).collect::<Vec<_>>(), true));
    let in_houses = houses.iter().flat_map(|house| {
        let is_needed = puzzle.rules().is_complete(house);
        (1..=side)
            .map(move |digit| (house.cells().iter().map(|&cell| variable(cell, digit)).collect(), is_needed))
    });
    // At most one variable of each group is true, and just one if the group is needed.
    let groups: Vec<(Vec<usize>, bool)> = in_cells.chain(in_houses).collect();
    let clauses_of = |(group, is_needed): &(Vec<usize>, bool)| {
        usize::from(*is_needed) + group.len() * (group.len() - 1) / 2
    };
    let clauses =
        groups.iter().map(clauses_of).sum::<usize>() + puzzle.givens() + puzzle.eliminations().len();
    let layout = puzzle.shape().layout();
    _ = writeln!(
        out,
        "c {layout} Sudoku: variable cell * {side} + digit, with cells from 0 in reading order"
    );
    _ = writeln!(out, "p cnf {} {clauses}", area * side);
    for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
        _ = writeln!(out, "{} 0", variable(cell, given.into()));
    }
    for elimination in puzzle.eliminations() {
        _ = writeln!(out, "-{} 0", variable(elimination.cell.into(), elimination.digit.into()));
    }
    for (group, is_needed) in groups {
        if is_needed {
            group.iter().for_each(|variable| _ = write!(out, "{variable} "));
            out.extend(b"0\n");
        }
        for (i, a) in group.iter().enumerate() {
            group[i + 1..].iter().for_each(|b| _ = writeln!(out, "-{a} -{b} 0"));
        }
    }
}

/// Knuth's DLX text. Item `r4c6` is a cell, and `h12d5` is digit 5 in the twelfth of the rules' houses.
/// The items of a house that may lack a digit are secondary.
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
        "| {} Sudoku: the houses are rows, columns, blocks, then those of variants",
        shape.layout()
    );
    let cells = (0..shape.area()).map(|cell| shape.cell(cell).to_string());
    let items = |are_complete: bool| {
        let houses =
            (1..).zip(rules.houses()).filter(move |(_, house)| rules.is_complete(house) == are_complete);
        houses.flat_map(move |(number, _)| digits().map(move |digit| format!("h{number}d{digit}")))
    };
    let bar = rules.has_short_houses().then(|| "|".into());
    _ = writeln!(
        out,
        "{}",
        cells.chain(items(true)).chain(bar).chain(items(false)).collect::<Vec<_>>().join(" ")
    );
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
