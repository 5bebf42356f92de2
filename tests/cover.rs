//! Exact cover, against brute force and published counts.

use std::time::Duration;

use crate::common::problems::{dominoes, queens, text};
use crate::common::*;
use xdoku::SimdLevel;
use xdoku::batch::Threads;
use xdoku::cover::{
    Builder, CoverError, End, ItemChoice, Method, Problem, Search, TextProblem, Violation, verify,
};
use xdoku::pipeline::Shard;

fn searches(problem: &Problem) -> Vec<Search<'_>> {
    let levels = SimdLevel::ALL
        .iter()
        .filter(|level| level.is_available())
        .map(|&level| Search::new(problem).with_simd(level));
    levels
        .chain([
            Search::new(problem).with_method(Method::Dlx),
            Search::new(problem).with_item_choice(ItemChoice::First),
        ])
        .collect()
}

fn listed(search: &Search, threads: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let keep = |solution: Option<&[usize]>| {
        all.extend(solution.map(Vec::from));
        Ok::<_, ()>(())
    };
    assert_eq!(search.for_each(&Threads::new(threads), keep).unwrap().count, all.len() as u128);
    all
}

fn random_problem(
    random: &mut Random,
    (primary, secondary, options): (usize, usize, usize),
    shortest: usize,
    multiplicities: bool,
) -> Problem {
    let mut builder = Builder::new();
    (primary..primary + secondary).for_each(|item| builder.secondary(item).unwrap());
    for item in 0..primary {
        let least = if multiplicities { random.below(3) as u32 } else { 1 };
        builder
            .primary_between(
                item,
                least..=least.max(1) + if multiplicities { random.below(2) as u32 } else { 0 },
            )
            .unwrap();
    }
    for _ in 0..options {
        let mut items: Vec<usize> =
            (0..shortest + random.below(4)).map(|_| random.below(primary + secondary)).collect();
        items.sort_unstable();
        items.dedup();
        builder
            .coloured_option(items.into_iter().map(|item| {
                (item, random.pick(&[None, Some(0), Some(0), Some(7)]).filter(|_| item >= primary))
            }))
            .unwrap();
    }
    builder.build()
}

