//! The files of `--rejects` and `--summary`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xdoku::format::write::Format;
use xdoku::pipeline::{Rejects, Remark, Summaries};

use crate::advice::describe;
use crate::extension::check_plain;
use crate::input::Input;
use crate::output::Output;

#[derive(clap::Args)]
pub struct TriageArgs {
    /// Also write a table of the records whose answer is not the hoped-for one: file, line, verdict, reason, text
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub rejects: Option<PathBuf>,
    /// Also write the count of each verdict as JSON, for the run and for each input
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub summary: Option<PathBuf>,
}

impl TriageArgs {
    /// Opens the files, unless one would take the place of an input or of the results, which go to `output`.
    pub fn open(&self, inputs: &[Input], output: Option<&Path>) -> Result<Triage> {
        let mut taken = vec![output.unwrap_or("-".as_ref())];
        for path in self.rejects.iter().chain(&self.summary) {
            if inputs.iter().any(|input| input.is(path)) {
                bail!("{}: that would replace an input", path.display());
            } else if taken.iter().any(|other| is_same_file(path, other)) {
                bail!(
                    "{}: the results, --rejects and --summary each need a file of their own",
                    path.display()
                );
            }
            taken.push(path);
        }
        Ok(Triage {
            rejects: self.rejects.as_deref().map(open_rejects).transpose()?,
            summary: self.summary.as_deref().map(open_summary).transpose()?,
        })
    }
}

/// Neither file need exist yet. Any number of outputs may go to a device.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    !one.starts_with("/dev/null") && resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn open_rejects(path: &Path) -> Result<Rejects<Output>> {
    let format = match Format::of_path(path) {
        Some(format) if Rejects::<Output>::FORMATS.contains(&format) => format,
        None if check_plain(Some(path)).is_ok() => Format::Csv,
        _ => bail!("{}: --rejects writes .csv, .tsv or .jsonl", path.display()),
    };
    Ok(Rejects::new(Output::new(Some(path))?, format)?)
}

fn open_summary(path: &Path) -> Result<Output> {
    match Format::of_path(path) {
        Some(Format::Json) => Output::new(Some(path)),
        None if check_plain(Some(path)).is_ok() => Output::new(Some(path)),
        _ => bail!("{}: --summary writes .json", path.display()),
    }
}

#[derive(Default)]
pub struct Triage {
    rejects: Option<Rejects<Output>>,
    summary: Option<Output>,
}

impl Triage {
    pub fn add_reject(&mut self, input: &str, remark: &Remark) -> io::Result<()> {
        let Some(rejects) = &mut self.rejects else { return Ok(()) };
        rejects.add(input, remark, &describe(remark.problem()))
    }

    pub fn finish(self, summaries: &Summaries) -> Result<()> {
        if let Some(rejects) = self.rejects {
            rejects.into_inner().finish()?;
        }
        if let Some(mut summary) = self.summary {
            writeln!(summary, "{}", summaries.to_json())?;
            summary.finish()?;
        }
        Ok(())
    }
}
