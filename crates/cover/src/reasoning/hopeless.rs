//! Options that no solution has, because choosing one would leave some item with no option.
//!
//! With the options `a x`, `a y` and `b x y`, the last rules out both options of `a`, and so is hopeless. Knuth's
//! DLX-PRE calls such an option blocked.
//!
//! Each round judges every option against the same live options. So the result has every symmetry of the problem.

use xdoku_base::bits::ones;

use crate::bitset::tables::{MOST_TABLE_WORDS, ruled_out};
use crate::problem::numbered::Problem;
use crate::problem::parts::Part;
use crate::run::{End, Run};

/// About the nanoseconds for looking at a word of conflicts.
const WORD_EFFORT: f64 = 1.0;
/// Planning again is worth it if this share of the options is gone. A new plan may find a worse order of the items, and
/// that can cost more than dropping a quarter of the options saves.
const WORTHWHILE: f64 = 0.33;
/// Rounds end at one that drops no more than this share.
const LAST_ROUND: f64 = 0.01;
/// Each hopeless option adds to the effort that is allowed, up to this many times as much if all were hopeless.
const REWARD: f64 = 50.0;

/// The problem without its hopeless options. `None` if about this much effort finds too few to matter.
pub(crate) fn without_hopeless_options(
    problem: &Problem,
    effort: f64,
    run: Run,
) -> Result<Option<Part>, End> {
    let options = problem.option_count();
    let Some(mut trimmer) = Trimmer::new(problem, effort) else { return Ok(None) };
    let mut left = options;
    while let Some(live) = trimmer.round(run)? {
        trimmer.live = live;
        let before = std::mem::replace(&mut left, members(&trimmer.live).count());
        if (before - left) as f64 <= LAST_ROUND * before as f64 {
            break;
        }
    }
    let is_worthwhile = (left as f64) < (1.0 - WORTHWHILE) * options as f64;
    Ok(is_worthwhile.then(|| Part::of_options(problem, members(&trimmer.live))))
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(w, &word)| ones(word).map(move |bit| 64 * w + bit))
}

struct Trimmer<'a> {
    problem: &'a Problem,
    class_of: Vec<u32>,
    rules_out: Vec<u64>,
    live: Vec<u64>,
    effort_left: f64,
    /// The effort that each hopeless option earns.
    reward: f64,
}

impl<'a> Trimmer<'a> {
    /// `None` if the tables would be too large.
    fn new(problem: &'a Problem, effort: f64) -> Option<Self> {
        let options = problem.option_count();
        let words = options.div_ceil(64).max(1);
        let set_up = WORD_EFFORT * (8 * problem.size()) as f64;
        let (class_of, classes) = (set_up < effort).then(|| problem.classes())?;
        let table_words = classes.len().checked_mul(words).filter(|&words| words <= MOST_TABLE_WORDS)?;
        let effort_left =
            Some(effort - set_up - WORD_EFFORT * table_words as f64).filter(|&left| left > 0.0)?;
        let order: Vec<u32> = (0..options as u32).collect();
        let rules_out = ruled_out(problem, &order, &class_of, &classes);
        let mut live = vec![0; words];
        (0..options).for_each(|option| live[option / 64] |= 1 << (option % 64));
        Some(Self {
            problem,
            class_of,
            rules_out,
            live,
            effort_left,
            reward: REWARD * effort / options as f64,
        })
    }

    /// The live options that are not hopeless. `None` if the effort runs out.
    fn round(&mut self, run: Run) -> Result<Option<Vec<u64>>, End> {
        let problem = self.problem;
        let words = self.live.len();
        let mut kept = self.live.clone();
        for item in (0..problem.primary()).filter(|&item| *problem.bounds[item].start() > 0) {
            let column = &self.rules_out[item * words..][..words];
            let own: Vec<usize> =
                members(column).filter(|option| self.live[option / 64] >> (option % 64) & 1 == 1).collect();
            // The options that conflict with each of the item's so far, as the words that have any.
            let mut suspects: Vec<(usize, u64)> = (0..words).map(|w| (w, kept[w] & !column[w])).collect();
            let mut rows = Vec::new();
            let mut looks = 4 * words + own.len();
            // Options that are far apart in the list tend to be unlike, and so clear more suspects.
            let stride = if own.len().is_multiple_of(31) { 1 } else { 31 };
            for option in (0..own.len()).map(|place| own[place * stride % own.len()]) {
                let classes = self.class_of[problem.span(option)].iter().map(|&class| class as usize);
                rows.clear();
                rows.extend(classes.filter(|&class| problem.is_exclusive(class)).map(|class| class * words));
                looks += (4 + suspects.len()) * (1 + rows.len());
                suspects.retain_mut(|(w, suspects)| {
                    *suspects &= rows.iter().fold(0, |conflicts, row| conflicts | self.rules_out[row + *w]);
                    *suspects != 0
                });
                if suspects.is_empty() {
                    break;
                }
            }
            for (w, hopeless) in suspects {
                kept[w] &= !hopeless;
                self.effort_left += self.reward * f64::from(hopeless.count_ones());
            }
            run.spend(WORD_EFFORT * looks as f64)?;
            self.effort_left -= WORD_EFFORT * looks as f64;
            if self.effort_left < 0.0 {
                return Ok(None);
            }
        }
        Ok(Some(kept))
    }
}
