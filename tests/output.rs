//! What the command writes, and where: files, extensions, signals and terminals.

use std::fs;
use std::io::Read;

use crate::common::*;
use tempfile::TempDir;

/// The path of a file in the folder, which is given these contents unless they are empty.
fn file(folder: &TempDir, name: &str, contents: &str) -> String {
    let path = folder.path().join(name);
    if !contents.is_empty() {
        fs::write(&path, contents).unwrap();
    }
    path.to_str().unwrap().into()
}

#[test]
fn a_file_is_replaced_only_when_the_run_completes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (own, packed) = (path("own.txt"), path("out.csv.zst"));
    fs::write(&own, format!("{PUZZLE}\n")).unwrap();
    assert_eq!(xdoku(&["solve", &own, "-o", &packed], "").status, 0);
    assert!(
        zstd::decode_all(&fs::read(&packed).unwrap()[..]).unwrap().starts_with(b"puzzle,verdict,solution\n")
    );
    assert_eq!(xdoku(&["solve", &own, &path("missing"), "-o", &own], "").status, 2);
    assert_eq!(fs::read_to_string(&own).unwrap(), format!("{PUZZLE}\n"));
    assert_eq!(xdoku(&["solve", &own, "-o", &own], "").status, 0);
    assert_eq!(fs::read_to_string(&own).unwrap(), format!("{SOLUTION}\n"));
    fs::write(&own, mixed()).unwrap();
    assert!(xdoku(&["convert", &own, "-o", &own], "").stderr.contains("is not written"));
    assert_eq!((fs::read_to_string(&own).unwrap(), fs::read_dir(&folder).unwrap().count()), (mixed(), 2));
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_or_a_full_disk_loses_nothing() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("out.txt");
    fs::write(&target, "old").unwrap();
    let mut child = command(&["count", &".".repeat(81), "-o", target.to_str().unwrap()]).spawn().unwrap();
    while fs::read_dir(&folder).unwrap().count() < 2 {
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(
        (fs::read_to_string(&target).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        ("old", 1)
    );

    assert_eq!(xdoku(&["solve", PUZZLE, "-o", "/dev/full"], "").status, 2);
    assert_eq!(xdoku(&["solve", PUZZLE, "-o", "/dev/stdout"], "").stdout, format!("{SOLUTION}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_removes_the_copy_of_a_pipe() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let mut child = command(&["solve", "--shard", "1/2"]).env("TMPDIR", folder.path()).spawn().unwrap();
    let _still_open = child.stdin.take();
    while fs::read_dir(&folder).unwrap().count() == 0 {
        assert!(child.try_wait().unwrap().is_none());
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_extension_is_honoured_in_any_case_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let path = file(&folder, name, "");
        (xdoku(&["solve", "-q", PUZZLE, "-o", &path], "").stderr, fs::read(path).unwrap())
    };
    let mut table = String::new();
    flate2::read::GzDecoder::new(&written("A.CSV.GZ").1[..]).read_to_string(&mut table).unwrap();
    assert_eq!(table, format!("puzzle,verdict,solution\n{PUZZLE},unique,{SOLUTION}\n"));
    assert_eq!(written("a.Tsv").1, table.replace(',', "\t").as_bytes());
    let document: serde_json::Value = serde_json::from_slice(&written("a.json").1).unwrap();
    assert_eq!(document[0]["solution"], SOLUTION);

    let mut packed = written("a.Zst").1;
    assert_eq!(zstd::decode_all(&packed[..]).unwrap(), format!("{SOLUTION}\n").as_bytes());
    assert_ne!(packed[4] & 4, 0, "the frame announces a checksum");
    *packed.last_mut().unwrap() ^= 1;
    assert!(zstd::decode_all(&packed[..]).is_err());

    for (arguments, name) in [
        (&["solve", PUZZLE][..], "b.pdf"),
        (&["solve", PUZZLE, "--format", "csv"], "b.csv.XZ"),
        (&["generate"], "b.xml.gz"),
        (&["cover", "data/queens-8.dlx"], "b.csv"),
        (&["bench", PUZZLE], "b.xlsx"),
    ] {
        let path = file(&folder, name, "");
        let ran = xdoku(&[arguments, &["-o", &path]].concat(), "");
        assert!(
            ran.status == 2 && ran.stderr.contains("can't write") && !fs::exists(path).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn json_is_one_array_of_the_objects_of_json_lines() {
    let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let lines = xdoku(&["solve", "--format", "jsonl"], mixed()).stdout;
    let array = parse(&xdoku(&["solve", "--format", "json"], mixed()).stdout);
    assert_eq!(array, lines.lines().map(parse).collect::<serde_json::Value>());
    assert_eq!(
        parse(&xdoku(&["unique", PUZZLE, "--only", "invalid", "--format", "json"], "").stdout),
        parse("[]")
    );
}

#[test]
fn a_late_key_gets_a_column_from_a_file_and_is_reported_from_a_pipe() {
    let early = format!("{{\"puzzle\":\"{PUZZLE}\",\"id\":1}}\n").repeat(30_000);
    let input = format!("{early}{{\"late\":\"x\",\"puzzle\":\"{PUZZLE}\",\"id\":2}}\n");
    let folder = tempfile::tempdir().unwrap();
    let ran = xdoku(&["convert", &file(&folder, "in.jsonl", &input), "--format", "csv"], "");
    assert!(
        ran.status == 0
            && ran.stdout.starts_with(&format!("puzzle,verdict,solution,id,late\n{PUZZLE},,,1,\n"))
    );
    assert!(ran.stdout.ends_with(",,,2,x\n"));

    let ran = xdoku(&["convert", "--format", "csv"], input.clone());
    assert!(ran.status == 2 && ran.stderr.starts_with("<stdin>:30001: the field \"late\" is left out"));
    assert!(ran.stdout.ends_with(",,,2\n"));
    assert!(xdoku(&["convert", "--format", "jsonl"], input).stdout.ends_with("\"id\":2,\"late\":\"x\"}\n"));
}

#[test]
fn a_format_that_can_not_hold_the_rules_of_a_flag_says_so_once() {
    let generate = |flags: &[&str]| {
        xdoku(&[&["generate", "-q", "-n", "40", "--seed", "1", "--size", "4"], flags].concat(), "")
    };
    let ran = generate(&["--variant", "diagonal", "--format", "matrix"]);
    assert_eq!((ran.status, ran.stderr.matches("does not hold the variant").count()), (0, 1));
    let ran = generate(&["--regions", "AAABABBBCCDDCCDD", "--format", "matrix"]);
    assert!(ran.stderr.contains("does not hold the jigsaw's map"));
    for format in ["line", "grid", "csv"] {
        assert_eq!(generate(&["--variant", "diagonal", "--format", format]).stderr, "");
    }
    // A map that came with its puzzle stays with it.
    let table = generate(&["--regions", "AAABABBBCCDDCCDD", "--format", "csv"]).stdout;
    for format in ["line", "grid", "matrix"] {
        let jigsaws = xdoku(&["convert", "-q", "--format", format], table.clone());
        let verdicts = xdoku(&["unique", "-q"], jigsaws.stdout).stdout;
        assert_eq!(jigsaws.stderr + &verdicts, "unique\n".repeat(40), "{format}");
    }
}

#[test]
#[cfg(unix)]
fn control_characters_reach_no_message_or_chart() {
    let folder = tempfile::tempdir().unwrap();
    let (bad, chart) = (file(&folder, "a\x1B[2J\n.txt", &mixed()), file(&folder, "chart.svg", ""));
    let ran = xdoku(&["solve", "-q", &bad], "");
    assert!(ran.stderr.contains("a\\u{1b}[2J\\n.txt:4: ") && !ran.stderr.contains('\x1B'), "{}", ran.stderr);

    fs::write(&bad, PUZZLE).unwrap();
    let ran = xdoku(
        &["bench", &bad, "-s", "dlx", "--budget", "0.01", "--external", "b\x07=cat", "--chart", &chart],
        "",
    );
    for text in [ran.stdout, fs::read_to_string(chart).unwrap()] {
        assert!(text.contains("a\\u{1b}[2J") && !text.contains(['\x1B', '\x07']), "{text}");
    }
}

#[test]
fn a_filter_can_replace_its_own_input_with_the_rows_that_it_keeps() {
    let (folder, kept) = (tempfile::tempdir().unwrap(), format!("id,Quiz,solution\r\n#1,{PUZZLE},wrong\r\n"));
    let own = file(&folder, "own.csv", &format!("{kept}#2,{},{SOLUTION}\r\n", "0".repeat(81)));
    assert_eq!(xdoku(&["unique", &own, "--only", "unique", "--format", "same", "-o", &own], "").status, 0);
    assert_eq!(fs::read_to_string(&own).unwrap(), kept);

    let pickle = serde_pickle::to_vec(&[PUZZLE], Default::default()).unwrap();
    let ran = xdoku(&["unique", "--only", "unique", "--format", "same"], pickle);
    assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("can't be copied byte for byte"));
}
