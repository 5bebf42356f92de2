//! The solutions of least cost.

use std::borrow::Cow;

use xdoku_base::threads::Threads;

use crate::backtrack::spec::TreeSpec;
use crate::cheapest::rounds::Rounds;
use crate::count::Count;
use crate::problem::costs::Costs;
use crate::problem::parts::{Part, Split};
use crate::problem::verify::verify;
use crate::run::{End, Run, Stopped};
use crate::search::setup::Search;
use crate::search::tally::Tally;
use crate::settings::{ItemChoice, Method, Settings};

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq)]
pub struct PricedCover {
    /// The numbers of its options, smallest first.
    pub options: Vec<usize>,
    /// The sum of their costs.
    pub cost: f64,
}

/// What [`Search::cheapest`] found.
#[derive(Clone, Debug)]
pub struct Cheapest {
    /// Cheapest first. They are proved to be the cheapest if the tally's end is [`End::Exhausted`], and otherwise they
    /// are the best so far.
    pub covers: Vec<PricedCover>,
    /// No solution costs less than this. It is infinite if there is none.
    pub bound: f64,
    /// How many covers there are here, why the search ended, and its work. A pivot of the simplex method is an update.
    pub tally: Tally,
}

impl Search<'_> {
    /// The solution of least cost or, with a limit, that many of the cheapest. Of solutions that cost the same it gives
    /// the same ones for any threads, seed and processor. The method and the item choice are not used.
    ///
    /// ```
    /// use xdoku_cover::{Search, TextProblem, Threads};
    ///
    /// let text = TextProblem::parse(b"a b\na\nb\na b\n")?;
    /// let cheapest = Search::new(text.problem()).with_costs(&[2.0, 2.5, 5.0])?.cheapest(&Threads::new(1));
    /// assert_eq!(cheapest.covers[0].options, [0, 1]);
    /// assert_eq!(cheapest.covers[0].cost, 4.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&self, threads: &Threads) -> Cheapest {
        let ones = Costs::ones(self.problem.option_count());
        let costs = self.costs.as_ref().unwrap_or(&ones);
        let wanted = self.limit.map_or(1, |limit| limit.try_into().unwrap_or(usize::MAX));
        self.start(threads, |run| {
            let run = Run {
                settings: Settings { method: Method::Auto, choice: ItemChoice::Fewest, ..run.settings },
                ..run
            };
            let Some(Split { forced, parts }) = Split::noted(&self.problem, &[], run) else {
                let tally = Tally::new(Ok(Count::ZERO), None, run);
                return Cheapest { covers: Vec::new(), bound: f64::INFINITY, tally };
            };
            let specs: Vec<TreeSpec> =
                parts.iter().map(|part| TreeSpec::new(Cow::Borrowed(&part.problem), run.settings)).collect();
            let start = |(part, spec): (&Part, _)| Rounds::new(spec, part.select(&costs.units), wanted);
            let mut searches: Vec<Rounds> = parts.iter().zip(&specs).map(start).collect();
            let verdict = finish(&mut searches, run);

            let forced_cost: i128 = forced.iter().map(|&option| i128::from(costs.units[option])).sum();
            let mut covers = Vec::new();
            for (cost, mut options) in cheapest_unions(&parts, &searches, wanted) {
                options.extend(&forced);
                options.sort_unstable();
                debug_assert_eq!(verify(&self.problem, &options), Ok(()));
                covers.push(PricedCover { options, cost: costs.of_units(forced_cost + cost) });
            }
            let bound: Option<i128> = searches.iter().map(Rounds::bound).sum();
            let bound = bound.map_or(f64::INFINITY, |bound| costs.of_units(forced_cost + bound));
            let count = Count::from(covers.len() as u128);
            let result = verdict.map(|()| count.clone()).map_err(|end| Stopped { end, at_least: count });
            Cheapest { covers, bound, tally: Tally::new(result, None, run) }
        })
    }
}

/// Gives the parts a round each in turn, so that all have a solution early. It ends if one turns out to have none.
fn finish(searches: &mut [Rounds], run: Run) -> Result<(), End> {
    let mut unfinished: Vec<&mut Rounds> = searches.iter_mut().collect();
    while !unfinished.is_empty() {
        run.note("branch and bound");
        for search in &mut unfinished {
            search.advance(run)?;
            if search.bound().is_none() {
                return Ok(());
            }
        }
        unfinished.retain(|search| !search.is_over());
    }
    Ok(())
}

/// A choice of a solution from each of the first few parts.
struct Union {
    cost: i128,
    /// The place of the choice for the parts before the last, and of the last part's solution.
    earlier: usize,
    last: usize,
}

/// The cheapest ways to take one of the best solutions of each part.
fn cheapest_unions(parts: &[Part], searches: &[Rounds], wanted: usize) -> Vec<(i128, Vec<usize>)> {
    let mut stages = vec![vec![Union { cost: 0, earlier: 0, last: 0 }]];
    for search in searches {
        let mut unions = Vec::new();
        for (earlier, union) in stages[stages.len() - 1].iter().enumerate() {
            // The i-th and the j-th together have i times j choices that are no dearer.
            let solutions = search.best.solutions.iter().take(wanted / (earlier + 1)).enumerate();
            unions.extend(solutions.map(|(last, (cost, _))| Union {
                cost: union.cost + cost,
                earlier,
                last,
            }));
        }
        unions.sort_by_key(|union| union.cost);
        unions.truncate(wanted);
        stages.push(unions);
    }
    let mut places: Vec<usize> = (0..stages[parts.len()].len()).collect();
    let mut wholes: Vec<_> = stages[parts.len()].iter().map(|union| (union.cost, Vec::new())).collect();
    for ((part, search), unions) in parts.iter().zip(searches).zip(&stages[1..]).rev() {
        let solutions: Vec<_> = search.best.solutions.iter().collect();
        for (place, (_, options)) in places.iter_mut().zip(&mut wholes) {
            options.extend(part.in_whole(&solutions[unions[*place].last].1));
            *place = unions[*place].earlier;
        }
    }
    wholes
}
