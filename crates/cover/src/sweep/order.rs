//! An order of the primary items that keeps the frontier narrow: along a strip, say, and not across it.
//!
//! An option is *led* by the first of its items. Orders are grown from an item and then smoothed, and the
//! [`Frontier`] model says which is best. The problem must be connected, and each option must have a primary item.

use std::collections::BinaryHeap;

use xdoku_base::random::Random;

use crate::problem::columns::Columns;
use crate::problem::numbered::Problem;
use crate::run::{End, Run};
use crate::sort::{float_key, ranked};
use crate::sweep::frontier::{Frontier, exp2};

const MOST_GROWN: usize = 24;
/// About the nanoseconds for each entry, in growing or judging an order and in a round of smoothing.
const PASS_EFFORT: f64 = 12.0;
const ROUND_EFFORT: f64 = 3.0;

const SMOOTHING_ROUNDS: usize = 24;
/// An item whose options are spread this widely, next to all options, has no true place.
const EVERYWHERE: f32 = 0.6;

/// For each primary item: how far along it lies. The mean is 0 and the variance 1.
type Places = Vec<f32>;

/// Which item a growing order takes next.
#[derive(Clone, Copy)]
enum Growth<'a> {
    /// The one with the largest share of its options led. This passes over items that are everywhere, such as pieces.
    Compact,
    /// The one that was reached first.
    Broad,
    /// As `Compact`, but of equals the one that was reached last, which suits trees.
    Deep,
    /// The one with the lowest rank, less this much times its share. That fills a tiling row by row.
    Guided(&'a [u32], f32),
}

/// The best order that about this much effort finds, and about the states of a sweep in it.
pub(crate) fn narrow_order(problem: &Problem, most_effort: f64, run: Run) -> Result<(Vec<u32>, f64), End> {
    let mut orders = Orders {
        problem,
        columns: Columns::new(problem),
        frontier: Frontier::new(problem),
        best: (f64::INFINITY, Vec::new()),
        best_places: (f64::INFINITY, Vec::new(), Vec::new()),
        effort: 0.0,
        reported: 0.0,
        most_effort,
        run,
    };
    let given: Vec<u32> = (0..problem.primary() as u32).collect();
    // The given order may be good but for the items that are everywhere.
    let (_, is_everywhere) = orders.smooth(&given, 1);
    orders.judge(&given)?;
    orders.judge(&sorted(&places_of(&given), &is_everywhere))?;
    // It is likely to be regular, which is worth more than the model sees.
    orders.best.0 /= 2.5;
    let mut start = (0..problem.primary()).min_by_key(|&item| orders.columns.of(item).len()).unwrap_or(0);
    let mut random = Random::new(0, 0);
    let growths = [Growth::Compact, Growth::Broad, Growth::Deep];
    for (round, growth) in growths.into_iter().cycle().take(MOST_GROWN).enumerate() {
        let grown = orders.grow(start, growth);
        // The end of one order is far out, and so a good start for the next.
        start = if round % 2 == 1 { random.below(grown.len()) } else { grown[grown.len() - 1] as usize };
        orders.judge(&grown)?;
        orders.improve(&grown)?;
        if orders.is_spent() {
            break;
        }
    }
    Ok((orders.best.1, orders.best.0))
}

struct Orders<'a> {
    problem: &'a Problem,
    columns: Columns,
    frontier: Frontier<'a>,
    /// About the states of a sweep in the best order so far, and that order.
    best: (f64, Vec<u32>),
    /// About the states of a sweep by the best smooth places so far, those places, and the items that are everywhere.
    best_places: (f64, Places, Vec<bool>),
    effort: f64,
    reported: f64,
    most_effort: f64,
    run: Run<'a>,
}

