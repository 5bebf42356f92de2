//! The chains whose links are all on the board: cycles, forcing chains and multiple chains.
//!
//! A forcing chain leads from an assumption to its opposite, as the example in the parent module does. An X-chain is one
//! that keeps to a single digit. A multiple chain tries every candidate of a cell, or every place of a digit in a house:
//!
//! ```text
//! r4c4 is {138}.   If it is 1, then r4c9 is 6.     r9c9 sees r4c9 and r9c4,
//!                  If it is 3, then r9c4 is 6.     so whichever it is,
//!                  If it is 8, then r9c9 is 2.     r9c9 is not 6.
//! ```

use super::claims::{Basis, Claims, Keep};
use super::complexity::{conclude, most_complex};
use super::cycles;
use super::graph::{LinkGraph, LinkScope, Statement, refill};
use super::reach::{Reach, Round};
use super::trail::Trail;
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Argument, Because, Deduction, Inference, Proof, Reason};
use crate::rate::{Difficulty, Technique};
use xdoku_base::bits::{BitSet, has_two};

/// No chain is longer than these tenths allow.
const MOST_FREE_TENTHS: u8 = 20;

#[derive(Default)]
pub struct Fixed<const W: usize> {
    graph: LinkGraph,
    reach: Reach,
    claims: Claims,
    trail: Trail,
    /// One for each statement, and whether it has been followed on this graph.
    trails: Vec<Trail>,
    is_followed: Vec<bool>,
    /// For each digit, the places with which it last had no chain.
    chainless: Vec<BitSet<W>>,
    /// The cells with two candidates that last had no cycle.
    cycleless: BitSet<W>,
    /// If not, the proof of a forcing chain has only its assumption, which is all that ranks it.
    wants_proofs: bool,
}

/// A step's rating, complexity, kind of links and first candidate, and whether it is a chain and not a cycle.
type StepRank = (Difficulty, usize, u8, Candidate, bool);

/// The step with the lowest rank so far.
#[derive(Default)]
struct BestStep(Option<(StepRank, Deduction)>);

impl BestStep {
    fn offer(&mut self, step: Deduction) {
        let Reason::Chain(proof) = &step.reason else { return };
        let links = match step.technique {
            Technique::XCycle | Technique::XChain => 0,
            Technique::YCycle => 1,
            _ => 2,
        };
        let rank = (
            step.difficulty,
            proof.complexity,
            links,
            proof.branches[0][0].candidate,
            proof.argument != Argument::Cycle,
        );
        if self.0.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.0 = Some((rank, step));
        }
    }
}

impl<const W: usize> Fixed<W> {
    /// Starts on another puzzle.
    pub fn forget(&mut self, side: usize, wants_proofs: bool) {
        self.wants_proofs = wants_proofs;
        refill(&mut self.chainless, side, BitSet::EMPTY);
        self.cycleless = BitSet::EMPTY;
    }

    /// The easiest cycle or forcing chain: of one digit, of cells with two candidates, or with any links.
    pub fn single(&mut self, board: &Candidates<W>) -> Option<Deduction> {
        let mut best = BestStep::default();
        for digit in 0..board.geometry.side {
            if board.cells(digit) == self.chainless[digit] || !has_x_chain(board, digit) {
                self.chainless[digit] = board.cells(digit);
                continue;
            }
            self.graph.build(board, LinkScope::Digit(digit));
            // What a cycle removes, a chain does too.
            if let Some(assumed) = self.reach.shortest_chain(&self.graph) {
                best.offer(self.chain_from(assumed, Technique::XChain));
                self.any_cycle(board, Technique::XCycle).into_iter().for_each(|cycle| best.offer(cycle));
            }
        }

        let core = cycles::bivalue_core(board);
        if !(core - self.cycleless).is_empty() {
            self.graph.build(board, LinkScope::Cells(core));
            self.reach.start(&self.graph);
            match self.any_cycle(board, Technique::YCycle) {
                Some(cycle) => best.offer(cycle),
                None => self.cycleless = core,
            }
        }

        if best.0.as_ref().is_none_or(|(_, step)| step.difficulty >= Technique::ForcingChain.base()) {
            self.graph.build(board, LinkScope::All);
            if let Some(assumed) = self.reach.shortest_chain(&self.graph) {
                best.offer(self.chain_from(assumed, Technique::ForcingChain));
                let complexity = self.reach.longest_chain();
                let mut rounds = self.reach.rounds(&self.graph, self.reach.crowded_pairs(&self.graph));
                rounds.retain(|round| round.length <= complexity);
                self.first_cycle(board, Technique::Cycle, &rounds, Some((complexity, assumed.number())))
                    .into_iter()
                    .for_each(|cycle| best.offer(cycle));
            }
        }
        best.0.map(|(_, step)| step)
    }

    /// The step from an assumption that the last level of the reach has refuted.
    fn chain_from(&mut self, assumed: Statement, technique: Technique) -> Deduction {
        let graph = &self.graph;
        let candidate = graph.candidates[assumed.number()];
        let complexity = self.reach.longest_chain();
        let line = if self.wants_proofs {
            self.trail.assume(graph, assumed);
            self.trail.follow_fixed(graph, |trail, _| trail.find(!assumed).is_some());
            self.trail.inferences(graph, self.trail.find(!assumed).expect("the reach has found the chain"))
        } else {
            vec![Inference { candidate, is_true: assumed.is_true(), because: Because::Assumed }]
        };
        debug_assert!(!self.wants_proofs || line.len() == complexity, "the trail is a shortest one");
        let proof = Proof { argument: Argument::Chain, complexity, branches: vec![line] };
        conclude(technique, candidate, !assumed.is_true(), proof)
    }

