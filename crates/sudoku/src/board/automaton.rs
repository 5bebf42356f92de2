//! A finite automaton that reads the digits along a line.

/// States, numbered from 0, and the moves between them. It accepts a line if some run of moves reads all its digits, and
/// leads from a start to an accepting state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Automaton {
    /// What it was made from: a regular expression, or the Interactive Sudoku Solver's key.
    pub source: String,
    pub states: Vec<State>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub is_start: bool,
    pub is_accepting: bool,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// What it may read. The lowest bit is the board's smallest digit, and the bit after its largest digit is the gap
    /// between two segments of a line.
    pub symbols: u16,
    pub to: u16,
}

impl Automaton {
    /// The Interactive Sudoku Solver builds no more.
    pub const MAX_STATES: usize = 4096;
    pub const MAX_MOVES: usize = 250_000;

    /// Why there is no such automaton.
    pub(crate) fn too_large() -> String {
        format!("its automaton has more than {} states or {} moves", Self::MAX_STATES, Self::MAX_MOVES)
    }

    /// The number of its states and moves.
    pub fn size(&self) -> usize {
        self.states.iter().map(|state| 1 + state.moves.len()).sum()
    }
}

impl State {
    /// Leaves one move to each state.
    pub fn merge_moves(&mut self) {
        self.moves.sort_unstable_by_key(|step| step.to);
        self.moves.dedup_by(|step, kept| {
            kept.symbols |= if step.to == kept.to { step.symbols } else { 0 };
            step.to == kept.to
        });
    }
}
