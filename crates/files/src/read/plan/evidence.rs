//! What the boards that one reading finds say about that reading, and about the input's size and symbols.

use std::collections::BTreeMap;

use crate::read::decode::board::Board;
use xdoku_sudoku::board::Symbols;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// For each side, the credit of its boards.
    credits: BTreeMap<usize, usize>,
    /// For each side, the symbols of each board that shows its own.
    shown: BTreeMap<usize, Vec<Symbols>>,
    /// The boards of a column of answers, which only count where no puzzle can be read.
    answers: Option<Box<Self>>,
    pub unfinished: usize,
}

impl<'a> FromIterator<&'a Board> for Evidence {
    fn from_iter<Boards: IntoIterator<Item = &'a Board>>(boards: Boards) -> Self {
        let mut evidence = Self::default();
        for board in boards {
            *evidence.credits.entry(board.side()).or_default() += board.credit();
            evidence
                .shown
                .entry(board.side())
                .or_default()
                .extend(board.shows_symbols.then(|| board.symbols.clone()));
            evidence.unfinished += usize::from(!board.is_full());
        }
        evidence
    }
}

impl Evidence {
    /// The score of three sound 9×9 boards. A few small ones may yet turn out to be the first rows of a large one.
    pub const ENOUGH: usize = 3 * 3 * 81;

    /// That of a reading which no later record could overturn.
    pub fn beyond_doubt(side: usize) -> Self {
        Self { credits: [(side, Self::ENOUGH)].into(), ..Self::default() }
    }

    pub fn learn_from(&mut self, answers: Self) {
        self.answers = Some(answers.into());
    }

    /// The side of most boards. Small ones count for less, since cut-off lines can read as such.
    pub fn side(&self) -> Option<usize> {
        let most = self.credits.iter().max_by_key(|&(&side, &credit)| credit * side.min(9).pow(2));
        most.map(|(&side, _)| side).or_else(|| self.answers.as_ref()?.side())
    }

    /// The cells that are explained as boards of this side, each as often as its board has credit.
    pub fn score(&self, side: usize) -> usize {
        self.credits.get(&side).map_or(0, |credit| credit * side * side)
    }

    /// The symbols of the boards that show theirs, if those agree on whether they start at 0.
    pub fn symbols(&self, side: usize) -> Option<&Symbols> {
        let shown = self.shown.get(&side).map_or(&[][..], |shown| shown);
        let Some(first) = shown.first() else { return self.answers.as_ref()?.symbols(side) };
        shown.iter().all(|other| other.symbol(1) == first.symbol(1)).then_some(first)
    }
}
