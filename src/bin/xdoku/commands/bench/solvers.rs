//! The flags that say which solvers race, and what they are asked.

use anyhow::{Context, Result, ensure};
use clap::builder::TypedValueParser;
use xdoku::bench::{Contender, Mode};
use xdoku::cover::ItemChoice;
use xdoku::{Rules, SimdLevel, Strategy, Tuning};

use crate::args;

#[derive(clap::Args)]
#[command(next_help_heading = "Solvers")]
pub struct SolverArgs {
    /// The strategies [default: all that take the problem]
    #[arg(short, long, value_delimiter = ',', value_parser = args::strategy())]
    strategy: Vec<Strategy>,
    /// Also a shell command that reads puzzle lines and writes a solution, verdict or count for each; or that reads
    /// Knuth's text and writes its count
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// Vector levels to try, for auto and sliced [default: the widest]
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = args::simd_level())]
    simd: Vec<SimdLevel>,
    /// Branching rules to try, for dlx [default: fewest, and for exact cover first too]
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = args::item_choice())]
    item_choice: Vec<ItemChoice>,
}

impl SolverArgs {
    pub fn simd_levels(&self) -> Vec<SimdLevel> {
        or_else(&self.simd, &[SimdLevel::detect()])
    }

    /// The solvers for puzzles, of which some may have these rules with constraints.
    pub fn for_puzzles(&self, constrained: Option<&Rules>) -> Result<Vec<Contender>> {
        let mut able = Strategy::ALL.to_vec();
        if let Some(rules) = constrained {
            self.strategy.iter().try_for_each(|strategy| strategy.check(rules))?;
            able.retain(|strategy| strategy.takes_constraints());
        }
        self.contenders(&able, &[ItemChoice::Fewest])
    }

    pub fn for_covers(&self) -> Result<Vec<Contender>> {
        for strategy in &self.strategy {
            ensure!(
                strategy.cover_method().is_some(),
                "the strategy {strategy} solves only Sudoku: use auto, dlx or sat"
            );
        }
        self.contenders(&[Strategy::Auto, Strategy::Dlx], &[ItemChoice::Fewest, ItemChoice::First])
    }

    /// Each strategy with each setting of the knobs that it heeds, and then the outside programs.
    fn contenders(
        &self,
        default_strategies: &[Strategy],
        default_choices: &[ItemChoice],
    ) -> Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for strategy in or_else(&self.strategy, default_strategies) {
            let mut add = |knob: Option<&str>, tuning| {
                let name = knob.map_or(strategy.to_string(), |knob| format!("{strategy}/{knob}"));
                contenders.push(Contender::strategy(name, strategy, tuning));
            };
            match strategy {
                Strategy::Auto | Strategy::Sliced if !self.simd.is_empty() => {
                    for &level in &self.simd {
                        add(Some(level.name()), args::tuning(Some(level))?);
                    }
                }
                Strategy::Dlx => {
                    for choice in or_else(&self.item_choice, default_choices) {
                        let knob = (choice != ItemChoice::Fewest).then_some(choice.name());
                        add(knob, Tuning::default().with_item_choice(choice));
                    }
                }
                _ => add(None, Tuning::default()),
            }
        }
        for external in &self.external {
            let parts =
                external.split_once('=').filter(|(name, command)| !name.is_empty() && !command.is_empty());
            let (name, command) = parts.context("--external takes NAME=COMMAND")?;
            contenders.push(Contender::external(name, command));
        }
        for (index, name) in contenders.iter().map(Contender::name).enumerate() {
            ensure!(
                contenders[..index].iter().all(|other| other.name() != name),
                "two solvers are named {name}"
            );
        }
        Ok(contenders)
    }
}

pub fn mode() -> impl TypedValueParser<Value = Mode> {
    args::one_of([Mode::Unique, Mode::First].map(|mode| (mode.name(), mode)))
}

fn or_else<T: Copy>(given: &[T], default: &[T]) -> Vec<T> {
    if given.is_empty() { default } else { given }.to_vec()
}
