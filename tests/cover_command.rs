//! `xdoku cover`: its questions, and what it leaves behind when it does not finish.
#![cfg(feature = "cli")]

use crate::common::xdoku;

/// People to be paired within groups of 41, each with their own choice of partners.
fn pairs(groups: usize) -> String {
    let names = (0..41 * groups).map(|i| format!("p{i} ")).collect::<String>();
    let mut random = crate::common::Random::new(1);
    let all = (0..41 * groups).flat_map(|i| (i - i % 41..i).map(move |j| format!("p{j} p{i}\n")));
    format!("{names}\n{}", all.filter(|_| random.below(4) > 0).collect::<String>())
}

/// A problem with no solution that no method settles: three odd groups, and one guest who can join only one of them.
fn endless() -> String {
    format!("guest {}{}", pairs(3), (0..123).map(|i| format!("guest p{i}\n")).collect::<String>())
}

#[test]
fn the_command_asks_each_question() {
    let ran = |flags: &[&str], text: &str| xdoku(&[&["cover", "-q"], flags].concat(), text);
    let (one, none) = ("1 0 1\n0 1 0\n1 1 0\n", "a b c\na\n");
    assert_eq!(ran(&["--any", "--format", "numbers"], one).stdout, "1 2\n");
    assert_eq!(ran(&["--sample", "2"], one).stdout, "1 3 | 2\n1 3 | 2\n");
    assert!(ran(&["--estimate"], one).stdout.starts_with("solutions 1 0\nnodes 0 0\nseconds "));
    assert_eq!(["1/2", "2/2"].map(|shard| ran(&["--count", "--shard", shard], one).stdout), ["1\n", "0\n"]);
    assert_eq!(ran(&["--shard", "2/2"], one).status, 0);
    assert!(ran(&["--count", "--stats"], one).stderr.ends_with("method: forced options\n"));
    for flags in [&["--any"][..], &["--sample", "3"], &[]] {
        let ran = ran(flags, none);
        assert_eq!(
            (ran.status, &*ran.stdout, &*ran.stderr),
            (1, "", "<stdin>: no option has the items b, c\n")
        );
    }
    assert_eq!([ran(&["--count"], "a b\n").status, ran(&["--any", "--count"], one).status], [2, 2]);
    let help = ran(&["--help"], "").stdout;
    assert!(help.contains("auto, dlx, sat]"));
    assert!(!help.contains("sliced"));
}

#[test]
fn the_cheapest_covers_come_with_their_costs() {
    let ran = |flags: &[&str], text: &str| xdoku(&[&["cover", "--cheapest"], flags].concat(), text);
    let priced = "a b\na |0.1\nb |0.2\na b |2\n";
    let best = ran(&[], priced);
    assert_eq!((best.status, &*best.stdout), (0, "a | b\n"));
    assert!(best.stderr.starts_with("cost 0.3, proved the least"), "{}", best.stderr);
    let second = r#"{"numbers":[3],"options":["a b"],"cost":2,"bound":0.3,"proved":true}"#;
    assert_eq!(ran(&["--limit", "5", "--format", "jsonl"], priced).stdout.lines().nth(1), Some(second));
    assert_eq!(ran(&[], "a b\na\nb\na b\n").stdout, "a b\n");
    assert_eq!(ran(&[], "a b c\na b\nb c\na c\n").status, 1);
    assert_eq!(ran(&["-s", "dlx"], priced).status, 2);

    // One person may stay single, at a price, so a solution is easy to find and hard to prove the cheapest.
    let singles: String = (0..41).map(|i| format!("p{i} |1\n")).collect();
    let unproved = ran(&["--timeout", "1", "--format", "numbers"], &(pairs(1) + &singles));
    assert_eq!((unproved.status, unproved.stdout.lines().count()), (1, 1));
    assert!(unproved.stderr.contains("; none costs less than 0"), "{}", unproved.stderr);
}

#[test]
fn a_shortage_is_named_and_too_many_symmetries_are_counted() {
    let short = xdoku(&["cover", "-q"], "a b c | x y\na x\nb x\nb y\nc y\n");
    let reason =
        "the 3 items a, b, c need 3 options, but have options only among the 2 items x, y, which allow 2";
    assert_eq!((short.status, short.stderr), (1, format!("<stdin>: no solution: {reason}\n")));
    let lines: String = (0..12).map(|i| format!("r{i} c{i} ")).collect();
    let rooks: String = (0..144).map(|i| format!("\nr{} c{}", i / 12, i % 12)).collect();
    let refused = xdoku(&["cover", "--distinct"], lines + &rooks);
    assert_eq!(refused.status, 2);
    assert!(refused.stderr.contains("has 458885065605120000 symmetries"), "{}", refused.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_count_says_how_far_it_got() {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let mut child = Command::new(env!("CARGO_BIN_EXE_xdoku"));
    let mut child =
        child.args(["cover", "--sample", "1"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(endless().as_bytes()).unwrap();
    // It tells its seed once it is listening.
    let (mut stderr, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    stderr.read_line(&mut said).unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
        .unwrap();
    stderr.read_to_string(&mut said).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(said.contains("<stdin>: interrupted after"), "{said}");
}

#[test]
fn a_run_that_times_out_leaves_its_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.txt");
    let absent = folder.path().join("absent.txt");
    std::fs::write(&old, "92\n").unwrap();
    for question in [&["--count"][..], &["--count", "--shard", "1/2"], &["--any"], &["--sample", "1"], &[]] {
        for path in [&old, &absent] {
            let flags = ["cover", "-q", "--timeout", "0.01", "-o", path.to_str().unwrap()];
            let ran = xdoku(&[&flags, question].concat(), endless());
            assert_eq!(ran.status, 1, "{question:?}");
            assert!(ran.stderr.contains("not written"), "{}", ran.stderr);
        }
        assert_eq!(std::fs::read_to_string(&old).unwrap(), "92\n");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn no_solution_and_no_time_give_different_output() {
    for (question, word) in [
        (&["--any"][..], "timeout\n"),
        (&["--any", "--format", "jsonl"], "{\"timeout\":true}\n"),
        (&["--sample", "2"], "timeout\n"),
    ] {
        let ran =
            |seconds, text: &str| xdoku(&[&["cover", "-q", "--timeout", seconds], question].concat(), text);
        assert_eq!(ran("0.01", &endless()).stdout, word);
        let none = ran("600", "a b c\na b\nb c\na c\n");
        assert_eq!(none.stdout, "");
        assert_eq!(none.status, 1);
    }
}

#[cfg(unix)]
#[test]
fn the_manuals_sum_of_shards_fails_if_one_is_missing() {
    let manual = include_str!("../docs/cover.md");
    let recipe = manual.lines().find(|line| line.starts_with("paste ")).unwrap().replace("64", "3");
    let folder = tempfile::tempdir().unwrap();
    let add_up = || {
        // Not every system has bc.
        let script = format!("bc() {{ echo $(($(cat))); }}; {recipe}");
        std::process::Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap()
    };
    for number in 1..=3 {
        let unfinished = add_up();
        assert!(!unfinished.status.success());
        assert_eq!(unfinished.stdout, b"");
        let path = folder.path().join(format!("count-{number}.txt"));
        let shard = format!("{number}/3");
        let ran = xdoku(
            &["cover", "data/queens-8.dlx", "--count", "--shard", &shard, "-o", path.to_str().unwrap()],
            "",
        );
        assert_eq!(ran.status, 0);
    }
    assert_eq!(add_up().stdout, b"92\n");
}
