//! The methods that `auto` picks for problems too large to list, and its other questions.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use xdoku_cover::{End, Method, Problem, Search, Tally, Threads, verify};

use crate::problems::{copies_of_queens, count, dominoes, number, permutations, queens, text};

fn tally(problem: &Problem) -> Tally {
    Search::new(problem).tally(&Threads::new(2))
}

#[test]
fn a_strip_is_swept_along_whichever_way_it_is_listed() {
    for problem in [dominoes(4, 60), dominoes(60, 4)] {
        let tally = tally(&problem);
        assert_eq!(tally.count().to_string(), "843763965412099542781836601");
        assert!(tally.nodes() < 20_000);
    }
    assert_eq!(tally(&dominoes(4, 60)).methods(), "frontier sweep");
}

#[test]
fn independent_parts_multiply_from_the_start_or_once_they_come_apart() {
    let apart = tally(&copies_of_queens(30, 8, &[]));
    assert_eq!(apart.count().to_string(), "81966203577338201924328653819419157670749425717340457140224");
    assert!(apart.nodes() < 5_000);
    // Ten queens have 64 solutions with one in the corner, and 48 with one beside it.
    let linked = tally(&copies_of_queens(4, 10, &[(0, 0), (0, 1)]));
    assert_eq!(number(&linked), 64u128.pow(4) + 48u128.pow(4));
    assert!(linked.methods().contains("cases that come apart"), "{}", linked.methods());
}

#[test]
fn a_symmetry_shortens_the_search_and_every_image_is_still_counted_drawn_and_listed() {
    let problem = queens(12);
    let tally = tally(&problem);
    let plain = Search::new(&problem).with_method(Method::Dlx).tally(&Threads::new(2));
    assert!(tally.methods().starts_with("symmetry"), "{tally:?}");
    assert!(3 * tally.nodes() < 2 * plain.nodes(), "{tally:?}");
    assert_eq!(number(&tally), 14_200);
    // Each square holds a queen as often as its mirror images do.
    let mut times = [0u32; 144];
    sample(&problem, 6000, 2).into_iter().flatten().for_each(|square| times[square] += 1);
    assert!((0..144).all(|square| {
        [143 - square, square / 12 * 12 + 11 - square % 12]
            .iter()
            .all(|&image| times[square].abs_diff(times[image]) < 150)
    }));

    let search = Search::new(&problem);
    let mut listed = BTreeSet::new();
    for share in [0, 1].map(|index| search.share(index, 2)) {
        let keep = |solution: Option<&[usize]>| {
            solution.map_or(Ok(()), |solution| {
                verify(&problem, solution).map(|()| assert!(listed.insert(solution.to_vec())))
            })
        };
        assert_eq!(
            number(&share.for_each(&Threads::new(2), keep).unwrap()),
            number(&share.tally(&Threads::new(2)))
        );
    }
    assert_eq!(listed.len(), 14_200);
}

#[test]
fn a_deep_symmetry_comes_before_a_wide_sweep() {
    let whole = tally(&permutations(24));
    assert_eq!(number(&whole), (1..=24).product());
    assert!(whole.nodes() < 3_000_000, "{whole:?}");
}

#[test]
fn any_finds_what_a_plain_search_never_would_and_proves_that_there_is_none() {
    let problem = queens(100);
    let any = |seed, threads| Search::new(&problem).with_seed(seed).any(&Threads::new(threads)).0.unwrap();
    let first = any(1, 1);
    assert_eq!(verify(&problem, &first), Ok(()));
    assert_eq!(verify(&problem, &any(2, 3)), Ok(()));
    assert_eq!(any(1, 1), first);
    assert_ne!(any(2, 1), first);
    let odd = dominoes(9, 11);
    let (solution, tally) = Search::new(&odd).any(&Threads::new(2));
    assert_eq!(solution, None);
    assert_eq!(tally.end(), End::Exhausted);
    let listing = Search::new(&dominoes(7, 9)).for_each(&Threads::new(1), |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(number(&listing), 0);
    assert!(listing.remembered() > 0);
}

fn sample(problem: &Problem, draws: u64, threads: usize) -> Vec<Vec<usize>> {
    let mut drawn = Vec::new();
    let keep = |solution: &[usize]| verify(problem, solution).map(|()| drawn.push(solution.to_vec()));
    Search::new(problem).with_seed(3).sample(draws, &Threads::new(threads), keep).unwrap();
    drawn
}

#[test]
fn draws_are_uniform_and_the_same_for_any_threads() {
    let problem = queens(10);
    let drawn = sample(&problem, 724 * 20, 1);
    let mut times = BTreeMap::new();
    assert_eq!(drawn, sample(&problem, 724 * 20, 3));
    drawn.into_iter().for_each(|solution| *times.entry(solution).or_insert(0.0) += 1.0);
    // The statistic has a mean of 723, and a deviation of 38.
    let chi_squared: f64 = times.values().map(|times: &f64| (times - 20.0).powi(2) / 20.0).sum();
    assert_eq!(times.len(), 724);
    assert!((570.0..880.0).contains(&chi_squared), "{chi_squared}");

    // The two cases have 64⁴ and 48⁴ solutions, so the first has 76% of them.
    let drawn = sample(&copies_of_queens(4, 10, &[(0, 0), (0, 1)]), 2000, 2);
    assert!((1440..1600).contains(&drawn.iter().filter(|solution| solution.contains(&400)).count()));
    // Of the tilings of a long strip two cells wide, 62% start with a domino across it.
    let drawn = sample(&dominoes(300, 2), 2000, 2);
    assert!((1150..1320).contains(&drawn.iter().filter(|solution| solution[0] == 0).count()));
}

#[test]
fn an_estimate_is_exact_for_a_short_count() {
    let estimate = |problem: &Problem| Search::new(problem).estimate(&Threads::new(1)).unwrap();
    let short = estimate(&text(["a b", "a", "a", "b", "b", "b"].map(String::from))).solutions;
    assert_eq!((short.value, short.error), (6.0, 0.0));
}

#[test]
fn limits_hold_on_problems_whose_every_node_is_slow() {
    let items = std::iter::once("a b | x".to_owned());
    let colours = text(items.chain((0..50_000).map(|n| format!("{} x:{}", ["a", "b"][n % 2], n / 2))));
    let search = Search::new(&colours).with_timeout(Some(Duration::ZERO));
    let stopped = search.tally(&Threads::new(1));
    assert_eq!(stopped.end(), End::Timeout);
    assert!(stopped.nodes() < 200);
    assert_eq!(number(&Search::new(&colours).any(&Threads::new(1)).1), 1);
    for memo_bytes in [0, 1, usize::MAX] {
        assert_eq!(count(&Search::new(&dominoes(6, 6)).with_memo_bytes(memo_bytes), 2), 6_728);
    }
    let limited = Search::new(&dominoes(40, 40)).with_limit(Some(1000)).tally(&Threads::new(2));
    assert_eq!(number(&limited), 1000);
    assert_eq!(limited.end(), End::Limit);
}
