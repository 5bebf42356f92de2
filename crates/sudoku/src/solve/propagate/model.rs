//! A board's rules as a few kinds of narrowing, and the loop that applies them until none has anything left to do.

use super::board::{Consistent, Digits, Domains, is_settled};
use super::cell_set::{CellId, CellSet, cells_in};
use super::payoff::Payoff;
use super::pointing::Pointing;
use super::rule::{Rule, Scratch};
use super::support::SupportTable;

pub(super) struct Model {
    /// The number of digits.
    pub side: usize,
    /// `[cell]`: the digits that it may take on an empty board.
    pub allowed: Vec<Digits>,
    /// `[cell]`: the cells that must differ from it.
    pub peers: Box<[CellSet; 256]>,
    /// `[cell]`: other cells whose digits depend on its own.
    pub related: Vec<Vec<(CellId, SupportTable)>>,
    /// With their cells. The earlier ones are cheaper, and are applied first.
    pub rules: Vec<(Rule, Vec<CellId>)>,
    /// `[cell]`: how much a guess there is likely to tell.
    pub weights: Vec<f32>,
    /// Whether cages with totals cover most of the board. They then find far more than the houses do.
    pub is_killer: bool,
    /// Whether locked candidates are looked for house by house, since bands would miss many.
    pub needs_pointing: bool,
    /// Classes of digits that a rule of the whole board goes by. A guess then settles a cell's class before its digit.
    pub classes: Vec<Digits>,
}

impl Model {
    /// The cells of each house. Those are the first rules, so a house has the index of its rule.
    pub fn houses(&self) -> impl Iterator<Item = &[CellId]> {
        self.rules.iter().take_while(|(rule, _)| matches!(rule, Rule::House)).map(|(_, cells)| &cells[..])
    }
}

/// A model at work.
pub(super) struct Narrower<'a> {
    model: &'a Model,
    /// The peers of each cell in turn, and where those of each cell start.
    peer_lists: Vec<CellId>,
    peer_starts: Vec<usize>,
    pointing: Option<Pointing<'a>>,
    /// For each cell, as many words as `pending` has: its rules.
    rules_of: Vec<u64>,
    /// A bit for each rule that has not seen the latest change to its cells.
    pending: Vec<u64>,
    /// For each rule.
    payoffs: Vec<Payoff>,
    /// The rule that was applied last.
    culprit: Option<usize>,
    scratch: Scratch,
}

impl<'a> Narrower<'a> {
    pub fn new(model: &'a Model) -> Self {
        let area = model.allowed.len();
        let words = model.rules.len().div_ceil(64);
        let mut rules_of = vec![0; area * words];
        let mut pending = vec![0; words];
        for (index, (_, cells)) in model.rules.iter().enumerate() {
            pending[index / 64] |= 1 << (index % 64);
            cells
                .iter()
                .for_each(|&cell| rules_of[usize::from(cell) * words + index / 64] |= 1 << (index % 64));
        }
        let mut peer_lists = Vec::with_capacity(area * 3 * model.side);
        let mut peer_starts = vec![0; area + 1];
        for cell in 0..area {
            cells_in(model.peers[cell]).for_each(|peer| peer_lists.push(peer));
            peer_starts[cell + 1] = peer_lists.len();
        }
        Self {
            model,
            peer_lists,
            peer_starts,
            pointing: model.needs_pointing.then(|| Pointing::new(model.houses(), &model.peers, area)),
            rules_of,
            pending,
            payoffs: vec![Payoff::default(); model.rules.len()],
            culprit: None,
            scratch: Scratch::default(),
        }
    }

    pub fn narrow(&mut self, board: &mut Domains) -> Consistent {
        self.culprit = None;
        let step = self.apply_all_and_point(board);
        self.pending.fill(0);
        board.changed = CellSet::EMPTY;
        step
    }

    /// Whether a board whose cells are all settled keeps every rule. A rule does not look again at its own changes, and
    /// may rest, so [`Self::narrow`] alone does not show that.
    pub fn accepts(&mut self, board: &mut Domains) -> bool {
        (0..self.model.rules.len()).all(|index| self.apply(board, index).is_some())
    }

    /// The cells of the rule that found the last contradiction, or that led to it.
    pub fn culprit(&self) -> &[CellId] {
        self.culprit.map_or(&[], |index| &self.model.rules[index].1)
    }

    fn apply_all_and_point(&mut self, board: &mut Domains) -> Consistent {
        if let Some(pointing) = &mut self.pointing {
            pointing.start_from(board);
        }
        loop {
            self.apply_all(board)?;
            if let Some(pointing) = &mut self.pointing {
                pointing.narrow(board, &mut self.culprit)?;
            }
            if board.changed.is_empty() {
                return Some(());
            }
        }
    }

    /// Goes round and round the rules that are pending, so that each sees what all the others found.
    fn apply_all(&mut self, board: &mut Domains) -> Consistent {
        self.pass_on_changes(board)?;
        let mut from = 0;
        while let Some(index) = self.next_pending(from).or_else(|| self.next_pending(0)) {
            from = index + 1;
            let may_rest = self.model.is_killer && !matches!(self.model.rules[index].0, Rule::House);
            if !may_rest || self.payoffs[index].takes_turn() {
                self.culprit = Some(index);
                let step = self.apply(board, index);
                self.payoffs[index].note(step, !board.changed.is_empty());
                step?;
                cells_in(std::mem::take(&mut board.changed))
                    .try_for_each(|cell| self.pass_on(board, cell))?;
            }
            self.pending[index / 64] &= !(1 << (index % 64));
            self.pass_on_changes(board)?;
        }
        Some(())
    }

    #[inline(always)]
    fn next_pending(&self, from: usize) -> Option<usize> {
        let mut word = self.pending.get(from / 64)? & u64::MAX << (from % 64);
        let mut at = from / 64;
        while word == 0 {
            at += 1;
            word = *self.pending.get(at)?;
        }
        Some(64 * at + word.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn pass_on_changes(&mut self, board: &mut Domains) -> Consistent {
        while let Some(cell) = board.changed.next() {
            self.pass_on(board, cell as CellId)?;
        }
        Some(())
    }

    /// Tells the rules that a cell has lost digits.
    #[inline(always)]
    fn pass_on(&mut self, board: &mut Domains, cell: CellId) -> Consistent {
        let digits = board[cell];
        let cell = usize::from(cell);
        let words = self.pending.len();
        if is_settled(digits) {
            let peers = &self.peer_lists[self.peer_starts[cell]..self.peer_starts[cell + 1]];
            board.remove_from_all(peers, digits)?;
        }
        for (other, support) in &self.model.related[cell] {
            board.keep(*other, support.of(digits))?;
        }
        self.pending
            .iter_mut()
            .zip(&self.rules_of[cell * words..])
            .for_each(|(pending, rules)| *pending |= rules);
        Some(())
    }

    #[inline(always)]
    fn apply(&mut self, board: &mut Domains, index: usize) -> Consistent {
        let Model { side, peers, .. } = self.model;
        let (rule, cells) = &self.model.rules[index];
        rule.apply(board, cells, *side, peers, &mut self.scratch)
    }
}