impl Orders<'_> {
    /// Whether to stop. Looking on is not worth more than the sweep that it would shorten, or than a fraction of a second.
    fn is_spent(&self) -> bool {
        self.effort > self.most_effort.min(self.best.0).min(2e8)
    }

    /// Keeps an order if it is the best. Returns about how many states a sweep in it would have.
    fn judge(&mut self, order: &[u32]) -> Result<f64, End> {
        self.effort += PASS_EFFORT * self.problem.size() as f64;
        self.frontier.restart();
        let mut is_led = vec![false; self.problem.option_count()];
        let mut states = 0.0;
        for &item in order {
            let mut leads = false;
            for option in self.columns.of(item as usize) {
                if !std::mem::replace(&mut is_led[option], true) {
                    self.frontier.pass(option);
                    leads = true;
                }
            }
            states += if leads { exp2(self.frontier.entropy()) } else { 0.0 };
        }
        if states < self.best.0 {
            self.best = (states, order.to_vec());
        }
        let unreported = self.effort - std::mem::replace(&mut self.reported, self.effort);
        self.run.spend(unreported).map(|()| states)
    }

    fn grow(&mut self, start: usize, growth: Growth) -> Vec<u32> {
        let problem = self.problem;
        let columns = &self.columns;
        self.effort += PASS_EFFORT * problem.size() as f64;
        let mut is_led = vec![false; problem.option_count()];
        let mut is_taken = vec![false; problem.items];
        // For each item: its options that have been led, and when the first was.
        let mut led = vec![0i64; problem.items];
        let mut reached = vec![0i64; problem.items];
        let mut clock = 0;
        let mut queue = BinaryHeap::from([((0, 0), start)]);
        let mut order = Vec::new();
        let mut leaders = Vec::new();
        let mut touched = Vec::new();
        while let Some((_, item)) = queue.pop() {
            // A secondary item leads nothing, so it stands for the primary items of its options.
            if item < problem.primary() {
                leaders.push(item);
            } else if !std::mem::replace(&mut is_taken[item], true) {
                let open = columns.of(item).filter(|&option| !is_led[option]);
                leaders.extend(open.filter_map(|option| problem.primaries_of(option).next()));
            }
            for leader in leaders.drain(..).filter(|&leader| !std::mem::replace(&mut is_taken[leader], true))
            {
                order.push(leader as u32);
                let options =
                    columns.of(leader).filter(|&option| !std::mem::replace(&mut is_led[option], true));
                for other in options.flat_map(|option| problem.items_of(option)) {
                    if led[other] == 0 {
                        clock += 1;
                        reached[other] = clock;
                    }
                    led[other] += 1;
                    touched.push(other);
                }
            }
            touched.sort_unstable();
            touched.dedup();
            for other in touched.drain(..).filter(|&other| !is_taken[other]) {
                let share = (led[other] << 20) / columns.of(other).len() as i64;
                let priority = match growth {
                    Growth::Compact => (share, -reached[other]),
                    Growth::Broad => (0, -reached[other]),
                    Growth::Deep => (share, reached[other]),
                    Growth::Guided(ranks, weight) => {
                        let rank = ranks.get(other).map_or(f32::INFINITY, |&rank| rank as f32);
                        (((weight * share as f32 / (1 << 20) as f32 - rank) * 16.0) as i64, 0)
                    }
                };
                queue.push((priority, other));
            }
        }
        order
    }

    /// Smooths an order. Mixing the result with the best places so far turns the front, as from a board's diagonal to its
    /// side.
    fn improve(&mut self, order: &[u32]) -> Result<(), End> {
        let before = self.best_places.0;
        let (own, is_everywhere) = self.smooth(order, SMOOTHING_ROUNDS);
        self.judge_places(own.clone(), is_everywhere)?;
        for weight in [1.0, -1.0, 0.4, -0.4, 0.15, -0.15].into_iter().filter(|_| before.is_finite()) {
            if !self.is_spent() {
                let (_, best, is_everywhere) = &self.best_places;
                let mixed = best.iter().zip(&own).map(|(best, own)| best + weight * own).collect();
                self.judge_places(standardised(mixed), is_everywhere.clone())?;
            }
        }
        if self.best_places.0 < before {
            let guide = sorted(&self.best_places.1, &self.best_places.2);
            let mut ranks = vec![0; guide.len()];
            (0..).zip(&guide).for_each(|(rank, &item)| ranks[item as usize] = rank);
            for weight in [2.0, 6.0].map(|rows| rows * (guide.len() as f32).sqrt()) {
                let grown = self.grow(guide[0] as usize, Growth::Guided(&ranks, weight));
                self.judge(&grown)?;
            }
        }
        Ok(())
    }

    fn judge_places(&mut self, places: Places, is_everywhere: Vec<bool>) -> Result<(), End> {
        let states = self.judge(&sorted(&places, &is_everywhere))?;
        if states < self.best_places.0 {
            self.best_places = (states, places, is_everywhere);
        }
        Ok(())
    }

    /// Moves each option to the middle of its items and each item to the middle of its options, again and again. That
    /// straightens a ragged front. Also says which items are everywhere.
    fn smooth(&mut self, order: &[u32], rounds: usize) -> (Places, Vec<bool>) {
        let problem = self.problem;
        let columns = &self.columns;
        let mut places = places_of(order);
        let mut centres: Vec<f32> = (0..problem.option_count())
            .map(|option| mean(problem.primaries_of(option).map(|item| places[item])))
            .collect();
        places.resize(problem.items, 0.0);
        let round_effort = ROUND_EFFORT * problem.size() as f64;
        for _ in 0..rounds.min(1 + (2e7 / round_effort) as usize) {
            self.effort += round_effort;
            for (item, place) in places.iter_mut().enumerate() {
                *place = mean(columns.of(item).map(|option| centres[option]));
            }
            for (option, centre) in centres.iter_mut().enumerate() {
                *centre = mean(problem.items_of(option).map(|item| places[item]));
            }
            centres = standardised(centres);
        }
        places.truncate(problem.primary());
        let spreads: Vec<f32> = (0..problem.primary())
            .map(|item| variance(columns.of(item).map(|option| centres[option])))
            .collect();
        let median =
            spreads[ranked(spreads.iter().map(|&spread| float_key(spread.into())))[spreads.len() / 2]];
        let bar = (2.5 * median).clamp(EVERYWHERE / 2.0, EVERYWHERE);
        (standardised(places), spreads.iter().map(|&spread| spread > bar).collect())
    }
}

