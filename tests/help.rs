//! The front door: the list of commands, and each command's own help.

use xdoku::format::write::Format;

use crate::common::*;

/// Each command's name and description, as `--help` lists them.
fn listed() -> Vec<(String, String)> {
    let help = xdoku(&["-h"], "").stdout;
    let list = &help[help.find("\nSolve:").unwrap()..help.find("\nOptions:").unwrap()];
    let entries = list.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
    entries.map(|(name, about)| (name.into(), about.trim().into())).collect()
}

#[test]
fn every_command_is_under_one_heading() {
    let script = xdoku(&["completions", "fish"], "").stdout;
    let offered = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let mut all: Vec<&str> = offered.map(|line| line.split('"').nth(3).unwrap()).collect();
    let mut names: Vec<String> = listed().into_iter().map(|(name, _)| name).collect();
    all.sort_unstable();
    names.sort_unstable();
    assert!(all.len() > 20);
    assert_eq!(names, all);
}

#[test]
fn a_command_opens_with_its_own_description() {
    for (name, about) in listed().into_iter().filter(|(name, _)| name != "help") {
        assert_eq!(xdoku(&[&name, "-h"], "").stdout.lines().next(), Some(&about[..]), "{name}");
    }
}

#[test]
fn a_command_shows_just_the_formats_that_it_writes() {
    for name in ["solve", "count", "validate", "compare", "explain", "audit"] {
        let help = xdoku(&[name, "--help"], "").stdout;
        let formats = &help[help.find("--format <").unwrap()..];
        for format in Format::ALL {
            let is_shown = formats.contains(&format!("- {format}:"));
            let ran = xdoku(&[name, "--format", format.name(), PUZZLE], "");
            assert_eq!(is_shown, ran.status != 2, "{name} --format {format}: {}", ran.stderr);
        }
        assert_eq!(help.contains("--paper"), name == "solve", "{name}");
        assert_eq!(help.contains("--strategy"), name != "validate", "{name}");
    }
}

#[test]
fn every_command_has_examples_a_manual_page_and_completions() {
    let completions = xdoku(&["completions", "bash"], "").stdout;
    for (name, _) in listed().into_iter().filter(|(name, _)| name != "help") {
        assert!(xdoku(&[&name, "--help"], "").stdout.contains("Examples:\n  xdoku "), "{name}");
        assert!(xdoku(&["man", &name], "").stdout.contains(".SH OPTIONS"), "{name}");
        assert!(completions.contains(&name), "{name}");
    }
    assert!(completions.contains("--witness"));
}
