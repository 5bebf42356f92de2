//! The sparse matrix of dancing links.
//!
//! Each item heads a circular list of the entries that could still cover it. Taking `x` out of its list leaves `x`'s own
//! links as they were:
//!
//! ```text
//! linked      a ⇄ x ⇄ b          unlinked      a ⇄ b
//!                                              ↖ x ↗
//! ```
//!
//! The invariant: if an entry is in its list, its neighbours point back at it, and `lengths` counts it. Unlinking keeps
//! that. Linking `x` again restores it only if `a` and `b` are still next to each other, that is, if everything unlinked
//! since has been put back first. So every operation here has an inverse, and callers pair them like brackets.

/// One item of one option or, for the first `items` of them, the head of an item's list.
#[derive(Clone, Copy, Debug)]
struct Entry {
    up: u32,
    down: u32,
    item: u32,
    /// The option's next entry, round to its first.
    beside: u32,
}

/// About the nanoseconds for a node of dancing links, and for an update.
pub(crate) const LINK_EFFORTS: (f64, f64) = (60.0, 8.0);

/// Added to the length of an item that need not be covered, so that it never looks short.
pub(crate) const IDLE: u32 = 1 << 31;

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    entries: Vec<Entry>,
    /// For each entry: its option.
    options: Vec<u32>,
    pub(crate) option_count: u32,
    /// For each item: how long its list is, plus [`IDLE`].
    pub(crate) lengths: Vec<u32>,
    /// Items whose lists have shrunk to one entry, oldest first. Only `short_count` of them are real.
    pub(crate) short: Vec<u32>,
    pub(crate) short_count: usize,
    /// Some item that is not idle has lost its last entry.
    pub(crate) starved: bool,
    /// Entries taken out of lists.
    pub updates: u64,
}

impl Links {
    /// Starts a matrix with no options, reusing the memory of the last.
    pub fn reset(&mut self, items: usize) {
        self.entries.clear();
        self.entries.extend((0..items as u32).map(|item| Entry { up: item, down: item, item, beside: item }));
        self.options.clear();
        self.options.resize(items, 0);
        self.lengths.clear();
        self.lengths.resize(items, 0);
        self.short.resize(items + 1, 0);
        self.option_count = 0;
        self.short_count = 0;
        self.starved = false;
        self.updates = 0;
    }

    /// Appends an option that covers these items, which are distinct.
    #[inline]
    pub fn push_option(&mut self, items: impl IntoIterator<Item = u32>) {
        let first = self.entries.len();
        for item in items {
            let entry = self.entries.len() as u32;
            let up = self.entries[item as usize].up;
            self.entries.push(Entry { up, down: item, item, beside: entry + 1 });
            self.entries[up as usize].down = entry;
            self.entries[item as usize].up = entry;
            self.lengths[item as usize] += 1;
            self.options.push(self.option_count);
        }
        if let Some(last) = self.entries[first..].last_mut() {
            last.beside = first as u32;
        }
        self.option_count += 1;
    }

    #[inline(always)]
    pub(crate) fn item(&self, entry: u32) -> u32 {
        self.entries[entry as usize].item
    }

    pub(crate) fn option(&self, entry: u32) -> usize {
        self.options[entry as usize] as usize
    }

    #[inline(always)]
    pub(crate) fn down(&self, entry: u32) -> u32 {
        self.entries[entry as usize].down
    }

    #[inline(always)]
    pub(crate) fn beside(&self, entry: u32) -> u32 {
        self.entries[entry as usize].beside
    }

