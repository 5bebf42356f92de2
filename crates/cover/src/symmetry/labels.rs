//! Finding a renaming of items and colours that leaves a problem as it is.
//!
//! Each item, and each pair of item and colour, gets a label that sums up its surroundings, so a renaming can only match
//! equal labels. Where several are equal, one is marked on each side and the labels are worked out again. Labels are
//! hashes and only guide the search: a renaming is checked in full before it is used.
//!
//! This is individualisation and refinement, as in McKay, "Practical Graph Isomorphism" (1981).

use xdoku_base::random::Random;

use crate::hash::hash;
use crate::problem::numbered::{Entry, Problem};
use crate::run::{End, Run};
use crate::sort::ranked;

/// About the nanoseconds for each entry in one round of labelling, and for sorting each label.
const ENTRY_EFFORT: f64 = 3.0;
const SORT_EFFORT: f64 = 25.0;
/// No more marks than this are made on top of each other.
const MOST_MARKS: usize = 64;
pub(crate) const MOST_THOROUGH_MARKS: usize = 1_000;

/// One for each pair of item and colour. The pairs with no colour come first, and stand for the items.
pub(crate) type Labels = Vec<u64>;

pub(crate) struct Labeller<'a> {
    problem: &'a Problem,
    class_of: Vec<u32>,
    classes: Vec<Entry>,
    pub effort_left: f64,
    /// It is to miss no renaming, however many marks that takes. If it must give up, it spends all the effort.
    pub is_thorough: bool,
    random: Random,
    run: Run<'a>,
    /// Why the run must stop. That spends all the effort.
    pub stop: Option<End>,
}

impl<'a> Labeller<'a> {
    pub fn new(problem: &'a Problem, most_effort: f64, run: Run<'a>) -> Self {
        let (class_of, classes) = problem.classes();
        Self {
            problem,
            class_of,
            classes,
            effort_left: most_effort,
            is_thorough: false,
            random: Random::new(0, 0),
            run,
            stop: None,
        }
    }

    /// The labels with nothing marked. This and the other methods give `None` once the effort is spent.
    pub fn unmarked(&mut self) -> Option<Labels> {
        let label = |class: &Entry| match self.problem.bounds.get(class.item as usize) {
            Some(bounds) => hash(&[(*bounds.start()).into(), (*bounds.end()).into()]),
            None => hash(&[(class.colour == 0).into()]),
        };
        self.refined(self.classes.iter().map(label).collect())
    }

    pub fn with_option_marked(&mut self, labels: &Labels, option: usize) -> Option<Labels> {
        let mut labels = labels.clone();
        self.classes_of(option).for_each(|class| labels[class] = hash(&[labels[class], 1]));
        self.refined(labels)
    }

    fn with_class_marked(&mut self, labels: &Labels, class: usize) -> Option<Labels> {
        let mut labels = labels.clone();
        labels[class] = hash(&[labels[class], 2]);
        self.refined(labels)
    }

    pub fn classes_of(&self, option: usize) -> impl Iterator<Item = usize> {
        self.class_of[self.problem.span(option)].iter().map(|&class| class as usize)
    }

    pub fn of_option(&self, labels: &Labels, option: usize) -> u64 {
        hash(&[self.classes_of(option).fold(0, |sum, class| labels[class].wrapping_add(sum))])
    }

