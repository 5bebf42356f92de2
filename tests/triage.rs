//! `--rejects`, `--summary` and `--columns`.

use std::fs;

use serde_json::{Value, json};

use crate::common::{PUZZLE, SOLUTION, mixed, xdoku};

/// A folder for a test's files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn table(&self, name: &str) -> Vec<Vec<String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }
}

#[test]
fn rejects_are_the_records_without_the_hoped_for_answer() {
    let folder = Folder::new();
    let input = mixed();
    let ran = xdoku(&["unique", "-q", "--rejects", &folder.path("bad.csv")], input.as_str());
    assert_eq!(ran.stdout, xdoku(&["unique", "-q"], input.as_str()).stdout);
    assert!(folder.read("bad.csv").starts_with("file,line,verdict,reason,text\n"));
    let rows = folder.table("bad.csv");
    let verdicts: Vec<&str> = rows.iter().map(|row| row[2].as_str()).collect();
    assert_eq!(verdicts, ["multiple", "unsolvable", "invalid", "malformed"]);
    for (row, (text, line)) in rows.iter().zip(input.lines().zip(1..).skip(1)) {
        assert_eq!([&row[0], &row[1], &row[4]], ["<stdin>", &line.to_string(), text]);
        assert_ne!(row[3], "");
    }
}

#[test]
fn rejects_of_a_filter_are_what_it_drops_and_change_no_status() {
    let folder = Folder::new();
    let input = format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(81));
    let ran = xdoku(
        &["unique", "-q", "--only", "unique", "--fail-fast", "--rejects", &folder.path("bad.jsonl")],
        input.as_str(),
    );
    assert_eq!((ran.status, ran.stdout.lines().count(), ran.stderr.as_str()), (0, 2, ""));
    let reject: Value = serde_json::from_str(&folder.read("bad.jsonl")).unwrap();
    assert_eq!((&reject["line"], &reject["verdict"]), (&json!(2), &json!("multiple")));

    xdoku(&["convert", "-q", "--distinct", "--rejects", &folder.path("bad.csv")], input);
    assert_eq!(folder.table("bad.csv")[0][1..3], ["3", "repeated"]);
}

#[test]
fn users_text_in_a_report_is_no_formula() {
    let folder = Folder::new();
    let input = format!("{PUZZLE}\n={}\n{PUZZLE}\n", &PUZZLE[3..]);
    folder.write("=in.txt", &input);
    let mut audit =
        crate::common::command(&["audit", "-q", "=in.txt", "--format", "csv", "--rejects", "bad.csv"]);
    let report = String::from_utf8(audit.current_dir(folder.0.path()).output().unwrap().stdout).unwrap();
    assert!(report.contains("duplicates,'=in.txt,3,'=in.txt,1\n"), "{report}");
    let reject = &folder.table("bad.csv")[0];
    assert_eq!([&reject[0], &reject[4]], ["'=in.txt", &format!("'={}", &PUZZLE[3..])]);
}

#[test]
fn the_summary_counts_the_run_and_each_input() {
    let folder = Folder::new();
    let first = folder.write("a.txt", &format!("{PUZZLE}\n{PUZZLE}\n"));
    let second = folder.write("b.txt", &format!("{}\n{PUZZLE}\n", ".".repeat(81)));
    let missing = folder.path("c.txt");
    assert_eq!(
        xdoku(&["unique", "-q", &first, &second, &missing, "--summary", &folder.path("s.json")], "").status,
        2
    );
    let summary: Value = serde_json::from_str(&folder.read("s.json")).unwrap();
    assert_eq!(summary["records"], 4);
    assert_eq!(summary["verdicts"], json!({"unique": 3, "multiple": 1}));
    assert_eq!(summary["inputs"][0], json!({"file": first, "records": 2, "verdicts": {"unique": 2}}));
    assert_eq!(summary["inputs"][1]["verdicts"], json!({"multiple": 1, "unique": 1}));
    assert!(summary["inputs"][2]["error"].as_str().unwrap().contains("c.txt"));
}