fn places_of(order: &[u32]) -> Places {
    let mut places = vec![0.0; order.len()];
    order.iter().enumerate().for_each(|(place, &item)| places[item as usize] = place as f32);
    standardised(places)
}

/// The primary items by their places, and last those that are everywhere.
fn sorted(places: &[f32], is_everywhere: &[bool]) -> Vec<u32> {
    // An `f32` leaves the lowest bit of the key unused, which makes room for a highest one.
    let key = |(&place, &is_last): (&f32, &bool)| u64::from(is_last) << 63 | float_key(place.into()) >> 1;
    ranked(places.iter().zip(is_everywhere).map(key)).into_iter().map(|item| item as u32).collect()
}

fn standardised(mut numbers: Vec<f32>) -> Vec<f32> {
    let middle = mean(numbers.iter().copied());
    let spread = variance(numbers.iter().copied()).max(1e-12).sqrt();
    numbers.iter_mut().for_each(|number| *number = (*number - middle) / spread);
    numbers
}

fn mean(numbers: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = numbers.fold((0.0, 0u32), |(sum, count), number| (sum + number, count + 1));
    sum / count.max(1) as f32
}

fn variance(numbers: impl Iterator<Item = f32> + Clone) -> f32 {
    let middle = mean(numbers.clone());
    mean(numbers.map(|number| (number - middle) * (number - middle)))
}
