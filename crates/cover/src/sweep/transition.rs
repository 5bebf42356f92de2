//! One step of a sweep, as masks: which of its options fit a state, and what each makes of it.

use xdoku_base::bits::ones;

use crate::sweep::schedule::{BitField, Encoding, Schedule};

/// Taking one option, or none.
#[derive(Clone, Copy)]
struct Move<const W: usize> {
    /// The bits that a state must not have, and must have.
    forbidden: [u64; W],
    required: [u64; W],
    set: [u64; W],
    added: [u64; W],
}

/// All that one step can do to a state.
pub(crate) struct Transition<const W: usize> {
    /// A move for each of the step's options, and last the one that takes none.
    moves: Vec<Move<W>>,
    /// The bits of the items that stay on the frontier.
    kept: [u64; W],
    /// Counters, and the least that each must have for its later options to be enough.
    floors: Vec<(BitField, u64)>,
    /// The places of the groups of four bits that any move looks at.
    nibbles: Vec<(usize, u32)>,
    /// `[nibble][value][word]`: the moves that fit.
    fitting: Vec<u64>,
    /// Room for the moves that fit one state.
    fits: Vec<u64>,
}

impl<const W: usize> Transition<W> {
    /// About the most memory for a step with this many options.
    pub fn bytes(options: usize) -> usize {
        (options + 1) * (size_of::<Move<W>>() + 32 * W)
    }

    pub fn new(schedule: &Schedule, step: usize) -> Self {
        let mut none = Move { forbidden: [0; W], required: [0; W], set: [0; W], added: [0; W] };
        let mut kept = [u64::MAX; W];
        let mut floors = Vec::new();
        for item in schedule.items(step) {
            let field = schedule.fields[item];
            let word = usize::from(field.word);
            let is_last = field.last as usize == step;
            kept[word] &= if is_last { !field.mask() } else { u64::MAX };
            match (field.encoding, schedule.problem.bounds.get(item)) {
                (Encoding::Flag { .. }, Some(bounds)) if is_last && *bounds.start() > 0 => {
                    none.required[word] |= field.mask();
                }
                (Encoding::Counter { bits }, Some(bounds)) => {
                    let zero = (1 << bits) - u64::from(*bounds.end());
                    none.added[word] += if field.first as usize == step { zero << field.shift } else { 0 };
                    let later =
                        schedule.columns.of(item).rev().map(|option| schedule.step_of[option] as usize);
                    let least = *bounds.start() as usize;
                    let lacking = least - later.filter(|&other| other > step).take(least).count();
                    floors.extend((lacking > 0).then_some((field, (zero + lacking as u64) << field.shift)));
                }
                _ => {}
            }
        }
        let moves: Vec<_> =
            schedule.options(step).map(|option| none.taking(schedule, option)).chain([none]).collect();
        let fits = vec![0; moves.len().div_ceil(64)];
        let mut step = Self { moves, kept, floors, nibbles: Vec::new(), fitting: Vec::new(), fits };
        step.index_moves();
        step
    }

    fn index_moves(&mut self) {
        for word in 0..W {
            let masks: Vec<[u64; 2]> =
                self.moves.iter().map(|each| [each.forbidden[word], each.required[word]]).collect();
            index_word(word, &masks, &mut self.nibbles, &mut self.fitting);
        }
        debug_assert_eq!(self.fitting.len(), 16 * self.fits.len() * self.nibbles.len());
    }

    /// About the nanoseconds that it takes to find the moves of one state.
    pub fn effort_for_a_state(&self) -> f64 {
        4.0 + (self.nibbles.len() * (2 + self.fits.len())) as f64 / 3.0
    }

    /// Gives `visit` the number of each move that fits a state, and the state after it.
    #[inline(always)]
    pub fn follow(&mut self, state: &[u64; W], mut visit: impl FnMut(usize, [u64; W])) {
        let rows = self.nibbles.iter().enumerate();
        let rows = rows.map(|(index, &(word, shift))| 16 * index + (state[word] >> shift & 15) as usize);
        if let [fits] = &mut self.fits[..] {
            *fits = rows.fold(u64::MAX, |fits, row| fits & self.fitting[row]);
        } else {
            self.fits.fill(u64::MAX);
            for row in rows {
                let fitting = &self.fitting[row * self.fits.len()..];
                self.fits.iter_mut().zip(fitting).for_each(|(fits, fitting)| *fits &= fitting);
            }
        }
        for (w, &fits) in self.fits.iter().enumerate() {
            for number in ones(fits).map(|bit| 64 * w + bit) {
                let Move { set, added, .. } = &self.moves[number];
                let next: [u64; W] = std::array::from_fn(|w| (state[w] | set[w]) + added[w]);
                if self
                    .floors
                    .iter()
                    .all(|(field, least)| next[usize::from(field.word)] & field.mask() >= *least)
                {
                    visit(number, std::array::from_fn(|w| next[w] & self.kept[w]));
                }
            }
        }
    }
}

impl<const W: usize> Move<W> {
    fn taking(mut self, schedule: &Schedule, option: usize) -> Self {
        for entry in schedule.problem.option(option) {
            let field = schedule.fields[entry.item as usize];
            let word = usize::from(field.word);
            let all = field.mask();
            let (forbidden, set) = match field.encoding {
                Encoding::Flag { is_exclusive } => (if is_exclusive { all } else { 0 }, all),
                Encoding::Colour { .. } if entry.colour == 0 => (all, all),
                Encoding::Colour { bits } => {
                    let number = u64::from(entry.colour - 1);
                    let code = (number | !number << bits) << field.shift & all;
                    (all ^ code, code)
                }
                Encoding::Counter { bits } => {
                    self.added[word] += 1 << field.shift;
                    (1 << bits << field.shift, 0)
                }
            };
            self.forbidden[word] |= forbidden;
            self.set[word] |= set;
            self.required[word] &= !set;
        }
        self
    }
}

/// Adds the nibbles of one word of a state, and the moves that fit each of their values. `masks` has the bits of that
/// word which each move forbids and requires.
fn index_word(word: usize, masks: &[[u64; 2]], nibbles: &mut Vec<(usize, u32)>, fitting: &mut Vec<u64>) {
    let seen = masks.iter().fold(0, |seen, [forbidden, required]| seen | forbidden | required);
    // The first nibble is always there, to say which moves exist.
    for shift in (0..64).step_by(4).filter(|&shift| seen >> shift & 15 != 0 || (word, shift) == (0, 0)) {
        nibbles.push((word, shift));
        for value in 0..16 {
            let fits = |[forbidden, required]: &[u64; 2]| {
                (forbidden >> shift & value) | (required >> shift & 15 & !value) == 0
            };
            let bits = |masks: &[[u64; 2]]| {
                masks.iter().rev().fold(0, |bits, each| bits << 1 | u64::from(fits(each)))
            };
            fitting.extend(masks.chunks(64).map(bits));
        }
    }
}
