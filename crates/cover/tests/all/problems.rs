//! Exact-cover problems with published counts.

use xdoku_cover::{Builder, Problem, Search, Tally, TextProblem, Threads};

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
