//! The commands for data sets: `score`, `audit`, `shuffle`, and making puzzles with no repeats.

use std::collections::HashSet;

use crate::common::*;
use serde_json::{Value, json};
use xdoku::{Grid, Grids, Rules, Shape};
use xdoku_sudoku::make::{canonical, random_isomorph};

const DRAFT: &str = "12343412..4...2.";

fn grid(text: &str) -> Grid<'static> {
    text.parse().unwrap()
}

fn rows(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn joined(numbers: impl Iterator<Item = u8>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// The solution as a network's labels: `code` is told whether each cell is given, and its digit.
fn labels(code: fn(bool, i32) -> i32) -> Vec<i32> {
    let cells = PUZZLE.bytes().zip(SOLUTION.bytes());
    cells.map(|(given, digit)| code(given != b'.', i32::from(digit - b'0'))).collect()
}

/// Classes from 0, tokens, and padding for the givens.
fn coded_labels() -> [Vec<i32>; 4] {
    [
        labels(|_, digit| digit - 1),
        labels(|is_given, digit| if is_given { -1 } else { digit - 1 }),
        labels(|_, digit| digit + 1),
        labels(|is_given, digit| if is_given { -100 } else { digit }),
    ]
}

/// Labels that stand for no board, each with the reason.
fn bad_labels() -> [(Value, &'static str); 3] {
    [
        (json!(labels(|_, digit| digit + 15)), "has 24 at r1c1"),
        (json!([vec![11], labels(|_, digit| digit), vec![12]].concat()), "has 83 cells, 81 expected"),
        (json!("see above"), "has no board"),
    ]
}

/// Runs the command with a last argument that names a file of this text.
fn with_file(arguments: &[&str], text: &str, input: impl Into<Vec<u8>>) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    xdoku(&[arguments, &[file.path().to_str().unwrap()]].concat(), input)
}

#[test]
fn score_grades_the_response_and_never_the_stored_truth() {
    let responses = [
        json!(format!("The puzzle is {PUZZLE}.\nSo the answer is:\n{SOLUTION}")),
        json!(format!("{}.", &SOLUTION[..80]).replacen('9', ".", 1)),
        json!(format!("9524{}", &PUZZLE[4..])),
        json!("I give up."),
    ];
    let record = |response| json!({ "puzzle": PUZZLE, "solution": SOLUTION, "response_tokens": 7, "response": response });
    let lacking = json!({ "puzzle": PUZZLE, "solution": SOLUTION });
    let input: String =
        responses.map(record).iter().chain([&lacking]).map(|row| format!("{row}\n")).collect();
    let ran = xdoku(&["score"], input.clone());
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "correct\npartial\nwrong\nmissing\nmissing\n"));
    assert!(ran.stderr.contains("accuracy 20.00%, cell accuracy 40.00%"), "{}", ran.stderr);
    assert_eq!(xdoku(&["score", "--answer", "solution"], input).status, 0);
}

#[test]
fn any_true_solution_is_correct() {
    let ran =
        xdoku(&["score"], format!("puzzle,prediction\n{DRAFT},1234341221434321\n{DRAFT},1234341223414123\n"));
    assert_eq!((ran.status, ran.stdout.as_str()), (0, "correct\ncorrect\n"));
}

