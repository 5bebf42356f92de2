//! Exact cover, against brute force and published counts.

use std::time::Duration;

use xdoku_base::random::Random;
use xdoku_cover::{
    BranchingRule, Builder, CoverError, End, ItemChoice, Method, Problem, Search, SimdLevel, TextProblem,
    Threads, Violation, verify,
};

use crate::problems::{brute_force, count, dominoes, number, queens, random_problem, text};

/// An order that has nothing to do with what is wise.
struct Scrambled;

impl BranchingRule for Scrambled {
    fn name(&self) -> &str {
        "scrambled"
    }

    fn cost(&self, item: usize, options: usize) -> f64 {
        ((7 * item + 3 * options) % 5) as f64
    }
}

fn searches(problem: &Problem) -> Vec<Search<'_>> {
    let levels = SimdLevel::ALL
        .iter()
        .filter(|level| level.is_available())
        .map(|&level| Search::new(problem).with_simd(level));
    levels
        .chain([
            Search::new(problem).with_method(Method::Dlx),
            Search::new(problem).with_item_choice(ItemChoice::First),
            Search::new(problem).with_item_choice(ItemChoice::Weighted),
        ])
        .collect()
}

fn listed(search: &Search, threads: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let keep = |solution: Option<&[usize]>| {
        all.extend(solution.map(Vec::from));
        Ok::<_, ()>(())
    };
    assert_eq!(number(&search.for_each(&Threads::new(threads), keep).unwrap()), all.len() as u128);
    all
}

#[test]
fn every_method_agrees_with_brute_force() {
    let mut random = Random::new(1, 0);
    let mut solutions = 0;
    for round in 0..600 {
        let size = (1 + random.below(5), random.below(4), random.below(12));
        let problem = random_problem(&mut random, size, 1, round % 2 == 0);
        let expected = brute_force(&problem);
        solutions += expected.len();
        let rewritten = TextProblem::parse(problem.to_string().as_bytes()).unwrap();
        assert_eq!(Search::new(rewritten.problem()).solutions().count(), expected.len(), "{problem}");
        let by_rule = Search::new(&problem).with_item_choice(ItemChoice::Rule(&Scrambled));
        let learning = Search::new(&problem).with_method(Method::Sat);
        let weighted_links =
            Search::new(&problem).with_method(Method::Dlx).with_item_choice(ItemChoice::Weighted);
        for search in searches(&problem).into_iter().chain([by_rule, learning, weighted_links]) {
            let mut found: Vec<_> = search.solutions().collect();
            assert_eq!(listed(&search, 1), found, "{problem:?}");
            found.sort();
            assert_eq!(found, expected, "{problem:?}");
            assert_eq!(count(&search, 1), expected.len() as u128, "{problem:?}");
            let (any, _) = search.any(&Threads::new(1));
            assert!(any.map_or(expected.is_empty(), |solution| expected.contains(&solution)), "{problem:?}");
            assert_eq!(count(&search.with_limit(Some(2)), 1), expected.len().min(2) as u128, "{problem:?}");
        }
        assert!(expected.is_empty() || problem.shortage().is_none(), "{problem:?}");
        let search = Search::new(&problem);
        let mut drawn = 0;
        let check = |solution: &[usize]| {
            drawn += 1;
            verify(&problem, solution)
        };
        assert_eq!(number(&search.sample(5, &Threads::new(1), check).unwrap()), expected.len() as u128);
        assert_eq!(drawn, if expected.is_empty() { 0 } else { 5 });
        if round % 8 < 2 {
            let mut shared = Vec::new();
            for share in (0..3).map(|index| search.share(index, 3)) {
                let keep = |solution: Option<&[usize]>| {
                    shared.extend(solution.map(Vec::from));
                    Ok::<_, ()>(())
                };
                let listed = number(&share.for_each(&Threads::new(1), keep).unwrap());
                assert_eq!(number(&share.tally(&Threads::new(1))), listed, "{problem:?}");
            }
            shared.sort();
            assert_eq!(shared, expected, "{problem:?}");
        }
        if let Some(&chosen) = expected.first().and_then(|solution| solution.last()) {
            let with = Search::new(&problem).with_chosen(&[chosen]).unwrap().solutions().count();
            assert_eq!(with, expected.iter().filter(|solution| solution.contains(&chosen)).count());
        }
    }
    assert!(solutions > 2000);
}

#[test]
fn bitsets_and_the_memo_agree_with_plain_links_on_problems_of_many_words() {
    let mut random = Random::new(2, 0);
    for size in [(12, 4, 100), (16, 6, 180), (18, 5, 250), (20, 12, 600), (7, 3, 2300)] {
        let problem = random_problem(&mut random, size, 5, false);
        let plain = Search::new(&problem).with_method(Method::Dlx).with_memo_bytes(0).tally(&Threads::new(2));
        assert!(number(&plain) > 0);
        assert_eq!(plain.remembered(), 0);
        for (search, threads) in searches(&problem).into_iter().zip([1, 3].into_iter().cycle()) {
            assert_eq!(count(&search.with_memo_bytes(1 << 20), threads), number(&plain), "{size:?}");
        }
    }
}

