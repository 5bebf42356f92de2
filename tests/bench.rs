//! What the benchmark reports. No test here depends on how fast anything is.

use std::time::Duration;

use serde_json::Value;
use xdoku::bench::{
    Contender, DataSet, FaultKind, Lap, Measurement, Mode, Report, SavedRun, Settings, check, measure,
    measure_cover,
};
use xdoku::cover::{BranchingRule, ItemChoice, TextProblem};
use xdoku::{Answers, Grid, Grids, Solver, Strategy, Tuning};

use crate::common::*;

/// A budget so short that the timed laps see hardly any puzzle, and a timeout that never comes.
fn hasty() -> Settings {
    Settings {
        budget: Duration::from_micros(1),
        timeout: Some(Duration::from_secs(600)),
        ..Settings::default()
    }
}

fn dlx() -> Contender {
    Contender::strategy("dlx", Strategy::Dlx, Tuning::default())
}

/// Dancing links, which first lets a function tamper with each puzzle.
fn tampering(name: &str, tamper: impl Fn(&mut Grid) + Clone + Send + Sync + 'static) -> Contender {
    struct Tampering<F>(F);
    impl<F: Fn(&mut Grid) + Send> Solver for Tampering<F> {
        fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
            let changed = puzzles.iter().map(|mut puzzle| {
                self.0(&mut puzzle);
                puzzle
            });
            Strategy::Dlx.solver(Tuning::default()).search(&grids(changed), answers);
        }
    }
    Contender::new(name, move || Box::new(Tampering(tamper.clone())))
}

#[test]
fn a_right_solver_is_measured_and_a_careless_one_is_not() {
    let contenders = [dlx(), Contender::new("careless", || Box::new(Careless))];
    for mode in [Mode::Unique, Mode::First] {
        let settings = Settings { mode, shuffle: true, threads: vec![1, 2], ..hasty() };
        let results = measure(&parsed(&bundled("medium.txt", 50)), &contenders, &settings);
        let [one, two, careless @ ..] = &results[..] else { panic!("{results:?}") };
        assert_eq!(one.fault, None);
        assert_eq!(one.checked, 50);
        assert_eq!(one.controls, 16);
        assert_eq!(one.laps.len(), 5);
        assert!(one.laps.iter().all(|lap| lap.count >= 16), "{:?}", one.laps);
        assert!(one.mean(|lap| lap.guesses).is_some());
        assert!(one.latency(0.5).unwrap() <= one.latency(1.0).unwrap());
        assert_eq!(two.threads, 2);
        assert_eq!(two.latencies, []);
        assert_eq!(careless.len(), 2);
        for row in careless {
            assert_eq!(row.fault.as_ref().unwrap().kind, FaultKind::Wrong);
            assert_eq!(row.rate(), None);
        }
    }
}

#[test]
fn a_fault_on_one_puzzle_in_500_is_found_whatever_the_budget_and_seed() {
    let lines = bundled("easy.txt", 500);
    let rare: Grid = lines[437].parse().unwrap();
    let [misread, fatal] = [rare.cells().to_vec(), rare.cells().to_vec()];
    let contenders = [
        tampering("misreads", move |puzzle| {
            if puzzle.cells() == misread {
                *puzzle = Grid::empty(puzzle.rules());
            }
        }),
        tampering("panics", move |puzzle| assert!(puzzle.cells() != fatal, "on purpose")),
    ];
    for seed in [1, 2] {
        let results = measure(&parsed(&lines), &contenders, &Settings { seed, ..hasty() });
        let faults: Vec<_> = results.into_iter().map(|result| result.fault.unwrap()).collect();
        for fault in &faults {
            assert_eq!(fault.index, Some(437));
            assert_eq!(fault.puzzle, rare.to_string());
            assert!(fault.expected.starts_with("unique"), "{fault}");
        }
        assert_eq!(faults[0].received, "multiple");
        assert_eq!(faults[1].received, "a panic: on purpose");
    }
}

#[test]
fn the_check_keeps_to_its_stated_number() {
    let checked = check(&parsed(&bundled("easy.txt", 60)), &dlx(), &Settings { check: 25, ..hasty() });
    assert_eq!(checked.checked, 25);
}

struct Last;

impl BranchingRule for Last {
    fn name(&self) -> &str {
        "last"
    }

    fn cost(&self, item: usize, options: usize) -> f64 {
        (1000 * options) as f64 - item as f64
    }
}