#[test]
fn a_file_of_answers_is_paired_by_position() {
    let puzzles = format!("{PUZZLE}\n").repeat(4);
    let list: Vec<u8> = grid(SOLUTION).cells().into();
    let (cells, none) = (joined(list.iter().copied()), ",".repeat(80));
    for answers in [
        format!("Sorry, no.\n{SOLUTION}\n\nWell, then, it is {SOLUTION}\n"),
        format!("prediction\nnone\n{SOLUTION}\n\n{SOLUTION}\n"),
        format!("id,prediction\n1,none\n2,{SOLUTION}\n3,\n4,\"Not {PUZZLE}\nbut {SOLUTION}\"\n"),
        format!(
            "{{\"response\":\"no\"}}\n{}\n{{\"id\":3}}\n{}\n",
            json!({ "response": SOLUTION }),
            json!({ "response": list })
        ),
        json!(["no", SOLUTION, null, SOLUTION]).to_string(),
        format!("0\nno\n{SOLUTION}\n\"\"\n\"I find\n{SOLUTION}\"\n"),
        format!(",0\n0,no\n1,{SOLUTION}\n2,\n3,{SOLUTION}\n"),
        format!("column_0\nno\n{SOLUTION}\n\"\"\n{SOLUTION}\n"),
        format!(",{}\n0,{none}\n1,{cells}\n2,{none}\n3,{cells}\n", joined(0..81)),
    ] {
        let ran = with_file(&["score", "--answers"], &answers, puzzles.clone());
        assert_eq!(ran.stdout, "missing\ncorrect\nmissing\ncorrect\n", "{answers}{}", ran.stderr);
        let ran = with_file(&["score", "--shard", "2/2", "--answers"], &answers, puzzles.clone());
        assert_eq!(ran.stdout, "missing\ncorrect\n");
    }
    let ran = with_file(&["score", "--answers"], &format!("{SOLUTION}\n"), puzzles);
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
    assert!(ran.stderr.contains("1 answers for 4 puzzles"), "{}", ran.stderr);
}

#[test]
fn score_grades_classes_and_tokens() {
    for labels in coded_labels() {
        let record = json!({ "puzzle": PUZZLE, "prediction": labels }).to_string();
        for ran in [
            xdoku(&["score"], record),
            with_file(&["score", "--answers"], &format!("{}\n", json!(labels)), PUZZLE),
        ] {
            assert_eq!((ran.status, ran.stdout.as_str()), (0, "correct\n"), "{labels:?}: {}", ran.stderr);
        }
    }
}

