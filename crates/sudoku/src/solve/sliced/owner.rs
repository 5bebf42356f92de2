//! Whose a node is, and where it lies in that puzzle's tree.

/// A node's `rank` is the middle of a range of numbers, whose lower half goes to its first child and whose upper half to its
/// second. So of two nodes that are both waiting, the one with the lower rank comes first in a depth-first walk.
///
/// ```text
///               8
///       4              12         with ranks of four bits
///   2       6      10      14
/// ```
#[derive(Clone, Copy)]
pub(super) struct Owner {
    puzzle: u32,
    pub rank: u32,
}

impl Owner {
    /// The rank of a root. In a search whose order does not matter, every node keeps it.
    pub const ROOT: u32 = 1 << 31;

    #[inline]
    pub fn root_of(puzzle: usize) -> Self {
        Self { puzzle: puzzle as u32, rank: Self::ROOT }
    }

    #[inline]
    pub fn puzzle(self) -> usize {
        self.puzzle as usize
    }

    /// Whether its range can be halved again.
    #[inline]
    pub fn has_room(self) -> bool {
        self.rank.is_multiple_of(2)
    }

    #[inline]
    pub fn children(self) -> [Self; 2] {
        let step = (self.rank & self.rank.wrapping_neg()) / 2;
        [Self { rank: self.rank - step, ..self }, Self { rank: self.rank + step, ..self }]
    }
}
