//! Cutting a search into shares.

use std::collections::BTreeSet;

use xdoku_cover::{End, ItemChoice, Method, Problem, Search, SimdLevel, Threads, verify};

use crate::problems::{copies_of_queens, dominoes, number, permutations, queens, text};

fn counts(search: &Search, shares: u64, threads: usize) -> Vec<u128> {
    (0..shares).map(|index| number(&search.share(index, shares).tally(&Threads::new(threads)))).collect()
}

#[test]
fn shares_are_even_and_the_same_for_any_threads_memo_seed_and_processor() {
    let cases = [
        (queens(12), 14_200),
        (dominoes(10, 10), 258_584_046_368),
        (copies_of_queens(3, 9, &[]), 352u128.pow(3)),
    ];
    for (problem, total) in cases {
        let one = Search::new(&problem).with_memo_bytes(1 << 24);
        let other =
            Search::new(&problem).with_memo_bytes(1 << 20).with_seed(9).with_simd(SimdLevel::Portable);
        let own = counts(&one, 3, 1);
        assert_eq!(own.iter().sum::<u128>(), total);
        assert!(own.iter().all(|&count| count.abs_diff(total / 3) < total / 15), "{own:?}");
        assert_eq!(own, counts(&other, 3, 2));
        assert_eq!(one.cut_identity(), other.cut_identity());
    }
}

#[test]
fn the_identity_of_a_cut_differs_with_all_that_can_move_it() {
    let parsed = |lines: &str| text([lines.to_owned()]);
    let texts = ["a b\na\nb", "a b\nb\na", "a b\na b", "a | b\na\nb", "a 1:2|b\na\nb", "a | b\na\nb:1"];
    let problems: Vec<Problem> = texts.map(parsed).into();
    let mut searches: Vec<Search> = problems.iter().map(Search::new).collect();
    searches.push(Search::new(&problems[0]).with_method(Method::Dlx));
    searches.push(Search::new(&problems[0]).with_item_choice(ItemChoice::First));
    searches.push(Search::new(&problems[0]).with_chosen(&[0]).unwrap());
    let identities: BTreeSet<String> = searches.iter().map(Search::cut_identity).collect();
    assert_eq!(identities.len(), searches.len());
    assert!(identities.iter().all(|identity| identity.starts_with(env!("CARGO_PKG_VERSION"))));
}

#[test]
fn shares_follow_a_deep_symmetry_as_a_count_does() {
    let problem = permutations(24);
    let own = counts(&Search::new(&problem).with_memo_bytes(1 << 26), 2, 1);
    assert_eq!(own.iter().sum::<u128>(), (1..=24).product());
}

#[test]
fn shares_follow_cases_that_come_apart_as_a_count_does() {
    let problem = copies_of_queens(4, 10, &[(0, 0), (0, 1)]);
    let search = Search::new(&problem);
    let tallies = [0, 1].map(|index| search.share(index, 2).tally(&Threads::new(1)));
    assert_eq!(tallies.iter().map(number).sum::<u128>(), 64u128.pow(4) + 48u128.pow(4));
    assert!(tallies[0].methods().contains("cases that come apart"), "{tallies:?}");

    let first_few = Search::new(&problem).with_limit(Some(500));
    let mut listed = BTreeSet::new();
    for index in [0, 1] {
        let keep = |solution: Option<&[usize]>| {
            listed.extend(solution.map(Vec::from));
            solution.map_or(Ok(()), |solution| verify(&problem, solution))
        };
        first_few.share(index, 2).for_each(&Threads::new(1), keep).unwrap();
    }
    assert_eq!(listed.len(), 1000);
}

#[test]
fn a_share_that_gets_no_subtree_counts_nothing() {
    let problem = dominoes(2, 25);
    let last = Search::new(&problem).share(u64::MAX - 1, u64::MAX).tally(&Threads::new(1));
    assert_eq!(number(&last), 0);
    assert_eq!(last.end(), End::Exhausted);
}