#[test]
fn a_missing_answer_has_a_reason() {
    let thinking = (json!(format!("<think>{SOLUTION}</think>")), "nothing but thinking");
    for (answer, reason) in bad_labels().into_iter().chain([thinking]) {
        let record = |answer: &Value| format!("{}\n", json!({ "puzzle": PUZZLE, "prediction": answer }));
        let ran = xdoku(&["score", "--format", "jsonl"], record(&json!(SOLUTION)) + &record(&answer));
        let [right, missing] = &rows(&ran)[..] else { panic!("{}", ran.stdout) };
        assert_eq!((ran.status, &missing["verdict"], &right["reason"]), (1, &json!("missing"), &Value::Null));
        assert!(missing["reason"].as_str().unwrap().contains(reason), "{missing}");
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

#[test]
fn the_figures_of_a_score_stop_where_its_output_does() {
    let rows = |answer: &str| format!("{PUZZLE},{answer}\n").repeat(3000);
    let input = format!("puzzle,prediction\n{}{},\n{}", rows(SOLUTION), &PUZZLE[1..], rows("no"));
    for (flags, accuracy) in
        [(&["score", "--fail-fast"][..], "accuracy 100.00%,"), (&["score"], "accuracy 50.00%,")]
    {
        let ran = xdoku(flags, input.clone());
        assert!(ran.stderr.contains(accuracy), "{}", ran.stderr);
    }
}

#[test]
fn no_label_is_lost_in_silence() {
    let record = |label: Value| format!("{}\n", json!({ "puzzle": PUZZLE, "label": label }));
    let shuffle = ["shuffle", "--seed", "1", "-n", "2", "--answer", "label", "--format", "jsonl"];
    for labels in coded_labels() {
        let ran = xdoku(&shuffle, record(json!(labels)));
        let [puzzle, solution] = ["puzzle", "solution"].map(|key| grid(rows(&ran)[0][key].as_str().unwrap()));
        assert_eq!(ran.status, 0);
        assert!(solution.is_solution_of(&puzzle), "{labels:?}");
    }
    for (labels, cause) in bad_labels() {
        let ran = xdoku(&shuffle, record(json!(SOLUTION)) + &record(labels));
        assert_eq!(ran.status, 2);
        assert!(ran.stderr.contains(":2: the stored answer is left out"), "{}", ran.stderr);
        assert_eq!(ran.stderr.matches(cause).count(), 1, "{}", ran.stderr);
        assert!(rows(&ran)[3]["solution"].is_null());
    }
    assert_eq!(
        xdoku(&shuffle, record(json!(SOLUTION)) + &record(Value::Null) + &record(json!(PUZZLE))).status,
        0
    );
}

#[test]
fn the_other_set_is_read_by_its_own_column_or_else_as_far_as_the_flags_fit() {
    let [one, other] = <[String; 2]>::try_from(bundled("easy.txt", 2)).unwrap();
    let table = format!("a,b,y\n{PUZZLE},{one},{SOLUTION}\n{other},{PUZZLE},\n");
    let kept = |flags: &[&str], against: &str| {
        let command =
            [&["convert", "--distinct", "--column", "a", "--answer", "y"], flags, &["--against"]].concat();
        let ran = with_file(&command, against, table.clone());
        assert_ne!(ran.status, 2, "{}", ran.stderr);
        ran.stdout.lines().map(|line| line[..81].to_owned()).collect::<Vec<_>>()
    };
    assert!(kept(&[], &table).is_empty());
    assert_eq!(kept(&["--against-column", "b"], &table), [other.as_str()]);
    assert_eq!(kept(&[], &format!("puzzle,a\n{PUZZLE},{other}\n")), [PUZZLE]);
    assert_eq!(kept(&[], &other), [PUZZLE]);
}

#[test]
fn an_audit_knows_every_grid_in_disguise() {
    let puzzles = parsed(&bundled("hard.txt", 200));
    let copies = (0..3).flat_map(|copy| {
        (0..).zip(puzzles.iter()).map(move |(seed, puzzle)| random_isomorph(&puzzle, seed, copy))
    });
    let input: String = copies.map(|copy| format!("{copy}\n")).collect();
    assert_eq!(rows(&xdoku(&["audit", "--format", "json"], input))[0]["isomorphs"], 400);
}

#[test]
fn an_audit_names_the_rows_of_each_finding() {
    let [leak, sibling] = <[String; 2]>::try_from(bundled("easy.txt", 2)).unwrap();
    let disguised = |text: &str| random_isomorph(&grid(text), 1, 1).to_string();
    let fuller = format!("{}{}", &SOLUTION[..9], &PUZZLE[9..]);
    let puzzles = [
        PUZZLE,
        PUZZLE,
        &disguised(PUZZLE),
        &disguised(&fuller),
        &disguised(&leak),
        &sibling,
        &".".repeat(81),
    ];
    let answers = [SOLUTION, SOLUTION, SOLUTION, "", "", "", SOLUTION];
    let input: String =
        puzzles.iter().zip(answers).map(|(puzzle, answer)| format!("{puzzle},{answer}\n")).collect();
    let other =
        format!("{leak}\n{}\n", xdoku::solve(&grid(&sibling)).unwrap().to_string().replacen('1', ".", 1));
    let ran =
        with_file(&["audit", "--format", "json", "--against"], &other, format!("puzzle,solution\n{input}"));
    let report = &rows(&ran)[0];
    assert_eq!(
        (ran.status, &report["records"], &report["verdicts"]),
        (1, &json!(7), &json!({ "unique": 6, "multiple": 1 }))
    );
    for (finding, line, other) in [
        ("duplicates", 3, json!(2)),
        ("isomorphs", 4, json!(2)),
        ("wrong_answers", 4, Value::Null),
        ("shared_solutions", 5, json!(2)),
        ("leaked", 6, json!(1)),
        ("leaked_solutions", 7, json!(2)),
    ] {
        let row = &report["rows"][finding][0];
        assert_eq!(
            (&report[finding], &row["line"], &row["other"]["line"]),
            (&json!(1), &json!(line), &other),
            "{finding}"
        );
    }
    assert_eq!(xdoku(&["audit"], PUZZLE).status, 0);
    assert_eq!(xdoku(&["audit"], mixed()).status, 2);
}

#[test]
fn an_audit_tells_classes_as_canonical_forms_do() {
    // This grid has many symmetries, so that puzzles on it are often isomorphs.
    let regular = |cell: usize| char::from(b'1' + ((cell / 9 * 3 + cell / 27 + cell) % 9) as u8);
    let puzzle = |n: usize| -> String {
        (0..81).map(|cell| if cell == n % 81 || cell == n / 5 { '.' } else { regular(cell) }).collect()
    };
    let puzzles: Vec<String> = (0..120).map(puzzle).collect();
    let forms: HashSet<Grid> = puzzles.iter().map(|puzzle| canonical(&grid(puzzle)).unwrap()).collect();
    let report = &rows(&xdoku(&["audit", "--format", "json"], puzzles.join("\n")))[0];
    let repeats = ["duplicates", "isomorphs"].map(|key| report[key].as_u64().unwrap() as usize);
    assert!(repeats[1] > 0 && repeats[0] + repeats[1] == puzzles.len() - forms.len(), "{repeats:?}");
}

#[test]
fn names_stay_text_on_an_audits_page() {
    let mut audit = xdoku::task::Audit::default();
    audit.begin_input("<script>");
    xdoku::pipeline::Pipeline::default().map(&parsed(&[DRAFT]), &audit, |_| ()).unwrap();
    let page = audit.finish().to_html();
    assert!(page.contains("<li>&lt;script&gt;:1</li>") && !page.contains("<script"));
}

#[test]
fn shuffle_transforms_the_answer_with_its_puzzle() {
    for copies in ["3", "20"] {
        let input = format!("id,question,answer\n7,{PUZZLE},{SOLUTION}\n");
        let made = rows(&xdoku(&["shuffle", "-n", copies, "--seed", "1", "--format", "jsonl"], input));
        let mut seen = HashSet::new();
        for row in &made {
            let [puzzle, solution] = ["puzzle", "solution"].map(|key| grid(row[key].as_str().unwrap()));
            assert!(solution.is_solution_of(&puzzle) && canonical(&puzzle) == canonical(&grid(PUZZLE)));
            assert_eq!(
                (&row["id"], &row["answer"], &row["input_answer"]),
                (&json!("7"), &Value::Null, &json!(SOLUTION))
            );
            seen.insert(puzzle);
        }
        assert_eq!(seen.len().to_string(), copies);
    }
}

#[test]
fn a_shuffled_grid_of_any_size_is_a_grid() {
    for (rows, columns) in
        [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4), (4, 5), (5, 5), (7, 7)]
    {
        let (rules, side) = (Rules::new(Shape::new(rows, columns).unwrap()), rows * columns);
        let regular = |cell: usize| (cell / side % rows * columns + cell / side / rows + cell) % side + 1;
        let cells: Vec<u8> = (0..side * side).map(|cell| regular(cell) as u8).collect();
        let mut boards = Grids::from_cells(&rules, &cells).unwrap();
        let mut puzzle = boards.get(0).into_owned();
        puzzle.set(0, 1, 0);
        boards.push(&puzzle);
        let task = xdoku::task::Shuffle::new(1).with_copies(8);
        let copies = xdoku::pipeline::Pipeline::default()
            .map(&boards, &task, |copy| copy.grid().unwrap().clone().into_owned())
            .unwrap();
        assert!(copies.iter().all(Grid::is_valid) && copies.iter().collect::<HashSet<_>>().len() > 12);
        assert!(copies.iter().map(Grid::givens).eq([[side * side; 8], [side * side - 1; 8]].concat()));
    }
}

#[test]
fn threads_and_shards_change_no_shuffle() {
    let run =
        |flags: &[&str]| xdoku(&[&["shuffle", "data/easy.txt", "--seed", "1"], flags].concat(), "").stdout;
    assert_eq!(run(&["-j", "1"]), run(&["--shard", "1/2", "-j", "3"]) + &run(&["--shard", "2/2"]));
}

#[test]
fn isomorphs_are_found_at_every_size_and_with_houses() {
    for flags in [
        &["--size", "12", "--givens", "80", "--spread"][..],
        &["--variant", "diagonal"],
        &["--regions", "random"],
    ] {
        let set =
            xdoku(&[&["generate", "-n", "4", "--seed", "1", "--format", "csv"], flags].concat(), "").stdout;
        let shuffled = xdoku(&["shuffle", "--seed", "2", "--format", "csv"], set.clone()).stdout;
        let ran = with_file(&["audit", "--format", "json", "--against"], &set, shuffled.clone());
        assert_eq!((ran.status, &rows(&ran)[0]["leaked"]), (1, &json!(4)), "{flags:?}");
        let ran = with_file(&["convert", "--distinct", "--against"], &set, shuffled);
        assert_eq!(ran.stdout, "", "{flags:?}");
        assert!(ran.stderr.contains("4 leaked"), "{}", ran.stderr);
    }
    let ran = xdoku(
        &["convert", "--distinct", "--size", "12"],
        format!("{:.<144}\n{:.>144}\n{:.<144}\n", "12", "C7", "1...2"),
    );
    assert_eq!(ran.stdout.lines().count(), 2, "{}", ran.stderr);
}

#[test]
fn a_grid_of_the_other_set_is_a_fault_where_grids_are_many() {
    let large = ["--size", "12", "--givens", "80", "--spread"];
    for (flags, status) in [(&[][..], 1), (&large, 1), (&["--variant", "diagonal"], 1), (&["--size", "6"], 0)]
    {
        let train =
            xdoku(&[&["generate", "-n", "3", "--seed", "1", "--format", "jsonl"], flags].concat(), "");
        let with_one_more = |mut row: Value| {
            let [puzzle, solution] = ["puzzle", "solution"].map(|key| row[key].as_str().unwrap());
            let blank = puzzle.find('.').unwrap();
            row["puzzle"] = puzzle.replacen('.', &solution[blank..=blank], 1).into();
            format!("{row}\n")
        };
        let test: String = rows(&train).into_iter().map(with_one_more).collect();
        let ran = with_file(&["audit", "--format", "json", "--against"], &train.stdout, test);
        assert_eq!((ran.status, &rows(&ran)[0]["leaked_solutions"]), (status, &json!(3)), "{flags:?}");
    }
}

#[test]
fn a_comparison_that_runs_out_of_time_is_no_success() {
    let ran = xdoku(&["compare", "--timeout", "0.01"], ".Shape~16x16.AntiKnight.AntiKing.AntiConsecutive\n");
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.ends_with("0 agree, 0 disagree, 1 undecided\n"), "{}", ran.stdout);
}

