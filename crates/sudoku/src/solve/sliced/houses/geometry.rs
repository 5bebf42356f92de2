//! The tables that tell the kernel where houses cross.

use crate::board::{HouseKind, Rules};
use crate::solve::sliced::layout::PlaneLayout;

/// Beyond this side a block of nodes outgrows the cache, and few puzzles yield to this kind of search.
pub const MAX_SIDE: usize = 25;

/// The usual blocks of the commonest boards.
const RECTANGLES: [(usize, usize); 4] = [(2, 3), (3, 3), (3, 4), (4, 4)];

/// Cells as their slots in the layout.
pub(super) type Slots = Vec<u16>;

/// `N` houses of one kind that cover the same cells as `N` of another, as the rows and blocks of a band do.
/// `[k][i][j]` is the `k`th cell that house `i` of the first kind shares with house `j` of the second.
pub(super) type Chute<const N: usize> = Vec<[[u16; N]; N]>;

/// Houses of two kinds that overlap.
pub(super) enum Crossing {
    Two(Chute<2>),
    Three(Chute<3>),
    Four(Chute<4>),
    /// One house, such as a diagonal, with each of the others that it meets.
    Lone(Vec<Overlap>),
    /// The houses cut each other into pieces. A piece that lies in only one is given a stand-in for the other.
    Irregular {
        /// How many there are with the stand-ins, which come last, and without.
        houses: usize,
        whole_houses: usize,
        /// The two houses of each piece.
        pieces: Vec<[u8; 2]>,
        /// Each slot, with its piece.
        cells: Vec<[u16; 2]>,
    },
}

/// The cells of a house that are inside a lone one, and those that are outside it.
pub(super) struct Overlap {
    pub inside: Slots,
    pub outside: Slots,
}

pub(super) struct HouseTables {
    /// A block's cells have neighbouring slots.
    pub layout: PlaneLayout,
    /// The blocks' rows and columns, if they have a pass of their own. The crossings then lack those of lines with blocks.
    pub rectangles: Option<(usize, usize)>,
    pub crossings: Vec<Crossing>,
    /// The blocks have a cell for every digit. Otherwise nothing crosses them.
    pub has_complete_blocks: bool,
    /// The houses that are in no crossing, since they or the blocks may lack a digit.
    pub uncrossed: Vec<Slots>,
    /// `[slot]`: the cell's houses.
    pub houses_of: Vec<Vec<u8>>,
}

impl HouseTables {
    pub fn new(rules: &Rules) -> Self {
        let shape = rules.shape();
        let side = shape.digits();
        let area = shape.area();
        let cells_of = |kind| rules.houses_of_kind(kind).map(|house| house.cells());
        let mut slots = vec![0; area];
        (0..).zip(cells_of(HouseKind::Block).flatten()).for_each(|(slot, &cell)| slots[cell] = slot);
        let to_slots = |cells: &[usize]| cells.iter().map(|&cell| slots[cell]).collect::<Slots>();
        let of_kind = |kind| cells_of(kind).map(to_slots).collect::<Vec<_>>();
        let rows = of_kind(HouseKind::Row);
        let columns = of_kind(HouseKind::Column);
        let blocks = of_kind(HouseKind::Block);
        let groups = of_kind(HouseKind::DisjointGroup);
        let diagonals = of_kind(HouseKind::Diagonal);
        let windows: Vec<Slots> = match cells_of(HouseKind::Window).next() {
            Some(_) => shape.all_windows().iter().map(|cells| to_slots(cells)).collect(),
            None => Vec::new(),
        };
        let houses = [rows.as_slice(), &columns, &blocks, &windows, &groups, &diagonals].concat();

        let size = (shape.block_rows(), shape.block_columns());
        let rectangles =
            (shape.is_ordinary() && !rules.is_jigsaw() && RECTANGLES.contains(&size)).then_some(size);
        let has_complete_blocks = blocks[0].len() == side;
        let is_crossed = |house: &Slots| has_complete_blocks && house.len() == side;
        let uncrossed = houses.iter().filter(|house| !is_crossed(house)).cloned().collect();
        let mut crossings = Vec::new();
        let mut add = |houses: &[Slots], others: &[Slots]| {
            for apart in disjoint_sets(houses.iter().filter(|house| is_crossed(house))) {
                crossings.extend(cross(&apart, others));
            }
        };
        if rectangles.is_none() {
            add(&rows, &blocks);
            add(&columns, &blocks);
        }
        if !windows.is_empty() {
            add(&rows, &windows);
            add(&columns, &windows);
        }
        add(&groups, &blocks);
        diagonals.chunks(1).for_each(|lone| add(lone, &blocks));

        let mut houses_of = vec![Vec::new(); area];
        for (number, house) in (0..).zip(&houses) {
            house.iter().for_each(|&slot| houses_of[usize::from(slot)].push(number));
        }
        Self {
            layout: PlaneLayout::new(side, slots, houses),
            rectangles,
            crossings,
            has_complete_blocks,
            uncrossed,
            houses_of,
        }
    }
}

