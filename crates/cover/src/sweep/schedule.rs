//! The steps of a sweep, and where each item lies in a state while it is on the frontier.

use std::ops::Range;

use crate::problem::columns::Columns;
use crate::problem::numbered::Problem;
use crate::sort::ranked;
use crate::sweep::frontier::Frontier;

pub(crate) const MAX_WORDS: usize = 16;

/// How a state records an item.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// A bit that says whether it is covered. Unless `is_exclusive`, it may be covered again.
    Flag { is_exclusive: bool },
    /// The colour's number in this many bits, and then their complement. Two colours differ exactly if one has a bit
    /// that the other lacks, so one AND finds a clash.
    Colour { bits: u32 },
    /// A counter that starts at `2^bits` less the upper bound, so that bit `bits` says when it is full.
    Counter { bits: u32 },
}

impl Encoding {
    pub fn width(self) -> u32 {
        match self {
            Self::Flag { .. } => 1,
            Self::Colour { bits } => 2 * bits,
            Self::Counter { bits } => bits + 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct BitField {
    pub encoding: Encoding,
    pub word: u8,
    pub shift: u8,
    /// The first and last steps that have the item.
    pub first: u32,
    pub last: u32,
}

impl BitField {
    pub fn mask(&self) -> u64 {
        u64::MAX >> (64 - self.encoding.width()) << self.shift
    }
}

pub(crate) struct Schedule<'a> {
    pub problem: &'a Problem,
    pub columns: Columns,
    /// The options by their first primary item. A solution has at most one from each step.
    options: Vec<u32>,
    steps: Vec<Range<u32>>,
    /// The step of each option.
    pub step_of: Vec<u32>,
    /// For each step: the model's entropy after it.
    pub entropies: Vec<f64>,
    pub fields: Vec<BitField>,
    /// The words in a state.
    pub words: usize,
}

impl<'a> Schedule<'a> {
    /// `None` if the frontier is too wide for any state.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let columns = Columns::new(problem);
        let mut step_of = vec![u32::MAX; problem.option_count()];
        let mut options = Vec::new();
        let mut steps = Vec::<Range<u32>>::new();
        for (item, bounds) in problem.bounds.iter().enumerate() {
            let mut has_step = false;
            for option in columns.of(item) {
                if step_of[option] == u32::MAX {
                    let at = options.len() as u32;
                    match steps.last_mut().filter(|_| has_step && *bounds.end() == 1) {
                        Some(step) => step.end += 1,
                        None => steps.push(at..at + 1),
                    }
                    options.push(option as u32);
                    step_of[option] = steps.len() as u32 - 1;
                    has_step = true;
                }
            }
        }
        let field = |(item, colours): (usize, u32)| {
            let steps = || columns.of(item).map(|option| step_of[option]);
            let first = steps().min().unwrap_or(0);
            let last = steps().max().unwrap_or(0);
            BitField {
                encoding: encoding(problem, item, colours, columns.of(item).len()),
                word: 0,
                shift: 0,
                first,
                last,
            }
        };
        let fields = problem.highest_colours().into_iter().enumerate().map(field).collect();
        let mut schedule =
            Self { problem, columns, options, steps, step_of, entropies: Vec::new(), fields, words: 1 };
        schedule.place_fields()?;
        let mut frontier = Frontier::new(problem);
        for step in 0..schedule.len() {
            schedule.options(step).for_each(|option| frontier.pass(option));
            schedule.entropies.push(frontier.entropy());
        }
        Some(schedule)
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn options(&self, step: usize) -> impl ExactSizeIterator<Item = usize> {
        let Range { start, end } = self.steps[step];
        self.options[start as usize..end as usize].iter().map(|&option| option as usize)
    }

    /// The items of a step's options, each once.
    pub fn items(&self, step: usize) -> Vec<usize> {
        let mut items: Vec<usize> =
            self.options(step).flat_map(|option| self.problem.items_of(option)).collect();
        items.sort_unstable();
        items.dedup();
        items
    }

    /// Gives each item the lowest bits that are free from its first step to its last.
    fn place_fields(&mut self) -> Option<()> {
        let by_first = ranked(self.fields.iter().map(|field| field.first.into()));
        let by_last = ranked(self.fields.iter().map(|field| field.last.into()));
        let mut leaving = by_last.into_iter().peekable();
        let mut used = [0u64; MAX_WORDS];
        for item in by_first {
            let field = self.fields[item];
            while let Some(left) = leaving.next_if(|&other| self.fields[other].last < field.first) {
                used[usize::from(self.fields[left].word)] &= !self.fields[left].mask();
            }
            let words = (0..MAX_WORDS as u8).filter(|&word| used[usize::from(word)] != u64::MAX);
            let placed = words
                .flat_map(|word| {
                    (0..=64 - field.encoding.width() as u8).map(move |shift| BitField {
                        word,
                        shift,
                        ..field
                    })
                })
                .find(|field| used[usize::from(field.word)] & field.mask() == 0)?;
            used[usize::from(placed.word)] |= placed.mask();
            self.fields[item] = placed;
            self.words = self.words.max(usize::from(placed.word) + 1);
        }
        Some(())
    }
}

fn encoding(problem: &Problem, item: usize, colours: u32, length: usize) -> Encoding {
    let bits_for = |values: u32| values.next_power_of_two().ilog2().max(1);
    match problem.bounds.get(item) {
        None if colours > 0 => Encoding::Colour { bits: bits_for(colours) },
        Some(bounds) if *bounds.start() <= 1 && *bounds.end() as usize >= length => {
            Encoding::Flag { is_exclusive: false }
        }
        Some(bounds) if *bounds.end() > 1 => Encoding::Counter { bits: bits_for(*bounds.end()) },
        _ => Encoding::Flag { is_exclusive: true },
    }
}
