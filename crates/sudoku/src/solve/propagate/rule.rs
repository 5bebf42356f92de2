//! The kinds of narrowing on several cells. Those on one or two are part of the model itself.

use super::alternatives::{self, Alternative};
use super::automaton::Walk;
use super::board::{Consistent, Digits, Domains, all_digits};
use super::cases::{self, Case};
use super::cell_set::{CellId, CellSet};
use super::counting::{self, Circles, Counts};
use super::digit_sets;
use super::houses::{BandRule, place_hidden_singles};
use super::rank::{self, Rank};
use super::sum::{OpenClique, Sum};

pub(super) enum Rule {
    House,
    Band(BandRule),
    DigitSets(Vec<Digits>),
    Sum(Sum),
    Cases(Vec<Case>),
    Automaton(Walk),
    Alternatives(Vec<Alternative<Rule>>),
    Counts(Counts),
    /// With the length of each part.
    SameDigits(usize),
    Circles(Circles),
    /// `lowest` is the value of the first digit.
    CountDifferent {
        lowest: u8,
    },
    Skyscraper {
        seen: usize,
        lowest: u8,
    },
    Rank(Rank),
    NoRankTies,
}

/// The rules' working memory.
#[derive(Default)]
pub(super) struct Scratch {
    open_groups: Vec<OpenClique>,
    case_digits: [Vec<Digits>; 2],
    states: Vec<u64>,
}

impl Rule {
    /// Takes from the cells some digits that it rules out. If they are all settled, it fails just when they break it.
    #[inline(always)]
    pub fn apply(
        &self,
        board: &mut Domains,
        cells: &[CellId],
        side: usize,
        peers: &[CellSet; 256],
        scratch: &mut Scratch,
    ) -> Consistent {
        match self {
            // A known length unrolls.
            Self::House if cells.len() == 9 => place_hidden_singles(board, &cells[..9], all_digits(9)),
            Self::House => place_hidden_singles(board, cells, all_digits(side)),
            Self::Band(band) => band.narrow(board, cells),
            Self::DigitSets(sets) => digit_sets::narrow(board, cells, sets, peers),
            Self::Sum(sum) => sum.narrow(board, side, peers, &mut scratch.open_groups),
            Self::Cases(cases) => cases::narrow(board, cells, cases, &mut scratch.case_digits),
            Self::Automaton(walk) => walk.narrow(board, &mut scratch.states),
            Self::Alternatives(all) => try_alternatives(board, all, side, peers, scratch),
            Self::Counts(counts) => counting::hold(board, cells, counts, peers),
            Self::SameDigits(length) => counting::hold_the_same(board, cells, *length, peers),
            Self::Circles(circles) => circles.narrow(board, cells, peers),
            Self::CountDifferent { lowest } => counting::count_different(board, cells, *lowest),
            Self::Skyscraper { seen, lowest } => counting::see(board, cells, *seen, side, *lowest),
            Self::Rank(rank) => rank.narrow(board, &cells[..side]),
            Self::NoRankTies => rank::forbid_ties(board, side),
        }
    }
}

#[inline(never)]
fn try_alternatives(
    board: &mut Domains,
    all: &[Alternative<Rule>],
    side: usize,
    peers: &[CellSet; 256],
    scratch: &mut Scratch,
) -> Consistent {
    alternatives::narrow(board, all, |rule, cells, trial| rule.apply(trial, cells, side, peers, scratch))
}