#[test]
fn a_filter_that_drops_a_puzzle_for_lack_of_time_is_no_success() {
    let status = |flags: &[&str]| {
        xdoku(&[flags, &["-s", "naive", "--timeout", "0.000001"]].concat(), bundled("hard.txt", 1).remove(0))
            .status
    };
    assert_eq!(status(&["unique", "--only", "unique"]), 1);
    assert_eq!(status(&["rate", "--grade", "easy"]), 1);
    assert_eq!(status(&["unique", "--only", "timeout"]), 0);
}

#[test]
fn a_stored_board_of_blanks_is_right_only_where_there_is_no_solution() {
    let status =
        |puzzle: &str| xdoku(&["compare"], format!("puzzle,solution\n{puzzle},{}\n", "0".repeat(81))).status;
    assert_eq!(status(PUZZLE), 1);
    assert_eq!(status(&format!("9524{}", &PUZZLE[4..])), 0);
}

#[test]
fn generate_gives_up_on_a_puzzle_at_its_timeout() {
    for flags in [&["--size", "25"][..], &["--rating", "11.."], &["--size", "25", "--distinct"]] {
        let ran = xdoku(&[&["generate", "-n", "2", "--seed", "1", "--timeout", "0.02"], flags].concat(), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (1, "timeout\ntimeout\n"), "{flags:?}");
    }
    let made = |flags: &[&str]| xdoku(&[&["generate", "-n", "3", "--seed", "1"], flags].concat(), "").stdout;
    assert_eq!(made(&["--timeout", "1000"]), made(&[]));
}

