//! The `console` blocks of the README and the docs are run, and must print what they show.

#[test]
fn examples_print_what_they_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md").skip("docs/guide.md");
}

#[test]
fn the_manual_shows_the_cover_models_as_they_are() {
    let read =
        |name: &str| std::fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for model in ["tiling", "colouring", "roster"] {
        assert!(read("docs/cover.md").contains(&read(&format!("data/{model}.dlx"))), "{model}");
    }
}

/// The guide's recipes use pipes and files, so a shell runs them, in order, in a folder that has a copy of `data`.
#[test]
#[cfg(unix)]
fn the_guide_works_from_top_to_bottom() {
    use std::path::Path;

    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(root.join("data"), folder.path().join("data")).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_xdoku")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let guide = std::fs::read_to_string(root.join("docs/guide.md")).unwrap();
    let blocks = guide.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(&folder).env("PATH", &path);
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        // `…` stands for the rest of a line, such as a time.
        let matches = |(printed, shown): (&str, &str)| {
            shown.strip_suffix('…').map_or(printed == shown, |start| printed.starts_with(start))
        };
        let (lines, shown) = (printed.trim_end().lines(), shown.trim_end().lines());
        assert!(
            lines.clone().count() == shown.clone().count() && lines.zip(shown).all(matches),
            "$ {command}\n{printed}"
        );
    }
}
