//! Published ratings, ratings as a filter, and puzzles made to a rating.

use std::collections::HashSet;
use std::time::Duration;

use crate::common::*;
use xdoku::make::{Generator, Symmetry};
use xdoku::pipeline::{Boards, Pipeline};
use xdoku::rate::Band;
use xdoku::task::{Generate, GenerateRated, Rate};
use xdoku::{BoardError, Grid, Grids, Rules, Shape, Verdict};
use xdoku_sudoku::rate::{Difficulty, explain, rate};

/// Puzzles of ours, each with the rating that Sudoku Explainer 1.2.1 gives it.
fn rated() -> (Grids, Vec<String>) {
    let text = std::fs::read_to_string(in_repository("tests/forms/rated.tsv")).unwrap();
    let (puzzles, ratings): (Vec<&str>, Vec<&str>) =
        text.lines().map(|line| line.split_once('\t').unwrap()).unzip();
    (parsed(&puzzles), ratings.into_iter().map(String::from).collect())
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn published_ratings_are_met_up_to_nested_chains() {
    let path = shared("corpora/rated/published.tsv");
    let text = std::fs::read_to_string(path).unwrap();
    // The first puzzle with each rating.
    let mut seen = HashSet::new();
    for row in text.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (puzzle, published): (Grid, Difficulty) = (row[0].parse().unwrap(), row[1].parse().unwrap());
        if published.tenths() <= 106 && seen.insert(published) {
            let rating = rate(&puzzle).unwrap();
            let slack = u8::from(published.tenths() >= 100);
            assert!(rating.difficulty().tenths().abs_diff(published.tenths()) <= slack, "{puzzle}: {rating}");
        }
    }
    assert!(seen.len() > 60);
}

#[test]
fn a_filter_chooses_exactly_its_band() {
    let (puzzles, ratings) = rated();
    for band in ["..1.2", "1.5..2.3", "4.6", "5..7.1", "8.5.."].map(|text| text.parse::<Band>().unwrap()) {
        let chosen = Pipeline::default()
            .map(&puzzles, &Rate::default().with_band(Some(band)), |found| found.is_chosen());
        let expected = ratings.iter().map(|rating| band.contains(rating[..3].parse().unwrap()));
        assert_eq!(chosen.unwrap(), expected.collect::<Vec<_>>(), "{band}");
    }
    for bad in ["", "3..2", "7.25", "-1", "21", "hard", "1..2..3", "nan"] {
        assert!(bad.parse::<Band>().is_err(), "{bad}");
    }
}

#[test]
fn only_a_unique_puzzle_is_rated_and_only_in_time() {
    let verdicts: Vec<_> = mixed().lines().skip(1).take(3).map(|line| rate(&line.parse().unwrap())).collect();
    assert_eq!(verdicts, [Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid].map(Err));

    let hardest = Grids::from(&rated().0.iter().last().unwrap());
    let pipeline = Pipeline::default().with_timeout(Some(Duration::from_nanos(1)));
    assert_eq!(
        pipeline.map(&hardest, &Rate::default(), |found| found.uniqueness()),
        Ok(vec![Verdict::Timeout])
    );
}

fn make(
    generator: &Generator,
    band: &str,
    numbers: std::ops::Range<u64>,
    threads: usize,
) -> Result<Vec<Grid<'static>>, BoardError> {
    let task = GenerateRated::new(Generate::new(generator.clone()), band.parse().unwrap());
    let keep = |made: Result<xdoku::task::RatedPuzzle, Verdict>| {
        let made = made.unwrap();
        assert_eq!(rate(made.generated().puzzle()), Ok(made.rating()));
        assert!(band.parse::<Band>().unwrap().contains(made.rating().difficulty()));
        made.generated().puzzle().clone()
    };
    Pipeline::default().with_threads(threads).map(Boards::blank(generator.rules(), numbers), &task, keep)
}

#[test]
fn a_made_puzzle_depends_on_its_number_alone() {
    let plain = Generator::new(&Rules::classic(), 5);
    let spread = plain.clone().with_givens(28..=30).with_spread(true);
    for (generator, band) in
        [(&plain, "4.2..4.4"), (&plain.clone().with_symmetry(Symmetry::Mirror), "..2"), (&spread, "2.6..")]
    {
        let all = make(generator, band, 0..4, 1).unwrap();
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), 4);
        assert_eq!(make(generator, band, 2..4, 2).unwrap(), all[2..]);
    }
    let givens: Vec<usize> = make(&spread, "2.6..", 0..4, 1).unwrap().iter().map(Grid::givens).collect();
    assert_eq!(givens, [29, 30, 28, 29]);
}

#[test]
fn a_band_that_can_not_be_reached_is_an_error() {
    let small = Generator::new(&Rules::new(Shape::with_side(4).unwrap()), 1);
    let message = |band| make(&small, band, 0..1, 1).unwrap_err().to_string();
    assert!(message("1.3..1.4").starts_with("no technique is rated 1.3 to 1.4"));
    assert!(message("8..").starts_with("no puzzle rated 8.0 or more turned up in 5000 tries"));
}