#[test]
fn a_branching_rule_races_on_exact_covers_and_on_puzzles() {
    let tuning = Tuning::default().with_item_choice(ItemChoice::Rule(&Last));
    let contenders = [dlx(), Contender::strategy("last", Strategy::Dlx, tuning)];
    let text = TextProblem::parse(include_bytes!("../data/queens-8.dlx")).unwrap();
    let covers = measure_cover(text.problem(), &contenders, &hasty()).unwrap();
    assert_eq!(covers[1].solutions.as_deref(), Some("92"));
    assert_ne!(covers[0].mean(|lap| lap.updates).unwrap(), covers[1].mean(|lap| lap.updates).unwrap());
    let puzzles = measure(&parsed(&bundled("hard.txt", 8)), &contenders, &hasty());
    assert_eq!(puzzles[1].checked, 8);
    assert_ne!(puzzles[0].mean(|lap| lap.guesses).unwrap(), puzzles[1].mean(|lap| lap.guesses).unwrap());
}

/// A run in which `dlx` and `mine` took these seconds for their laps.
fn report(dlx: [f64; 4], mine: [f64; 4]) -> Report {
    let measurement = |name: &str, times: [f64; 4]| Measurement {
        name: name.into(),
        threads: 1,
        laps: times.map(|seconds| Lap { count: 100, seconds, ..Lap::default() }).into(),
        ..Measurement::default()
    };
    let measurements = vec![measurement("dlx", dlx), measurement("mine", mine)];
    Report::new(
        vec![DataSet { name: "set.txt".into(), lines: vec![1], measurements }],
        Settings::default(),
        "dlx",
    )
}

#[test]
fn a_slowed_copy_fails_and_a_slower_machine_a_small_fall_or_noise_does_not() {
    let saved = SavedRun::parse(report([2.0; 4], [1.0; 4]).to_json().as_bytes()).unwrap();
    let against = |dlx, mine, tolerance| {
        let mut now = report(dlx, mine);
        now.compare_with(saved.clone(), tolerance).unwrap();
        now
    };
    let slowed = against([2.0; 4], [1.24, 1.26, 1.25, 1.25], 0.1);
    assert!(!slowed.is_ok());
    assert_eq!(slowed.findings(), "set.txt: mine: its ratio to dlx fell from 2.00 to 1.60\n");
    assert!(against([2.0; 4], [1.25; 4], 0.25).is_ok());
    assert!(against([6.0; 4], [3.0; 4], 0.1).is_ok());
    assert!(against([2.0; 4], [1.05; 4], 0.1).is_ok());
    assert!(against([2.0; 4], [0.7, 1.8, 0.9, 1.6], 0.1).is_ok());
}

#[test]
fn a_noisy_figure_is_marked_in_every_format() {
    for (mine, is_noisy) in [([1.0; 4], false), ([0.7, 1.8, 0.9, 1.6], true)] {
        let report = report([2.0; 4], mine);
        for text in [report.to_text(), report.to_markdown(), report.to_svg(), report.to_html()] {
            assert_eq!(text.contains(", noisy"), is_noisy, "{text}");
        }
        assert!(report.to_csv().contains(&format!("mine,1,ok,{is_noisy},")));
        let json: Value = serde_json::from_str(&report.to_json()).unwrap();
        assert_eq!(json["results"][0]["noisy"], is_noisy);
    }
}

#[test]
fn steady_threads_are_noisy_too_if_the_machine_was_busy() {
    for (wall_seconds, is_busy) in [(1.0, false), (3.0, true)] {
        let laps = vec![Lap { count: 100, seconds: 1.0, wall_seconds, ..Lap::default() }; 4];
        let measurements =
            [1, 2].map(|threads| Measurement { threads, laps: laps.clone(), ..Measurement::default() });
        let set = DataSet { name: "set.txt".into(), lines: vec![1], measurements: measurements.into() };
        let csv = Report::new(vec![set], Settings::default(), "").to_csv();
        assert!(csv.contains(",1,ok,false,"), "{csv}");
        assert!(csv.contains(&format!(",2,ok,{is_busy},")), "{csv}");
    }
}

