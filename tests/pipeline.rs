//! The pipeline and its tasks, as a Rust or Python caller meets them.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::common::*;
use xdoku::format::write::{Format, Value, Writer};
use xdoku::format::{ReadOptions, Reader};
use xdoku::make::Generator;
use xdoku::pipeline::{Boards, Pipeline, RunError, Shard, Source};
use xdoku::task::*;
use xdoku::{BoardError, Rules, Strategy, Verdict};

/// It has enough solutions to be worth all the threads.
const LOOSE: &str = ".52.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.........6";

fn reader(text: &str) -> Reader {
    Reader::from_bytes(text, &ReadOptions::default()).unwrap()
}

fn written(pipeline: &Pipeline, source: &mut impl Source, task: &impl Task, format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format, task.schema()).unwrap();
    assert!(pipeline.run(source, task, &mut writer).is_ok());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn text_grids_and_arrays_get_the_same_answers_on_any_threads() {
    let mut lines = bundled("medium.txt", 1200);
    lines.extend([
        LOOSE.into(),
        format!("99{}", &PUZZLE[2..]),
        LOOSE.into(),
        lines[5].clone(),
        SOLUTION.into(),
    ]);
    lines.rotate_right(600);
    let (text, grids) = (lines.join("\n"), parsed(&lines));
    let wide: Vec<i64> = grids.cells().iter().map(|&digit| digit.into()).collect();
    let (alone, several) = (Pipeline::default().with_threads(1), Pipeline::default().with_threads(3));
    macro_rules! check {
        ($($task:expr),*) => {$(
            let expected = written(&alone, &mut reader(&text), &$task, Format::Csv);
            assert!(expected.lines().count() > 1200);
            assert_eq!(written(&several, &mut Boards::from(&grids), &$task, Format::Csv), expected);
            let mut array = Boards::from_cells(grids.rules(), &wide).unwrap();
            assert_eq!(written(&several, &mut array, &$task, Format::Csv), expected);
        )*};
    }
    check!(
        Unique::default().with_witness(true),
        Count::default().with_limit(Some(40_000)),
        Solutions::default().with_limit(Some(3000)),
        Distinct::default()
    );
}

#[test]
fn a_row_of_an_array_that_is_no_board_keeps_its_place() {
    let mut cells: Vec<i16> = parsed(&[PUZZLE; 4]).cells().iter().map(|&digit| digit.into()).collect();
    (cells[0], cells[2 * 81 + 10]) = (10, 265);
    let (mut boards, mut found) = (Boards::from_cells(&Rules::classic(), &cells).unwrap(), Vec::new());
    let summary = Pipeline::default().for_each(
        &mut boards,
        &Solve::default(),
        |subject, solved| {
            solved.map(|solved| solved.grid().to_string()).unwrap_or_else(|_| subject.fault().unwrap().into())
        },
        |text| {
            found.push(text);
            Ok::<(), Infallible>(())
        },
    );
    assert_eq!(
        found,
        ["value 10 at r1c1 in a 9x9 grid", SOLUTION, "the value at r2c2 is not from 0 to 9", SOLUTION]
    );
    assert_eq!(summary.unwrap().counts().collect::<Vec<_>>(), [("malformed", 2), ("unique", 2)]);
    assert_eq!(Boards::from_cells(&Rules::classic(), &cells[1..]).err(), Some(BoardError::CellCount(80, 81)));
}

#[test]
fn an_outcome_has_a_value_for_each_named_column() {
    let task = Count::default().with_limit(Some(5));
    let values = Pipeline::default().map(&parsed(&[PUZZLE, LOOSE]), &task, |counted| {
        let finding = task.describe(&counted);
        (finding.verdict, finding.values == [Value::Number(1)], finding.values == [Value::AtLeast(5)])
    });
    assert_eq!(task.schema().columns()[0].name(), "count");
    assert_eq!(values.unwrap(), [(Some("unique"), true, false), (Some("multiple"), false, true)]);
}

#[test]
fn a_cancelled_run_delivers_only_finished_answers() {
    let flag = Arc::new(AtomicBool::new(false));
    let pipeline = Pipeline::default().with_threads(2).with_cancel_flag(Arc::clone(&flag));
    let (puzzles, mut found) = (parsed(&[PUZZLE, &".".repeat(81), PUZZLE]), Vec::new());
    let ended = pipeline.for_each(
        &mut Boards::from(&puzzles),
        &Count::default(),
        |_, counted| counted.map(|counted| counted.count()),
        |count| {
            found.push(count);
            flag.store(true, Relaxed);
            Ok::<(), Infallible>(())
        },
    );
    assert!(matches!(ended, Err(RunError::Cancelled)) && found == [Ok(1)], "{found:?}");
    let task = Generate::new(Generator::new(&Rules::classic(), 1));
    assert_eq!(pipeline.map(Boards::blank(&Rules::classic(), 0..9), &task, drop), Err(BoardError::Cancelled));
}

#[test]
fn failing_fast_stops_after_the_first_bad_record() {
    let task = Solutions::default().with_limit(Some(20));
    let mut writer = Writer::new(Vec::new(), Format::Line, task.schema()).unwrap();
    let ended =
        Pipeline::default().with_fail_fast(true).run(&mut reader(&mixed().repeat(2)), &task, &mut writer);
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert!(matches!(ended, Err(RunError::BadRecord)));
    assert!(text.lines().count() == 23 && text.ends_with("\nunsolvable\ninvalid\n"));
}

#[test]
fn a_solver_of_your_own_can_be_compared() {
    let (pipeline, task) =
        (Pipeline::default().with_solver(|| Box::new(Careless)), Compare::new(Strategy::Dlx));
    let summary = pipeline.run(&mut reader(PUZZLE), &task, &mut ()).unwrap();
    assert_eq!((summary.count("disagree"), summary.negative()), (1, 1));
    assert_eq!((task.totals().counts(Verdict::Unique), task.totals().answers_missing()), ([0, 1], 1));
}

#[test]
fn records_that_have_no_bytes_are_not_copied_as_nothing() {
    let (task, puzzles) = (Only::new([Verdict::Unique]), parsed(&[PUZZLE]));
    let mut writer = Writer::new(Vec::new(), Format::Same, task.schema()).unwrap();
    let ended = Pipeline::default().run(&mut Boards::from(&puzzles), &task, &mut writer);
    assert!(ended.unwrap_err().to_string().contains("can't be copied"));
}

#[test]
fn shards_cover_every_input_once() {
    let counts = [5, 0, 11, 1];
    for count in 1..20 {
        let mut next = [0; 4];
        for shard in (1..=count).map(|number| Shard::new(number, count).unwrap()) {
            for (places, next) in shard.divide(&counts).into_iter().zip(&mut next) {
                assert_eq!(std::mem::replace(next, places.end), places.start);
            }
        }
        assert_eq!(next, counts);
    }
}
