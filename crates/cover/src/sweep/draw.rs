//! Drawing solutions from a sweep, by going back through its layers.
//!
//! A draw is a state and a rank among the ways to it. One step back, those ways are the ways to each state that leads
//! there, so the rank picks one of them. Layers that there was no room to keep are worked out again.

use hashbrown::HashTable;
use xdoku_base::random::Random;

use crate::count::Count;
use crate::hash::hash;
use crate::run::Counted;
use crate::sweep::forward::{Failure, Sweep};
use crate::sweep::layer::Layer;
use crate::sweep::transition::Transition;

/// The draws that stand at one state.
struct Waiting {
    state: Vec<u64>,
    /// The rank and the number of each.
    draws: Vec<(Count, usize)>,
    /// The ways to the state that have been gone through.
    passed: Count,
}

/// The draws on their way back. They hold states as slices, so that this is compiled once for all widths.
struct Draws {
    /// By the hash of the state.
    waiting: HashTable<Waiting>,
    /// The options that each has passed so far.
    solutions: Vec<Vec<usize>>,
}

impl Draws {
    /// Draws that stand at the end of a sweep, whose only state is `last`.
    fn new(draws: usize, count: &Count, last: &[u64], random: &mut Random) -> Self {
        let mut all = Self { waiting: HashTable::new(), solutions: vec![Vec::new(); draws] };
        (0..draws).for_each(|number| all.wait_at(last, count.random_below(random), number));
        all
    }

    fn wait_at(&mut self, state: &[u64], rank: Count, number: usize) {
        let entry = self.waiting.entry(hash(state), |other| other.state == state, |other| hash(&other.state));
        let fresh = || Waiting { state: state.to_vec(), draws: Vec::new(), passed: Count::ZERO };
        entry.or_insert_with(fresh).into_mut().draws.push((rank, number));
    }

    /// Takes out all the draws, with the lowest rank last at each state.
    fn take_waiting(&mut self) -> HashTable<Waiting> {
        for waiting in &mut self.waiting {
            waiting.draws.sort_unstable();
            waiting.draws.reverse();
        }
        std::mem::take(&mut self.waiting)
    }

    /// Goes through the `ways` to a state that come from `state`, by way of an option or of none. The draws whose ranks
    /// are among those move there. Returns how many did.
    fn move_back(
        &mut self,
        waiting: &mut Waiting,
        state: &[u64],
        ways: &[u64],
        option: Option<usize>,
    ) -> usize {
        let before = waiting.passed.clone();
        waiting.passed += &Count::from_limbs(ways);
        let mut moved = 0;
        while let Some((rank, number)) = waiting.draws.pop_if(|(rank, _)| *rank < waiting.passed) {
            self.solutions[number].extend(option);
            self.wait_at(state, rank.minus(&before), number);
            moved += 1;
        }
        moved
    }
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
        let mut draws = Draws::new(draws, &count, &[0; W], random);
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
    fn back(&mut self, number: usize, layer: &Layer<W>, draws: &mut Draws) -> Result<(), Failure> {
        let mut step = Transition::<W>::new(self.schedule, number);
        let options: Vec<usize> = self.schedule.options(number).collect();
        let mut after = draws.take_waiting();
        let mut left = draws.solutions.len();
        for (place, state) in layer.states.iter().enumerate() {
            step.follow(state, |taken, next| {
                if let Some(waiting) = after.find_mut(hash(&next), |waiting| waiting.state == next) {
                    left -= draws.move_back(waiting, state, layer.ways(place), options.get(taken).copied());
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
