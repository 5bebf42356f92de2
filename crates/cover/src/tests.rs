//! Each method alone against brute force. Through the public API, a problem this small ends in the first short search.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use xdoku_base::deadline::Deadline;
use xdoku_base::random::Random;
use xdoku_base::simd::SimdLevel;
use xdoku_base::threads::Threads;

use crate::backtrack::probe::{Mean, Probe};
use crate::backtrack::spec::TreeSpec;
use crate::count::Count;
use crate::learning::guide::Guide;
use crate::learning::learner::{Learner, Lesson};
use crate::plan::provers::Provers;
use crate::problem::builder::Builder;
use crate::problem::numbered::Problem;
use crate::problem::parts::Split;
use crate::problem::verify::verify;
use crate::reasoning::hopeless::without_hopeless_options;
use crate::restarts::attempts::{Attempt, Restarts};
use crate::run::{Counted, Run};
use crate::search::setup::Search;
use crate::settings::{ItemChoice, Method, Settings};
use crate::sweep::count::sweep;
use crate::sweep::forward::Failure;
use crate::sweep::order::narrow_order;
use crate::sweep::thinned::thinned_sweep;
use crate::symmetry::orbits::Symmetry;

fn with_run<R>(memo_bytes: usize, work: impl FnOnce(Run) -> R) -> R {
    let settings = Settings {
        method: Method::Auto,
        choice: ItemChoice::Fewest,
        simd: SimdLevel::detect(),
        memo_bytes,
        is_for_shares: false,
    };
    let threads = &Threads::new(1);
    let deadline = &Deadline::default();
    let totals = &Mutex::default();
    work(Run { settings, threads, deadline, watcher: None, totals, stretch: (0.0, 1.0) })
}

/// Half have multiplicities. The secondary items have up to five colours.
fn random_problem(random: &mut Random, primary: usize, secondary: usize, options: usize) -> Problem {
    let mut builder = Builder::new();
    let has_bounds = random.below(2) == 0;
    for item in 0..primary {
        let (least, slack) =
            if has_bounds { (random.below(3) as u32, random.below(3) as u32) } else { (1, 0) };
        builder.primary_between(item, least..=least.max(1) + slack).unwrap();
    }
    (primary..primary + secondary).for_each(|item| builder.secondary(item).unwrap());
    for _ in 0..options {
        let items: BTreeSet<usize> =
            (0..=random.below(4)).map(|_| random.below(primary + secondary)).collect();
        let mut colour = |item| {
            [None, Some(0), Some(0), Some(0), Some(random.below(5) as u32)][random.below(5)]
                .filter(|_| item >= primary)
        };
        builder.coloured_option(items.into_iter().map(|item| (item, colour(item)))).unwrap();
    }
    builder.build()
}

fn brute_force(problem: &Problem) -> BTreeSet<Vec<usize>> {
    let options = problem.option_count();
    let subsets = (0..1usize << options)
        .map(|set| (0..options).filter(|option| set >> option & 1 == 1).collect::<Vec<_>>());
    subsets.filter(|options| verify(problem, options).is_ok()).collect()
}

/// The parts of some small problems, with their solutions. It checks that they make up the whole.
fn small_parts() -> Vec<(Problem, BTreeSet<Vec<usize>>)> {
    let mut random = Random::new(1, 0);
    let mut all = Vec::new();
    for _ in 0..500 {
        let primary = 1 + random.below(5);
        let secondary = random.below(4);
        let options = 4 + random.below(8);
        let problem = random_problem(&mut random, primary, secondary, options);
        let mut wholes = Vec::new();
        if let Some(Split { forced, parts }) = Split::new(&problem, &[]) {
            wholes.push(forced);
            for part in parts {
                let own = brute_force(&part.problem);
                let joined =
                    |whole: &Vec<usize>, own| whole.iter().copied().chain(part.in_whole(own)).collect();
                wholes = wholes.iter().flat_map(|whole| own.iter().map(|own| joined(whole, own))).collect();
                all.push((part.problem, own));
            }
        }
        wholes.iter_mut().for_each(|whole| whole.sort_unstable());
        wholes.sort();
        assert_eq!(wholes, Vec::from_iter(brute_force(&problem)), "{problem:?}");
    }
    assert!(all.len() > 300);
    assert!(all.iter().any(|(_, solutions)| solutions.is_empty()));
    all
}

