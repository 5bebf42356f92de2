//! Random jigsaw maps, each with a full grid that shows it to have a solution.
//!
//! Neighbouring regions trade cells, for as long as both stay connected and compact. On a small board any two cells
//! may be traded, and a short search then looks for a grid. Where that would be hopeless the grid comes first, and only
//! cells with the same digit are traded.

use super::GenerateError;
use super::fill::Filler;
use super::stir::stirred_grid;
use crate::board::{Grid, Rules, Shape};

use crate::solve::singles::Singles;
use xdoku_base::random::Random;

/// Above this side a short search hardly ever fills a jigsaw. With constraints the search can't be cut short.
const MAX_SEARCHED_SIDE: usize = 13;
const MAX_CONSTRAINED_SIDE: usize = 7;
/// How many maps are searched, and then how many grids are cut, before giving up.
const MAPS: usize = 200;
const GRIDS: usize = 20;
/// How many maps are made of one grid.
const CUTS: usize = 6;
/// The trades that are tried for one map, for each cell of the board.
const TRADES: usize = 24;

/// The guesses that a short search may take.
const PATIENCE: usize = 1000;

/// A full grid of these rules, with new regions in place of the blocks. If `is_symmetric`, a map that is found by search
/// is the same after a half turn.
pub(super) fn random_jigsaw(
    rules: &Rules,
    is_symmetric: bool,
    random: &mut Random,
    filler: &mut Filler,
) -> Result<Grid<'static>, GenerateError> {
    let side = rules.shape().side();
    if !rules.shape().is_ordinary() || !rules.has_houses() {
        return Err(GenerateError::Unfit(format!(
            "random regions are not made for {}",
            rules.shape().description()
        )));
    } else if rules.is_jigsaw() {
        return Err(GenerateError::HasRegions);
    } else if side <= if rules.has_constraints() { MAX_CONSTRAINED_SIDE } else { MAX_SEARCHED_SIDE } {
        let mut map = RegionMap::of_blocks(rules.shape());
        for _ in 0..MAPS {
            filler.check_deadline()?;
            map.stir(None, is_symmetric, random);
            if map.is_handsome()
                && let Some(grid) = searched(&map.rules(rules), random, filler)
            {
                return Ok(grid);
            }
        }
    }
    // Cells with the same digit can't turn rows into regions.
    if rules.shape().block_rows() == 1 {
        filler.check_deadline()?;
        return Err(GenerateError::NoJigsaw);
    }
    let mut best: Option<(RegionMap, Grid)> = None;
    for _ in 0..GRIDS {
        let grid = match rules.is_plain() {
            true => stirred_grid(rules, random),
            false => filler.random_grid(random)?,
        };
        let mut map = RegionMap::of_blocks(rules.shape());
        for _ in 0..CUTS {
            filler.check_deadline()?;
            map.stir(Some(grid.cells()), false, random);
            if map.rectangles() < best.as_ref().map_or(side, |(best, _)| best.rectangles()) {
                best = Some((map.clone(), grid.clone()));
            }
        }
        if best.as_ref().is_some_and(|(map, _)| map.is_handsome()) {
            break;
        }
    }
    let (map, grid) = best.ok_or(GenerateError::NoJigsaw)?;
    Ok(Grid::trusted(&map.rules(rules), grid.cells()).into_owned())
}

/// A grid, if a short search finds one. A map that defeats it would make slow puzzles too.
fn searched(rules: &Rules, random: &mut Random, filler: &Filler) -> Option<Grid<'static>> {
    if rules.has_constraints() {
        return filler.for_rules(rules).random_grid(random).ok();
    }
    Singles::new(rules).random_grid(PATIENCE, random)
}

#[derive(Clone)]
struct RegionMap {
    side: usize,
    /// Each cell's region, and each region's cells.
    labels: Vec<usize>,
    regions: Vec<Vec<usize>>,
}

impl RegionMap {
    fn of_blocks(shape: Shape) -> Self {
        let labels: Vec<usize> = (0..shape.area()).map(|cell| shape.block_of(shape.cell(cell))).collect();
        let mut regions = vec![Vec::new(); shape.side()];
        labels.iter().enumerate().for_each(|(cell, &label)| regions[label].push(cell));
        Self { side: shape.side(), labels, regions }
    }

