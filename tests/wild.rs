//! Files as people bring them: each is read rightly, or if its layout is rare, refused.

use std::fs;

use crate::common::*;

#[test]
fn every_wild_sample_is_read_or_refused_and_never_misread() {
    let manifest = fs::read_to_string(in_repository("tests/forms/wild/MANIFEST.tsv")).unwrap();
    for row in manifest.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let (file, stem) = (format!("tests/forms/wild/{}", row[0]), row[0].split('.').next().unwrap());
        let expected = fs::read_to_string(in_repository(&format!("tests/forms/wild/{stem}.expect"))).unwrap();
        let ran = xdoku(&row[2].split(' ').chain(["-q", &file]).collect::<Vec<_>>(), "");
        let is_read = ran.stdout == expected && (ran.status == 2) == expected.contains("malformed");
        let is_intact = |(found, expected): (&str, &str)| found == expected || found == "malformed";
        let is_refused = ran.status == 2
            && ran.stderr.contains(row[0])
            && ran.stdout.lines().zip(expected.lines()).all(is_intact);
        assert!(is_read || (row[1] == "either" && is_refused), "{file}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn inspect_names_nested_fields_and_shows_the_first_record() {
    let ran = xdoku(&["inspect", "tests/forms/wild/answer-taken-nested-prompt.jsonl"], "");
    for line in [
        "layout: jsonl",
        "puzzle: prompt.user.content",
        "answer: reward_model.ground_truth",
        "  puzzle = .......8.",
    ] {
        assert!(ran.stdout.lines().any(|found| found.starts_with(line)), "{line}: {}", ran.stdout);
    }
}

#[test]
fn size_and_box_combine_when_they_agree() {
    let board = ".".repeat(36);
    assert_eq!(xdoku(&["unique", "--size", "6", "--box", "3x2", &board], "").stdout, "multiple\n");
    let ran = xdoku(&["unique", "--size", "9", "--box", "3x2", &board], "");
    assert!(ran.status == 2 && ran.stderr.contains("--box 3x2 makes a side of 6"), "{}", ran.stderr);
}

#[test]
fn an_exact_cover_problem_is_not_a_sudoku() {
    for problem in
        [fs::read(in_repository("data/queens-8.dlx")).unwrap(), b"1 2 3 4\n1 2\n3 4\n2 3\n1 4\n".into()]
    {
        let ran = xdoku(&["solve"], problem);
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("xdoku cover"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn each_verdict_in_our_own_output_keeps_its_place() {
    for (puzzle, word) in [(PUZZLE, "malformed"), ("....6.52....2..4....1..2....51.6....", "unique")] {
        let text = format!("{puzzle}\n{}{puzzle}\n", format!("{word}\n").repeat(20));
        assert_eq!(xdoku(&["unique"], text).stdout, format!("unique\n{}unique\n", "malformed\n".repeat(20)));
    }
}
