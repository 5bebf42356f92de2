//! Where the plane of each option lies in a block of nodes.

/// The plane of an option is at `digit * stride + slot`, with digits from 0.
#[derive(Clone)]
pub(super) struct PlaneLayout {
    /// The number of digits.
    side: usize,
    /// `[cell]`: its slot.
    slots: Vec<u16>,
    /// The slots of each house: the rows, the columns, the blocks, and any others.
    houses: Vec<Vec<u16>>,
}

/// An odd stride keeps the digits of a cell from competing for one set of the cache.
#[inline(always)]
pub(super) const fn stride_for(area: usize) -> usize {
    area | 1
}

impl PlaneLayout {
    pub fn new(side: usize, slots: Vec<u16>, houses: Vec<Vec<u16>>) -> Self {
        Self { side, slots, houses }
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.side
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn stride(&self) -> usize {
        stride_for(self.area())
    }

    pub fn planes(&self) -> usize {
        self.side * self.stride()
    }

    #[inline]
    pub fn slots(&self) -> &[u16] {
        &self.slots
    }

    #[inline]
    pub fn houses(&self) -> &[Vec<u16>] {
        &self.houses
    }

    #[inline]
    pub fn slot_of(&self, cell: usize) -> usize {
        usize::from(self.slots[cell])
    }

    /// The plane of a digit, from 1, in a cell.
    pub fn plane_of(&self, cell: usize, digit: usize) -> usize {
        (digit - 1) * self.stride() + self.slot_of(cell)
    }
}