#[test]
fn every_method_agrees_with_brute_force() {
    let (mut random, mut solutions) = (Random::new(1), 0);
    for round in 0..600 {
        let size = (1 + random.below(5), random.below(4), random.below(12));
        let problem = random_problem(&mut random, size, 1, round % 2 == 0);
        let subsets = (0..1 << size.2)
            .map(|set: usize| (0..size.2).filter(|option| set >> option & 1 == 1).collect::<Vec<_>>());
        let mut expected: Vec<Vec<usize>> =
            subsets.filter(|options| verify(&problem, options).is_ok()).collect();
        expected.sort();
        solutions += expected.len();
        for search in searches(&problem) {
            let mut found: Vec<_> = search.solutions().collect();
            found.sort();
            assert_eq!(
                (&found, search.count(&Threads::new(1)).count),
                (&expected, expected.len() as u128),
                "{problem:?}"
            );
        }
        let search = Search::new(&problem);
        let (any, _) = search.any(&Threads::new(1));
        assert!(any.map_or(expected.is_empty(), |solution| expected.contains(&solution)), "{problem:?}");
        let mut drawn = 0;
        let check = |solution: &[usize]| {
            drawn += 1;
            verify(&problem, solution)
        };
        assert_eq!(
            search.sample(5, &Threads::new(1), check).unwrap().outcome().count,
            expected.len() as u128
        );
        assert_eq!(drawn, if expected.is_empty() { 0 } else { 5 });
        if round % 8 < 2 {
            let mut shared = Vec::new();
            for share in (1..=3).map(|number| Shard::new(number, 3).unwrap().of_search(&search)) {
                let keep = |solution: Option<&[usize]>| {
                    shared.extend(solution.map(Vec::from));
                    Ok::<_, ()>(())
                };
                let listed = share.for_each(&Threads::new(1), keep).unwrap().count;
                assert_eq!(share.tally(&Threads::new(1)).outcome().count, listed, "{problem:?}");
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
    let mut random = Random::new(2);
    for size in [(12, 4, 100), (16, 6, 180), (18, 5, 250), (20, 12, 600), (7, 3, 2300)] {
        let problem = random_problem(&mut random, size, 5, false);
        let plain = Search::new(&problem).with_method(Method::Dlx).with_memo_bytes(0).count(&Threads::new(2));
        assert!(plain.count > 0 && plain.remembered == 0);
        for (search, threads) in searches(&problem).into_iter().zip([1, 3].into_iter().cycle()) {
            assert_eq!(
                search.with_memo_bytes(1 << 20).count(&Threads::new(threads)).count,
                plain.count,
                "{size:?}"
            );
        }
    }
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
    assert_eq!(search.count(&Threads::new(3)).count, 67_950);
    assert_eq!(listed(&search, 3), search.solutions().collect::<Vec<_>>());
}

#[test]
fn the_memo_counts_what_could_never_be_listed_and_overflow_is_reported() {
    for (threads, method) in [(1, Method::Auto), (3, Method::Auto), (2, Method::Dlx)] {
        let count =
            |problem: &Problem| Search::new(problem).with_method(method).count(&Threads::new(threads));
        assert_eq!(count(&dominoes(12, 12)).count, 53_060_477_521_960_000);
        // Fibonacci number 151, which is past 64 bits.
        assert_eq!(count(&dominoes(150, 2)).count, 16_130_531_424_904_581_415_797_907_386_349);
        assert_eq!(count(&dominoes(200, 2)).end, End::Overflow);
        let tally = Search::new(&dominoes(200, 2)).with_method(method).tally(&Threads::new(threads));
        assert_eq!(tally.count().to_string(), "453973694165307953197296969697410619233826");
    }
}

#[test]
fn a_limit_and_a_timeout_end_an_endless_search() {
    let problem = queens(30);
    let limited = Search::new(&problem).with_limit(Some(10)).count(&Threads::new(2));
    assert_eq!((limited.count, limited.end), (10, End::Limit));
    let search = Search::new(&problem).with_timeout(Some(Duration::from_millis(20)));
    assert_eq!(search.count(&Threads::new(2)).end, End::Timeout);
    assert_eq!(search.for_each(&Threads::new(2), |_| Ok::<_, ()>(())).unwrap().end, End::Timeout);
    assert_eq!(Search::new(&problem).with_watcher(&|_| false).count(&Threads::new(2)).end, End::Cancelled);
}

#[test]
fn a_search_100_000_levels_deep_needs_no_stack() {
    for bounds in [1..=1, 1..=2] {
        let mut builder = Builder::new();
        (0..100_000).for_each(|item| builder.primary_between(item, bounds.clone()).unwrap());
        (0..100_000).for_each(|item| _ = builder.option([item]).unwrap());
        let problem = builder.build();
        let search = Search::new(&problem);
        assert_eq!((search.count(&Threads::new(2)).count, listed(&search, 2)[0].len()), (1, 100_000));
    }
}

#[test]
fn the_text_format_means_what_knuths_does() {
    let count =
        |text: &str| Search::new(TextProblem::parse(text.as_bytes()).unwrap().problem()).solutions().count();
    for (text, expected) in [
        ("| comment\n\na b\r\n  | another\na\tb\na b", 2),
        ("\u{FEFF}a-very-long-name\na-very-long-name", 1),
        ("a |x\na x\nx\n", 1),
        ("a b | x\na x:1\nb x:1\nb x:2\nb x\n", 1),
        ("a b | x\na x::\nb x::\n", 1),
        ("2|a\na\na\na\n", 3),
        ("0:2|a\na\na\n", 4),
        (":1|a\n", 1),
        ("a b\na\n", 0),
    ] {
        assert_eq!(count(text), expected, "{text:?}");
    }
    assert_eq!(TextProblem::parse(b"a | x\na\n\nx\n").unwrap().idle_lines(), [4]);
}

#[test]
fn bad_text_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("| only a comment\n", 1, "no line lists the items"),
        ("\na a\n", 2, "a: the item is declared twice"),
        ("a | b | c\n", 1, "a second |"),
        ("a| x\n", 1, "a name can't be empty"),
        ("a | 2|x\n", 1, "a secondary item can't have bounds"),
        ("3:2|a\n", 1, "the upper bound"),
        ("0|a\n", 1, "the upper bound"),
        ("99999999999|a\n", 1, "whole numbers"),
        ("a\na\na b\n", 3, "b: the item is not declared"),
        ("a | x\na x:1 x:1\n", 2, "in the option twice"),
        ("a\na:1\n", 2, "a primary item can't have a colour"),
        ("a | x\na x:\n", 2, "the colour is missing"),
    ] {
        let error = TextProblem::parse(text.as_bytes()).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?} gave {error:?}");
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

#[test]
fn a_text_that_breaks_a_rule_has_that_as_its_source() {
    let source = |text: &[u8]| {
        let error = xdoku::cover::TextProblem::parse(text).unwrap_err();
        std::error::Error::source(&error).and_then(|source| source.downcast_ref().cloned())
    };
    assert_eq!(source(b"a a\n"), Some(xdoku::cover::CoverError::Redeclared));
    assert_eq!(source(b"a | b | c\n"), None);
}