#[cfg(feature = "cli")]
mod command {
    use serde_json::{Value, json};

    use super::*;

    fn lines(rated: &str) -> String {
        let (puzzles, ratings) = super::rated();
        let chosen = puzzles.iter().zip(ratings).filter(|(_, rating)| rating.starts_with(rated));
        chosen.map(|(puzzle, _)| format!("{puzzle}\n")).collect()
    }

    #[test]
    fn every_record_keeps_its_place() {
        let ran = xdoku(&["rate"], mixed());
        let rating = rate(&PUZZLE.parse().unwrap()).unwrap();
        assert_eq!(
            (ran.status, ran.stdout),
            (2, format!("{rating}\nmultiple\nunsolvable\ninvalid\nmalformed\n"))
        );
        for command in ["rate", "explain"] {
            assert_eq!(xdoku(&[command, &".".repeat(81)], "").status, 1);
            assert_eq!(xdoku(&[command, SOLUTION], "").status, 0);
        }
    }

    #[test]
    fn tables_have_the_rating_as_a_number() {
        let ran = xdoku(&["rate", "--format", "jsonl"], lines("3.2/1.2/1.2"));
        let row: Value = serde_json::from_str(ran.stdout.lines().next().unwrap()).unwrap();
        let values = ["rating", "grade", "technique", "ep", "ed"].map(|name| row[name].clone());
        assert_eq!(values, [json!(3.2), json!("hard"), json!("X-wing"), json!(1.2), json!(1.2)]);
    }

    #[test]
    fn a_filter_copies_the_records_of_its_band() {
        let ran = xdoku(
            &["rate", "--grade", "hard", "--format", "same"],
            lines("1.5") + &lines("3.") + &lines("7.1"),
        );
        assert_eq!((ran.status, ran.stdout), (0, lines("3.")));
    }

    #[test]
    fn steps_in_json_are_those_of_the_library() {
        let puzzle = &lines("7.2")[..81];
        let steps = explain(&puzzle.parse().unwrap()).unwrap();
        let written = |flags: &[&str]| {
            let ran = xdoku(&[&["explain", "--format", "jsonl", puzzle], flags].concat(), "");
            serde_json::from_str::<Value>(&ran.stdout).unwrap()
        };
        let (whole, hint) = (written(&[]), written(&["--next"]));
        assert_eq!((&hint["steps"], &hint["solution"]), (&json!([whole["steps"][0]]), &Value::Null));
        assert_eq!(whole["steps"].as_array().unwrap().len(), steps.len());
        let triple = |&(cell, digit): &(xdoku::Cell, u8)| [cell.row() + 1, cell.column() + 1, digit.into()];
        for (object, step) in whole["steps"].as_array().unwrap().iter().zip(&steps) {
            assert_eq!(object["technique"], step.technique().name());
            assert_eq!(object["rating"], f64::from(step.difficulty()));
            assert_eq!(object["text"], step.text());
            assert_eq!(object["place"], json!(step.placed().iter().map(triple).collect::<Vec<_>>()));
            assert_eq!(object["remove"], json!(step.removed().iter().map(triple).collect::<Vec<_>>()));
        }
    }

    #[test]
    fn audit_and_bench_sort_puzzles_by_grade() {
        let input = lines("1.2") + &lines("3.0") + &lines("3.2") + &lines("9.0") + &".".repeat(81);
        let report: Value =
            serde_json::from_str(&xdoku(&["audit", "--format", "json"], input.clone()).stdout).unwrap();
        assert_eq!(
            report["sample"]["grades"],
            json!({ "easy": 5, "medium": 0, "hard": 10, "expert": 0, "extreme": 5 })
        );

        let flags =
            ["bench", "--by-grade", "-s", "auto", "--budget", "0.2", "--repeats", "1", "--format", "json"];
        let figures: Value = serde_json::from_str(&xdoku(&flags, input).stdout).unwrap();
        let sets = figures["results"].as_array().unwrap().iter().map(|row| row["data_set"].as_str().unwrap());
        let grades: Vec<&str> = sets.map(|name| name.rsplit(' ').next().unwrap()).collect();
        assert_eq!(grades, ["(easy)", "(hard)", "(extreme)", "(unrated)"]);
    }
}

#[test]
#[cfg(feature = "cli")]
fn puzzles_with_constraints_are_rated_and_made_to_a_grade() {
    let puzzle = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R2C3_1~R3C1_2~R3C2_1";
    assert!(xdoku(&["explain", puzzle], "").stdout.contains("\nrated 1."));
    for variant in ["anti-king", "killer"] {
        let made = xdoku(&["generate", "-n2", "--seed=1", "--variant", variant, "--grade", "easy,hard"], "");
        let rated = xdoku(&["rate", "--format", "csv", "--columns", "grade"], made.stdout);
        assert_eq!(rated.stdout, "grade\neasy\nhard\n", "{variant}: {}", rated.stderr);
    }
}
