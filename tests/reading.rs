//! Layouts that must be read, damage that must be reported, and the limits.

use std::fs;
use std::io::{Read, Write};

use crate::common::*;
use xdoku::format::{InputFormat, ReadOptions, Reader};

fn files(folder: &str) -> Vec<std::path::PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths
        .retain(|path| path.extension().is_some_and(|extension| extension != "expect" && extension != "tsv"));
    paths.sort();
    paths
}

/// A stream that gives one byte at a time.
struct Trickle(std::io::Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[test]
fn every_sample_layout_is_read_from_a_file_and_from_a_slow_stream() {
    for path in files("tests/forms/accept") {
        let stem = path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        let expected = fs::read_to_string(path.with_file_name(format!("{stem}.expect"))).unwrap();
        let (expected, mut options): (Vec<&str>, _) = (expected.lines().collect(), ReadOptions::default());
        assert_eq!(read_all(Reader::open(&path, &options)), expected, "{stem}");
        options.keep_fields = true;
        assert_eq!(
            read_all(Reader::new(Trickle(std::io::Cursor::new(fs::read(&path).unwrap())), &options)),
            expected,
            "{stem}"
        );
    }
}

#[test]
fn every_damaged_sample_names_its_line_and_keeps_its_neighbours() {
    let manifest = fs::read_to_string(in_repository("tests/forms/refuse/MANIFEST.tsv")).unwrap();
    for row in manifest.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let found = read(fs::read(in_repository("tests/forms/refuse").join(row[0])).unwrap());
        let (faults, intact): (Vec<_>, Vec<_>) = found.iter().partition(|record| record.contains(':'));
        assert!(
            faults[0].trim_start_matches("error ").starts_with(&format!("{}: ", row[1])),
            "{}: {faults:?}",
            row[0]
        );
        assert_eq!(intact.len().to_string(), row[3], "{}", row[0]);
    }
}

/// A puzzle's rows, with its cells written by `cell` and joined by `between`.
fn rows(puzzle: &str, between: &str, cell: impl Fn(char) -> String) -> Vec<String> {
    let side = puzzle.len().isqrt();
    (0..side)
        .map(|r| puzzle[r * side..][..side].chars().map(&cell).collect::<Vec<_>>().join(between))
        .collect()
}

fn blank_as(blank: &str) -> impl Fn(char) -> String {
    move |c| if c == '.' { blank.into() } else { c.into() }
}

/// Ways to write a file of puzzles: what comes first, each puzzle by its number, and what comes last.
type Layout = (&'static str, String, Box<dyn Fn(usize, &str) -> String>, &'static str);

