//! The counts of subproblems, in a table that all threads share and that never outgrows its cap.
//!
//! A key is compared whole, never by its hash, so a hit is always right. Remembering subproblems in dancing links is
//! due to Nishino, Yasuda, Minato and Nagata, "Dancing with Decision Diagrams" (2017).
//!
//! The invariant: a slot whose version is even holds a key and that key's count. A writer breaks it by making the
//! version odd, and restores it by making it the next even number. A reader that sees an odd version, or sees it change,
//! treats the slot as a miss. This is a seqlock, with the fences of Boehm, "Can Seqlocks Get Along with Programming
//! Language Memory Models?" (2012).

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::count::Count;
use crate::hash::hash;
use crate::problem::numbered::Problem;

/// Beyond this, comparing keys would cost more than the nodes that it saves.
pub(crate) const MAX_KEY_WORDS: usize = 64;
/// A slot is its version, cost and size; the two halves of its count; and its key.
const HEAD: usize = 3;
/// The table starts small, since fresh memory is slow, and grows fourfold this many times at most.
const GROWTHS: usize = 12;
/// A stored count with this bit is a place in `Memo::big`.
const BIG: u128 = 1 << 127;

pub(crate) struct Memo {
    /// For each entry of the problem: its bit in a key. A key is the pairs of item and colour that have been used.
    /// With multiplicities that is not enough: this is then empty, and the tree writes the key.
    pub class_of: Vec<u32>,
    pub key_words: usize,
    tables: [OnceLock<Box<[AtomicU64]>>; GROWTHS + 1],
    /// The slots of the last table.
    most_slots: usize,
    current: AtomicUsize,
    stores: AtomicUsize,
    /// The counts that fit in no slot, and the bytes left for more.
    big: Mutex<(Vec<Count>, usize)>,
}

pub(crate) struct Known {
    pub count: Count,
    /// The nodes that it took to count, and that it would take with no memo. Both keep only 8 significant bits.
    pub cost: f32,
    pub size: f32,
}

/// A [`Known`] as a slot holds it. The cost is the high half of `effort`, so that compares as costs do. 0 means empty.
#[derive(Clone, Copy)]
struct Packed {
    count: u128,
    effort: u32,
}

impl Memo {
    /// `None` if the problem has no such keys, or the cap allows no table.
    pub fn new(problem: &Problem, bytes: usize) -> Option<Self> {
        if bytes == 0 || problem.items > 64 * MAX_KEY_WORDS {
            return None;
        }
        let (class_of, bits) = if problem.has_multiplicities() {
            (Vec::new(), problem.key_bits())
        } else {
            let (class_of, classes) = problem.classes();
            (class_of, classes.len())
        };
        let key_words = bits.div_ceil(64).max(1);
        // The smaller tables stay, and add up to a third of the last. The rest is for big counts.
        let most_slots = (bytes / 16 * 11 / (8 * (HEAD + key_words))).min(u32::MAX as usize);
        let first = (0..=GROWTHS).find(|growth| most_slots >> (2 * (GROWTHS - growth)) >= 256)?;
        (key_words <= MAX_KEY_WORDS).then_some(Self {
            class_of,
            key_words,
            tables: Default::default(),
            most_slots,
            current: first.into(),
            stores: 0.into(),
            big: Mutex::new((Vec::new(), bytes / 16)),
        })
    }

    pub fn get(&self, key: &[u64]) -> Option<Known> {
        let mut stored = [0; MAX_KEY_WORDS];
        let Packed { count, effort } =
            self.bucket(self.table(self.current.load(Relaxed)), key)?.into_iter().find_map(|slot| {
                let differs =
                    slot[HEAD..].iter().zip(key).any(|(stored, &word)| stored.load(Relaxed) != word);
                if differs { None } else { read(slot, &mut stored).filter(|_| stored[..key.len()] == *key) }
            })?;
        let count = match count.checked_sub(BIG) {
            Some(place) => self.big.lock().unwrap_or_else(PoisonError::into_inner).0[place as usize].clone(),
            None => count.into(),
        };
        Some(Known { count, cost: f32::from_bits(effort >> 16 << 16), size: f32::from_bits(effort << 16) })
    }

