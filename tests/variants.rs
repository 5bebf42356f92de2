//! The formats of variant Sudoku: what is read, what is refused, and that what is written reads back.

use crate::common::{PUZZLE, Random, SOLUTION, read, shared};
use serde_json::{Value, json};
use xdoku::format::write::{Format, Loss, Writer};
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::Pipeline;
use xdoku::task::{Convert, Task};
use xdoku::{Grid, Rules, Variant};
use xdoku_sudoku::make::random_isomorph;

type Read = Result<Grid<'static>, String>;

fn records(bytes: impl Into<Vec<u8>>) -> Vec<Read> {
    let mut found = Vec::new();
    let reader = Reader::from_bytes(bytes, &ReadOptions::default()).unwrap();
    let each = |records: &xdoku::format::Records| {
        found.extend(records.iter().map(|record| record.puzzle().map(Grid::into_owned).map_err(String::from)))
    };
    reader.for_each(each).unwrap();
    found
}

fn grid(text: &str) -> Grid<'static> {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn converted(bytes: impl Into<Vec<u8>>, format: Format) -> (Vec<u8>, Vec<Loss>) {
    let options = Convert.schema().read_options(format, ReadOptions::default());
    let mut reader = Reader::from_bytes(bytes, &options).unwrap();
    let mut writer = Writer::new(Vec::new(), format, Convert.schema()).unwrap();
    Pipeline::default().with_threads(1).with_as_read(true).run(&mut reader, &Convert, &mut writer).unwrap();
    let losses = writer.losses().into();
    (writer.finish().unwrap(), losses)
}

fn solves(cells: &[u8], puzzle: &Grid) -> bool {
    Grid::new(puzzle.rules(), cells).is_ok_and(|board| board.is_solution_of(puzzle))
}

/// An empty 9×9 document with these keys too.
fn document(keys: Value) -> String {
    let mut document = json!({"size": 9, "grid": vec![vec![json!({}); 9]; 9]});
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document.to_string()
}

