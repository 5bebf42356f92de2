//! The command's contract: words, order, exit codes, pipes and files.

use std::io::{BufRead, BufReader, Write};

use crate::common::*;

const JIGSAW: &str = "1..4....2....... 1112122233443344";

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

#[test]
fn each_record_keeps_its_place_and_the_worst_sets_the_status() {
    let ran = xdoku(&["unique"], mixed());
    assert_eq!(ran.stdout, "unique\nmultiple\nunsolvable\ninvalid\nmalformed\n");
    assert!(ran.stderr.starts_with("<stdin>:4: invalid: digit 9 twice in row 1 (r1c1, r1c2)\n<stdin>:5: 80 cells, 81 expected\n5 puzzles: 1 unique"));
    for (command, statuses) in [
        ("unique", [0, 1, 1, 1, 2]),
        ("solve", [0, 0, 1, 1, 2]),
        ("validate", [0, 0, 0, 1, 2]),
        ("convert", [0, 0, 0, 0, 2]),
        ("canonical", [0, 0, 0, 1, 2]),
        ("minimize", [0, 1, 1, 1, 2]),
        ("compare", [0, 0, 0, 0, 2]),
    ] {
        assert_eq!(
            [1, 2, 3, 4, 5].map(|count| xdoku(&[command], first_lines(&mixed(), count)).status),
            statuses,
            "{command}"
        );
    }
    assert_eq!(xdoku(&["count", "--limit", "50000"], mixed()).stdout, "1\n>=50000\n0\ninvalid\nmalformed\n");
    assert_eq!(xdoku(&["solutions", "--limit", "20"], mixed()).stdout.lines().count(), 24);
    assert_eq!(
        xdoku(&["unique", "-q", "--fail-fast"], mixed()).stdout,
        "unique\nmultiple\nunsolvable\ninvalid\n"
    );
}

