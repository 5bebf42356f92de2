//! Prints exact-cover problems for timing, in Knuth's text: solid packings, designs, and sequences with colours.
//!
//! `cargo run --example cover_problems` lists them. With a name it prints that one. With `thinned` after the name, one
//! option in 25 is left out, which leaves little or no symmetry.

use std::collections::BTreeSet;

/// The words of each option. Items whose names start with `x` are secondary.
type Options = Vec<Vec<String>>;
type Maker = fn() -> Options;

const PENTOMINOES: [&str; 12] = [
    ".##/##./.#.",
    "#####",
    "####/#...",
    "###./..##",
    "###/##.",
    "###/.#./.#.",
    "#.#/###",
    "#../#../###",
    "#../##./.##",
    ".#./###/.#.",
    "####/.#..",
    "##./.#./.##",
];

const PROBLEMS: [(&str, Maker); 8] = [
    ("pentominoes-2x3x10", || packing(&PENTOMINOES, [2, 3, 10])),
    ("t-tetrominoes-4x4x5", || packing(&["###/.#."], [4, 4, 5])),
    ("steiner-triples-13", || triples(13)),
    ("transversals-13", || transversals(13)),
    ("skolem-12", || skolem(12)),
    ("all-interval-10", || all_interval(10)),
    ("costas-9", || costas(9)),
    ("de-bruijn-3-3", || de_bruijn(3, 3)),
];

fn pairs(n: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    (0..n * n).map(move |both| (both / n, both % n))
}

/// Flat pieces in a box. Several pieces are each used once, and a lone one any number of times.
fn packing(pieces: &[&str], sides: [i32; 3]) -> Options {
    let mut options = BTreeSet::new();
    for (piece, picture) in pieces.iter().enumerate() {
        let rows = (0..).zip(picture.split('/'));
        let squares: Vec<[i32; 2]> = rows
            .flat_map(|(r, row)| {
                (0..).zip(row.chars()).filter(|&(_, mark)| mark == '#').map(move |(c, _)| [r, c])
            })
            .collect();
        let turns =
            pairs(3).filter(|(a, b)| a != b).flat_map(|axes| pairs(2).map(move |signs| (axes, signs)));
        for ((a, b), (flip_a, flip_b)) in turns {
            for place in 0..(sides[0] + 8) * (sides[1] + 8) * (sides[2] + 8) {
                let origin = [
                    place % (sides[0] + 8),
                    place / (sides[0] + 8) % (sides[1] + 8),
                    place / (sides[0] + 8) / (sides[1] + 8),
                ];
                let cube = |&[r, c]: &[i32; 2]| {
                    let mut cube = origin.map(|coordinate| coordinate - 4);
                    cube[a as usize] += r * (1 - 2 * flip_a);
                    cube[b as usize] += c * (1 - 2 * flip_b);
                    (0..3)
                        .all(|axis| (0..sides[axis]).contains(&cube[axis]))
                        .then(|| format!("{}.{}.{}", cube[2], cube[1], cube[0]))
                };
                if let Some(cubes) = squares.iter().map(cube).collect::<Option<BTreeSet<_>>>() {
                    options.insert(
                        cubes.into_iter().chain((pieces.len() > 1).then(|| format!("p{piece}"))).collect(),
                    );
                }
            }
        }
    }
    options.into_iter().collect()
}

/// The Steiner triple systems that have the triples 0 1 2, 0 3 4 and so on.
fn triples(points: i32) -> Options {
    let is_free = |a: i32, b: i32| a > 0 && (a % 2 == 0 || b != a + 1);
    let all = pairs(points).flat_map(|(a, b)| (0..points).map(move |c| (a, b, c)));
    all.filter(|&(a, b, c)| a < b && b < c && is_free(a, b) && is_free(b, c))
        .map(|(a, b, c)| vec![format!("{a}.{b}"), format!("{a}.{c}"), format!("{b}.{c}")])
        .collect()
}

/// Those of the cyclic Latin square.
fn transversals(n: i32) -> Options {
    pairs(n).map(|(r, c)| vec![format!("r{r}"), format!("c{c}"), format!("v{}", (r + c) % n)]).collect()
}

/// Two of each number k, k places apart.
fn skolem(n: i32) -> Options {
    let places = pairs(2 * n).filter(|&(k, place)| (1..=n).contains(&k) && place + k < 2 * n);
    places.map(|(k, place)| vec![format!("k{k}"), format!("p{place}"), format!("p{}", place + k)]).collect()
}

/// The secondary item `x{place}` has the value in that place as its colour.
fn permutation(n: i32) -> impl Iterator<Item = Vec<String>> {
    pairs(n).map(|(place, value)| vec![format!("p{place}"), format!("v{value}"), format!("x{place}:{value}")])
}

/// Permutations whose neighbours differ by every amount.
fn all_interval(n: i32) -> Options {
    let step = move |i| {
        let option = move |(a, b): (i32, i32)| {
            vec![
                format!("g{i}"),
                format!("d{}", a.abs_diff(b)),
                format!("x{i}:{a}"),
                format!("x{}:{b}", i + 1),
            ]
        };
        pairs(n).filter(|(a, b)| a != b).map(option)
    };
    permutation(n).chain((0..n - 1).flat_map(step)).collect()
}

/// Permutations in which no two pairs of places at one distance have the same difference.
fn costas(n: i32) -> Options {
    let pair = move |(i, j): (i32, i32)| {
        let option = move |(a, b): (i32, i32)| {
            vec![
                format!("g{i}.{j}"),
                format!("xd{}.{}", j - i, a - b),
                format!("x{i}:{a}"),
                format!("x{j}:{b}"),
            ]
        };
        pairs(n).filter(|(a, b)| a != b).map(option)
    };
    permutation(n).chain(pairs(n).filter(|(i, j)| i < j).flat_map(pair)).collect()
}

/// Cycles that hold every word of this length once, and start with zeros.
fn de_bruijn(letters: i32, length: u32) -> Options {
    let words = letters.pow(length);
    let option = |(place, word): (i32, i32)| {
        let spelled = (0..length)
            .map(|at| format!("x{}:{}", (place + at as i32) % words, word / letters.pow(at) % letters));
        [format!("p{place}"), format!("w{word}")].into_iter().chain(spelled).collect()
    };
    pairs(words).filter(|&(place, word)| (place == 0) == (word == 0)).map(option).collect()
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((_, make)) =
        PROBLEMS.iter().find(|(name, _)| arguments.first().is_some_and(|given| given == name))
    else {
        PROBLEMS.iter().for_each(|(name, _)| println!("{name}"));
        return;
    };
    let mut options = make();
    let names: BTreeSet<String> =
        options.iter().flatten().filter_map(|word| word.split(':').next()).map(String::from).collect();
    if arguments.get(1).is_some_and(|word| word == "thinned") {
        let mut state = 1u64;
        options.retain(|_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            !(state >> 33).is_multiple_of(25)
        });
    }
    let (secondary, primary): (Vec<String>, Vec<String>) =
        names.into_iter().partition(|name| name.starts_with('x'));
    println!("{} | {}", primary.join(" "), secondary.join(" "));
    options.iter().for_each(|option| println!("{}", option.join(" ")));
}
