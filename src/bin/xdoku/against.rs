//! The other set, which `--against` names.

use anyhow::{Result, anyhow};
use xdoku::format::write::Format;
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::{Pipeline, Remark, RunError};
use xdoku::task::Task;
use xdoku_files::ReadErrorKind;

use crate::advice::describe;
use crate::args::BatchArgs;
use crate::input::Input;

// Where the other set's puzzles are. Clap would take a doc comment for the command's description.
#[derive(clap::Args)]
pub struct AgainstArgs {
    /// The column or key with the puzzles of --against [default: as for the input, if it has that]
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,
    /// Its file in a zip archive, or its sheet [default: as for the input, if it has that]
    #[arg(long, visible_alias = "against-sheet", value_name = "NAME", requires = "against")]
    against_member: Option<String>,
}

impl AgainstArgs {
    /// Shows a task the puzzles of one of its files. A bad record there might be the leak, so it is an error.
    pub fn show<T: Task>(&self, task: &T, input: &Input, args: &BatchArgs) -> Result<()> {
        self.show_with(task, input, args.read.options()?, &args.pipeline()?)
    }

    /// The same for a command that reads no batch of its own.
    pub fn show_with<T: Task>(
        &self,
        task: &T,
        input: &Input,
        options: ReadOptions,
        pipeline: &Pipeline,
    ) -> Result<()> {
        let mut reader = self.open(input, task.schema().read_options(Format::Line, options))?;
        let refuse = |remark: &Remark| match remark.is_bad() {
            true => Err(anyhow!("{}:{}: {}", input.name, remark.line(), describe(remark.problem()))),
            false => Ok(()),
        };
        match pipeline.for_each_remark(&mut reader, task, refuse) {
            Ok(_) => Ok(()),
            Err(RunError::Source(error)) => Err(input.locate(&error)),
            Err(RunError::Sink(error)) => Err(error),
            Err(error) => Err(anyhow!("{}: {error}", input.name)),
        }
    }

    /// Opens it as the data set is opened, as far as the flags that describe that one's files fit.
    fn open(&self, input: &Input, mut options: ReadOptions) -> Result<Reader> {
        if self.against_column.is_some() {
            (options.column, options.answer) = (self.against_column.clone(), None);
        }
        options.member = self.against_member.clone().or(options.member);
        let mut opened = input.open(&options);
        for step in 0..3 {
            if opened.is_ok() || !input.is_repeatable() {
                break;
            }
            // The column goes last, since without it another field might be compared.
            match step {
                0 => (options.answer, options.format) = (None, None),
                1 => options.member.clone_from(&self.against_member),
                _ => options.column.clone_from(&self.against_column),
            }
            opened = input.open(&options);
        }
        opened.map_err(|error| match error.kind() {
            ReadErrorKind::Ambiguous => {
                anyhow!("{} (for --against: --against-column, --against-member)", input.locate(&error))
            }
            _ => input.locate(&error),
        })
    }
}
