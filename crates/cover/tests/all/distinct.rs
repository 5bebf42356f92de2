//! Classes of solutions, against trying every renaming.

use std::collections::BTreeSet;

use xdoku_base::random::Random;
use xdoku_cover::{Builder, Problem, Search, Threads, TooSymmetric};

use crate::problems::{brute_force, dominoes, number, permutations, queens};

/// Items 0 to 3 are primary. Items 4 and 5 are secondary, and may have the colours 0 and 1.
type Entries = BTreeSet<(usize, Option<u32>)>;

/// One of the 24 × 2 × 4 renamings: of the primary items, of the secondary ones, and of the colours of each.
fn renamed(option: &Entries, renaming: usize) -> Entries {
    let mut primary = [0, 1, 2, 3];
    [(3, renaming / 8 % 4), (2, renaming / 32 % 3), (1, renaming / 96)]
        .into_iter()
        .for_each(|(a, b)| primary.swap(a, b));
    let entry = |&(item, colour): &(usize, Option<u32>)| match item {
        ..4 => (primary[item], None),
        _ => (item ^ (renaming & 1), colour.map(|colour| colour ^ (renaming >> (item - 3) & 1) as u32)),
    };
    option.iter().map(entry).collect()
}

fn listed(problem: &Problem) -> BTreeSet<Vec<usize>> {
    let mut solutions = BTreeSet::new();
    let keep = |solution: Option<&[usize]>| {
        assert!(solution.is_none_or(|solution| solutions.insert(solution.to_vec())));
        Ok::<_, TooSymmetric>(())
    };
    Search::new(problem).distinct().for_each(&Threads::new(2), keep).unwrap();
    solutions
}

fn counted(problem: &Problem) -> u128 {
    number(&Search::new(problem).distinct().tally(&Threads::new(2)).unwrap())
}

#[test]
fn the_classes_are_those_that_every_renaming_gives() {
    let mut random = Random::new(1, 0);
    let mut merged = 0;
    for round in 0..120 {
        // A few options, and their images under a renaming or two.
        let renamings = [random.below(192), random.below(192) * random.below(2)];
        let mut options: Vec<Entries> = Vec::new();
        for _ in 0..3 {
            let mut option: Entries = (0..=random.below(2)).map(|_| (random.below(4), None)).collect();
            for item in 4..6 {
                let colour = [None, Some(0), Some(1)][random.below(3)];
                option.extend((random.below(3) == 0).then_some((item, colour)));
            }
            let mut reached = vec![option];
            while let Some(option) = reached.pop().filter(|_| options.len() < 12) {
                if !options.contains(&option) {
                    reached.extend(renamings.map(|renaming| renamed(&option, renaming)));
                    options.push(option);
                }
            }
        }
        let mut builder = Builder::new();
        (0..4).for_each(|item| builder.primary_between(item, 1..=1 + u32::from(round % 3 == 0)).unwrap());
        (4..6).for_each(|item| builder.secondary(item).unwrap());
        options.iter().for_each(|option| _ = builder.coloured_option(option.iter().copied()).unwrap());
        let problem = builder.build();

        let images = |renaming| -> Option<Vec<usize>> {
            options
                .iter()
                .map(|option| options.iter().position(|other| *other == renamed(option, renaming)))
                .collect()
        };
        let symmetries: Vec<Vec<usize>> = (0..192).filter_map(images).collect();
        let least_image = |solution: &Vec<usize>| {
            let image =
                |images: &Vec<usize>| solution.iter().map(|&option| images[option]).collect::<BTreeSet<_>>();
            Vec::from_iter(symmetries.iter().map(image).min().unwrap())
        };
        let solutions = brute_force(&problem);
        let classes: BTreeSet<Vec<usize>> = solutions.iter().map(least_image).collect();
        assert_eq!(listed(&problem), classes, "{problem}");
        assert_eq!(counted(&problem), classes.len() as u128, "{problem}");
        merged += usize::from(classes.len() < solutions.len());
    }
    assert!(merged > 40, "{merged}");
}

#[test]
fn the_published_numbers_of_classes_come_out() {
    assert_eq!([8, 9, 10].map(|side| counted(&queens(side))), [12, 46, 92]);
    assert_eq!(listed(&queens(10)).len(), 92);
    assert_eq!([4, 6, 8, 10].map(|side| counted(&dominoes(side, side))), [9, 930, 1_629_189, 32_324_350_352]);
    assert_eq!(counted(&permutations(4)), 1);
    let limited = Search::new(&queens(8)).with_limit(Some(5)).distinct().tally(&Threads::new(1));
    assert_eq!(number(&limited.unwrap()), 5);
}

#[test]
fn a_group_that_is_too_large_is_refused_with_its_order() {
    let refusal = Search::new(&permutations(10)).distinct().tally(&Threads::new(1)).unwrap_err();
    assert_eq!(refusal.order.to_u128(), Some(2 * 3_628_800 * 3_628_800));
    assert!(refusal.is_exact);
}
