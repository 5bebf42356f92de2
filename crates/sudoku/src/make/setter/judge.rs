//! Whether a draft is finished, and if not, where it is in doubt.
//!
//! Mostly a search looks for a second solution. For a puzzle of some grade the rater tries to solve the draft with the
//! steps of that grade, which proves it unique too. Both are bounded by counts and not by the clock, so a seed gives the
//! same puzzles on any machine.

use crate::board::{Grid, Rules, Shape};
use crate::make::fill::check_deadline;
use crate::make::{ClueKind, GenerateError};
use crate::rate::{Band, Difficulty, Grade, Rater};
use crate::solve::{Engine, Goal, Verdict};

/// The nodes of a search, after which the draft is changed instead. New cages are cheap, and so is one more given on a
/// large board. On a small one, a search that is cut short may cost a puzzle its minimality.
const NODES_FOR_CAGES: u32 = 1024;
const NODES_IF_LARGE: u32 = 1024;
const NODES_FOR_GIVENS: u32 = 1 << 20;

/// Why a draft is not finished.
pub struct Doubt {
    /// The cells to work on. There are some.
    pub cells: Vec<usize>,
    /// Another solution, if one was found.
    pub rival: Option<Vec<u8>>,
    /// The candidates that the rater had left, by which drafts can be compared. A search counts none.
    pub candidates: usize,
}

pub struct Judge {
    /// Its own, since the caller's may have any strategy, and each finds other solutions first.
    engine: Engine,
    method: Method,
}

enum Method {
    Search {
        most_nodes: u32,
    },
    /// With the rating of the last draft that was finished.
    Steps(Box<Rater>, Difficulty),
}

impl Judge {
    /// It stops when the `caller` does.
    pub fn new(rules: &Rules, kind: ClueKind, band: Option<Band>, caller: &Engine) -> Self {
        let is_large = rules.shape().side() > Shape::CLASSIC.side();
        let steps =
            |ceiling| Method::Steps(Box::new(Rater::new(rules).with_ceiling(ceiling)), Difficulty::default());
        let method = match (band.map(Band::max), kind) {
            (Some(ceiling), _) if ceiling.grade() < Grade::Extreme => steps(ceiling),
            // A search of a large killer that is cut short does not say where the trouble is.
            (None, ClueKind::Killer) if is_large => steps(Grade::Hard.band().max()),
            (_, ClueKind::Killer) => Method::Search { most_nodes: NODES_FOR_CAGES },
            _ if is_large => Method::Search { most_nodes: NODES_IF_LARGE },
            _ => Method::Search { most_nodes: NODES_FOR_GIVENS },
        };
        let mut engine = Engine::default();
        engine.cancel_with(caller);
        Self { engine, method }
    }

    /// `None` if the draft is shown to have no solution but this one.
    pub fn doubt(&mut self, draft: &Grid, solution: &Grid) -> Result<Option<Doubt>, GenerateError> {
        let cells_where =
            |test: &dyn Fn(usize) -> bool| (0..draft.cells().len()).filter(|&cell| test(cell)).collect();
        let doubt = match &mut self.method {
            Method::Search { most_nodes } => {
                let answer = self.engine.answer(draft, Goal::list(2).with_most_nodes(*most_nodes));
                let rival = answer.solutions().find(|other| other.cells() != solution.cells());
                let rival = rival.map(|rival| rival.cells().to_vec());
                let cells = match &rival {
                    Some(rival) => cells_where(&|cell| rival[cell] != solution.cells()[cell]),
                    None => cells_where(&|cell| draft.cells()[cell] == 0),
                };
                (answer.verdict() != Verdict::Unique).then_some(Doubt { cells, rival, candidates: 0 })
            }
            Method::Steps(rater, reached) => match rater.try_draft(draft, self.engine.deadline()) {
                Ok(rating) => {
                    *reached = rating.difficulty();
                    None
                }
                Err(left) => Some(Doubt {
                    cells: cells_where(&|cell| left[cell] > 0),
                    rival: None,
                    candidates: left.iter().sum(),
                }),
            },
        };
        check_deadline(&self.engine)?;
        Ok(doubt)
    }

    /// Whether the last draft that was finished is hard enough for a band. A search can't tell, and so lets it pass.
    pub fn has_reached(&self, band: Band) -> bool {
        match self.method {
            Method::Search { .. } => true,
            Method::Steps(_, reached) => reached >= band.min(),
        }
    }
}
