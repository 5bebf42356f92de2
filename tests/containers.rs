//! Parquet, NumPy, workbooks and archives, as other programs write them: see `containers/make.py`.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use crate::common::*;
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
        ("empty-edge.xlsx", "8 rows, 9 expected"),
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
        let (path, other) = (format!("tests/containers/odd/{name}"), flag.replace("--", "--against-"));
        for (set, kept) in [("train", 2), ("test", 0)] {
            let ran =
                xdoku(&["convert", "--distinct", flag, "test", &path, "--against", &path, &other, set], "");
            assert_eq!(ran.stdout.lines().count(), kept, "{name}: {}", ran.stderr);
            assert!(ran.stderr.contains("2 puzzles"), "{name}: {}", ran.stderr);
        }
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
    let mut harmless = 0;
    for path in readable() {
        let whole = fs::read(&path).unwrap();
        for _ in 0..40 {
            let (mut damaged, at) = (whole.clone(), 4 + random.below(whole.len() - 4));
            assert!(is_error(&read(&whole[..at])), "{path:?} cut at {at}");
            damaged[at] ^= 1 << random.below(8);
            let found = read(damaged);
            if !is_error(&found) {
                assert_eq!(found.len(), 5, "{path:?} damaged at {at}: {found:?}");
                harmless += 1;
            }
        }
    }
    assert!(harmless > 20, "only {harmless} damaged files were read to their end");
}

/// Runs a command into a file with this name. Returns the file's bytes.
fn written(arguments: &[&str], input: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let ran = xdoku(&[arguments, &["-o", path.to_str().unwrap()]].concat(), input);
    fs::read(path).unwrap_or_else(|_| panic!("{}", ran.stderr))
}

fn as_json_lines(bytes: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    xdoku(&["convert", "--format", "jsonl", file.path().to_str().unwrap()], "").stdout
}

#[test]
fn parquet_keeps_every_value() {
    let typed = "tests/containers/read/typed.parquet";
    let copy = written(&["convert", typed], "", "copy.parquet");
    let (back, original) = (as_json_lines(&copy), as_json_lines(&fs::read(in_repository(typed)).unwrap()));
    assert_eq!(back, original);

    let record = |fields: &str| format!("{{\"puzzle\":\"{PUZZLE}\",{fields}}}\n");
    let input = record(r#""n":1,"mixed":1,"long":0.1,"words":["a,\"]"]"#).repeat(3000)
        + &record(r#""n":2,"mixed":"x","long":123456789012345678901,"words":[]"#);
    let back = as_json_lines(&written(&["convert"], &input, "late.parquet"));
    assert!(back.lines().next().unwrap().ends_with(r#""n":1,"mixed":1,"long":0.1,"words":["a,\"]"]}"#));
    assert!(back.ends_with("\"n\":2,\"mixed\":\"x\",\"long\":123456789012345678901,\"words\":[]}\n"));
}

#[test]
fn arrays_have_a_row_for_each_record() {
    let input = format!("{}\n{PUZZLE}\n{PUZZLE}\n", &PUZZLE[1..]);
    assert_eq!(read(written(&["solve"], &input, "a.npy")), [&".".repeat(81), SOLUTION, SOLUTION]);
    let puzzles = read(written(&["unique"], &input, "a.npy"));
    assert!(puzzles[0].starts_with("1: ") && puzzles[1..] == [PUZZLE; 2], "{puzzles:?}");
    let both = as_json_lines(&written(&["unique"], PUZZLE, "a.npz"));
    assert!(both.contains(PUZZLE) && both.contains(r#""solutions":[[9,5,2,6,8,4,3,7,1],"#), "{both}");
}

#[test]
fn binary_output_reads_back_and_is_the_same_for_any_number_of_threads() {
    let input = (bundled("easy.txt", 2000).join("\n") + "\n").repeat(3);
    for name in ["a.parquet", "a.npy", "a.npz"] {
        let one = written(&["convert", "-j", "1"], &input, name);
        assert!(one == written(&["convert", "-j", "3"], &input, name), "{name}");
        assert!(read(one).iter().eq(input.lines()), "{name}");
        let small = ["generate", "-n", "16", "--size", "4", "--seed", "1"];
        assert!(read(written(&small, "", name)).iter().eq(xdoku(&small, "").stdout.lines()), "{name}");
    }
}

#[test]
fn no_file_gets_a_binary_extension_or_shard_that_it_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.parquet");
    for arguments in [
        &["solve", PUZZLE, "--format", "csv"][..],
        &["solve", PUZZLE, "--shard", "1/2"],
        &["cover", "data/queens-8.dlx"],
    ] {
        let ran = xdoku(&[arguments, &["-o", path.to_str().unwrap()]].concat(), "");
        assert!(ran.status == 2 && !path.exists(), "{arguments:?}: {}", ran.stderr);
    }
}
