//! Drawing solutions from a sweep, by going back through its layers.
//!
//! A draw is a state and a rank among the ways to it. One step back, those ways are the ways to each state that leads
//! there, so the rank picks one of them. Layers that there was no room to keep are worked out again.

use hashbrown::HashMap;
use xdoku_base::random::Random;

use crate::count::Count;
use crate::run::Counted;
use crate::sweep::forward::{Failure, Sweep};
use crate::sweep::layer::Layer;
use crate::sweep::transition::Transition;

/// The draws that stand at one state.
#[derive(Default)]
struct Waiting {
    /// The rank and the number of each, highest rank first.
    draws: Vec<(Count, usize)>,
    /// The ways to the state that have been gone through.
    passed: Count,
}

struct Draws<const W: usize> {
    waiting: HashMap<[u64; W], Waiting>,
    solutions: Vec<Vec<usize>>,
}

/// Layers, each with the step that it comes before.
type Kept<const W: usize> = Vec<(usize, Layer<W>)>;

impl<const W: usize> Sweep<'_, W> {
    pub(crate) fn draw(mut self, draws: usize, random: &mut Random) -> Result<Counted, Failure> {
        let whole_run = self.run;
        let steps = self.schedule.len();
        self.run = whole_run.within(0.0, 0.5);
        let mut kept = vec![(0, Layer::start())];
        let count = self.forward(&mut kept, steps)?.total();
        if count == Count::ZERO {
            return Ok(Counted::default());
        }
        self.most_effort = f64::INFINITY;
        self.effort = 0.0;
        self.run = whole_run.within(0.5, 0.5);
        let ranks = (0..draws).map(|number| (count.random_below(random), number)).collect();
        let waiting = HashMap::from([([0; W], Waiting { draws: ranks, passed: Count::ZERO })]);
        let mut draws = Draws { waiting, solutions: vec![Vec::new(); draws] };
        for step in (0..steps).rev() {
            let layer = match kept.pop_if(|(before, _)| *before == step) {
                Some((_, layer)) => layer,
                None => self.forward(&mut kept, step)?,
            };
            self.back(step, &layer, &mut draws)?;
        }
        Ok(Counted { count, drawn: draws.solutions })
    }

    /// Sweeps from the last kept layer to the one before step `end`. It keeps layers on the way, evenly spaced, in half
    /// of the memory that is left.
    fn forward(&mut self, kept: &mut Kept<W>, end: usize) -> Result<Layer<W>, Failure> {
        let bytes =
            |layers: &[(usize, Layer<W>)]| layers.iter().map(|(_, layer)| layer.bytes() + 100).sum::<usize>();
        let (start, mut layer) = kept[kept.len() - 1].clone();
        let room = self.run.settings.memo_bytes.saturating_sub(bytes(kept));
        let mut next = Layer::start();
        let mut more = Kept::new();
        let mut held = 0;
        let mut spacing = 1;
        let mut step = start;
        while step < end {
            self.room = room.saturating_sub(held);
            let result = self.advance(step, &layer, &mut next);
            if result.is_ok() {
                std::mem::swap(&mut layer, &mut next);
                step += 1;
                if step < end && (step - start).is_multiple_of(spacing) {
                    more.push((step, layer.clone()));
                    held += bytes(&more[more.len() - 1..]);
                }
            } else if result != Err(Failure::Large) || more.is_empty() {
                return result.map(|()| layer);
            }
            if result.is_err() || held > room / 2 {
                spacing *= 2;
                more.retain(|(step, _)| (step - start).is_multiple_of(spacing));
                held = bytes(&more);
            }
        }
        kept.append(&mut more);
        Ok(layer)
    }

    /// Takes the draws back through a step, to the layer before it.
    fn back(&mut self, number: usize, layer: &Layer<W>, draws: &mut Draws<W>) -> Result<(), Failure> {
        let mut step = Transition::<W>::new(self.schedule, number);
        let options = self.schedule.options(number);
        let options: Vec<usize> = options.collect();
        let mut after = std::mem::take(&mut draws.waiting);
        after.values_mut().for_each(|waiting| waiting.draws.sort_unstable_by(|a, b| b.cmp(a)));
        let mut left = draws.solutions.len();
        for (place, state) in layer.states.iter().enumerate() {
            step.follow(state, |taken, next| {
                let Some(waiting) = after.get_mut(&next) else { return };
                let before = waiting.passed.clone();
                waiting.passed += &Count::from_limbs(layer.ways(place));
                while let Some((rank, draw)) = waiting.draws.pop_if(|(rank, _)| *rank < waiting.passed) {
                    draws.solutions[draw].extend(options.get(taken));
                    draws.waiting.entry(*state).or_default().draws.push((rank.minus(&before), draw));
                    left -= 1;
                }
            });
            if place.is_multiple_of(1024) {
                self.run.check().map_err(|end| Failure::Stopped { end, would_fit: true })?;
            }
            if left == 0 {
                break;
            }
        }
        Ok(())
    }
}