    /// The rules with these regions in place of their blocks.
    fn rules(&self, rules: &Rules) -> Rules {
        rules.with_regions(&self.labels).expect("trades keep the regions equal and connected")
    }

    /// Tries many trades. With `digits`, each is of two cells that hold the same one.
    fn stir(&mut self, digits: Option<&[u8]>, is_symmetric: bool, random: &mut Random) {
        for _ in 0..TRADES * self.labels.len() {
            let cell = random.below(self.labels.len());
            let own = self.labels[cell];
            let beside = self.neighbours(cell).nth(random.below(4));
            let Some(other) = beside.map(|beside| self.labels[beside]).filter(|&other| other != own) else {
                continue;
            };
            let partner = match digits {
                Some(digits) => self.regions[other].iter().find(|&&partner| digits[partner] == digits[cell]),
                None => self.regions[other].get(random.below(self.side)),
            };
            if let Some(&partner) = partner
                && self.neighbours(partner).any(|next| self.labels[next] == own)
            {
                self.try_trade([cell, partner], is_symmetric);
            }
        }
    }

    fn try_trade(&mut self, pair: [usize; 2], is_symmetric: bool) {
        let last = self.labels.len() - 1;
        let labels = pair.map(|cell| self.labels[cell]);
        // The blocks of a prime side are rows, which are too long to begin with.
        let longest = labels.map(|label| self.border(label).max(self.longest_border()));
        let twins = Some(pair.map(|cell| last - cell)).filter(|twins| is_symmetric && twins[0] != pair[1]);
        [Some(pair), twins].into_iter().flatten().for_each(|pair| self.trade(pair));
        let keeps_symmetry = |&cell: &usize| self.labels[cell] + self.labels[last - cell] == self.side - 1;
        let is_sound = |(&label, most)| self.border(label) <= most && self.is_connected(label);
        if (is_symmetric && !pair.iter().all(keeps_symmetry)) || !labels.iter().zip(longest).all(is_sound) {
            [twins, Some(pair)].into_iter().flatten().for_each(|pair| self.trade(pair));
        }
    }

    fn trade(&mut self, [one, other]: [usize; 2]) {
        for (gone, come) in [(one, other), (other, one)] {
            let region = &mut self.regions[self.labels[gone]];
            region.iter_mut().find(|cell| **cell == gone).into_iter().for_each(|cell| *cell = come);
        }
        self.labels.swap(one, other);
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let row = cell / self.side;
        let column = cell % self.side;
        let before = [(row > 0).then(|| cell - side), (column > 0).then(|| cell - 1)];
        before
            .into_iter()
            .chain([(row + 1 < side).then_some(cell + side), (column + 1 < side).then_some(cell + 1)])
            .flatten()
    }

    fn is_connected(&self, label: usize) -> bool {
        let mut reached = vec![self.regions[label][0]];
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            for beside in self.neighbours(cell) {
                if self.labels[beside] == label && !reached.contains(&beside) {
                    reached.push(beside);
                }
            }
            next += 1;
        }
        reached.len() == self.side
    }

    /// The length of a region's outline.
    fn border(&self, label: usize) -> usize {
        let inner = |&cell: &usize| self.neighbours(cell).filter(|&next| self.labels[next] == label).count();
        4 * self.side - self.regions[label].iter().map(inner).sum::<usize>()
    }

    /// One and a half times that of a square. A region with a longer one looks like a snake.
    fn longest_border(&self) -> usize {
        (35 * self.side).isqrt()
    }

    /// How many regions look like blocks or lines.
    fn rectangles(&self) -> usize {
        let is_rectangle = |cells: &&Vec<usize>| {
            let span = |line: fn(usize, usize) -> usize| {
                let lines = || cells.iter().map(|&cell| line(cell, self.side));
                1 + lines().max().unwrap_or(0) - lines().min().unwrap_or(0)
            };
            span(|cell, side| cell / side) * span(|cell, side| cell % side) == self.side
        };
        self.regions.iter().filter(is_rectangle).count()
    }

    fn is_handsome(&self) -> bool {
        // Few maps of the smallest boards have a solution, so those may keep a line or a block.
        let allowed = if self.side < 6 { 2 } else { self.side / 9 };
        self.rectangles() <= allowed
            && (0..self.side).all(|label| self.border(label) <= self.longest_border())
    }
}