#[test]
fn a_program_whose_work_is_done_elsewhere_is_marked() {
    let laps = vec![Lap { count: 100, seconds: 0.01, wall_seconds: 1.0, ..Lap::default() }; 4];
    let client = Measurement {
        name: "client".into(),
        command: Some("curl".into()),
        threads: 1,
        laps,
        ..Measurement::default()
    };
    let set = DataSet { name: "set.txt".into(), lines: vec![1], measurements: vec![client] };
    let text = Report::new(vec![set], Settings::default(), "client").to_text();
    assert!(text.contains("ok, noisy"), "{text}");
    assert!(text.contains("client: it mostly waited"), "{text}");
}

#[test]
fn what_is_no_saved_run_is_refused_with_what_to_do() {
    let refusal = |json: &str| SavedRun::parse(json.as_bytes()).unwrap_err().to_string();
    for json in ["", "[]", "{}", r#"{"mode":"unique","baseline":"dlx","results":[{"solver":"dlx"}]}"#] {
        assert!(refusal(json).ends_with("save a run with xdoku bench --format json"), "{json}");
    }
    assert!(refusal(r#"{"format_version":2}"#).contains("a later xdoku"));
}

#[cfg(all(unix, feature = "cli"))]
mod command {
    use std::fs;

    use super::*;

    const XDOKU: &str = env!("CARGO_BIN_EXE_xdoku");
    const HASTY: &[&str] = &["bench", "--budget", "0.001", "--repeats", "1"];

    fn bench(flags: &[&str], externals: &[&str], input: &str) -> (Ran, Value) {
        let mut arguments = [HASTY, &["--format", "json"], flags].concat();
        arguments.extend(externals.iter().flat_map(|external| ["--external", external]));
        let ran = xdoku(&arguments, input);
        let json = serde_json::from_str(&ran.stdout).unwrap_or(Value::Null);
        (ran, json)
    }

    fn row<'a>(json: &'a Value, solver: &str) -> &'a Value {
        json["results"].as_array().unwrap().iter().find(|row| row["solver"] == solver).unwrap()
    }

    #[test]
    fn outside_programs_are_ranked_or_reported_for_what_they_did() {
        let lines = bundled("easy.txt", 100);
        let rare = lines[76].parse::<Grid>().unwrap().to_string();
        let externals = [
            &format!("own='{XDOKU}' unique -q"),
            &format!(
                "rare=echo a clue >&2; sed 's/^{}$/{}/' | '{XDOKU}' unique -q",
                rare.replace('.', r"\."),
                ".".repeat(81)
            ),
            &format!(
                "crash=all=$(cat); case $all in *{rare}*) exit 3;; esac; echo \"$all\" | '{XDOKU}' unique -q"
            ),
            "liar=sed s/.*/unique/",
            "echo=cat",
            "mute=cat >/dev/null",
        ];
        let (ran, json) = bench(&["-s", "dlx", "--timeout", "60"], &externals, &lines.join("\n"));
        assert_eq!(ran.status, 1);
        for (name, status) in [
            ("own", "ok"),
            ("rare", "wrong on line 77"),
            ("crash", "crashed on line 77"),
            ("liar", "wrong on a control"),
            ("echo", "wrong on line 1"),
            ("mute", "wrong on line 1"),
        ] {
            assert_eq!(row(&json, name)["status"], status);
            assert_eq!(row(&json, name)["ratio"].is_number(), name == "own");
        }
        let fault = &row(&json, "rare")["fault"];
        assert_eq!(fault["input"], rare);
        assert_eq!(fault["got"], "multiple");
        assert_eq!(fault["stderr"], "a clue\n");
        assert!(
            ran.stderr.contains(&format!("rare: wrong on line 77\n  input:    {rare}\n")),
            "{}",
            ran.stderr
        );

        assert_eq!(row(&json, "own")["checked"], 100);
        assert!(row(&json, "own")["laps"][2]["seconds"].is_f64());
        assert_eq!(json["command"][1], "bench");
        assert_eq!(json["shuffled"], false);
        assert_eq!(json["seed"], 1);
        assert!(json["cpu"].is_string());
        assert!(json["cores"].is_u64());
    }

    #[test]
    fn compare_checks_an_outside_program_on_the_whole_file() {
        let compare = |command: &str, input: &str| xdoku(&["compare", "--external", command], input);
        let puzzles = bundled("easy.txt", 300).join("\n");
        let right = compare(&format!("'{XDOKU}' unique -q"), &puzzles);
        assert_eq!(right.stdout, "300 agree, and so do 16 controls\n");
        assert_eq!(right.status, 0);
        // A file with no unique puzzle gets unique ones for controls.
        for (liar, input) in [("sed s/.*/unique/", &*puzzles), ("sed s/.*/multiple/", "................")] {
            let caught = compare(liar, input);
            assert!(caught.stdout.starts_with("<stdin>: wrong on a control\n"), "{}", caught.stdout);
            assert_eq!(caught.status, 1);
        }
        let solves = format!("'{XDOKU}' solve -q --any");
        assert!(compare(&solves, PUZZLE).stdout.contains("give --mode first"));
        assert_eq!(xdoku(&["compare", "--mode", "first", "--external", &solves], PUZZLE).status, 0);
        let hung = xdoku(&["compare", "--timeout", "0.01", "--external", "sleep 600 | cat"], PUZZLE);
        assert!(hung.stdout.starts_with("<stdin>: hung on line 1\n"), "{}", hung.stdout);
    }

    #[test]
    fn exact_covers_are_raced_with_their_nodes_and_updates() {
        let externals = [&format!("own='{XDOKU}' cover -q --count --stats"), "liar=echo 92"];
        let (ran, json) = bench(&["data/queens-8.dlx", "--timeout", "600"], &externals, "");
        assert_eq!(ran.status, 1);
        for name in ["auto", "dlx", "dlx/first", "own"] {
            let row = row(&json, name);
            assert_eq!(row["solutions"], "92");
            assert!(row["nodes"].as_u64().unwrap() > 92);
            assert!(row["updates"].is_u64());
            assert!(row["seconds"].is_f64());
        }
        assert_eq!(row(&json, "liar")["status"], "wrong on a control");
        assert_eq!(bench(&["data/queens-8.dlx", "data/easy.txt"], &[], "").0.status, 2);
        assert_eq!(row(&bench(&["--cover", "-s", "dlx"], &[], "1 0\n0 1\n1 1\n").1, "dlx")["solutions"], "2");
    }

    #[test]
    fn against_sets_the_exit_status_from_a_run_of_any_release() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.json");
        let against = |saved: &Value, flags: &[&str]| {
            fs::write(&path, saved.to_string()).unwrap();
            let own = ["data/medium.txt", "--check", "20", "--against", path.to_str().unwrap()];
            bench(&[&own, flags].concat(), &[], "").0
        };
        for text in [include_str!("saved/bench-0.1.0.json"), include_str!("saved/bench-format-1.json")] {
            let mut saved: Value = serde_json::from_str(text).unwrap();
            let auto = usize::from(saved["results"][0]["solver"] != "auto");
            // No luck in timing comes near these ratios.
            for (ratio, status) in [(1e-9, 0), (1e12, 1)] {
                saved["results"][auto]["ratio"] = ratio.into();
                let ran = against(&saved, &["-s", "auto,dlx"]);
                assert_eq!(ran.status, status, "{}", ran.stderr);
                assert_eq!(ran.stderr.contains("auto: its ratio to dlx fell"), status == 1);
            }
            for (flags, cause) in [
                (&["-s", "dlx"][..], "nothing to compare"),
                (&["-s", "auto"], "the baseline dlx"),
                (&["--mode", "first"], "saved with --mode unique"),
                (&["--shuffle"], "saved without --shuffle"),
            ] {
                let ran = against(&saved, flags);
                assert_eq!(ran.status, 2);
                assert!(ran.stderr.contains(cause), "{}", ran.stderr);
            }
        }
    }

    #[test]
    fn a_solvers_name_and_words_stay_text_in_every_output() {
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("report.html");
        let run = |format| {
            let flags = ["-s", "dlx", "--item-choice", "fewest,first", "-j", "1,2", "--format", format];
            let more = ["--external", "@<script>|=echo '<script>'", "--report", report.to_str().unwrap()];
            xdoku(&[HASTY, &flags, &more].concat(), bundled("easy.txt", 4).join("\n")).stdout
        };
        assert!(run("csv").contains(",'@<script>|,1,wrong on line 1,"));
        let markdown = run("markdown");
        assert!(markdown.contains(r"| @\<script\>\|"), "{markdown}");
        assert!(markdown.contains("dlx/first"));
        let page = fs::read_to_string(&report).unwrap();
        assert_eq!(page.matches("<svg").count(), 3);
        assert!(page.contains("@&lt;script&gt;|"));
        assert!(!page.contains("<script"));
    }
}
