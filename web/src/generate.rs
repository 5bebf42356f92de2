//! New puzzles, and the lists that the page's menus offer.

use std::convert::Infallible;

use serde_json::{Value, json};
use xdoku::format::write::{Paper, Subject};
use xdoku::make::{ClueKind, Generator, Symmetry};
use xdoku::pipeline::Boards;
use xdoku::rate::Grade;
use xdoku::task::{Generate, GenerateRated, Task};
use xdoku::{Layout, Rules, Variant};

use crate::failure::Result;
use crate::host;
use crate::picture::{line, picture};
use crate::request::Request;

const SIDES: [&str; 7] = ["4", "6", "8", "9", "12", "16", "25"];
/// The page lists it among the variants, where the command has `--regions random`.
const JIGSAW: &str = "jigsaw";

pub fn choices() -> Value {
    json!({
        "sizes": SIDES,
    "layouts": Layout::OVERLAPPING.map(|layout| layout.to_string()),
        "newVariants": Vec::from_iter(ClueKind::ALL.iter().map(|kind| kind.name()).chain([JIGSAW])),
        "variants": Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name())),
        "grades": Vec::from_iter(Grade::ALL.iter().map(|grade| grade.name())),
        "symmetries": Vec::from_iter(Symmetry::ALL.iter().map(|symmetry| symmetry.name())),
        "papers": Vec::from_iter(Paper::ALL.iter().map(|paper| paper.name())),
    })
}

/// Sends the puzzles that `xdoku generate` makes from the same seed.
pub fn generate(request: &Request) -> Result<Value> {
    let is_jigsaw = request.text("variant") == JIGSAW;
    let clues = request.text("variant").parse::<ClueKind>().ok();
    let is_made = is_jigsaw || clues.is_some();
    let options = if is_made { request.options_without_variant() } else { request.options() };
    let rules = options?.rules()?;
    let generator = Generator::new(&rules, request.parsed("seed")?.unwrap_or_default())
        .with_symmetry(request.parsed("symmetry")?.unwrap_or(Symmetry::None))
        .with_random_regions(is_jigsaw);
    let generator = clues.into_iter().fold(generator, Generator::with_clues);
    let task = Generate::new(generator);
    match request.parsed("grade")? {
        Some(grade) => send_all(request, &GenerateRated::of_grades(task, &[grade]), &rules),
        None => send_all(request, &task, &rules),
    }
}

fn send_all<T: Task>(request: &Request, task: &T, rules: &Rules) -> Result<Value> {
    let describe = |subject: &Subject, outcome: T::Outcome<'_>| {
        let puzzle = task.describe(&outcome).puzzle?;
        let symbols = subject.symbols();
        Some(
            json!({ "line": line(&puzzle, symbols), "picture": picture(&puzzle, symbols), "givens": puzzle.givens() }),
        )
    };
    let mut blanks = Boards::blank(rules, 0..request.number("count"));
    request.pipeline().for_each(&mut blanks, task, describe, |made| {
        made.into_iter().for_each(host::send_progress);
        Ok::<(), Infallible>(())
    })?;
    Ok(Value::Null)
}
