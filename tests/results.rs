//! `score`, `audit` and `compare` report no success that they have not seen.

use crate::common::*;
use serde_json::{Value, json};
use xdoku::{Grid, Symbols};
use xdoku_sudoku::notation::answer;

/// The solution with two cells of its first row swapped.
fn wrong() -> String {
    SOLUTION.replacen("684", "864", 1)
}

/// Runs the command with a last argument that names a file of this text.
fn with_file(arguments: &[&str], text: &str, input: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    xdoku(&[arguments, &[file.path().to_str().unwrap()]].concat(), input)
}

/// The board that is graded. In the text, `$S` is the solution and `$W` a wrong board.
fn graded(text: &str) -> Option<String> {
    let text = text.replace("$S", SOLUTION).replace("$W", &wrong());
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let digits = answer::read(&text, &puzzle, &Symbols::default()).ok()?;
    Some(digits.iter().map(u8::to_string).collect())
}

fn numbered_rows(board: &str) -> String {
    (0..9).map(|row| format!("Row {}: {}\n", row + 1, &board[9 * row..][..9])).collect()
}

#[test]
fn a_check_of_the_rows_changes_no_answer() {
    let row = |number: usize| &SOLUTION[9 * number..][..9];
    let sum = row(0).chars().map(String::from).collect::<Vec<_>>().join("+");
    let from_zero = |board: &str| -> String {
        (0..9).map(|row| format!("Row {row}: {}\n", &board[9 * row..][..9])).collect()
    };
    for text in [
        format!("$S\nRow 1: {sum} = 45"),
        format!("$S\nRow 1: {sum}=45"),
        format!("$S\nChecking, from 0:\nRow 1: {}\nRow 2: {}", row(1), row(2)),
        format!("{}Checking:\nRow 4: {}", from_zero(SOLUTION), row(4)),
        format!("{}Wait, row 0 should be {}", from_zero(&wrong()), row(0)),
    ] {
        assert_eq!(graded(&text).as_deref(), Some(SOLUTION), "{text}");
    }
}

#[test]
fn an_answer_to_another_puzzle_is_not_graded() {
    let other = PUZZLE.replacen('9', ".", 1);
    let answers = format!("puzzle,response\n{PUZZLE},{SOLUTION}\n{other},{SOLUTION}\n");
    let ran =
        with_file(&["score", "--format", "csv", "--answers"], &answers, &format!("{PUZZLE}\n{PUZZLE}\n"));
    let rows: Vec<&str> = ran.stdout.lines().collect();
    assert!(rows[1].contains("correct") && rows[2].contains("beside another puzzle"), "{rows:?}");
}

#[test]
fn a_stored_solution_is_not_graded_for_its_name() {
    for (names, other) in [
        ("reference_response,llama", wrong()),
        ("gold_completion,model_text", "dunno".into()),
        ("completion,sample", wrong()),
        ("completion,sample", "dunno".into()),
        ("response,llama", wrong()),
        ("solution,llama", "dunno".into()),
    ] {
        let table = format!("puzzle,{names}\n{PUZZLE},{SOLUTION},{other}\n");
        for ran in [xdoku(&["score"], table.clone()), with_file(&["score", "--answers"], &table, PUZZLE)] {
            assert_eq!(ran.status, 2, "{names}: {}", ran.stdout);
            assert!(ran.stderr.contains("--answer"), "{}", ran.stderr);
        }
    }
    let table = format!("puzzle,solution,expected_output,llama\n{PUZZLE},{SOLUTION},{SOLUTION},no\n");
    assert_eq!(xdoku(&["score"], table).status, 2);
    for names in ["correct_response,response", "solution,completion", "expected_output,output", "y,y_hat"] {
        let ran = xdoku(&["score"], format!("puzzle,{names}\n{PUZZLE},{SOLUTION},{}\n", wrong()));
        assert_eq!(ran.stdout, "wrong\n", "{names}: {}", ran.stderr);
    }
    let ran = xdoku(&["score"], format!("id,prompt,completion\n1,{PUZZLE},{SOLUTION}\n"));
    assert_eq!(ran.stdout, "correct\n", "{}", ran.stderr);
}