#[test]
fn no_report_replaces_an_input_or_the_results() {
    let folder = Folder::new();
    let input = folder.write("in.csv", &format!("puzzle\n{PUZZLE}\n"));
    let output = folder.path("out.csv");
    assert!(xdoku(&["solve", &input, "--rejects", &input], "").stderr.contains("would replace an input"));
    assert!(
        xdoku(&["solve", &input, "-o", &output, "--rejects", &output], "")
            .stderr
            .contains("file of their own")
    );
    assert_eq!(folder.read("in.csv"), format!("puzzle\n{PUZZLE}\n"));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn columns_are_chosen_and_ordered() {
    let input = format!("id,quizzes,note\n7,{PUZZLE},\n");
    let chosen = |flags: &[&str]| xdoku(&[&["solve", "-q", "--columns"], flags].concat(), input.as_str());
    assert_eq!(
        chosen(&["solution,id,verdict"]).stdout,
        format!("solution,id,verdict\n{SOLUTION},7,unique\n")
    );
    assert_eq!(chosen(&["note"]).stdout, "note\n\"\"\n");
    assert_eq!(
        chosen(&["file,line,givens,guesses", "--format", "jsonl"]).stdout,
        "{\"file\":\"<stdin>\",\"line\":2,\"givens\":26,\"guesses\":0}\n"
    );
    for (flags, cause) in [
        (&["id,rating"][..], "no column \"rating\": the columns are puzzle, verdict, solution, id, note"),
        (&["id,id"], "named twice"),
        (&["id", "--format", "grid"], "is for a table"),
    ] {
        let ran = chosen(flags);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn guesses_do_not_depend_on_the_threads() {
    let input = crate::common::bundled("hard.txt", 40).join("\n");
    let guesses = |jobs| xdoku(&["unique", "-q", "--columns", "guesses", "-j", jobs], input.as_str()).stdout;
    assert_eq!(guesses("1"), guesses("3"));
    assert!(guesses("1").lines().skip(1).any(|count| count != "0"));
}

#[test]
fn a_puzzle_keeps_its_rules_without_their_column() {
    let ran =
        xdoku(&["convert", "-q", "--variant", "diagonal", "--columns", "puzzle", "1..4............"], "");
    assert_eq!(ran.stdout, "puzzle\n1..4............ diagonal\n");
}

#[test]
fn a_folder_stands_for_its_data_files_but_not_for_the_runs_own_outputs() {
    let folder = Folder::new();
    folder.write("b.txt", &format!("{}\n", ".".repeat(81)));
    folder.write("a.csv", &format!("id,puzzle\n1,{PUZZLE}\n"));
    folder.write("README.md", &format!("For example:\n{PUZZLE}\n"));
    let arguments =
        ["unique", &folder.path(""), "-o", &folder.path("out.csv"), "--rejects", &folder.path("bad.csv")];
    for _ in 0..2 {
        assert_eq!(xdoku(&[&arguments[..], &["--columns", "file,verdict"]].concat(), "").status, 1);
        let expected = [[folder.path("a.csv"), "unique".into()], [folder.path("b.txt"), "multiple".into()]];
        assert_eq!(folder.table("out.csv"), expected);
    }
    let ran = xdoku(&["convert", "--distinct", PUZZLE, "--against", &folder.path("")], "");
    assert!(ran.stderr.contains("1 leaked"), "{}", ran.stderr);
    assert_eq!(xdoku(&["unique", &Folder::new().path("")], "").status, 2);
}

#[test]
fn fields_that_are_not_chosen_do_not_matter() {
    let latin = [b"puzzle,line\n", PUZZLE.as_bytes(), b",caf\xE9\n"].concat();
    let ran = xdoku(&["unique", "-q", "--columns", "line,verdict"], latin);
    assert_eq!((ran.status, ran.stdout.as_str()), (0, "line,verdict\n2,unique\n"));
    let ran =
        xdoku(&["unique", "-q", "--columns", "line,input_line"], format!("puzzle,line\n{PUZZLE},red\n"));
    assert_eq!(ran.stdout, "line,input_line\n2,red\n");
}
