//! A board's rules as a few kinds of narrowing, and the loop that applies them until none has anything left to do.

use super::board::{Consistent, Digits, Domains, all_digits, is_settled};
use super::cases::{self, Case};
use super::cell_set::{CellId, CellSet, cells_in};
use super::houses::{BandRule, place_hidden_singles, point};
use super::payoff::Payoff;
use super::sum::{OpenClique, Sum};
use super::{counting, digit_sets};

/// The digits that another cell may take, given those that this one may. It is looked up four digits at a time.
#[derive(Clone, Copy)]
pub(super) struct SupportTable([[Digits; 16]; 4]);

impl SupportTable {
    /// `by_digit[digit - 1]` is what that digit alone allows.
    pub fn new(by_digit: [Digits; 16]) -> Self {
        let mut tables = [[0; 16]; 4];
        for (table, by_digit) in tables.iter_mut().zip(by_digit.chunks(4)) {
            for digits in 1..16usize {
                table[digits] = table[digits & (digits - 1)] | by_digit[digits.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn of(&self, digits: Digits) -> Digits {
        (0..4).fold(0, |allowed, i| allowed | self.0[i][usize::from(digits >> (4 * i)) % 16])
    }
}

/// A rule on several cells. Those on one or two are part of the [`Model`] itself.
pub(super) enum Rule {
    House,
    Band(BandRule),
    /// With the cells outside the house, and the most places that are looked at.
    Pointing(CellSet, usize),
    DigitSets(Vec<Digits>),
    Sum(Sum),
    Cases(Vec<Case>),
    AtLeast([usize; 16]),
    /// With the length of each part.
    SameDigits(usize),
    Skyscraper(usize),
}

pub(super) struct Model {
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
}

/// A model at work.
pub(super) struct Narrower<'a> {
    model: &'a Model,
    peer_lists: Vec<Vec<CellId>>,
    /// For each cell, as many words as `pending` has: its rules.
    rules_of: Vec<u64>,
    /// A bit for each rule that has not seen the latest change to its cells.
    pending: Vec<u64>,
    /// For each rule.
    payoffs: Vec<Payoff>,
    /// The rule that was applied last.
    culprit: Option<usize>,
    open_groups: Vec<OpenClique>,
    case_digits: [Vec<Digits>; 2],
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
        let peer_lists = model.peers[..area].iter().map(|&peers| cells_in(peers).collect()).collect();
        Self {
            model,
            peer_lists,
            rules_of,
            pending,
            payoffs: vec![Payoff::default(); model.rules.len()],
            culprit: None,
            open_groups: Vec::new(),
            case_digits: Default::default(),
        }
    }

    pub fn narrow(&mut self, board: &mut Domains) -> Consistent {
        self.culprit = None;
        let step = self.apply_all(board);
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
            board.remove_from_all(&self.peer_lists[cell], digits)?;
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
        match rule {
            // A known length unrolls.
            Rule::House if cells.len() == 9 => place_hidden_singles(board, &cells[..9], all_digits(9)),
            Rule::House => place_hidden_singles(board, cells, all_digits(*side)),
            Rule::Band(band) => band.narrow(board, cells),
            Rule::Pointing(outside, most) => point(board, cells, *outside, *most, peers),
            Rule::DigitSets(sets) => digit_sets::narrow(board, cells, sets, peers),
            Rule::Sum(sum) => sum.narrow(board, *side, peers, &mut self.open_groups),
            Rule::Cases(cases) => cases::narrow(board, cells, cases, &mut self.case_digits),
            Rule::AtLeast(least) => counting::hold_at_least(board, cells, least, peers),
            Rule::SameDigits(length) => counting::hold_the_same(board, cells, *length, peers),
            Rule::Skyscraper(seen) => counting::see(board, cells, *seen),
        }
    }
}