    /// Mixes each label with those around it, until that tells no more of them apart.
    fn refined(&mut self, mut labels: Labels) -> Option<Labels> {
        let mut distinct = 0;
        let effort = ENTRY_EFFORT * self.problem.size() as f64 + SORT_EFFORT * labels.len() as f64;
        loop {
            let mut sorted = labels.clone();
            sorted.sort_unstable();
            sorted.dedup();
            if std::mem::replace(&mut distinct, sorted.len()) >= distinct {
                return Some(labels);
            }
            self.effort_left -= effort;
            self.stop = self.stop.or_else(|| self.run.spend(effort).err());
            if self.effort_left < 0.0 || self.stop.is_some() {
                return None;
            }
            let mut around = vec![0u64; labels.len()];
            for option in 0..self.problem.option_count() {
                let label = self.of_option(&labels, option);
                self.classes_of(option).for_each(|class| around[class] = around[class].wrapping_add(label));
            }
            for (class, entry) in self.classes.iter().enumerate().skip(self.problem.items) {
                let item = entry.item as usize;
                around[class] = around[class].wrapping_add(labels[item]);
                around[item] = around[item].wrapping_add(labels[class]);
            }
            labels.iter_mut().zip(around).for_each(|(label, around)| *label = hash(&[*label, around]));
        }
    }

    /// A renaming that takes the labels `from` to the labels `to`, as the option that each option becomes.
    pub fn renaming(&mut self, from: &Labels, to: &Labels, marks: usize) -> Option<Vec<u32>> {
        let sum = |labels: &Labels| labels.iter().fold(0, |sum: u64, &label| sum.wrapping_add(label));
        if sum(from) != sum(to) || (marks > MOST_MARKS && !self.is_thorough) {
            return None;
        } else if marks > MOST_THOROUGH_MARKS {
            self.effort_left = -1.0;
            return None;
        }
        let sources = ranked(from.iter().copied());
        let targets = ranked(to.iter().copied());
        let alike = sources.chunk_by(|&a, &b| from[a] == from[b]).filter(|alike| alike.len() > 1);
        // Marking one of many tells more apart than marking one of few.
        let source = alike.max_by_key(|alike| alike.len()).map(|alike| alike[0]);
        // Matching equal labels in order often works, and spares a mark for each of many that are interchangeable.
        if source.is_none() || self.is_thorough {
            let mut renamed = vec![0; from.len()];
            sources.into_iter().zip(targets).for_each(|(source, target)| renamed[source] = target);
            if let Some(renaming) = self.checked(&renamed, from, to) {
                return Some(renaming);
            }
        }
        let source = source?;
        let marked = self.with_class_marked(from, source)?;
        // A random renaming moves many options, so a few of them join up a whole orbit.
        let mut targets: Vec<usize> = (0..to.len()).filter(|&target| to[target] == from[source]).collect();
        self.random.shuffle(&mut targets);
        for target in targets {
            let image = self.with_class_marked(to, target)?;
            if let Some(renaming) = self.renaming(&marked, &image, marks + 1) {
                return Some(renaming);
            }
        }
        None
    }

    /// What a renaming of the pairs makes of each option, if it leaves the problem as it is.
    fn checked(&mut self, renamed: &[usize], from: &Labels, to: &Labels) -> Option<Vec<u32>> {
        let problem = self.problem;
        let options = 0..self.problem.option_count();
        self.effort_left -= 2.0 * (ENTRY_EFFORT * problem.size() as f64 + SORT_EFFORT * options.len() as f64);
        let keeps_kind = |(class, entry): (usize, &Entry)| {
            let item = entry.item as usize;
            let image = self.classes[renamed[class]];
            image.item as usize == renamed[item]
                && (entry.colour == 0) == (image.colour == 0)
                && problem.bounds.get(item) == problem.bounds.get(renamed[item])
        };
        if !self.classes.iter().enumerate().all(keeps_kind) {
            return None;
        }
        let [sources, targets] =
            [from, to].map(|labels| ranked(options.clone().map(|option| self.of_option(labels, option))));
        let mut images = vec![0; options.len()];
        let mut last_in = vec![usize::MAX; renamed.len()];
        for (source, target) in sources.into_iter().zip(targets) {
            self.classes_of(target).for_each(|class| last_in[class] = target);
            let is_image = problem.option(source).len() == problem.option(target).len()
                && self.classes_of(source).all(|class| last_in[renamed[class]] == target);
            images[source] = is_image.then_some(target as u32)?;
        }
        Some(images)
    }
}
