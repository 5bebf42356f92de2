//! Places queens so that none attacks another: `cargo run --example queens -- 8`.

use xdoku_cover::{Builder, Search, Threads};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size: usize = std::env::args().nth(1).map_or(Ok(8), |size| size.parse())?;
    let mut builder = Builder::new();
    for i in 0..size {
        builder.primary(Line::Rank(i))?;
        builder.primary(Line::File(i))?;
    }
    // A diagonal may stay empty.
    for i in 0..2 * size {
        builder.secondary(Line::Rising(i))?;
        builder.secondary(Line::Falling(i))?;
    }
    for rank in 0..size {
        for file in 0..size {
            builder.option([
                Line::Rank(rank),
                Line::File(file),
                Line::Rising(rank + file),
                Line::Falling(size + rank - file),
            ])?;
        }
    }
    let problem = builder.build();
    let search = Search::new(&problem);

    // Options are numbered as they were added, so each is its square.
    for square in search.solutions().next().unwrap_or_default() {
        println!("{}Q{}", ". ".repeat(square % size), " .".repeat(size - 1 - square % size));
    }
    println!("{} solutions", search.tally(&Threads::default()).count());
    Ok(())
}
