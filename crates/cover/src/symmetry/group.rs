//! Every symmetry of a problem, as what it makes of each option.
//!
//! Options are marked one on top of another, until the labels tell all options apart. They are the *base*: a symmetry
//! is known by where it takes them. Then, from the last of them back, it finds where each can go while those before it
//! stay. The numbers of those places multiply to the group's order: Sims, "Computational Methods in the Study of
//! Permutation Groups" (1970).

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use crate::count::Count;
use crate::problem::numbered::Problem;
use crate::run::{End, Run};
use crate::symmetry::labels::{Labeller, Labels, MOST_THOROUGH_MARKS};

/// The symmetries are all held in memory: their number times the options may be this at most.
const MOST_IMAGES: u128 = 1 << 25;
/// The effort for finding the order of a group that is already known to be too large: 2 s.
const EFFORT_FOR_THE_ORDER: f64 = 2e9;

/// A problem has too many symmetries for its solutions to be told apart by them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooSymmetric {
    /// The number of symmetries.
    pub order: Count,
    /// If not, finding them all would take long, and there are at least that many.
    pub is_exact: bool,
    /// The most that a problem of this size may have.
    pub most: u64,
}

impl fmt::Display for TooSymmetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { order, is_exact, most } = self;
        if *order <= Count::from(u128::from(*most)) {
            return write!(
                f,
                "the problem has too many parts that are alike for its symmetries to be worked out"
            );
        }
        let bound = if *is_exact { "" } else { "at least " };
        write!(f, "the problem has {bound}{order} symmetries, and the most for its size is {most}")
    }
}

impl std::error::Error for TooSymmetric {}

pub(crate) struct Group {
    base: Vec<usize>,
    generators: Vec<Vec<u32>>,
    /// The identity comes first.
    pub elements: Vec<Vec<u32>>,
    /// The place of each element, by its images of the base.
    places: HashMap<Vec<u32>, usize>,
}

/// An option of the base, and the others that have its label while those before it are marked.
struct Link {
    labels: Labels,
    option: usize,
    alike: Vec<usize>,
}

impl Group {
    /// Every option must have a primary item.
    pub fn of(problem: &Problem, run: Run) -> Result<Result<Self, TooSymmetric>, End> {
        let mut labeller = Labeller::new(problem, f64::INFINITY, run);
        labeller.is_thorough = true;
        let most = (MOST_IMAGES / (16 + problem.option_count() as u128)).max(1);
        let mut group =
            Self { base: Vec::new(), generators: Vec::new(), elements: Vec::new(), places: HashMap::new() };
        let mut order = Count::ONE;
        let is_exact = group.find_generators(problem, &mut labeller, &mut order, &most.into()).is_some();
        labeller.stop.map_or(Ok(()), Err)?;
        if !is_exact || order > most.into() {
            return Ok(Err(TooSymmetric { order, is_exact, most: most as u64 }));
        }
        group.multiply_out(problem.option_count(), run)?;
        debug_assert_eq!(Count::from(group.elements.len() as u128), order);
        Ok(Ok(group))
    }

    /// `None` if the labeller gave up.
    fn find_generators(
        &mut self,
        problem: &Problem,
        labeller: &mut Labeller,
        order: &mut Count,
        most: &Count,
    ) -> Option<()> {
        // No renaming tells identical options apart, so the first stands for its copies.
        let mut seen = HashSet::new();
        let mut options: Vec<usize> = (0..problem.option_count()).collect();
        options.retain(|&option| {
            let mut classes: Vec<usize> = labeller.classes_of(option).collect();
            classes.sort_unstable();
            seen.insert(classes)
        });
        let mut chain = Vec::new();
        let mut labels = labeller.unmarked()?;
        while let Some([option, alike @ ..]) = most_alike(&options, labeller, &labels).as_deref() {
            if chain.len() > MOST_THOROUGH_MARKS || chain.len() * labels.len() > MOST_IMAGES as usize {
                return None;
            }
            let marked = labeller.with_option_marked(&labels, *option)?;
            chain.push(Link {
                labels: std::mem::replace(&mut labels, marked),
                option: *option,
                alike: alike.to_vec(),
            });
        }
        self.base = chain.iter().map(|link| link.option).collect();
        while let Some(link) = chain.pop() {
            let mut orbit = self.orbit(link.option);
            let mut unlike = HashSet::new();
            for other in link.alike {
                if orbit.contains(&other) || unlike.contains(&other) {
                    continue;
                }
                let image = labeller.with_option_marked(&link.labels, other)?;
                match labeller.renaming(&labels, &image, 0) {
                    Some(renaming) => {
                        self.generators.push(renaming);
                        orbit = self.orbit(link.option);
                    }
                    None if labeller.effort_left < 0.0 || labeller.stop.is_some() => return None,
                    None => unlike.extend(self.orbit(other)),
                }
            }
            *order = Count::product(&[order.clone(), (orbit.len() as u128).into()]);
            if *order > *most {
                labeller.effort_left = labeller.effort_left.min(EFFORT_FOR_THE_ORDER);
            }
            labels = link.labels;
        }
        Some(())
    }