    /// Remembers a count, if there is room. The cost must be at least 1.
    pub fn put(&self, key: &[u64], Known { count, cost, size }: Known) {
        debug_assert!(cost >= 1.0, "a cost of 0 marks an empty slot");
        debug_assert_eq!(key.len(), self.key_words);
        let rounded = |number: f32| (number.min(1e38).to_bits() + (1 << 15)) >> 16;
        if let Some(count) = count.to_u128().filter(|&count| count < BIG).or_else(|| self.keep_big(count)) {
            let packed = Packed { count, effort: rounded(cost) << 16 | rounded(size) };
            self.write(self.table(self.current.load(Relaxed)), key, packed);
        }
    }

    fn keep_big(&self, count: Count) -> Option<u128> {
        let (counts, room) = &mut *self.big.lock().unwrap_or_else(PoisonError::into_inner);
        *room = room.checked_sub(2 * size_of::<Count>() + count.bits() as usize / 8)?;
        counts.push(count);
        Some(BIG + counts.len() as u128 - 1)
    }

    /// Notes that `count` more have been put, and grows if the table is getting full.
    pub fn note_stores(&self, count: usize) {
        let stores = self.stores.fetch_add(count, Relaxed) + count;
        let current = self.current.load(Relaxed);
        if current < GROWTHS && stores > self.slots(current) / 2 {
            self.current.fetch_max(current + 1, Relaxed);
        }
    }

    fn slots(&self, growth: usize) -> usize {
        self.most_slots >> (2 * (GROWTHS - growth))
    }

    /// Makes a table on first use, from the one before. It is empty if there is no memory for it.
    fn table(&self, growth: usize) -> &[AtomicU64] {
        let table = self.tables[growth].get_or_init(|| {
            let mut table = Vec::new();
            let words = self.slots(growth) * (HEAD + self.key_words);
            if table.try_reserve_exact(words).is_ok() {
                table.resize_with(words, AtomicU64::default);
                let mut key = [0; MAX_KEY_WORDS];
                let before = self.tables[..growth].iter().rev().find_map(OnceLock::get);
                for slot in before.into_iter().flat_map(|table| table.chunks(HEAD + self.key_words)) {
                    if let Some(known) = read(slot, &mut key) {
                        self.write(&table, &key[..self.key_words], known);
                    }
                }
            }
            table.into()
        });
        if table.is_empty() && growth > 0 { self.table(growth - 1) } else { table }
    }

    /// The two slots where a key may be.
    fn bucket<'a>(&self, table: &'a [AtomicU64], key: &[u64]) -> Option<[&'a [AtomicU64]; 2]> {
        let hash = hash(key);
        let width = HEAD + key.len();
        let bucket = ((u128::from(hash) * (table.len() / width / 2) as u128) >> 64) as usize;
        let (first, second) = table[2 * width * bucket..].get(..2 * width)?.split_at(width);
        Some([first, second])
    }

    /// Replaces the slot that was cheaper to count, unless another thread is writing it.
    fn write(&self, table: &[AtomicU64], key: &[u64], known: Packed) {
        let Some(bucket) = self.bucket(table, key) else { return };
        let [first, second] = bucket.map(|slot| (slot, slot[0].load(Relaxed)));
        let (slot, head) = if first.1 as u32 <= second.1 as u32 { first } else { second };
        let version = head >> 32;
        if version % 2 == 0 && slot[0].compare_exchange(head, head + (1 << 32), Acquire, Relaxed).is_ok() {
            fence(Release);
            let words =
                [known.count as u64, (known.count >> 64) as u64].into_iter().chain(key.iter().copied());
            slot[1..].iter().zip(words).for_each(|(stored, word)| stored.store(word, Relaxed));
            slot[0].store((version + 2) << 32 | u64::from(known.effort), Release);
        }
    }
}

/// A slot's contents, unless it is empty or being written.
fn read(slot: &[AtomicU64], key: &mut [u64]) -> Option<Packed> {
    let head = slot[0].load(Acquire);
    let count = u128::from(slot[1].load(Relaxed)) | u128::from(slot[2].load(Relaxed)) << 64;
    key.iter_mut().zip(&slot[HEAD..]).for_each(|(word, stored)| *word = stored.load(Relaxed));
    fence(Acquire);
    (head as u32 > 0 && (head >> 32).is_multiple_of(2) && slot[0].load(Relaxed) == head)
        .then_some(Packed { count, effort: head as u32 })
}
