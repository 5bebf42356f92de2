//! Races a branching rule of your own against the built-in ones, on an exact-cover problem in Knuth's text:
//! `cargo run --release --example branching_rule -- data/queens-8.dlx`.

use xdoku::bench::{Contender, DataSet, Report, Settings, measure_cover};
use xdoku::cover::{BranchingRule, ItemChoice, TextProblem};
use xdoku::{Strategy, Tuning};

/// Takes an item with the fewest options, and of those the nearest to one item. For the queens, the middle row rules
/// out most.
struct Central {
    middle: f64,
}

impl BranchingRule for Central {
    fn name(&self) -> &str {
        "central"
    }

    fn cost(&self, item: usize, options: usize) -> f64 {
        // The distance only breaks ties, so it is scaled to less than 1.
        let distance = (item as f64 - self.middle).abs();
        options as f64 + distance / (distance + 1.0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/queens-8.dlx".into());
    let text = TextProblem::parse(&std::fs::read(&path)?)?;

    let contenders =
        [ItemChoice::Fewest, ItemChoice::First, ItemChoice::Rule(&Central { middle: 3.5 })].map(|choice| {
            Contender::strategy(choice.name(), Strategy::Dlx, Tuning::default().with_item_choice(choice))
        });
    let settings = Settings::default();
    // `measure` takes the same contenders, and races them on Sudoku.
    let measurements =
        measure_cover(text.problem(), &contenders, &settings).ok_or("the problem is too large")?;
    let set = DataSet { name: path, lines: Vec::new(), measurements };
    print!("{}", Report::new(vec![set], settings, "fewest").to_text());
    Ok(())
}
