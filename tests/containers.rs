//! Parquet, NumPy, workbooks and archives, as other programs write them: see `containers/make.py`.
#![cfg(all(feature = "cli", feature = "containers"))]

mod common;

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use common::*;
use xdoku::format::{ReadOptions, Reader};

fn fixture(name: &str) -> PathBuf {
    in_repository("tests/containers").join(name)
}

/// Files that each hold the first five puzzles of `easy.txt`.
fn readable() -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(fixture("read")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() > 10);
    paths
}

#[test]
fn files_pipes_and_compressed_copies_read_alike_with_and_without_fields() {
    for (path, keep_fields) in readable().iter().flat_map(|path| [(path, false), (path, true)]) {
        let (mut options, bytes) = (ReadOptions::default(), fs::read(path).unwrap());
        options.keep_fields = keep_fields;
        let compressed = Reader::from_bytes(zstd::encode_all(&bytes[..], 1).unwrap(), &options);
        for reader in [Reader::open(path, &options), Reader::new(Cursor::new(bytes), &options), compressed] {
            assert_eq!(read_all(reader), bundled("easy.txt", 5), "{path:?}");
        }
    }
}

#[test]
fn what_is_not_read_is_named_by_its_cause() {
    for (name, cause) in [
        ("brotli.parquet", "Brotli"),
        ("gaps.parquet", "2: the puzzle is missing"),
        ("gaps.parquet", "3: 80 cells"),
        ("number.xlsx", "a spreadsheet destroyed the puzzle's digits"),
        ("objects.npy", "pickled Python objects"),
        ("one-hot.npy", "one-hot"),
        ("splits.npz", "differ in length"),
        ("splits.xlsx", "(train, test): choose one with --member"),
        ("splits.zip", "(train, test): choose one with --member"),
    ] {
        let ran = xdoku(&["convert", &format!("tests/containers/odd/{name}")], "");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{name}: {}", ran.stderr);
    }
    for path in readable() {
        let ran = xdoku(&["unique", "--only", "unique", "--format", "same", path.to_str().unwrap()], "");
        assert!(ran.status == 2 && ran.stderr.contains("byte for byte"), "{path:?}: {}", ran.stderr);
    }
}

#[test]
fn one_board_or_one_of_several_sets_is_read() {
    assert_eq!(read(fs::read(fixture("odd/one.npy")).unwrap()), bundled("easy.txt", 1));
    for (name, flag) in [("splits.npz", "--column"), ("splits.xlsx", "--sheet"), ("splits.zip", "--member")] {
        let ran = xdoku(&["convert", flag, "test", &format!("tests/containers/odd/{name}")], "");
        assert_eq!(ran.stdout.lines().collect::<Vec<_>>(), bundled("easy.txt", 5)[3..], "{name}");
    }
}

#[test]
fn every_column_of_parquet_is_carried() {
    let ran = xdoku(&["convert", "--format", "jsonl", "tests/containers/read/typed.parquet"], "");
    let first = concat!(
        r#""small":-3,"large":18446744073709551615,"rating":0.1,"seen":true,"day":"2024-02-29","#,
        r#""clock":"01:02:03","moment":"1969-01-02T03:04:05.678Z","price":-0.05,"tags":["a",null],"#,
        r#""steps":[[1,2],[],null],"about":{"by":"é","marks":[1]},"note":""}"#,
    );
    assert!(ran.stdout.lines().next().unwrap().ends_with(first), "{}", ran.stdout);
    assert!(ran.stdout.contains(r#""tags":[],"steps":null,"about":null,"note":null}"#));
}

#[test]
fn a_cut_file_is_an_error_and_a_damaged_one_loses_no_record_in_silence() {
    let mut random = Random::new(1);
    let is_error = |found: &[String]| found.last().is_some_and(|last| last.starts_with("error"));
    for path in readable() {
        let whole = fs::read(&path).unwrap();
        for _ in 0..40 {
            let (mut damaged, at) = (whole.clone(), 4 + random.below(whole.len() - 4));
            assert!(is_error(&read(&whole[..at])), "{path:?} cut at {at}");
            damaged[at] ^= 1 << random.below(8);
            let found = read(damaged);
            assert!(is_error(&found) || found.len() == 5, "{path:?} damaged at {at}: {found:?}");
        }
    }
}
