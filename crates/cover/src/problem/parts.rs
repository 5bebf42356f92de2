//! Takes the options that are forced, and cuts what is left into parts that share no item.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::problem::columns::Columns;
use crate::problem::numbered::{Entry, Problem};
use crate::run::Run;
use crate::sort::sort_by_key;

/// A solution of the whole is the forced options, and any solution of each part.
pub(crate) struct Split {
    pub forced: Vec<usize>,
    /// Smallest first, so that an impossible part is likely to be met before a hard one.
    pub parts: Vec<Part>,
}

/// A problem made of some of the options of another.
pub(crate) struct Part {
    /// Copies of one problem come out equal, if their items and options are in the same order.
    pub problem: Problem,
    /// The number of each of its options in the whole.
    options: Vec<u32>,
}

impl Part {
    /// A problem with only some of its options.
    pub fn of_options(problem: &Problem, options: impl Iterator<Item = usize>) -> Self {
        let options: Vec<u32> = options.map(|option| option as u32).collect();
        Self { problem: problem.with_options(&options), options }
    }

    /// Several parts as one.
    pub fn joining(parts: &[Self]) -> Self {
        let bounds: Vec<_> = parts.iter().flat_map(|part| part.problem.bounds.clone()).collect();
        let mut primary = 0;
        let mut secondary = bounds.len();
        let mut problem = Problem::of_items(bounds, parts.iter().map(|part| part.problem.items).sum());
        for Self { problem: own, .. } in parts {
            let moved = |&entry: &Entry| {
                let item = entry.item as usize;
                let item = item.checked_sub(own.primary()).map_or(primary + item, |place| secondary + place);
                Entry { item: item as u32, ..entry }
            };
            (0..own.option_count())
                .for_each(|option| problem.push_option(own.option(option).iter().map(moved)));
            primary += own.primary();
            secondary = secondary + own.items - own.primary();
        }
        Self { problem, options: parts.iter().flat_map(|part| part.options.clone()).collect() }
    }

    /// What belongs to its own options, of something for each option of the whole.
    pub fn select<T: Copy>(&self, of_whole: &[T]) -> Vec<T> {
        self.options.iter().map(|&option| of_whole[option as usize]).collect()
    }

    /// The numbers in the whole of a solution's options.
    pub fn in_whole<'a>(&'a self, solution: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        solution.iter().map(|&option| self.options[option] as usize)
    }
}

impl Split {
    /// What is left once the `chosen` options are taken. `None` if that shows that there is no solution.
    pub fn new(problem: &Problem, chosen: &[usize]) -> Option<Self> {
        let mut rest = Rest::new(problem);
        chosen.iter().for_each(|&option| rest.take(option));
        rest.take_forced()?;
        let mut parts = rest.parts();
        sort_by_key(&mut parts, |part| part.problem.size() as u64);
        Some(Self { forced: rest.taken, parts })
    }

    /// Splits a problem as [`Self::new`] does, and notes the method in the run if it did more than trim the problem.
    pub fn noted(problem: &Problem, chosen: &[usize], run: Run) -> Option<Self> {
        let split = Self::new(problem, chosen);
        match split.as_ref().map_or(0, |split| split.parts.len()) {
            0 => run.note("forced options"),
            1 => {}
            _ => run.note("independent parts"),
        }
        split
    }
}

/// What is left of a problem.
struct Rest<'a> {
    problem: &'a Problem,
    columns: Columns,
    is_live: Vec<bool>,
    /// For each item: its live options, or 0 if it has a colour, which they all agree with.
    lengths: Vec<u32>,
    /// For each primary item: how many more options it must and may have.
    bounds: Vec<RangeInclusive<u32>>,
    /// Primary items that may have become forced.
    suspects: Vec<usize>,
    taken: Vec<usize>,
}

impl<'a> Rest<'a> {
    fn new(problem: &'a Problem) -> Self {
        let mut rest = Self {
            problem,
            columns: Columns::new(problem),
            is_live: vec![true; problem.option_count()],
            lengths: problem.lengths(),
            bounds: problem.bounds.clone(),
            suspects: (0..problem.primary()).collect(),
            taken: Vec::new(),
        };
        (0..problem.option_count())
            .filter(|&option| problem.primaries_in(option) == 0)
            .for_each(|option| rest.remove(option));
        rest
    }