/// Each rule in both formats, by the names that they give it.
fn twins() -> Vec<(Value, &'static str)> {
    let (three, two) = (json!(["R1C3", "R1C4", "R2C4"]), json!(["R1C1", "R1C2"]));
    let line = json!([{"lines": [three]}]);
    vec![
        (json!({"killercage": [{"cells": three, "value": "12"}]}), ".Cage~12~R1C3~R1C4~R2C4"),
        (json!({"killercage": [{"cells": three, "value": ""}]}), ".Cage~0~R2C4~R1C3~R1C4"),
        (json!({"extraregion": [{"cells": three}]}), ".AllDifferent~R1C3~R1C4~R2C4"),
        (json!({"disjointgroups": true}), ".DisjointSets"),
        (json!({"diagonal+": true}), ".Diagonal~1"),
        (json!({"diagonal+": true, "diagonal-": true}), ".Diagonal~-1.Diagonal~1"),
        (json!({"antiknight": true, "antiking": true}), ".AntiKing.AntiKnight"),
        (json!({"nonconsecutive": true}), ".AntiConsecutive"),
        (json!({"difference": [{"cells": two}]}), ".WhiteDot~R1C2~R1C1"),
        (
            json!({"ratio": [{"cells": two}], "negative": ["ratio"], "nonconsecutive": true}),
            ".StrictKropki.BlackDot~R1C1~R1C2",
        ),
        (json!({"xv": [{"cells": two, "value": "V"}], "negative": ["xv"]}), ".V~R1C1~R1C2.StrictXV"),
        (json!({"xv": [{"cells": two, "value": "X"}]}), ".X~R1C1~R1C2"),
        (json!({"thermometer": line}), ".Thermo~R1C3~R1C4~R2C4"),
        (json!({"whispers": line}), ".Whisper~R1C3~R1C4~R2C4"),
        (json!({"renban": line}), ".Renban~R1C3~R1C4~R2C4"),
        (json!({"nabner": line}), ".PairX~8H_xf8H_xf8H_B~_Nabner~R1C3~R1C4~R2C4"),
        (json!({"nabner": line}), ".BinaryX~8H-xf8H-xf8H-B~~R1C3~R1C4~R2C4"),
        (json!({"palindrome": line}), ".Palindrome~R1C3~R1C4~R2C4"),
        (json!({"betweenline": line}), ".Between~R1C3~R1C4~R2C4"),
        (json!({"lockout": line}), ".Lockout~4~R1C3~R1C4~R2C4"),
        (json!({"regionsumline": line}), ".RegionSumLine~R1C3~R1C4~R2C4"),
        (json!({"zipperline": line}), ".Zipper~R1C3~R1C4~R2C4"),
        (json!({"entropicline": line}), ".Entropic~R1C3~R1C4~R2C4"),
        (json!({"modularline": line}), ".Modular~3~R1C3~R1C4~R2C4"),
        (json!({"doublearrow": line}), ".DoubleArrow~R1C3~R1C4~R2C4"),
        (json!({"arrow": [{"cells": ["R1C3"], "lines": [three]}]}), ".Arrow~R1C3~R1C4~R2C4"),
        (
            json!({"arrow": [{"cells": ["R1C3", "R1C2"], "lines": [three]}]}),
            ".PillArrow~2~R1C2~R1C3~R1C4~R2C4",
        ),
        (
            json!({"quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [4, 2]}]}),
            ".Quad~R1C1~2~4",
        ),
        (json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R5C6"]}]}), ".SameValues~2~R1C1~R5C6"),
        (
            json!({"littlekillersum": [{"cell": "R0C4", "direction": "DL", "value": "9"}]}),
            ".LittleKiller~9~R1C3",
        ),
        (json!({"sandwichsum": [{"cell": "R3C0", "value": "0"}]}), ".Sandwich~0~R3"),
        (json!({"xsum": [{"cell": "R10C4", "value": "20"}]}), ".XSum~C4~~20"),
        (json!({"skyscraper": [{"cell": "R4C0", "value": "3"}]}), ".Skyscraper~R4~3~"),
        (json!({"columnindexer": [{"cells": ["R2C5"]}]}), ".Indexing~C~R2C5"),
        (json!({"rowindexer": [{"cells": ["R2C5"]}]}), ".Indexing~R~R2C5"),
    ]
}

#[test]
fn a_rule_is_the_same_in_both_formats() {
    for (keys, text) in twins() {
        assert_eq!(grid(&document(keys)), grid(text), "{text}");
        assert!(!grid(text).rules().is_classic(), "{text}");
    }
}

#[test]
fn what_the_other_tools_open_is_opened() {
    for (keys, text) in [
        (json!({"arrow": [{"cells": ["R1C1"], "lines": []}]}), ""),
        (json!({"triggereffect": [{"trigger": {}}], "metadata": {"title": "x", "antiking": false}}), ""),
        (json!({"metadata": {"antiknight": true, "msgcorrect": "Yes"}}), ".AntiKnight"),
        (json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "?"}]}), ".Cage~~R1C1~R1C2"),
        (json!({"sandwichsum": [{"cell": "R3C0", "value": "?"}]}), ".SearchPriority~9~R1C1"),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"]}]}), ""),
        (json!({"grid": vec![vec![json!({"region": -1}); 9]; 9]}), ".NoBoxes"),
    ] {
        assert_eq!(records(document(keys.clone())), [Ok(grid(&format!(".Shape~9x9{text}")))], "{keys}");
    }
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?mode=all-possibilities&q=.Shape%7E4x4+.%7ER1C1_1&x=y";
    assert_eq!(records(link), [Ok(grid(".Shape~4x4.~R1C1_1"))]);
    assert_eq!(records(".Or\n  .~R1C1_1\n  .And.~R1C1_2.End\n.End\n"), [Ok(grid(".Or.~R1C1_1.~R1C1_2.End"))]);
    let groups = ".~R5C5_5\n.Or.~R1C1_1.~R1C2_1.End\n.Or.~R1C2_2.~R1C3_2.End\n";
    assert_eq!(records(groups), [Ok(grid(&groups.replace('\n', "")))]);

    // The places of a jigsaw's regions are counted in reading order.
    let regions = [[0, 0, 0, 1], [2, 0, 1, 1], [2, 2, 1, 3], [2, 3, 3, 3]];
    let cells = regions.map(|row| row.map(|region| json!({"region": region})));
    let groups = ["R1C1~R1C4~R2C1~R3C4", "R1C2~R2C3~R3C1~R4C2", "R1C3~R2C4~R3C2~R4C3", "R2C2~R3C3~R4C1~R4C4"];
    assert_eq!(
        grid(&json!({"size": 4, "grid": cells, "disjointgroups": true}).to_string()),
        grid(&format!(
            ".Shape~4x4.NoBoxes.Jigsaw~0001201122132333.AllDifferent~{}",
            groups.join(".AllDifferent~")
        ))
    );
}

