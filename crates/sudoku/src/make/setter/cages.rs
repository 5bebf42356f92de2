//! Cutting a full grid into a killer's cages.
//!
//! A cage grows from one cell by a neighbour at a time, and never takes a digit twice. It would rather stay in its block,
//! as a setter's do, since that gives the rule of 45 something to work on. A cell that is left alone would be a given in
//! disguise, so it joins the smallest cage beside it. Under a symmetry, whatever is joined is joined in each image too.

use xdoku_base::random::Random;

use crate::board::{Cell, Constraint, ConstraintKind, DigitSet, Grid};
use crate::make::Symmetry;

/// How many times as likely a cage is to grow within a block as across its edge.
const WITHIN_A_BLOCK: usize = 2;
/// The cuts that are tried for one that rules out another solution, or that leaves no cell alone.
const TRIES: usize = 24;

#[derive(Clone)]
pub struct Cages<'a> {
    grid: &'a Grid<'a>,
    /// For each cell, where the symmetry takes it.
    images: Vec<usize>,
    /// The sizes to grow to, smallest first.
    sizes: &'static [usize],
    /// For each cell, the first cell of its cage.
    heads: Vec<usize>,
}

impl<'a> Cages<'a> {
    pub fn new(grid: &'a Grid<'a>, symmetry: Symmetry, sizes: &'static [usize], random: &mut Random) -> Self {
        let area = grid.shape().area();
        let mut images = vec![0; area];
        for orbit in symmetry.orbits(grid.shape()) {
            (0..orbit.len()).for_each(|turn| images[orbit[turn]] = orbit[(turn + 1) % orbit.len()]);
        }
        let mut cages = Self { grid, images, sizes, heads: (0..area).collect() };
        cages.grow(random);
        for cell in cages.lone_cells() {
            let lone = cages.lone_cells();
            if lone.contains(&cell) {
                cages = cages.first_cut(&[cell], random, |cut| cut.lone_cells().len() < lone.len());
            }
        }
        cages
    }

    /// The same but around one of these cells, and if possible such that a rival solution no longer fits.
    pub fn cut_again(&self, cells: &[usize], rival: Option<&[u8]>, random: &mut Random) -> Self {
        let lone = self.lone_cells().len();
        self.first_cut(cells, random, |cut| {
            cut.heads != self.heads
                && cut.lone_cells().len() <= lone
                && rival.is_none_or(|rival| !cut.allow(rival))
        })
    }

    pub fn constraints(&self) -> Vec<Constraint> {
        let cage = |head: usize| {
            let total = self.members(head).map(|cell| i32::from(self.grid.cells()[cell])).sum();
            Constraint::new(ConstraintKind::Cage(Some(total)), self.members(head))
        };
        (0..self.heads.len()).filter(|&cell| self.heads[cell] == cell).map(cage).collect()
    }

    /// Whether another full grid keeps every cage.
    fn allow(&self, rival: &[u8]) -> bool {
        self.constraints().iter().all(|cage| cage.breach(rival, self.grid.shape()).is_none())
    }

    /// The first new cut around one of the cells that passes a test. If none does, the cages stay as they are.
    fn first_cut(&self, cells: &[usize], random: &mut Random, test: impl Fn(&Self) -> bool) -> Self {
        let mut cuts = (0..TRIES).map(|_| {
            let mut cut = self.clone();
            let cell = cells[random.below(cells.len())];
            let mut around: Vec<usize> =
                self.members(cell).flat_map(|member| self.neighbours(member)).collect();
            around.retain(|&other| self.heads[other] != self.heads[cell]);
            random.shuffle(&mut around);
            around.iter().take(2).chain([&cell]).for_each(|&cell| cut.dissolve(cell));
            cut.grow(random);
            cut
        });
        cuts.find(test).unwrap_or_else(|| self.clone())
    }

    /// Leaves each cell of a cage alone, and those of its images.
    fn dissolve(&mut self, mut cell: usize) {
        while !self.is_lone(cell) {
            let members: Vec<usize> = self.members(cell).collect();
            members.into_iter().for_each(|member| self.heads[member] = member);
            cell = self.images[cell];
        }
    }

    /// Puts the cells that are alone into cages, as far as their digits allow.
    fn grow(&mut self, random: &mut Random) {
        let largest = self.sizes[self.sizes.len() - 1];
        let mut starts = self.lone_cells();
        random.shuffle(&mut starts);
        // A cell that is its own image joins several at once, so it goes first, while there is room.
        starts.sort_by_key(|&cell| self.images[cell] != cell);
        for &start in &starts {
            if !self.is_lone(start) {
                continue;
            }
            let size = self.sizes[random.below(self.sizes.len())];
            while self.members(start).count() < size && self.extend(start, largest.max(5), random) {}
        }
        for &cell in &starts {
            if self.is_lone(cell) {
                let mut around: Vec<usize> = self.neighbours(cell).collect();
                random.shuffle(&mut around);
                around.sort_by_key(|&other| self.members(other).count());
                _ = around.into_iter().any(|other| self.join(cell, other, largest + 1));
            }
        }
    }

    /// Adds a neighbour that is alone to a cage. Returns whether there was one that fits.
    fn extend(&mut self, start: usize, largest: usize, random: &mut Random) -> bool {
        let rules = self.grid.rules();
        let mut choices = Vec::new();
        for member in self.members(start) {
            for other in self.neighbours(member).filter(|&other| self.is_lone(other)) {
                let weight = if rules.block_of(member) == rules.block_of(other) { WITHIN_A_BLOCK } else { 1 };
                choices.extend(std::iter::repeat_n([member, other], weight));
            }
        }
        random.shuffle(&mut choices);
        choices.into_iter().any(|[member, other]| self.join(member, other, largest))
    }

    /// Makes one cage of those of two cells, and likewise of their images, unless a cage would then be too large or
    /// repeat a digit. Returns whether it did.
    fn join(&mut self, first: usize, second: usize, largest: usize) -> bool {
        let before = self.heads.clone();
        let mut pair = [first, second];
        loop {
            let heads = pair.map(|cell| self.heads[cell]);
            let joined = self.heads.iter_mut().filter(|head| heads.contains(head));
            let size = joined.map(|head| *head = heads[0].min(heads[1])).count();
            let digits: DigitSet = self.members(pair[0]).map(|cell| self.grid.cells()[cell]).collect();
            if size > largest || digits.len() < size {
                self.heads = before;
                return false;
            }
            pair = pair.map(|cell| self.images[cell]);
            if pair == [first, second] {
                return true;
            }
        }
    }

    /// The cells of a cell's cage, in reading order.
    fn members(&self, cell: usize) -> impl Iterator<Item = usize> {
        let head = self.heads[cell];
        (head..self.heads.len()).filter(move |&other| self.heads[other] == head)
    }

    /// A cage is connected, so a cell that is not alone has a neighbour in its cage.
    fn is_lone(&self, cell: usize) -> bool {
        self.neighbours(cell).all(|other| self.heads[other] != self.heads[cell])
    }

    fn lone_cells(&self) -> Vec<usize> {
        (0..self.heads.len()).filter(|&cell| self.is_lone(cell)).collect()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let shape = self.grid.shape();
        let at = shape.cell(cell);
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |(down, right)| {
            shape.index_of(Cell::new(
                at.row().checked_add_signed(down)?,
                at.column().checked_add_signed(right)?,
            ))
        })
    }
}
