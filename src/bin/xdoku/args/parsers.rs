//! How the values of shared flags are parsed.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use xdoku::cover::ItemChoice;
use xdoku::format::write::Format;
use xdoku::rate::Grade;
use xdoku::{SimdLevel, Strategy};

/// Parses one of a library type's values by its name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    named: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let named: Vec<_> = named.into_iter().collect();
    let names = PossibleValuesParser::new(named.iter().map(|&(name, _)| name));
    names.try_map(move |given| {
        named.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown name")
    })
}

pub fn strategy() -> impl TypedValueParser<Value = Strategy> {
    one_of(Strategy::ALL.iter().map(|&strategy| (strategy.name(), strategy)))
}

pub fn simd_level() -> impl TypedValueParser<Value = SimdLevel> {
    one_of(SimdLevel::ALL.iter().map(|&level| (level.name(), level)))
}

pub fn item_choice() -> impl TypedValueParser<Value = ItemChoice> {
    one_of(ItemChoice::NAMED.map(|choice| (choice.name(), choice)))
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    let help = |format| match format {
        Format::Line => "One line for each puzzle",
        Format::Grid => "The bordered board",
        Format::Matrix => "Rows of numbers, 0 for blank",
        Format::Csv => "A table with the puzzle, verdict and solution, and the input's own fields",
        Format::Tsv => "The table of csv, with tabs between",
        Format::JsonLines => "The same, as a JSON object on each line",
        Format::Json => "The same, as one JSON array",
        Format::Same => "With a filter: the chosen records byte for byte, under the input's header",
        Format::Cnf => "DIMACS clauses for one puzzle",
        Format::Dlx => "Knuth's exact-cover text for one puzzle",
        Format::Parquet => "The table of csv, with typed columns",
        Format::Npy => "A NumPy array of boards: the solutions from solve, else the puzzles",
        Format::Npz => "The NumPy arrays puzzles and solutions, and one for each other column",
        Format::Fpuzzles => "An f-puzzles document on each line, with the rules",
        Format::FpuzzlesLink => "The same, as a link that opens it",
        Format::Html => "Pages for printing: several boards to each, and the solutions at the back",
        Format::Svg => "The same pages, one below the other in one picture",
    };
    let values = Format::ALL.iter().map(|&format| PossibleValue::new(format.name()).help(help(format)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

pub fn grade() -> impl TypedValueParser<Value = Grade> {
    let values =
        Grade::ALL.iter().map(|grade| PossibleValue::new(grade.name()).help(grade.band().to_string()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Grade>())
}

pub fn seconds(text: &str) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(text.parse()?).ok().filter(|duration| !duration.is_zero());
    duration.context("expected a positive number of seconds")
}

pub fn positive() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..)
}
