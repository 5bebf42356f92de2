//! The givens and the rules that keep a draft from having a solution.

use std::fmt;

use super::dig::givens_of;
use super::fill::check_deadline;
use super::probe::Prober;
use super::thin::thin;
use crate::board::{Cell, Constraint, ConstraintKind, Grid, Grids, Shape};
use crate::solve::{Engine, Goal, Verdict};

/// The nodes that a search may take to show that a rule is not to blame, in each of two rounds. The first keeps the
/// conflict to one that is quickly seen: a killer with a few cages less can take hours to refute.
const MOST_NODES: [u32; 2] = [128, 32_768];

/// Givens and constraints that can't all hold. It is written as `r1c1 r2c3, cage r1c1, anti-knight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The givens, in reading order.
    pub cells: Vec<Cell>,
    /// The constraints, each by its name and its first cell.
    pub rules: Vec<String>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
        let parts = [cells.join(" ")].into_iter().chain(self.rules.iter().cloned());
        f.write_str(&parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", "))
    }
}

/// Of a puzzle with no solution: givens that can't all hold, though any fewer of them can, and the constraints that it
/// takes to show that.
pub fn conflict(prober: &Prober, puzzle: &Grid) -> Result<Conflict, Verdict> {
    let shape = puzzle.shape();
    let mut board = puzzle.clone();
    if let Some(clash) = puzzle.clash() {
        let others = givens_of(puzzle).filter(|&cell| !clash.cells().contains(&shape.cell(cell)));
        others.for_each(|cell| board.put(cell, 0));
    }
    let suspects: Vec<usize> = givens_of(&board).collect();
    let without = |cells: &[&usize]| {
        let mut trial = board.clone();
        cells.iter().for_each(|&&cell| trial.put(cell, 0));
        trial
    };
    let board =
        without(&thin(&suspects, |cells| Ok(prober.count(&Grids::from(&without(cells)), 1)?[0] == 0))?);
    Ok(Conflict {
        cells: givens_of(&board).map(|cell| shape.cell(cell)).collect(),
        rules: rules_to_blame(prober, &board)?.iter().map(|rule| name_of(rule, shape)).collect(),
    })
}

fn rules_to_blame(prober: &Prober, board: &Grid) -> Result<Vec<Constraint>, Verdict> {
    let mut suspects = board.rules().pieces();
    if suspects.is_empty() {
        return Ok(suspects);
    }
    // An engine of its own, since nodes are not the same in every strategy.
    let mut engine = Engine::default();
    prober.with_engine(|caller| engine.cancel_with(caller));
    for most_nodes in MOST_NODES {
        let cleared = thin(&suspects, |gone| {
            let rules = board.rules().with_pieces(suspects.iter().filter(|rule| !gone.contains(rule)));
            let verdict =
                engine.answer(&board.under(&rules), Goal::count(1).with_most_nodes(most_nodes)).verdict();
            check_deadline(&engine).map_err(|_| Verdict::Timeout)?;
            Ok(matches!(verdict, Verdict::Unsolvable | Verdict::Invalid))
        })?;
        suspects = suspects.iter().filter(|rule| !cleared.contains(rule)).cloned().collect();
    }
    suspects.sort_by_key(|rule| (!rule.is_clue(), rule.cells[0]));
    Ok(suspects)
}

/// As `cage r1c1`, `white dot r1c1-r1c2` or `anti-knight`.
fn name_of(rule: &Constraint, shape: Shape) -> String {
    let Constraint { kind, cells } = rule;
    match kind {
        ConstraintKind::Diagonal => format!("{kind} {}", shape.cell(cells[0])),
        _ if !rule.is_clue() => kind.to_string(),
        ConstraintKind::Pairs(_) => format!("{kind} {}-{}", shape.cell(cells[0]), shape.cell(cells[1])),
        _ => format!("{kind} {}", shape.cell(cells[0])),
    }
}
