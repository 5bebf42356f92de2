//! Puzzles as strings, each in any layout that the command reads.

use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use xdoku::format::{ReadOptions, Reader, draw_line};
use xdoku::{Engine, Grid, Grids, Rules, Symbols};

use crate::question::{MALFORMED, Question};
use crate::runner::{Runner, unless_cancelled};

/// The one puzzle in a text.
fn parse(text: &str, options: &ReadOptions) -> Option<(Grid<'static>, Symbols)> {
    let is_plain = options.shape.is_none() && options.variants.is_empty();
    if is_plain && text.len() == 81 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return Some((text.parse().ok()?, Symbols::default()));
    }
    let mut found = Vec::new();
    let reader = Reader::from_bytes(text, options).ok()?;
    reader
        .for_each(|records| {
            found.extend(
                records
                    .iter()
                    .map(|record| Some((record.puzzle().ok()?.into_owned(), record.symbols().clone()))),
            )
        })
        .ok()?;
    <[_; 1]>::try_from(found).ok().and_then(|[only]| only)
}

type Found = Vec<(i64, Option<String>)>;
type Columns<'py> = (Bound<'py, PyArray1<i64>>, Vec<Option<String>>);

fn ask(question: Question, engine: &mut Engine, parsed: &[Option<(Grid, Symbols)>], found: &mut Found) {
    let rules = |entry: &Option<(Grid, Symbols)>| entry.as_ref().map(|(puzzle, _)| puzzle.rules().clone());
    let first = found.len();
    found.resize(first + parsed.len(), (MALFORMED, None));
    let places: Vec<usize> = (0..parsed.len()).filter(|&place| parsed[place].is_some()).collect();
    // A batch has one set of rules, and jigsaws may each bring their own.
    for places in places.chunk_by(|&a, &b| {
        parsed[a].as_ref().zip(parsed[b].as_ref()).is_some_and(|(a, b)| a.0.rules() == b.0.rules())
    }) {
        let mut puzzles = Grids::new(&rules(&parsed[places[0]]).unwrap_or_else(Rules::classic));
        let mut entries = places.iter().filter_map(|&place| Some((place, parsed[place].as_ref()?)));
        entries.clone().for_each(|(_, (puzzle, _))| puzzles.push(puzzle));
        question.ask(engine, &puzzles, |count, solution| {
            let Some((place, (_, symbols))) = entries.next() else { return };
            let line = solution.and_then(|solution| {
                let mut line = Vec::new();
                draw_line(&mut line, &solution, symbols);
                String::from_utf8(line).ok()
            });
            found[first + place] = (count, line);
        });
    }
}

/// A count or a code for each text, and its solution if one was asked for.
#[pyfunction]
pub fn ask_texts<'py>(
    py: Python<'py>,
    runner: &Runner,
    question: &str,
    limit: u64,
    texts: Vec<PyBackedStr>,
) -> PyResult<Columns<'py>> {
    let question = Question::new(question, limit, runner.timeout)?;
    let mut all = Found::new();
    runner.run(py, |crew, cancel| {
        // As in a file, all are of one size, so that a cut-off string is never taken for a smaller puzzle.
        let readable = texts.iter().filter_map(|text| parse(text, &runner.options)).take(16);
        let rules = readable
            .map(|(puzzle, _)| puzzle.rules().clone())
            .max_by_key(|rules| rules.shape().side())
            .unwrap_or_else(Rules::classic);
        let work = |places: &mut Range<u64>, found: &mut Found| {
            let texts = &texts[places.start as usize..places.end as usize];
            let sized = |(puzzle, _): &(Grid, Symbols)| puzzle.shape() == rules.shape();
            let parsed: Vec<_> =
                texts.iter().map(|text| parse(text, &runner.options).filter(sized)).collect();
            crew.with_engine(|engine| ask(question, engine, &parsed, found));
        };
        _ = crew.threads().stream(
            &mut (0..texts.len() as u64),
            runner.least_size(&rules, question.is_light()),
            work,
            |found| {
                all.append(found);
                unless_cancelled(cancel)
            },
        );
    })?;
    let (counts, solutions) = all.into_iter().unzip();
    Ok((PyArray1::from_vec(py, counts), solutions))
}
