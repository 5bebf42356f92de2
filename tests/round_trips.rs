//! The laws of reading at every size: what the command writes is read back as the same records, however many they are.

use xdoku::format::{ReadOptions, Reader};
use xdoku::{Shape, Symbols};

use crate::common::*;

const SIDES: [usize; 10] = [4, 6, 8, 9, 10, 12, 16, 25, 36, 49];
const FORMATS: [&str; 10] =
    ["line", "grid", "matrix", "csv", "tsv", "jsonl", "json", "parquet", "npy", "npz"];
/// So many cells keep a case quick.
const MAX_CELLS: usize = 33_000;

/// A solution with its digits shuffled, half of whose cells are then made blank. Its first row keeps every digit.
fn random_puzzle(side: usize, random: &mut Random) -> String {
    let shape = Shape::with_side(side).unwrap();
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    (1..side).for_each(|last| digits.swap(last, random.below(last + 1)));
    let cell = |index: usize| {
        let row = index / side;
        let shift = row % shape.block_rows() * shape.block_columns() + row / shape.block_rows();
        let is_given = row == 0 || (index + 1 < side * side && random.below(2) == 0);
        Symbols::default().symbol(if is_given { digits[(index + shift) % side] } else { 0 })
    };
    (0..side * side).map(cell).collect()
}

fn converted(lines: &[String], format: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("written");
    let ran = xdoku(&["convert", "-q", "--format", format, "-o", path.to_str().unwrap()], lines.join("\n"));
    std::fs::read(path).unwrap_or_else(|_| panic!("{format}: {}", ran.stderr))
}

/// Counts at which the boards' cells make up a square or a larger board, and a few others.
fn counts(side: usize) -> Vec<usize> {
    let area = side * side;
    let mut counts = vec![1, 2, 3, side, area, 2 * area, area + 1, 300, 2000];
    counts.retain(|&count| count <= 2000 && count * area <= MAX_CELLS);
    counts
}

#[test]
fn every_format_reads_back_at_every_size_and_length() {
    let mut random = Random::new(24);
    for side in SIDES {
        for (place, format) in FORMATS.into_iter().enumerate() {
            let counts = counts(side);
            let count = counts[(place + side) % counts.len()];
            let puzzles: Vec<String> = (0..count).map(|_| random_puzzle(side, &mut random)).collect();
            let written = converted(&puzzles, format);
            let found = read(written.clone());
            assert!(
                found == puzzles,
                "{count} of side {side} as {format}: {} records, {:?}",
                found.len(),
                found[0]
            );
            let counted = Reader::from_bytes(written, &ReadOptions::default()).and_then(Reader::count);
            assert_eq!(counted, Ok(count as u64), "side {side} as {format}");
        }
    }
}

#[test]
fn a_malformed_record_keeps_its_place_in_every_format() {
    let mut random = Random::new(25);
    for format in FORMATS {
        for side in [4, 9, 16] {
            let mut lines: Vec<String> = (0..5).map(|_| random_puzzle(side, &mut random)).collect();
            let damaged = random.below(lines.len());
            lines[damaged].pop();
            let found = read(converted(&lines, format));
            assert_eq!(found.len(), lines.len(), "side {side} as {format}: {found:?}");
            for (place, (found, line)) in found.iter().zip(&lines).enumerate() {
                assert_eq!(found.contains(": "), place == damaged, "side {side} as {format}: {found}");
                assert!(place == damaged || found == line, "side {side} as {format}: {found}");
            }
        }
    }
}

#[test]
fn a_stretch_of_the_records_is_the_same_as_in_the_whole() {
    let mut random = Random::new(26);
    let puzzles = bundled("medium.txt", 2000);
    for format in FORMATS {
        let written = converted(&puzzles, format);
        for _ in 0..2 {
            let start = random.below(puzzles.len());
            let end = start + random.below(puzzles.len() - start + 1);
            let reader = Reader::from_bytes(written.clone(), &ReadOptions::default());
            let found = read_all(reader.map(|reader| reader.keeping_only(start as u64..end as u64)));
            assert!(found == puzzles[start..end], "{start}..{end} as {format}: {} records", found.len());
        }
    }
}

#[test]
fn pencil_marks_read_back_at_every_size() {
    let mut random = Random::new(27);
    for side in [4, 6, 8, 9, 12] {
        let puzzle = random_puzzle(side, &mut random);
        let marks = xdoku(&["marks", "-q"], puzzle.clone()).stdout;
        assert_eq!(marks.trim().len(), side.pow(3));
        assert_eq!(
            xdoku(&["solve", "-q"], marks).stdout,
            xdoku(&["solve", "-q"], puzzle).stdout,
            "side {side}"
        );
    }
}