    fn remove(&mut self, option: usize) {
        self.is_live[option] = false;
        for item in self.problem.items_of(option) {
            self.lengths[item] = self.lengths[item].saturating_sub(1);
            if self.bounds.get(item).is_some_and(|bounds| self.lengths[item] <= *bounds.start()) {
                self.suspects.push(item);
            }
        }
    }

    fn take(&mut self, option: usize) {
        debug_assert!(self.is_live[option], "option {option} conflicts with one that was taken");
        self.taken.push(option);
        self.remove(option);
        for &entry in self.problem.option(option) {
            let item = entry.item as usize;
            if let Some(bounds) = self.bounds.get_mut(item) {
                *bounds = bounds.start().saturating_sub(1)..=bounds.end() - 1;
            }
            if self.lengths[item] > 0 && self.bounds.get(item).is_none_or(|bounds| *bounds.end() == 0) {
                let agrees = |other| entry.colour != 0 && self.problem.option(other).contains(&entry);
                let doomed: Vec<usize> =
                    self.columns.of(item).filter(|&other| self.is_live[other] && !agrees(other)).collect();
                doomed.into_iter().for_each(|other| self.remove(other));
                self.lengths[item] = 0;
            }
        }
    }

    /// Takes the options of every item that needs all that it has left. `None` if one needs more.
    fn take_forced(&mut self) -> Option<()> {
        while let Some(item) = self.suspects.pop() {
            let needed = *self.bounds[item].start();
            if self.lengths[item].checked_sub(needed)? == 0 && needed > 0 {
                for option in self.columns.of(item).collect::<Vec<_>>() {
                    if self.is_live[option] {
                        self.take(option);
                    }
                }
            }
        }
        Some(())
    }

    /// Whether an item still restricts anything. A secondary item with one option does not.
    fn matters(&self, item: usize) -> bool {
        self.lengths[item] > u32::from(item >= self.problem.primary())
    }

    /// For each item that matters: the number of its part. Also returns how many there are.
    fn part_of_each_item(&self) -> (Vec<u32>, usize) {
        let mut part_of = vec![u32::MAX; self.problem.items];
        let mut parts = 0;
        let mut is_unseen = self.is_live.clone();
        for start in (0..self.problem.primary()).filter(|&item| self.matters(item)) {
            if part_of[start] != u32::MAX {
                continue;
            }
            part_of[start] = parts;
            let mut reached = vec![start];
            while let Some(item) = reached.pop() {
                let options = self.columns.of(item).filter(|&option| std::mem::take(&mut is_unseen[option]));
                for other in options.flat_map(|option| self.problem.items_of(option)) {
                    if part_of[other] == u32::MAX && self.matters(other) {
                        part_of[other] = parts;
                        reached.push(other);
                    }
                }
            }
            parts += 1;
        }
        (part_of, parts as usize)
    }

    fn parts(&self) -> Vec<Part> {
        let (part_of, count) = self.part_of_each_item();
        let mut parts: Vec<Part> = (0..count)
            .map(|_| Part { problem: Problem::of_items(Vec::new(), 0), options: Vec::new() })
            .collect();
        let mut numbers = vec![0; self.problem.items];
        for item in (0..self.problem.items).filter(|&item| self.matters(item)) {
            let problem = &mut parts[part_of[item] as usize].problem;
            numbers[item] = problem.items as u32;
            problem.items += 1;
            let within_reach =
                |bounds: &RangeInclusive<u32>| *bounds.start()..=self.lengths[item].min(*bounds.end());
            problem.bounds.extend(self.bounds.get(item).map(within_reach));
        }
        // Each item numbers its own colours, which keeps the keys of a sweep short.
        let mut colours = HashMap::new();
        let mut colour_counts = vec![0; self.problem.items];
        let mut renumber = |&entry: &Entry| {
            let count = &mut colour_counts[entry.item as usize];
            let next = || {
                *count += 1;
                *count
            };
            let colour = if entry.colour == 0 { 0 } else { *colours.entry(entry).or_insert_with(next) };
            Entry { item: numbers[entry.item as usize], colour }
        };
        for option in (0..self.is_live.len()).filter(|&option| self.is_live[option]) {
            let Some(item) = self.problem.primaries_of(option).next() else { continue };
            let entries =
                self.problem.option(option).iter().filter(|entry| self.matters(entry.item as usize));
            let part = &mut parts[part_of[item] as usize];
            part.problem.push_option(entries.map(&mut renumber));
            part.options.push(option as u32);
        }
        parts
    }
}