#[test]
fn wrong_usage_and_unreadable_files_exit_2() {
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for (arguments, cause) in [
        (&["solve", "missing.txt"][..], "missing.txt: "),
        (&["solve", "PUZZLES_2024_FINAL.TXT"], "PUZZLES_2024_FINAL.TXT: No such file"),
        (&["solve", "2024-01-01_12-00-00.000"], "2024-01-01_12-00-00.000: No such file"),
        (&["solve", &format!("{}.csv", "20240101_".repeat(9))], ".csv: No such file"),
        (&["solve", PUZZLE, "--regions", "themapofmyjigsaw"], "themapofmyjigsaw: No such file"),
        (&["solve", PUZZLE, "--format", "same"], "is for the filters"),
        (&["compare", PUZZLE, "--format", "json", "--shard", "1/2"], "can't be joined"),
        (&["solve"], "no puzzles found"),
        (&["solve", PUZZLE, "--simd", lacking], "lacks"),
        (&["solve", PUZZLE, "--timeout", "0"], "positive"),
        (&["solve", PUZZLE, "--format", "cnf"], "cnf"),
        (&["solve", PUZZLE, "-o", "missing/out.txt"], "missing/out.txt"),
        (&["solve", PUZZLE, "--shard", "0/2"], "from 1"),
        (&["solve", "1..4....2.......", "--regions", "ABABABABCCDDCCDD"], "in pieces"),
        (&["candidates", PUZZLE, "9", "0"], "row 9 is outside the board"),
        (&["candidates", PUZZLE, "0", "-1"], "column -1 is outside the board"),
        (&["cover", "-s", "naive"], "naive"),
    ] {
        let ran = xdoku(arguments, "");
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{arguments:?}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_question_that_does_not_fit_the_input_refuses_each_record() {
    let ran = xdoku(&["canonical"], format!("{JIGSAW}\n").repeat(30));
    assert_eq!((ran.status, ran.stdout), (2, "refused\n".repeat(30)));
    assert!(ran.stderr.starts_with("<stdin>:1: refused: only plain 4x4"), "{}", ran.stderr);
}

#[test]
fn the_summary_counts_the_boards_that_were_already_full() {
    assert!(
        xdoku(&["unique"], format!("{PUZZLE}\n{SOLUTION}\n")).stderr.contains("2 unique; 1 already full; ")
    );
    assert!(!xdoku(&["unique", PUZZLE], "").stderr.contains("full"));
}

#[test]
fn only_twenty_bad_records_are_named() {
    let ran = xdoku(&["solve", "-q"], format!("{PUZZLE}\n") + &format!("{}\n", &PUZZLE[1..]).repeat(30));
    assert_eq!((ran.stdout.lines().count(), ran.stderr.lines().count()), (31, 21));
    assert!(ran.stderr.ends_with("and 10 more bad records, 30 in all\n"));
}

#[test]
fn the_bytes_are_the_same_for_any_strategy_and_threads() {
    let input = (bundled("medium.txt", 1500).join("\n") + "\n" + &mixed()).repeat(2);
    let expected = xdoku(&["solve", "-s", "backtrack", "--check"], input.clone()).stdout;
    assert_eq!(expected.lines().count(), 3010);
    for flags in [["-j", "1"], ["-j", "5"], ["-s", "dlx"], ["--simd", "portable"]] {
        assert_eq!(xdoku(&[&["solve"], &flags[..]].concat(), input.clone()).stdout, expected, "{flags:?}");
    }
}

#[test]
fn a_pipe_that_pauses_gets_its_answers_so_far() {
    for (record, threads) in [
        (format!("{PUZZLE}\n"), "1"),
        (format!("{PUZZLE}\r"), "2"),
        (format!("7,{PUZZLE}\n"), "2"),
        (format!("{{\"puzzle\":\"{PUZZLE}\"}}\n"), "2"),
    ] {
        let mut child = command(&["solve", "-j", threads]).spawn().unwrap();
        let (mut stdin, mut stdout) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for _ in 0..3 {
            stdin.write_all(record.as_bytes()).unwrap();
            assert_eq!(stdout.next().unwrap().unwrap(), SOLUTION);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success() && stdout.next().is_none());
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(&["solutions", &".".repeat(81)]).spawn().unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .starts_with("123456789456789123")
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn whatever_is_written_can_be_read_back() {
    let sixteen =
        xdoku(&["solve", &format!("1AG{}", ".".repeat(253))], "").stdout.replacen(['2', '3'], ".", 20);
    let marks = format!("12.......{}\n", "123456789".repeat(80));
    for (input, flags) in [
        (bundled("hard.txt", 60).join("\n") + "\n", &[][..]),
        (format!("{SOLUTION} diagonal\n{} diagonal\n", ".".repeat(81)), &[][..]),
        (sixteen, &[]),
        (format!("{JIGSAW}\n"), &[]),
        (marks, &[]),
    ] {
        for format in ["line", "grid", "matrix", "csv", "jsonl"] {
            let written = xdoku(&[&["convert", "--format", format], flags].concat(), input.clone()).stdout;
            let back = xdoku(&["convert"], written.clone());
            assert_eq!(back.stdout, input, "{format}: {written}{}", back.stderr);
        }
    }
}

#[test]
fn fields_are_carried_and_formulas_stay_text() {
    let input = format!("id,puzzle,note,score\n7,{PUZZLE},\"=SUM(A1,B1)\",-1.5\n");
    let ran = |arguments: &[&str]| xdoku(arguments, input.clone()).stdout;
    assert_eq!(
        ran(&["solve", "--format", "csv"]),
        format!(
            "puzzle,verdict,solution,id,note,score\n{PUZZLE},unique,{SOLUTION},7,\"'=SUM(A1,B1)\",-1.5\n"
        )
    );
    assert_eq!(ran(&["unique", "--only", "unique"]), format!("7 {PUZZLE} =SUM(A1,B1) -1.5\n"));
    assert_eq!(ran(&["unique", "--only", "multiple,invalid"]), "");
    let json = xdoku(
        &["solve", "--format", "jsonl"],
        format!("{{\"id\": 7, \"tags\": [\"a\\\"\"], \"puzzle\": \"{PUZZLE}\"}}\n"),
    )
    .stdout;
    assert_eq!(
        json,
        format!(
            "{{\"puzzle\":\"{PUZZLE}\",\"verdict\":\"unique\",\"solution\":\"{SOLUTION}\",\"id\":7,\"tags\":[\"a\\\"\"]}}\n"
        )
    );
}

#[test]
fn a_large_board_is_answered_in_its_own_symbols() {
    let solution = xdoku(&["solve", &format!("09f{}", ".".repeat(253))], "").stdout;
    assert!(solution.starts_with("09f") && solution.trim().chars().all(|c| "0123456789abcdef".contains(c)));
}

#[test]
fn shards_joined_in_order_are_the_whole_run() {
    for arguments in [
        &["solve", "data/easy.txt", "-", "data/board.txt", "--format", "csv"][..],
        &["convert", "-", "--format", "grid"],
        &["solve", "-", "data/easy.txt", "--format", "json"],
        &["unique", "-", "data/medium.txt", "--only", "unique"],
        &["generate", "-n", "20", "--seed", "4", "--format", "matrix"],
    ] {
        let whole = xdoku(arguments, mixed()).stdout;
        assert!(whole.lines().count() > 50);
        for count in [1, 3, 7] {
            let shard = |number| {
                xdoku(&[arguments, &["--shard", &format!("{number}/{count}")]].concat(), mixed()).stdout
            };
            assert_eq!((1..=count).map(shard).collect::<String>(), whole, "{arguments:?} in {count}");
        }
    }
}

#[test]
fn compare_accepts_any_true_stored_solution_and_reports_a_false_one() {
    let ran = xdoku(
        &["compare"],
        format!("puzzle,solution\n{},{SOLUTION}\n{PUZZLE},1{}\n", ".".repeat(81), &SOLUTION[1..]),
    );
    assert!(
        ran.status == 1
            && ran.stdout.starts_with("<stdin>:3: the stored solution is wrong\n")
            && ran.stdout.ends_with("1 agree, 1 disagree\n")
    );
}

#[test]
fn compare_says_which_stored_answers_it_checked() {
    let input =
        format!("puzzle,solution,guess\n{PUZZLE},{SOLUTION},{SOLUTION}\n{PUZZLE},,\n{PUZZLE},{SOLUTION},\n");
    let ran = xdoku(&["compare"], input.clone());
    assert!(
        ran.stdout.ends_with("stored answers: 2 checked, 1 missing\n3 agree, 0 disagree\n"),
        "{}",
        ran.stdout
    );
    assert!(ran.stderr.contains("\"guess\" holds full boards, and is not checked"), "{}", ran.stderr);
    assert!(xdoku(&["compare", "--format", "csv"], input).stderr.contains("2 checked, 1 missing"));
}

#[test]
fn distinct_keeps_the_first_of_each_class_and_drops_leaks() {
    let (reversed, leaked): (String, _) = (PUZZLE.chars().rev().collect(), &bundled("easy.txt", 1)[0]);
    let ran = xdoku(
        &["canonical", "--distinct", "--against", "data/easy.txt"],
        format!("{reversed} first\n{PUZZLE}\n{leaked}\n"),
    );
    assert_eq!(ran.stdout, format!("{reversed} first\n"));
    assert!(ran.stderr.contains("1 distinct, 1 repeated, 1 leaked"));
}

#[test]
fn exports_have_the_puzzles_own_solutions() {
    for (puzzle, count) in [
        (PUZZLE, "1\n"),
        ("................", "288\n"),
        ("11..............", "0\n"),
        (JIGSAW, &xdoku(&["count", JIGSAW], "").stdout),
    ] {
        assert_eq!(
            xdoku(&["cover", "--count"], xdoku(&["convert", "--format", "dlx"], puzzle).stdout).stdout,
            count,
            "{puzzle}"
        );
    }
    for format in ["cnf", "dlx"] {
        let several = xdoku(&["convert", "--format", format, PUZZLE, PUZZLE], "");
        assert_eq!((several.status, several.stdout.as_str()), (2, ""));
        assert!(several.stderr.contains("holds one puzzle"), "{}", several.stderr);
    }
    let cnf = xdoku(&["convert", PUZZLE, "--format", "cnf"], "").stdout;
    let clauses: Vec<Vec<i32>> =
        cnf.lines().skip(2).map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect();
    assert_eq!(cnf.lines().nth(1).unwrap(), format!("p cnf 729 {}", clauses.len()));
    let satisfies = |grid: &str| {
        let is_true = |variable: i32| {
            i32::from(grid.as_bytes()[(variable as usize - 1) / 9] - b'1') == (variable - 1) % 9
        };
        clauses.iter().all(|clause| {
            clause.iter().any(|&literal| literal != 0 && is_true(literal.abs()) == (literal > 0))
        })
    };
    assert!(
        satisfies(SOLUTION)
            && !satisfies(&SOLUTION.chars().rev().collect::<String>())
            && !satisfies(&SOLUTION.replacen("68", "86", 1))
    );
}

#[test]
fn cover_lists_in_each_format_and_says_when_there_is_none() {
    let ran = |flags: &[&str]| xdoku(&[&["cover"], flags].concat(), "a b | x\nx\na  x:1\nb x:1\n");
    assert_eq!(ran(&[]).stdout, "a x:1 | b x:1\n");
    assert_eq!(ran(&["--format", "text"]).stdout, "a x:1\nb x:1\n\n");
    assert_eq!(ran(&["--format", "numbers"]).stdout, "2 3\n");
    assert_eq!(ran(&["--format", "jsonl"]).stdout, "{\"numbers\":[2,3],\"options\":[\"a x:1\",\"b x:1\"]}\n");
    assert!(
        ran(&["--stats", "-q"])
            .stderr
            .starts_with("<stdin>:2: warning: the option has no primary item, and is ignored\n3 nodes")
    );
    assert_eq!([xdoku(&["cover"], "a b\na\n").status, xdoku(&["cover"], "a\nb\n").status], [1, 2]);
}
