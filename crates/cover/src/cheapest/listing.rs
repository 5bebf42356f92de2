//! Pricing every solution, as a rival to branch and bound.
//!
//! In a tight puzzle the relaxation bounds little, and one of its nodes costs as much as thousands of a plain search's.
//! The 9,356 packings of the pentominoes are listed long before their bounds could close.

use crate::backtrack::counting::Wanted;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::plan::trees::TreeSize;
use crate::run::{End, Run};
use crate::tree::Stop;

/// It starts once branch and bound has had this much effort. Most problems are over by then.
const START: f64 = 1e7;
/// It has as much effort as branch and bound if it would end within this many times that, and otherwise a small share.
const WITHIN_REACH: f64 = 300.0;
const SMALL_SHARE: f64 = 0.02;
const PROBED_NODES: u64 = 2_000;
/// About the nanoseconds for pricing each option of a solution.
const OPTION_EFFORT: f64 = 10.0;

pub(crate) struct Listing<'a> {
    spec: &'a TreeSpec<'a>,
    /// The walk, and about the effort that all of it will take.
    started: Option<(Box<dyn Walker + 'a>, f64)>,
    effort: f64,
}

impl<'a> Listing<'a> {
    pub fn new(spec: &'a TreeSpec<'a>) -> Self {
        Self { spec, started: None, effort: 0.0 }
    }

    /// Passes on solutions until it has had its share beside this much effort. Returns whether it has passed them all.
    pub fn catch_up(
        &mut self,
        effort: f64,
        run: Run,
        visit: &mut dyn FnMut(Vec<usize>),
    ) -> Result<bool, End> {
        let stride = stride(&self.spec.problem);
        if self.started.is_none() && effort >= START {
            let size = TreeSize::of(self.spec, PROBED_NODES.min(stride), run)?;
            let mut walker = self.spec.walker(None);
            walker.want(Wanted::Every);
            self.started = Some((walker, size.nodes * self.spec.node_effort()));
        }
        let Some((walker, expected)) = &mut self.started else { return Ok(false) };
        let allowed = if *expected <= WITHIN_REACH * effort { effort } else { SMALL_SHARE * effort };
        while self.effort < allowed {
            let until = walker.walk().nodes + stride;
            let stop = loop {
                match walker.advance(until) {
                    Stop::Solution => {
                        let mut solution = Vec::new();
                        walker.solution(&mut solution);
                        self.effort += OPTION_EFFORT * solution.len() as f64;
                        visit(solution);
                    }
                    stop => break stop,
                }
            };
            let work = walker.take_work();
            self.effort += work.effort;
            if stop == Stop::Finished {
                run.note(self.spec.name());
                return Ok(true);
            }
            run.report(work, 0.0)?;
        }
        Ok(false)
    }
}