#[test]
fn rules_that_are_only_houses_have_no_constraints() {
    for (text, variant) in [
        (".Diagonal~1.Diagonal~-1", Variant::Diagonal),
        (".Windoku", Variant::Windoku),
        (".DisjointSets", Variant::Disjoint),
    ] {
        let link = String::from_utf8(converted(text, Format::FpuzzlesLink).0).unwrap();
        assert_eq!(*grid(&link).rules(), Rules::classic().with_variant(variant).unwrap());
    }
    assert!(!grid(".Shape~4x4.NoBoxes.Jigsaw~0001201122132333").rules().has_constraints());
    assert!(grid(".Shape~4x4.Jigsaw~0001201122132333").rules().has_constraints());
    assert!(grid(".Shape~4x4.NoBoxes.Jigsaw~0101101023233232").rules().has_constraints());
}

#[test]
fn the_compact_killers_are_cages() {
    let cage =
        |row| format!(".Cage~45{}", (1..=9).map(|column| format!("~R{row}C{column}")).collect::<String>());
    let rows = grid(&(1..=9).map(cage).collect::<String>());
    assert_eq!(grid(&"j<<<<<<<<".repeat(9)), rows);
    let numbers: String = (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect();
    assert_eq!(grid(&format!("3x3::k:{numbers}")), rows);
    assert!(
        format!("j>{}", &"j<<<<<<<<".repeat(9)[2..])
            .parse::<Grid>()
            .unwrap_err()
            .to_string()
            .contains("r1c2")
    );
}

#[test]
fn what_is_unknown_is_refused_by_name() {
    let huge = "https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54";
    for (text, name) in [
        (".Thermo~R1C1~R1C2.Snake~R1~3~", "Snake"),
        (".ChaosConstruction", "ChaosConstruction"),
        (".Shape~6x6~2-7", "2-7"),
        (".Shape~4x17", "4x17"),
        (".Cage~ten~R1C1", "ten"),
        (".Thermo~R1C1~RaC1", "RaC1"),
        (".~R1C1_10", "value 10"),
        (".X~R1C1~R3C3", "share an edge"),
        (&document(json!({"antiqueen": true})), "antiqueen"),
        (&document(json!({"negative": ["thermo"]})), "thermo"),
        (&document(json!({"renban": [{"lines": [["R1C1"]], "gap": 2}]})), "gap"),
        (&document(json!({"killercage": [{"cells": ["R1C1"], "value": "<9"}]})), "<9"),
        ("https://sudokupad.app/abc123", "holds no puzzle"),
        (huge, "cut short"),
    ] {
        let found = records(format!("{text}\n"));
        assert!(matches!(&found[..], [Err(cause)] if cause.contains(name)), "{text} gave {found:?}");
    }
}

#[test]
fn a_puzzle_is_found_in_every_layout() {
    let text = ".Shape~6x6.~R1C1_2~R2C2_1_3.Thermo~R1C2~R1C3";
    let written = |format| String::from_utf8(converted(text, format).0).unwrap().trim_end().to_owned();
    let (json, link) = (written(Format::Fpuzzles), written(Format::FpuzzlesLink));
    let (payload, object) = (link.split_once('=').unwrap().1, serde_json::from_str::<Value>(&json).unwrap());
    for one in [
        serde_json::to_string_pretty(&object).unwrap(),
        "# Title\n.Shape~6x6\n.~R1C1_2\n  ~R2C2_1_3\n\n# The line\n.Thermo~R1C2~R1C3\n".into(),
        format!("https://sudokupad.app/fpuzzles{}?setting-nogrid=1", payload.replace('+', "%2B")),
        link.replace('+', " "),
        payload.into(),
    ] {
        assert_eq!(records(one.as_str()), [Ok(grid(text))], "{one}");
    }
    for two in [
        format!("{text}\n{link}\n"),
        format!("{json}\n{json}\n"),
        format!("[{json},\n{json}]"),
        format!("first {text} a comment\nsecond {link}\n"),
        format!("puzzle\n{link}\n{text}\n"),
        format!("id,url,rules\n1,{link},Digits rise along a thermometer\n2,{text},\n"),
        json!([{"puzzle": link, "title": "a"}, {"puzzle": object, "title": "b"}]).to_string(),
        format!("{}\n{}\n", json!({"id": 1, "puzzle": object}), json!({"id": 2, "puzzle": text})),
    ] {
        assert_eq!(records(two.as_str()), [Ok(grid(text)), Ok(grid(text))], "{two}");
    }
    assert_eq!(
        records(format!("{PUZZLE}\n{text}\n{PUZZLE}\n")),
        [PUZZLE, text, PUZZLE].map(|one| Ok(grid(one)))
    );
    assert!(read(format!("puzzle,link\n{PUZZLE},{link}\n"))[0].contains("other rules"));
}

#[test]
fn what_is_written_reads_back() {
    let (mut random, mut texts) =
        (Random::new(1), twins().into_iter().map(|(_, text)| text).collect::<Vec<_>>());
    let held_by_both = texts.len();
    texts.extend([
        ".GreaterThan~R1C2~R1C1~R2C2",
        ".Sum~3_=_2_-1~R1C1~R5C5",
        ".SameValues~2~R1C1~R1C2~R5C5~R5C6",
        ".Modular~2~R1C1~R1C2",
        ".ContainAtLeast~1_1~R1C1~R4C4~R7C7",
        ".Pair~UFVQFUAFQAE~~R1C1~R1C2~R1C3",
        ".SumLine~10~R1C1~R1C2~R2C2~LOOP",
        ".FullRank~C2~~7",
        ".GlobalEntropy",
        ".NFA~ROb4Ar6o~_a%2C%20b~R1C1~R2C3",
        ".Regex~MS4q~R1C1~R1C2",
        ".Or.~R1C1_1.And.Thermo~R1C1~R1C2.LookAndSay~12~R3C3~R4C4.End.End",
    ]);
    let mut formats = vec![Format::Line, Format::Csv, Format::Tsv, Format::JsonLines, Format::Json];
    formats.extend(cfg!(feature = "parquet").then_some(Format::Parquet));
    for round in 0..12 {
        let clue = |random: &mut Random| {
            format!(
                ".Shape~9x9.~R{}C{}_3~R9C9_2_{}",
                1 + random.below(8),
                1 + random.below(9),
                3 + random.below(7)
            )
        };
        // Two negative rules together may be more than f-puzzles can say.
        let (count, among) = if round % 2 == 0 { (1, held_by_both) } else { (4, texts.len()) };
        let puzzle = |_| {
            clue(&mut random) + &(0..count).map(|_| random.pick(&texts[..among])).collect::<String>() + "\n"
        };
        let file: String = (0..20).map(puzzle).collect();
        let puzzles = records(file.as_str());
        assert!(puzzles.len() == 20 && puzzles.iter().all(Result::is_ok), "{file}");
        for &format in if count == 1 { &[Format::Fpuzzles, Format::FpuzzlesLink] } else { &formats[..] } {
            let (written, losses) = converted(file.as_str(), format);
            assert!(losses.is_empty() && records(written) == puzzles, "{format}: {losses:?}\n{file}");
        }
    }
}

/// ISS text has no item for these, so they come back as other rules that must mean the same.
#[test]
fn a_rule_in_other_words_keeps_its_solutions() {
    let boards: Vec<Grid> = (0..300).map(|number| random_isomorph(&grid(SOLUTION), 1, number)).collect();
    for keys in [
        json!({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}),
        json!({"maximum": [{"cell": "R5C5"}]}),
        json!({"odd": [{"cell": "R1C1"}], "even": [{"cell": "R9C9"}]}),
        json!({"boxindexer": [{"cells": ["R2C6"]}]}),
        json!({"slowthermometer": [{"lines": [["R3C3", "R4C4", "R4C5"]]}]}),
        json!({"difference": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
        json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
    ] {
        let text = document(keys);
        let solved =
            |puzzle: &Grid| boards.iter().map(|board| solves(board.cells(), puzzle)).collect::<Vec<_>>();
        let truth = solved(&grid(&text));
        assert!(truth.contains(&true) && truth.contains(&false), "{text}");
        for format in [Format::Line, Format::Fpuzzles] {
            let again = records(converted(text.as_str(), format).0).remove(0).unwrap();
            assert_eq!(solved(&again), truth, "{format}: {text}");
        }
    }
}

#[test]
fn a_format_refuses_a_rule_that_it_cannot_hold() {
    for (text, format, rule, stdout) in [
        (".GreaterThan~R1C1~R1C2", "fpuzzles", "inequality", "refused\n"),
        (".WhiteDot~R1C1~R1C2.AntiConsecutive", "fpuzzles-link", "non-consecutive", "refused\n"),
        (".Shape~4x6", "fpuzzles", "4x6 board", "refused\n"),
        (".Shape~4x4~0-3", "fpuzzles", "digits from 0", "refused\n"),
        (".Or.~R1C1_1.~R1C2_1.End", "fpuzzles", "alternatives", "refused\n"),
        (".Cage~3~R1C1~R1C2", "grid", "constraints", "refused\n"),
        (".Cage~3~R1C1~R1C2", "matrix", "constraints", "refused\n"),
        (".Cage~3~R1C1~R1C2", "cnf", "cage", ""),
        (".AntiKnight", "dlx", "anti-knight", ""),
        (".Cage~3~R1C1~R1C2", "npy", "constraints", ""),
        (".Cage~3~R1C1~R1C2", "npz", "constraints", ""),
    ] {
        let ran = crate::common::xdoku(&["convert", "--format", format], text);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, stdout), "{format}");
        assert!(ran.stderr.contains("<stdin>:1: refused: "), "{}", ran.stderr);
        assert!(ran.stderr.contains(rule), "{}", ran.stderr);
    }
}

#[test]
fn damage_never_panics() {
    let mut random = Random::new(2);
    let mut texts: Vec<String> =
        twins().into_iter().flat_map(|(keys, text)| [document(keys), text.into()]).collect();
    texts.extend([
        "j<<<<<<<<".repeat(9),
        ".Shape~4x6~0-5.RegionSize~6.NumberedRoom~R2~1~3.CountingCircles~R1C1~R2C2".into(),
        ".Shape~4x4.NFA~SQs8xV8Vd68I4PVem8IA~_a~R1C1~R2C2~-~R3C3~R4C1".into(),
        ".Replicate~Z~R1C2.Or.Regex~KFteMl18MSl7Mn0~R1C2~R2C2.~R1C1_3.End.End".into(),
        String::from_utf8(converted(".Windoku", Format::FpuzzlesLink).0).unwrap(),
    ]);
    let mut readable = 0;
    for _ in 0..1500 {
        let mut bytes = random.pick(&texts).into_bytes();
        let place = bytes.len() - 1 - random.below(bytes.len().min(90));
        match random.below(3) {
            0 => bytes[place] = random.pick(b"0129aRC~._-[]\"^v"),
            1 => bytes.insert(place, random.pick(b"09~.")),
            _ => _ = bytes.drain(place..bytes.len().min(place + 1 + random.below(12))),
        }
        if String::from_utf8_lossy(&bytes).parse::<Grid>().is_ok() {
            readable += 1;
            assert_eq!(records(converted(bytes.clone(), Format::Line).0).len(), 1);
            converted(bytes, Format::Fpuzzles);
        }
    }
    assert!(readable > 20);
}

/// A published solution vouches for the reading of every rule that its puzzle has.
#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn the_corpus_is_read_and_written() {
    let folder = shared("corpora/variants");
    let table = std::fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let (name, bytes) = (rows[0][0], std::fs::read(folder.join(rows[0][0])).unwrap());
        let [lines, links] =
            [Format::Line, Format::FpuzzlesLink].map(|format| converted(bytes.clone(), format).0);
        let mut readings = vec![records(bytes), records(lines)];
        readings.extend(name.starts_with("fpuzzles").then(|| records(links)));
        for (way, puzzles) in readings.iter().enumerate() {
            assert_eq!(puzzles.len(), rows.len(), "{name}, way {way}");
            for (row, puzzle) in rows.iter().zip(puzzles) {
                let values: Vec<u8> = match row[4].contains(',') {
                    true => row[4].split(',').flat_map(str::parse).collect(),
                    false => row[4].bytes().map(|digit| digit.wrapping_sub(b'0')).collect(),
                };
                match puzzle {
                    Ok(puzzle) => {
                        let shape = puzzle.shape();
                        let digits: Vec<u8> =
                            values.iter().filter_map(|&value| shape.digit_of(value.into())).collect();
                        assert!(row[3] != "1" || solves(&digits, puzzle), "{name} {}, way {way}", row[1])
                    }
                    Err(cause) => {
                        let unsupported = ["Var", "ChaosConstruction", "Doppelganger", "ConnectedValues"];
                        let has_one = row[5].split(' ').any(|rule| unsupported.contains(&rule));
                        assert!(has_one, "{name} {}, way {way}: {cause}", row[1])
                    }
                }
            }
        }
    }
}