fn layouts() -> Vec<Layout> {
    fn layout(
        name: &'static str,
        head: &str,
        record: impl Fn(usize, &str) -> String + 'static,
        foot: &'static str,
    ) -> Layout {
        (name, head.into(), Box::new(record), foot)
    }
    let flat = |p: &str, between: &str, blank: &str| rows(p, between, blank_as(blank)).join(between);
    let plain = |p: &str| rows(p, "", blank_as("."));
    let list = |p: &str| format!("[[{}]]", rows(p, ", ", blank_as("0")).join("], ["));
    let cell_names: String = (0..81).map(|i| format!(",c{i}")).collect();
    let cell_numbers: String = (0..81).map(|i| format!(",{i}")).collect();
    vec![
        layout("numbered lines", "", |n, p| format!("{n}. {p}\n"), ""),
        layout("titled lines", "", |n, p| format!("Puzzle {n}\n{p}\n\n"), ""),
        layout("bracketed title", "[Puzzles]\n", |_, p| format!("{p}\n"), ""),
        layout("bracketed ids", "", |n, p| format!("[{n}] {p}\n"), ""),
        layout("number signs", "", |n, p| format!("Puzzle #{n}: {p}\n"), ""),
        layout("elements", "", |_, p| format!("<p>{p}</p>\n"), ""),
        layout(
            "underscore grids",
            "",
            |_, p| format!("|_______|\n{}\n\n", rows(p, " ", blank_as("_")).join("\n")),
            "",
        ),
        layout(
            "json with ids",
            &format!(
                "{{\"id\": {:?}, \"tags\": [\"easy\", \"hard\"], \"puzzle\": [",
                (0..81).collect::<Vec<_>>()
            ),
            |_, p| format!("\"{p}\","),
            "]}",
        ),
        layout("x for blank", "", |_, p| p.replace('.', "x") + "\n", ""),
        layout("rows on a line", "", move |_, p| plain(p).join(" ") + "\n", ""),
        layout("slashes", "", move |n, p| format!("{} puzzle{n}\n", plain(p).join("/")), ""),
        layout("spaced cells", "", move |_, p| flat(p, " ", "0") + "\n", ""),
        layout("quoted lines", "", |_, p| format!("\"{p}\",\n"), ""),
        layout("one column", "puzzle\n", |_, p| format!("{p}\n"), ""),
        layout(
            "title rows",
            "My puzzles,,\nexported today,,\n,,\nid,Sudoku,level\n",
            |n, p| format!("{n},{p},easy\n"),
            ",,\n",
        ),
        layout("unknown names", "sep=;\nNr;Lösung;Rätsel\n", |n, p| format!("{n};{SOLUTION};{p}\r\n"), ""),
        layout("hash column", "#,puzzle\n", |n, p| format!("{n},{p}\n"), ""),
        layout("markdown", "| id | puzzle |\n|---|---|\n", |n, p| format!("| {n} | `{p}` |\n"), ""),
        layout(
            "excel text",
            "puzzle,note\n",
            |_, p| format!("\"=\"\"{}\"\"\",a = (b)\n", p.replace('.', "0")),
            "",
        ),
        layout("list in a field", "id,board\n", move |n, p| format!("{n},\"{}\"\n", list(p)), ""),
        layout("grid in a field", "board,id\n", move |n, p| format!("\"{}\",{n}\n", plain(p).join("\n")), ""),
        layout(
            "cell columns",
            &format!("id{cell_names}\n"),
            move |n, p| format!("{n},{}\n", flat(p, ",", "0")),
            "",
        ),
        layout(
            "pandas cells",
            &format!("{cell_numbers}\n"),
            move |n, p| format!("{n},{}\n", flat(p, ",", "")),
            "",
        ),
        layout(
            "cells and solution",
            "",
            move |_, p| format!("{},{}\n", flat(p, ",", "0"), flat(SOLUTION, ",", "0")),
            "",
        ),
        layout("empty cells", "", move |_, p| flat(p, ";", "") + "\n", ""),
        layout("unparted grids", "", move |_, p| plain(p).join("\n") + "\n", ""),
        layout("hyphen grids", "", |_, p| rows(p, "", blank_as("-")).join("\n") + "\n\n", ""),
        layout(
            "banded grids",
            "",
            move |_, p| plain(p).chunks(3).map(|band| band.join("\n") + "\n\n").collect(),
            "",
        ),
        layout(
            "tabbed grids",
            "",
            |n, p| format!("No. {n}\n{}\n", rows(p, "\t", blank_as("")).join("\n")),
            "",
        ),
        layout("sized grids", "", |_, p| format!("9\n{}\n", rows(p, " ", blank_as("-1")).join("\n")), ""),
        layout(
            "savetxt",
            "",
            |_, p| rows(p, " ", |c| format!("{}.000000e+00", blank_as("0")(c))).join("\n") + "\n",
            "",
        ),
        layout(
            "rows as lists",
            "",
            |_, p| format!("[{}]\n\n", rows(p, ", ", blank_as("0")).join("]\n[")),
            "",
        ),
        layout(
            "spaces for blanks",
            "",
            |_, p| format!("+---+\n| {} |\n+---+\n", rows(p, " | ", blank_as(" ")).join(" |\n+---+\n| ")),
            "",
        ),
        layout(
            "labelled grids",
            "",
            |_, p| {
                let labelled = rows(p, " ", blank_as("."))
                    .into_iter()
                    .zip('A'..)
                    .map(|(row, label)| format!("{label} | {row}\n"));
                format!("    1 2 3 4 5 6 7 8 9\n{}\n", labelled.collect::<String>())
            },
            "",
        ),
        layout("list a line", "", move |_, p| list(p) + "\n", ""),
        layout("json strings", "[", |_, p| format!("\"{p}\","), "]"),
        layout(
            "json records",
            "{\"version\": 2, \"data\": [\n",
            move |n, p| format!("  {{\n  \"id\": {n},\n  \"grid\": {}\n  }},\n", list(p)),
            "]}",
        ),
        layout(
            "json columns",
            "{\"puzzles\": [",
            move |_, p| format!("[{}],", flat(p, ",", "null")),
            "], \"source\": \"x\"}",
        ),
        layout("named boards", "{", move |n, p| format!("'day {n}': {},\n", list(p)), "}"),
        layout("tuples", "data = [\n", |n, p| format!("    ({n}, '{p}'),  # it's fine\n"), "]\n"),
        layout("numpy", "", |_, p| format!("[[{}]]\n", rows(p, " ", blank_as("0")).join("]\n [")), ""),
        layout(
            "numpy code",
            "import numpy as np\nboards = np.array([\n",
            move |_, p| list(p) + ",\n",
            "], dtype=int)\n",
        ),
        layout(
            "c",
            "int grids[][9][9] = {\n",
            |_, p| format!("{{{{{}}}}},\n", rows(p, ", ", blank_as("0")).join("},\n{")),
            "};\n",
        ),
    ]
}