    /// The entries of an option, from this one round.
    pub(crate) fn option_entries(&self, first: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(first), move |&entry| {
            Some(self.beside(entry)).filter(|&next| next != first)
        })
    }

    /// Takes the option of this entry out of every list.
    pub(crate) fn withdraw(&mut self, first: u32) {
        self.relink(first, |entry, _| [entry.down, entry.up], u32::MAX);
    }

    /// Undoes [`Self::withdraw`].
    pub(crate) fn reinstate(&mut self, first: u32) {
        self.relink(first, |_, own| [own, own], 1);
    }

    /// Points the entries above and below each of an option's at `targets`, and adds `change` to the lengths.
    fn relink(&mut self, first: u32, targets: impl Fn(Entry, u32) -> [u32; 2], change: u32) {
        let mut own = first;
        loop {
            let entry = self.entries[own as usize];
            let [below_upper, above_lower] = targets(entry, own);
            self.entries[entry.up as usize].down = below_upper;
            self.entries[entry.down as usize].up = above_lower;
            self.lengths[entry.item as usize] = self.lengths[entry.item as usize].wrapping_add(change);
            self.updates += u64::from(change != 1);
            own = entry.beside;
            if own == first {
                return;
            }
        }
    }

    /// Takes the options in an item's list that are `doomed` out of every other list.
    #[inline(always)]
    pub(crate) fn hide_where(&mut self, item: u32, doomed: impl Fn(u32) -> bool) {
        // Locals stay in registers, where fields would be stored and loaded at every entry.
        let entries = &mut self.entries[..];
        let lengths = &mut self.lengths[..];
        let short = &mut self.short[..];
        let mut short_count = self.short_count;
        let mut starved = self.starved;
        let mut updates = self.updates;
        let mut row = entries[item as usize].down;
        while row != item {
            let Entry { down: next_row, beside: mut entry, .. } = entries[row as usize];
            while entry != row && doomed(row) {
                let Entry { up, down, item, beside } = entries[entry as usize];
                entries[up as usize].down = down;
                entries[down as usize].up = up;
                let length = &mut lengths[item as usize];
                *length -= 1;
                short[short_count] = item;
                short_count += usize::from(*length == 1);
                starved |= *length == 0;
                updates += 1;
                entry = beside;
            }
            row = next_row;
        }
        self.short_count = short_count;
        self.starved = starved;
        self.updates = updates;
    }

    /// Undoes [`Self::hide_where`], except that the caller restores `short_count` and `starved`.
    #[inline(always)]
    pub(crate) fn unhide_where(&mut self, item: u32, doomed: impl Fn(u32) -> bool) {
        let entries = &mut self.entries[..];
        let lengths = &mut self.lengths[..];
        let mut row = entries[item as usize].up;
        while row != item {
            let Entry { up: next_row, beside: mut entry, .. } = entries[row as usize];
            while entry != row && doomed(row) {
                let Entry { up, down, item, beside } = entries[entry as usize];
                debug_assert_eq!(entries[up as usize].down, down, "entries must come back in reverse order");
                entries[up as usize].down = entry;
                entries[down as usize].up = entry;
                lengths[item as usize] += 1;
                entry = beside;
            }
            row = next_row;
        }
    }
}

/// The primary items that are not yet covered, in their original order: a list that dances too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uncovered {
    /// For each item, and last for the head: the items before and after it.
    links: Vec<[u32; 2]>,
}

impl Uncovered {
    pub fn reset(&mut self, count: u32) {
        self.links.clear();
        self.links.extend((0..=count).map(|item| [item.wrapping_sub(1), item + 1]));
        self.links[0][0] = count;
        self.links[count as usize][1] = 0;
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let head = self.links.len() as u32 - 1;
        let after = move |&item: &u32| Some(self.links[item as usize][1]).filter(|&next| next != head);
        std::iter::successors(after(&head), after)
    }

    #[inline(always)]
    pub fn remove(&mut self, item: u32) {
        let [before, after] = self.links[item as usize];
        self.links[before as usize][1] = after;
        self.links[after as usize][0] = before;
    }

    #[inline(always)]
    pub fn restore(&mut self, item: u32) {
        let [before, after] = self.links[item as usize];
        debug_assert_eq!(self.links[before as usize][1], after, "items must come back in reverse order");
        self.links[before as usize][1] = item;
        self.links[after as usize][0] = item;
    }
}
