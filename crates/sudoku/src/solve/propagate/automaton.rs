//! An automaton along a line of cells. A cell keeps the digits that some accepting run reads there.
//!
//! ```text
//! forwards:   the states after a cell are those that its digits lead to from the states before it
//! backwards:  a state stays if a digit leads from it to one that has stayed, and the cell keeps those digits
//! ```
//!
//! This is the *regular* constraint of Pesant (2004).

use std::sync::Arc;

use xdoku_base::bits::ones;

use super::board::{Consistent, Digits, Domains, all_digits};
use super::cell_set::CellId;
use super::move_table::MoveTable;
use crate::board::{Move, Shape, State};

/// An automaton, laid out for the search. A set of its states has a bit for each.
pub(super) struct Machine {
    /// Those of state `s` start at `first_move[s]`.
    moves: Vec<Move>,
    first_move: Vec<usize>,
    starts: Vec<u64>,
    accepting: Vec<u64>,
    /// Forwards and backwards, if there are few states.
    tables: Option<Box<[MoveTable; 2]>>,
}

impl Machine {
    pub fn new(states: &[State]) -> Self {
        let empty = vec![0; states.len().div_ceil(64).max(1)];
        let mut machine = Self {
            moves: Vec::new(),
            first_move: vec![0],
            starts: empty.clone(),
            accepting: empty,
            tables: None,
        };
        for (number, state) in states.iter().enumerate() {
            machine.moves.extend(&state.moves);
            machine.first_move.push(machine.moves.len());
            machine.starts[number / 64] |= u64::from(state.is_start) << (number % 64);
            machine.accepting[number / 64] |= u64::from(state.is_accepting) << (number % 64);
        }
        machine.tables =
            (states.len() <= MoveTable::MAX_STATES).then(|| Box::new(MoveTable::both_ways(states)));
        machine
    }

    /// The machine whose states are all that `next` leads to from the starts. That takes a state and a digit's value, and
    /// gives `None` if the digit can't come there.
    pub fn explore(
        shape: Shape,
        starts: &[i32],
        next: &dyn Fn(i32, i32) -> Option<i32>,
        accepts: &dyn Fn(i32) -> bool,
    ) -> Arc<Self> {
        let mut found = starts.to_vec();
        let mut states: Vec<State> = Vec::new();
        while let Some(&from) = found.get(states.len()) {
            let mut state =
                State { is_start: starts.contains(&from), is_accepting: accepts(from), moves: Vec::new() };
            for (bit, value) in shape.values().enumerate() {
                let Some(to) = next(from, value) else { continue };
                let number = found.iter().position(|&known| known == to).unwrap_or_else(|| {
                    found.push(to);
                    found.len() - 1
                });
                state.moves.push(Move { symbols: 1 << bit, to: number as u16 });
            }
            state.merge_moves();
            states.push(state);
        }
        Arc::new(Self::new(&states))
    }

    #[inline(always)]
    fn moves_from(&self, state: usize) -> &[Move] {
        &self.moves[self.first_move[state]..self.first_move[state + 1]]
    }

    /// Adds to `after` the states that some symbols lead to from those `before`.
    #[inline(always)]
    fn advance(&self, before: &[u64], symbols: Digits, after: &mut [u64]) {
        for (word, &states) in before.iter().enumerate() {
            for step in ones(states).flat_map(|bit| self.moves_from(64 * word + bit)) {
                after[usize::from(step.to / 64)] |= u64::from(step.symbols & symbols != 0) << (step.to % 64);
            }
        }
    }

    /// Leaves `before` only the states from which the symbols lead to one `after`. Returns the symbols that do.
    #[inline(always)]
    fn retreat(&self, before: &mut [u64], symbols: Digits, after: &[u64]) -> Digits {
        let mut used = 0;
        for (word, states) in before.iter_mut().enumerate() {
            for bit in ones(*states) {
                let useful = |step: &Move| {
                    step.symbols * (after[usize::from(step.to / 64)] >> (step.to % 64) & 1) as Digits
                };
                let own = symbols & self.moves_from(64 * word + bit).iter().map(useful).fold(0, |a, b| a | b);
                *states &= !(u64::from(own == 0) << bit);
                used |= own;
            }
        }
        used
    }
}