fn write(layout: &Layout, puzzles: &[String]) -> String {
    format!(
        "{}{}{}",
        layout.1,
        puzzles.iter().enumerate().map(|(n, puzzle)| layout.2(n, puzzle)).collect::<String>(),
        layout.3
    )
}

#[test]
fn layouts_beyond_the_samples_are_read_at_any_length() {
    let mut misread = Vec::new();
    for layout in layouts() {
        for count in [1, 3, if layout.0.len() % 4 == 0 { 450 } else { 40 }] {
            let (puzzles, mut options) = (bundled("medium.txt", count), ReadOptions::default());
            options.keep_fields = count == 3;
            let found = read_all(Reader::from_bytes(write(&layout, &puzzles), &options));
            if found != puzzles {
                let first = found.iter().zip(&puzzles).find(|(a, b)| a != b);
                misread.push(format!("{} ×{count}: {} records, {first:?}", layout.0, found.len()));
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn a_letter_in_one_record_is_reported_and_disturbs_no_other() {
    let mut misread = Vec::new();
    for layout in layouts() {
        for damaged in [0, 2, 4] {
            let mut puzzles = bundled("medium.txt", 5);
            puzzles[damaged].replace_range(40..41, "Q");
            let found = read(write(&layout, &puzzles));
            let is_right = |(index, record): (usize, &String)| {
                if index == damaged { record.contains(':') } else { *record == puzzles[index] }
            };
            if found.len() != 5 || !found.iter().enumerate().all(is_right) {
                misread.push(format!("{} at {damaged}: {found:?}", layout.0));
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let puzzles = bundled("medium.txt", 300);
    let text = format!("# café\n{}\n", puzzles.join("\n"));
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        utf16(&marked, u16::to_be_bytes),
        utf16(&marked, u16::to_le_bytes),
        text.chars().map(|c| c as u8).collect(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        zstd::encode_all(&gzip(marked.as_bytes())[..], 0).unwrap(),
    ] {
        assert_eq!(read(bytes), puzzles);
    }
}

#[test]
fn a_field_that_is_not_utf8_is_carried_only_if_its_encoding_is_named() {
    let file = [format!("puzzle,note\n{PUZZLE},").as_bytes(), b"caf\xE9 \x80\n"].concat();
    assert_eq!(xdoku(&["unique", "-q"], file.clone()).status, 0);
    let unnamed = xdoku(&["convert", "--format", "csv"], file.clone());
    assert_eq!(unnamed.status, 2);
    assert!(unnamed.stderr.contains("<stdin>:2: a field is not UTF-8"), "{}", unnamed.stderr);
    let named = xdoku(&["convert", "--format", "csv", "--encoding", "windows-1252"], file);
    assert!(named.stdout.ends_with(",café €\n"), "{}", named.stdout);
}

#[test]
fn an_overlong_line_costs_one_record() {
    let long = "a".repeat(1_200_000);
    for (head, record) in [
        ("", PUZZLE.into()),
        ("id,puzzle\n", format!("1,{PUZZLE}")),
        ("", format!("{{\"puzzle\": \"{PUZZLE}\"}}")),
    ] {
        let found = read(format!("{head}{record}\n{long}\r\n{record}\n"));
        assert_eq!([&found[0], &found[2]], [PUZZLE; 2]);
        assert!(found[1].ends_with("longer than the limit of 1 MiB"), "{}", found[1]);
        assert_eq!(found.len(), 3);
    }
}

#[test]
fn a_document_of_another_shape_asks_for_the_path_to_its_puzzles() {
    let [a, b] = <[String; 2]>::try_from(bundled("easy.txt", 2)).unwrap();
    let document =
        serde_json::json!({"sets": {"train": [{"start": a}], "test": [{"start": b}, {"start": a}]}})
            .to_string();
    assert_eq!(read(document.clone()), ["error 1: the keys train and test each hold puzzles"]);
    let mut options = ReadOptions::default();
    options.column = Some("sets.test".into());
    assert_eq!(read_all(Reader::from_bytes(document, &options)), [b, a]);
    let program = format!("a = [\"{PUZZLE}\"]\nb = [\"{PUZZLE}\"]\n");
    assert_eq!(
        read(program),
        ["error 2: a second value in the program has boards: put them all in one list"]
    );
}

#[test]
fn a_column_for_each_cell_is_read_only_in_order_and_an_empty_row_is_no_board() {
    let cells = PUZZLE.chars().map(blank_as("0")).collect::<Vec<_>>().join(",");
    let mut names: Vec<String> = (0..81).map(|cell| format!("c{cell}")).collect();
    let header = names.join(",");
    let empty = ",".repeat(80);
    assert_eq!(read(format!("{empty}\n{cells}\n{empty}\n")), [PUZZLE]);
    assert_eq!(read(format!("Report,{empty}\nid,{header}\n{}\n7,{cells}\n", ",-".repeat(81))), [PUZZLE]);

    let found = read(format!("id,{}\n{cells}\n", names[..80].join(",")));
    assert!(found[0].contains("80 columns for cells"), "{found:?}");
    names.sort();
    let found = read(format!("{}\n{cells}\n", names.join(",")));
    assert!(found[0].contains("c2 is after c19"), "{found:?}");
}

#[test]
fn what_spreadsheets_and_data_frames_write_is_read() {
    let rows = rows(PUZZLE, ",", blank_as("0")).join("\n");
    assert_eq!(read(format!("0,1,2,3,4,5,6,7,8\n{rows}\n{rows}\n{rows}\n")), [PUZZLE; 3]);

    let sparse = format!(",10,,,,,,,,,,,15,,,14\n{}", "1,,,,,,,,,,,,,,,2\n".repeat(15));
    assert_eq!(read(sparse)[0][..16], *".A..........F..E");

    let levels = vec![1; 81];
    assert_eq!(read(serde_json::json!({"level": levels, "x": vec![PUZZLE; 81]}).to_string()), [PUZZLE; 81]);
}

#[test]
fn a_record_is_never_lost_or_paired_by_guess() {
    let lost_first = read(format!("1,ERROR,x\n2,{PUZZLE},{SOLUTION}\n"));
    assert_eq!(lost_first[1..], [PUZZLE]);

    for text in [
        format!("NULL,{SOLUTION}\n{PUZZLE},{SOLUTION}\n"),
        format!("p1,N/A,easy\np2,{PUZZLE},easy\n"),
        format!("Daily puzzles\nNone\n{PUZZLE}\n"),
    ] {
        let found = read(text.as_str());
        assert!(found.len() == 2 && found[0] != SOLUTION && found[1] == PUZZLE, "{found:?}");
    }

    let joined =
        read(format!("puzzle,solution\n{PUZZLE},{SOLUTION}\nsolution,puzzle\n{SOLUTION},{PUZZLE}\n"));
    assert!(joined[2].contains("changed places"), "{joined:?}");

    let uneven =
        read(serde_json::json!({"puzzle": vec![PUZZLE; 3], "solution": vec![SOLUTION; 2]}).to_string());
    assert!(uneven[2].contains("not all as long"), "{uneven:?}");
}

#[test]
fn a_stray_quote_stays_in_its_field() {
    let table = format!("puzzle\tnote\n{PUZZLE}\t\"Hard\n{PUZZLE}\t\"x\" y\n{PUZZLE}\t\"a \"\"b\"\"\"\n");
    let ran = xdoku(&["convert", "--format", "jsonl", "--columns", "note"], table);
    assert_eq!(
        ran.stdout.lines().collect::<Vec<_>>(),
        [r#"{"note":"\"Hard"}"#, r#"{"note":"\"x\" y"}"#, r#"{"note":"a \"b\""}"#]
    );
}

#[test]
fn a_folder_gives_its_data_files_in_order() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("c.txt", PUZZLE),
        ("b/x.csv", PUZZLE),
        ("a", PUZZLE),
        ("README.md", PUZZLE),
        (".a", PUZZLE),
        ("notes", "Hello"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let found = xdoku_files::data_files(folder.path(), &ReadOptions::default()).unwrap();
    assert_eq!(found.without_puzzles, [folder.path().join("notes")]);
    assert_eq!(found.with_puzzles, ["a", "b/x.csv", "c.txt"].map(|name| folder.path().join(name)));
}

#[test]
fn a_pickle_keeps_its_dates_and_decimals() {
    let date = b"cdatetime\ndate\nC\x04\x07\xE8\x02\x1D\x85R";
    let decimal = b"cdecimal\nDecimal\n\x8C\x041.50\x85R";
    let pickle =
        [b"\x80\x04}(U\x06puzzleU\x51", PUZZLE.as_bytes(), b"U\x03day", date, b"U\x05price", decimal, b"u."]
            .concat();
    let ran = xdoku(&["convert", "--format", "jsonl"], pickle);
    assert!(ran.stdout.ends_with("\"day\":\"2024-02-29\",\"price\":1.50}\n"), "{}{}", ran.stdout, ran.stderr);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_truncated_archive_is_an_error_wherever_it_is_cut() {
    let text = bundled("medium.txt", 6).join("\n");
    for archive in [gzip(text.as_bytes()), zstd::encode_all(text.as_bytes(), 0).unwrap()] {
        for length in 4..archive.len() {
            let found = read(&archive[..length]);
            let (error, records) = found.split_last().unwrap();
            assert!(
                error.starts_with("error") && text.starts_with(&records.join("\n")),
                "{length} bytes gave {found:?}"
            );
        }
    }
}

#[test]
fn damage_never_shifts_merges_or_hides_a_record() {
    let [a, b, c] = <[String; 3]>::try_from(bundled("easy.txt", 3)).unwrap();
    let grid = |puzzle: &str| rows(puzzle, "", blank_as(".")).join("\n") + "\n";
    let expect = |text: String, expected: &[&str]| {
        let found = read(text.clone());
        assert!(
            found.len() == expected.len()
                && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
            "{text} gave {found:#?}"
        );
    };
    expect(format!("puzzle,note\n{a},\"open\n{b},x\n{c},\"y\"\n"), &[&a, &b, &c]);
    let joined = "the row holds several puzzles";
    expect(format!("id,puzzle,by\n1,{a},x2,{b},x\n3,{c},x\n"), &[&format!("2: {joined}"), &c]);
    expect(
        format!("puzzle,solution\n{a},{SOLUTION}\n{b},{SOLUTION}{c},{SOLUTION}\n"),
        &[&a, &format!("3: {joined}")],
    );
    expect(format!("{a} {SOLUTION}\n{b} {SOLUTION}{c} {SOLUTION}\n"), &[&a, "2: the line holds several"]);
    expect(format!("{a},easy\n{b},easy{c},easy\n"), &[&a, "2: the line holds several"]);
    expect(format!("p1 {a}\np2 {b}p3 {c}\n"), &[&a, "2: the line holds several"]);
    expect(format!("{a} # one\n{b} # two{c} # three\n"), &[&a, "2: the line holds several"]);
    expect(format!("id,puzzle\n1,{a}\n2,{b} 3,{c}\n"), &[&a, &format!("3: {joined}")]);
    expect(format!("1 {a} # ok\n2 {b} # ok3 {c} # ok\n"), &[&a, "2: the line holds several"]);
    expect(format!("puzzle,note\n{a},nice one{b},nice one\n{c},x\n"), &[&format!("2: {joined}"), &c]);
    expect(format!("puzzle,note\n{a},\n{b},{c},\n"), &[&a, &format!("3: {joined}")]);
    expect(format!("puzzle,guess\n{a},{b},\n{b},{c},\n"), &[&a, &b]);
    expect(format!("1 {a}\n2 {b}3 {c}\n"), &[&a, "2: the line holds several"]);
    expect(format!("puzzle,response\n{a},x\n{b},\"It is\n{b}, so\nno\"\n"), &[&a, &b]);
    expect(format!("id,puzzle,solution\n1,{a},{SOLUTION}\n2,{SOLUTION}\n"), &[&a, "3: 2 fields, 3 expected"]);
    expect(
        format!("{a},{SOLUTION}\n{b},{SOLUTION}\n4.3E+78,{SOLUTION}\n"),
        &[&a, &b, "3: 4.3E+78 is a number in scientific"],
    );
    expect(format!("{a}\nnot a puzzle\n{b}\n\nHard ones\n{c}\n"), &[&a, "2: not a puzzle", &b, &c]);
    expect(format!("id,puzzle\n1,not a puzzle\n2,{a}\n"), &["2: not a puzzle", &a]);
    expect(format!("Nr,Raetsel\n1,\n2,{a}\n"), &["2: the puzzle is missing", &a]);
    expect(format!("puzzle\nN/A\n{a}\n"), &["2: ", &a]);
    let side_by_side: String =
        grid(&a).lines().zip(grid(&b).lines()).map(|(left, right)| format!("{left}   {right}\n")).collect();
    expect(side_by_side, &["1: "]);
    expect(format!("{}\n{b}\n", a.replace('.', " ")), &[&a, &b]);
    expect(format!("[\"{a}\", {:?}]", [[-1; 9]; 9]), &[&a, "1: every cell is -1"]);
    expect(format!("{a}\n{b}{c}\n"), &[&a, "2: 162 cells"]);
    expect(format!("{a}\n{b} {c}\n"), &[&a, "2: more than one puzzle"]);
    expect(format!("{a}\n{}\n", b.replacen('.', "x", 1)), &[&a, "2: letter x"]);
    expect(
        format!("{{\"puzzle\": \"{a}\"}}\n{{\"puzzle\": \"{b}\n{{\"puzzle\": \"{c}\"}}\n"),
        &[&a, "2: the text ends inside", &c],
    );
    expect(
        format!("[\"{a}\", null, \"{b}\", \"{}", &c[..30]),
        &[&a, "1: the puzzle is missing", &b, "error 1: the text ends"],
    );
    expect(
        format!("{}{}{}", grid(&a), &grid(&b)[10..], grid(&c)),
        &["1: the grids on lines 1-26 have 26 rows", "10: the grids", "19: the grids"],
    );
    expect(format!("{a}\n{}", &SOLUTION[..16].replace(['5', '6', '7', '8', '9'], "1")), &[&a, "2: 16 cells"]);
}

#[test]
fn options_settle_what_is_ambiguous() {
    let [a, b] = <[String; 2]>::try_from(bundled("easy.txt", 2)).unwrap();
    let with = |text: String, set: &dyn Fn(&mut ReadOptions)| {
        let mut options = ReadOptions::default();
        set(&mut options);
        read_all(Reader::from_bytes(text, &options))
    };
    assert_eq!(with(format!("x,y\n{a},{b}\n"), &|options| options.column = Some("Y".into())), [&b[..]]);
    assert_eq!(with(format!("{a},{b}\n"), &|options| options.column = Some("2".into())), [&b[..]]);
    assert_eq!(
        with(format!("{{\"x\":\"{a}\",\"y\":\"{b}\"}}"), &|options| options.column = Some("y".into())),
        [&b[..]]
    );
    assert!(
        with(format!("x,y\n{a},{b}\n"), &|options| options.column = Some("z".into()))[0]
            .contains("no column is named z; there are x, y")
    );
    let sparse = format!("1{}\n", ".".repeat(15)) + &format!("{}\n", ".".repeat(16)).repeat(15);
    assert_eq!(with(sparse.clone(), &|_| {}).len(), 16);
    assert_eq!(with(format!("{:?}", [[0; 16]; 16]), &|_| {}), [".".repeat(256)]);
    assert_eq!(with("1..4....2......3\n".repeat(16), &|_| {}).len(), 16);
    assert_eq!(with(sparse, &|options| options.format = Some(InputFormat::Grid))[0].len(), 256);
}

#[test]
fn symbols_are_decided_from_the_whole_puzzle_or_asked_for() {
    let board = |start: &str, blank: &str| format!("{start}{}", blank.repeat(256 - start.len()));
    assert_eq!(read(board("1AG", ".")), [board("1AG", ".")]);
    assert_eq!(read(board("1AG", "0")), [board("1AG", ".")]);
    assert_eq!(read(board("09f", ".")), [board("1AG", ".")]);
    assert_eq!(read(board("AJP", "-")), [board("1AG", ".")]);
    assert!(read(board("19F", "."))[0].contains("the last symbol is unknown"));
    let mut options = ReadOptions::default();
    options.symbols = "0-9A-F".parse().ok();
    assert_eq!(read_all(Reader::from_bytes(board("19F", "."), &options)), [board("2AG", ".")]);
}

#[test]
fn a_pickle_too_long_to_decode_at_once_streams() {
    let puzzles = bundled("medium.txt", 2000);
    let mut pickle = b"\x80\x02}X\x07\0\0\0puzzles](".to_vec();
    for puzzle in puzzles.iter().cycle().take(14_000) {
        pickle.extend([b"U\x51", puzzle.as_bytes()].concat());
    }
    pickle.extend(b"es.");
    assert_eq!(read(pickle), puzzles.iter().cycle().take(14_000).cloned().collect::<Vec<_>>());
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let doubling = [
        &b"\x80\x02U\xFF"[..],
        &[b'1'; 255],
        b"q\0",
        &(0..14u8)
            .flat_map(|level| [b"(", &[b'h', level].repeat(6)[..], b"tq", &[level + 1]].concat())
            .collect::<Vec<_>>(),
        b".",
    ]
    .concat();
    for (bytes, limit) in [
        (
            format!("{PUZZLE}\n{}\n", "1".repeat(2 << 20)).into_bytes(),
            "2: the line is longer than the limit of 1 MiB",
        ),
        (vec![b'7'; 3 << 20], "limit of 1 MiB"),
        (format!("{}\n", "0 ".repeat(64)).repeat(64).replacen('0', "60", 64 * 64).into(), "limits, 4 to 49"),
        ("[".repeat(100_000).into(), "limit of 16"),
        (format!("{{\"puzzle\": [{}1]}}", "1,".repeat(9999)).into(), "limit for a side is 49"),
        ([&b"\x80\x02"[..], &b"]".repeat(100_000), &b"a".repeat(99_999), b"."].concat(), "limit of 16"),
        (doubling, "limit of 256 MiB"),
        (b"\x80\x02cnumpy.core.multiarray\n_reconstruct\n.".to_vec(), ".tolist()"),
    ] {
        let found = read(bytes);
        assert!(found.last().unwrap().contains(limit), "{limit}: {:?}", found.last());
    }
}

#[test]
fn mutated_files_give_records_or_an_error_and_never_a_panic() {
    let mut originals: Vec<Vec<u8>> = ["accept", "wild"]
        .iter()
        .flat_map(|folder| files(&format!("tests/forms/{folder}")))
        .map(|path| fs::read(path).unwrap())
        .filter(|bytes| bytes.len() < 4096)
        .collect();
    originals.extend(layouts().iter().map(|layout| write(layout, &bundled("medium.txt", 2)).into_bytes()));
    let mut random = Random::new(1);
    for _ in 0..std::env::var("XDOKU_MUTATIONS").map_or(1500, |count| count.parse().unwrap()) {
        let mut bytes = random.pick(&originals);
        for _ in 0..1 + random.below(4) {
            let (at, length) = (random.below(bytes.len() + 1), random.below(30));
            let span = at..bytes.len().min(at + length);
            match random.below(6) {
                0 => bytes.insert(at, random.below(256) as u8),
                1 => bytes.insert(at, random.pick(b"\n\r\t\"',;|[]{}()#-=:.0hqea")),
                2 => drop(bytes.splice(at..at, random.pick(&["é", "…", "│", "\u{FEFF}", "\u{A0}"]).bytes())),
                3 => drop(bytes.drain(span)),
                4 => drop(bytes.splice(at..at, bytes[span].to_vec())),
                _ => bytes.truncate(bytes.len() - random.below(bytes.len() / 2 + 1)),
            }
        }
        let mut options = ReadOptions::default();
        options.keep_fields = random.below(2) == 0;
        let found = std::panic::catch_unwind(|| read_all(Reader::from_bytes(bytes.clone(), &options)));
        assert!(found.is_ok_and(|found| !found.is_empty()), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_large_file_reads_as_its_bytes_do_from_a_pipe() {
    let lines = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let bare = lines(3000, &|number| match number {
        700 | 2200 => format!("{}\n", &PUZZLE[1..]),
        1500 => "\n# A comment\n".into(),
        2500 => "\nWindoku\n".into(),
        _ => format!("{PUZZLE}\n"),
    });
    // Most line ends are inside quotes, so that a stretch is likely to end in a field.
    let quoted = lines(2000, &|number| format!("{PUZZLE},\"note\n{number}\n{}\"\n", "more\n".repeat(20)));
    let objects = lines(3000, &|number| format!("{{\"id\": {number}, \"puzzle\": \"{PUZZLE}\"}}\n"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles");
    for text in [bare.replace('\n', "\r\n"), bare, format!("\u{FEFF}puzzle,note\n{quoted}"), objects] {
        std::fs::write(&path, &text).unwrap();
        for arguments in
            [&["--columns", "line,verdict", "--format", "csv"][..], &["--only", "unique", "--format", "same"]]
        {
            let piped = xdoku(&[&["unique", "-q", "-j", "1"], arguments].concat(), text.as_str());
            let stored =
                xdoku(&[&["unique", "-q", "-j", "2", path.to_str().unwrap()], arguments].concat(), "");
            assert!(piped.stdout.lines().count() > 2000, "{}", piped.stderr);
            assert!(stored.stdout == piped.stdout, "{arguments:?} on {}", &text[..100]);
            assert_eq!(stored.status, piped.status);
        }
    }
}
