//! Packs the twelve pentominoes into a rectangle of 6×10: `cargo run --example pentominoes`.

use std::collections::BTreeSet;

use xdoku_cover::{Builder, Search, verify};

const ROWS: i32 = 6;
const COLUMNS: i32 = 10;
const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#"),
    ('N', "###/..##"),
    ('P', "###/##"),
    ('T', "###/.#/.#"),
    ('U', "#.#/###"),
    ('V', "#/#/###"),
    ('W', "#/##/.##"),
    ('X', ".#/###/.#"),
    ('Y', "####/.#"),
    ('Z', "##/.#/.##"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Square(i32, i32),
}

/// The distinct turns and mirror images of a piece, each relative to its first square.
fn orientations(picture: &str) -> BTreeSet<Vec<(i32, i32)>> {
    let rows = picture.split('/').zip(0..);
    let mut squares: Vec<(i32, i32)> =
        rows.flat_map(|(row, r)| row.match_indices('#').map(move |(c, _)| (r, c as i32))).collect();
    let next = |turn| {
        squares = squares.iter().map(|&(r, c)| if turn == 4 { (c, r) } else { (c, -r) }).collect();
        squares.sort_unstable();
        squares.iter().map(|&(r, c)| (r - squares[0].0, c - squares[0].1)).collect()
    };
    (0..8).map(next).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Vec<(i32, i32)> = (0..ROWS).flat_map(|r| (0..COLUMNS).map(move |c| (r, c))).collect();
    let mut builder = Builder::new();
    let mut placements = Vec::new();
    board.iter().try_for_each(|&(r, c)| builder.primary(Item::Square(r, c)))?;
    for (name, picture) in PIECES {
        builder.primary(Item::Piece(name))?;
        for shape in orientations(picture) {
            let moved = board
                .iter()
                .map(|(top, left)| shape.iter().map(|(r, c)| (top + r, left + c)).collect::<Vec<_>>());
            for squares in moved.filter(|squares| squares.iter().all(|square| board.contains(square))) {
                builder
                    .option(squares.iter().map(|&(r, c)| Item::Square(r, c)).chain([Item::Piece(name)]))?;
                placements.push((name, squares));
            }
        }
    }
    let problem = builder.build();
    let solution = Search::new(&problem).solutions().next().ok_or("no solution")?;
    verify(&problem, &solution)?;

    let mut picture = [[' '; COLUMNS as usize]; ROWS as usize];
    for (name, squares) in solution.into_iter().map(|option| &placements[option]) {
        squares.iter().for_each(|&(r, c)| picture[r as usize][c as usize] = *name);
    }
    picture.iter().for_each(|row| println!("{}", row.map(String::from).join(" ")));
    Ok(())
}