/// A machine on one line.
pub(super) struct Walk {
    machine: Arc<Machine>,
    /// The cells, with `None` between two segments, where the machine reads the symbol `gap`.
    steps: Vec<Option<CellId>>,
    gap: Digits,
    /// Whether the states, and the digits with the gap, take at most twelve bits.
    is_small: bool,
    /// Before each step and after the last: the states of some accepting run on an empty board.
    useful: Vec<u64>,
}

impl Walk {
    pub fn new(machine: Arc<Machine>, segments: &[&[CellId]], side: usize) -> Self {
        let cells_of = |segment: &&[CellId]| segment.iter().copied().map(Some).collect();
        let steps = segments.iter().map(cells_of).collect::<Vec<Vec<_>>>().join(&None);
        let useful = [vec![!0; steps.len() * machine.starts.len()], machine.accepting.clone()].concat();
        let is_small = machine.first_move.len() - 1 <= 12 && side < 12;
        let mut walk = Self { is_small, machine, steps, gap: all_digits(side).wrapping_add(1), useful };
        let mut empty = Domains { cells: [all_digits(side); 256], changed: Default::default() };
        let mut reached = Vec::new();
        if walk.machine.tables.is_none() && walk.narrow(&mut empty, &mut reached).is_some() {
            walk.useful = reached;
        }
        walk
    }

    /// `reached` is working memory.
    #[inline(never)]
    pub fn narrow(&self, board: &mut Domains, reached: &mut Vec<u64>) -> Consistent {
        reached.clear();
        reached.resize(self.useful.len(), 0);
        match &self.machine.tables {
            Some(tables) if self.is_small => self.narrow_by_tables::<3>(board, reached, tables),
            Some(tables) => self.narrow_by_tables::<4>(board, reached, tables),
            None => self.narrow_by_moves(board, reached),
        }
    }

    fn narrow_by_tables<const QUARTERS: usize>(
        &self,
        board: &mut Domains,
        reached: &mut [u64],
        [forwards, backwards]: &[MoveTable; 2],
    ) -> Consistent {
        let mut states = self.machine.starts[0] as u16;
        for (step, before) in self.steps.iter().zip(reached.iter_mut()) {
            *before = states.into();
            states = forwards.follow::<QUARTERS>(states, step.map_or(self.gap, |cell| board[cell]), !0).0;
        }
        states &= self.machine.accepting[0] as u16;
        for (step, &before) in self.steps.iter().zip(reached.iter()).rev() {
            let used;
            (states, used) = backwards.follow::<QUARTERS>(
                states,
                step.map_or(self.gap, |cell| board[cell]),
                before as u16,
            );
            step.map_or((used != 0).then_some(()), |cell| board.keep(cell, used))?;
        }
        Some(())
    }

    fn narrow_by_moves(&self, board: &mut Domains, reached: &mut [u64]) -> Consistent {
        let machine = &*self.machine;
        let words = machine.starts.len();
        reached[..words].copy_from_slice(&machine.starts[..words]);
        for (place, step) in self.steps.iter().enumerate() {
            let (before, after) = reached[place * words..][..2 * words].split_at_mut(words);
            machine.advance(before, step.map_or(self.gap, |cell| board[cell]), after);
            after
                .iter_mut()
                .zip(&self.useful[(place + 1) * words..])
                .for_each(|(states, useful)| *states &= useful);
        }
        for (place, step) in self.steps.iter().enumerate().rev() {
            let (before, after) = reached[place * words..][..2 * words].split_at_mut(words);
            let used = machine.retreat(before, step.map_or(self.gap, |cell| board[cell]), after);
            step.map_or((used != 0).then_some(()), |cell| board.keep(cell, used))?;
        }
        Some(())
    }
}