    /// Where the generators so far can take an option.
    fn orbit(&self, option: usize) -> HashSet<usize> {
        let mut orbit = HashSet::from([option]);
        let mut reached = vec![option];
        while let Some(option) = reached.pop() {
            let images = self.generators.iter().map(|generator| generator[option] as usize);
            reached.extend(images.filter(|&image| orbit.insert(image)));
        }
        orbit
    }

    fn multiply_out(&mut self, options: usize, run: Run) -> Result<(), End> {
        self.elements.push((0..options as u32).collect());
        self.places.insert(self.base.iter().map(|&option| option as u32).collect(), 0);
        let mut next = 0;
        while next < self.elements.len() {
            run.spend(options as f64)?;
            for generator in &self.generators {
                let element = &self.elements[next];
                let key: Vec<u32> =
                    self.base.iter().map(|&option| generator[element[option] as usize]).collect();
                if *self.places.entry(key).or_insert(self.elements.len()) == self.elements.len() {
                    self.elements.push(element.iter().map(|&image| generator[image as usize]).collect());
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// One element of each conjugacy class, and the size of the class. Those of a class fix equally many solutions.
    pub fn classes(&self) -> Vec<(&[u32], usize)> {
        let preimages = |generator: &Vec<u32>| -> Vec<usize> {
            self.base
                .iter()
                .filter_map(|&option| generator.iter().position(|&image| image as usize == option))
                .collect()
        };
        let preimages: Vec<Vec<usize>> = self.generators.iter().map(preimages).collect();
        let mut is_seen = vec![false; self.elements.len()];
        let mut classes = Vec::new();
        for (first, element) in self.elements.iter().enumerate() {
            let mut size = 0;
            let mut reached = vec![first];
            while let Some(place) = reached.pop() {
                if std::mem::replace(&mut is_seen[place], true) {
                    continue;
                }
                size += 1;
                for (generator, preimages) in self.generators.iter().zip(&preimages) {
                    let images =
                        preimages.iter().map(|&option| generator[self.elements[place][option] as usize]);
                    reached.push(self.places[&images.collect::<Vec<u32>>()]);
                }
            }
            classes.extend((size > 0).then_some((&element[..], size)));
        }
        classes
    }

    /// Whether no image of a solution comes before it. Its options must be in order.
    pub fn is_least(&self, solution: &[usize]) -> bool {
        let mut image = Vec::new();
        self.elements[1..].iter().all(|element| {
            image.clear();
            image.extend(solution.iter().map(|&option| element[option] as usize));
            if image.iter().min() == solution.first() {
                image.sort_unstable();
                image[..] >= *solution
            } else {
                image.iter().min() > solution.first()
            }
        })
    }
}

/// The most options that share a label, if any two do.
fn most_alike(options: &[usize], labeller: &Labeller, labels: &Labels) -> Option<Vec<usize>> {
    let mut by_label: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    options
        .iter()
        .for_each(|&option| by_label.entry(labeller.of_option(labels, option)).or_default().push(option));
    by_label.into_values().filter(|alike| alike.len() > 1).max_by_key(Vec::len)
}