#[test]
fn thinking_is_not_graded_under_any_tag() {
    for [open, close] in [
        ["<seed:think>", "</seed:think>"],
        ["<think budget=\"9\">", "</think>"],
        ["<|START_THINKING|>", "<|END_THINKING|>"],
        ["<|begin_of_thought|>", "<|end_of_thought|>"],
        ["<inner_monologue>", "</inner_monologue>"],
        ["<think><reflection></reflection>", "</think>"],
        ["[THINK]", "[/THINK]"],
        ["◁think▷", "◁/think▷"],
        ["<|channel|>analysis", "<|channel|>final"],
        ["<|channel>thought", "<channel|>"],
    ] {
        assert_eq!(graded(&format!("{open} $S {close} I cannot")), None, "{open}");
        assert_eq!(graded(&format!("{open} $S")), None, "{open}");
        assert_eq!(graded(&format!("$S {close} I cannot")), None, "{open}");
        assert_eq!(graded(&format!("{open} $W {close} $S")).as_deref(), Some(SOLUTION), "{open}");
    }
}

#[test]
fn a_last_word_with_no_board_withdraws_the_draft() {
    let short = &SOLUTION[1..];
    for draft in ["Try $S.", "\\boxed{$S}", "<answer>$S</answer>", &numbered_rows(SOLUTION)] {
        for last in [
            "Hmm no. \\boxed{\\text{no solution}}",
            "<answer>I give up</answer>",
            "\n**Final answer:** there is none",
            "\nSo the final answer is that it has none",
            "\nCorrection: r1c4 is 8",
            "\nWait, I made a mistake: r3c1 should be 4.",
            "\nActually, this is wrong. The puzzle has no solution.",
            &format!("\nThat is wrong, redo:\n{}", &SOLUTION[..9]),
            r#"{"answer": null}"#,
            &format!("Final answer: {short}"),
            &format!("\nActually it is {short}"),
        ] {
            assert_eq!(graded(&format!("{draft} {last}")), None, "{draft} {last}");
        }
    }
}

