//! Solutions that differ by more than a symmetry.

use xdoku_base::threads::Threads;

use crate::backtrack::list::Sink;
use crate::count::Count;
use crate::plan::counter::Counter;
use crate::problem::numbered::{Entry, Problem};
use crate::problem::parts::Part;
use crate::run::{End, Run, Stopped};
use crate::search::setup::Search;
use crate::search::tally::Tally;
use crate::sort::sort_by_key;
use crate::symmetry::group::{Group, TooSymmetric};

/// The solutions of a [`Search`] up to symmetry, from [`Search::distinct`].
///
/// A symmetry is a renaming of the items and colours that leaves the problem as it is. Two solutions are in one class if
/// a symmetry turns one into the other.
#[derive(Clone, Copy, Debug)]
pub struct Distinct<'a> {
    search: &'a Search<'a>,
}

impl Search<'_> {
    /// The classes of this search's solutions under the problem's symmetries.
    pub fn distinct(&self) -> Distinct<'_> {
        Distinct { search: self }
    }
}

/// The options that can be chosen, and their symmetries.
struct Symmetries {
    usable: Part,
    /// For each option of the problem: its number among those.
    numbers: Vec<usize>,
    group: Group,
}

impl Distinct<'_> {
    /// Counts the classes.
    pub fn tally(&self, threads: &Threads) -> Result<Tally, TooSymmetric> {
        let search = self.search;
        // A count of what each symmetry fixes can't stop early, and has no way to say that an item is covered twice.
        if search.limit.is_some() || search.problem.has_multiplicities() {
            return self.for_each(threads, |_| Ok(()));
        }
        search.start(threads, |run| {
            let count = match self.symmetries(run) {
                Ok(symmetries) => count_classes(&symmetries?, run),
                Err(end) => Err(end.into()),
            };
            Ok(Tally::new(count, None, run))
        })
    }

    /// Passes `sink` one solution of each class, as [`Search::for_each`] does. It is the one whose numbers come first.
    pub fn for_each<E: From<TooSymmetric>>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let mut refusal = None;
        let tally = self.search.listing(threads, &mut sink, |sink, run| match self.symmetries(run)? {
            Ok(symmetries) => self.list(&symmetries, sink, run),
            Err(error) => {
                refusal = Some(error);
                Ok(())
            }
        })?;
        refusal.map_or(Ok(tally), |refusal| Err(refusal.into()))
    }

    fn list(&self, Symmetries { numbers, group, .. }: &Symmetries, sink: Sink, run: Run) -> Result<(), End> {
        let mut own = Vec::new();
        let mut if_least = |solution: Option<&[usize]>| {
            let Some(options) = solution else { return sink(None) };
            own.clear();
            own.extend(options.iter().map(|&option| numbers[option]));
            // With many symmetries, a page of solutions takes far longer to sift than to find.
            if group.is_least(&own) { sink(solution).and_then(|()| run.check_time()) } else { Ok(()) }
        };
        self.search.list(None, &mut if_least, run)
    }

    fn symmetries(&self, run: Run) -> Result<Result<Symmetries, TooSymmetric>, End> {
        let problem = &self.search.problem;
        let options: Vec<usize> =
            (0..problem.option_count()).filter(|&option| problem.primaries_in(option) > 0).collect();
        let mut numbers = vec![0; problem.option_count()];
        options.iter().enumerate().for_each(|(number, &option)| numbers[option] = number);
        let usable = Part::of_options(problem, options.into_iter());
        Ok(Group::of(&usable.problem, run)?.map(|group| Symmetries { usable, numbers, group }))
    }
}

/// By Burnside's lemma, the classes are the mean number of solutions that a symmetry leaves as they are.
fn count_classes(Symmetries { usable, group, .. }: &Symmetries, run: Run) -> Result<Count, Stopped> {
    let order = group.elements.len();
    let mut total = Count::ZERO;
    for (place, (symmetry, size)) in group.classes().into_iter().enumerate() {
        // The identity fixes every solution, and so takes nearly all the time.
        let stretch = if place == 0 { run.within(0.0, 0.99) } else { run.within(0.99, 0.0) };
        let size = Count::from(size as u128);
        let fixed = Counter::new(None, 0).count(&fixed_by(&usable.problem, symmetry), 0, stretch).map_err(
            |stopped| {
                let Stopped { end, at_least } = stopped.times(&size).plus(&total);
                Stopped { end, at_least: at_least.divided_by(order) }
            },
        )?;
        total += &Count::product(&[fixed.count, size]);
        if total == Count::ZERO {
            break;
        }
    }
    Ok(total.divided_by(order))
}

/// The problem whose solutions are those that a symmetry leaves as they are. Such a solution has all of a cycle of
/// options or none, so each cycle becomes one option, unless its options conflict.
fn fixed_by(problem: &Problem, symmetry: &[u32]) -> Problem {
    let mut fixed = Problem::of_items(problem.bounds.clone(), problem.items);
    let mut is_seen = vec![false; problem.option_count()];
    for mut option in 0..problem.option_count() {
        let mut entries: Vec<Entry> = Vec::new();
        while !std::mem::replace(&mut is_seen[option], true) {
            entries.extend(problem.option(option));
            option = symmetry[option] as usize;
        }
        sort_by_key(&mut entries, |entry| entry.item.into());
        entries.dedup_by(|a, b| a == b && a.colour != 0);
        if !entries.is_empty() && entries.windows(2).all(|pair| pair[0].item != pair[1].item) {
            fixed.push_option(entries);
        }
    }
    fixed
}