#[cfg(feature = "cli")]
mod command {
    use super::*;
    use crate::common::xdoku;

    const CAGE: &str = ".~R1C1_9~R1C2_8.Cage~15~R1C1~R1C2";

    #[test]
    fn a_breach_is_named() {
        let ran = xdoku(&["validate", "-q", CAGE], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (1, "invalid: cage r1c1 totals 17, not 15\n"));
        let ran = xdoku(&["solve", "-q", CAGE], "");
        assert!(
            ran.status == 1 && ran.stderr.contains(":1: invalid: cage r1c1 totals 17, not 15"),
            "{}",
            ran.stderr
        );
    }

    #[test]
    fn what_would_ignore_a_constraint_refuses_it() {
        for (arguments, word) in [
            (&["solve", "-s", "dlx"][..], "dlx"),
            (&["unique", "-s", "sliced"], "sliced"),
            (&["compare", "--reference", "sat"], "sat"),
            (&["bench", "-s", "auto,dlx"], "dlx"),
            (&["bench", "--shuffle"], "--shuffle"),
            (&["shuffle", "--seed", "1"], "cage"),
            (&["canonical"], "canonical form"),
            (&["convert", "--format", "cnf"], "cage"),
        ] {
            let ran = xdoku(arguments, ".Cage~3~R1C1~R1C2\n");
            assert!(ran.status == 2 && ran.stderr.contains(word), "{arguments:?}: {}", ran.stderr);
        }
        let ran = xdoku(&["shuffle", "-q", "--seed", "1"], format!("{PUZZLE}\n.Cage~3~R1C1~R1C2\n"));
        assert!(
            ran.stdout.ends_with("\nrefused\n") && ran.stderr.contains(":2: refused: a shuffle"),
            "{}",
            ran.stderr
        );
        assert_eq!(random_isomorph(&grid(CAGE), 1, 2), grid(CAGE));
    }