#[test]
fn a_pattern_with_clues_of_its_own_is_never_repeated() {
    // The thermometers leave two solutions, which a given in r3c2 tells apart.
    let pattern = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R2C3~R2C4~R2C1~R2C2.Thermo~R3C1~R4C1.Thermo~R4C3~R3C3.~R3C2_1";
    let run = |count| {
        with_file(&["generate", "--seed", "1", "--format", "csv", "-n", count, "--pattern"], pattern, "")
    };
    assert_eq!(run("2").stdout.lines().skip(1).collect::<HashSet<_>>().len(), 2);
    let ran = run("5");
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("only 2 distinct puzzles"), "{}", ran.stderr);
}

#[test]
fn generate_repeats_no_class_and_no_grid_until_there_are_none_left() {
    let run = |flags: &[&str]| xdoku(&[&["generate", "--size", "4", "--seed", "1"], flags].concat(), "");
    let made = run(&["-n", "20", "--distinct", "-j", "1"]).stdout;
    assert_eq!(made.lines().map(|line| canonical(&grid(line)).unwrap()).collect::<HashSet<_>>().len(), 20);
    assert_eq!(run(&["-n", "20", "--distinct", "-j", "3"]).stdout, made);
    let made = run(&["-n", "100", "--givens", "6..9", "--spread"]).stdout;
    assert_eq!(made.lines().map(|line| xdoku::solve(&grid(line))).collect::<HashSet<_>>().len(), 100);
    // There are two classes of full 4×4 grids.
    let ran = run(&["-n", "3", "--givens", "16", "--distinct"]);
    assert!(ran.status == 2 && ran.stderr.contains("only 2 distinct puzzles"), "{}", ran.stderr);
}

