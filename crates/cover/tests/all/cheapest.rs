//! The cheapest solutions, against pricing them all.

use xdoku_base::random::Random;
use xdoku_cover::{CoverError, End, Problem, Search, Threads, verify};

use crate::problems::{brute_force, dominoes, queens, random_problem, text};

/// Costs of several kinds, in hundredths: ties, negative ones, and tiny ones beside huge ones.
fn random_cents(random: &mut Random, options: usize) -> Vec<i64> {
    let kind = random.below(5);
    let mut cent = || match kind {
        0 => 100,
        1 => 100 * random.below(3) as i64,
        2 => random.below(2_000) as i64 - 1_000,
        3 => [1, 1_000_000_000_000][random.below(2)] + random.below(5) as i64,
        _ => random.below(10_000) as i64,
    };
    (0..options).map(|_| cent()).collect()
}

fn check(problem: &Problem, solutions: &[Vec<usize>], random: &mut Random) {
    let cents = random_cents(random, problem.option_count());
    let costs: Vec<f64> = cents.iter().map(|&cent| cent as f64 / 100.0).collect();
    let price = |solution: &[usize]| solution.iter().map(|&option| cents[option]).sum::<i64>() as f64 / 100.0;
    let mut prices: Vec<f64> = solutions.iter().map(|solution| price(solution)).collect();
    prices.sort_by(f64::total_cmp);
    for limit in [1, 2 + random.below(8)] {
        let search = Search::new(problem).with_costs(&costs).unwrap().with_limit(Some(limit as u128));
        let cheapest = search.cheapest(&Threads::new(1));
        let found: Vec<f64> = cheapest.covers.iter().map(|cover| cover.cost).collect();
        assert_eq!(found, prices[..limit.min(prices.len())], "{problem}{costs:?}");
        assert_eq!(cheapest.bound, prices.first().copied().unwrap_or(f64::INFINITY));
        assert_eq!(cheapest.tally.end(), End::Exhausted);
        for (place, cover) in cheapest.covers.iter().enumerate() {
            assert_eq!(verify(problem, &cover.options), Ok(()));
            assert_eq!(cover.cost, price(&cover.options));
            assert!(!cheapest.covers[..place].contains(cover));
        }
    }
}

#[test]
fn the_cheapest_are_those_of_brute_force() {
    let mut random = Random::new(1, 0);
    for round in 0..1_000 {
        let size = (1 + random.below(6), random.below(4), random.below(12));
        let problem = random_problem(&mut random, size, 1, round % 2 == 0);
        check(&problem, &brute_force(&problem), &mut random);
    }
}

#[test]
fn the_cheapest_are_those_of_a_listing_where_it_takes_branching() {
    let mut random = Random::new(2, 0);
    let mut solvable = 0;
    for round in 0..20 {
        let problem = match round % 2 {
            0 => random_problem(&mut random, (18, 6, 110), 3, false),
            _ => random_problem(&mut random, (10, 5, 30), 3, true),
        };
        let solutions: Vec<_> = Search::new(&problem).solutions().collect();
        solvable += usize::from(solutions.len() > 10);
        check(&problem, &solutions, &mut random);
    }
    assert!(solvable > 6, "{solvable}");
}

#[test]
fn ties_go_the_same_way_for_any_threads() {
    let problem = queens(10);
    let costs: Vec<f64> = (0..100).map(|square| f64::from(square * square % 7)).collect();
    let search = Search::new(&problem).with_costs(&costs).unwrap().with_limit(Some(30));
    let alone = search.cheapest(&Threads::new(1));
    assert!(alone.tally.nodes() > 500, "{alone:?}");
    assert_eq!(alone.covers, search.cheapest(&Threads::new(3)).covers);
}

#[test]
fn a_search_that_is_stopped_has_a_true_bound() {
    let problem = dominoes(8, 8);
    let costs: Vec<f64> =
        (0..problem.option_count()).map(|option| (option * option % 11) as f64 - 3.0).collect();
    let search = || Search::new(&problem).with_costs(&costs).unwrap().with_limit(Some(50));
    let least = search().cheapest(&Threads::new(1)).covers[0].cost;
    for patience in [0, 10, 100] {
        let asked = std::sync::atomic::AtomicUsize::new(0);
        let watcher = |_| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < patience;
        let stopped = search().with_watcher(&watcher).cheapest(&Threads::new(1));
        assert_eq!(stopped.tally.end(), End::Cancelled);
        assert!(stopped.bound <= least);
        assert!(stopped.covers.iter().all(|cover| cover.cost >= least));
    }
}

#[test]
fn costs_are_checked() {
    let problem = text(["a", "a", "a"].map(String::from));
    let refusal = |costs: &[f64]| Search::new(&problem).with_costs(costs).err();
    assert_eq!(refusal(&[1.0]), Some(CoverError::CostCount));
    assert_eq!(refusal(&[1.0, f64::NAN]), Some(CoverError::Cost));
    assert_eq!(refusal(&[1.0, -2e15]), Some(CoverError::Cost));
    let roots =
        Search::new(&problem).with_costs(&[3f64.sqrt(), 2f64.sqrt()]).unwrap().cheapest(&Threads::new(1));
    assert_eq!(roots.covers[0].options, [1]);
    assert!((roots.covers[0].cost - 2f64.sqrt()).abs() < 1e-9);

    let beside_a_huge_cost = Search::new(&problem).with_costs(&[1e9, 10.0 / 3.0]).unwrap();
    assert!((beside_a_huge_cost.cheapest(&Threads::new(1)).covers[0].cost - 10.0 / 3.0).abs() < 1e-6);
    assert_eq!(Search::new(&problem).with_costs(&[1e15, 0.5]).err(), Some(CoverError::CostRange));
}

#[test]
fn a_listing_ends_the_search_where_bounds_are_weak() {
    let mut random = Random::new(3, 0);
    let problem = queens(11);
    let costs: Vec<f64> = (0..121).map(|_| random.below(100) as f64).collect();
    let price = |solution: Vec<usize>| solution.iter().map(|&square| costs[square]).sum::<f64>();
    let mut prices: Vec<f64> = Search::new(&problem).solutions().map(price).collect();
    prices.sort_by(f64::total_cmp);
    let search = Search::new(&problem).with_costs(&costs).unwrap().with_limit(Some(500));
    let cheapest = search.cheapest(&Threads::new(2));
    assert!(cheapest.tally.methods().contains("bitset search"), "{:?}", cheapest.tally);
    assert_eq!(cheapest.covers.iter().map(|cover| cover.cost).collect::<Vec<_>>(), prices[..500]);
}
