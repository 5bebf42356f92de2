//! Going from one layer of a sweep to the next, within its budgets of effort and memory.

use crate::run::{End, Run, Work};
use crate::sweep::frontier::{exp2, log2};
use crate::sweep::layer::{Index, Layer};
use crate::sweep::schedule::Schedule;
use crate::sweep::transition::Transition;

/// About the nanoseconds for one move, before the limbs of its count.
const MOVE_EFFORT: f64 = 25.0;
/// A move takes twice as long in a layer that is larger than this.
const CACHE_BYTES: usize = 1 << 20;
/// The effort between looks at the budgets.
const STRETCH_EFFORT: f64 = 100_000.0;
/// The most that the index takes for each state, while it grows.
const INDEX_BYTES: usize = 16;
/// The model may be this many times too gloomy about the effort, while little has been spent.
const MODEL_SLACK: f64 = 4.0;
/// The model is never this many times too gloomy about the memory.
const VAST: f64 = 1e4;
/// A layer with fewer states says little about the later ones.
const TELLING_STATES: usize = 20_000;

/// Why a sweep gave no count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Failure {
    /// It would take more than the effort that it was allowed, or far more than any memory.
    Slow,
    /// It would take more than the memory that it may use.
    Large,
    /// The run was stopped. It may have been going to fit in memory.
    Stopped { end: End, would_fit: bool },
}

pub(crate) struct Sweep<'a, const W: usize> {
    pub schedule: &'a Schedule<'a>,
    pub run: Run<'a>,
    index: Index,
    /// The memory that is left for the two layers at hand.
    pub room: usize,
    pub most_effort: f64,
    pub effort: f64,
    /// The effort of the step at hand so far, and what the model expects of the later ones.
    step_effort: f64,
    outlook: Outlook,
    /// The states of the two layers before this one.
    recent_states: [usize; 2],
}

#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The later steps that have about as much entropy as this one, or more.
    hard_steps: f64,
    effort: f64,
    most_bytes: f64,
}

impl<'a, const W: usize> Sweep<'a, W> {
    pub fn new(schedule: &'a Schedule<'a>, most_effort: f64, run: Run<'a>) -> Self {
        let room = run.settings.memo_bytes;
        let outlook = Outlook::default();
        Self {
            schedule,
            run,
            index: Index::new(),
            room,
            most_effort,
            effort: 0.0,
            step_effort: 0.0,
            outlook,
            recent_states: [1; 2],
        }
    }

    /// Fills `next` with the layer after a step.
    pub fn advance(&mut self, number: usize, layer: &Layer<W>, next: &mut Layer<W>) -> Result<(), Failure> {
        let options = self.schedule.options(number).len();
        let held = layer.bytes() + Transition::<W>::bytes(options);
        if held > self.room {
            return Err(Failure::Large);
        }
        self.look_ahead(number, layer);
        let mut step = Transition::<W>::new(self.schedule, number);
        let state_effort = step.effort_for_a_state();
        let move_effort = MOVE_EFFORT + (2 * (W + layer.limbs())) as f64;
        let move_effort = move_effort * if layer.bytes() > CACHE_BYTES { 2.0 } else { 1.0 };
        next.restart(layer, &mut self.index);
        self.step_effort = 0.0;
        let mut place = 0;
        while place < layer.states.len() {
            let most_moves = ((STRETCH_EFFORT / move_effort) as usize)
                .min((layer.states.len() - place).saturating_mul(options + 1));
            if !next.make_room(most_moves + options, &mut self.index) {
                return Err(Failure::Large);
            }
            let first = place;
            let mut moves = 0;
            let last = layer.states.len().min(first + 1 + (STRETCH_EFFORT / state_effort) as usize);
            while place < last && moves < most_moves {
                let ways = layer.ways(place);
                step.follow(&layer.states[place], |_, state| {
                    next.add(state, ways, &mut self.index);
                    moves += 1;
                });
                place += 1;
            }
            // The layer's memory is used again two steps on, so the larger of the two counts twice.
            let bytes = held.max(next.bytes()) + next.bytes() + INDEX_BYTES * next.states.len();
            if bytes > self.room || next.states.len() > i32::MAX as usize {
                return Err(Failure::Large);
            }
            self.spend(moves, (place - first) as f64 * state_effort + moves as f64 * move_effort)?;
        }
        Ok(())
    }

    /// Scales the model so that it gives this layer's states, and sees what it then says of the later ones.
    fn look_ahead(&mut self, step: usize, layer: &Layer<W>) {
        let later = &self.schedule.entropies[step..];
        let states = layer.states.len();
        let states_before = self.recent_states[0].max(self.recent_states[1]);
        self.recent_states = [self.recent_states[1], states];
        // With many steps and few states, looking at every step would cost more than the sweep.
        if step == 0 || (later.len() > states && !step.is_multiple_of(self.schedule.len().div_ceil(32))) {
            return;
        }
        let entropy = self.schedule.entropies[step - 1].max(1.0);
        let bits = log2(states.max(1) as f64);
        let mut outlook = Outlook::default();
        let mut peak = 0.0f64;
        // The model misses growth that comes from items depending on each other. That is taken to last a few steps more.
        let trend = (states as f64 / states_before.max(1) as f64).clamp(1.0, 4.0);
        for later_entropy in later {
            let mut growth = exp2(bits * (later_entropy / entropy - 1.0));
            if growth > 0.5 {
                outlook.hard_steps += growth.min(1.0);
                growth = growth.max(exp2(log2(trend) * outlook.hard_steps.min(3.0)));
            }
            outlook.effort += growth * self.step_effort;
            peak = peak.max(growth);
        }
        if states >= TELLING_STATES {
            outlook.most_bytes = peak * (2 * layer.bytes() + INDEX_BYTES * states) as f64;
        }
        self.outlook = outlook;
    }

    fn spend(&mut self, moves: usize, effort: f64) -> Result<(), Failure> {
        self.effort += effort;
        self.step_effort += effort;
        let Outlook { hard_steps, most_bytes, .. } = self.outlook;
        let room = self.room as f64;
        let slack = if self.effort < self.most_effort / 16.0 { MODEL_SLACK } else { 1.0 };
        let is_hopeless = self.step_effort > STRETCH_EFFORT && self.outlook.effort > slack * self.most_effort;
        let is_vast = self.most_effort.is_finite() && most_bytes > VAST * room;
        if is_hopeless || is_vast || self.effort + self.step_effort * hard_steps > self.most_effort {
            return Err(Failure::Slow);
        }
        let done = self.effort / (self.effort + (self.outlook.effort - self.step_effort).max(effort));
        let work = Work { nodes: moves as u64, effort, ..Work::default() };
        self.run
            .report(work, done.min(0.99))
            .map_err(|end| Failure::Stopped { end, would_fit: most_bytes <= room })
    }
}