    #[test]
    fn constraints_tell_puzzles_apart() {
        let file = [3, 4, 3].map(|total| format!(".Shape~4x4.Cage~{total}~R1C1~R1C2\n")).concat();
        assert_eq!(xdoku(&["convert", "-q", "--distinct"], file.as_str()).stdout.lines().count(), 2);
        let report: Value =
            serde_json::from_str(&xdoku(&["audit", "-q", "--format", "json"], file).stdout).unwrap();
        assert_eq!(report["duplicates"], 1);
    }

    #[test]
    fn a_drawing_gets_a_refusal() {
        let drawn =
            document(json!({"line": [{"lines": [["R1C1", "R1C2"]]}], "ruleset": "Lines are palindromes."}));
        let tagged = document(json!({
            "renban": [{"lines": [["R1C1", "R1C2"]]}],
            "line": [{"fromConstraint": "Renban"}],
            "ruleset": "Normal sudoku rules apply.",
        }));
        let ran = xdoku(&["validate", "-q"], format!("{tagged}\n{drawn}\n{tagged}\n"));
        assert_eq!((ran.status, ran.stdout.as_str()), (2, "valid\nrefused\nvalid\n"));
        assert!(ran.stderr.starts_with("<stdin>:2: refused: "), "{}", ran.stderr);
        assert!(ran.stderr.contains("as read, it is multiple"), "{}", ran.stderr);
    }

