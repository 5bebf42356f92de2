//! What `--help`, the manual pages and the completions show: the commands by job, each with its own flags.
//!
//! The batch commands share one set of flags. Those that mean nothing to a command are hidden here.

use std::fmt::Write;

use clap::Command;
use clap::builder::{PossibleValue, PossibleValuesParser, StyledStr};
use xdoku::format::write::{Format, Schema};
use xdoku::make::Generator;
use xdoku::rate::Band;
use xdoku::task::{self, Task};
use xdoku::{Rules, Strategy};

const GROUPS: &[(&str, &[&str])] = &[
    ("Solve", &["solve", "count", "solutions", "marks", "candidates"]),
    ("Check", &["unique", "validate", "minimal", "compare"]),
    ("Rate", &["rate", "explain"]),
    ("Make", &["generate", "minimize", "repair", "neighbours"]),
    ("Data sets", &["audit", "score", "shuffle", "canonical", "convert", "inspect"]),
    ("Exact cover", &["cover"]),
    ("Tools", &["bench", "completions", "man", "help"]),
];

const PRINTING_FLAGS: &[&str] = &["title", "paper", "per_page", "no_solutions"];

/// The command line as it is shown. It is not for parsing, since its `--format` gives only names.
pub fn tailored(mut root: Command) -> Command {
    root.build();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{}{}Options:{:#}\n{{options}}{{after-help}}",
        commands_by_job(&root).ansi(),
        root.get_styles().get_header(),
        root.get_styles().get_header(),
    );
    root.help_template(template).mut_subcommands(with_own_flags)
}

fn commands_by_job(root: &Command) -> StyledStr {
    let header = root.get_styles().get_header();
    let literal = root.get_styles().get_literal();
    let mut text = StyledStr::new();
    for (job, names) in GROUPS {
        _ = writeln!(text, "{header}{job}:{header:#}");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            _ = writeln!(text, "  {literal}{:13}{literal:#}{about}", command.get_name());
        }
        _ = writeln!(text);
    }
    text
}

fn with_own_flags(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let Some(formats) = formats_of(&name) else { return command };
    let prints = formats.iter().any(|format| format.is_printed());
    let is_own = |value: &PossibleValue| formats.iter().any(|format| format.name() == value.get_name());
    command.mut_args(|flag| match flag.get_id().as_str() {
        id if idle_flags(&name).contains(&id) => flag.hide(true),
        id if PRINTING_FLAGS.contains(&id) => flag.hide(!prints),
        "format" => {
            let own = flag.get_possible_values().into_iter().filter(is_own);
            flag.value_parser(PossibleValuesParser::new(own))
        }
        _ => flag,
    })
}

/// The shared flags that a command has no use for.
fn idle_flags(command: &str) -> &'static [&'static str] {
    match command {
        "validate" | "canonical" => &["strategy", "simd", "item_choice", "timeout"],
        "shuffle" | "convert" => &["strategy", "simd", "item_choice"],
        "audit" => &["shard", "columns"],
        _ => &[],
    }
}

/// The formats that a batch command can write, with one flag or another.
fn formats_of(command: &str) -> Option<Vec<Format>> {
    let filter = task::Distinct::default().schema();
    let schemas: Vec<Schema> = match command {
        "solve" => vec![task::Solve::default().schema()],
        "count" => vec![task::Count::default().schema()],
        "solutions" => vec![task::Solutions::default().schema()],
        "marks" => vec![task::PencilMarks::default().schema()],
        "unique" => vec![task::Unique::default().schema(), filter],
        "validate" => vec![task::Validate.schema()],
        "minimal" => vec![task::Minimal.schema()],
        "compare" => vec![task::Compare::new(Strategy::Backtrack).schema()],
        "rate" => {
            vec![task::Rate::default().schema(), task::Rate::default().with_band(Some(Band::ALL)).schema()]
        }
        "explain" => vec![task::Explain::default().schema()],
        "generate" => vec![task::Generate::new(Generator::new(&Rules::classic(), 0)).schema()],
        "minimize" => vec![task::Minimize::default().schema()],
        "repair" => vec![task::Repair::default().schema()],
        "neighbours" => vec![task::Neighbours::new(0, 0).schema()],
        "score" => vec![task::Score::default().schema()],
        "shuffle" => vec![task::Shuffle::new(0).schema()],
        "canonical" => vec![task::Canonical.schema(), filter],
        "convert" => vec![task::Convert.schema(), filter],
        "audit" => {
            return Some(vec![Format::Line, Format::Csv, Format::Tsv, Format::JsonLines, Format::Json]);
        }
        _ => return None,
    };
    let is_allowed = |format: &Format| schemas.iter().any(|schema| schema.allows(*format));
    Some(Format::ALL.iter().copied().filter(is_allowed).collect())
}
