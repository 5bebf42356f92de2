//! Exact-cover problems with published counts.

use xdoku::cover::{Problem, TextProblem};

pub fn text(lines: impl IntoIterator<Item = String>) -> Problem {
    TextProblem::parse(lines.into_iter().collect::<Vec<_>>().join("\n").as_bytes()).unwrap().problem().clone()
}

pub fn queens(n: usize) -> Problem {
    text([queens_text(n)])
}

pub fn queens_text(n: usize) -> String {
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