#[test]
fn a_later_board_or_row_replaces_the_draft() {
    let transposed: String = (0..81).map(|cell| &SOLUTION[cell % 9 * 9 + cell / 9..][..1]).collect();
    for cue in ["No wait, final answer:", "Or else"] {
        assert_eq!(graded(&format!("$S\n{cue} {transposed}")).as_ref(), Some(&transposed));
    }
    assert_eq!(graded(&format!("$S\nIts columns: {transposed}")).as_deref(), Some(SOLUTION));
    for (draft, last) in [(SOLUTION, &*wrong()), (&*wrong(), SOLUTION)] {
        let rows = numbered_rows(draft);
        for text in [
            format!("{rows}Correction:\nRow 1: {}", &last[..9]),
            format!("{rows}Correction: Row 1: {}", &last[..9]),
            format!("{rows}Oops, row 1 should be {}", &last[..9]),
            format!("<answer>{draft}</answer> Wait, row 1 is {}", &last[..9]),
            format!("\\boxed{{{draft}}} Actually it is {last}"),
            format!("<answer>{draft}</answer> No: <answer>{last}"),
            format!("<answer>{draft}</answer> Hmm, let me try again. {last}"),
            format!(r#"{{"solution": "{draft}", "corrected_solution": "{last}"}}"#),
            format!(r#"{{"pred": "{last}", "target": "{draft}"}}"#),
            format!(r#"[{{"from": "gpt", "value": "{last}"}}, {{"from": "human", "value": "{draft}"}}]"#),
            format!(
                r#"[{{"role": "assistant", "content": "<answer>{draft}</answer>"}}, {{"role": "assistant", "content": "{last}"}}]"#
            ),
        ] {
            assert_eq!(graded(&text).as_deref(), Some(last), "{text}");
        }
    }
}

#[test]
fn a_right_answer_stands_whatever_is_said_of_it() {
    let rows: Vec<&str> = (0..9).map(|row| &SOLUTION[9 * row..][..9]).collect();
    let tokens: Vec<u8> = SOLUTION.bytes().map(|digit| digit - b'0' + 1).chain([0, 0]).collect();
    for text in [
        "$S\nThat is my final answer.",
        "$S\nThe final answer is the grid above.",
        "$S\nNo correction is needed.",
        "<answer>$S</answer> Let me know if I made a mistake.",
        "$S\nWait, let me check: row 1 should be complete. It is.",
        "$S\nCheck the final answer:\nRow 1: 1 2 3 4 5 6 7 8 9",
        "So r1c4 is \\boxed{6}, and then: $S",
        "\\boxed{$S}, in \\boxed{} as you asked",
        &rows.iter().map(|row| format!("\\boxed{{{row}}}\n")).collect::<String>(),
        &rows.join("-"),
        &format!("{tokens:?}"),
    ] {
        assert_eq!(graded(text).as_deref(), Some(SOLUTION), "{text}");
    }
}

fn audit(flags: &[&str], set: &str, other: &str) -> Value {
    let ran = with_file(&[&["audit", "--format", "json"], flags, &["--against"]].concat(), other, set);
    assert_eq!(ran.status, 1, "{}{}", ran.stdout, ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn an_audit_fails_where_the_other_set_could_hide_a_leak() {
    let hard = bundled("hard.txt", 1).remove(0);
    let report = audit(&["-s", "naive", "--timeout", "0.000001"], PUZZLE, &hard);
    assert_eq!(report["unchecked"], 1);
    let loose = format!("{:.<81}", &SOLUTION[..20]);
    assert_eq!(audit(&[], PUZZLE, &loose)["unchecked"], 1);
    let report = audit(&[], PUZZLE, &format!("puzzle,solution\n{loose},{SOLUTION}\n"));
    assert_eq!(report["unchecked"], 0);
    assert_eq!(report["leaked_solutions"], 1);
}

#[test]
fn an_audit_fails_where_the_sets_have_nothing_to_compare() {
    assert_eq!(audit(&[], "1..4....2......3", PUZZLE)["unrelated"], 1);
    let made = |flags: &[&str]| xdoku(&[&["generate", "--format", "csv"], flags].concat(), "").stdout;
    assert_eq!(audit(&[], &made(&["--seed", "1", "--variant", "diagonal"]), PUZZLE)["unrelated"], 1);
    // Jigsaws are of one kind, whatever their maps.
    let [one, other] = ["1", "2"].map(|seed| made(&["--seed", seed, "--regions", "random"]));
    assert_eq!(with_file(&["audit", "--against"], &other, &one).status, 0);

    let mut audit = xdoku::task::Audit::default();
    audit.begin_other("empty");
    audit.begin_input("test");
    xdoku::pipeline::Pipeline::default().map(&parsed(&[PUZZLE]), &audit, |_| ()).unwrap();
    let report: Value = serde_json::from_str(&audit.finish().to_json(1)).unwrap();
    assert_eq!(report["clean"], false);
    assert_eq!(report["rows"]["unrelated"], json!([{ "file": "empty", "line": 1 }]));
}

#[test]
fn an_array_of_timeouts_has_the_size_that_was_asked_for() {
    for format in ["npy", "npz"] {
        let ran =
            xdoku(&["generate", "-n", "2", "--size", "25", "--timeout", "0.000001", "--format", format], "");
        assert_eq!(ran.status, 1, "{}", ran.stderr);
        assert!(ran.stdout.contains("(2, 25, 25)"), "{format}");
    }
}

#[cfg(unix)]
#[test]
fn stored_answers_are_checked_beside_an_outside_program() {
    let program = format!("'{}' unique -q", env!("CARGO_BIN_EXE_xdoku"));
    let compare = |row: String| {
        xdoku(&["compare", "--external", &program], format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{row}\n"))
    };
    let blanks = "0".repeat(81);
    for answer in [&*wrong(), &blanks, "junk"] {
        let ran = compare(format!("{PUZZLE},{answer}"));
        assert_eq!(ran.stdout, "<stdin>:3: the stored answer is not a solution\n", "{}", ran.stderr);
        assert_eq!(ran.status, 1);
    }
    let ran = compare(format!("9524{},{blanks}\n{PUZZLE},", &PUZZLE[4..]));
    assert!(ran.stdout.starts_with("stored answers: 2 checked, 1 missing\n"), "{}", ran.stdout);
    assert_eq!(ran.status, 0);
}

#[test]
fn a_chat_as_python_prints_it_is_graded_by_its_speakers() {
    let chat = format!(
        "[{{'role': 'assistant', 'content': '{}'}}, {{'role': 'user', 'content': '{SOLUTION}'}}]",
        wrong()
    );
    let ran = xdoku(&["score", "-q", "--answer", "reply"], format!("puzzle,reply\n{PUZZLE},\"{chat}\"\n"));
    assert_eq!(ran.status, 1, "{}", ran.stdout);
    assert!(ran.stdout.starts_with("wrong"), "{}", ran.stdout);
}

#[test]
fn dropping_leaks_fails_where_only_one_set_states_its_rules() {
    let ran = with_file(&["convert", "--distinct", "--against"], PUZZLE, "1..4............ diagonal");
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("no leak could be found"), "{}", ran.stderr);
}