fn swept(part: &Problem, draws: usize, memo_bytes: usize) -> Result<Counted, Failure> {
    with_run(memo_bytes, |run| sweep(part, f64::MAX, draws, &mut Random::new(7, 0), run))
}

#[test]
fn a_sweep_in_any_order_counts_and_draws_what_brute_force_finds() {
    let mut random = Random::new(2, 0);
    for (part, solutions) in small_parts() {
        let shuffled: Vec<u32> = random.order(part.primary()).into_iter().map(|item| item as u32).collect();
        let narrow = with_run(0, |run| narrow_order(&part, 1e5, run)).unwrap().0;
        for order in [shuffled, narrow] {
            let Counted { count, drawn } =
                swept(&part.with_item_order(&order), 40 * solutions.len().min(8), 1 << 20).unwrap();
            assert_eq!(count, Count::from(solutions.len() as u128), "{part:?} in {order:?}");
            let mut times = BTreeMap::new();
            for mut solution in drawn {
                solution.sort_unstable();
                assert!(solutions.contains(&solution), "{part:?} in {order:?}");
                *times.entry(solution).or_insert(0) += 1;
            }
            let is_even =
                times.len() == solutions.len() && times.values().all(|times| (12..=75).contains(times));
            assert!(solutions.len() > 8 || is_even, "{times:?}");
        }
    }
}

#[test]
fn a_sweep_with_states_of_many_words_agrees_with_the_search() {
    let mut random = Random::new(3, 0);
    let mut nonzero = 0;
    for secondary in [20, 50, 120, 200] {
        // Few items with long options, so that all the secondary items are on the frontier at once.
        let mut builder = Builder::new();
        (0..3).for_each(|item| builder.primary(item).unwrap());
        (3..3 + secondary).for_each(|item| builder.secondary(item).unwrap());
        for option in 0..240 {
            let items: BTreeSet<usize> = (0..secondary / 12).map(|_| 3 + random.below(secondary)).collect();
            let entries = items.into_iter().map(|item| (item, Some(random.below(2) as u32)));
            builder.coloured_option([(option % 3, None)].into_iter().chain(entries)).unwrap();
        }
        let problem = builder.build();
        let expected = Search::new(&problem).with_method(Method::Dlx).tally(&Threads::new(1)).count().clone();
        let parts = Split::new(&problem, &[]).unwrap().parts;
        let counts: Vec<Count> =
            parts.iter().map(|part| swept(&part.problem, 0, 1 << 26).unwrap().count).collect();
        assert_eq!(Count::product(&counts), expected);
        nonzero += usize::from(expected > Count::ZERO);
    }
    assert_eq!(nonzero, 4);
}

fn dominoes(rows: usize, columns: usize) -> Problem {
    let mut builder = Builder::new();
    (0..rows * columns).for_each(|cell| builder.primary(cell).unwrap());
    for cell in 0..rows * columns {
        let ends = [(cell % columns > 0).then(|| cell - 1), cell.checked_sub(columns)];
        ends.into_iter().flatten().for_each(|end| _ = builder.option([end, cell]).unwrap());
    }
    builder.build()
}

#[test]
fn a_sweep_keeps_to_its_memory_and_draws_the_same_in_less() {
    let problem = dominoes(12, 10);
    let roomy = swept(&problem, 50, 1 << 24).unwrap();
    // One layer takes up to 7 KiB, and all take about 700.
    let tight = swept(&problem, 50, 48 << 10).unwrap();
    assert_eq!((roomy.count, &roomy.drawn), (tight.count, &tight.drawn));
    assert!(tight.drawn.iter().all(|solution| verify(&problem, solution).is_ok()));
    assert_eq!(swept(&problem, 0, 8 << 10).err(), Some(Failure::Large));
}

