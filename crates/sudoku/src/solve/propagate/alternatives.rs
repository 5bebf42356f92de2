//! Several sets of rules, of which one must hold. Each is tried on a copy of the board, and a cell keeps the digits that
//! some copy has left.

use super::board::{Consistent, Digits, Domains, is_settled};
use super::cell_set::{CellId, CellSet, cells_in};
use super::support::SupportTable;

/// A model of a few cells, whose rules on several are of type `R`.
pub(super) struct Alternative<R> {
    pub allowed: Vec<(CellId, Digits)>,
    pub peers: Vec<(CellId, Vec<CellId>)>,
    /// A cell, and another whose digits depend on its own.
    pub related: Vec<(CellId, CellId, SupportTable)>,
    pub rules: Vec<(R, Vec<CellId>)>,
}

impl<R> Alternative<R> {
    /// Narrows a board as if this alternative held. Returns the cells that have lost digits.
    fn assume(
        &self,
        board: &mut Domains,
        apply: &mut impl FnMut(&R, &[CellId], &mut Domains) -> Consistent,
    ) -> Option<CellSet> {
        let mut changed = CellSet::EMPTY;
        self.allowed.iter().try_for_each(|&(cell, digits)| board.keep(cell, digits))?;
        loop {
            changed |= std::mem::take(&mut board.changed);
            for (cell, peers) in &self.peers {
                let digits = board[*cell];
                if is_settled(digits) {
                    peers.iter().try_for_each(|&peer| board.keep(peer, !digits))?;
                }
            }
            for (cell, other, support) in &self.related {
                board.keep(*other, support.of(board[*cell]))?;
            }
            self.rules.iter().try_for_each(|(rule, cells)| apply(rule, cells, board))?;
            if board.changed.is_empty() {
                return Some(changed);
            }
        }
    }
}

/// `apply` applies one rule to its cells.
pub(super) fn narrow<R>(
    board: &mut Domains,
    alternatives: &[Alternative<R>],
    mut apply: impl FnMut(&R, &[CellId], &mut Domains) -> Consistent,
) -> Consistent {
    let mut kept = [0; 256];
    let mut changed_by_all = None;
    for alternative in alternatives {
        let mut trial = Domains { cells: board.cells, changed: CellSet::EMPTY };
        let Some(changed) = alternative.assume(&mut trial, &mut apply) else { continue };
        let changed = changed & changed_by_all.unwrap_or(changed);
        if changed.is_empty() {
            return Some(());
        }
        cells_in(changed).for_each(|cell| kept[usize::from(cell)] |= trial[cell]);
        changed_by_all = Some(changed);
    }
    cells_in(changed_by_all?).try_for_each(|cell| board.keep(cell, kept[usize::from(cell)]))
}
