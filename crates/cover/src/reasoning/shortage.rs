//! Proofs by counting that there is no solution, as when 41 pigeons have only 40 holes.
//!
//! A *layer* is a set of items of which no option has two, such as a roster's shifts, or its nurses. An option links
//! its item in one layer to its item in another. So a solution is a matching that gives each item of the first layer as
//! many options as it needs, and none of the second more than it may have. If there is no such matching, the items that
//! the last search for an augmenting path reached show why: Hall, "On Representatives of Subsets" (1935).

use crate::problem::columns::Columns;
use crate::problem::numbered::Problem;

/// The method, in words for people.
pub(crate) const COUNTING: &str = "a counting bound";

const MOST_LAYERS: usize = u8::BITS as usize;
/// The matchings may look at this many options for each entry of the problem, and at this many more.
const LOOKS_FOR_AN_ENTRY: usize = 16;
const LEAST_LOOKS: usize = 1 << 20;
/// About the nanoseconds for each entry that finding no shortage mostly takes.
pub(crate) const SHORTAGE_EFFORT: f64 = 20.0;
const MOST_NAMED: usize = 5;
const NONE: u32 = u32::MAX;

/// A reason why there is no solution: some items need more options than can be chosen.
///
/// Items count from 0: the primary ones as declared, then the secondary ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    /// Primary items, of which no option has two.
    pub needy: Vec<usize>,
    /// The options that they need in all. It is more than `room + others`.
    pub needed: u64,
    /// Items that their options have too.
    pub scarce: Vec<usize>,
    /// The options that the scarce items allow in all.
    pub room: u64,
    /// The options of the needy items that have no scarce item.
    pub others: u64,
}

impl Shortage {
    /// The reason as a sentence, given each item's name.
    pub fn describe(&self, name: &dyn Fn(usize) -> String) -> String {
        let list = |items: &[usize]| {
            let names = items.iter().take(MOST_NAMED).map(|&item| name(item)).collect::<Vec<_>>().join(", ");
            match items.len() {
                1 => format!("the item {names}"),
                count @ ..=MOST_NAMED => format!("the {count} items {names}"),
                count => format!("the {count} items {names} and {} more", count - MOST_NAMED),
            }
        };
        let Self { needy, needed, scarce, room, others } = self;
        let (need, have) = if needy.len() == 1 { ("needs", "has") } else { ("need", "have") };
        let plural = if *needed == 1 { "" } else { "s" };
        let start = format!("{} {need} {needed} option{plural}, but {have}", list(needy));
        let allow = if scarce.len() == 1 { "allows" } else { "allow" };
        match (scarce.is_empty(), others) {
            (true, _) => format!("{start} only {others}"),
            (false, 0) => format!("{start} options only among {}, which {allow} {room}", list(scarce)),
            (false, _) => format!("{start} only {others} outside {}, which {allow} {room}", list(scarce)),
        }
    }
}

/// A shortage, if a short look finds one.
pub(crate) fn shortage(problem: &Problem) -> Option<Shortage> {
    let columns = Columns::new(problem);
    let mut looks_left = LEAST_LOOKS + LOOKS_FOR_AN_ENTRY * problem.size();
    // People declare items kind by kind. The squares of a board fall into two layers if they are taken outwards.
    for order in [(0..problem.items).collect(), outwards(problem, &columns)] {
        let layers = layers(problem, &columns, &order);
        let no_layer = Layer::new(problem);
        for (place, needy) in layers.iter().enumerate() {
            let others =
                layers.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, layer)| layer);
            for scarce in [&no_layer].into_iter().chain(others) {
                let found = Matching::new(problem, &columns, needy, scarce).shortage(&mut looks_left);
                if found.is_some() || looks_left == 0 {
                    return found;
                }
            }
        }
    }
    None
}

/// The items, breadth first.
fn outwards(problem: &Problem, columns: &Columns) -> Vec<usize> {
    let mut is_reached = vec![false; problem.items];
    let mut is_passed = vec![false; problem.option_count()];
    let mut order = Vec::new();
    for start in 0..problem.items {
        let mut next = order.len();
        order.extend((!std::mem::replace(&mut is_reached[start], true)).then_some(start));
        while let Some(&item) = order.get(next) {
            for option in columns.of(item).filter(|&option| !std::mem::replace(&mut is_passed[option], true))
            {
                order.extend(
                    problem
                        .items_of(option)
                        .filter(|&other| !std::mem::replace(&mut is_reached[other], true)),
                );
            }
            next += 1;
        }
    }
    order
}

struct Layer {
    items: Vec<usize>,
    /// For each option: its item in this layer, or [`NONE`].
    item_of: Vec<u32>,
}

impl Layer {
    fn new(problem: &Problem) -> Self {
        Self { items: Vec::new(), item_of: vec![NONE; problem.option_count()] }
    }
}