#[test]
fn multiplicities_on_bitsets_agree_with_plain_links_on_problems_of_many_words() {
    let mut random = Random::new(3, 0);
    let mut solvable = 0;
    for size in [(10, 4, 70), (14, 10, 130), (16, 14, 200), (9, 20, 140)].repeat(2) {
        let problem = random_problem(&mut random, size, 7, true);
        let plain = count(&Search::new(&problem).with_method(Method::Dlx).with_memo_bytes(0), 2);
        let weighted = Search::new(&problem).with_item_choice(ItemChoice::Weighted);
        let tally = weighted.tally(&Threads::new(2));
        assert_eq!((number(&tally), &*tally.methods()), (plain, "weighted bitset search"), "{size:?}");
        assert_eq!(count(&Search::new(&problem), 3), plain, "{size:?}");
        let portable = Search::new(&problem).with_simd(SimdLevel::Portable).with_limit(Some(2_000));
        assert_eq!(listed(&portable, 3), Search::new(&problem).solutions().take(2_000).collect::<Vec<_>>());
        solvable += usize::from(plain > 0);
    }
    assert!(solvable >= 4, "{solvable}");
}

#[test]
fn solutions_come_in_one_order_for_any_threads_and_simd_level() {
    let problem = queens(12);
    let expected: Vec<_> = Search::new(&problem).solutions().collect();
    assert_eq!(expected.len(), 14_200);
    assert!(expected.iter().all(|solution| verify(&problem, solution).is_ok()));
    assert_eq!(listed(&Search::new(&problem).with_simd(SimdLevel::Portable), 3), expected);
    assert_eq!(listed(&Search::new(&problem).with_limit(Some(5000)), 2), expected[..5000]);
    let dlx = Search::new(&problem).with_method(Method::Dlx);
    assert_eq!(listed(&dlx, 4), dlx.solutions().collect::<Vec<_>>());
}

#[test]
fn multiplicities_are_shared_between_threads() {
    // The 6×6 matrices of 0 and 1 with two ones in every row and column.
    let items = (0..6).map(|i| format!("2|r{i} 2|c{i} ")).collect();
    let problem = text(std::iter::once(items).chain((0..36).map(|i| format!("r{} c{}", i / 6, i % 6))));
    let search = Search::new(&problem);
    assert_eq!(count(&search, 3), 67_950);
    assert_eq!(listed(&search, 3), search.solutions().collect::<Vec<_>>());
}

#[test]
fn the_memo_counts_what_could_never_be_listed() {
    for (threads, method) in [(1, Method::Auto), (3, Method::Auto), (2, Method::Dlx)] {
        let count = |problem: &Problem| count(&Search::new(problem).with_method(method), threads);
        assert_eq!(count(&dominoes(12, 12)), 53_060_477_521_960_000);
        // Fibonacci number 151, which is past 64 bits.
        assert_eq!(count(&dominoes(150, 2)), 16_130_531_424_904_581_415_797_907_386_349);
        let tally = Search::new(&dominoes(200, 2)).with_method(method).tally(&Threads::new(threads));
        assert_eq!(tally.count().to_u128(), None);
        assert_eq!(tally.count().to_string(), "453973694165307953197296969697410619233826");
    }
}

#[test]
fn a_limit_and_a_timeout_end_an_endless_search() {
    let problem = queens(30);
    let limited = Search::new(&problem).with_limit(Some(10)).tally(&Threads::new(2));
    assert_eq!(number(&limited), 10);
    assert_eq!(limited.end(), End::Limit);
    let search = Search::new(&problem).with_timeout(Some(Duration::from_millis(20)));
    assert_eq!(search.tally(&Threads::new(2)).end(), End::Timeout);
    assert_eq!(search.for_each(&Threads::new(2), |_| Ok::<_, ()>(())).unwrap().end(), End::Timeout);
    assert_eq!(Search::new(&problem).with_watcher(&|_| false).tally(&Threads::new(2)).end(), End::Cancelled);
}

#[test]
fn a_search_100_000_levels_deep_needs_no_stack() {
    for bounds in [1..=1, 1..=2] {
        let mut builder = Builder::new();
        (0..100_000).for_each(|item| builder.primary_between(item, bounds.clone()).unwrap());
        (0..100_000).for_each(|item| _ = builder.option([item]).unwrap());
        let problem = builder.build();
        let search = Search::new(&problem);
        assert_eq!(count(&search, 2), 1);
        assert_eq!(listed(&search, 2)[0].len(), 100_000);
    }
}

#[test]
fn the_checker_names_what_is_wrong() {
    let problem = text(["a b | x", "a x:1", "b x:2", "b", "x"].map(String::from));
    assert_eq!(verify(&problem, &[0, 2]), Ok(()));
    assert_eq!(verify(&problem, &[0, 1]), Err(Violation::Colour(2)));
    assert_eq!(verify(&problem, &[0]), Err(Violation::Uses(1)));
    assert_eq!(
        [verify(&problem, &[2, 2]), verify(&problem, &[3]), verify(&problem, &[4])],
        [2, 3, 4].map(|option| Err(Violation::Option(option)))
    );
    assert_eq!(Search::new(&problem).with_chosen(&[4]).err(), Some(CoverError::NoSuchOption(4)));
}