    #[test]
    fn a_stored_solution_is_only_an_answer() {
        let stored = document(json!({"solution": grid(SOLUTION).cells()}));
        assert_eq!(xdoku(&["unique", "-q"], stored.as_str()).stdout, "multiple\n");
        let as_text = [json!({"solution": SOLUTION}), json!({"metadata": {"solution": SOLUTION}})];
        for stored in as_text.map(document).into_iter().chain([stored]) {
            assert!(xdoku(&["compare", "-q"], stored).stdout.contains("1 checked"));
        }
    }

    #[test]
    fn a_variant_of_the_flag_is_kept() {
        for name in ["anti-knight", "anti-king", "non-consecutive", "disjoint"] {
            let rules = Rules::classic().with_variant(name.parse().unwrap()).unwrap();
            for format in ["line", "csv", "jsonl", "fpuzzles"] {
                let written =
                    xdoku(&["convert", "-q", "--variant", name, "--format", format, PUZZLE], "").stdout;
                let expected = Grid::new(&rules, grid(PUZZLE).cells()).unwrap().into_owned();
                assert_eq!(records(written.as_str()), [Ok(expected)], "{written}");
            }
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn what_a_setter_may_slip_on_is_read_as_meant_or_named() {
    let document = |rules: &str| format!(r#"{{"size":4,"grid":[{0},{0},{0},{0}]{rules}}}"#, "[{},{},{},{}]");
    let count = |input: String| crate::common::xdoku(&["count"], input + "\n");
    assert_eq!(
        count(document("") + "\n.Shape~4x4.Thermo~R1C1~R1C2\n" + &document("")).stdout,
        "288\n144\n288\n"
    );
    assert_eq!(count(".Shape~4x4\n.~R1C1_1.~R1C2_2\n.~R1C3_3.Thermo~R2C1~R2C2".into()).stdout, "6\n");
    assert_eq!(count(".Shape~4x4.Renban~R1C1~R1C2~R2C2~R2C1~R1C1".into()).stdout, "288\n");
    for (input, cause) in [
        (".Shape~4x4.WhiteDot~R1C1~R1C2~R4C4".into(), "r4c4 shares no edge"),
        (".Shape~4x4.~R1C1_1~R1C1_2".into(), "r1c1 is given as 2"),
        (document(r#","antiknight":1"#), "not true or false"),
        (document(r#","metadata":{"rules":"Lines are palindromes."}"#), "the text of the rules"),
        (document(r#","metadata":{"norowcol":true}"#), "the norowcol of the metadata"),
        (
            document(r#","line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Foo line"}]"#),
            "a rule may be hidden",
        ),
    ] {
        let ran = count(input);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