/// Puts each item in the first layer that can take it. An item with colours bounds nothing, and goes in none.
fn layers(problem: &Problem, columns: &Columns, order: &[usize]) -> Vec<Layer> {
    let colours = problem.highest_colours();
    let mut layers = Vec::new();
    let mut layers_of = vec![0u8; problem.option_count()];
    for &item in order.iter().filter(|&&item| colours[item] == 0) {
        let layer =
            columns.of(item).fold(0, |taken, option| taken | layers_of[option]).trailing_ones() as usize;
        if layer < MOST_LAYERS {
            layers.resize_with(layers.len().max(layer + 1), || Layer::new(problem));
            layers[layer].items.push(item);
            for option in columns.of(item) {
                layers_of[option] |= 1 << layer;
                layers[layer].item_of[option] = item as u32;
            }
        }
    }
    layers
}

struct Matching<'a> {
    problem: &'a Problem,
    columns: &'a Columns,
    needy: &'a Layer,
    scarce: &'a Layer,
    is_chosen: Vec<bool>,
    /// For each scarce item: its chosen options.
    uses: Vec<u32>,
    /// For each item that the search at hand has reached: the option that it came by. The start has itself.
    came_by: Vec<u32>,
    reached: Vec<usize>,
}

impl<'a> Matching<'a> {
    fn new(problem: &'a Problem, columns: &'a Columns, needy: &'a Layer, scarce: &'a Layer) -> Self {
        Self {
            problem,
            columns,
            needy,
            scarce,
            is_chosen: vec![false; problem.option_count()],
            uses: vec![0; problem.items],
            came_by: vec![NONE; problem.items],
            reached: Vec::new(),
        }
    }

    fn need(&self, item: usize) -> u32 {
        self.problem.bounds.get(item).map_or(0, |bounds| *bounds.start())
    }

    fn room(&self, item: usize) -> u32 {
        self.problem.bounds.get(item).map_or(1, |bounds| *bounds.end())
    }

    fn shortage(mut self, looks_left: &mut usize) -> Option<Shortage> {
        for &item in &self.needy.items {
            for _ in 0..self.need(item) {
                if !self.augment(item, looks_left) {
                    return Some(self.reason());
                } else if *looks_left == 0 {
                    return None;
                }
            }
        }
        None
    }

    /// Gives an item one more option, and moves others aside for it. Returns whether that can be done.
    fn augment(&mut self, start: usize, looks_left: &mut usize) -> bool {
        self.reached.drain(..).for_each(|item| self.came_by[item] = NONE);
        self.reach(start, 0);
        let mut next = 0;
        while let Some(&item) = self.reached.get(next) {
            next += 1;
            for option in self.columns.of(item) {
                *looks_left = looks_left.saturating_sub(1);
                let needy = self.needy.item_of[option];
                let scarce = self.scarce.item_of[option];
                // A path leaves a needy item by an option that is free, and a scarce one by an option that is chosen.
                if self.is_chosen[option] {
                    self.reach(needy as usize, option);
                } else if needy as usize != item {
                    continue;
                } else if scarce == NONE || self.uses[scarce as usize] < self.room(scarce as usize) {
                    self.flip_path(start, option);
                    return true;
                } else {
                    self.reach(scarce as usize, option);
                }
            }
        }
        false
    }

    fn reach(&mut self, item: usize, option: usize) {
        if self.came_by[item] == NONE {
            self.came_by[item] = option as u32;
            self.reached.push(item);
        }
    }

    fn flip_path(&mut self, start: usize, mut last: usize) {
        if let Some(uses) = self.uses.get_mut(self.scarce.item_of[last] as usize) {
            *uses += 1;
        }
        loop {
            self.is_chosen[last] = true;
            let needy = self.needy.item_of[last] as usize;
            if needy == start {
                return;
            }
            let given_up = self.came_by[needy] as usize;
            self.is_chosen[given_up] = false;
            last = self.came_by[self.scarce.item_of[given_up] as usize] as usize;
        }
    }

    /// What the items that a failed search reached have to say.
    fn reason(&self) -> Shortage {
        let reached_in = |layer: &Layer| {
            let mut items: Vec<usize> =
                layer.items.iter().copied().filter(|&item| self.came_by[item] != NONE).collect();
            items.sort_unstable();
            items
        };
        let needy = reached_in(self.needy);
        let scarce = reached_in(self.scarce);
        let is_other = |&option: &usize| {
            self.came_by.get(self.scarce.item_of[option] as usize).is_none_or(|&way| way == NONE)
        };
        let shortage = Shortage {
            needed: needy.iter().map(|&item| u64::from(self.need(item))).sum(),
            room: scarce.iter().map(|&item| u64::from(self.room(item))).sum(),
            others: needy.iter().flat_map(|&item| self.columns.of(item)).filter(is_other).count() as u64,
            needy,
            scarce,
        };
        debug_assert!(shortage.needed > shortage.room + shortage.others, "{shortage:?}");
        shortage
    }
}
