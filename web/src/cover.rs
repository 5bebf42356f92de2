//! Counting and listing the solutions of an exact-cover problem.

use std::convert::Infallible;
use std::sync::Mutex;

use serde_json::{Value, json};
use xdoku::cover::{End, Search, Tally, TextProblem, Threads};
use xdoku::format::read_problem;

use crate::failure::Result;
use crate::host::{self, Input, Ticker};
use crate::request::Request;

/// The most lines, and the most items, that get a note.
const MOST_NOTES: usize = 5;

pub fn count() -> Result<Value> {
    let text = read_problem(Input::open(), None)?;
    let ticker = Mutex::new(Ticker::default());
    let watcher = |done: f64| {
        if ticker.lock().is_ok_and(|mut ticker| ticker.is_due()) {
            host::send_progress(done.into());
        }
        true
    };
    let tally = Search::new(text.problem()).with_watcher(&watcher).tally(&Threads::new(1));
    Ok(outcome(&text, &tally))
}

/// Sends each solution, as the texts of its options, up to the `limit`.
pub fn list(request: &Request) -> Result<Value> {
    let text = read_problem(Input::open(), None)?;
    let send = |solution: Option<&[usize]>| {
        if let Some(options) = solution {
            host::send_progress(options.iter().map(|&option| lossy(text.option_text(option))).collect());
        }
        Ok::<(), Infallible>(())
    };
    let search = Search::new(text.problem()).with_limit(Some(request.number("limit").into()));
    Ok(outcome(&text, &search.for_each(&Threads::new(1), send)?))
}

fn outcome(text: &TextProblem, tally: &Tally) -> Value {
    let idle = |line| format!("line {line}: the option has no primary item, and is ignored");
    let mut notes: Vec<String> = text.idle_lines().iter().take(MOST_NOTES).map(idle).collect();
    let uncovered = text.items_in_no_option();
    notes.extend(
        uncovered.iter().take(MOST_NOTES).map(|name| format!("no option has the item {}", lossy(name))),
    );
    if uncovered.is_empty() && tally.count().to_u128() == Some(0) {
        notes.extend(
            text.problem().shortage().map(|shortage| shortage.describe(&|item| lossy(text.item_name(item)))),
        );
    }
    json!({
        // A count may be too large for a number in JavaScript.
        "count": tally.count().to_string(),
        "isExact": tally.end() == End::Exhausted,
        "items": text.problem().item_count(),
        "options": text.problem().option_count(),
        "notes": notes,
    })
}

fn lossy(text: &[u8]) -> String {
    String::from_utf8_lossy(text).into()
}