#[test]
fn restarts_find_a_solution_or_prove_that_there_is_none() {
    for (part, solutions) in small_parts() {
        let mut restarts = with_run(0, |run| Restarts::new(&part, run.settings, Random::new(4, 0)));
        // The first is on links, and the second on bitsets.
        for _ in 0..2 {
            match restarts.attempt(|_| true) {
                Attempt::Found(solution) => assert_eq!(verify(&part, &solution), Ok(())),
                Attempt::Impossible => assert!(solutions.is_empty()),
                Attempt::GaveUp => panic!("{part:?} is too small to give up on"),
            }
        }
    }
}

#[test]
fn the_cases_of_a_symmetry_stand_for_every_solution_once() {
    let mut random = Random::new(6, 0);
    let mut symmetric = 0;
    for _ in 0..400 {
        // Each option with its images under a rotation of the items, which may swap colours too, and perhaps one slip.
        let turns = 2 + random.below(2);
        let swaps = random.below(2);
        let mut builder = Builder::new();
        let most = 1 + random.below(2) as u32;
        builder.primary((0, 0)).unwrap();
        for turn in 0..turns {
            builder.primary_between((1, turn), 1..=most).unwrap();
            builder.secondary((2, turn)).unwrap();
        }
        for _ in 0..12 / turns {
            let item = |random: &mut Random| {
                [(0, 0), (1, random.below(turns)), (2, random.below(turns))][random.below(3)]
            };
            let items: BTreeSet<_> = (0..=random.below(3)).map(|_| item(&mut random)).collect();
            let colour = random.below(3);
            for turn in (0..turns).filter(|_| random.below(30) > 0) {
                let colour = (colour < 2).then_some(((colour + swaps * turn) % 2) as u32);
                let image = |&(kind, place): &(usize, usize)| {
                    ((kind, if kind == 0 { 0 } else { (place + turn) % turns }), colour.filter(|_| kind == 2))
                };
                builder.coloured_option(items.iter().map(image)).unwrap();
            }
        }
        let Some(Split { parts, .. }) = Split::new(&builder.build(), &[]) else { continue };
        for part in parts.iter().map(|part| &part.problem) {
            let Some(symmetry) = with_run(0, |run| Symmetry::find(part, 1e9, run)).unwrap() else { continue };
            let mut images = Vec::new();
            for case in symmetry.representatives(part) {
                for solution in brute_force(&case.part.problem) {
                    images.extend((0..case.weight).map(|which| symmetry.image(&case, &solution, which)));
                }
            }
            images.iter_mut().for_each(|image| image.sort_unstable());
            images.sort();
            assert_eq!(images, Vec::from_iter(brute_force(part)), "{part:?}");
            symmetric += usize::from(!images.is_empty());
        }
    }
    assert!(symmetric > 100, "{symmetric}");
}

#[test]
fn the_memo_counts_multiplicities_as_the_plain_search_does() {
    let mut random = Random::new(5, 0);
    let mut remembered = 0;
    for _ in 0..60 {
        let problem = random_problem(&mut random, 9, 3, 26);
        let count = |bytes| {
            Search::new(&problem).with_method(Method::Dlx).with_memo_bytes(bytes).tally(&Threads::new(1))
        };
        let with = count(1 << 20);
        let without = count(0);
        assert_eq!(with.count(), without.count(), "{problem:?}");
        remembered += if problem.has_multiplicities() { with.remembered() } else { 0 };
    }
    assert!(remembered > 1000, "{remembered}");
}

#[test]
fn a_probe_comes_near_the_size_of_its_tree() {
    let problem = dominoes(6, 6);
    let whole = Search::new(&problem).with_method(Method::Dlx).with_memo_bytes(0).tally(&Threads::new(1));
    with_run(0, |run| {
        let spec = TreeSpec::new(Cow::Borrowed(&problem), Settings { method: Method::Dlx, ..run.settings });
        let mut probe = Probe::new(&spec, 1);
        probe.spend(50_000, run).unwrap();
        for (mean, truth) in [(probe.nodes, whole.nodes() as f64), (probe.solutions, whole.count().to_f64())]
        {
            assert!(
                (mean.value - truth).abs() < 4.0 * mean.error() && mean.error() < truth / 20.0,
                "{mean:?} for {truth}"
            );
        }
    });
}