#[test]
fn generate_takes_several_grades_in_equal_shares() {
    let run = |flags: &[&str]| {
        rows(&xdoku(&[&["generate", "--seed", "1", "--format", "jsonl", "-n", "8"], flags].concat(), ""))
    };
    let made = run(&["--grade", "easy,expert", "-j", "1"]);
    let grades: Vec<&Value> = made.iter().map(|row| &row["grade"]).collect();
    assert_eq!(grades, ["easy", "expert"].repeat(4));
    assert_eq!(run(&["--grade", "easy,expert", "-j", "3"]), made);

    // Each grade meets each number of givens.
    let spread = run(&["--grade", "easy,medium", "--givens", "28..29", "--spread"]);
    let kind = |row: &Value| (row["grade"].to_string(), grid(row["puzzle"].as_str().unwrap()).givens());
    assert_eq!(spread.iter().map(kind).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn generate_stays_clear_of_another_set_and_of_its_grids() {
    let flags = ["generate", "--seed", "1", "-n", "6"];
    let first: Vec<Grid> = xdoku(&flags, "").stdout.lines().map(grid).collect();
    // One puzzle in disguise, and the grid of another.
    let known = [random_isomorph(&first[1], 3, 0), random_isomorph(&xdoku::solve(&first[4]).unwrap(), 3, 1)];
    let known = format!("{}\n{}\n", known[0], known[1]);
    let against = |more: &[&str], known: &str| with_file(&[&flags, more, &["--against"]].concat(), known, "");
    let made = against(&[], &known).stdout;
    let is_same: Vec<bool> = made.lines().zip(&first).map(|(line, old)| grid(line) == *old).collect();
    assert_eq!(is_same, [true, false, true, true, false, true]);
    assert_eq!(["1/2", "2/2"].map(|shard| against(&["--shard", shard], &known).stdout).concat(), made);

    let ran = against(&[], &format!("{known}55{}\n", ".".repeat(79)));
    assert_eq!((ran.status, &ran.stdout[..]), (2, ""), "{}", ran.stderr);
    let every_grid = xdoku(&["solutions", &".".repeat(16)], "").stdout;
    let ran = against(&["--size", "4"], &every_grid);
    assert!(ran.stderr.contains("only 0 distinct puzzles"), "{}", ran.stderr);
}
