//! Many boards in one buffer.

use std::borrow::Cow;

use super::{BoardError, Elimination, Grid, Rules};

/// A batch of boards that share their rules. It is what readers give and solvers take.
#[derive(Clone, Debug)]
pub struct Grids {
    rules: Rules,
    area: usize,
    len: usize,
    cells: Vec<u8>,
    eliminations: Vec<Elimination>,
    /// Where each board's eliminations end. It stops at the last board that has any, so is usually empty.
    elimination_ends: Vec<usize>,
}

impl Grids {
    /// An empty batch.
    pub fn new(rules: &Rules) -> Self {
        let area = rules.shape().area();
        Self {
            rules: rules.clone(),
            area,
            len: 0,
            cells: Vec::new(),
            eliminations: Vec::new(),
            elimination_ends: Vec::new(),
        }
    }

    /// The boards whose cells follow each other in `cells`, with 0 for a blank.
    pub fn from_cells(rules: &Rules, cells: &[u8]) -> Result<Self, BoardError> {
        let mut grids = Self::new(rules);
        for board in cells.chunks(grids.area) {
            grids.push(&Grid::new(rules, board)?);
        }
        Ok(grids)
    }

    /// The rules of every board.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every board and keeps the memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps the first `len` boards.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.cells.truncate(self.len * self.area);
        self.elimination_ends.truncate(self.len);
        self.eliminations.truncate(self.elimination_ends.last().copied().unwrap_or(0));
    }

    /// Removes every board, to hold boards of these rules.
    #[doc(hidden)]
    pub fn reset(&mut self, rules: &Rules) {
        self.clear();
        if self.rules != *rules {
            self.rules = rules.clone();
            self.area = rules.shape().area();
        }
    }

    /// Appends a copy of a board.
    ///
    /// # Panics
    /// If it is played by other rules than the batch.
    pub fn push(&mut self, grid: &Grid) {
        assert!(*grid.rules() == self.rules, "a batch holds boards of one set of rules");
        self.push_cells(grid.cells());
        grid.eliminations().iter().for_each(|&elimination| self.eliminate_in_last(elimination));
    }

    /// The board at `index`.
    ///
    /// # Panics
    /// If `index` is past the end.
    #[inline]
    pub fn get(&self, index: usize) -> Grid<'_> {
        let cells = &self.cells[index * self.area..][..self.area];
        Grid { eliminations: Cow::Borrowed(self.eliminations_of(index)), ..Grid::trusted(&self.rules, cells) }
    }

    /// Every board, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Grid<'_>> {
        (0..self.len).map(|index| self.get(index))
    }

    /// The cells of every board, one board after another.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of boards that have no blank.
    pub fn count_full(&self) -> usize {
        // Nearly every puzzle has a blank among its first 16 cells, and this finds a zero byte there with no loop.
        const ONES: u128 = u128::MAX / 0xFF;
        let is_full = |cells: &&[u8]| {
            let first = cells.first_chunk().map_or(u128::MAX, |&first| u128::from_le_bytes(first));
            first.wrapping_sub(ONES) & !first & (ONES << 7) == 0 && !cells.contains(&0)
        };
        self.cells.chunks_exact(self.area).filter(is_full).count()
    }

    /// Appends cells known to fit the shape, and lends them for further changes.
    #[doc(hidden)]
    #[inline]
    pub fn push_cells(&mut self, cells: &[u8]) -> &mut [u8] {
        assert!(cells.len() == self.area, "a board of another size");
        let start = self.cells.len();
        // A known length is copied in line.
        match <&[u8; 81]>::try_from(cells) {
            Ok(cells) => self.cells.extend_from_slice(cells),
            Err(_) => self.cells.extend_from_slice(cells),
        }
        self.len += 1;
        &mut self.cells[start..]
    }

    /// Lends blank cells for `count` more boards to `write`, which says how many of them it has filled with digits that fit
    /// the shape. Returns that number.
    #[doc(hidden)]
    #[inline(always)]
    pub fn push_written(&mut self, count: usize, write: impl FnOnce(&mut [u8]) -> usize) -> usize {
        let start = self.cells.len();
        self.cells.resize(start + count * self.area, 0);
        let written = write(&mut self.cells[start..]);
        self.cells.truncate(start + written * self.area);
        self.len += written;
        written
    }

    /// Rules a digit out of a cell of the last board.
    #[doc(hidden)]
    #[inline]
    pub fn eliminate_in_last(&mut self, elimination: Elimination) {
        self.elimination_ends.resize(self.len, self.eliminations.len());
        self.eliminations.push(elimination);
        self.elimination_ends[self.len - 1] = self.eliminations.len();
    }

    /// The number of boards up to the last that has pencil marks.
    pub(crate) fn count_to_last_elimination(&self) -> usize {
        self.elimination_ends.len()
    }

    #[inline]
    pub(crate) fn eliminations_of(&self, index: usize) -> &[Elimination] {
        let Some(&end) = self.elimination_ends.get(index) else { return &[] };
        &self.eliminations[index.checked_sub(1).map_or(0, |before| self.elimination_ends[before])..end]
    }
}

impl From<&Grid<'_>> for Grids {
    fn from(grid: &Grid) -> Self {
        let mut grids = Self::new(grid.rules());
        grids.push(grid);
        grids
    }
}

/// Each board is [pushed](Grids::push), so one of other rules is a panic.
impl<'a> Extend<Grid<'a>> for Grids {
    fn extend<I: IntoIterator<Item = Grid<'a>>>(&mut self, grids: I) {
        grids.into_iter().for_each(|grid| self.push(&grid));
    }
}

/// The batch has the rules of the first board, or the classic ones if there is none. A board of others is a panic.
impl<'a> FromIterator<Grid<'a>> for Grids {
    fn from_iter<I: IntoIterator<Item = Grid<'a>>>(grids: I) -> Self {
        let mut grids = grids.into_iter();
        let mut all = grids.next().map_or_else(|| Self::new(&Rules::classic()), |first| Self::from(&first));
        all.extend(grids);
        all
    }
}