#[test]
fn the_provers_find_every_solution_and_no_other() {
    let mut methods = BTreeSet::new();
    for (part, solutions) in small_parts() {
        let mut provers = Provers::new(&part, None);
        let mut found = BTreeSet::new();
        loop {
            let turn = with_run(0, |run| provers.take_turn(1e12, run)).unwrap();
            match turn.lesson {
                Lesson::Solution(solution) => assert!(found.insert(solution)),
                Lesson::Finished => {
                    methods.insert(turn.method);
                    break;
                }
                Lesson::Paused => {}
            }
        }
        assert_eq!(found, solutions, "{part:?}");
    }
    assert_eq!(methods.len(), 4, "{methods:?}");
}

#[test]
fn a_guide_finds_the_solutions_in_the_order_of_the_search() {
    for (part, _) in small_parts() {
        let search = Search::new(&part);
        let spec = search.spec();
        let mut guide = Guide::new(&spec);
        let mut learner = Learner::new(&part, &Deadline::default()).unwrap();
        let lessons = std::iter::repeat_with(|| guide.take_turn(&mut learner))
            .filter(|lesson| *lesson != Lesson::Paused);
        let found: Vec<Lesson> = lessons.take_while(|lesson| *lesson != Lesson::Finished).collect();
        assert_eq!(found, search.solutions().map(Lesson::Solution).collect::<Vec<_>>(), "{part:?}");
    }
}

#[test]
fn no_solution_has_a_hopeless_option() {
    let mut trimmed = 0;
    for (part, solutions) in small_parts() {
        let Some(rest) = with_run(0, |run| without_hopeless_options(&part, 1e9, run)).unwrap() else {
            continue;
        };
        let left =
            brute_force(&rest.problem).iter().map(|solution| rest.in_whole(solution).collect()).collect();
        assert_eq!(solutions, left, "{part:?}");
        trimmed += 1;
    }
    assert!(trimmed > 10, "{trimmed}");
}

#[test]
fn a_thinned_sweep_comes_near_the_count() {
    let small = small_parts().into_iter().map(|(part, solutions)| (part, solutions.len() as f64, 2e6));
    for (part, truth, effort) in small.take(150).chain([(dominoes(18, 18), 5.489_435_8e38, 3e7)]) {
        let mut mean = Mean::default();
        let estimates = with_run(0, |run| thinned_sweep(&part, effort, 1, run)).unwrap().unwrap();
        estimates.into_iter().for_each(|estimate| mean.add(estimate));
        assert!(
            (mean.value - truth).abs() <= 5.0 * mean.error() + truth / 100.0,
            "{mean:?} for {truth}: {part:?}"
        );
        assert!(mean.error() <= truth / 5.0, "{mean:?} for {truth}: {part:?}");
    }
}

#[test]
fn an_estimate_covers_the_truth_or_says_that_it_cannot_and_is_the_same_each_time() {
    let look = |problem: &Problem, effort: f64| {
        with_run(1 << 20, |run| Search::new(problem).look(effort, run)).unwrap()
    };
    let mut queens = Builder::new();
    (0..40).for_each(|line| queens.primary(line).unwrap());
    (40..120).for_each(|diagonal| queens.secondary(diagonal).unwrap());
    for (row, column) in (0..400).map(|square| (square / 20, square % 20)) {
        queens.option([row, 20 + column, 40 + row + column, 100 + row - column]).unwrap();
    }
    for (problem, truth, effort) in
        [(queens.build(), 39_029_188_884.0, 1e7), (dominoes(24, 24), 7.435_775_7e69, 6e7)]
    {
        let estimate = look(&problem, effort);
        let solutions = estimate.solutions;
        assert!((solutions.value - truth).abs() < 4.0 * solutions.error, "{estimate:?}");
        assert!(solutions.error < truth / 2.0, "{estimate:?}");
        let again = look(&problem, effort);
        assert_eq!((again.solutions, again.nodes), (solutions, estimate.nodes));
    }
    assert_eq!(look(&dominoes(40, 40), 1e5).solutions.error, f64::INFINITY);
}
