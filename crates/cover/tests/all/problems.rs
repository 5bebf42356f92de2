//! Exact-cover problems with published counts, and random ones.

use xdoku_base::random::Random;
use xdoku_cover::{Builder, Problem, Search, Tally, TextProblem, Threads, verify};

pub fn text(lines: impl IntoIterator<Item = String>) -> Problem {
    TextProblem::parse(lines.into_iter().collect::<Vec<_>>().join("\n").as_bytes()).unwrap().problem().clone()
}

pub fn queens(n: usize) -> Problem {
    text([queens_text(n)])
}

fn queens_text(n: usize) -> String {
    let names = |kind, count| (0..count).map(|i| format!("{kind}{i} ")).collect::<String>();
    let items = format!("{}{}| {}{}", names('r', n), names('c', n), names('a', 2 * n), names('b', 2 * n));
    let option = |i| format!("\nr{} c{} a{} b{}", i / n, i % n, i / n + i % n, n + i / n - i % n);
    std::iter::once(items).chain((0..n * n).map(option)).collect()
}

pub fn dominoes(rows: usize, columns: usize) -> Problem {
    let cells = 0..rows * columns;
    let across = cells.clone().filter(|cell| cell % columns > 0).map(|cell| format!("{} {cell}", cell - 1));
    let down = cells.clone().skip(columns).map(|cell| format!("{} {cell}", cell - columns));
    text(std::iter::once(cells.map(|cell| format!("{cell} ")).collect()).chain(across).chain(down))
}

/// Copies of n queens. Each of the `links` is an option of one more item, and puts a queen there in every copy.
pub fn copies_of_queens(copies: usize, n: usize, links: &[(usize, usize)]) -> Problem {
    let lines = |copy, (row, column)| {
        [(copy, 0, row), (copy, 1, column), (copy, 2, row + column), (copy, 3, n + row - column)]
    };
    let mut builder = Builder::new();
    for copy in 0..copies {
        (0..2 * n).for_each(|line| builder.primary((copy, line / n, line % n)).unwrap());
        (0..4 * n).for_each(|line| builder.secondary((copy, 2 + line % 2, line / 2)).unwrap());
        (0..n * n).for_each(|square| _ = builder.option(lines(copy, (square / n, square % n))).unwrap());
    }
    let link = (copies, 0, 0);
    links.first().into_iter().for_each(|_| builder.primary(link).unwrap());
    for &square in links {
        builder.option((0..copies).flat_map(|copy| lines(copy, square)).chain([link])).unwrap();
    }
    builder.build()
}

/// The permutations of `n` things. They have a deep symmetry, and a wide frontier.
pub fn permutations(n: usize) -> Problem {
    let items = (0..n).map(|line| format!("r{line} c{line} ")).collect();
    text(std::iter::once(items).chain((0..n * n).map(|i| format!("r{} c{}", i / n, i % n))))
}

/// The count of a tally, which must fit in 128 bits.
pub fn number(tally: &Tally) -> u128 {
    tally.count().to_u128().unwrap()
}

pub fn count(search: &Search, threads: usize) -> u128 {
    number(&search.tally(&Threads::new(threads)))
}

pub fn random_problem(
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
                least..=least.max(1) + if multiplicities { [0, 0, 1, 1, 1000][random.below(5)] } else { 0 },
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
                (item, [None, Some(0), Some(0), Some(7)][random.below(4)].filter(|_| item >= primary))
            }))
            .unwrap();
    }
    builder.build()
}

/// Every set of options that the checker takes, in order.
pub fn brute_force(problem: &Problem) -> Vec<Vec<usize>> {
    let options = problem.option_count();
    let subset = |set: usize| (0..options).filter(|option| set >> option & 1 == 1).collect::<Vec<_>>();
    let mut solutions: Vec<_> =
        (0..1 << options).map(subset).filter(|options| verify(problem, options).is_ok()).collect();
    solutions.sort();
    solutions
}

/// The colourings of a graph.
pub fn colourings(vertices: usize, edges: &[(usize, usize)], colours: usize) -> Problem {
    let mut builder = Builder::new();
    (0..vertices).for_each(|vertex| builder.primary((vertex, colours)).unwrap());
    (0..edges.len() * colours).for_each(|i| builder.secondary((i / colours, i % colours)).unwrap());
    for (vertex, colour) in (0..vertices * colours).map(|i| (i / colours, i % colours)) {
        let own = (0..edges.len()).filter(|&edge| edges[edge].0 == vertex || edges[edge].1 == vertex);
        builder.option(own.map(|edge| (edge, colour)).chain([(vertex, colours)])).unwrap();
    }
    builder.build()
}