/// Sorts houses into sets whose members share no cell. The lines of overlapping grids need more than one.
fn disjoint_sets<'a>(houses: impl Iterator<Item = &'a Slots>) -> Vec<Vec<Slots>> {
    let mut sets: Vec<Vec<Slots>> = Vec::new();
    for house in houses {
        match sets.iter_mut().find(|set| !set.iter().any(|other| meet(house, other))) {
            Some(set) => set.push(house.clone()),
            None => sets.push(vec![house.clone()]),
        }
    }
    sets
}

fn meet(a: &Slots, b: &Slots) -> bool {
    a.iter().any(|slot| b.contains(slot))
}

/// The crossings of houses that share no cell with `others` that cover the board.
fn cross(houses: &[Slots], others: &[Slots]) -> impl Iterator<Item = Crossing> + use<> {
    let mut left: Vec<&Slots> = houses.iter().collect();
    let mut crossings = Vec::new();
    while let Some(first) = left.pop() {
        let mut group = vec![first];
        let met = loop {
            let met: Vec<&Slots> =
                others.iter().filter(|other| group.iter().any(|house| meet(house, other))).collect();
            let before = group.len();
            group.extend(left.extract_if(.., |house| met.iter().any(|other| meet(house, other))));
            if group.len() == before {
                break met;
            }
        };
        // A house that is one of the others has nothing to tell it.
        if met.len() > 1 && group.len() == 1 {
            crossings.push(Crossing::Lone(met.iter().map(|other| overlap(first, other)).collect()));
        } else if met.len() > 1 {
            let regular = chute(&group, &met).map(Crossing::Two);
            let regular = regular.or_else(|| chute(&group, &met).map(Crossing::Three));
            let regular = regular.or_else(|| chute(&group, &met).map(Crossing::Four));
            crossings.push(regular.unwrap_or_else(|| irregular(&group, &met)));
        }
    }
    crossings.into_iter()
}

fn common(a: &Slots, b: &Slots) -> Slots {
    a.iter().copied().filter(|slot| b.contains(slot)).collect()
}

fn overlap(lone: &Slots, other: &Slots) -> Overlap {
    let (inside, outside) = other.iter().partition(|slot| lone.contains(slot));
    Overlap { inside, outside }
}

/// `None` unless there are `N` of each kind, and each two have equally many cells in common.
fn chute<const N: usize>(houses: &[&Slots], others: &[&Slots]) -> Option<Chute<N>> {
    let houses: [&Slots; N] = houses.try_into().ok()?;
    let others: [&Slots; N] = others.try_into().ok()?;
    let pieces = houses.map(|house| others.map(|other| common(house, other)));
    let length = houses[0].len() / N;
    let is_even =
        houses[0].len().is_multiple_of(N) && pieces.as_flattened().iter().all(|piece| piece.len() == length);
    is_even.then(|| {
        (0..length).map(|k| pieces.each_ref().map(|row| row.each_ref().map(|piece| piece[k]))).collect()
    })
}

fn irregular(houses: &[&Slots], others: &[&Slots]) -> Crossing {
    let whole_houses = houses.len() + others.len();
    let mut pieces = Vec::new();
    let mut members = Vec::new();
    let mut all_houses = whole_houses;
    for (j, other) in (houses.len()..).zip(others) {
        for (i, house) in houses.iter().enumerate() {
            if let shared @ [_, ..] = &common(house, other)[..] {
                pieces.push([i as u8, j as u8]);
                members.push(shared.to_vec());
            }
        }
        let rest: Slots =
            other.iter().copied().filter(|slot| !houses.iter().any(|house| house.contains(slot))).collect();
        if !rest.is_empty() {
            pieces.push([all_houses as u8, j as u8]);
            members.push(rest);
            all_houses += 1;
        }
    }
    // The pieces take turns, so that no step waits for the one before.
    let nth_cells =
        |k: usize| (0..).zip(&members).filter_map(move |(piece, slots)| Some([*slots.get(k)?, piece]));
    let cells = (0..others[0].len()).flat_map(nth_cells).collect();
    Crossing::Irregular { houses: all_houses, whole_houses, pieces, cells }
}