    /// The easiest cycle of a small graph, however long.
    fn any_cycle(&mut self, board: &Candidates<W>, technique: Technique) -> Option<Deduction> {
        self.reach.complete();
        let rounds = self.reach.rounds(&self.graph, cycles::pincers(board, &self.graph));
        self.first_cycle(board, technique, &rounds, None)
    }

    /// The cycle that the scale meets first, among the shortest of these rounds to give one. It is not looked for if it
    /// would lose to a chain of this complexity and first candidate.
    fn first_cycle(
        &mut self,
        board: &Candidates<W>,
        technique: Technique,
        rounds: &[Round],
        to_beat: Option<(usize, usize)>,
    ) -> Option<Deduction> {
        rounds.chunk_by(|one, next| one.length == next.length).find_map(|rounds| {
            let find =
                |start| cycles::find(board, &self.graph, &mut self.trail, technique, start, rounds[0].length);
            let may_win = |&start: &usize| to_beat.is_none_or(|rank| (rounds[0].length, start) <= rank);
            self.reach.on_rounds(rounds).into_iter().take_while(may_win).find_map(find)
        })
    }

    /// Applies every forcing chain up to this rating at once, with no proofs. Returns whether there was any.
    pub fn take_all_within(&mut self, board: &mut Candidates<W>, rating: Difficulty) -> bool {
        let tenths = rating.tenths() - Technique::ForcingChain.base().tenths();
        let most_statements = most_complex(tenths.min(MOST_FREE_TENTHS).into());
        self.graph.build(board, LinkScope::All);
        self.reach.start(&self.graph);
        while self.reach.deepen() && self.reach.longest_chain() < most_statements {}
        for assumed in self.reach.refuted() {
            board.conclude(self.graph.candidates[assumed.number()], !assumed.is_true());
        }
        board.has_changed()
    }

    /// Every forcing chain, least complex first.
    pub fn all_chains(&mut self, board: &Candidates<W>) -> Vec<Deduction> {
        self.graph.build(board, LinkScope::All);
        self.reach.start(&self.graph);
        self.reach.complete();
        self.start_claims(Technique::ForcingChain, Keep::All);
        for assumed in self.reach.refuted() {
            let trail = &mut self.trails[assumed.index()];
            trail.assume(&self.graph, assumed);
            trail.follow_fixed(&self.graph, |trail, _| trail.find(!assumed).is_some());
            self.claims.weigh(&self.graph, &self.trails, Basis::Chain(assumed), assumed.turn());
        }
        self.claims.finish(&self.graph, &self.trails)
    }

    /// Multiple chains: what follows from every candidate of a cell, or every place of a digit in a house.
    /// It goes on from a search for forcing chains that found none on this board.
    pub fn multiple(&mut self, board: &Candidates<W>, keep: Keep) -> Vec<Deduction> {
        self.start_claims(Technique::MultipleChain, keep);
        let graph = &self.graph;
        // The scale passes over a group that starts in a cell with two candidates.
        let is_tried = |&(_, group): &(usize, u16)| {
            !board.is_bivalue(graph.candidates[usize::from(graph.members(group)[0])].cell)
        };
        // A branch has two statements to a link, its assumption, and perhaps one more.
        let least_complexity = |group| {
            let links = self.reach.shared(graph.members(group)).min()?;
            Some(2 * links + graph.members(group).len())
        };
        let groups = graph.groups_in_order().enumerate().filter(is_tried);
        let mut hopeful: Vec<_> =
            groups.filter_map(|(turn, group)| Some((least_complexity(group)?, turn, group))).collect();
        hopeful.sort_unstable();
        for (least, turn, group) in hopeful {
            if least > self.claims.limit {
                break;
            }
            for assumed in graph.members(group).iter().map(|&member| Statement::new(member.into(), true)) {
                if !std::mem::replace(&mut self.is_followed[assumed.index()], true) {
                    self.trails[assumed.index()].assume(graph, assumed);
                    self.trails[assumed.index()].follow_fixed(graph, |_, _| false);
                }
            }
            self.claims.weigh(graph, &self.trails, Basis::Group(group), turn);
        }
        self.claims.finish(graph, &self.trails)
    }

    fn start_claims(&mut self, technique: Technique, keep: Keep) {
        let statements = 2 * self.graph.len();
        self.trails.resize_with(statements.max(self.trails.len()), Trail::default);
        refill(&mut self.is_followed, statements, false);
        self.claims.start(&self.graph, technique, keep);
    }
}

/// Whether a digit has any chain, which mostly it has not. This is far quicker than building its graph.
fn has_x_chain<const W: usize>(board: &Candidates<W>, digit: usize) -> bool {
    let geometry = &*board.geometry;
    let places = board.cells(digit);
    let linked = (0..geometry.houses.len()).filter(|&house| has_two(board.positions(house, digit)));
    let links: Vec<BitSet<W>> = linked.map(|house| geometry.houses[house] & places).collect();
    links.iter().fold(BitSet::EMPTY, |all, &link| all | link).any(|start| {
        // If the start is false these become false too, and if it is true its peers do.
        let mut false_cells = BitSet::from_iter([start]);
        let mut true_cells = BitSet::EMPTY;
        let mut ruled_out = BitSet::EMPTY;
        loop {
            let followed = links
                .iter()
                .map(|&link| if link.meets(false_cells) { link - false_cells } else { BitSet::EMPTY });
            let new = followed.fold(BitSet::EMPTY, |all, partner| all | partner) - true_cells;
            if new.is_empty() {
                return ruled_out.meets(geometry.peers[start] & places);
            }
            true_cells |= new;
            new.for_each(|cell| ruled_out |= geometry.peers[cell]);
            false_cells |= ruled_out;
            if links.iter().any(|&link| (link - false_cells).is_empty()) {
                return true;
            }
        }
    })
}
