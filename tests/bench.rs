//! What the benchmark reports. No test here depends on how fast anything is.

use std::time::Duration;

use crate::common::*;
use xdoku::bench::{Contender, Fault, Mode, Settings, measure};
use xdoku::{Strategy, Tuning};

#[test]
fn a_wrong_or_panicking_solver_is_marked_and_a_right_one_is_measured() {
    let contenders = [
        Contender::new("dlx", || Strategy::Dlx.solver(Tuning::default())),
        Contender::new("careless", || Box::new(Careless)),
        Contender::new("broken", || panic!("on purpose")),
    ];
    for mode in [Mode::Unique, Mode::First] {
        let mut settings = Settings::default();
        (settings.mode, settings.budget, settings.shuffle, settings.threads) =
            (mode, Duration::from_millis(300), true, vec![1, 2]);
        let results = measure(&parsed(&bundled("medium.txt", 50)), &contenders, &settings);
        let right = &results[0];
        assert!(
            right.fault.is_none()
                && right.rates.len() == 5
                && right.guesses.is_some()
                && right.latency(0.5) <= right.latency(1.0)
        );
        assert!(right.latency(0.5).is_some() && results[1].threads == 2 && results[1].latencies.is_empty());
        assert!(
            results[2..4]
                .iter()
                .all(|result| matches!(result.fault, Some(Fault::Wrong(_))) && result.rate().is_none())
        );
        assert_eq!(results[4].fault, Some(Fault::Crashed("panicked".into())));
    }
}

#[test]
#[cfg(all(unix, feature = "cli"))]
fn external_programs_are_ranked_or_reported_for_what_they_did() {
    let own = format!("own='{}' solve -q", env!("CARGO_BIN_EXE_xdoku"));
    let externals = [
        &own,
        "wrong=sed s/.*/multiple/",
        "echo=cat",
        "mute=cat >/dev/null",
        "crash=exit 3",
        "hang=sleep 60 | cat",
    ];
    let mut arguments = vec![
        "bench",
        "data/medium.txt",
        "-s",
        "dlx",
        "--budget",
        "0.1",
        "--repeats",
        "1",
        "--format",
        "json",
    ];
    arguments.extend(externals.iter().flat_map(|external| ["--external", external]));
    let ran = xdoku(&arguments, "");
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    for (name, status) in [
        ("own", "ok"),
        ("wrong", "wrong on line"),
        ("echo", "wrong"),
        ("mute", "wrong"),
        ("crash", "crashed"),
        ("hang", "hung"),
    ] {
        let row = json["results"].as_array().unwrap().iter().find(|row| row["solver"] == name).unwrap();
        assert!(
            row["status"].as_str().unwrap().starts_with(status)
                && row["ratio"].is_number() == (name == "own"),
            "{row}"
        );
    }
    assert!(ran.status == 1 && json["cpu"].is_string() && json["version"] == env!("CARGO_PKG_VERSION"));
}

#[test]
#[cfg(all(unix, feature = "cli"))]
fn a_solvers_name_stays_text_in_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.html");
    let run = |format| {
        let flags = [
            "--budget",
            "0.05",
            "--external",
            "@<script>|=sed s/.*/1/",
            "--format",
            format,
            "--report",
            report.to_str().unwrap(),
        ];
        xdoku(
            &[&["bench", "data/easy.txt", "-s", "dlx", "--item-choice", "fewest,first"], &flags[..]].concat(),
            "",
        )
        .stdout
    };
    assert!(run("csv").contains(",'@<script>|,1,ok,"));
    let markdown = run("markdown");
    assert!(markdown.contains(r"@\<script\>\|") && markdown.contains("dlx/first"));
    let page = std::fs::read_to_string(&report).unwrap();
    assert!(
        page.matches("<svg").count() >= 2 && page.contains("@&lt;script&gt;|") && !page.contains("<script")
    );
}
